#include "doom/sky_image.hpp"

#include "core/text.hpp"
#include "doom/map_info.hpp"
#include "doom/sky_geometry.hpp"
#include <ac3/core/error.hpp>
#include <ac3/io/png.hpp>

#include <algorithm>
#include <bit>

namespace ac3::doom {
namespace {

/// Source ports scale a sky that has more rows.
constexpr int max_unscaled_sky_height = 200;

/// At most one member is set.
struct SkyImageSource {
    const TextureEntry* texture = nullptr;
    const Lump* lump = nullptr;
};

/// A texture or a `TX_` lump takes precedence over flats and other lumps. Within each group the later file
/// wins, and within a file the `TX_` lump or the flat.
SkyImageSource find_sky_image(const Game& game, const std::string& name) {
    const WadSet& wads = game.get_wads();
    const TextureEntry* texture = game.find_texture(name);
    const Lump* texture_lump = wads.find_texture_lump(name);
    if (texture != nullptr &&
        (texture_lump == nullptr ||
         texture_lump->file_index <
             wads.find_lump(game.get_texture_lumps()[texture->lump_index].name)->file_index)) {
        return {.texture = texture};
    }
    if (texture_lump != nullptr) {
        return {.lump = texture_lump};
    }
    const Lump* flat = wads.find_flat(name);
    const Lump* lump = wads.find_lump(name);
    const bool prefers_lump =
        lump != nullptr && lump->size > 0 && (flat == nullptr || flat->file_index < lump->file_index);
    return {.lump = prefers_lump ? lump : flat};
}

/// Engines wrap the column index with a power-of-two mask.
int get_drawn_width(int width) {
    return static_cast<int>(std::bit_floor<unsigned>(std::min(width, columns_per_revolution)));
}

/// Source ports skip a part whose patch is missing or is not an image. Throws if that leaves no part.
void remove_unusable_parts(const Game& game, Texture& texture, std::vector<std::string>& warnings) {
    std::string first_cause;
    const std::size_t removed_count = std::erase_if(texture.parts, [&](const TexturePart& part) {
        try {
            static_cast<void>(game.read_patch_size(game.get_patch_lump(part)));
            return false;
        } catch (const FormatError& error) {
            first_cause = first_cause.empty() ? error.what() : first_cause;
            return true;
        }
    });
    if (removed_count != 0 && texture.parts.empty()) {
        throw FormatError("{}", first_cause);
    }
    if (removed_count != 0) {
        warnings.push_back(fmt::format("The texture {} is drawn without {}, as in source ports: {}.",
                                       replace_control_characters(texture.name),
                                       format_count(removed_count, "part"), first_cause));
    }
}

/// The engine reads a column covered by one patch directly from that patch, ignoring the patch's y offset and
/// the declared texture height. Leaves `texture` unchanged if its patches overlap.
void expand_to_full_patches(const Game& game, Texture& texture) {
    std::vector<TexturePart> parts = texture.parts;
    std::ranges::sort(parts, {}, &TexturePart::x);
    int right = std::numeric_limits<int>::min();
    int height = texture.size.height;
    for (TexturePart& part : parts) {
        if (part.x < right) {
            return;
        }
        const Size size = game.read_patch_size(game.get_patch_lump(part));
        right = part.x + size.width;
        height = std::max(height, std::min(size.height, get_sky_row_layout(game.get_engine()).height));
        part.y = 0;
    }
    texture.parts = std::move(parts);
    texture.size.height = height;
}

io::Image apply_sky_palette(const Texels& texels, Palette colours, bool is_masked) {
    colours[0].a = is_masked ? 0 : 255;
    io::Image image(texels.width, texels.height);
    std::ranges::transform(texels.pixels, image.pixels.begin(), [&](std::uint16_t texel) {
        return colours[texel == transparent_texel ? 0 : texel];
    });
    return image;
}

/// Source ports draw a PNG in its own colours.
io::Image decode_sky_png(ByteSpan png, bool is_masked) {
    static_cast<void>(parse_patch_size(png));
    io::Image image = io::to_rgba(io::decode_png(png));
    for (io::Rgba& pixel : image.pixels) {
        pixel = pixel.a < 128 ? io::Rgba{0, 0, 0, static_cast<std::uint8_t>(is_masked ? 0 : 255)}
                              : io::Rgba{pixel.r, pixel.g, pixel.b};
    }
    return image;
}

io::Image load_texture_image(const Game& game, const TextureEntry& entry, bool is_masked,
                             std::vector<std::string>& warnings) {
    Texture texture = game.parse_texture(entry);
    remove_unusable_parts(game, texture, warnings);
    expand_to_full_patches(game, texture);
    texture.size.width = get_drawn_width(texture.size.width);
    return apply_sky_palette(game.compose_texture(texture), game.get_palette(), is_masked);
}

io::Image load_lump_image(const Game& game, const Lump& lump, bool is_masked,
                          std::vector<std::string>& warnings) {
    const SharedBytes bytes = game.get_wads().read_lump(lump);
    const Palette& palette = game.get_palette();
    const io::Image image =
        io::is_png(bytes) ? decode_sky_png(bytes, is_masked)
                          : apply_sky_palette(lump.section == Section::flats ? parse_flat(bytes)
                                                                             : parse_patch(bytes, palette),
                                              palette, is_masked);
    io::Image cropped(get_drawn_width(image.width), image.height);
    for (int y = 0; y < image.height; ++y) {
        std::copy_n(&image.at(0, y), cropped.width, &cropped.at(0, y));
    }
    if (cropped.width != image.width || image.height > max_unscaled_sky_height) {
        warnings.push_back(fmt::format(
            "Source ports scale {}, which is {} x {}; here its first {} columns are drawn unscaled.",
            replace_control_characters(lump.name), image.width, image.height, cropped.width));
    }
    return cropped;
}

} // namespace

std::optional<std::string> find_sky_image_path(const Game& game, const std::string& name) {
    const auto [texture, lump] = find_sky_image(game, name);
    if (texture == nullptr && lump == nullptr) {
        return std::nullopt;
    }
    return io::join_node_path(texture != nullptr                ? "textures"
                              : lump->section == Section::flats ? "flats"
                                                                : "lumps",
                              escape_file_name(name));
}

io::Image load_sky_image(const Game& game, const std::string& name, bool is_masked,
                         std::vector<std::string>& warnings) {
    static_cast<void>(game.get_palette());
    const std::string printable_name = replace_control_characters(name);
    const std::vector<std::string> unread_lumps =
        find_lumps_with_word(game.get_wads(), {"TEXTURES", "SKYDEFS", "GLDEFS", "ANIMDEFS"}, {name});
    const std::optional<std::string> path = find_sky_image_path(game, name);
    if (!path) {
        throw FormatError("the sky {} is not a texture, patch or flat; {}", printable_name,
                          unread_lumps.empty() ? "add its WAD with option 'with'"
                                               : fmt::format("it is named in the lump {}, which is not read",
                                                             unread_lumps.front()));
    }
    for (const std::string& lump_name : unread_lumps) {
        warnings.push_back(
            fmt::format("The lump {} names {} but is not read, so source ports may draw another sky.",
                        lump_name, printable_name));
    }
    const SkyImageSource source = find_sky_image(game, name);
    return add_error_context(*path, [&] {
        return source.texture != nullptr ? load_texture_image(game, *source.texture, is_masked, warnings)
                                         : load_lump_image(game, *source.lump, is_masked, warnings);
    });
}

} // namespace ac3::doom
