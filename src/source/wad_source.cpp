#include "source/kinds.hpp"

#include "core/text.hpp"
#include "doom/sky.hpp"
#include "doom/sky_image.hpp"

#include <algorithm>

namespace ac3::source {
namespace {

SkyEntry make_texture_entry(const doom::Game& game, const std::string& texture) {
    const std::string printable_name = replace_control_characters(texture);
    return {.key = texture,
            .label = printable_name,
            .path =
                doom::find_sky_image_path(game, texture).value_or("textures/" + escape_file_name(texture)),
            .texture = printable_name};
}

SkyEntry make_map_entry(const doom::Game& game, const doom::Map& map) {
    SkyEntry entry = make_texture_entry(game, map.sky.front.texture);
    entry.key = map.name;
    entry.map = replace_control_characters(map.name);
    entry.label = entry.map + ' ' + entry.texture;
    entry.uses_sky_flat = map.uses_sky_flat;
    return entry;
}

class WadCatalog final : public SkyCatalog {
public:
    explicit WadCatalog(doom::GamePtr game) : game_(std::move(game)), maps_(doom::list_maps(*game_)) {}

    [[nodiscard]] SkyList collect_skies(io::Progress& /*progress*/) const override {
        SkyList list{.diagnostics = maps_.diagnostics};
        for (const doom::Map& map : maps_.maps) {
            list.skies.push_back(make_map_entry(*game_, map));
        }
        return list;
    }

    /// `name` is tried as a map name, an image name and then a map number.
    [[nodiscard]] SkyEntry find_sky(std::string_view name) const override {
        const std::string normalised_name = to_upper(trim_whitespace(name));
        if (const doom::Map* map = find_map(normalised_name)) {
            return make_map_entry(*game_, *map);
        }
        if (!normalised_name.empty() && doom::find_sky_image_path(*game_, normalised_name)) {
            return make_texture_entry(*game_, normalised_name);
        }
        if (const doom::Map* map = find_map(fmt::format("MAP{:0>2}", normalised_name));
            map != nullptr && !normalised_name.empty()) {
            return make_map_entry(*game_, *map);
        }
        if (maps_.maps.empty() && !game_->get_textures().empty()) {
            throw FormatError("the WAD has no maps; pass a texture name to option 'mission'");
        }
        return SkyCatalog::find_sky(name);
    }

    [[nodiscard]] sky::SkyPtr open(const SkyEntry& entry) const override {
        const doom::Map* map = entry.map.empty() ? nullptr : find_map(entry.key);
        return doom::open_sky(*game_, map != nullptr ? map->sky : doom::MapSky{{entry.key}});
    }

    [[nodiscard]] const doom::MapList& get_map_list() const { return maps_; }

private:
    [[nodiscard]] const doom::Map* find_map(const std::string& name) const {
        const auto found = std::ranges::find(maps_.maps, name, &doom::Map::name);
        return found == maps_.maps.end() ? nullptr : &*found;
    }

    doom::GamePtr game_;
    doom::MapList maps_;
};

} // namespace

Source open_wad_source(const std::filesystem::path& path, const OpenOptions& options) {
    Source source{.kind = SourceKind::wad, .files = {path}};
    source.files.insert(source.files.end(), options.pwad_paths.begin(), options.pwad_paths.end());
    const doom::GamePtr game = doom::open_game(source.files);
    const auto catalog =
        add_error_context(convert_path_to_utf8(path), [&] { return std::make_shared<WadCatalog>(game); });
    source.root = doom::open_tree(game);
    source.skies = catalog;
    source.diagnostics = game->get_diagnostics();
    source.warnings = catalog->get_map_list().warnings;
    source.properties = {{"type", "WAD"},
                         {"engine", std::string(doom::get_engine_name(game->get_engine()))},
                         {"lumps", std::to_string(game->get_wads().get_lumps().size())},
                         {"textures", std::to_string(game->get_textures().size())},
                         {"maps", std::to_string(catalog->get_map_list().maps.size())}};
    if (game->get_wads().find_lump("PLAYPAL") == nullptr) {
        source.warnings.emplace_back(
            "the WAD has no PLAYPAL, so only its lumps are shown; for images and skies, open "
            "the game's IWAD and add this file with option 'with'");
    }
    return source;
}

} // namespace ac3::source
