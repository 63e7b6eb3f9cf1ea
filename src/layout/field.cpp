#include <ac3/layout/field.hpp>

#include "core/reader.hpp"
#include "core/text.hpp"
#include <ac3/core/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

namespace ac3::layout {
namespace {

struct TypeLayout {
    std::string_view name;
    std::size_t number_size;
    std::size_t number_count;
    bool is_signed;
};

const TypeLayout& get_type_layout(FieldType type) {
    static constexpr std::array<TypeLayout, 13> layouts{{{"u8", 1, 1, false},
                                                         {"s8", 1, 1, true},
                                                         {"u16", 2, 1, false},
                                                         {"s16", 2, 1, true},
                                                         {"u24", 3, 1, false},
                                                         {"u32", 4, 1, false},
                                                         {"s32", 4, 1, true},
                                                         {"u64", 8, 1, false},
                                                         {"s64", 8, 1, true},
                                                         {"rgb", 1, 3, false},
                                                         {"rgbx", 1, 4, false},
                                                         {"bytes", 1, 1, false},
                                                         {"struct", 1, 1, false}}};
    return layouts.at(std::to_underlying(type));
}

std::size_t get_value_bit_count(const Field& field) {
    return field.bit_count != 0 ? field.bit_count : 8 * get_type_layout(field.type).number_size;
}

std::size_t get_number_count(const Field& field) {
    return field.bit_count != 0 ? 1 : field.size() / get_type_layout(field.type).number_size;
}

NumberRange compute_number_range(std::size_t bit_count, bool is_signed) {
    using Limits = std::numeric_limits<std::int64_t>;
    if (bit_count == 64) {
        return {Limits::min(), Limits::max()};
    }
    const std::int64_t maximum = Limits::max() >> (63 - bit_count + (is_signed ? 1 : 0));
    return {is_signed ? -maximum - 1 : 0, maximum};
}

} // namespace

std::size_t Field::get_element_size() const {
    if (type == FieldType::structure) {
        return definition->size;
    }
    if (bit_count != 0) {
        return divide_round_up<std::size_t>(bit_offset + bit_count, 8);
    }
    return get_type_layout(type).number_size * get_type_layout(type).number_count;
}

Field Field::get_element(std::size_t index) const {
    Field element = *this;
    element.count = 1;
    element.is_declared_array = false;
    element.offset += index * get_element_size();
    if (is_array()) {
        element.name = fmt::format("{}[{}]", name, index);
    }
    return element;
}

Field Field::resolve_member(const Field& member) const {
    Field resolved = member;
    resolved.offset += offset;
    resolved.name = name.empty() || member.name.empty() ? name + member.name : name + '.' + member.name;
    if (resolved.description.empty()) {
        resolved.description = description;
    }
    if (resolved.group.empty()) {
        resolved.group = group;
    }
    return resolved;
}

std::span<const Field> Field::get_members() const {
    return definition ? definition->members : std::span<const Field>();
}

TypeDefinitionPtr define_struct(std::string name, std::vector<Field> members, std::size_t size) {
    std::ranges::stable_sort(members, {}, &Field::offset);
    for (const Field& member : members) {
        size = std::max(size, member.offset + member.size());
    }
    return std::make_shared<TypeDefinition>(
        TypeDefinition{.name = std::move(name), .size = size, .members = std::move(members)});
}

TypeDefinitionPtr define_enum(std::string name, std::vector<NamedValue> values) {
    return std::make_shared<TypeDefinition>(
        TypeDefinition{.name = std::move(name), .values = std::move(values)});
}

TypeDefinitionPtr define_bit_ranges(std::string name, std::vector<Field> members) {
    return define_struct(std::move(name), std::move(members));
}

Field make_bit_field(std::string name, int bit_offset, int bit_count, Text description,
                     TypeDefinitionPtr named_values) {
    const int end_bit = bit_offset + bit_count;
    const bool is_flag = bit_count == 1 && !named_values;
    return {.name = std::move(name),
            .description = std::move(description),
            .type = end_bit <= 8    ? FieldType::u8
                    : end_bit <= 16 ? FieldType::u16
                                    : FieldType::u32,
            .definition = std::move(named_values),
            .display = is_flag ? Display::flag : Display::number,
            .bit_offset = static_cast<std::uint8_t>(bit_offset),
            .bit_count = static_cast<std::uint8_t>(bit_count)};
}

Field make_struct_field(std::size_t offset, std::string name, TypeDefinitionPtr definition,
                        Text description) {
    return {.offset = offset,
            .name = std::move(name),
            .description = std::move(description),
            .type = FieldType::structure,
            .definition = std::move(definition)};
}

Field make_struct_array(std::size_t offset, std::string name, TypeDefinitionPtr definition, std::size_t count,
                        Text description) {
    Field field = make_struct_field(offset, std::move(name), std::move(definition), std::move(description));
    field.count = count;
    field.is_declared_array = true;
    return field;
}

void add_payload_field(std::vector<Field>& fields, ByteSpan file, ByteSpan payload, std::string name,
                       std::string_view description) {
    if (!payload.empty()) {
        fields.push_back({.offset = static_cast<std::size_t>(payload.data() - file.data()),
                          .name = std::move(name),
                          .description = description,
                          .type = FieldType::payload,
                          .count = payload.size()});
    }
}

std::string_view get_confidence_name(Confidence confidence) {
    constexpr std::array<std::string_view, 4> names{"code", "article", "unread", "user"};
    return names.at(std::to_underlying(confidence));
}

std::string format_type_name(const Field& field) {
    const bool is_named_struct = field.type == FieldType::structure && !field.definition->name.empty();
    std::string name(is_named_struct ? field.definition->name : get_type_layout(field.type).name);
    if (field.bit_count != 0) {
        return fmt::format("{}:{}", name, field.bit_count);
    }
    return field.is_array() ? fmt::format("{}[{}]", name, field.count) : name;
}

NumberRange get_number_range(FieldType type) {
    return compute_number_range(8 * get_type_layout(type).number_size, get_type_layout(type).is_signed);
}

NumberRange get_number_range(const Field& field) {
    return compute_number_range(get_value_bit_count(field), get_type_layout(field.type).is_signed);
}

std::int64_t read_number(const Field& field, ByteSpan file, std::size_t index) {
    const TypeLayout& type = get_type_layout(field.type);
    const std::size_t size = field.bit_count != 0 ? field.size() : type.number_size;
    const ByteSpan bytes = Reader(file).get_slice(field.offset + index * size, size, field.name);
    const std::size_t first_byte = field.bit_offset / 8;
    const std::size_t shift = field.bit_offset % 8;
    std::uint64_t bits = bytes[first_byte] >> shift;
    for (std::size_t i = first_byte + 1; i < size; ++i) {
        bits |= std::uint64_t{bytes[i]} << (8 * (i - first_byte) - shift);
    }
    const std::size_t unused_bit_count = 64 - get_value_bit_count(field);
    bits <<= unused_bit_count;
    return type.is_signed ? static_cast<std::int64_t>(bits) >> unused_bit_count
                          : static_cast<std::int64_t>(bits >> unused_bit_count);
}

std::vector<std::int64_t> read_numbers(const Field& field, ByteSpan file) {
    std::vector<std::int64_t> numbers(get_number_count(field));
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = read_number(field, file, i);
    }
    return numbers;
}

