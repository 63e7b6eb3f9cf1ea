#pragma once

#include "actions/recovery.hpp"
#include "workbench.hpp"

namespace ac3::view {

/// Owns the window and the event loop, which renders only on input, task results or animation.
class App {
public:
    /// `scale` overrides the display density; either is multiplied by Settings::zoom. `state_directory` holds
    /// the settings and the recovery files, and may be empty.
    App(Session& session, std::optional<Size> size, std::optional<float> scale,
        std::filesystem::path state_directory = {});
    ~App();

    /// Returns when the window is closed and all write tasks have finished.
    void run();
    /// Applies input and task results in one or more layout passes, and presents the last pass.
    void run_frame();
    /// The sky rendered in the last frame, or null.
    [[nodiscard]] const jobs::LiveSky* get_displayed_sky() const { return displayed_sky_; }

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] float compute_scale() const;
    [[nodiscard]] std::string format_title() const;
    /// Whether time runs or the camera flies, on a page that shows it.
    [[nodiscard]] bool is_camera_active() const;
    void wait_for_events();
    void update_tooltip_timer(const FrameInput& input);
    void update_camera();
    void run_layout_pass(const FrameInput& input);
    void draw_window();
    void draw_welcome();
    void update_document();
    void handle_escape_key();
    void finish_layout_pass();
    void present_frame();

    Session& session_;
    std::optional<float> fixed_scale_;
    std::filesystem::path state_directory_;
    EditRecovery recovery_{session_, state_directory_};
    Window window_;
    Gui gui_{window_};
    gl::Renderer renderer_;
    std::optional<Workbench> workbench_;

    std::uint64_t frame_count_ = 0;
    bool is_animating_ = false;
    Clock::time_point frame_start_;
    /// When tooltip_delay expires. Empty if the timer is not running.
    std::optional<Clock::time_point> tooltip_deadline_;
    const jobs::LiveSky* displayed_sky_ = nullptr;
};

} // namespace ac3::view
