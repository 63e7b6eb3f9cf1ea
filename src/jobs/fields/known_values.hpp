#pragma once

#include "jobs/fields/aligned_field.hpp"

namespace ac3::jobs {

/// One value per node; nullopt if that node has none.
using Series = std::vector<std::optional<std::int64_t>>;

/// A varying quantity whose meaning is known, and to which rows are related.
struct KnownValue {
    std::string name;
    Series series;
    /// The file and bytes that hold the value. Rows that overlap them are never related to it.
    const ComparedFile* file = nullptr;
    ByteRange range;
    /// True for one byte of a 16-bit field, which is tested for equality but not for correlation.
    bool is_partial_field = false;
};

/// Appends the first few hundred varying scalars and colour channels of `fields`, and the size row.
void add_known_fields(std::vector<KnownValue>& known_values, const ComparedFile& file,
                      std::span<const AlignedFieldPtr> fields);

/// Appends the size and child count of `anchors`, which has one node or null per column, and of their first
/// children. Skips the values that add_known_fields() gives for `file`.
void add_known_sizes(std::vector<KnownValue>& known_values, std::span<const io::NodePtr> anchors,
                     const ComparedFile& file, std::string_view anchor_name, io::Progress& progress);

} // namespace ac3::jobs
