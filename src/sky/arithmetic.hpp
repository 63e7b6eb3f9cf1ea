#pragma once

#include "psx/gte.hpp"

#include <ac3/asset/vertex.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ac3::sky {

/// 1 in the game's weights, and a full turn in its files.
inline constexpr double fixed_one = 4096;

/// Faster than std::floor on targets that have no rounding instruction.
[[nodiscard]] inline std::int64_t floor_to_int64(double value) {
    const auto truncated = static_cast<std::int64_t>(value);
    return truncated - (static_cast<double>(truncated) > value ? 1 : 0);
}

[[nodiscard]] inline double floor_to_double(double value) {
    return static_cast<double>(floor_to_int64(value));
}

/// The result is in [0, `period`).
[[nodiscard]] inline double compute_modulo(double value, double period) {
    return value - period * floor_to_double(value / period);
}

/// `value` modulo `period`, minus `period / 2`.
[[nodiscard]] inline double wrap_centred(double value, double period) {
    return compute_modulo(value, period) - period / 2;
}

/// The game's colour interpolation: `weight` 0 gives `from`, 4096 gives `to`, and other values extrapolate.
[[nodiscard]] inline Colour lerp_colour_fixed(Colour from, Colour to, double weight) {
    const Colour colour = from + (to - from) * (weight / fixed_one);
    const auto to_channel = [](double value) { return static_cast<int>(std::clamp(value, 0.0, 255.0)); };
    return {to_channel(colour.x), to_channel(colour.y), to_channel(colour.z)};
}

/// The operations that the game rounds. If `is_exact`, integer arguments give the console's integer results.
/// Otherwise each is the real function that the console approximates.
struct Arithmetic {
    bool is_exact = false;

    [[nodiscard]] double round_down(double value) const { return is_exact ? floor_to_double(value) : value; }
    [[nodiscard]] Vec2 round_down(Vec2 vector) const { return {round_down(vector.x), round_down(vector.y)}; }
    [[nodiscard]] Vec3 round_down(const Vec3& vector) const {
        return {round_down(vector.x), round_down(vector.y), round_down(vector.z)};
    }
    /// `Value` is a scalar or a vector.
    template <class Value>
    [[nodiscard]] Value shift_right(const Value& value, int bit_count) const {
        return round_down(value / static_cast<double>(1 << bit_count));
    }
    /// Rounds towards zero.
    [[nodiscard]] double divide(double dividend, double divisor) const {
        return is_exact ? static_cast<double>(static_cast<std::int64_t>(dividend / divisor))
                        : dividend / divisor;
    }

    /// 4096 is a full turn, and a result of 4096 is 1.
    [[nodiscard]] double compute_sin12(double angle) const {
        return is_exact ? psx::get_sin12(floor_to_int64(angle))
                        : fixed_one * std::sin(2 * std::numbers::pi * angle / fixed_one);
    }
    [[nodiscard]] double compute_cos12(double angle) const { return compute_sin12(angle + 1024); }
    /// 16384 is a full turn, and a result of 16384 is 1.
    [[nodiscard]] double compute_sin14(double angle) const {
        return is_exact ? psx::get_sin14(floor_to_int64(angle)) : 4 * compute_sin12(angle / 4);
    }
    [[nodiscard]] double compute_cos14(double angle) const { return compute_sin14(angle + 4096); }
    /// `value` is from 0 to 2^32 - 1.
    [[nodiscard]] double compute_sqrt(double value) const {
        return is_exact ? psx::compute_isqrt(static_cast<std::uint32_t>(value)) : std::sqrt(value);
    }

    /// Converts to the camera's unit, in which 16384 is a full turn.
    [[nodiscard]] double to_camera_angle(double degrees) const {
        const double angle = degrees * 16384 / 360;
        return is_exact ? std::round(angle) : angle;
    }
    /// From 0 to 4096. `quotient` is ProjectedPoint::quotient.
    [[nodiscard]] double compute_cue_weight(const psx::DepthCue& cue, double quotient) const {
        return std::clamp(
            shift_right(static_cast<double>(cue.offset) + static_cast<double>(cue.slope) * quotient, 12), 0.0,
            fixed_one);
    }
};

} // namespace ac3::sky
