#include <ac3/jobs/byte_interpretation.hpp>

#include <ac3/archive/ulz.hpp>
#include <ac3/format/format.hpp>
#include <ac3/mission/sky_file.hpp>
#include <ac3/psx/colour.hpp>

#include <fmt/core.h>

namespace ac3::jobs {
namespace {

template <class Number>
ByteInterpretation interpret_integer(std::string_view type, ByteSpan bytes) {
    return {type, bytes.size() < sizeof(Number) ? "" : std::to_string(load_le<Number>(bytes.data()))};
}

template <class Number>
ByteInterpretation interpret_scaled(std::string_view type, ByteSpan bytes, double scale,
                                    std::string_view unit = {}) {
    return {type, bytes.size() < sizeof(Number)
                      ? ""
                      : fmt::format("{:.6g}{}", load_le<Number>(bytes.data()) * scale, unit)};
}

ByteInterpretation interpret_colour_24(ByteSpan bytes) {
    if (bytes.size() < 3) {
        return {"RGB"};
    }
    const io::Rgba colour{bytes[0], bytes[1], bytes[2]};
    return {"RGB", io::format_colour(colour), colour};
}

ByteInterpretation interpret_colour_15(ByteSpan bytes) {
    if (bytes.size() < 2) {
        return {"15-bit"};
    }
    const psx::Colour15 colour{load_le<std::uint16_t>(bytes.data())};
    return {"15-bit",
            fmt::format("{} {} {}{}", colour.get_red(), colour.get_green(), colour.get_blue(),
                        colour.has_stp() ? " STP" : ""),
            psx::to_rgba(colour)};
}

} // namespace

std::vector<ByteInterpretation> interpret_bytes(ByteSpan bytes) {
    return {interpret_integer<std::uint8_t>("u8", bytes),
            interpret_integer<std::int8_t>("s8", bytes),
            interpret_integer<std::uint16_t>("u16", bytes),
            interpret_integer<std::int16_t>("s16", bytes),
            interpret_integer<std::uint32_t>("u32", bytes),
            interpret_integer<std::int32_t>("s32", bytes),
            interpret_scaled<std::int16_t>("Fixed 4.12", bytes, 1.0 / 4096),
            interpret_scaled<std::int32_t>("Fixed 20.12", bytes, 1.0 / 4096),
            interpret_scaled<std::int32_t>("Fixed 16.16", bytes, 1.0 / 65536),
            interpret_scaled<std::int16_t>("Angle", bytes, mission::to_degrees(1), "°"),
            interpret_colour_24(bytes),
            interpret_colour_15(bytes)};
}

AnnotatedBytes get_annotated_bytes(const io::Node& node, bool use_stored_bytes) {
    if (use_stored_bytes && !node.get_info().compression_layers.empty()) {
        const SharedBytes bytes = node.get_stored_bytes();
        return {bytes, archive::get_ulz_fields(bytes)};
    }
    return {node.get_bytes(), format::get_fields(node)};
}

} // namespace ac3::jobs
