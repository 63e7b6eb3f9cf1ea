#include "panels/field_table.hpp"

#include "model/filter.hpp"
#include "ui/field_input.hpp"
#include "ui/hex_grid.hpp"

#include <ac3/layout/field_change.hpp>

namespace ac3::view {
namespace {

/// A longer array expands into ranges, so that the row count stays small.
constexpr std::size_t max_listed_element_count = 64;

/// Indexed by layout::Confidence.
constexpr std::array<ImU32, 4> confidence_colours{ui::colour::success, ui::colour::accent, ui::colour::dim,
                                                  ui::colour::text};

bool matches_field_name(const layout::Field& field, std::string_view filter) {
    return matches_filter(field.name, filter) || matches_filter(field.article_name, filter);
}

/// `visited` prevents exponential time on structs that share member types.
bool has_matching_member(const layout::Field& field, std::string_view filter,
                         std::set<const layout::TypeDefinition*>& visited) {
    return field.definition && visited.insert(field.definition.get()).second &&
           std::ranges::any_of(field.get_members(), [&](const layout::Field& member) {
               return matches_field_name(member, filter) || has_matching_member(member, filter, visited);
           });
}

bool has_element_rows(const layout::Field& field) {
    return field.is_array() && field.type != layout::FieldType::payload && field.count > 0 &&
           (field.count > 3 || !field.get_members().empty());
}

/// Returns the expansion state of the last item, which a click inverts.
bool update_expansion(bool is_expanded_by_default, bool is_clicked) {
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const bool is_expanded = storage.GetBool(ImGui::GetItemID(), is_expanded_by_default) != is_clicked;
    if (is_clicked) {
        storage.SetBool(ImGui::GetItemID(), is_expanded);
    }
    return is_expanded;
}

void draw_expansion_arrow(ImVec2 position, bool is_expanded) {
    ImGui::RenderArrow(ImGui::GetWindowDrawList(), position + ui::scale_px(-3, 3), ui::colour::dim,
                       is_expanded ? ImGuiDir_Down : ImGuiDir_Right, 0.7F);
}

/// Returns `name` without the names of the enclosing structs, which the rows above it show.
std::string_view get_last_name_component(std::string_view name, int depth) {
    return depth == 0 || name.contains("..") ? name : name.substr(name.rfind('.') + 1);
}

} // namespace

bool matches_field_filter(const layout::Field& field, std::string_view filter) {
    std::set<const layout::TypeDefinition*> visited;
    return matches_field_name(field, filter) || has_matching_member(field, filter, visited);
}

void FieldTable::draw(const io::Node& node, const layout::Layout& layout, std::string_view filter) {
    node_ = &node;
    original_bytes_ = node.get_bytes();
    edited_bytes_ = document_.edits.get_bytes(node);
    for (layout::FieldGroup& group : layout::group_fields(layout.get_fields())) {
        std::erase_if(group.fields,
                      [&](const layout::Field* field) { return !matches_field_filter(*field, filter); });
        const bool is_expanded =
            !group.fields.empty() && (group.name.empty() || draw_group_heading(group, !filter.empty()));
        if (!is_expanded || !ImGui::BeginTable(fmt::format("fields {}", group.name).c_str(), 2)) {
            continue;
        }
        ImGui::TableSetupColumn("Name", ImGuiTableColumnFlags_WidthStretch, 1.1F);
        ImGui::TableSetupColumn("Value", ImGuiTableColumnFlags_WidthStretch, 1);
        for (const layout::Field* field : group.fields) {
            draw_field(*field, filter, 0);
        }
        ImGui::EndTable();
    }
}

bool FieldTable::draw_group_heading(const layout::FieldGroup& group, bool is_filtered) {
    constexpr std::size_t max_expanded_field_count = 16;
    const ImRect area = ui::get_available_rect();
    const bool is_clicked = ImGui::InvisibleButton(std::string(group.name).c_str(),
                                                   {area.GetWidth(), ImGui::GetTextLineHeight()});
    const bool is_expanded =
        is_filtered ||
        update_expansion(!group.has_unread_field() && group.fields.size() <= max_expanded_field_count,
                         is_clicked);
    draw_expansion_arrow(area.Min, is_expanded);
    ui::draw_text_at(area.Min + ui::scale_px(14, 0), group.name, ui::colour::accent);
    return is_expanded;
}

void FieldTable::draw_field(const layout::Field& field, std::string_view filter, int depth) {
    if (!field.fits_in(edited_bytes_)) {
        return;
    }
    const std::string_view member_filter = matches_field_name(field, filter) ? "" : filter;
    const bool has_member_rows = !field.is_array() && !field.get_members().empty();
    const bool is_expanded_by_default =
        has_member_rows && (depth == 0 || field.type != layout::FieldType::structure);
    ImGui::PushID(field.name.c_str());
    const bool is_expanded = draw_name(
        field, depth,
        has_member_rows || has_element_rows(field) ? std::optional(is_expanded_by_default) : std::nullopt);
    ImGui::TableNextColumn();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ui::scale_px(3));
    if (const std::optional<Bytes> bytes = ui::draw_field_input(field, edited_bytes_)) {
        replace_bytes(field.offset, *bytes);
        if (field.fits_in(original_bytes_)) {
            session_.set_status(layout::make_field_change(field, original_bytes_, edited_bytes_).to_string());
        }
    }
    if (is_expanded && field.is_array()) {
        draw_elements(field, 0, field.count, member_filter, depth + 1);
    } else if (is_expanded) {
        for (const layout::Field& member : field.get_members()) {
            if (matches_field_filter(member, member_filter)) {
                draw_field(field.resolve_member(member), member_filter, depth + 1);
            }
        }
    }
    ImGui::PopID();
}

