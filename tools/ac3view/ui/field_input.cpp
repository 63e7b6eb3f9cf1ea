#include "ui/field_input.hpp"

#include "core/text.hpp"
#include "layout/assignment.hpp"
#include "ui/number_input.hpp"
#include <ac3/core/error.hpp>

namespace ac3::view::ui {
namespace {

/// A longer array is edited one element at a time.
constexpr std::size_t max_text_element_count = 64;
/// The elements of a longer array share one input.
constexpr std::size_t max_inline_element_count = 3;

void write_single_number(const layout::Field& field, Bytes& bytes, std::int64_t number) {
    layout::write_numbers(field, bytes, std::array{number});
}

void draw_field_text(const layout::Field& field, Bytes& bytes, const std::string& text,
                     std::string_view caption) {
    draw_typed_input("##text", bytes, text, caption,
                     [&](const std::string& typed_text, Bytes new_bytes) -> TypedValue<Bytes> {
                         try {
                             layout::write_field_text(field, new_bytes, typed_text);
                             return new_bytes;
                         } catch (const UsageError& error) {
                             return std::unexpected(std::string(error.what()));
                         }
                     });
}

void draw_colour_picker(const layout::Field& field, Bytes& bytes) {
    std::array<float, 3> colour{bytes[0] / 255.0F, bytes[1] / 255.0F, bytes[2] / 255.0F};
    if (ImGui::ColorButton("##swatch", {colour[0], colour[1], colour[2], 1}, ImGuiColorEditFlags_NoTooltip,
                           {scale_px(36), 0})) {
        ImGui::OpenPopup("picker");
    }
    if (ImGui::BeginPopup("picker")) {
        ImGui::SetNextItemWidth(scale_px(230));
        if (ImGui::ColorPicker3("##picker", colour.data(),
                                ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                                    ImGuiColorEditFlags_NoInputs)) {
            const auto get_channel_byte = [&](int i) -> std::int64_t {
                return IM_F32_TO_INT8_SAT(colour.at(i));
            };
            layout::write_numbers(field, bytes,
                                  std::array{get_channel_byte(0), get_channel_byte(1), get_channel_byte(2)});
        }
        ImGui::EndPopup();
    }
    ImGui::SameLine(0, scale_px(4));
}

void draw_number_input(const layout::Field& field, Bytes& bytes, float width) {
    const std::string text = layout::read_field_text(field, bytes);
    const std::string caption = field.get_members().empty() ? layout::format_field_value(field, bytes) : text;
    ImGui::SetNextItemWidth(width);
    draw_field_text(field, bytes, text, measure_text(caption).x < width - scale_px(8) ? caption : text);
    set_item_tooltip(caption + "\nDrag to change, or click to type");
    std::int64_t number = layout::read_number(field, bytes, 0);
    const layout::NumberRange range = layout::get_number_range(field);
    if (handle_number_drag(number, range.minimum, range.maximum)) {
        write_single_number(field, bytes, number);
    }
}

void draw_element_inputs(const layout::Field& field, Bytes& bytes) {
    const float spacing = scale_px(2);
    const float width =
        ImFloor((ImGui::GetContentRegionAvail().x + spacing) / static_cast<float>(field.count)) - spacing;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scale_px(3), ImGui::GetStyle().FramePadding.y});
    for (std::size_t i = 0; i < field.count; ++i) {
        if (i > 0) {
            ImGui::SameLine(0, spacing);
        }
        ImGui::PushID(static_cast<int>(i));
        draw_number_input(field.get_element(i), bytes, width);
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
}

/// The text input also accepts a value that has no name.
void draw_enum_input(const layout::Field& field, Bytes& bytes) {
    const std::string name = layout::interpret_field_value(field, bytes);
    const std::string text = name.empty() ? layout::read_field_text(field, bytes) : name;
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - scale_px(2));
    draw_field_text(field, bytes, text, text);
    set_item_tooltip(layout::format_field_value(field, bytes));
    ImGui::SameLine(0, scale_px(2));
    if (!ImGui::BeginCombo("##names", nullptr, ImGuiComboFlags_NoPreview | ImGuiComboFlags_PopupAlignLeft)) {
        return;
    }
    const layout::NumberRange range = layout::get_number_range(field);
    for (const layout::NamedValue& named : field.definition->values) {
        const bool is_storable = named.value >= range.minimum && named.value <= range.maximum;
        if (ImGui::MenuItem(named.name.c_str(), std::to_string(named.value).c_str(), named.name == name,
                            is_storable)) {
            write_single_number(field, bytes, named.value);
        }
    }
    ImGui::EndCombo();
}

void draw_scalar_input(const layout::Field& field, Bytes& bytes) {
    if (field.definition && !field.definition->values.empty()) {
        draw_enum_input(field, bytes);
    } else if (field.display != layout::Display::flag && field.bit_count != 1) {
        draw_number_input(field, bytes, ImGui::GetContentRegionAvail().x);
    } else if (bool is_set = layout::read_number(field, bytes, 0) != 0; draw_checkbox("##flag", is_set)) {
        // The set value of a signed one-bit field is -1.
        write_single_number(field, bytes, !is_set ? 0 : layout::get_number_range(field).maximum > 0 ? 1 : -1);
    }
}

void draw_control(const layout::Field& field, Bytes& bytes) {
    const bool is_text = field.display == layout::Display::characters && field.is_array();
    if (is_text || field.is_colour() || field.count > max_inline_element_count) {
        if (field.is_colour() && field.count == 1) {
            draw_colour_picker(field, bytes);
        }
        const std::string text =
            is_text ? layout::interpret_field_value(field, bytes) : layout::read_field_text(field, bytes);
        ImGui::SetNextItemWidth(-FLT_MIN);
        draw_field_text(field, bytes, text, text);
        set_item_tooltip(field.count == 1 ? "" : text);
    } else if (field.is_array()) {
        draw_element_inputs(field, bytes);
    } else {
        draw_scalar_input(field, bytes);
    }
}

} // namespace

std::optional<Bytes> draw_field_input(const layout::Field& field, ByteSpan file) {
    if (field.type == layout::FieldType::structure || field.type == layout::FieldType::payload ||
        field.count == 0 || field.count > max_text_element_count) {
        draw_label(field.type == layout::FieldType::payload ? format_byte_size(field.size())
                                                            : layout::format_type_name(field));
        return std::nullopt;
    }
    // Edit a copy of only this field, because a node can have megabytes.
    const ByteSpan old_bytes = file.subspan(field.offset, field.size());
    Bytes bytes = to_bytes(old_bytes);
    layout::Field relocated_field = field;
    relocated_field.offset = 0;
    draw_control(relocated_field, bytes);
    return are_bytes_equal(bytes, old_bytes) ? std::nullopt : std::optional(std::move(bytes));
}

} // namespace ac3::view::ui
