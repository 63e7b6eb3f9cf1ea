#pragma once

#include "doom/game.hpp"

namespace ac3::doom {

struct SkyLayer {
    std::string texture;
    /// Scroll speed in columns per tic (1/35 s).
    double speed = 0;

    bool operator==(const SkyLayer&) const = default;
};

/// The layers that a map draws on ceilings that use the sky flat.
struct MapSky {
    SkyLayer front;
    /// Visible where `front` has palette index 0.
    std::optional<SkyLayer> back;

    bool operator==(const MapSky&) const = default;
};

struct Map {
    std::string name;
    MapSky sky;
    /// Whether any floor or ceiling uses the sky flat.
    bool uses_sky_flat = false;
};

struct MapList {
    std::vector<Map> maps;
    std::vector<io::Diagnostic> diagnostics;
    /// One for each lump that assigns skies to maps but was not read, or not completely.
    std::vector<std::string> warnings;
};

[[nodiscard]] std::string_view get_sky_flat_name(Engine engine);
/// The names of the default sky textures of `engine`.
[[nodiscard]] std::vector<std::string> get_sky_texture_names(Engine engine);

/// Ordered by first occurrence; each map's data comes from the last WAD that defines it.
[[nodiscard]] MapList list_maps(const Game& game);

} // namespace ac3::doom
