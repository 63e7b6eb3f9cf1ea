#include "panels/panel.hpp"

#include "actions/actions.hpp"
#include "core/text.hpp"
#include "world/mission_widgets.hpp"
#include "world/world.hpp"

namespace ac3::view {
namespace {

/// Indexed by render::VideoStandard.
constexpr std::array<ui::Choice, 2> video_standard_choices{
    {{"NTSC", "Japan and the USA: 320 × 240 pixels at 30 frames a second"},
     {"PAL", "Europe: 320 × 256 pixels at 25 frames a second"}}};

class CameraPanel final : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        const ui::ScopedChildWindow region("camera");
        draw_camera();
        draw_layers();
        if (session.live_world.get_world()) {
            draw_world_settings();
        }
        draw_scene_settings();
    }

private:
    void draw_camera() {
        render::Camera& camera = view_.camera;
        ImGui::Spacing();
        draw_labelled_slider("Heading", camera.heading, 0, 360, "%.1f°", Quantity::degrees,
                             "0 is north and 90 east");
        draw_labelled_slider("Pitch", camera.pitch, -90, 90, "%.1f°", Quantity::degrees);
        draw_labelled_slider("Roll", camera.roll, -180, 180, "%.1f°", Quantity::degrees);
        draw_labelled_slider("Altitude", camera.altitude, std::min(camera.altitude, 0.0),
                             CameraController::max_altitude, "%.0f", Quantity::distance, "In world units");
        if (double fov = session.camera_controller.get_fov(); draw_labelled_slider(
                "Field of view", fov, sky::min_fov, sky::max_fov, "%.1f°", Quantity::degrees, "Horizontal")) {
            camera.fov = fov;
        }
        draw_labelled_slider("Speed", session.camera_controller.speed, 0, CameraController::max_speed, "%.0f",
                             Quantity::distance, "World units per second, when flying");
        draw_labelled_slider("Time", view_.time, 0, std::max(600.0, view_.time), "%.1f s", Quantity::seconds);
        if (ui::draw_button(
                "Reset", "Return to the player's start or, without terrain and units, face the sun (Home)")) {
            session.camera_controller.reset_camera(*document.get_sky()->get_sky());
        }
        ImGui::SameLine();
        if (ui::draw_button("Copy command", "The `ac3tool` command that gives this view")) {
            copy_render_command(session);
        }
    }

    void draw_layers() {
        ui::draw_heading("Layers");
        if (ImGui::BeginTable("layers", 2)) {
            using LayerFlags = std::span<const sky::LayerFlag>;
            for (const sky::LayerFlag& layer : session.live_world.get_world()
                                                   ? LayerFlags(sky::mission_layer_flags)
                                                   : LayerFlags(sky::layer_flags)) {
                ImGui::TableNextColumn();
                const std::string name = to_upper(layer.name.substr(0, 1)).append(layer.name.substr(1));
                ui::draw_checkbox(name.c_str(), view_.layers.*layer.enabled);
            }
            ImGui::EndTable();
        }
        if (document.get_sky()->get_mission()) {
            ui::draw_checkbox(
                "Show the stored sky", view_.stored_sky,
                "Underground, space and Electrosphere missions store an ordinary sky that the game "
                "never draws");
        }
    }

    void draw_world_settings() {
        ui::draw_heading("World");
        if (double distance = view_.draw_distance.value_or(world::game_draw_distance); draw_labelled_slider(
                "Draw distance", distance, sky::min_draw_distance, sky::max_draw_distance, "%.0f",
                Quantity::distance,
                "In world units. The fog is scaled with it. The console style always uses the game's.")) {
            view_.draw_distance = distance;
        }
        if (view_.draw_distance && ui::draw_button("Use the game's distance")) {
            view_.draw_distance.reset();
        }
        draw_variant_selector(session);
    }

    void draw_scene_settings() {
        ui::draw_heading("Scene");
        draw_row_label("Video", "Selects the frame size of the Console style, and the rate of animations");
        ui::draw_enum_segmented_control(video_standard_choices, view_.video_standard);
        ui::draw_checkbox("Foreground", view_.foreground,
                          "A ground grid and blocks in the mission's light and fog (G)");
        if (double parallax_percent =
                100 * view_.parallax.value_or(document.get_sky()->get_sky()->get_default_parallax());
            draw_labelled_slider("Parallax", parallax_percent, 0, 100, "%.0f%%", Quantity::plain,
                                 "The percentage of the camera's movement applied to the sky")) {
            view_.parallax = parallax_percent / 100;
        }
        if (view_.parallax && ui::draw_button("Use the default parallax")) {
            view_.parallax.reset();
        }
    }

    sky::View& view_ = session.camera_controller.view;
};

} // namespace

PanelPtr make_camera_panel(const PanelContext& context) {
    return std::make_unique<CameraPanel>(context);
}

} // namespace ac3::view
