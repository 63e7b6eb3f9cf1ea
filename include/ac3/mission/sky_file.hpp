#pragma once

#include <ac3/core/rgb.hpp>
#include <ac3/format/format.hpp>
#include <ac3/layout/field.hpp>

#include <array>

namespace ac3::mission {

/// An angle in the game's files: 4096 is a full turn.
using FileAngle = std::int16_t;
/// A Y value in world units. Y points down, so negative is higher.
using Height = std::int16_t;

[[nodiscard]] constexpr double to_degrees(double file_angle) {
    return file_angle * 360 / 4096;
}

enum class SkyMode { none, sky, underground, space, electrosphere };

/// An animated terrain palette entry, which oscillates between its original colour and `colour`.
struct PaletteSlot {
    std::int16_t index = 0;
    std::int16_t speed = 0;
    std::int16_t phase = 0;
    std::uint16_t base = 0;
    PSXRGB colour;
};

/// Slot 0 of a mission. get_sky_fields() gives each member's offset and description.
struct SkyboxFile {
    static constexpr std::size_t size = 312;
    static constexpr std::size_t header_size = 120;

    static constexpr std::uint16_t mode_mask = 7;
    static constexpr std::uint16_t stars_flag = 0x100;
    static constexpr std::uint16_t ring_flag = 0x200;
    static constexpr std::uint16_t ground_fill_flag = 0x400;

    std::array<std::uint8_t, 2> unknown_00{};
    std::uint16_t flags = 0;
    PSXRGB ground;
    PSXRGB horizon;
    std::int16_t fog_start = 0;
    std::int16_t fog_end = 0;
    Height lower_y = 0;
    std::array<std::uint8_t, 2> unknown_12{};
    PSXRGB upper_sun;
    PSXRGB upper_away;
    PSXRGB zenith;
    Height upper_y = 0;
    Height zenith_y = 0;
    PSXRGB lower_sun;
    PSXRGB lower_away;
    std::array<std::uint16_t, 8> unknown_2c{};
    FileAngle sun_elevation = 0;
    FileAngle sun_heading = 0;
    std::array<std::int16_t, 3> sun_light{};
    std::array<std::int16_t, 3> ambient_light{};
    std::array<FileAngle, 2> light2_angles{};
    std::array<std::int16_t, 3> light2{};
    std::array<std::uint8_t, 22> unknown_56{};
    std::uint8_t flare_mode = 0;
    std::uint8_t sun_visible = 0;
    std::uint8_t layers_on = 0;
    std::uint8_t effect = 0;
    PSXRGB reflection;
    std::int32_t slot_count = 0;
    std::array<PaletteSlot, 16> slots{};

    /// Modes 0 and 5 to 7 draw no background, and are all SkyMode::none.
    [[nodiscard]] SkyMode get_mode() const;
};

[[nodiscard]] std::string_view get_mode_name(SkyMode mode);

/// Zero-fills missing palette slots. Throws FormatError if `bytes` is shorter than SkyboxFile::header_size.
[[nodiscard]] SkyboxFile parse_sky_file(ByteSpan bytes);
[[nodiscard]] Bytes write_sky_file(const SkyboxFile& sky);
/// Returns fields that cover each of the `file_size` bytes exactly once.
[[nodiscard]] std::vector<layout::Field> get_sky_fields(std::size_t file_size = SkyboxFile::size);

[[nodiscard]] const format::Format& get_sky_format();

} // namespace ac3::mission
