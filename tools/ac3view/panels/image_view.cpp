#include "panels/image_view.hpp"

namespace ac3::view {

void ImageView::set_palette_source(const std::string& path) {
    request_.palette_source_path = palette_source_input_ = path;
}

void ImageView::load_image() {
    request_.path = document_.get_selection();
    request_.revision = document_.edits.get_revision();
    async_value_.get_or_load(
        session_.tasks, request_, "Reading",
        [root = document_.get_edited_source()->root, request = request_](io::Progress&) {
            const io::NodePtr palette_source = request.palette_source_path.empty()
                                                   ? nullptr
                                                   : io::find_node(root, request.palette_source_path);
            return LoadedImage{request.path,
                               jobs::inspect_image(*io::find_node(root, request.path),
                                                   {request.palette, palette_source, request.mark_stp})};
        });
    const std::shared_ptr<LoadedImage> previous = std::exchange(loaded_, async_value_.get_value());
    if (loaded_ && loaded_ != previous) {
        texture_ = gl::Texture(loaded_->inspected.image, gl::Filter::nearest);
        if (!previous || previous->path != loaded_->path) {
            zoom_.reset_to_fit();
        }
    }
}

void ImageView::draw() {
    load_image();
    texel_.reset();
    if (!loaded_) {
        ui::draw_pending_state(async_value_);
        return;
    }
    document_.displayed_image = ImageTarget{
        loaded_->path, request_.palette < loaded_->inspected.palette_count ? request_.palette : 0};
    ui::draw_title(loaded_->path, loaded_->inspected.format);
    const float buttons_width = ui::scale_px(150);
    ui::continue_line(buttons_width);
    ui::align_right(buttons_width);
    zoom_.draw_buttons();
    texel_ = zoom_.draw(texture_);
    if (texel_) {
        zoom_.draw_outline(ImRect(texel_->x, texel_->y, texel_->x + 1, texel_->y + 1), ui::colour::accent);
    }
}

void ImageView::draw_details() {
    const ui::ScopedChildWindow region("image");
    ui::draw_heading("Palette");
    if (loaded_) {
        draw_palette(loaded_->inspected);
    }
    if (ui::draw_text_input("Palette source: path of a TIM", palette_source_input_,
                            palette_source_input_.empty() ? 0 : ui::scale_px(32),
                            ImGuiInputTextFlags_EnterReturnsTrue)) {
        set_palette_source(palette_source_input_);
    }
    ui::set_item_tooltip("Or right-click an image on the sheet to use its palette");
    if (!palette_source_input_.empty()) {
        ImGui::SameLine(0, ui::scale_px(4));
        if (ui::draw_button("×", "Use the image's own palette again")) {
            set_palette_source("");
        }
    }
    ui::draw_checkbox("Show the STP bit", request_.mark_stp,
                      "Texels that the console blends become magenta, and the others grey");
    ui::draw_heading("Under the pointer");
    if (loaded_ && texel_) {
        for (const io::Property& property : loaded_->inspected.get_texel_properties(texel_->x, texel_->y)) {
            ui::draw_property(property.name, property.value);
        }
    } else {
        ui::draw_paragraph("Point at the enlarged image to read a texel.");
    }
}

void ImageView::draw_palette(const jobs::InspectedImage& inspected) {
    if (inspected.palette_count > 1) {
        const int last_index = static_cast<int>(inspected.palette_count) - 1;
        int palette = std::min(static_cast<int>(request_.palette), last_index);
        ImGui::SetNextItemWidth(-1);
        if (ImGui::SliderInt("##palette", &palette, 0, last_index,
                             fmt::format("Palette %d of 0 to {}", last_index).c_str(),
                             ImGuiSliderFlags_NoInput)) {
            request_.palette = palette;
        }
    }
    if (inspected.palette.empty() || inspected.palette_count == 0) {
        ui::draw_paragraph(inspected.palette.empty()
                               ? "This is a direct-colour image."
                               : "This image has no palette, so its indices are shown as greys.");
        return;
    }
    constexpr std::size_t palette_column_count = 16;
    const ImRect available_area = ui::get_available_rect();
    const float cell_width =
        ImFloor(std::min(available_area.GetWidth(), ui::scale_px(304)) / palette_column_count);
    const ImVec2 cell_size(cell_width, inspected.palette.size() > palette_column_count
                                           ? ImFloor(cell_width * 0.6F)
                                           : cell_width);
    ImGui::Dummy(cell_size * ImVec2(palette_column_count,
                                    divide_round_up(inspected.palette.size(), palette_column_count)));
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    for (std::size_t i = 0; i < inspected.palette.size(); ++i) {
        const std::size_t row = i / palette_column_count;
        const ImVec2 top_left = available_area.Min + cell_size * ImVec2(i % palette_column_count, row);
        const ImRect cell_rect(top_left, top_left + cell_size - ImVec2(1, 1));
        ui::draw_checkerboard(cell_rect);
        draw_list.AddRectFilled(cell_rect.Min, cell_rect.Max, ui::to_imgui_colour(inspected.palette[i]));
        if (texel_ && inspected.indices.at(texel_->x, texel_->y) == i) {
            draw_list.AddRect(cell_rect.Min, cell_rect.Max, ui::colour::accent, 0, 0, ui::scale_px(2));
        }
    }
}

} // namespace ac3::view
