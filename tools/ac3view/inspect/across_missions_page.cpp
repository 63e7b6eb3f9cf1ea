#include "panels/panel.hpp"

#include "actions/actions.hpp"
#include "core/text.hpp"
#include "inspect/row_plot.hpp"
#include "model/filter.hpp"
#include "platform/log.hpp"
#include "source/layout_registry.hpp"
#include "ui/controls.hpp"
#include "world/mission_widgets.hpp"
#include <ac3/mission/slots.hpp>

#include <numeric>

namespace ac3::view {
namespace {

enum Column { location_column, name_column, values_column, range_column, relation_column, column_count };

bool is_row_less(const jobs::FieldRow& a, const jobs::FieldRow& b, int column) {
    const auto get_chance = [](const jobs::FieldRow& row) {
        return row.relation ? row.relation->chance : HUGE_VAL;
    };
    const auto get_extent = [](const jobs::FieldRow& row) {
        return static_cast<double>(row.range.maximum) - static_cast<double>(row.range.minimum);
    };
    switch (column) {
    case name_column: return a.field.name < b.field.name;
    case values_column: return a.distinct_value_count < b.distinct_value_count;
    case range_column: return get_extent(a) < get_extent(b);
    case relation_column: return get_chance(a) < get_chance(b);
    default: return std::tie(a.file_index, a.field.offset) < std::tie(b.file_index, b.field.offset);
    }
}

std::string format_values_cell(const jobs::FieldRow& row) {
    if (row.get_category() == jobs::RowCategory::single) {
        return "only one";
    }
    return !row.is_varying() ? "constant" : row.is_run() ? "vary" : std::to_string(row.distinct_value_count);
}

std::string format_range_cell(const jobs::FieldRow& row) {
    if (row.is_run() && row.is_varying()) {
        return fmt::format("{} of {} vary", row.varying_count, row.field.count);
    }
    const std::string minimum_text = row.format_value(row.range.minimum);
    return row.range.minimum == row.range.maximum ? minimum_text
           : row.field.is_colour() ? "colours"
                                   : minimum_text + " to " + row.format_value(row.range.maximum);
}

class AcrossMissionsPage final : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        if (std::ranges::none_of(document.get_skies(),
                                 [](const auto& sky) { return sky.record.has_value(); })) {
            ui::draw_placeholder("Comparing missions requires a disc image or an archive.");
            return;
        }
        if (const std::optional<std::string> path = std::exchange(session.pending_comparison_path, {})) {
            path_ = path_input_ = *path;
        }
        draw_toolbar();
        async_value_.get_or_load(session.tasks,
                                 {path_, document.edits.get_revision(), document.get_layout_revision()},
                                 "Comparing",
                                 [source = document.get_edited_source(), layouts = document.get_layouts(),
                                  path = path_](io::Progress& progress) {
                                     return jobs::compare_fields(*source, path, progress, layouts.get());
                                 });
        if (std::exchange(comparison_, async_value_.get_value()) != async_value_.get_value() && comparison_) {
            log_event("compared", format_count(comparison_->rows.size(), "row"));
            document.add_diagnostics(comparison_->diagnostics);
            row_order_dirty_ = true;
            select_row(0);
        }
        if (!comparison_) {
            ui::draw_pending_state(async_value_);
            return;
        }
        ui::draw_paragraph(fmt::format(
            "{} of {} vary across {}. Unknown bytes are amber.",
            std::ranges::count_if(comparison_->rows, &jobs::FieldRow::is_varying),
            format_count(comparison_->rows.size(), "row"),
            format_count(comparison_->missions.size(), comparison_->compares_missions ? "mission" : "node")));
        for (const io::Diagnostic& warning : comparison_->warnings) {
            ui::draw_paragraph(warning.to_string(), ui::colour::highlight);
        }
        draw_table();
    }

