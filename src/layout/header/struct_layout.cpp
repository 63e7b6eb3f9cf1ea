#include "layout/header/declarations.hpp"

#include <fmt/core.h>

#include <algorithm>

/// Assigns member offsets as GCC does on a little-endian System V target.
namespace ac3::layout {
namespace {

constexpr std::uint64_t max_struct_size = std::uint64_t{1} << 31;
constexpr std::size_t max_flat_field_count = 10'000'000;
/// Bounds the fields of structs that are laid out separately for each array element.
constexpr std::size_t max_placed_member_count = 500'000;
constexpr std::size_t max_struct_depth = 32;

std::uint64_t round_up(std::uint64_t value, std::uint64_t multiple) {
    return divide_round_up(value, multiple) * multiple;
}

/// The alignment that `member` requires of its offset, or for a bit field of its struct.
std::size_t get_member_alignment(const StructType& type, const Member& member) {
    const std::size_t natural = member.type.get_alignment();
    const bool is_packed = type.is_packed || member.is_packed;
    // For a bit field, `#pragma pack` takes precedence over the attribute.
    if (type.max_alignment != 0 && (member.bit_count || !is_packed)) {
        return std::min(natural, type.max_alignment);
    }
    return is_packed ? 1 : natural;
}

class StructBuilder {
public:
    /// Without `bytes`, every variable count is 0.
    StructBuilder(const Declarations& declarations, std::optional<ByteSpan> bytes)
        : declarations_(declarations), has_bytes_(bytes.has_value()), bytes_(bytes.value_or(ByteSpan())) {}

    /// One struct at a known position in the node.
    struct Instance {
        std::size_t base_offset = 0;
        /// Offsets are relative to `base_offset`.
        std::vector<Field> fields;
        /// For each member placed so far, the index of its first field.
        std::vector<std::size_t> field_indices;
        std::uint64_t bit_position = 0;

        [[nodiscard]] std::size_t get_end_offset() const { return divide_round_up(bit_position, 8); }
    };

    Instance place_members(const StructType& type, std::size_t base_offset) {
        Instance instance{base_offset};
        for (const Member& member : type.members) {
            instance.field_indices.push_back(instance.fields.size());
            if (++placed_member_count_ > max_placed_member_count) {
                throw_member_error(member, fmt::format("exceeds the limit of {} members of variable structs",
                                                       max_placed_member_count));
            }
            if (member.bit_count) {
                place_bit_field(type, member, *member.bit_count, instance);
                continue;
            }
            instance.bit_position = round_up(instance.bit_position, 8 * get_member_alignment(type, member));
            const bool is_variable =
                has_bytes_ && member.type.structure != nullptr && member.type.structure->is_variable;
            is_variable ? place_variable_structs(member, instance) : place_field(member, instance);
        }
        return instance;
    }

    TypeDefinitionPtr define_instance(const StructType& type, std::size_t base_offset) {
        Instance instance = place_members(type, base_offset);
        std::size_t size = round_up(instance.get_end_offset(), type.alignment);
        if (has_bytes_) {
            // The node may end before the padding of its last struct.
            size = std::min(size, bytes_.size() - std::min(base_offset, bytes_.size()));
        }
        return define_struct(type.name, std::move(instance.fields), size);
    }

    void place_field(const Member& member, Instance& instance) {
        Field field = make_element(member, instance.get_end_offset());
        std::uint64_t flat_count =
            member.type.structure != nullptr ? member.type.structure->flat_field_count : 1;
        for (std::size_t i = member.type.dimensions.size(); i-- > 0;) {
            if (field.is_array()) {
                field = wrap_in_row(std::move(field));
            }
            field.count = get_count(member, member.type.dimensions[i], field.get_element_size(), instance);
            field.is_declared_array = true;
            check_size(member, field, instance);
            flat_count *= field.type == FieldType::structure ? field.count : 1;
            check_flat_count(member, flat_count);
        }
        check_flat_count(member, flat_field_count_ += flat_count);
        append_field(member, std::move(field), instance);
    }

