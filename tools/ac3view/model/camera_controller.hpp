#pragma once

#include <ac3/sky/sky.hpp>

namespace ac3::view {

/// Keyboard input axes, each in [-1, 1].
struct Steering {
    double forward = 0;
    double turn = 0;
    double roll = 0;
    double climb = 0;

    bool operator==(const Steering&) const = default;
};

/// Updates the sky view's camera and time from user input.
struct CameraController {
    static constexpr double max_altitude = 100'000;
    static constexpr double max_speed = 30'000;

    /// `view.width` and `view.height` are those of the last rendered viewport.
    sky::View view;
    bool is_playing = false;
    bool auto_forward = false;
    /// World units per second.
    double speed = 3000;
    /// Renders the dome style to the right of `divider_position`, a fraction of the viewport width.
    bool compare_with_dome = false;
    double divider_position = 0.6;
    /// The player's start in the current mission, if it has one.
    std::optional<render::Camera> start_camera;

    /// Sets `view.motion` and moves the camera. `view.time` advances while `is_playing` or while flying.
    void advance_time(double seconds, const Steering& steering);
    /// Rotates the camera so that the sky tracks a mouse drag of (`delta_x`, `delta_y`) pixels, y down.
    void apply_drag(double delta_x, double delta_y);
    void apply_zoom(double steps);
    /// The effective horizontal field of view in degrees, also when `view.camera.fov` is unset.
    [[nodiscard]] double get_fov() const;
    [[nodiscard]] double get_min_altitude() const;
    void look_at(render::Direction direction);
    /// Moves to `start_camera` if it is set and is_world_enabled(), otherwise to the sky's default view.
    void reset_camera(const sky::Sky& sky);
    /// Whether the terrain layer or the units layer is on.
    [[nodiscard]] bool is_world_enabled() const { return view.layers.terrain || view.layers.units; }
    void toggle_world() { view.layers.terrain = view.layers.units = !is_world_enabled(); }

private:
    void normalise_camera();
};

} // namespace ac3::view
