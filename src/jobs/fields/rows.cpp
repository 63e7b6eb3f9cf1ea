#include "jobs/fields/aligned_field.hpp"

#include <algorithm>

namespace ac3::jobs {
namespace {

/// A field with at most this many elements has no runs.
constexpr std::size_t max_unsummarised_count = 32;
constexpr std::size_t max_run_count = 32;
/// A shorter run is listed element by element, if the limit allows.
constexpr std::size_t min_run_length = 8;

FieldRow make_element_row(const FieldComparison& comparison, const AlignedFieldPtr& field,
                          std::size_t element) {
    std::vector<std::int64_t> values;
    values.reserve(field->locations.size());
    for (const AlignedField::Location& location : field->locations) {
        if (element < location.count) {
            values.push_back(field->read_value(comparison.files[field->file_index], location, element));
        }
    }
    std::ranges::sort(values);
    FieldRow row{.file_index = field->file_index,
                 .field = field->get_slice(element, 1),
                 .range = {values.front(), values.back()},
                 .node_count = values.size(),
                 .varying_count = values.front() != values.back() ? 1U : 0U,
                 .aligned_field = field,
                 .first_element = element};
    row.distinct_value_count = std::ranges::unique(values).begin() - values.begin();
    return row;
}

FieldRow make_run_row(const FieldComparison& comparison, const AlignedFieldPtr& field, ByteSpan is_varying,
                      std::size_t start, std::size_t end) {
    FieldRow row = make_element_row(comparison, field, start);
    if (end - start == 1) {
        return row;
    }
    row.field = field->get_slice(start, end - start);
    row.varying_count = std::ranges::count(is_varying.subspan(start, end - start), 1);
    row.distinct_value_count = row.is_varying() ? 2 : 1;
    if (row.is_varying()) {
        row.range = {};
        return row;
    }
    const AlignedField::Location& longest =
        *std::ranges::max_element(field->locations, {}, &AlignedField::Location::count);
    for (std::size_t element = start; element < end; ++element) {
        const std::int64_t value = field->read_value(comparison.files[field->file_index], longest, element);
        row.range = {std::min(row.range.minimum, value), std::max(row.range.maximum, value)};
    }
    return row;
}

/// Returns the index after the last element that at least two nodes have.
std::size_t get_shared_count(const AlignedField& field) {
    std::size_t largest = 0;
    std::size_t second_largest = 0;
    for (const AlignedField::Location& location : field.locations) {
        second_largest = std::max(second_largest, std::min<std::size_t>(largest, location.count));
        largest = std::max<std::size_t>(largest, location.count);
    }
    return second_largest;
}

/// Returns the start of each run, and `is_varying.size()`. Halves the resolution until at most max_run_count
/// remain.
std::vector<std::size_t> find_run_boundaries(ByteSpan is_varying) {
    Bytes steps = to_bytes(is_varying);
    for (std::size_t step_size = 1;; step_size *= 2) {
        std::vector<std::size_t> boundaries;
        for (std::size_t i = 0; i < steps.size() && boundaries.size() <= max_run_count; ++i) {
            if (i == 0 || steps[i] != steps[i - 1]) {
                boundaries.push_back(i * step_size);
            }
        }
        if (boundaries.size() <= max_run_count) {
            boundaries.push_back(is_varying.size());
            return boundaries;
        }
        for (std::size_t i = 0; i < steps.size(); i += 2) {
            steps[i / 2] = steps[i] | steps[std::min(i + 1, steps.size() - 1)];
        }
        steps.resize(divide_round_up(steps.size(), 2));
    }
}

} // namespace

std::vector<FieldRow> make_rows(const FieldComparison& comparison, const AlignedFieldPtr& field,
                                ByteSpan is_varying, const ElementRelations& relations) {
    std::vector<FieldRow> rows;
    if (field->locations.empty()) {
        return rows;
    }
    std::vector<std::size_t> boundaries = find_run_boundaries(is_varying.first(get_shared_count(*field)));
    boundaries.push_back(is_varying.size());
    for (const auto& [element, relation] : relations) {
        boundaries.insert(boundaries.end(), {element, element + 1});
    }
    std::ranges::sort(boundaries);
    for (std::size_t i = 0; i + 1 < boundaries.size(); ++i) {
        const std::size_t length = boundaries[i + 1] - boundaries[i];
        const std::size_t step =
            is_varying.size() <= max_unsummarised_count || length < min_run_length ? 1 : length;
        for (std::size_t start = boundaries[i]; start < boundaries[i + 1]; start += step) {
            rows.push_back(make_run_row(comparison, field, is_varying, start, start + step));
            if (const auto relation = relations.find(start); relation != relations.end()) {
                rows.back().relation = relation->second;
            }
        }
    }
    return rows;
}

RowCategory FieldRow::get_category() const {
    if (is_varying()) {
        return is_unknown() ? RowCategory::varying_unknown : RowCategory::varying_known;
    }
    return node_count > 1 ? RowCategory::constant : RowCategory::single;
}

std::string FieldRow::format_value(std::int64_t value) const {
    return field.is_colour()                      ? fmt::format("#{:06x}", value)
           : field.type == layout::FieldType::u64 ? std::to_string(static_cast<std::uint64_t>(value))
                                                  : std::to_string(value);
}

std::optional<std::int64_t> FieldComparison::get_value(const FieldRow& row, std::size_t mission) const {
    const std::vector<AlignedField::Location>& locations = row.aligned_field->locations;
    const auto location =
        locations.size() == missions.size()
            ? locations.begin() + static_cast<std::ptrdiff_t>(mission)
            : std::ranges::lower_bound(locations, mission, {}, &AlignedField::Location::node_index);
    if (location == locations.end() || location->node_index != mission ||
        row.first_element >= location->count) {
        return std::nullopt;
    }
    return row.aligned_field->read_value(files[row.file_index], *location, row.first_element);
}

std::vector<ValueGroup> FieldComparison::group_by_value(const FieldRow& row) const {
    std::vector<ValueGroup> groups;
    for (std::size_t mission = 0; mission < missions.size(); ++mission) {
        if (const std::optional<std::int64_t> number = get_value(row, mission)) {
            auto group = std::ranges::lower_bound(groups, *number, {}, &ValueGroup::value);
            if (group == groups.end() || group->value != *number) {
                group = groups.insert(group, {*number});
            }
            group->mission_indices.push_back(mission);
        }
    }
    return groups;
}

std::vector<FieldRow> FieldComparison::expand_run(const FieldRow& run) const {
    std::vector<FieldRow> element_rows;
    element_rows.reserve(run.field.count);
    for (std::size_t i = 0; i < run.field.count; ++i) {
        element_rows.push_back(make_element_row(*this, run.aligned_field, run.first_element + i));
    }
    return element_rows;
}

void FieldComparison::visit_element_rows(const std::function<void(const FieldRow&)>& visit) const {
    const auto visit_elements = [&](const FieldRow& run, bool is_varying) {
        for (std::size_t i = 0; i < run.field.count; ++i) {
            const FieldRow element = make_element_row(*this, run.aligned_field, run.first_element + i);
            if (element.is_varying() == is_varying) {
                visit(element);
            }
        }
    };
    // A run that varies may also have constant elements, which belong after all varying rows.
    const auto varying_end = std::ranges::partition_point(rows, &FieldRow::is_varying);
    for (const FieldRow& row : std::span(rows.begin(), varying_end)) {
        row.is_run() ? visit_elements(row, true) : visit(row);
    }
    for (const FieldRow& row : rows) {
        if (row.varying_count < std::max<std::size_t>(row.field.count, 1)) {
            row.is_run() ? visit_elements(row, false) : visit(row);
        }
    }
}

} // namespace ac3::jobs