    [[nodiscard]] std::size_t get_flat_field_count() const { return flat_field_count_; }

private:
    [[noreturn]] void throw_member_error(const Member& member, std::string_view message) const {
        declarations_.source.throw_error(member.name_offset, fmt::format("'{}' {}", member.name, message));
    }

    void check_flat_count(const Member& member, std::uint64_t count) const {
        if (count > max_flat_field_count) {
            throw_member_error(member, fmt::format("exceeds the limit of {} fields", max_flat_field_count));
        }
    }

    void check_size(const Member& member, const Field& field, const Instance& instance) const {
        const std::uint64_t start = instance.base_offset + field.offset;
        const std::uint64_t end = start + std::uint64_t{field.get_element_size()} * field.count;
        if (has_bytes_ && end > bytes_.size() && end > start) {
            throw_member_error(
                member,
                fmt::format("overruns the node: as {} at offset {} it needs {} bytes, but the node has {}",
                            format_type_name(field), start, end, bytes_.size()));
        }
        if (end > max_struct_size) {
            throw_member_error(member, "is too large: a struct is limited to 2 GiB");
        }
    }

    [[nodiscard]] Field make_element(const Member& member, std::size_t offset) const {
        const Type& type = member.type;
        const bool is_single_character = type.display == Display::characters && type.dimensions.empty();
        return {.offset = offset,
                .name = member.name,
                .description = member.description,
                .confidence =
                    is_placeholder_name(member.name) ? Confidence::unread : declarations_.confidence,
                .type = type.structure != nullptr ? FieldType::structure : type.scalar,
                .definition = type.structure != nullptr ? type.structure->definition : type.named_values,
                .display = is_single_character ? Display::number : type.display};
    }

    static Field wrap_in_row(Field row) {
        Field field = make_struct_field(std::exchange(row.offset, 0), std::exchange(row.name, {}), nullptr,
                                        row.description);
        field.confidence = row.confidence;
        field.definition = define_struct("", {std::move(row)});
        return field;
    }

    [[nodiscard]] std::size_t get_remaining_size(const Instance& instance) const {
        return bytes_.size() - std::min(instance.base_offset + instance.get_end_offset(), bytes_.size());
    }

    [[nodiscard]] std::size_t get_count(const Member& member, const Expression& expression,
                                        std::size_t element_size, const Instance& instance) const {
        if (expression.empty()) {
            return element_size == 0 ? 0 : get_remaining_size(instance) / element_size;
        }
        if (!has_bytes_ && !is_constant_expression(expression)) {
            return 0;
        }
        const std::int64_t count =
            evaluate_expression(declarations_.source, expression, [&](const Operation& operation) {
                return read_count_field(operation, instance);
            });
        if (count < 0) {
            throw_member_error(member, fmt::format("has the negative count {}", count));
        }
        if (std::cmp_greater(count, max_struct_size)) {
            throw_member_error(member, fmt::format("is too large: its count {} exceeds the limit of {}",
                                                   count, max_struct_size));
        }
        return static_cast<std::size_t>(count);
    }

    [[nodiscard]] std::int64_t read_count_field(const Operation& operation, const Instance& instance) const {
        const std::size_t index = instance.field_indices[operation.value];
        const std::optional<Field> field = index < instance.fields.size()
                                               ? Layout({instance.fields[index]}).find_field(operation.text)
                                               : std::nullopt;
        if (!field || field->is_array() || field->is_colour() || field->type == FieldType::structure) {
            declarations_.source.throw_error(operation.offset,
                                             fmt::format("'{}' is not an integer field", operation.text));
        }
        return read_number(*field, bytes_.subspan(std::min(instance.base_offset, bytes_.size())), 0);
    }

    void append_field(const Member& member, Field field, Instance& instance) const {
        check_size(member, field, instance);
        instance.bit_position = 8 * std::uint64_t{field.offset + field.size()};
        if (!member.name.empty()) {
            instance.fields.push_back(std::move(field));
            return;
        }
        for (const Field& inner : field.get_members()) {
            instance.fields.push_back(field.resolve_member(inner));
        }
    }

