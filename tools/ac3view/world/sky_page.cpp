#include "panels/panel.hpp"

#include "actions/actions.hpp"
#include "ui/compass.hpp"
#include "ui/images.hpp"
#include "world/mission_widgets.hpp"
#include "world/pick_card.hpp"

#include <ac3/layout/field_change.hpp>

#include <fmt/format.h>

namespace ac3::view {
namespace {

constexpr std::array<ui::Choice, 3> style_choices{
    {{"Console", "What the console draws, enlarged by whole pixels (1)"},
     {"Smooth", "The same sky at any size in full colour (2)"},
     {"Dome", "The five rings of the Skies article (3)"}}};
constexpr std::array<ui::Choice, 3> sky_tabs{{{"Fields", "Every field of the sky and cloud files, to edit"},
                                              {"Camera", "The camera's pose, and the layers that are drawn"},
                                              {"Clouds", "The textures that this sky draws with"}}};

class SkyPage final : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        const jobs::LiveSky* live_sky = document.get_sky();
        sky_ = session.get_displayed_sky();
        if (live_sky == nullptr || !sky_) {
            ui::draw_placeholder(document.get_no_sky_reason());
            return;
        }
        if (!session.is_sky_full_screen()) {
            draw_toolbar(*live_sky);
        }
        const ImRect area = ui::get_available_rect();
        ImGui::InvisibleButton("sky", area.GetSize());
        if (is_item_clicked_without_drag()) {
            const ImVec2 point = (ImGui::GetIO().MousePos - viewport_.Min) / get_pixel_scale();
            pick_card_.pick_point(session, {point.x, point.y});
        }
        camera_controller_.view.width = static_cast<int>(area.GetWidth());
        camera_controller_.view.height = static_cast<int>(area.GetHeight());
        handle_mouse_input(*live_sky);
        viewport_ = ui::draw_sky_view(canvas_, renderer, sky_, camera_controller_.view, area);
        ImGui::PushClipRect(viewport_.Min, viewport_.Max, true);
        if (is_dome_visible(*live_sky)) {
            draw_dome();
        }
        if (session.is_sky_full_screen()) {
            draw_full_screen_status();
        } else {
            status_.clear();
            draw_hud(*live_sky);
        }
        pick_card_.draw(session, viewport_, get_pixel_scale());
        ImGui::PopClipRect();
    }

    void draw_details() override {
        ui::draw_enum_tabs(sky_tabs, session.sky_tab);
        if (document.get_sky() != nullptr) {
            details_.at(static_cast<std::size_t>(session.sky_tab))->draw();
        }
    }

private:
    enum class DragTarget { sky, sun, divider };

    void draw_toolbar(const jobs::LiveSky& live_sky) {
        ui::draw_enum_segmented_control(style_choices, camera_controller_.view.style);
        if (live_sky.get_mission()) {
            ImGui::SameLine();
            if (ui::draw_toggle("Beside dome", camera_controller_.compare_with_dome,
                                "The game's sky and the article's dome, with a slider between them (B)") &&
                camera_controller_.view.style == sky::Style::dome) {
                camera_controller_.view.style = sky::Style::smooth;
            }
        }
        if (session.live_world.get_world()) {
            ui::continue_line(ui::measure_button_width("World"));
            if (bool is_enabled = camera_controller_.is_world_enabled(); ui::draw_toggle(
                    "World", is_enabled,
                    "Terrain and units (T). Without them, changing the mission keeps the camera.")) {
                camera_controller_.toggle_world();
            }
        }
        ui::continue_line(ui::measure_button_width("Play") + ui::measure_button_width("Fly") +
                          ui::scale_px(2));
        ui::draw_toggle("Play", camera_controller_.is_playing,
                        "Advance the time, which animates the weather and the palettes (Space)");
        ImGui::SameLine(0, ui::scale_px(2));
        ui::draw_toggle("Fly", camera_controller_.auto_forward,
                        "Fly forward continuously (C). W, A, S, D, Q, E, R and F steer.");
        ui::continue_line(ui::measure_button_width("Sun"));
        if (ui::draw_button("Sun", "Turn the camera to the sun or moon (L)",
                            live_sky.get_sky()->get_sun_direction().has_value())) {
            look_at_sun(session);
        }
        ui::continue_line(ui::measure_button_width("Screenshot…"));
        ui::align_right(ui::measure_button_width("Screenshot…"));
        if (ui::draw_button("Screenshot…", "Save this view as a PNG (F12)")) {
            save_screenshot(session);
        }
    }

