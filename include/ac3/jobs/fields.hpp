#pragma once

#include <ac3/source/source.hpp>

namespace ac3::source {
class LayoutRegistry;
}

namespace ac3::jobs {

/// Size limit for a compared node. The largest ULZ item of a retail disc is 399 KiB.
inline constexpr std::size_t max_compared_size = std::size_t{1} << 20;
inline constexpr std::size_t max_compared_node_count = 10'000;

/// An equality or correlation between a row and a known value: a field, a node's size or its child count.
struct Relation {
    enum class Kind : std::uint8_t { equals, tracks };

    Kind kind = Kind::equals;
    /// Such as `sunHeading`, `zenith.r`, `fogEnd high byte` or `child count of 0002`.
    std::string field_name;
    /// The row's own type, or a wider type that starts at the row's offset.
    layout::FieldType interpreted_type = layout::FieldType::u8;
    /// Pearson correlation coefficient.
    double correlation = 1;
    /// Estimated number of equally strong relations that the whole search would find in unrelated data.
    double chance = 0;

    /// Such as `tracks fogEnd (r = -0.99, as s16)`.
    [[nodiscard]] std::string format_description() const;
};

/// In the order of FieldComparison::rows.
enum class RowCategory : std::uint8_t {
    varying_unknown,
    varying_known,
    constant,
    /// Only one of the nodes has the row, so there is nothing to compare.
    single,
};

struct AlignedField;

/// One number or colour compared across the nodes, or a *run* that summarises consecutive array elements.
struct FieldRow {
    /// Index into FieldComparison::files.
    std::size_t file_index = 0;
    /// An array only for a run. The offset is the one in the first node that has the field.
    layout::Field field;
    /// For a run, the sum is not computed: this is 2 if any element varies, otherwise 1.
    std::size_t distinct_value_count = 0;
    /// Not set for a run that varies.
    layout::NumberRange range;
    /// The strongest relation that is unlikely by chance. An element with one is never part of a run.
    std::optional<Relation> relation;
    /// How many of the nodes have the first element.
    std::size_t node_count = 0;
    /// How many of the elements differ between nodes.
    std::size_t varying_count = 0;
    std::shared_ptr<const AlignedField> aligned_field;
    /// Index of the first element in `aligned_field`.
    std::size_t first_element = 0;

    [[nodiscard]] bool is_run() const { return field.count > 1; }
    /// True for the row of the nodes' sizes. Its field is empty, and starts at the end of the largest node.
    [[nodiscard]] bool is_size() const { return field.count == 0; }
    [[nodiscard]] bool is_varying() const { return varying_count > 0; }
    [[nodiscard]] bool is_unknown() const { return field.confidence == layout::Confidence::unread; }
    [[nodiscard]] RowCategory get_category() const;
    /// For a colour field, `value` is 0xRRGGBB and is formatted as `#rrggbb`.
    [[nodiscard]] std::string format_value(std::int64_t value) const;
};

/// The nodes that one path selects. Both vectors are indexed like FieldComparison::missions.
struct ComparedFile {
    /// Relative to the mission, such as `0008`, or the path pattern.
    std::string path;
    /// Empty for a missing node.
    std::vector<SharedBytes> bytes;
    /// Null for a missing or corrupt node.
    std::vector<io::NodePtr> nodes;
};

struct ValueGroup {
    std::int64_t value = 0;
    /// Indices into FieldComparison::missions.
    std::vector<std::size_t> mission_indices;
};

struct FieldComparison {
    /// The columns. For a pattern there is one for each matching node; unless that is one for each mission,
    /// its `key` is what the wildcards matched, and its `label` is the node's path.
    std::vector<source::SkyEntry> missions;
    /// False if any column is not a mission.
    bool compares_missions = true;
    std::vector<ComparedFile> files;
    /// Sorted by RowCategory. In each, rows with a relation come first, by ascending Relation::chance.
    std::vector<FieldRow> rows;
    std::vector<io::Diagnostic> diagnostics;
    /// Unlike diagnostics, these are not failures.
    std::vector<io::Diagnostic> warnings;

    /// Returns nullopt if that node lacks the row. For a run, returns its first element.
    [[nodiscard]] std::optional<std::int64_t> get_value(const FieldRow& row, std::size_t mission) const;
    /// Returns one group per distinct value of `row`, in ascending order.
    [[nodiscard]] std::vector<ValueGroup> group_by_value(const FieldRow& row) const;
    /// Returns one row for each element of `run`.
    [[nodiscard]] std::vector<FieldRow> expand_run(const FieldRow& run) const;
    /// Visits `rows` with every run expanded, in the same sort order.
    void visit_element_rows(const std::function<void(const FieldRow&)>& visit) const;
};

/// Compares the nodes at `path`: by field where they have a layout, and by offset elsewhere. A `path` with
/// `*` starts at the root; any other is relative to each mission, and an empty one selects the sky and cloud
/// files. `layouts` may be null.
[[nodiscard]] FieldComparison compare_fields(const source::Source& source, std::string_view path,
                                             io::Progress& progress,
                                             const source::LayoutRegistry* layouts = nullptr);

/// Writes one line per element. Cells that a spreadsheet would evaluate as formulas are escaped.
[[nodiscard]] std::string format_comparison_csv(const FieldComparison& comparison);

} // namespace ac3::jobs