void FieldTable::draw_elements(const layout::Field& array, std::size_t first_index, std::size_t count,
                               std::string_view filter, int depth) {
    std::size_t step = 1;
    while (divide_round_up(count, step) > max_listed_element_count) {
        step *= max_listed_element_count;
    }
    for (std::size_t index = first_index; index < first_index + count; index += step) {
        layout::Field row = array.get_element(index);
        if (step == 1) {
            draw_field(row, filter, depth);
            continue;
        }
        row.count = std::min(step, first_index + count - index);
        row.name = fmt::format("[{}..{}]", index, index + row.count - 1);
        ImGui::PushID(row.name.c_str());
        if (draw_name(row, depth, false)) {
            draw_elements(array, index, row.count, filter, depth + 1);
        }
        ImGui::PopID();
    }
}

bool FieldTable::draw_name(const layout::Field& field, int depth, std::optional<bool> default_expansion) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    ImRect area = ui::get_available_rect();
    const bool is_clicked = ImGui::InvisibleButton("name", {area.GetWidth(), ui::scale_px(31)});
    const bool is_expanded = default_expansion && update_expansion(*default_expansion, is_clicked);
    if (!ImGui::IsItemVisible()) {
        return is_expanded;
    }
    const bool is_edited = is_field_edited(field);
    draw_name_menu(field, is_edited);
    area.Min.x += ui::scale_px(10.0F * static_cast<float>(std::min(depth, 6)));
    if (default_expansion) {
        draw_expansion_arrow(area.Min, is_expanded);
        area.Min.x += ui::scale_px(14);
    }
    ui::draw_text_at(area.Min, ui::elide_text(get_last_name_component(field.name, depth), area.GetWidth()),
                     is_edited ? ui::colour::highlight : ui::colour::text);
    const ui::ScopedFont font(ui::Font::caption);
    const std::string_view confidence_label = layout::get_confidence_name(field.confidence);
    const float indent = ui::measure_text(confidence_label).x + ui::scale_px(6);
    const ImVec2 caption_position = area.Min + ui::scale_px(0, 16);
    ui::draw_text_at(
        caption_position, confidence_label,
        ui::colour::replace_alpha(confidence_colours.at(std::to_underlying(field.confidence)), 190));
    ui::draw_text_at(caption_position + ImVec2(indent, 0),
                     ui::elide_text(field.article_name, area.GetWidth() - indent), ui::colour::dim);
    return is_expanded;
}

void FieldTable::draw_name_menu(const layout::Field& field, bool is_edited) {
    const bool can_reset = is_edited && field.fits_in(original_bytes_);
    if (ui::is_tooltip_due()) {
        const bool has_short_value = can_reset && field.type != layout::FieldType::structure &&
                                     field.count <= max_listed_element_count;
        ui::show_tooltip(fmt::format("{}\n{}", ui::describe_field(field),
                                     has_short_value
                                         ? "It was " + layout::read_field_text(field, original_bytes_) +
                                               ". Right-click to reset it."
                                         : "Right-click for more."));
    }
    if (!ImGui::BeginPopupContextItem()) {
        return;
    }
    if (ImGui::MenuItem("Reset this field", nullptr, false, can_reset)) {
        if (field.bit_count == 0) {
            replace_bytes(field.offset, original_bytes_.get_slice(field.offset, field.size()));
        } else {
            Bytes bytes = to_bytes(edited_bytes_);
            layout::write_numbers(field, bytes, layout::read_numbers(field, original_bytes_));
            replace_bytes(0, bytes);
        }
    }
    if (ImGui::MenuItem("Show in Hex")) {
        session_.reveal_bytes(node_->get_path(), {field.offset, field.size()});
    }
    ImGui::EndPopup();
}

bool FieldTable::is_field_edited(const layout::Field& field) const {
    if (!field.fits_in(original_bytes_)) {
        return true;
    }
    return field.bit_count != 0 ? layout::read_number(field, original_bytes_, 0) !=
                                      layout::read_number(field, edited_bytes_, 0)
                                : !are_bytes_equal(original_bytes_.get_slice(field.offset, field.size()),
                                                   edited_bytes_.get_slice(field.offset, field.size()));
}

void FieldTable::replace_bytes(std::size_t offset, ByteSpan replacement) {
    Bytes bytes = to_bytes(edited_bytes_);
    std::ranges::copy(replacement, bytes.data() + offset);
    document_.edits.set_bytes(*node_, bytes);
    edited_bytes_ = document_.edits.get_bytes(*node_);
}

} // namespace ac3::view
