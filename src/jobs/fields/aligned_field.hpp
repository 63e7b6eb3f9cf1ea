#pragma once

#include <ac3/jobs/fields.hpp>

namespace ac3::jobs {

/// One flat field in every node that has a field of that name and type, or a range of bytes without a field.
struct AlignedField {
    struct Location {
        std::uint32_t node_index = 0;
        std::uint32_t offset = 0;
        std::uint32_t count = 0;
    };

    std::size_t file_index = 0;
    /// As in the first node, but with the largest count. The count is 0 for the size row.
    layout::Field field;
    /// Ordered by node.
    std::vector<Location> locations;
    /// If set, elements are named by their offset instead of their index.
    bool is_byte_range = false;

    [[nodiscard]] std::size_t get_element_count() const { return std::max<std::size_t>(field.count, 1); }
    /// Returns the field for `count` elements from `first_element`.
    [[nodiscard]] layout::Field get_slice(std::size_t first_element, std::size_t count) const;
    /// Requires `element < location.count`. A colour is returned as 0xRRGGBB.
    [[nodiscard]] std::int64_t read_value(const ComparedFile& file, const Location& location,
                                          std::size_t element) const;

    /// `field` as one element at offset 0, without its strings.
    layout::Field element_type;
};

using AlignedFieldPtr = std::shared_ptr<const AlignedField>;

/// Matches the flat fields of `layouts`, which has one entry per node of `file`, by name. Adds the byte
/// ranges that some node has no scalar field for, and last the size row.
[[nodiscard]] std::vector<AlignedFieldPtr> align_fields(const ComparedFile& file, std::size_t file_index,
                                                        std::span<const layout::Layout> layouts);

/// Returns 1 for each element of `field` that differs between nodes, otherwise 0.
[[nodiscard]] Bytes mark_varying_elements(const ComparedFile& file, const AlignedField& field);

using ElementRelations = std::map<std::size_t, Relation>;

/// Returns a row for each element of a small field, and for each one in `relations`. Other elements become
/// runs.
[[nodiscard]] std::vector<FieldRow> make_rows(const FieldComparison& comparison, const AlignedFieldPtr& field,
                                              ByteSpan is_varying, const ElementRelations& relations);

} // namespace ac3::jobs
