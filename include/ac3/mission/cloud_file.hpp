#pragma once

#include <ac3/mission/sky_file.hpp>

namespace ac3::mission {

struct CloudLayer {
    Height y = 0;
    std::uint8_t count = 0;
    std::uint8_t step = 0;
};

/// Slot 9 of a mission. get_cloud_fields() gives each member's offset and description.
struct CloudFile {
    static constexpr std::size_t size = 40;
    static constexpr std::uint8_t tall_ring_flag = 1;

    std::array<std::uint32_t, 2> header{};
    std::uint8_t ring_flags = 0;
    std::uint8_t unknown_09 = 0;
    Height ring_y = 0;
    std::array<CloudLayer, 2> layers{};
    Rgb particle_tint;
    std::uint8_t star_brightness = 0;
    Rgb layer_tint;
    std::uint8_t layer_subtract = 0;
    Rgb ring_tint;
    std::uint8_t ring_subtract = 0;
    std::uint8_t point_count = 0;
    std::uint8_t precip_count = 0;
    std::int16_t precip_fade = 0;
    Rgb trail_colour;
    std::uint8_t unknown_27 = 0;
};

/// Returns an all-zero CloudFile if `bytes` is shorter than CloudFile::size.
[[nodiscard]] CloudFile parse_cloud_file(ByteSpan bytes);
[[nodiscard]] Bytes write_cloud_file(const CloudFile& clouds);
/// Returns fields that cover each of the `file_size` bytes exactly once.
[[nodiscard]] std::vector<layout::Field> get_cloud_fields(std::size_t file_size = CloudFile::size);

[[nodiscard]] const format::Format& get_cloud_format();

} // namespace ac3::mission
