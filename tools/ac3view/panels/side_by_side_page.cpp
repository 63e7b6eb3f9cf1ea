#include "panels/panel.hpp"

#include "core/text.hpp"
#include "layout/assignment.hpp"
#include "ui/hex_grid.hpp"
#include "ui/images.hpp"

namespace ac3::view {
namespace {

struct ComparisonRow {
    const layout::Field* field = nullptr;
    std::string_view file;
    std::array<SharedBytes, 2> bytes;
    bool differs = false;
};

void draw_value(const layout::Field& field, ByteSpan bytes, ImU32 text_colour) {
    if (!field.fits_in(bytes)) {
        ui::draw_text("missing", ui::colour::dim);
        return;
    }
    const ByteSpan field_bytes = bytes.subspan(field.offset);
    if (field.is_colour()) {
        ui::draw_swatch({field_bytes[0], field_bytes[1], field_bytes[2]});
    }
    const bool has_fourth_byte = field.type == layout::FieldType::rgbx && field_bytes[3] != 0;
    ui::draw_text(layout::format_field_value(field, bytes) +
                      (has_fourth_byte ? fmt::format(" {:02x}", field_bytes[3]) : ""),
                  text_colour);
}

class SideBySidePage final : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        if (document.get_skies().size() < 2) {
            ui::draw_placeholder("This page requires a source with at least two skies.");
            return;
        }
        const std::size_t right_index =
            right_mission_index_.value_or((document.get_mission_index() + 1) % document.get_skies().size());
        const ImRect available_area = ui::get_available_rect();
        const ImVec2 size(ImFloor((available_area.GetWidth() - ui::scale_px(8)) / 2),
                          ImFloor(available_area.GetHeight() * 0.44F));
        const auto left = draw_side(0, document.get_mission_index(), size,
                                    [&](std::size_t i) { document.select_mission(i); });
        ImGui::SameLine();
        right_mission_index_ = right_index;
        const auto right = draw_side(1, right_index, size, [&](std::size_t i) { right_mission_index_ = i; });
        if (left && right && !left->get_files().empty()) {
            draw_fields(*left, *right);
        }
    }

private:
    std::shared_ptr<jobs::LiveSky> draw_side(std::size_t side, std::size_t mission, ImVec2 size,
                                             const std::function<void(std::size_t)>& on_select) {
        const ui::ScopedChildWindow region(side == 0 ? "left" : "right", size,
                                           ImGuiWindowFlags_NoScrollWithMouse);
        ImGui::SetNextItemWidth(size.x);
        if (ImGui::BeginCombo("##mission", document.get_skies()[mission].label.c_str(),
                              ImGuiComboFlags_HeightLarge)) {
            for (std::size_t i = 0; i < document.get_skies().size(); ++i) {
                if (ui::draw_selectable_row(i, i == mission)) {
                    on_select(i);
                    ImGui::CloseCurrentPopup();
                }
                ui::draw_text(document.get_skies()[i].label);
            }
            ImGui::EndCombo();
        }
        const SkyCache::Slot& slot = document.load_sky(mission);
        if (!slot.sky) {
            ui::draw_placeholder(slot.error, ui::colour::error);
            return nullptr;
        }
        const ImRect area = ui::get_available_rect();
        ImGui::InvisibleButton("sky", area.GetSize());
        if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
            session.camera_controller.apply_drag(ImGui::GetIO().MouseDelta.x, ImGui::GetIO().MouseDelta.y);
        }
        ui::draw_sky_view(canvases_.at(side), renderer, slot.sky->get_sky(), session.camera_controller.view,
                          area);
        return slot.sky;
    }

    [[nodiscard]] std::vector<ComparisonRow> compare_skies(const jobs::LiveSky& left,
                                                           const jobs::LiveSky& right) const {
        const auto get_file_bytes = [&](const jobs::LiveSky& sky, std::size_t file) {
            return file < sky.get_files().size() ? document.edits.get_bytes(*sky.get_files()[file].node)
                                                 : SharedBytes();
        };
        std::vector<ComparisonRow> rows;
        for (std::size_t i = 0; i < std::max(left.get_files().size(), right.get_files().size()); ++i) {
            const std::array bytes{get_file_bytes(left, i), get_file_bytes(right, i)};
            const jobs::LiveSky& longer = bytes[0].size() >= bytes[1].size() ? left : right;
            for (const layout::Field& field : longer.get_files()[i].fields) {
                const bool is_equal = field.fits_in(bytes[0]) && field.fits_in(bytes[1]) &&
                                      are_bytes_equal(bytes[0].get_slice(field.offset, field.size()),
                                                      bytes[1].get_slice(field.offset, field.size()));
                rows.push_back({&field, longer.get_files()[i].title, bytes, !is_equal});
            }
        }
        std::ranges::stable_partition(rows, [](const ComparisonRow& row) {
            return row.field->confidence != layout::Confidence::unread;
        });
        return rows;
    }

    void draw_fields(const jobs::LiveSky& left, const jobs::LiveSky& right) {
        std::vector<ComparisonRow> rows = compare_skies(left, right);
        const auto difference_count = std::ranges::count(rows, true, &ComparisonRow::differs);
        ui::draw_checkbox("Only the differences", only_differences_);
        ImGui::SameLine(0, ui::scale_px(16));
        ui::draw_label(fmt::format("{} of {} differ", difference_count, format_count(rows.size(), "field")));
        std::erase_if(rows, [&](const ComparisonRow& row) { return only_differences_ && !row.differs; });
        if (!ImGui::BeginTable("fields", 4,
                               ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX)) {
            return;
        }
        ImGui::TableSetupColumn("Offset", ImGuiTableColumnFlags_WidthFixed, ui::scale_px(120));
        ImGui::TableSetupColumn("Field", ImGuiTableColumnFlags_WidthFixed, ui::scale_px(140));
        ImGui::TableSetupColumn(left.get_entry().label.c_str());
        ImGui::TableSetupColumn(right.get_entry().label.c_str());
        ui::draw_header_row();
        ui::draw_visible_rows(rows.size(), [&](std::size_t i) { draw_row(rows[i]); });
        ImGui::EndTable();
    }

    static void draw_row(const ComparisonRow& row) {
        ImGui::TableNextColumn();
        if (row.differs) {
            ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1,
                                   ui::colour::replace_alpha(ui::colour::highlight, 16));
        }
        ui::draw_text(fmt::format("{}  0x{:02X}", row.file, row.field->offset), ui::colour::dim);
        ImGui::TableNextColumn();
        ui::draw_text(row.field->name, row.differs ? ui::colour::highlight : ui::colour::dim);
        if (ui::is_tooltip_due()) {
            ui::show_tooltip(ui::describe_field(*row.field));
        }
        for (const SharedBytes& bytes : row.bytes) {
            ImGui::TableNextColumn();
            draw_value(*row.field, bytes, row.differs ? ui::colour::text : ui::colour::dim);
        }
    }

    /// The left side shows Document::get_mission_index().
    std::optional<std::size_t> right_mission_index_;
    bool only_differences_ = false;
    std::array<gl::SkyCanvas, 2> canvases_;
};

} // namespace

PanelPtr make_side_by_side_page(const PanelContext& context) {
    return std::make_unique<SideBySidePage>(context);
}

} // namespace ac3::view