    [[nodiscard]] bool is_dome_visible(const jobs::LiveSky& live_sky) const {
        return camera_controller_.compare_with_dome && live_sky.get_mission() &&
               camera_controller_.view.style != sky::Style::dome;
    }

    /// Screen pixels per view pixel.
    [[nodiscard]] float get_pixel_scale() const {
        return camera_controller_.view.style == sky::Style::console
                   ? std::max(viewport_.GetWidth(), 1.0F) / render::console_size.width
                   : 1;
    }

    [[nodiscard]] float get_divider_x() const {
        return ImFloor(viewport_.Min.x + camera_controller_.divider_position * viewport_.GetWidth());
    }

    /// The sun's screen position. Empty if it cannot be projected or cannot be dragged.
    [[nodiscard]] std::optional<ImVec2> get_sun_handle_position(const jobs::LiveSky& live_sky) const {
        const std::optional<render::Direction> sun = live_sky.get_sky()->get_sun_direction();
        const auto point = sun && live_sky.get_mission() && !session.is_sky_full_screen()
                               ? sky::project_direction(camera_controller_.view, *sun)
                               : std::nullopt;
        return point ? std::optional(viewport_.Min + ImVec2(point->x, point->y) * get_pixel_scale())
                     : std::nullopt;
    }

    [[nodiscard]] DragTarget find_drag_target(const jobs::LiveSky& live_sky, ImVec2 mouse_position) const {
        if (is_dome_visible(live_sky) && std::abs(mouse_position.x - get_divider_x()) < ui::scale_px(10)) {
            return DragTarget::divider;
        }
        const std::optional<ImVec2> sun = get_sun_handle_position(live_sky);
        return sun && ImLengthSqr(*sun - mouse_position) < ui::scale_px(18) * ui::scale_px(18)
                   ? DragTarget::sun
                   : DragTarget::sky;
    }

    void handle_mouse_input(const jobs::LiveSky& live_sky) {
        const ImGuiIO& input = ImGui::GetIO();
        is_hovered_ = ImGui::IsItemHovered() || ImGui::IsItemActive();
        if (!is_hovered_) {
            return;
        }
        if (!ImGui::IsItemActive() || ImGui::IsItemActivated()) {
            drag_target_ = find_drag_target(live_sky, input.MousePos);
        }
        if (drag_target_ != DragTarget::sky) {
            ImGui::SetMouseCursor(drag_target_ == DragTarget::sun ? ImGuiMouseCursor_Hand
                                                                  : ImGuiMouseCursor_ResizeEW);
        }
        ui::set_item_tooltip(
            drag_target_ == DragTarget::sun ? "Drag to move the sun. That edits the sky file." : "");
        if (input.MouseWheel != 0) {
            camera_controller_.apply_zoom(input.MouseWheel);
        }
        if (!ImGui::IsItemActive() || ImGui::IsItemActivated() || ImLengthSqr(input.MouseDelta) == 0) {
            return;
        }
        const ImVec2 point = input.MousePos - viewport_.Min;
        if (drag_target_ == DragTarget::divider) {
            camera_controller_.divider_position = std::clamp(point.x / viewport_.GetWidth(), 0.01F, 0.99F);
        } else if (drag_target_ == DragTarget::sun && live_sky.get_mission()) {
            move_sun(live_sky, point / get_pixel_scale());
        } else {
            camera_controller_.apply_drag(input.MouseDelta.x / get_pixel_scale(),
                                          input.MouseDelta.y / get_pixel_scale());
        }
    }

    /// `point` is in the pixels of the view.
    void move_sun(const jobs::LiveSky& live_sky, ImVec2 point) {
        live_sky.set_sun_direction(document.edits,
                                   sky::unproject_point(camera_controller_.view, {point.x, point.y}));
        const jobs::LiveSky::File& file = live_sky.get_files().front();
        std::vector<std::string> changes;
        for (const layout::Field& field : file.fields) {
            if (field.name == "sunElevation" || field.name == "sunHeading") {
                changes.push_back(layout::make_field_change(field, file.node->get_bytes(),
                                                            document.edits.get_bytes(*file.node))
                                      .to_string());
            }
        }
        session.set_status(fmt::format("{}", fmt::join(changes, "; ")));
    }

