#include "inspect/image_filter_bar.hpp"

#include "core/text.hpp"
#include "core/typed_value.hpp"
#include "ui/controls.hpp"

namespace ac3::view {

bool ImageFilterBar::draw() {
    bool changed = false;
    for (const auto& [hint, text, tooltip_text] :
         {std::tuple{"Min size", &min_size_text_, "The least width and height, such as 64x32"},
          {"Max size", &max_size_text_, "The greatest width and height, such as 256x256"},
          {"Depth", &depth_text_, "Bits for each pixel: 4, 8, 16 or 24"},
          {"Palettes", &palette_count_text_, "The number of palettes"}}) {
        changed |= ui::draw_text_input(hint, *text, ImGui::GetContentRegionAvail().x - ui::scale_px(78));
        ui::set_item_tooltip(tooltip_text);
        ImGui::SameLine(0, ui::scale_px(4));
    }
    changed |= ui::draw_text_input("Path, such as */14", path_text_);
    ui::set_item_tooltip("Starts at the root, whichever directory is selected. * is any one slot.");
    if (changed) {
        parse_inputs();
    }
    if (!error_message_.empty() && !ImGui::GetIO().WantTextInput) {
        ui::draw_paragraph(error_message_, ui::colour::error);
    }
    return changed;
}

bool ImageFilterBar::matches(const io::NodeInfo& info) const {
    return filter_.matches(info) && (!pattern_ || pattern_->matches_subtree(info.path));
}

void ImageFilterBar::parse_inputs() {
    error_message_.clear();
    const auto parse_input = [&]<class Value>(std::optional<Value>& target, std::string_view text,
                                              const auto& parse) {
        target.reset();
        if (trim_whitespace(text).empty()) {
            return;
        }
        if (const auto value = parse(text)) {
            target = static_cast<Value>(*value);
        } else {
            error_message_ = value.error();
        }
    };
    const auto parse_count = [](std::string_view text) { return parse_typed_integer(text, 0, UINT16_MAX); };
    const auto parse_pattern = [](std::string_view text) -> TypedValue<io::PathPattern> {
        try {
            return io::PathPattern(trim_whitespace(text));
        } catch (const UsageError& error) {
            return std::unexpected(error.what());
        }
    };
    parse_input(filter_.min_size, min_size_text_, parse_typed_size);
    parse_input(filter_.max_size, max_size_text_, parse_typed_size);
    parse_input(filter_.bits_per_pixel, depth_text_, parse_count);
    parse_input(filter_.palette_count, palette_count_text_, parse_count);
    parse_input(pattern_, path_text_, parse_pattern);
}

} // namespace ac3::view
