#include <ac3/jobs/fields.hpp>

namespace ac3::jobs {
namespace {

class CsvWriter {
public:
    /// Writes `cell` unescaped, to preserve a leading minus sign. Only for program-generated values.
    void write_number(std::string_view cell) { append_separator().append(cell); }

    void write_text(std::string_view cell) {
        // A leading apostrophe stops spreadsheets from evaluating the cell as a formula.
        const std::size_t first = cell.find_first_not_of(' ');
        const bool has_formula_prefix =
            first != std::string_view::npos && std::string_view("=+-@\t\r").contains(cell[first]);
        // Also quote semicolons and tabs: an importer that splits on them could expose a formula.
        const bool needs_quotes = cell.find_first_of("\",;\t\r\n") != std::string_view::npos;
        append_separator().append(needs_quotes ? "\"" : "").append(has_formula_prefix ? "'" : "");
        for (const char c : cell) {
            csv_.append(c == '"' ? 2 : 1, c);
        }
        csv_.append(needs_quotes ? "\"" : "");
    }

    void end_row() {
        csv_ += '\n';
        at_row_start_ = true;
    }

    [[nodiscard]] std::string release_text() { return std::move(csv_); }

private:
    std::string& append_separator() { return std::exchange(at_row_start_, false) ? csv_ : csv_ += ','; }

    std::string csv_;
    bool at_row_start_ = true;
};

} // namespace

std::string format_comparison_csv(const FieldComparison& comparison) {
    CsvWriter csv;
    for (const char* heading :
         {"path", "offset", "size", "name", "confidence", "varies", "distinct", "min", "max", "relation"}) {
        csv.write_text(heading);
    }
    for (const source::SkyEntry& mission : comparison.missions) {
        csv.write_text(mission.label);
    }
    csv.end_row();
    comparison.visit_element_rows([&](const FieldRow& row) {
        csv.write_text(comparison.files[row.file_index].path);
        csv.write_number(std::to_string(row.field.offset));
        csv.write_number(std::to_string(row.field.size()));
        csv.write_text(row.field.name);
        csv.write_text(layout::get_confidence_name(row.field.confidence));
        csv.write_text(row.is_varying() ? "yes" : row.node_count > 1 ? "no" : "");
        csv.write_number(std::to_string(row.distinct_value_count));
        csv.write_number(row.format_value(row.range.minimum));
        csv.write_number(row.format_value(row.range.maximum));
        csv.write_text(row.relation ? row.relation->format_description() : "");
        for (std::size_t mission = 0; mission < comparison.missions.size(); ++mission) {
            const std::optional<std::int64_t> value = comparison.get_value(row, mission);
            csv.write_number(value ? row.format_value(*value) : "");
        }
        csv.end_row();
    });
    return csv.release_text();
}

} // namespace ac3::jobs
