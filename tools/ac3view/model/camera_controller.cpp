#include "model/camera_controller.hpp"

#include <algorithm>
#include <cmath>

#include <glm/trigonometric.hpp>

namespace ac3::view {
namespace {

constexpr double turn_degrees_per_second = 60;

} // namespace

void CameraController::advance_time(double seconds, const Steering& steering) {
    view.motion = {(steering.forward + (auto_forward ? 1 : 0)) * speed,
                   steering.turn * turn_degrees_per_second};
    if (!auto_forward && steering == Steering()) {
        view.time += is_playing ? seconds : 0;
        return;
    }
    view = sky::advance_view(view, seconds);
    render::Camera& camera = view.camera;
    camera.roll += steering.roll * turn_degrees_per_second * seconds;
    camera.altitude += steering.climb * std::max(speed, camera.altitude / 2) * seconds;
    normalise_camera();
}

void CameraController::apply_drag(double delta_x, double delta_y) {
    render::Camera& camera = view.camera;
    const double degrees_per_pixel = glm::degrees(1 / sky::get_focal_length(view));
    const double sine = std::sin(glm::radians(camera.roll));
    const double cosine = std::cos(glm::radians(camera.roll));
    camera.heading -= (delta_x * cosine - delta_y * sine) * degrees_per_pixel;
    camera.pitch =
        std::clamp(camera.pitch + (delta_y * cosine + delta_x * sine) * degrees_per_pixel, -90.0, 90.0);
    normalise_camera();
}

void CameraController::apply_zoom(double steps) {
    view.camera.fov = std::clamp(get_fov() * std::pow(0.92, steps), sky::min_fov, sky::max_fov);
}

double CameraController::get_fov() const {
    const int width = sky::get_frame_size(view).width;
    return glm::degrees(2 * std::atan(width / 2.0 / sky::get_focal_length(view)));
}

void CameraController::look_at(render::Direction direction) {
    view.camera.heading = direction.heading;
    view.camera.pitch = direction.elevation;
    normalise_camera();
}

void CameraController::reset_camera(const sky::Sky& sky) {
    view.camera = start_camera && is_world_enabled() ? *start_camera : sky::default_view(sky).camera;
    view.time = 0;
    auto_forward = false;
    normalise_camera();
}

double CameraController::get_min_altitude() const {
    // Canyons and tunnels can lie below altitude 0.
    return start_camera && is_world_enabled() ? -max_altitude : 0;
}

void CameraController::normalise_camera() {
    render::Camera& camera = view.camera;
    camera.heading -= 360 * std::floor(camera.heading / 360);
    camera.roll = std::remainder(camera.roll, 360);
    camera.altitude = std::clamp(camera.altitude, get_min_altitude(), max_altitude);
    camera.east = std::remainder(camera.east, sky::max_coordinate);
    camera.north = std::remainder(camera.north, sky::max_coordinate);
}

} // namespace ac3::view
