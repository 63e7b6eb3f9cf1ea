#include "doom/sky.hpp"

#include "doom/sky_geometry.hpp"

#include "io/images/quantise.hpp"
#include "sky/export.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ac3::doom {
namespace {

/// The original engine cannot address the columns of a wider patch.
constexpr int patch_width = 256;

io::Image render_sky_texture(const sky::Sky& sky, const sky::View& view, Engine engine,
                             const io::Progress& progress) {
    std::vector<double> elevations(get_sky_row_layout(engine).height);
    const int horizon_row = count_rows_above_horizon(engine, static_cast<int>(elevations.size()));
    for (int row = 0; std::cmp_less(row, elevations.size()); ++row) {
        elevations[row] = std::atan((horizon_row - row - 0.5) / projection_distance) * 180 / std::numbers::pi;
    }
    io::Image image = sky::render_panorama(sky, view, columns_per_revolution, elevations, progress);
    // The panorama runs clockwise from south, and the texture anticlockwise from east.
    for (int y = 0; y < image.height; ++y) {
        const std::span row(&image.at(0, y), image.width);
        std::ranges::reverse(row);
        std::ranges::rotate(row, row.begin() + columns_per_revolution / 4);
    }
    return image;
}

io::Raster<std::uint8_t> crop_patch(const io::Raster<std::uint8_t>& indices, int left) {
    io::Raster<std::uint8_t> part(patch_width, indices.height);
    for (int y = 0; y < part.height; ++y) {
        std::copy_n(&indices.at(left, y), patch_width, &part.at(0, y));
    }
    return part;
}

/// Returns `lump` with each sky definition replaced by `sky`, or no bytes if it defines no sky.
Bytes replace_skies(const TextureLump& lump, Texture sky, Engine engine) {
    const std::vector<std::string> names = get_sky_texture_names(engine);
    std::vector<Bytes> definitions;
    bool replaced = false;
    for (std::size_t i = 0; i < lump.get_texture_count(); ++i) {
        sky.name = lump.read_texture_name(i);
        if (std::ranges::find(names, sky.name) != names.end()) {
            definitions.push_back(write_definition(sky, lump.get_layout()));
            replaced = true;
        } else {
            const ByteSpan original_definition = lump.get_definition(i);
            definitions.emplace_back(original_definition.begin(), original_definition.end());
        }
    }
    return replaced ? write_texture_lump(definitions) : Bytes{};
}

void check_iwad(const Game& iwad) {
    if (!iwad.get_diagnostics().empty()) {
        throw FormatError("the IWAD is corrupt: {}", iwad.get_diagnostics().front().to_string());
    }
    const auto is_defined = [&](const std::string& name) { return iwad.find_texture(name) != nullptr; };
    if (!iwad.has_palette() || std::ranges::none_of(get_sky_texture_names(iwad.get_engine()), is_defined)) {
        throw FormatError(
            "option 'iwad' must be a game's main WAD, with a palette and a sky, such as freedoom2.wad");
    }
    if (iwad.get_patch_names().size() + columns_per_revolution / patch_width >
        std::numeric_limits<std::int16_t>::max()) {
        throw FormatError("adding the sky patches to the IWAD's PNAMES exceeds the limit of 32767 entries");
    }
}

} // namespace

Bytes build_sky_pwad(const sky::Sky& sky, const sky::View& view, const Game& iwad,
                     const io::Progress& progress) {
    check_iwad(iwad);
    const io::Raster<std::uint8_t> indices =
        io::dither_to_palette(render_sky_texture(sky, view, iwad.get_engine(), progress), iwad.get_palette())
            .indices;

    std::vector<std::string> patch_names = iwad.get_patch_names();
    Texture texture{.size = {columns_per_revolution, declared_sky_height}};
    std::vector<OutputLump> lumps{{"PP_START"}};
    for (int left = 0; left < columns_per_revolution; left += patch_width) {
        texture.parts.push_back({left, 0, patch_names.size()});
        patch_names.push_back(fmt::format("AC3SKY{}", texture.parts.size()));
        lumps.push_back({patch_names.back(), write_patch(crop_patch(indices, left))});
    }
    lumps.push_back({"PP_END"});
    lumps.push_back({"PNAMES", write_patch_names(patch_names)});
    for (const auto& [name, lump] : iwad.get_texture_lumps()) {
        if (Bytes modified_lump = replace_skies(lump, texture, iwad.get_engine()); !modified_lump.empty()) {
            lumps.push_back({name, std::move(modified_lump)});
        }
    }
    return write_wad(WadKind::pwad, lumps);
}

} // namespace ac3::doom