    void draw_details() override {
        if (!comparison_ || selected_row_ >= comparison_->rows.size()) {
            return;
        }
        const jobs::FieldRow& row = comparison_->rows[selected_row_];
        if (row.is_run()) {
            auto index = static_cast<double>(element_index_);
            draw_labelled_slider("Element", index, 0, static_cast<double>(row.field.count - 1), "%.0f");
            element_index_ = std::min(static_cast<std::size_t>(std::lround(index)), row.field.count - 1);
        }
        draw_row_plot(*comparison_, row.is_run() ? get_run_element(row) : row);
    }

private:
    void select_row(std::size_t index) {
        selected_row_ = index;
        element_index_ = 0;
    }

    [[nodiscard]] jobs::FieldRow get_run_element(jobs::FieldRow run) const {
        run.first_element += element_index_;
        run.field.count = 1;
        return comparison_->expand_run(run).at(0);
    }

    /// Shows the row's bytes in the current mission, or else in the first node that has them.
    void reveal_row(const jobs::FieldRow& row) {
        const std::vector<io::NodePtr>& nodes = comparison_->files[row.file_index].nodes;
        const std::string& mission_path = document.get_skies().at(document.get_mission_index()).path;
        io::NodePtr target;
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            if (nodes[i] && comparison_->get_value(row, i) &&
                (!target || mod::is_in_subtree(nodes[i]->get_path(), mission_path))) {
                target = nodes[i];
            }
        }
        if (target) {
            session.reveal_bytes(target->get_path(), {row.field.offset, row.field.size()});
        }
    }

    void draw_toolbar() {
        constexpr const char* default_label = "Sky and cloud files";
        ImGui::SetNextItemWidth(ui::scale_px(170));
        if (ImGui::BeginCombo("##slot", path_.empty() ? default_label : path_.c_str(),
                              ImGuiComboFlags_HeightLargest)) {
            if (ImGui::Selectable(default_label, path_.empty())) {
                path_ = path_input_ = "";
            }
            for (std::size_t slot = 0; slot < mission::slot_count; ++slot) {
                if (ImGui::Selectable(
                        fmt::format("{}: {}", slot, mission::get_mission_slot(slot).label).c_str())) {
                    path_ = path_input_ = std::to_string(slot);
                }
            }
            ImGui::EndCombo();
        }
        ImGui::SameLine();
        if (ui::draw_text_input("Or a path: 14/2, 6/2/*", path_input_,
                                std::max(0.0F, ImGui::GetContentRegionAvail().x - ui::scale_px(150)),
                                ImGuiInputTextFlags_EnterReturnsTrue)) {
            path_ = trim_whitespace(path_input_);
        }
        ui::set_item_tooltip("A path inside each mission, or a pattern with * that starts at the root");
        ui::continue_line(ui::measure_button_width("Save CSV…"));
        ui::align_right(ui::measure_button_width("Save CSV…"));
        if (ui::draw_button("Save CSV…", "Every row, for a spreadsheet", comparison_ != nullptr)) {
            save_comparison(session, comparison_);
        }
        row_order_dirty_ |= ui::draw_text_input(
            "Filter fields", filter_, std::max(0.0F, ImGui::GetContentRegionAvail().x - ui::scale_px(170)));
        ImGui::SameLine();
        row_order_dirty_ |= ui::draw_checkbox("Hide constant", hide_constant_);
    }

    void sort_rows(const ImGuiTableSortSpecs& sort_specs) {
        const std::vector<jobs::FieldRow>& rows = comparison_->rows;
        row_order_.resize(rows.size());
        std::ranges::iota(row_order_, 0);
        std::erase_if(row_order_, [&](std::size_t i) {
            return (hide_constant_ && !rows[i].is_varying()) || !matches_filter(rows[i].field.name, filter_);
        });
        if (sort_specs.SpecsCount > 0) {
            const bool is_ascending = sort_specs.Specs->SortDirection == ImGuiSortDirection_Ascending;
            std::ranges::stable_sort(row_order_, [&](std::size_t a, std::size_t b) {
                return is_row_less(rows[is_ascending ? a : b], rows[is_ascending ? b : a],
                                   sort_specs.Specs->ColumnIndex);
            });
        }
    }

    void draw_table() {
        constexpr ImGuiTableFlags flags = ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg |
                                          ImGuiTableFlags_Sortable | ImGuiTableFlags_SortTristate |
                                          ImGuiTableFlags_PadOuterX | ImGuiTableFlags_ScrollX;
        if (!ImGui::BeginTable("rows", column_count, flags, {}, ui::get_wide_table_width())) {
            return;
        }
        ImGui::TableSetupScrollFreeze(0, 1);
        const std::string longest_location =
            comparison_->files.empty()
                ? ""
                : comparison_->files[0].path + (path_.empty() ? "  0x000" : "  0x00000");
        ImGui::TableSetupColumn("Offset", ImGuiTableColumnFlags_WidthFixed,
                                ui::measure_text(longest_location).x);
        ImGui::TableSetupColumn("Field", ImGuiTableColumnFlags_WidthStretch, 1.15F);
        ImGui::TableSetupColumn("Values", ImGuiTableColumnFlags_WidthFixed, ui::scale_px(62));
        ImGui::TableSetupColumn("Range", ImGuiTableColumnFlags_WidthStretch, 1.25F);
        ImGui::TableSetupColumn("Correlation", ImGuiTableColumnFlags_WidthStretch, 1.7F);
        ImGui::TableHeadersRow();
        ImGuiTableSortSpecs& sort_specs = *ImGui::TableGetSortSpecs();
        if (row_order_dirty_ || sort_specs.SpecsDirty) {
            sort_rows(sort_specs);
            row_order_dirty_ = sort_specs.SpecsDirty = false;
        }
        ui::draw_visible_rows(row_order_.size(), [&](std::size_t i) { draw_row(row_order_[i]); });
        ImGui::EndTable();
    }

    void draw_row(std::size_t index) {
        const jobs::FieldRow& row = comparison_->rows[index];
        const ImU32 text_colour = row.is_varying() ? ui::colour::text : ui::colour::dim;
        ImGui::TableNextColumn();
        if (ui::draw_selectable_row(index, index == selected_row_)) {
            select_row(index);
            log_event("row", fmt::format("{} in {} of {}", row.field.name, row.node_count,
                                         comparison_->missions.size()));
            if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
                reveal_row(row);
            }
        }
        ui::draw_text(fmt::format("{}  0x{:02X}", comparison_->files[row.file_index].path, row.field.offset),
                      ui::colour::dim);
        ImGui::TableNextColumn();
        ui::draw_text(row.field.name,
                      row.is_varying() && row.is_unknown() ? ui::colour::highlight : text_colour);
        ImGui::TableNextColumn();
        ui::draw_text(format_values_cell(row), text_colour);
        ImGui::TableNextColumn();
        ui::draw_text(format_range_cell(row), text_colour);
        ImGui::TableNextColumn();
        // Omit the parenthesised statistics; the details pane shows them.
        const std::string relation_text = row.relation ? row.relation->format_description() : "";
        ui::draw_text(relation_text.substr(0, relation_text.find(" (")), ui::colour::success);
    }

    std::string path_;
    std::string path_input_;
    std::string filter_;
    /// Keyed by the path, the edit revision and the layout revision.
    AsyncValue<std::tuple<std::string, std::uint64_t, std::uint64_t>, jobs::FieldComparison> async_value_;
    std::shared_ptr<jobs::FieldComparison> comparison_;
    bool hide_constant_ = false;
    std::vector<std::size_t> row_order_;
    bool row_order_dirty_ = false;
    std::size_t selected_row_ = 0;
    /// The plotted element, if the selected row is a run.
    std::size_t element_index_ = 0;
};

} // namespace

PanelPtr make_across_missions_page(const PanelContext& context) {
    return std::make_unique<AcrossMissionsPage>(context);
}

} // namespace ac3::view
