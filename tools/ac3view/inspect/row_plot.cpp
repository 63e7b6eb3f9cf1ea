#include "inspect/row_plot.hpp"

#include "core/text.hpp"
#include "ui/images.hpp"

namespace ac3::view {
namespace {

io::Rgba unpack_rgb(std::int64_t value) {
    return {static_cast<std::uint8_t>(value >> 16), static_cast<std::uint8_t>(value >> 8),
            static_cast<std::uint8_t>(value)};
}

/// Labels the columns with their keys, as many as fit.
void draw_column_labels(const jobs::FieldComparison& comparison, const ImRect& plot) {
    const float width = plot.GetWidth() / static_cast<float>(comparison.missions.size());
    float free_x = -FLT_MAX;
    for (std::size_t mission = 0; mission < comparison.missions.size(); ++mission) {
        const std::string& key = comparison.missions[mission].key;
        const float centre = plot.Min.x + (static_cast<float>(mission) + 0.425F) * width;
        const float half_width = ui::measure_text(key).x / 2;
        if (centre - half_width >= free_x && centre + half_width <= plot.Max.x + ui::scale_px(8)) {
            ui::draw_text_at({centre, plot.Max.y + ui::scale_px(4)}, key, ui::colour::dim, {0.5F, 0});
            free_x = centre + half_width + ui::scale_px(5);
        }
    }
    ui::draw_text_at({plot.GetCenter().x, plot.Max.y + ui::scale_px(18)},
                     comparison.compares_missions ? "mission" : "node", ui::colour::dim, {0.5F, 0});
}

/// Labels the ends of `range` and 0, and narrows `plot` by the labels' width.
void draw_value_labels(const jobs::FieldRow& row, layout::NumberRange range, ImRect& plot) {
    plot.Min.x += std::max(ui::measure_text(row.format_value(range.minimum)).x,
                           ui::measure_text(row.format_value(range.maximum)).x) +
                  ui::scale_px(6);
    const auto draw_label = [&](std::int64_t value, float y) {
        ui::draw_text_at({plot.Min.x - ui::scale_px(6), y}, row.format_value(value), ui::colour::dim,
                         {1, 0.5F});
        ImGui::GetWindowDrawList()->AddRectFilled({plot.Min.x, y}, {plot.Max.x, y + 1}, ui::colour::border);
    };
    draw_label(range.maximum, plot.Min.y);
    draw_label(range.minimum, plot.Max.y);
    const auto maximum = static_cast<double>(range.maximum);
    const double zero_fraction = maximum / (maximum - static_cast<double>(range.minimum));
    if (zero_fraction > 0.15 && zero_fraction < 0.85) {
        draw_label(0, ImFloor(ImLerp(plot.Min.y, plot.Max.y, static_cast<float>(zero_fraction))));
    }
}

void draw_bars(const jobs::FieldComparison& comparison, const jobs::FieldRow& row) {
    const ImVec2 top_left = ImGui::GetCursorScreenPos();
    ImGui::InvisibleButton("plot", {ui::get_available_rect().GetWidth(), ui::scale_px(170)});
    ImRect plot(top_left, ImGui::GetItemRectMax());
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    draw_list.AddRectFilled(plot.Min, plot.Max, ui::colour::background, ui::scale_px(5));
    plot = {plot.Min + ui::scale_px(8, 14), plot.Max - ui::scale_px(8, 36)};

    const std::int64_t axis_minimum = std::min<std::int64_t>(row.range.minimum, 0);
    const layout::NumberRange axis{axis_minimum,
                                   std::max<std::int64_t>({row.range.maximum, 0, axis_minimum + 1})};
    {
        const ui::ScopedFont font(ui::Font::caption);
        if (!row.field.is_colour()) {
            draw_value_labels(row, axis, plot);
        }
        draw_column_labels(comparison, plot);
    }
    const auto minimum = static_cast<double>(axis.minimum);
    const auto maximum = static_cast<double>(axis.maximum);
    const auto map_value_to_y = [&](double value) {
        return ImFloor(plot.Max.y - (value - minimum) / (maximum - minimum) * plot.GetHeight());
    };
    const float width = plot.GetWidth() / comparison.missions.size();
    for (std::size_t mission = 0; mission < comparison.missions.size(); ++mission) {
        const std::optional<std::int64_t> value = comparison.get_value(row, mission);
        const float left = ImFloor(plot.Min.x + mission * width);
        const ImRect column(left, plot.Min.y, std::max(left + 1, ImFloor(left + width * 0.85F)), plot.Max.y);
        const float mouse_x = ImGui::GetIO().MousePos.x;
        const bool is_hovered = ImGui::IsItemHovered() && mouse_x >= left && mouse_x < left + width;
        if (is_hovered) {
            ui::show_tooltip(fmt::format("{}: {}", comparison.missions[mission].label,
                                         value ? row.format_value(*value) : "missing"));
        }
        if (value && row.field.is_colour()) {
            draw_list.AddRectFilled(column.Min, column.Max, ui::to_imgui_colour(unpack_rgb(*value)));
        } else if (value) {
            draw_list.AddRectFilled({left, map_value_to_y(std::max<double>(*value, 0))},
                                    {column.Max.x, map_value_to_y(std::min<double>(*value, 0)) + 1},
                                    is_hovered ? ui::colour::text : ui::colour::accent);
        }
    }
}

void draw_groups(const jobs::FieldComparison& comparison, const jobs::FieldRow& row) {
    if (!ImGui::BeginTable("groups", 2,
                           ImGuiTableFlags_ScrollY | ImGuiTableFlags_PadOuterX | ImGuiTableFlags_RowBg)) {
        return;
    }
    ImGui::TableSetupColumn("Value", ImGuiTableColumnFlags_WidthFixed,
                            ui::scale_px(row.field.is_colour() ? 92 : 64));
    ImGui::TableSetupColumn(comparison.compares_missions ? "Missions" : "Nodes");
    ui::draw_header_row();
    for (const jobs::ValueGroup& group : comparison.group_by_value(row)) {
        ImGui::TableNextColumn();
        if (row.field.is_colour()) {
            ui::draw_swatch(unpack_rgb(group.value));
        }
        ui::draw_text(row.format_value(group.value));
        std::string names;
        for (const std::size_t mission : group.mission_indices) {
            const source::SkyEntry& entry = comparison.missions[mission];
            names.append(names.empty() ? "" : ", ")
                .append(group.mission_indices.size() > 4 ? entry.key : entry.label);
        }
        ImGui::TableNextColumn();
        ui::draw_paragraph(group.mission_indices.size() == comparison.missions.size() ? "all" : names);
    }
    ImGui::EndTable();
}

} // namespace

void draw_row_plot(const jobs::FieldComparison& comparison, const jobs::FieldRow& row) {
    ui::draw_heading(fmt::format("{} at 0x{:X}", row.field.name, row.field.offset));
    if (!row.field.description.empty() && !row.is_unknown()) {
        ui::draw_paragraph(row.field.description);
    }
    if (row.relation) {
        ui::draw_paragraph("It " + row.relation->format_description(), ui::colour::success);
    }
    draw_bars(comparison, row);
    draw_groups(comparison, row);
}

} // namespace ac3::view
