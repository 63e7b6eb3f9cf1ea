#include "ui/images.hpp"

#include "ui/opaque_drawing.hpp"

#include <cmath>

namespace ac3::view::ui {
namespace {

ImTextureID get_texture_id(const gl::Texture& texture) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): ImTextureID is a pointer type that carries the OpenGL name.
    return reinterpret_cast<ImTextureID>(std::uintptr_t{texture.get_id()});
}

} // namespace

ImU32 to_imgui_colour(io::Rgba colour) {
    return IM_COL32(colour.r, colour.g, colour.b, colour.a);
}

ImVec2 get_texture_size(const gl::Texture& texture) {
    return {static_cast<float>(texture.get_width()), static_cast<float>(texture.get_height())};
}

ImRect fit_rect(ImVec2 size, const ImRect& area) {
    const float max_scale = std::min(area.GetWidth() / size.x, area.GetHeight() / size.y);
    const ImVec2 scaled_size = ImMax(size * (max_scale > 1 ? std::floor(max_scale) : max_scale), {1, 1});
    const ImVec2 top_left = ImFloor(area.GetCenter() - scaled_size / 2);
    return {top_left, top_left + scaled_size};
}

void draw_texture(const gl::Texture& texture, const ImRect& rect, float rounding) {
    ImGui::GetWindowDrawList()->AddImageRounded(get_texture_id(texture), rect.Min, rect.Max, {0, 0}, {1, 1},
                                                IM_COL32_WHITE, rounding);
}

void draw_checkerboard(const ImRect& rect) {
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    ImRect visible_rect = rect;
    visible_rect.ClipWithFull({draw_list.GetClipRectMin(), draw_list.GetClipRectMax()});
    draw_list.AddRectFilled(visible_rect.Min, visible_rect.Max, colour::raised);
    // Scale the squares with the rectangle so that the vertex count fits a draw call's 16-bit indices.
    const float side =
        std::max(scale_px(8), ImFloor(std::max(visible_rect.GetWidth(), visible_rect.GetHeight()) / 96));
    for (int row = 0; row * side < visible_rect.GetHeight(); ++row) {
        for (int column = row % 2; column * side < visible_rect.GetWidth(); column += 2) {
            const ImVec2 top_left = visible_rect.Min + ImVec2(column, row) * side;
            draw_list.AddRectFilled(top_left, ImMin(top_left + ImVec2(side, side), visible_rect.Max),
                                    colour::border);
        }
    }
}

void draw_swatch(io::Rgba colour) {
    const float side = ImGui::GetTextLineHeight();
    ImGui::Dummy({side, side});
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    draw_list.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), to_imgui_colour(colour),
                            scale_px(3));
    draw_list.AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                      colour::replace_alpha(colour::text, 50), scale_px(3));
    ImGui::SameLine(0, scale_px(6));
}

ImRect draw_sky_view(gl::SkyCanvas& canvas, gl::Renderer& renderer, const sky::SkyPtr& sky, sky::View view,
                     const ImRect& area) {
    view.width = std::max(1, static_cast<int>(area.GetWidth()));
    view.height = std::max(1, static_cast<int>(area.GetHeight()));
    const gl::Texture& texture = canvas.draw(renderer, sky, view, ImGui::IsAnyMouseDown());
    const ImRect rect = fit_rect(get_texture_size(texture), area);
    draw_opaque_texture(texture, rect);
    return rect;
}

std::optional<Texel> ZoomView::draw(const gl::Texture& texture) {
    area_ = get_available_rect();
    const ImVec2 size = get_texture_size(texture);
    const ImGuiIO& input = ImGui::GetIO();
    ImGui::InvisibleButton("image", area_.GetSize());
    if (fitted_) {
        const ImRect rect = fit_rect(size, area_);
        zoom_ = rect.GetWidth() / size.x;
        offset_ = rect.Min - area_.Min;
    }
    if (ImGui::IsItemHovered() && input.MouseWheel != 0) {
        zoom_about_point(input.MousePos - area_.Min, input.MouseWheel);
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        fitted_ = false;
        offset_ += input.MouseDelta;
    }
    // Clamp the pan offset so that part of the image remains visible.
    offset_ = ImFloor(ImClamp(offset_, scale_px(16, 16) - size * zoom_, area_.GetSize() - scale_px(16, 16)));
    const ImRect rect(area_.Min + offset_, area_.Min + offset_ + size * zoom_);
    ImGui::PushClipRect(area_.Min, area_.Max, true);
    draw_checkerboard(rect);
    draw_texture(texture, rect);
    ImGui::PopClipRect();
    if (!ImGui::IsItemHovered() || !rect.Contains(input.MousePos)) {
        return std::nullopt;
    }
    const ImVec2 texel = ImMin((input.MousePos - rect.Min) / zoom_, size - ImVec2(1, 1));
    return Texel{static_cast<int>(texel.x), static_cast<int>(texel.y)};
}

void ZoomView::draw_buttons() {
    const bool zoom_out = draw_button("–", "Zoom out. The wheel zooms too, and a drag moves the image.");
    ImGui::SameLine(0, scale_px(2));
    const bool zoom_in = draw_button("+", "Zoom in");
    if (zoom_in || zoom_out) {
        zoom_about_point(area_.GetSize() / 2, zoom_in ? 1 : -1);
    }
    ImGui::SameLine(0, scale_px(2));
    draw_toggle("Fit", fitted_, "Show the whole image");
    ImGui::SameLine();
    draw_label(fmt::format("{:.0f}%", zoom_ * 100));
}

void ZoomView::zoom_about_point(ImVec2 point, float steps) {
    const float level = std::log2(zoom_);
    const float new_zoom =
        std::exp2(std::clamp(steps > 0 ? std::floor(level) + 1 : std::ceil(level) - 1, -4.0F, 6.0F));
    offset_ = point - (point - offset_) * (new_zoom / zoom_);
    zoom_ = new_zoom;
    fitted_ = false;
}

void ZoomView::draw_outline(const ImRect& texels, ImU32 outline_colour, float thickness) const {
    const ImVec2 top_left = area_.Min + offset_;
    ImGui::PushClipRect(area_.Min, area_.Max, true);
    ImGui::GetWindowDrawList()->AddRect(ImFloor(top_left + texels.Min * zoom_),
                                        ImFloor(top_left + texels.Max * zoom_) + ImVec2(1, 1), outline_colour,
                                        0, 0, scale_px(thickness));
    ImGui::PopClipRect();
}

} // namespace ac3::view::ui
