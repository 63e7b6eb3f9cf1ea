#include <ac3/jobs/fields.hpp>

#include "jobs/fields/relations.hpp"
#include "jobs/fields/selection.hpp"
#include "source/layout_registry.hpp"
#include <ac3/core/parallel.hpp>

#include <algorithm>
#include <limits>

namespace ac3::jobs {
namespace {

/// A node that does not fit its layout is reported, and compared by offset.
std::vector<layout::Layout> get_node_layouts(const ComparedFile& file, const source::LayoutRegistry& registry,
                                             bool is_selected, FieldComparison& comparison) {
    std::vector<layout::Layout> layouts(file.nodes.size());
    std::vector<std::string> error_messages(file.nodes.size());
    parallel_for(layouts.size(), [&](std::size_t i) {
        try {
            if (file.nodes[i]) {
                layouts[i] = registry.get_layout(file.nodes[i]->get_info(), file.bytes[i], is_selected);
            }
        } catch (const FormatError& error) {
            error_messages[i] = error.what();
        }
    });
    for (std::size_t i = 0; i < layouts.size(); ++i) {
        if (!error_messages[i].empty()) {
            const std::string& path = file.nodes[i]->get_path();
            (registry.find_user_format(path, is_selected) != nullptr ? comparison.diagnostics
                                                                     : comparison.warnings)
                .push_back({path, error_messages[i] + "; it is compared by offset"});
        }
    }
    return layouts;
}

bool has_same_nodes(const ComparedFile& a, const ComparedFile& b) {
    return std::ranges::equal(a.nodes, b.nodes, [](const io::NodePtr& x, const io::NodePtr& y) {
        return !x || !y || x->get_path() == y->get_path();
    });
}

void add_rows(FieldComparison& comparison, std::span<const AlignedFieldPtr> fields,
              std::span<const KnownValue> known_values, io::Progress& progress) {
    std::vector<Bytes> varying_marks(fields.size());
    parallel_for(fields.size(), [&](std::size_t i) {
        varying_marks[i] = mark_varying_elements(comparison.files[fields[i]->file_index], *fields[i]);
    });
    // Unknown and known fields are separate searches, so that many known fields do not hide a lead for one
    // unknown byte.
    const auto get_search_index = [&](std::size_t i) {
        return fields[i]->field.confidence == layout::Confidence::unread ? 0U : 1U;
    };
    std::array<std::size_t, 2> varying_counts{};
    for (std::size_t i = 0; i < fields.size(); ++i) {
        varying_counts[get_search_index(i)] += std::ranges::count(varying_marks[i], 1);
    }
    std::array finders{RelationFinder(known_values, varying_counts[0]),
                       RelationFinder(known_values, varying_counts[1])};
    std::vector<std::vector<FieldRow>> field_rows(fields.size());
    progress.begin_stage("Comparing", fields.size());
    parallel_for(fields.size(), [&](std::size_t i) {
        const ComparedFile& file = comparison.files[fields[i]->file_index];
        field_rows[i] = make_rows(
            comparison, fields[i], varying_marks[i],
            finders[get_search_index(i)].find_relations(file, *fields[i], varying_marks[i], progress));
        progress.advance();
    });
    std::vector<FieldRow*> order;
    for (std::vector<FieldRow>& rows : field_rows) {
        for (FieldRow& row : rows) {
            order.push_back(&row);
        }
    }
    std::ranges::stable_sort(order, {}, [](const FieldRow* row) {
        return std::pair(row->get_category(),
                         row->relation ? row->relation->chance : std::numeric_limits<double>::max());
    });
    comparison.rows.reserve(order.size());
    for (FieldRow* row : order) {
        comparison.rows.push_back(std::move(*row));
    }
}

} // namespace

FieldComparison compare_fields(const source::Source& source, std::string_view path, io::Progress& progress,
                               const source::LayoutRegistry* layouts) {
    const source::LayoutRegistry builtin_layouts;
    const source::LayoutRegistry& registry = layouts != nullptr ? *layouts : builtin_layouts;
    FieldComparison comparison;
    const NodeSelection selection = select_nodes(source, path, comparison, progress);
    comparison.files =
        selection.selected ? std::vector{*selection.selected} : std::vector{selection.sky, selection.clouds};

    std::vector<KnownValue> known_values;
    for (const ComparedFile* file : {&selection.sky, &selection.clouds}) {
        if (selection.selected && !has_same_nodes(*file, *selection.selected)) {
            const std::vector<AlignedFieldPtr> fields =
                align_fields(*file, 0, get_node_layouts(*file, registry, false, comparison));
            add_known_fields(known_values, *file, std::span(fields).first(fields.size() - 1));
        }
    }
    std::vector<AlignedFieldPtr> fields;
    for (std::size_t i = 0; i < comparison.files.size(); ++i) {
        const ComparedFile& file = comparison.files[i];
        const std::vector<AlignedFieldPtr> aligned =
            align_fields(file, i, get_node_layouts(file, registry, i == 0, comparison));
        add_known_fields(known_values, file, aligned);
        fields.append_range(aligned);
    }
    add_known_sizes(known_values, selection.anchors, comparison.files.front(),
                    comparison.compares_missions ? "the mission" : "the node at *", progress);
    add_rows(comparison, fields, known_values, progress);
    return comparison;
}

} // namespace ac3::jobs
