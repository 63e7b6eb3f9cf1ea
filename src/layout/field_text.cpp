#include "core/encoding.hpp"
#include "core/reader.hpp"
#include "core/text.hpp"
#include "core/typed_value.hpp"
#include <ac3/core/error.hpp>
#include <ac3/layout/field.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <ranges>

namespace ac3::layout {
namespace {

bool is_angle(Display display) {
    return display == Display::angle4096 || display == Display::angle16384;
}

/// Returns the stored units per degree or per 1.0, or 0 if `display` is not scaled.
double get_display_scale(Display display) {
    switch (display) {
    case Display::fixed8: return 256;
    case Display::fixed12: return 4096;
    case Display::angle4096: return 4096.0 / 360;
    case Display::angle16384: return 16384.0 / 360;
    default: return 0;
    }
}

std::span<const NamedValue> get_named_values(const Field& field) {
    return field.definition ? field.definition->values : std::span<const NamedValue>();
}

std::string format_number(const Field& field, std::int64_t number) {
    return field.type == FieldType::u64 ? std::to_string(static_cast<std::uint64_t>(number))
                                        : std::to_string(number);
}

/// Returns an empty string if `number` has no interpretation.
std::string interpret_number(const Field& field, std::int64_t number) {
    const std::span<const NamedValue> named_values = get_named_values(field);
    if (const auto named = std::ranges::find(named_values, number, &NamedValue::value);
        named != named_values.end()) {
        return named->name;
    }
    if (const double scale = get_display_scale(field.display); scale != 0) {
        return fmt::format("{:.5g}{}", static_cast<double>(number) / scale,
                           is_angle(field.display) ? "°" : "");
    }
    if (field.display == Display::rgb555) {
        const auto expand = [&](int shift) { return (number >> shift & 31) * 33 / 4; };
        return fmt::format("#{:02x}{:02x}{:02x}{}", expand(0), expand(5), expand(10),
                           (number & 0x8000) != 0 ? " STP" : "");
    }
    return field.display != Display::flag ? "" : number != 0 ? "on" : "off";
}

/// Returns the text before the first NUL. Text that is not UTF-8 is decoded as Shift-JIS.
std::string interpret_characters(const Field& field, ByteSpan file) {
    const std::string_view stored = as_text(Reader(file).get_slice(field.offset, field.size(), field.name));
    const ByteSpan text = as_bytes(stored.substr(0, stored.find('\0')));
    const std::optional<std::string> utf8 = to_utf8(text, "UTF-8");
    return fmt::format("\"{}\"", replace_control_characters(utf8 ? *utf8 : to_utf8_lossy(text, "CP932")));
}

std::optional<std::int64_t> parse_value_name(const Field& field, const std::string& name) {
    for (const NamedValue& named : get_named_values(field)) {
        if (is_equal_ignoring_case(named.name, name)) {
            return named.value;
        }
    }
    if (field.display == Display::flag || field.bit_count == 1) {
        if (name == "on" || name == "true" || name == "yes") {
            return 1;
        }
        if (name == "off" || name == "false" || name == "no") {
            return 0;
        }
    }
    return std::nullopt;
}

/// Parses degrees, a fraction or a percentage. An integer without a unit is the stored value instead.
std::optional<std::int64_t> parse_scaled_number(const Field& field, const std::string& text) {
    const double scale = get_display_scale(field.display);
    const bool has_unit =
        is_angle(field.display) ? text.ends_with("deg") : text.find_first_of(".,%") != std::string::npos;
    if (scale == 0 || !has_unit) {
        return std::nullopt;
    }
    const TypedValue<double> number =
        parse_typed_number(text, is_angle(field.display) ? Quantity::degrees : Quantity::ratio);
    if (!number || std::abs(*number) > 1e12) {
        return std::nullopt;
    }
    const bool needs_wrap = is_angle(field.display) && *number < 0 && get_number_range(field).minimum == 0;
    return std::llround((needs_wrap ? *number + 360 : *number) * scale);
}

std::optional<std::int64_t> parse_stored_integer(const Field& field, const std::string& text) {
    using Limits = std::numeric_limits<std::int64_t>;
    if (const auto number =
            parse_typed_integer(text, field.type == FieldType::u64 ? 0 : Limits::min(), Limits::max())) {
        return *number;
    }
    // The upper half of the u64 range, and the minimum of s64, whose magnitude exceeds the maximum.
    const bool is_hexadecimal = text.starts_with("0x");
    const char* const end = text.data() + text.size();
    std::uint64_t bits = 0;
    const auto parsed =
        std::from_chars(text.data() + (is_hexadecimal ? 2 : 0), end, bits, is_hexadecimal ? 16 : 10);
    if (field.type == FieldType::u64 && parsed.ec == std::errc() && parsed.ptr == end) {
        return static_cast<std::int64_t>(bits);
    }
    return text == std::to_string(Limits::min()) ? std::optional(Limits::min()) : std::nullopt;
}

std::string describe_accepted_values(const Field& field) {
    if (!get_named_values(field).empty()) {
        return fmt::format(
            "integers or one of {}",
            fmt::join(get_named_values(field) | std::views::transform(&NamedValue::name), ", "));
    }
    return field.display == Display::flag          ? "on or off"
           : field.display == Display::rgb555      ? "integers or colours such as #ff8000"
           : is_angle(field.display)               ? "integers or degrees such as 45deg"
           : get_display_scale(field.display) != 0 ? "integers or fractions such as 1.5"
                                                   : "integers";
}

std::vector<std::uint8_t> parse_channels(const Field& field, std::string_view text, std::size_t max_count) {
    TypedValue<std::vector<std::uint8_t>> channels = parse_typed_colour(text);
    if (!channels || channels->size() > max_count) {
        throw UsageError("{} requires a colour in the form #rrggbb, not '{}'", field.name, text);
    }
    return std::move(*channels);
}

/// `old_number` supplies the STP bit of an rgb555 colour.
std::int64_t parse_element(const Field& field, std::string_view token, std::int64_t old_number) {
    const std::string text = normalise_typed_text(token);
    if (field.display == Display::rgb555 && text.starts_with('#')) {
        const std::vector<std::uint8_t> rgb = parse_channels(field, token, 3);
        return (old_number & 0x8000) | rgb[0] >> 3 | rgb[1] >> 3 << 5 | rgb[2] >> 3 << 10;
    }
    for (const auto parse : {parse_value_name, parse_scaled_number, parse_stored_integer}) {
        if (const std::optional<std::int64_t> number = parse(field, text)) {
            return *number;
        }
    }
    throw UsageError("{} requires {}, not '{}'", field.name, describe_accepted_values(field), token);
}

std::vector<std::int64_t> parse_colours(const Field& field, std::span<const std::string_view> tokens,
                                        std::vector<std::int64_t> numbers) {
    if (tokens.size() != field.count) {
        throw UsageError("{} requires {} in the form #rrggbb, not {}", field.name,
                         format_count(field.count, "colour"), tokens.size());
    }
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        std::ranges::copy(parse_channels(field, tokens[i], field.get_element_size()),
                          &numbers[i * field.get_element_size()]);
    }
    return numbers;
}

void write_characters(const Field& field, MutableByteSpan file, std::string_view text) {
    if (text.size() > field.size()) {
        throw UsageError("{} holds {}, but '{}' has {}", field.name, format_count(field.size(), "byte"), text,
                         text.size());
    }
    const MutableByteSpan target = file.subspan(field.offset, field.size());
    std::ranges::fill(target, 0);
    std::ranges::copy(as_bytes(text), target.begin());
}

} // namespace

