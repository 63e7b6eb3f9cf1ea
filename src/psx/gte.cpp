#include "psx/gte.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace ac3::psx {
namespace {

/// `Period` is both the angle of a full turn and the amplitude.
template <int Period>
int look_up_sine(std::int64_t angle) {
    static const auto first_quadrant = [] {
        std::array<std::int16_t, Period / 4 + 1> table{};
        for (int i = 0; i < std::ssize(table); ++i) {
            table[i] =
                static_cast<std::int16_t>(std::lround(Period * std::sin(2 * std::numbers::pi * i / Period)));
        }
        return table;
    }();
    const std::int64_t phase = angle & (Period / 2 - 1);
    const int magnitude = first_quadrant[std::min(phase, Period / 2 - phase)];
    return (angle & Period / 2) == 0 ? magnitude : -magnitude;
}

/// The GTE's Newton-Raphson division. `depth` must be greater than `distance / 2`.
int divide_by_depth(int distance, int depth) {
    static constexpr auto reciprocals = [] {
        std::array<std::int16_t, 257> table{};
        for (int i = 0; i < std::ssize(table); ++i) {
            table[i] = static_cast<std::int16_t>(std::max(257, (0x40000 / (i + 256) + 1) / 2));
        }
        return table;
    }();
    const int shift = std::countl_zero(static_cast<std::uint16_t>(depth));
    const std::int64_t divisor = std::int64_t{depth} << shift;
    const std::int64_t estimate = reciprocals[((divisor + 64) >> 7) - 256];
    const std::int64_t reciprocal = (128 + estimate * ((0x2000080 - divisor * estimate) >> 8)) >> 8;
    return static_cast<int>(std::min<std::int64_t>(
        max_gte_quotient, ((std::int64_t{distance} << shift) * reciprocal + 0x8000) >> 16));
}

} // namespace

int get_sin12(std::int64_t angle) {
    return look_up_sine<4096>(angle);
}

int get_sin14(std::int64_t angle) {
    return look_up_sine<16384>(angle);
}

int compute_isqrt(std::uint32_t value) {
    // An even shift that brings `value` into 64..255. It is negative below 64.
    const int shift = (std::bit_width(value) - 7) & ~1;
    const std::uint32_t mantissa = shift >= 0 ? value >> shift : value << -shift;
    return static_cast<int>(std::ldexp(std::floor(512 * std::sqrt(mantissa)), shift / 2 - 9));
}

GteMatrix make_view_matrix(std::int64_t heading, std::int64_t pitch, std::int64_t roll) {
    const auto get_sine_and_cosine = [](std::int64_t angle) {
        return std::array<std::int64_t, 2>{get_sin14(angle), get_sin14(angle + 4096)};
    };
    const auto [sh, ch] = get_sine_and_cosine(heading);
    const auto [sp, cp] = get_sine_and_cosine(pitch);
    const auto [sr, cr] = get_sine_and_cosine(roll);
    return {{GteVector((ch * cr + sp * (sh * sr >> 14)) >> 16, cp * sr >> 16,
                       (sp * (ch * sr >> 14) - sh * cr) >> 16),
             GteVector((sp * (sh * cr >> 14) - ch * sr) >> 16, cp * cr >> 16,
                       (sh * sr + sp * (ch * cr >> 14)) >> 16),
             GteVector(cp * sh >> 16, -sp >> 2, cp * ch >> 16)}};
}

GtePoint project_point(const GteVector& point, int distance) {
    bool is_saturated = false;
    const auto saturate = [&](std::int64_t value, std::int64_t minimum, std::int64_t maximum) {
        const std::int64_t result = std::clamp(value, minimum, maximum);
        is_saturated |= result != value;
        return static_cast<int>(result);
    };
    const int depth = saturate(point.z, 0, 65535);
    const bool is_in_front = 2 * depth > distance;
    const int quotient = is_in_front ? divide_by_depth(distance, depth) : max_gte_quotient;
    const auto project_coordinate = [&](std::int64_t coordinate) {
        return saturate(std::int64_t{saturate(coordinate, -32768, 32767)} * quotient >> 16, -1024, 1023);
    };
    const int x = project_coordinate(point.x);
    const int y = project_coordinate(point.y);
    return {x, y, depth, quotient, is_in_front && !is_saturated};
}

DepthCue::DepthCue(int near_depth, int far_depth) {
    if (near_depth <= 0 || far_depth <= near_depth) {
        return;
    }
    constexpr std::int64_t min_slope = -32768;
    constexpr std::int64_t scale = std::int64_t{65536} * game_projection_distance;
    const std::int64_t divisor =
        std::int64_t{near_depth - far_depth} * (1 << 24) / near_depth * game_projection_distance / far_depth;
    slope = divisor == 0 ? min_slope - 1 : (std::int64_t{1} << 32) / divisor;
    offset = -scale * slope / near_depth;
    if (slope < min_slope) {
        slope = min_slope;
        offset = (1 << 24) - scale * slope / far_depth;
    }
}

} // namespace ac3::psx