void write_numbers(const Field& field, MutableByteSpan file, std::span<const std::int64_t> numbers) {
    if (!field.fits_in(file)) {
        throw FormatError("file size of {} bytes is too small for field {}", file.size(), field.name);
    }
    const std::size_t expected_count = get_number_count(field);
    if (numbers.size() != expected_count && (!field.is_colour() || field.count != 1 || numbers.size() != 3)) {
        throw UsageError("{} requires {}, not {}", field.name, format_count(expected_count, "number"),
                         numbers.size());
    }
    const NumberRange range = get_number_range(field);
    for (const std::int64_t number : numbers) {
        if (number < range.minimum || number > range.maximum) {
            throw UsageError("{} must be in the range {} to {}, not {}", field.name, range.minimum,
                             range.maximum, number);
        }
    }
    const std::size_t bit_count = get_value_bit_count(field);
    for (std::size_t i = 0; i < numbers.size() * bit_count; ++i) {
        const std::size_t position = field.bit_offset + i;
        const auto bit = static_cast<unsigned>(numbers[i / bit_count] >> (i % bit_count) & 1);
        std::uint8_t& byte = file[field.offset + position / 8];
        byte = static_cast<std::uint8_t>((byte & ~(1U << position % 8)) | bit << position % 8);
    }
}

} // namespace ac3::layout