    void draw_dome() {
        sky::View dome = camera_controller_.view;
        dome.style = sky::Style::dome;
        const ImVec2 handle_centre(get_divider_x(), viewport_.GetCenter().y);
        ImGui::PushClipRect({handle_centre.x, viewport_.Min.y}, viewport_.Max, true);
        ui::draw_sky_view(dome_canvas_, renderer, sky_, dome, viewport_);
        ImGui::PopClipRect();
        ImDrawList& draw_list = *ImGui::GetWindowDrawList();
        draw_list.AddRectFilled({handle_centre.x - ui::scale_px(1), viewport_.Min.y},
                                {handle_centre.x + ui::scale_px(1), viewport_.Max.y}, ui::colour::text);
        draw_list.AddCircleFilled(handle_centre, ui::scale_px(10), ui::colour::text);
        draw_list.AddCircleFilled(handle_centre, ui::scale_px(4), ui::colour::selected);
        ui::draw_badge(handle_centre - ui::scale_px(16, 0), "Game", {1, 0.5F});
        ui::draw_badge(handle_centre + ui::scale_px(16, 0), "Dome", {0, 0.5F});
    }

    /// There is no status bar, so a new status is shown until the camera moves.
    void draw_full_screen_status() {
        if (std::exchange(status_, session.status) != session.status) {
            status_camera_ = camera_controller_.view.camera;
        }
        if (status_camera_ == camera_controller_.view.camera) {
            ui::draw_badge(viewport_.GetBL() + ui::scale_px(10, -10), status_, {0, 1},
                           viewport_.GetWidth() - ui::scale_px(20));
        }
    }

    void draw_hud(const jobs::LiveSky& live_sky) const {
        const sky::View& view = camera_controller_.view;
        if (const std::optional<ImVec2> sun = get_sun_handle_position(live_sky); sun && is_hovered_) {
            ImDrawList& draw_list = *ImGui::GetWindowDrawList();
            draw_list.AddCircle(*sun, ui::scale_px(18),
                                ui::colour::replace_alpha(ui::colour::text_backdrop, 70), 0, ui::scale_px(3));
            draw_list.AddCircle(*sun, ui::scale_px(18),
                                drag_target_ == DragTarget::sun ? ui::colour::accent : ui::colour::text, 0,
                                ui::scale_px(1));
        }
        const std::optional<render::Direction> sun = live_sky.get_sky()->get_sun_direction();
        ui::draw_compass(viewport_, view.camera.heading, sun ? std::optional(sun->heading) : std::nullopt);
        const std::string camera_text =
            fmt::format("Heading {:.0f}°    Pitch {}°    Altitude {:.0f}    {:.1f} s", view.camera.heading,
                        std::lround(view.camera.pitch), view.camera.altitude, view.time);
        ImVec2 badge_position = viewport_.GetBL() + ui::scale_px(10, -10);
        const float width = viewport_.GetWidth() - ui::scale_px(20);
        badge_position.y = ui::draw_badge(badge_position, camera_text, {0, 1}, width).Min.y - ui::scale_px(4);
        std::vector<std::string> warnings = sky_->collect_warnings(view);
        if (const std::string& error = session.live_world.get_state().get_error(); !error.empty()) {
            warnings.push_back("Terrain and units are not drawn: " + error);
        }
        for (const std::string& warning : warnings) {
            badge_position.y = ui::draw_badge(badge_position, warning, {0, 1}, width).Min.y - ui::scale_px(4);
        }
    }

    CameraController& camera_controller_ = session.camera_controller;
    /// With the mission's world, if it has one.
    sky::SkyPtr sky_;
    PickCard pick_card_;
    gl::SkyCanvas canvas_;
    gl::SkyCanvas dome_canvas_;
    /// The screen rectangle of the last rendered sky.
    ImRect viewport_;
    DragTarget drag_target_ = DragTarget::sky;
    bool is_hovered_ = false;
    /// The last status in full-screen mode, and the camera when it appeared.
    std::string status_;
    render::Camera status_camera_;
    /// Indexed by SkyTab.
    std::array<PanelPtr, 3> details_{make_sky_field_editor(*this), make_camera_panel(*this),
                                     make_clouds_panel(*this)};
};

} // namespace

PanelPtr make_sky_page(const PanelContext& context) {
    return std::make_unique<SkyPage>(context);
}

} // namespace ac3::view
