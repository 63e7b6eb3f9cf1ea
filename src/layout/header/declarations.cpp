#include "layout/header/declarations.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <array>

namespace ac3::layout {
namespace {

struct BuiltinType {
    /// Separated by spaces. The first is the name that generated headers use.
    std::string_view names;
    FieldType scalar;
    Display display = Display::number;
};

/// `u_long` is the console's, which has 32 bits.
constexpr auto builtin_types = std::to_array<BuiltinType>({
    {"uint8_t u8 u_char", FieldType::u8},
    {"int8_t s8", FieldType::s8},
    {"uint16_t u16 u_short", FieldType::u16},
    {"int16_t s16", FieldType::s16},
    {"uint32_t u32 u_int u_long", FieldType::u32},
    {"int32_t s32", FieldType::s32},
    {"uint64_t u64", FieldType::u64},
    {"int64_t s64", FieldType::s64},
    {"bool _Bool", FieldType::u8, Display::flag},
    {"char", FieldType::s8, Display::characters},
    {"PSXRGB", FieldType::rgbx},
    {"rgb555", FieldType::u16, Display::rgb555},
    {"fixed8", FieldType::s16, Display::fixed8},
    {"fixed12", FieldType::s16, Display::fixed12},
    {"angle4096", FieldType::s16, Display::angle4096},
    {"angle16384", FieldType::s16, Display::angle16384},
});

bool is_colour_struct(const TypeDefinition& definition) {
    return definition.size == 4 &&
           std::ranges::equal(definition.members, std::string_view("rgb?"),
                              [](const Field& field, char channel) {
                                  return format_type_name(field) == "u8" &&
                                         (channel == '?' || to_lower(field.name).starts_with(channel));
                              });
}

} // namespace

bool Type::is_integer() const {
    return structure == nullptr && scalar != FieldType::rgbx && dimensions.empty();
}

bool Type::is_variable() const {
    return is_flexible() || (structure != nullptr && structure->is_variable) ||
           !std::ranges::all_of(dimensions, is_constant_expression);
}

bool Type::is_flexible() const {
    return (!dimensions.empty() && dimensions.front().empty()) ||
           (structure != nullptr && structure->is_flexible);
}

std::size_t Type::get_alignment() const {
    return structure != nullptr        ? structure->alignment
           : scalar == FieldType::rgbx ? 1
                                       : Field{.type = scalar}.size();
}

std::optional<Type> Declarations::find_type(std::string_view name) const {
    for (const auto* types : {&typedefs, &tags, &builtin_structs}) {
        if (const auto found = types->find(name); found != types->end()) {
            return found->second;
        }
    }
    return find_builtin_type(name);
}

const StructType* Declarations::find_struct(std::string_view name) const {
    for (const bool ignore_case : {false, true}) {
        for (const auto* types : {&typedefs, &tags}) {
            for (const auto& [type_name, type] : *types) {
                if ((ignore_case ? is_equal_ignoring_case(type_name, name) : type_name == name) &&
                    type.structure != nullptr && type.structure->definition && type.dimensions.empty()) {
                    return type.structure;
                }
            }
        }
    }
    return nullptr;
}

std::optional<Type> find_builtin_type(std::string_view name) {
    static const auto types_by_name = [] {
        std::map<std::string, Type> types;
        for (const BuiltinType& type : builtin_types) {
            for (const std::string_view type_name : split_text(type.names, " ")) {
                types[to_lower(type_name)] = {.scalar = type.scalar, .display = type.display};
            }
        }
        return types;
    }();
    const auto found = types_by_name.find(to_lower(name));
    return found == types_by_name.end() ? std::nullopt : std::optional(found->second);
}

std::string_view get_builtin_type_name(FieldType scalar, Display display) {
    std::string_view names;
    for (const BuiltinType& type : builtin_types) {
        if (type.scalar == scalar && (type.display == display || names.empty())) {
            names = type.names;
        }
    }
    return names.substr(0, names.find(' '));
}

Type keep_builtin_display(std::string_view name, Type type) {
    const std::optional<Type> builtin = find_builtin_type(name);
    if (builtin && builtin->scalar == FieldType::rgbx && type.structure != nullptr &&
        type.dimensions.empty() && type.structure->definition &&
        is_colour_struct(*type.structure->definition)) {
        return *builtin;
    }
    if (builtin && type.is_integer()) {
        type.display = builtin->display;
    }
    return type;
}

FieldType select_enum_type(std::span<const NamedValue> values, std::size_t min_size) {
    for (const FieldType type :
         {FieldType::u8, FieldType::s8, FieldType::u16, FieldType::s16, FieldType::u32, FieldType::s32}) {
        const NumberRange range = get_number_range(type);
        if (Field{.type = type}.size() >= min_size &&
            std::ranges::all_of(values, [&](const NamedValue& named) {
                return named.value >= range.minimum && named.value <= range.maximum;
            })) {
            return type;
        }
    }
    return FieldType::s64;
}

bool is_word_in_list(std::string_view word, std::string_view list) {
    return list.contains(fmt::format(" {} ", word));
}

bool is_reserved_name(std::string_view name) {
    return is_word_in_list(
               name,
               " auto break case char class const continue default do double else enum extern float for goto "
               "if inline int long register restrict return short signed sizeof static struct switch typedef "
               "union unsigned void volatile while true false new delete this template operator ") ||
           find_builtin_type(name);
}

std::string format_placeholder_name(std::size_t offset) {
    return fmt::format("unknown{:02X}", offset);
}

bool is_placeholder_name(std::string_view name) {
    const std::string lower = to_lower(name);
    return lower.starts_with("unk") || lower.starts_with("unused");
}

} // namespace ac3::layout
