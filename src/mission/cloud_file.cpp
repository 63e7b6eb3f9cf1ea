#include <ac3/mission/cloud_file.hpp>

#include "format/warnings.hpp"
#include "layout/field_table.hpp"
#include "mission/field_helpers.hpp"

namespace ac3::mission {
namespace {

constexpr std::string_view tint_unit = "128 = neutral";

layout::FieldTable<CloudLayer> make_layer_table() {
    return layout::FieldTable<CloudLayer>()
        .add_field(&CloudLayer::y, {0, "layerY[#]", "height of the layer", height_unit})
        .add_field(&CloudLayer::count, {2, "layerCount[#]", "number of quads; at most 128 are drawn"})
        .add_field(&CloudLayer::step,
                   {3, "layerStep[#]", "each quad lies half this above the one before", "layer units"});
}

const layout::FieldTable<CloudFile>& get_cloud_table() {
    using Clouds = CloudFile;
    static const auto table =
        layout::FieldTable<Clouds>()
            .add_field(
                &Clouds::header,
                {0x00, "header", "read as a container's count and first offset; inferred to be 1 and 8"})
            .add_field(&Clouds::ring_flags,
                       set_definition({0x08, "ringFlags", "bit 0: tall ring"},
                                      layout::define_bit_ranges("RingFlags",
                                                                {layout::make_bit_field("tallRing", 0, 1)})))
            .add_field(&Clouds::unknown_09, make_unread_field(0x09, "unknown09"))
            .add_field(&Clouds::ring_y, {0x0A, "ringY", "height of the ring's middle", height_unit})
            .add_array_fields(&Clouds::layers, 0x0C, make_layer_table())
            .add_field(&Clouds::particle_tint,
                       {0x14, "particleTint", "tint of particle sprites; not part of the sky"})
            .add_field(&Clouds::star_brightness,
                       {0x17, "starBrightness", "0 is almost black", "128 = normal"})
            .add_field(&Clouds::layer_tint, {0x18, "layerTint", "tint of both layers", tint_unit})
            .add_field(&Clouds::layer_subtract,
                       set_display({0x1B, "layerSubtract", "0: the layers add light; else they subtract it"},
                                   layout::Display::flag))
            .add_field(&Clouds::ring_tint, {0x1C, "ringTint", "tint of the ring", tint_unit})
            .add_field(&Clouds::ring_subtract,
                       set_display({0x1F, "ringSubtract", "0: the ring adds light; else it subtracts it"},
                                   layout::Display::flag))
            .add_field(&Clouds::point_count,
                       {0x20, "pointCount", "number of stars less 1, and of sprites in the field"})
            .add_field(&Clouds::precip_count, {0x21, "precipCount", "amount of rain or snow; 0 is none"})
            .add_field(
                &Clouds::precip_fade,
                set_display({0x22, "precipFade", "fades rain or snow; 0 is full strength", "4096 = gone"},
                            layout::Display::fixed12))
            .add_field(&Clouds::trail_colour, {0x24, "trailColour", "shades trails; not part of the sky"})
            .add_field(&Clouds::unknown_27, make_unread_field(0x27, "unknown27"));
    return table;
}

} // namespace

CloudFile parse_cloud_file(ByteSpan bytes) {
    return bytes.size() < CloudFile::size ? CloudFile{}
                                          : get_cloud_table().read(Reader(bytes), 0, "the cloud file");
}

Bytes write_cloud_file(const CloudFile& clouds) {
    return get_cloud_table().write(clouds);
}

std::vector<layout::Field> get_cloud_fields(std::size_t file_size) {
    static const std::vector<GroupRule> rules{{"Cloud ring", {"ring"}},
                                              {"Cloud layers", {"layer"}},
                                              {"Stars", {"starBrightness", "pointCount"}},
                                              {"Rain and snow", {"precip"}},
                                              {"Particles and trails", {"particleTint", "trailColour"}}};
    return assign_groups(fit_fields_to_size(get_cloud_table().get_fields(), file_size), rules,
                         "Header and unknown bytes");
}

const format::Format& get_cloud_format() {
    static const format::Format descriptor{
        .name = "clouds",
        .description = "cloud file",
        .extension = ".clouds",
        .required_size = CloudFile::size,
        .get_layout = [](ByteSpan bytes) { return layout::Layout(get_cloud_fields(bytes.size())); },
        .validate_content =
            [](ByteSpan bytes) {
                return format::filter_triggered_warnings(
                    {{bytes.size() != CloudFile::size,
                      fmt::format("cloud file size is not {} bytes", CloudFile::size)}});
            }};
    return descriptor;
}

} // namespace ac3::mission
