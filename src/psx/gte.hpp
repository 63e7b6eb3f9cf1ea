#pragma once

#include <glm/vec3.hpp>

#include <array>
#include <cstdint>

/// The fixed-point arithmetic of the console's geometry coprocessor (GTE) and of the game's maths library.
namespace ac3::psx {

/// Wider than the GTE's registers, so that out-of-range input saturates instead of overflowing.
using GteVector = glm::vec<3, std::int64_t>;

/// The projection distance of the game's camera, in pixels.
inline constexpr int game_projection_distance = 296;

/// 4096 is a full turn, and a result of 4096 is 1.
[[nodiscard]] int get_sin12(std::int64_t angle);
/// 16384 is a full turn, and a result of 16384 is 1.
[[nodiscard]] int get_sin14(std::int64_t angle);
/// The game's table-based square root, which uses the top 7 or 8 bits of `value`.
[[nodiscard]] int compute_isqrt(std::uint32_t value);

/// A rotation with 12 fraction bits.
struct GteMatrix {
    std::array<GteVector, 3> rows;

    [[nodiscard]] GteVector rotate(const GteVector& vector) const {
        const auto multiply_row = [&](const GteVector& row) {
            return (row.x * vector.x + row.y * vector.y + row.z * vector.z) >> 12;
        };
        return {multiply_row(rows[0]), multiply_row(rows[1]), multiply_row(rows[2])};
    }
};

/// The rows are the camera's right, down and forward axes. 16384 is a full turn.
[[nodiscard]] GteMatrix make_view_matrix(std::int64_t heading, std::int64_t pitch, std::int64_t roll);

inline constexpr int max_gte_quotient = 0x1FFFF;

struct GtePoint {
    /// Pixels from the screen centre, from -1024 to 1023.
    int x = 0;
    int y = 0;
    /// From 0 to 65535.
    int depth = 0;
    /// `distance / depth` with 16 fraction bits, up to max_gte_quotient.
    int quotient = 0;
    /// False if a value saturated.
    bool is_valid = false;
};

/// The perspective division of the RTPS instruction. `point` is already rotated and translated.
[[nodiscard]] GtePoint project_point(const GteVector& point, int distance = game_projection_distance);

/// The coefficients of a weight that rises from 0 at one depth to 4096 at another, linearly in 1 / depth.
struct DepthCue {
    /// The weight is always 0 unless `0 < near_depth < far_depth`.
    DepthCue(int near_depth, int far_depth);

    std::int64_t slope = 0;
    std::int64_t offset = 0;
};

} // namespace ac3::psx
