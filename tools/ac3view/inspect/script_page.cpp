#include "inspect/asset_page.hpp"

#include "actions/actions.hpp"
#include "model/filter.hpp"
#include "ui/controls.hpp"

#include <ranges>

namespace ac3::view {
namespace {

class ScriptPage final : public AssetPage {
public:
    explicit ScriptPage(const PanelContext& context)
        : AssetPage(context, format::AssetKind::text, "script") {}

private:
    void set_asset(const LoadedAsset& loaded) override {
        lines_ = std::get<std::string>(loaded.asset.content) | std::views::split('\n') |
                 std::ranges::to<std::vector<std::string>>();
        selected_line_.reset();
        filter_lines();
    }

    void draw_asset(const LoadedAsset& loaded) override {
        const float button_width = ui::measure_button_width("Copy all") + ui::scale_px(8);
        ui::continue_line(ui::scale_px(200) + button_width);
        ui::align_right(ui::scale_px(200) + button_width);
        if (ui::draw_text_input("Filter lines", filter_, button_width)) {
            filter_lines();
        }
        ui::set_item_tooltip("Click a matching line to see it in the whole listing");
        ImGui::SameLine();
        if (ui::draw_button("Copy all", "The whole listing. It is read-only; edit the tables in Hex.")) {
            ImGui::SetClipboardText(std::get<std::string>(loaded.asset.content).c_str());
            session.set_status("Copied " + format_count(lines_.size(), "line"));
        }
        if (visible_lines_.empty()) {
            ui::draw_placeholder("No line matches the filter.");
        } else {
            draw_lines();
        }
    }

    void filter_lines() {
        visible_lines_ =
            std::views::iota(0UZ, lines_.size()) |
            std::views::filter([&](std::size_t i) { return matches_filter(lines_[i], filter_); }) |
            std::ranges::to<std::vector>();
    }

    void draw_lines() {
        const ui::ScopedFont font(ui::Font::mono);
        const float character_width = ui::measure_text("0").x;
        const float margin = 7 * character_width;
        const std::size_t max_length = std::ranges::max(lines_ | std::views::transform(&std::string::size));
        const float height = ImGui::GetTextLineHeightWithSpacing();
        const float width = margin + static_cast<float>(max_length) * character_width;
        ImGui::SetNextWindowContentSize({std::max(width, ImGui::GetContentRegionAvail().x - ui::scale_px(12)),
                                         static_cast<float>(visible_lines_.size()) * height});
        const ui::ScopedChildWindow region("listing", {}, ImGuiWindowFlags_HorizontalScrollbar);
        if (std::exchange(scroll_to_selection_, false) && selected_line_) {
            ImGui::SetScrollY(static_cast<float>(*selected_line_) * height - ImGui::GetWindowHeight() / 3);
        }
        const auto draw_line = [&](std::size_t row) {
            const std::size_t index = visible_lines_[row];
            const ImVec2 position = ImGui::GetCursorScreenPos();
            if (ui::draw_selectable_row(index, index == selected_line_)) {
                selected_line_ = index;
                scroll_to_selection_ = !std::exchange(filter_, {}).empty();
            }
            ImGui::Dummy({1, ImGui::GetTextLineHeight()});
            const std::string& line = lines_[index];
            ui::draw_text_at(position, fmt::format("{:5}", index + 1), ui::colour::dim);
            ui::draw_text_at(position + ImVec2(margin, 0), line,
                             line.starts_with('[')   ? ui::colour::accent
                             : line.starts_with('#') ? ui::colour::dim
                                                     : ui::colour::text);
        };
        ui::draw_visible_rows(visible_lines_.size(), draw_line, height);
        if (scroll_to_selection_) {
            filter_lines();
        }
    }

    std::vector<std::string> lines_;
    std::string filter_;
    /// Indices into `lines_`.
    std::vector<std::size_t> visible_lines_;
    std::optional<std::size_t> selected_line_;
    bool scroll_to_selection_ = false;
};

} // namespace

PanelPtr make_script_page(const PanelContext& context) {
    return std::make_unique<ScriptPage>(context);
}

} // namespace ac3::view
