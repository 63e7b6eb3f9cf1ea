#include "ac3tool/field_output.hpp"
#include "ac3tool/inspect/commands.hpp"
#include "ac3tool/inspect/options.hpp"
#include "ac3tool/source_command.hpp"

#include "core/text.hpp"
#include <ac3/jobs/fields.hpp>

#include <fmt/compile.h>
#include <fmt/format.h>

#include <ranges>

namespace ac3::tool {
namespace {

using jobs::FieldComparison;
using jobs::FieldRow;

std::string format_value_as_json(const FieldRow& row, std::int64_t value) {
    return row.field.is_colour() ? format_json_string(row.format_value(value)) : row.format_value(value);
}

Json convert_relation_to_json(const jobs::Relation& relation) {
    return {{"kind", relation.kind == jobs::Relation::Kind::equals ? "equals" : "tracks"},
            {"field", relation.field_name},
            {"read_as", layout::format_type_name({.type = relation.interpreted_type})},
            {"correlation", relation.correlation},
            {"chance", relation.chance}};
}

/// Returns the JSON value that identifies each column: its record or slot number, or else its path.
std::vector<std::string> format_column_keys(const FieldComparison& comparison) {
    std::vector<std::string> keys;
    keys.reserve(comparison.missions.size());
    for (const source::SkyEntry& column : comparison.missions) {
        keys.push_back(format_json(column.record || comparison.compares_missions
                                       ? convert_optional_to_json(column.record)
                                       : Json(column.path)));
    }
    return keys;
}

/// A tile map has 65,536 rows with a value for each mission, so rows are formatted without a Json object.
void write_comparison_as_json(const FieldComparison& comparison, Session& session) {
    const std::vector<std::string> column_keys = format_column_keys(comparison);
    JsonArrayWriter rows(session);
    std::string text;
    comparison.visit_element_rows([&](const FieldRow& row) {
        const std::string field_object = format_json(convert_field_to_json(row.field));
        text.clear();
        fmt::format_to(
            std::back_inserter(text),
            FMT_COMPILE(
                R"({{"path":{},{},"varies":{},"node_count":{},"min":{},"max":{},"relation":{},"values":[)"),
            format_json_string(comparison.files[row.file_index].path),
            std::string_view(field_object).substr(1, field_object.size() - 2), row.is_varying(),
            row.node_count, format_value_as_json(row, row.range.minimum),
            format_value_as_json(row, row.range.maximum),
            row.relation ? format_json(convert_relation_to_json(*row.relation)) : "null");
        // Each element is followed by a comma, and the closing bracket replaces the last one.
        for (const jobs::ValueGroup& group : comparison.group_by_value(row)) {
            text.append(R"({"value":)")
                .append(format_value_as_json(row, group.value))
                .append(R"(,"missions":[)");
            for (const std::size_t mission_index : group.mission_indices) {
                text.append(column_keys[mission_index]) += ',';
            }
            text.back() = ']';
            text += "},";
        }
        text.back() = ']';
        rows.begin_element();
        session.write(text += '}');
    });
    rows.close();
}

std::string format_column_count(const FieldComparison& comparison, std::size_t count) {
    return format_count(count, comparison.compares_missions ? "mission" : "node");
}

/// Formats as `0 (5 6 7), 16 (8)`. Omits the remaining groups once the text exceeds maximum_text_length.
std::string format_value_groups(const FieldComparison& comparison, const FieldRow& row) {
    constexpr std::size_t maximum_text_length = 70;
    std::string text;
    for (const jobs::ValueGroup& group : comparison.group_by_value(row)) {
        if (text.size() > maximum_text_length) {
            return text + ", ...";
        }
        std::vector<std::string_view> keys;
        keys.reserve(group.mission_indices.size());
        for (const std::size_t mission_index : group.mission_indices) {
            keys.emplace_back(comparison.missions[mission_index].key);
        }
        constexpr std::size_t maximum_listed_missions = 8;
        const std::string mission_list = keys.size() == comparison.missions.size() ? "all"
                                         : keys.size() > maximum_listed_missions
                                             ? format_column_count(comparison, keys.size())
                                             : fmt::format("{}", fmt::join(keys, " "));
        text +=
            fmt::format("{}{} ({})", text.empty() ? "" : ", ", row.format_value(group.value), mission_list);
    }
    return text;
}

std::string describe_run(const FieldComparison& comparison, const FieldRow& run) {
    const std::string elements =
        format_count(run.field.count, run.field.get_element_size() == 1 ? "byte" : "element");
    if (run.is_varying()) {
        return fmt::format("{}, of which {} vary", elements,
                           run.varying_count == run.field.count ? "all" : std::to_string(run.varying_count));
    }
    const std::string minimum = run.format_value(run.range.minimum);
    return fmt::format("{}, {} (in {}{})", elements,
                       run.range.minimum == run.range.maximum
                           ? "all " + minimum
                           : fmt::format("from {} to {}", minimum, run.format_value(run.range.maximum)),
                       run.node_count > 1 ? "up to " : "", format_column_count(comparison, run.node_count));
}

void print_comparison_row(const FieldComparison& comparison, const FieldRow& row, Session& session) {
    session.print("{} {:<5} {:<17} ", comparison.files[row.file_index].path,
                  row.is_size() ? "-" : fmt::format("0x{:03X}", row.field.offset), row.field.name);
    if (row.is_run()) {
        session.print("{}\n", describe_run(comparison, row));
        return;
    }
    if (row.is_varying()) {
        session.print("{} values from {} to {}{}\n    ", row.distinct_value_count,
                      row.format_value(row.range.minimum), row.format_value(row.range.maximum),
                      row.relation ? fmt::format("; {}, chance {:.0e}", row.relation->format_description(),
                                                 row.relation->chance)
                                   : "");
    }
    session.print("{}\n", format_value_groups(comparison, row));
}

void write_comparison_as_text(const FieldComparison& comparison, Session& session) {
    constexpr std::size_t max_rows_per_section = 200;
    constexpr std::array<std::string_view, 4> headings{"Unknown bytes that vary across",
                                                       "Known fields that vary across", "Constant across",
                                                       "Present in only one of"};
    const auto has_same_category = [](const FieldRow& a, const FieldRow& b) {
        return a.get_category() == b.get_category();
    };
    for (const auto section : std::views::chunk_by(comparison.rows, has_same_category)) {
        session.print("{}{} {}\n", section.begin() == comparison.rows.begin() ? "" : "\n",
                      headings.at(std::to_underlying(section.front().get_category())),
                      format_column_count(comparison, comparison.missions.size()));
        for (const FieldRow& row : section) {
            if (std::cmp_less(&row - &section.front(), max_rows_per_section) || row.is_size()) {
                print_comparison_row(comparison, row, session);
            }
        }
        if (section.size() > max_rows_per_section) {
            session.print("... {} rows in all; --csv and --json have every one\n", section.size());
        }
    }
}

class FieldsCommand final : public SourceCommand {
    cli::Usage build_command_usage() override {
        return {"fields",
                "Compare each field or offset across missions or sibling nodes",
                "Nodes are compared by field where they have a layout, and by byte elsewhere. Each row lists "
                "which nodes have which value, and whether it equals or correlates with a known field, a "
                "size or a child count. Unknown bytes that vary come first, the least likely relations at "
                "the top. CSV and JSON contain every value; text output summarises runs.",
                {cli::make_positional("PATH", node_path_,
                                      "A node inside each mission, such as 8, or a pattern from the root, "
                                      "such as 6/2/*; by default the sky and cloud files"),
                 layout_options_.make_layout_option(), layout_options_.make_struct_option(),
                 cli::make_flag("--csv", csv_, "Write CSV with one column per node")},
                {"ac3tool fields game.cue", "ac3tool fields game.cue 8 --csv > slot8.csv",
                 "ac3tool fields game.cue '6/2/*' --layout mine.h"}};
    }

    void run_on_source(const source::Source& source, Session& session) override {
        if (csv_ && session.is_json_output()) {
            throw UsageError("--csv and --json are mutually exclusive; pass only one");
        }
        const source::LayoutRegistry layouts = layout_options_.load_registry();
        const FieldComparison comparison =
            jobs::compare_fields(source, node_path_, session.get_progress(), &layouts);
        if (csv_) {
            session.write(jobs::format_comparison_csv(comparison));
        } else {
            session.is_json_output() ? write_comparison_as_json(comparison, session)
                                     : write_comparison_as_text(comparison, session);
        }
        for (const io::Diagnostic& warning : comparison.warnings) {
            session.print_message("note: " + warning.to_string());
        }
        session.report_diagnostics(source.path, comparison.diagnostics);
    }

    std::string node_path_;
    LayoutOptions layout_options_;
    bool csv_ = false;
};

} // namespace

CommandPtr make_fields_command() {
    return std::make_unique<FieldsCommand>();
}

} // namespace ac3::tool
