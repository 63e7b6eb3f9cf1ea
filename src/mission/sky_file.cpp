#include <ac3/mission/sky_file.hpp>

#include "format/warnings.hpp"
#include "layout/field_table.hpp"
#include "mission/field_helpers.hpp"
#include <ac3/core/error.hpp>

namespace ac3::mission {
namespace {

constexpr std::string_view angle_unit = "1024 = 90 degrees";
constexpr std::string_view light_unit = "4096 = 1.0";

layout::TypeDefinitionPtr define_sky_flags() {
    std::vector<layout::NamedValue> modes;
    for (int mode = 0; mode <= static_cast<int>(SkyMode::electrosphere); ++mode) {
        modes.push_back({std::string(get_mode_name(static_cast<SkyMode>(mode))), mode});
    }
    const auto make_flag = [](const char* name, std::uint16_t mask, const char* description) {
        return layout::make_bit_field(name, std::countr_zero(mask), 1, description);
    };
    return layout::define_bit_ranges(
        "SkyFlags",
        {layout::make_bit_field("mode", 0, std::popcount(SkyboxFile::mode_mask), "the kind of sky",
                                layout::define_enum("SkyMode", modes)),
         make_flag("stars", SkyboxFile::stars_flag, "draw the stars"),
         make_flag("ring", SkyboxFile::ring_flag, "draw the cloud ring"),
         make_flag("groundFill", SkyboxFile::ground_fill_flag, "fill the area below the last line")});
}

layout::FieldTable<PaletteSlot> make_slot_table() {
    using Slot = PaletteSlot;
    return layout::FieldTable<Slot>()
        .add_field(&Slot::index,
                   {0, "slot[#].index", "terrain palette entry n, at VRAM (320 + n % 16, 256 + n / 16)"})
        .add_field(&Slot::speed, {2, "slot[#].speed", "the phase grows by 2 to this power each frame"})
        .add_field(&Slot::phase, set_display({4, "slot[#].phase", "phase at the start", "16384 = one cycle"},
                                             layout::Display::angle16384))
        .add_field(&Slot::base,
                   set_display({6, "slot[#].base", "replaced on loading by the entry's own colour"},
                               layout::Display::rgb555))
        .add_field(&Slot::colour,
                   {8, "slot[#].colour", "the entry oscillates between its own colour and this one"});
}

const layout::FieldTable<SkyboxFile>& get_sky_table() {
    using Sky = SkyboxFile;
    static const auto flare_modes =
        layout::define_enum("FlareMode", {{"none", 0}, {"glare", 1}, {"brighten", 2}});
    static const auto effects = layout::define_enum(
        "Effect", {{"none", 0}, {"streaks", 1}, {"rain", 2}, {"snow", 3}, {"glow", 4}, {"sprites", 5}});
    static const auto table =
        layout::FieldTable<Sky>()
            .add_field(&Sky::unknown_00, make_unread_field(0x00, "unknown00", "unknownA[0..1]"))
            .add_field(&Sky::flags,
                       set_definition({0x02, "flags",
                                       "bits 0-2: mode; 0x100: stars; 0x200: cloud ring; 0x400: ground fill",
                                       "", "unknownA[2..3]"},
                                      define_sky_flags()))
            .add_field(&Sky::ground,
                       {0x04, "ground", "colour below the lowest line of the gradient", "", "groundColor"})
            .add_field(&Sky::horizon,
                       {0x08, "horizon", "colour at the bottom of the gradient, and of the terrain's fog", "",
                        "horizonColor"})
            .add_field(&Sky::fog_start,
                       {0x0C, "fogStart", "depth at which fog begins", "world units", "unknownB, low half"})
            .add_field(&Sky::fog_end,
                       {0x0E, "fogEnd", "depth at which fog is total", "world units", "unknownB, high half"})
            .add_field(&Sky::lower_y,
                       {0x10, "lowerY", "height of lines 2 and 3", height_unit, "unknownC, low half"})
            .add_field(&Sky::unknown_12, make_unread_field(0x12, "unknown12", "unknownC, high half"))
            .add_field(&Sky::upper_sun, {0x14, "upperSun", "upper band when facing the sun", "", "skyColor1"})
            .add_field(&Sky::upper_away, {0x18, "upperAway", "upper band when facing away", "", "skyColor2"})
            .add_field(&Sky::zenith, {0x1C, "zenith", "colour above line 0", "", "zenithColor"})
            .add_field(&Sky::upper_y, {0x20, "upperY", "height of line 1", height_unit, "unknownD, low half"})
            .add_field(&Sky::zenith_y,
                       {0x22, "zenithY", "height of line 0", height_unit, "unknownD, high half"})
            .add_field(
                &Sky::lower_sun,
                {0x24, "lowerSun", "lower band when facing the sun; not the sun's colour", "", "sunColor"})
            .add_field(
                &Sky::lower_away,
                {0x28, "lowerAway", "lower band when facing away; not the ambient light", "", "ambientColor"})
            .add_field(&Sky::unknown_2c,
                       make_unread_field(0x2C, "unknown2C", "always8",
                                         "unknown; each is 8, according to the Skies article"))
            .add_field(&Sky::sun_elevation,
                       set_display({0x3C, "sunElevation", "the sun's angle above the horizon", angle_unit,
                                    "sunElevation"},
                                   layout::Display::angle4096))
            .add_field(
                &Sky::sun_heading,
                set_display({0x3E, "sunHeading",
                             "the sun's heading; 0 is north and 1024 east, according to the Skies article",
                             angle_unit, "sunHeading"},
                            layout::Display::angle4096))
            .add_field(
                &Sky::sun_light,
                set_display({0x40, "sunLight", "red, green and blue of the sunlight on models", light_unit},
                            layout::Display::fixed12))
            .add_field(
                &Sky::ambient_light,
                set_display({0x46, "ambientLight", "red, green and blue of the ambient light", "256 = 1.0"},
                            layout::Display::fixed8))
            .add_field(&Sky::light2_angles,
                       set_display({0x4C, "light2Angles", "elevation and heading of a second light on models",
                                    angle_unit},
                                   layout::Display::angle4096))
            .add_field(&Sky::light2,
                       set_display({0x50, "light2", "red, green and blue of the second light", light_unit},
                                   layout::Display::fixed12))
            .add_field(&Sky::unknown_56, make_unread_field(0x56, "unknown56"))
            .add_field(
                &Sky::flare_mode,
                set_definition(
                    {0x6C, "flareMode",
                     "0: none; 1: lens flare and screen glare; 2 or more: lens flare and a brighter sky"},
                    flare_modes))
            .add_field(&Sky::sun_visible,
                       set_display({0x6D, "sunVisible", "not 0: draw the sun's disc and rays"},
                                   layout::Display::flag))
            .add_field(&Sky::layers_on, set_display({0x6E, "layersOn", "not 0: draw both cloud layers"},
                                                    layout::Display::flag))
            .add_field(
                &Sky::effect,
                set_definition({0x6F, "effect",
                                "1: speed streaks; 2: rain; 3: snow; 4: glowing streaks; 5: sprite field"},
                               effects))
            .add_field(&Sky::reflection,
                       {0x70, "reflection", "the sun's reflection; none if all four bytes are 0"})
            .add_field(&Sky::slot_count, {0x74, "slotCount", "palette slots in use, 0 to 16"})
            .add_array_fields(&Sky::slots, Sky::header_size, make_slot_table());
    return table;
}

std::vector<std::string> validate_sky_file(ByteSpan bytes) {
    const SkyboxFile sky = parse_sky_file(bytes);
    const bool are_heights_ordered =
        sky.zenith_y <= sky.upper_y && sky.upper_y <= sky.lower_y && sky.lower_y <= 0;
    return format::filter_triggered_warnings({
        {bytes.size() != SkyboxFile::size, fmt::format("sky file size is not {} bytes", SkyboxFile::size)},
        {sky.get_mode() == SkyMode::none, "flags selects a mode that draws no background"},
        {sky.get_mode() == SkyMode::sky && !are_heights_ordered,
         "zenithY, upperY and lowerY are out of order or below the ground"},
        {sky.fog_start < 0 || sky.fog_end < sky.fog_start, "fogStart is negative or greater than fogEnd"},
        {std::abs(sky.sun_elevation) > 1024, "sunElevation is outside -90 to 90 degrees"},
        {sky.slot_count < 0 || std::cmp_greater(sky.slot_count, sky.slots.size()),
         "slotCount is outside 0 to 16"},
    });
}

} // namespace

SkyMode SkyboxFile::get_mode() const {
    const auto stored_mode = static_cast<SkyMode>(flags & mode_mask);
    return stored_mode <= SkyMode::electrosphere ? stored_mode : SkyMode::none;
}

std::string_view get_mode_name(SkyMode mode) {
    constexpr std::array<std::string_view, 5> names{"none", "sky", "underground", "space", "electrosphere"};
    return names.at(static_cast<std::size_t>(mode));
}

SkyboxFile parse_sky_file(ByteSpan bytes) {
    if (bytes.size() < SkyboxFile::header_size) {
        throw FormatError("sky file is truncated: expected at least {} bytes, got {}",
                          SkyboxFile::header_size, bytes.size());
    }
    std::array<std::uint8_t, SkyboxFile::size> padded_bytes{};
    std::copy_n(bytes.begin(), std::min(bytes.size(), padded_bytes.size()), padded_bytes.begin());
    return get_sky_table().read(Reader(padded_bytes), 0, "the sky file");
}

Bytes write_sky_file(const SkyboxFile& sky) {
    return get_sky_table().write(sky);
}

std::vector<layout::Field> get_sky_fields(std::size_t file_size) {
    static const std::vector<GroupRule> rules{{"Mode and effects", {"flags", "layersOn", "effect"}},
                                              {"Gradient", {"ground", "horizon", "lower", "upper", "zenith"}},
                                              {"Fog", {"fog"}},
                                              {"Lights", {"sunLight", "ambientLight", "light2"}},
                                              {"Sun", {"sun", "flareMode", "reflection"}},
                                              {"Palette animation", {"slot"}}};
    return assign_groups(fit_fields_to_size(get_sky_table().get_fields(), file_size), rules,
                         "Unknown sky bytes");
}

const format::Format& get_sky_format() {
    static const format::Format descriptor{
        .name = "sky",
        .description = "sky file",
        .extension = ".sky",
        .required_size = SkyboxFile::size,
        .get_layout = [](ByteSpan bytes) { return layout::Layout(get_sky_fields(bytes.size())); },
        .validate_content = validate_sky_file};
    return descriptor;
}

} // namespace ac3::mission
