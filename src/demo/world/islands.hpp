#pragma once

#include "demo/procedural.hpp"

#include <ac3/asset/vertex.hpp>

/// The shapes and ground colours of the demo's islands. Positions are in map cells from an island's
/// south-west corner: `x` east and `y` north.
namespace ac3::demo {

/// Ground samples along one side of a cell. Adjacent cells share the samples of their common edge.
inline constexpr int cell_sample_count = 48;

/// Ground whose colour each mission chooses. The values are palette indices.
enum class Cover : std::uint8_t { deep_water, wave, shelf, shallows, lagoon, foam, street, land };

struct GroundSample {
    /// Above the sea, in world units. Lowland is at 0.
    double height = 0;
    Cover cover = Cover::land;
    /// For Cover::land.
    io::Rgba colour;
};

struct Island {
    int column_count = 0;
    int row_count = 0;
    /// Row 0 is the south edge. The outermost samples are open sea.
    io::Raster<GroundSample> samples;

    /// Returns the sample nearest to `position`.
    [[nodiscard]] const GroundSample& get_sample(const Vec2& position) const;
};

/// Has the city, the mountains and the canyon.
[[nodiscard]] Island generate_main_island();
[[nodiscard]] Island generate_islet(int column_count, int row_count, double peak_height, std::uint64_t seed);

/// The cells of the main island that have buildings.
inline constexpr io::Rect city_cells{8, 3, 4, 3};
/// Returns the `x` of the main island's river at `y`.
[[nodiscard]] double get_river_x(double y);
/// The waves of open sea, which repeat in every cell. The arguments are sample indices.
[[nodiscard]] Cover get_open_sea_cover(int x, int y);

} // namespace ac3::demo
