#pragma once

#include <ac3/core/bytes.hpp>

#include <string>

/// One declaration of each field serves parsing, reports, the hex overlay, the editor and the docs.
namespace ac3::layout {

enum class FieldType : std::uint8_t {
    u8,
    s8,
    u16,
    s16,
    u24,
    u32,
    s32,
    /// Read and written as the bit pattern of a std::int64_t.
    u64,
    s64,
    rgb,
    /// An RGB colour and an unused fourth byte that is preserved.
    rgbx,
    /// An opaque byte range, such as pixel data.
    payload,
    /// A nested struct; Field::definition has its members.
    structure,
};

/// How an integer is interpreted for display and in assignments. It does not affect storage.
enum class Display : std::uint8_t {
    number,
    /// `off` if 0, otherwise `on`.
    flag,
    /// Text, in an array of bytes.
    characters,
    /// The console's 16-bit colour.
    rgb555,
    /// Fixed point with 8 or 12 fractional bits.
    fixed8,
    fixed12,
    /// An angle with 4096 or 16384 units per turn.
    angle4096,
    angle16384,
};

enum class Confidence : std::uint8_t {
    /// Confirmed by the game's code.
    code,
    /// Documented only by the Skies article.
    article,
    /// No code that reads the field is known.
    unread,
    /// Declared in a user's layout file.
    user,
};

/// A string that also converts implicitly from std::string_view, so that tables can share constants.
struct Text : std::string {
    Text() = default;
    Text(const char* text) : std::string(text) {}
    Text(std::string_view text) : std::string(text) {}
    Text(std::string text) : std::string(std::move(text)) {}
};

struct TypeDefinition;
using TypeDefinitionPtr = std::shared_ptr<const TypeDefinition>;

/// A scalar, a bit field, a struct, or an array of scalars or structs.
struct Field {
    /// From the start of the node, or of the enclosing type for a member of a TypeDefinition.
    std::size_t offset = 0;
    std::string name;
    Text description;
    Text unit;
    /// The field's name in the Skies article, or empty.
    Text article_name;
    Confidence confidence = Confidence::code;
    FieldType type = FieldType::u8;
    /// Element count.
    std::size_t count = 1;
    /// Required for FieldType::structure. For an integer it gives named values or named bit ranges.
    TypeDefinitionPtr definition;
    Display display = Display::number;
    /// If `bit_count` is not 0, the value is that many bits from bit `bit_offset` of the little-endian
    /// integer at `offset`, and `count` must be 1.
    std::uint8_t bit_offset = 0;
    std::uint8_t bit_count = 0;
    /// Makes the field an array even if `count` is 1. Set it if `count` depends on the data.
    bool is_declared_array = false;
    /// Heading under which an editor lists the field, such as `Sun`, or empty.
    Text group;

    /// In bytes. For a bit field, up to and including the last byte that holds one of its bits.
    [[nodiscard]] std::size_t size() const { return get_element_size() * count; }
    [[nodiscard]] std::size_t get_element_size() const;
    /// Returns one array element as a field named `name[index]`.
    [[nodiscard]] Field get_element(std::size_t index) const;
    /// Returns `member`, one of get_members(), with an absolute offset and the name `name.member`.
    [[nodiscard]] Field resolve_member(const Field& member) const;
    /// Returns the members of a struct, or the named bit ranges of an integer.
    [[nodiscard]] std::span<const Field> get_members() const;
    [[nodiscard]] bool is_array() const { return is_declared_array || count != 1; }
    [[nodiscard]] bool is_colour() const { return type == FieldType::rgb || type == FieldType::rgbx; }
    [[nodiscard]] bool fits_in(ByteSpan file) const { return offset + size() <= file.size(); }
};

struct NamedValue {
    std::string name;
    std::int64_t value = 0;
};

/// A struct, an enumeration or a set of bit ranges. All fields of the type share one definition.
struct TypeDefinition {
    /// A C identifier, or empty.
    std::string name;
    /// Size of a struct in bytes, with padding.
    std::size_t size = 0;
    /// Sorted by offset. A struct whose only member has no name is one row of a multidimensional array.
    std::vector<Field> members;
    std::vector<NamedValue> values;
};

/// If `size` is 0, the struct ends with its last member.
[[nodiscard]] TypeDefinitionPtr define_struct(std::string name, std::vector<Field> members,
                                              std::size_t size = 0);
[[nodiscard]] TypeDefinitionPtr define_enum(std::string name, std::vector<NamedValue> values);
/// Names bit ranges of an integer. Each of `members` is the result of make_bit_field().
[[nodiscard]] TypeDefinitionPtr define_bit_ranges(std::string name, std::vector<Field> members);

/// Returns an unsigned bit field at offset 0. A single bit without `named_values` has Display::flag.
[[nodiscard]] Field make_bit_field(std::string name, int bit_offset, int bit_count, Text description = {},
                                   TypeDefinitionPtr named_values = {});
[[nodiscard]] Field make_struct_field(std::size_t offset, std::string name, TypeDefinitionPtr definition,
                                      Text description = {});
[[nodiscard]] Field make_struct_array(std::size_t offset, std::string name, TypeDefinitionPtr definition,
                                      std::size_t count, Text description = {});

/// Appends a FieldType::payload field for `payload`, which must be a subspan of `file`. Does nothing if
/// `payload` is empty.
void add_payload_field(std::vector<Field>& fields, ByteSpan file, ByteSpan payload, std::string name,
                       std::string_view description);

[[nodiscard]] std::string_view get_confidence_name(Confidence confidence);
/// Such as `s16`, `u16[8]`, `u16:3` for a bit field, or `TilePatch[4]`.
[[nodiscard]] std::string format_type_name(const Field& field);

struct NumberRange {
    std::int64_t minimum = 0;
    std::int64_t maximum = 0;
};
/// Returns the inclusive range of one element, or of one channel for a colour type.
[[nodiscard]] NumberRange get_number_range(FieldType type);
/// Also accounts for the width of a bit field.
[[nodiscard]] NumberRange get_number_range(const Field& field);

/// Reads the elements of `field`, or the bytes of a colour. Throws FormatError if the field extends past the
/// end of `file`.
[[nodiscard]] std::vector<std::int64_t> read_numbers(const Field& field, ByteSpan file);
/// Reads element `index` of the result of read_numbers().
[[nodiscard]] std::int64_t read_number(const Field& field, ByteSpan file, std::size_t index);
/// Inverse of read_numbers(); the fourth byte of a colour may be omitted. Throws UsageError if `numbers` has
/// the wrong count or an out-of-range value.
void write_numbers(const Field& field, MutableByteSpan file, std::span<const std::int64_t> numbers);

/// Returns `#rrggbb` for a colour, otherwise comma-separated numbers.
[[nodiscard]] std::string read_field_text(const Field& field, ByteSpan file);
/// Returns the value as `display` and `definition` interpret it, such as `270°`, `rain` or
/// `mode=sky stars=on`. Returns an empty string if they add nothing to read_field_text().
[[nodiscard]] std::string interpret_field_value(const Field& field, ByteSpan file);
/// Accepts the output of read_field_text(), hexadecimal numbers, `#rrggbbxx`, named values, `on` and `off`
/// for a flag, and degrees for an angle. Throws UsageError for invalid `text`.
void write_field_text(const Field& field, MutableByteSpan file, std::string_view text);

} // namespace ac3::layout
