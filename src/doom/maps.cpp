#include "doom/maps.hpp"

#include "doom/map_info.hpp"

#include "core/text.hpp"
#include <ac3/core/error.hpp>
#include <ac3/io/walk.hpp>

#include <algorithm>
#include <charconv>

namespace ac3::doom {
namespace {

/// Returns 0 unless `name` starts with `prefix` followed by a number.
int parse_number_after_prefix(std::string_view name, std::string_view prefix) {
    int number = 0;
    if (name.starts_with(prefix)) {
        std::from_chars(name.data() + prefix.size(), name.data() + name.size(), number);
    }
    return number;
}

std::string get_default_sky_texture(const Game& game, std::string_view map) {
    const int episode = parse_number_after_prefix(map, "E");
    const int number = parse_number_after_prefix(map, "MAP");
    switch (game.get_engine()) {
    case Engine::strife: return number >= 9 && number < 32 ? "SKYMNT01" : "SKYMNT02";
    case Engine::hexen: return "SKY1";
    case Engine::heretic: return episode == 2 ? "SKY2" : episode == 3 || episode == 5 ? "SKY3" : "SKY1";
    case Engine::doom: break;
    }
    // Add-on episodes define their own SKY5 or SKY6.
    std::string episode_texture = fmt::format("SKY{}", episode);
    if (episode > 0 && (episode <= 4 || game.find_texture(episode_texture) != nullptr)) {
        return episode_texture;
    }
    return number >= 21 ? "SKY3" : number >= 12 ? "SKY2" : "SKY1";
}

MapSky resolve_map_sky(const Game& game, const std::string& map, const MapInfo& info) {
    const auto found = info.find(map);
    const SkySettings settings = found == info.end() ? SkySettings{} : found->second;
    const SkyLayer default_layer{get_default_sky_texture(game, map)};
    return {settings.sky1.value_or(default_layer),
            settings.double_sky ? std::optional(settings.sky2.value_or(default_layer)) : std::nullopt};
}

/// A sector is two s16 heights, the floor and ceiling flat names (offsets 4 and 12), and three more s16
/// fields.
bool has_sector_with_flat(ByteSpan sectors, std::string_view flat) {
    constexpr std::size_t sector_size = 26;
    for (std::size_t offset = 0; offset + sector_size <= sectors.size(); offset += sector_size) {
        if (read_name(sectors.subspan(offset + 4)) == flat ||
            read_name(sectors.subspan(offset + 12)) == flat) {
            return true;
        }
    }
    return false;
}

class MapLister {
public:
    explicit MapLister(const Game& game) : game_(game), wads_(game.get_wads()) {}

    MapList build_list() {
        const MapInfo info = read_map_info(wads_, list_.diagnostics);
        for (const io::Diagnostic& diagnostic : list_.diagnostics) {
            list_.warnings.push_back(fmt::format("maps may have other skies: {}", diagnostic.to_string()));
        }
        std::unordered_map<std::string_view, const Lump*> markers;
        for (const Lump& lump : wads_.get_lumps()) {
            if (lump.map_lump_count && markers.insert_or_assign(lump.name, &lump).second) {
                list_.maps.push_back({lump.name, resolve_map_sky(game_, lump.name, info)});
            }
        }
        for (Map& map : list_.maps) {
            map.uses_sky_flat = has_sky_flat(*markers.at(map.name));
        }
        for (const std::string& name : find_lumps_with_word(wads_, {"EMAPINFO", "DMAPINFO", "RMAPINFO"},
                                                            {"SKY1", "SKYNAME", "SKY2NAME", "SKYTEXTU"})) {
            list_.warnings.push_back(fmt::format("the lump {} assigns skies but is not read, so a source "
                                                 "port that reads it may draw other skies",
                                                 name));
        }
        return std::move(list_);
    }

private:
    /// For a corrupt lump, records a diagnostic and returns no bytes.
    SharedBytes try_read_lump(const Lump& lump, const std::string& path) {
        try {
            SharedBytes bytes = wads_.read_lump(lump);
            // Lumps may overlap, so the file sizes do not bound bytes_read_.
            bytes_read_ += bytes.size();
            if (bytes_read_ > io::max_decompressed_bytes) {
                throw LimitError("total size of the map lumps exceeds the limit of {}",
                                 format_byte_size(io::max_decompressed_bytes));
            }
            return bytes;
        } catch (const FormatError& error) {
            list_.diagnostics.push_back({"lumps/" + path, error.what()});
            return {};
        }
    }

    bool has_sky_flat(const Lump& marker) {
        const std::string_view flat = get_sky_flat_name(game_.get_engine());
        return std::ranges::any_of(wads_.get_map_lumps(marker), [&](const Lump& map_lump) {
            const auto read_lump_bytes = [&] {
                return try_read_lump(map_lump,
                                     io::join_node_path(escape_file_name(marker.name), map_lump.name));
            };
            if (map_lump.name == "TEXTMAP") {
                return to_upper(as_text(read_lump_bytes())).contains(fmt::format("\"{}\"", flat));
            }
            return map_lump.name == "SECTORS" && has_sector_with_flat(read_lump_bytes(), flat);
        });
    }

    const Game& game_;
    const WadSet& wads_;
    MapList list_;
    std::uint64_t bytes_read_ = 0;
};

} // namespace

std::string_view get_sky_flat_name(Engine engine) {
    return engine == Engine::hexen ? "F_SKY" : engine == Engine::strife ? "F_SKY001" : "F_SKY1";
}

std::vector<std::string> get_sky_texture_names(Engine engine) {
    if (engine == Engine::strife) {
        return {"SKYMNT01", "SKYMNT02"};
    }
    return {"SKY1", "SKY2", "SKY3", "SKY4"};
}

MapList list_maps(const Game& game) {
    return MapLister(game).build_list();
}

} // namespace ac3::doom
