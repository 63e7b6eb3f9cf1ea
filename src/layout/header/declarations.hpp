#pragma once

#include "layout/header.hpp"
#include "layout/header/expression.hpp"

#include <deque>
#include <map>

/// The types of a parsed header, before they are applied to a node's bytes.
namespace ac3::layout {

struct StructType;

struct Type {
    /// Unused for a struct.
    FieldType scalar = FieldType::u8;
    Display display = Display::number;
    TypeDefinitionPtr named_values;
    /// Points into Declarations::structs.
    const StructType* structure = nullptr;
    /// Array counts, outermost first. An empty expression is `[]`.
    std::vector<Expression> dimensions;

    [[nodiscard]] bool is_integer() const;
    /// True if the size depends on a node's bytes.
    [[nodiscard]] bool is_variable() const;
    /// True if the type ends with a `[]` array.
    [[nodiscard]] bool is_flexible() const;
    [[nodiscard]] std::size_t get_alignment() const;
};

struct Member {
    /// Empty for an anonymous struct and for padding bits.
    std::string name;
    std::string description;
    Type type;
    std::optional<std::size_t> bit_count;
    bool is_packed = false;
    /// Offsets into HeaderText::text: of the name, and the range of the declaration up to its `;`.
    std::size_t name_offset = 0;
    std::size_t declaration_start = 0;
    std::size_t declaration_end = 0;
};

struct StructType {
    std::string name;
    std::vector<Member> members;
    bool is_packed = false;
    /// The `#pragma pack` value, or 0.
    std::size_t max_alignment = 0;
    std::size_t closing_brace_offset = 0;

    /// The layout with every variable count 0. Null until complete_struct() sets it and the members below.
    TypeDefinitionPtr definition;
    std::size_t alignment = 1;
    std::size_t flat_field_count = 0;
    std::size_t nesting_depth = 1;
    bool is_variable = false;
    bool is_flexible = false;
};

struct Declarations {
    HeaderText source;
    Confidence confidence = Confidence::code;
    /// A deque keeps the addresses of its elements.
    std::deque<StructType> structs;
    /// The structs that the file defines outside other structs, in order.
    std::vector<const StructType*> top_level_structs;
    std::map<std::string, Type, std::less<>> typedefs;
    /// The names after `struct` and `enum`.
    std::map<std::string, Type, std::less<>> tags;
    std::map<std::string, Type, std::less<>> builtin_structs;
    std::vector<Binding> bindings;

    /// Finds a typedef, else a tag as in C++, else a built-in type in any letter case.
    [[nodiscard]] std::optional<Type> find_type(std::string_view name) const;
    /// Returns null unless `name` is a complete struct. Ignores letter case if nothing matches exactly.
    [[nodiscard]] const StructType* find_struct(std::string_view name) const;
};

/// Includes `u8` to `s64`, the `stdint.h` types and the display types, but not SVECTOR, which is a struct.
[[nodiscard]] std::optional<Type> find_builtin_type(std::string_view name);
/// Returns the name of the built-in type that has `scalar` and `display`, else of one that has `scalar`.
[[nodiscard]] std::string_view get_builtin_type_name(FieldType scalar, Display display);
/// Returns `type`, which a file declares as `name`, with the display of the built-in type of that name.
[[nodiscard]] Type keep_builtin_display(std::string_view name, Type type);
/// Returns the smallest type of at least `min_size` bytes that holds `values`; unsigned if possible, as in
/// GCC.
[[nodiscard]] FieldType select_enum_type(std::span<const NamedValue> values, std::size_t min_size);
/// True for a name that marks a field as unexplained, such as `unknown2C` or `unk_04`.
[[nodiscard]] bool is_placeholder_name(std::string_view name);
/// `list` has a space before and after each word.
[[nodiscard]] bool is_word_in_list(std::string_view word, std::string_view list);
/// True for a keyword or a built-in type.
[[nodiscard]] bool is_reserved_name(std::string_view name);
/// Such as `unknown2C`.
[[nodiscard]] std::string format_placeholder_name(std::size_t offset);
/// Returns `// text` on one line, or an empty string for empty `text`.
[[nodiscard]] std::string format_line_comment(std::string_view text);

/// Validates the members of `type` and computes its layout.
void complete_struct(const Declarations& declarations, StructType& type);
/// Returns the fields of `type`. `bytes` supply the counts of its variable arrays.
[[nodiscard]] std::vector<Field> lay_out_struct(const Declarations& declarations, const StructType& type,
                                                ByteSpan bytes);
/// Returns `member` at offset 0. Its type must not be variable.
[[nodiscard]] Field lay_out_member(const Declarations& declarations, const Member& member);

} // namespace ac3::layout