std::string read_field_text(const Field& field, ByteSpan file) {
    const std::vector<std::int64_t> numbers = read_numbers(field, file);
    std::string text;
    for (std::size_t i = 0; i < numbers.size(); i += field.is_colour() ? field.get_element_size() : 1) {
        text += i == 0 ? "" : ",";
        text += field.is_colour()
                    ? fmt::format("#{:02x}{:02x}{:02x}", numbers[i], numbers[i + 1], numbers[i + 2])
                    : format_number(field, numbers[i]);
    }
    return text;
}

std::string interpret_field_value(const Field& field, ByteSpan file) {
    if (field.type == FieldType::structure || (!field.definition && field.display == Display::number)) {
        return {};
    }
    if (field.display == Display::characters) {
        return interpret_characters(field, file);
    }
    std::vector<std::string> parts;
    if (!field.is_array() && !field.get_members().empty()) {
        for (const Field& member : field.get_members()) {
            const std::int64_t number = read_number(field.resolve_member(member), file, 0);
            const std::string name = interpret_number(member, number);
            parts.push_back(fmt::format("{}={}", member.name, name.empty() ? std::to_string(number) : name));
        }
        return fmt::format("{}", fmt::join(parts, " "));
    }
    bool has_interpretation = false;
    for (const std::int64_t number : read_numbers(field, file)) {
        const std::string name = interpret_number(field, number);
        has_interpretation |= !name.empty();
        parts.push_back(name.empty() ? format_number(field, number) : name);
    }
    return has_interpretation ? fmt::format("{}", fmt::join(parts, ",")) : "";
}

void write_field_text(const Field& field, MutableByteSpan file, std::string_view text) {
    if (field.type == FieldType::structure) {
        throw UsageError("{} is a struct; assign to one of its members", field.name);
    }
    if (!field.fits_in(file)) {
        throw FormatError("file size of {} bytes is too small for field {}", file.size(), field.name);
    }
    text = trim_whitespace(text);
    const bool is_quoted = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
    if (field.display == Display::characters &&
        (is_quoted || text.find_first_not_of("0123456789,- ") != std::string_view::npos)) {
        write_characters(field, file, is_quoted ? text.substr(1, text.size() - 2) : text);
        return;
    }
    const std::vector<std::int64_t> old_numbers = read_numbers(field, file);
    // A single value is not split, so that its comma can be a decimal comma.
    const bool is_single_value = old_numbers.size() == 1 && !text.starts_with('[');
    const std::vector<std::string_view> tokens =
        is_single_value ? std::vector{text} : split_text(text, text.contains(';') ? "; []" : ", []");
    if (field.is_colour() && (text.starts_with('#') || tokens.size() <= field.count)) {
        write_numbers(field, file, parse_colours(field, tokens, old_numbers));
        return;
    }
    std::vector<std::int64_t> numbers(tokens.size());
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        numbers[i] = parse_element(field, tokens[i], i < old_numbers.size() ? old_numbers[i] : 0);
    }
    write_numbers(field, file, numbers);
}

} // namespace ac3::layout
