#include "doom/game.hpp"

#include "core/text.hpp"
#include <ac3/core/error.hpp>

#include <algorithm>

namespace ac3::doom {
namespace {

void draw_patch(Texels& canvas, const Texels& patch, const TexturePart& part) {
    const int right = std::min(patch.width, canvas.width - part.x);
    for (int y = std::max(0, -part.y); y < std::min(patch.height, canvas.height - part.y); ++y) {
        for (int x = std::max(0, -part.x); x < right; ++x) {
            if (patch.at(x, y) != transparent_texel) {
                canvas.at(part.x + x, part.y + y) = patch.at(x, y);
            }
        }
    }
}

} // namespace

std::string_view get_engine_name(Engine engine) {
    constexpr std::array<std::string_view, 4> names{"Doom", "Heretic", "Hexen", "Strife"};
    return names.at(static_cast<std::size_t>(engine));
}

Game::Game(std::vector<WadFile> files) : wads_(std::move(files)), diagnostics_(wads_.get_diagnostics()) {
    load_optional_lump("PLAYPAL", [this](const SharedBytes& bytes) { palette_ = parse_palette(bytes); });
    load_optional_lump("PNAMES",
                       [this](const SharedBytes& bytes) { patch_names_ = parse_patch_names(bytes); });
    for (const std::string_view name : texture_lump_names) {
        load_optional_lump(std::string(name),
                           [&](const SharedBytes& bytes) { add_textures(std::string(name), bytes); });
    }
    engine_ = detect_engine();
}

void Game::load_optional_lump(const std::string& name,
                              const std::function<void(const SharedBytes&)>& callback) {
    try {
        if (const Lump* lump = wads_.find_lump(name)) {
            callback(wads_.read_lump(*lump));
        }
    } catch (const FormatError& error) {
        diagnostics_.push_back({"lumps/" + name, error.what()});
    }
}

void Game::add_textures(const std::string& lump_name, const SharedBytes& bytes) {
    texture_lumps_.push_back({lump_name, TextureLump(bytes)});
    const TextureLump& lump = texture_lumps_.back().lump;
    for (std::size_t i = 0; i < lump.get_texture_count(); ++i) {
        try {
            std::string name = lump.read_texture_name(i);
            if (texture_index_by_name_.try_emplace(name, textures_.size()).second) {
                textures_.push_back({std::move(name), texture_lumps_.size() - 1, i});
            }
        } catch (const FormatError& error) {
            diagnostics_.push_back({"lumps/" + lump_name, fmt::format("texture {}: {}", i, error.what())});
        }
    }
}

Engine Game::detect_engine() const {
    const auto has_any_lump = [this](std::initializer_list<std::string_view> names) {
        return std::ranges::any_of(wads_.get_lumps(), [&](const Lump& lump) {
            return lump.file_index == 0 && std::ranges::contains(names, lump.name);
        });
    };
    if (has_any_lump({"F_SKY001", "ENDSTRF"})) {
        return Engine::strife;
    }
    if (has_any_lump({"F_SKY", "BEHAVIOR"}) && !has_any_lump({"F_SKY1"})) {
        return Engine::hexen;
    }

    if (has_any_lump({"MUS_E1M1", "M_HTIC"}) || (has_any_lump({"E1M1"}) && has_tall_sky())) {
        return Engine::heretic;
    }
    return Engine::doom;
}

/// Heretic's skies are 200 rows high, and Doom's 128.
bool Game::has_tall_sky() const {
    const auto sky = std::ranges::find(wads_.get_lumps(), "SKY1", &Lump::name);
    try {
        return sky != wads_.get_lumps().end() && sky->file_index == 0 && read_patch_size(*sky).height == 200;
    } catch (const FormatError&) {
        return false;
    }
}

const Palette& Game::get_palette() const {
    if (!has_palette()) {
        throw FormatError(
            "PLAYPAL is missing or corrupt; open the game's IWAD and add this file with option 'with'");
    }
    return palette_;
}

const TextureEntry* Game::find_texture(const std::string& name) const {
    const auto found = texture_index_by_name_.find(name);
    return found == texture_index_by_name_.end() ? nullptr : &textures_[found->second];
}

Texture Game::parse_texture(const TextureEntry& entry) const {
    return texture_lumps_[entry.lump_index].lump.parse_texture(entry.definition_index);
}

const Lump& Game::get_patch_lump(const TexturePart& part) const {
    if (part.patch_index >= patch_names_.size()) {
        throw FormatError("patch index {} is out of range: PNAMES has {} entries", part.patch_index,
                          patch_names_.size());
    }
    const Lump* lump = wads_.find_lump(patch_names_[part.patch_index]);
    if (lump == nullptr) {
        throw FormatError("patch {} is missing; open a PWAD with the IWAD that it was made for",
                          replace_control_characters(patch_names_[part.patch_index]));
    }
    return *lump;
}

Size Game::read_patch_size(const Lump& patch) const {
    return doom::parse_patch_size(wads_.read_lump(patch, patch_prefix_size));
}

Texels Game::compose_texture(const Texture& texture) const {
    check_size(texture.size);
    Texels canvas(texture.size.width, texture.size.height, transparent_texel);
    const std::uint64_t max_cost = 64 * std::max(texture.size.get_area(), Size{256, 256}.get_area());
    std::uint64_t cost = 0;
    for (const TexturePart& part : texture.parts) {
        const Lump& lump = get_patch_lump(part);
        const Texels patch = add_error_context("patch " + replace_control_characters(lump.name), [&] {
            return parse_patch(wads_.read_lump(lump), get_palette());
        });
        draw_patch(canvas, patch, part);
        cost += patch.pixels.size() + lump.size;
        if (cost > max_cost && &part != &texture.parts.back()) {
            throw FormatError("the texture's {} patches exceed the overdraw limit", texture.parts.size());
        }
    }
    return canvas;
}

GamePtr open_game(std::span<const std::filesystem::path> paths) {
    std::vector<WadFile> files;
    for (const std::filesystem::path& path : paths) {
        files.push_back({convert_path_to_utf8(path), io::open_file(path)});
    }
    return std::make_shared<Game>(std::move(files));
}

} // namespace ac3::doom