    /// Each element has its own size, so it becomes a separate field.
    void place_variable_structs(const Member& member, Instance& instance) {
        const StructType& type = *member.type.structure;
        const bool is_array = !member.type.dimensions.empty();
        const std::size_t max_count =
            is_array ? get_count(member, member.type.dimensions.front(), type.definition->size, instance) : 1;
        for (std::size_t i = 0; i < max_count; ++i) {
            if (is_array && member.type.is_flexible() &&
                get_remaining_size(instance) < type.definition->size) {
                break;
            }
            Field element = make_element(member, instance.get_end_offset());
            element.name += is_array ? fmt::format("[{}]", i) : "";
            element.definition = define_instance(type, instance.base_offset + element.offset);
            append_field(member, std::move(element), instance);
        }
    }

    void place_bit_field(const StructType& type, const Member& member, std::size_t bit_count,
                         Instance& instance) {
        const std::uint64_t unit_bit_count = 8 * member.type.get_alignment();
        const bool can_straddle = type.is_packed || member.is_packed || type.max_alignment != 0;
        if (bit_count == 0 ||
            (!can_straddle && instance.bit_position % unit_bit_count + bit_count > unit_bit_count)) {
            instance.bit_position = round_up(instance.bit_position, unit_bit_count);
        }
        if (!member.name.empty()) {
            Field field = make_element(member, instance.bit_position / 8);
            field.bit_offset = static_cast<std::uint8_t>(instance.bit_position % 8);
            field.bit_count = static_cast<std::uint8_t>(bit_count);
            check_size(member, field, instance);
            instance.fields.push_back(std::move(field));
            ++flat_field_count_;
        }
        instance.bit_position += bit_count;
    }

    const Declarations& declarations_;
    bool has_bytes_;
    ByteSpan bytes_;
    std::size_t placed_member_count_ = 0;
    std::uint64_t flat_field_count_ = 0;
};

/// Returns the rule that `member` violates, or an empty string.
std::string find_member_error(const StructType& type, const Member& member) {
    const StructType* const inner = member.type.structure;
    if (inner == &type) {
        return fmt::format("makes struct {} recursive: a struct cannot contain itself", type.name);
    }
    if (inner != nullptr && inner->nesting_depth >= max_struct_depth) {
        return fmt::format("nests more than {} structs", max_struct_depth);
    }
    if (member.type.is_flexible() && &member != &type.members.back()) {
        return "extends to the end of the node, so it must be the last member";
    }
    if (inner != nullptr && member.type.dimensions.size() > (inner->is_flexible ? 0U : 1U) &&
        inner->is_variable) {
        return inner->is_flexible
                   ? "is an array of a struct that extends to the end of the node"
                   : "is a multidimensional array of a struct of variable size, which is not supported";
    }
    if (member.bit_count &&
        (!member.type.is_integer() || *member.bit_count > 8 * member.type.get_alignment() ||
         (*member.bit_count == 0 && !member.name.empty()))) {
        return "must have an integer type, and a width from 1 to the number of bits of that type";
    }
    return {};
}

} // namespace

void complete_struct(const Declarations& declarations, StructType& type) {
    for (const Member& member : type.members) {
        if (const std::string error = find_member_error(type, member); !error.empty()) {
            declarations.source.throw_error(member.name_offset, fmt::format("'{}' {}", member.name, error));
        }
        if (!member.bit_count || !member.name.empty()) {
            type.alignment = std::max(type.alignment, get_member_alignment(type, member));
        }
        if (member.type.structure != nullptr) {
            type.nesting_depth = std::max(type.nesting_depth, member.type.structure->nesting_depth + 1);
        }
        type.is_variable |= member.type.is_variable();
        type.is_flexible |= member.type.is_flexible();
    }
    StructBuilder builder(declarations, std::nullopt);
    type.definition = builder.define_instance(type, 0);
    type.flat_field_count = std::max<std::size_t>(builder.get_flat_field_count(), 1);
}

std::vector<Field> lay_out_struct(const Declarations& declarations, const StructType& type, ByteSpan bytes) {
    return StructBuilder(declarations, bytes).place_members(type, 0).fields;
}

Field lay_out_member(const Declarations& declarations, const Member& member) {
    StructBuilder::Instance instance;
    StructBuilder(declarations, std::nullopt).place_field(member, instance);
    return std::move(instance.fields.front());
}

} // namespace ac3::layout
