#include "app.hpp"

#include "actions/actions.hpp"
#include "actions/keyboard.hpp"
#include "dialogs/dialogs.hpp"
#include "pages.hpp"
#include "panels/bars.hpp"
#include "platform/log.hpp"
#include "ui/assets.hpp"
#include "ui/number_input.hpp"
#include <ac3/io/png.hpp>

namespace ac3::view {
namespace {

using namespace std::chrono_literals;

/// ImGui needs several passes for its layout and focus to converge after a change.
constexpr int converging_pass_count = 5;
/// How long a frame waits for the tasks that it starts. On a software driver, presenting a placeholder takes
/// the processor from those tasks.
constexpr auto max_frame_delay = 32ms;
constexpr auto tooltip_delay = 400ms;
constexpr auto progress_interval = 100ms;
/// The time without events after which the window is logged as idle.
constexpr auto idle_delay = 50ms;
/// Limits the frame rate on drivers without vertical synchronisation.
constexpr auto min_frame_time = 6ms;

std::optional<Size> get_saved_window_size(const Settings& settings) {
    return settings.window_width > 0 ? std::optional(Size{settings.window_width, settings.window_height})
                                     : std::nullopt;
}

} // namespace

App::App(Session& session, std::optional<Size> size, std::optional<float> scale,
         std::filesystem::path state_directory)
    : session_(session), fixed_scale_(scale), state_directory_(std::move(state_directory)),
      window_(size ? size : get_saved_window_size(session.settings)) {
    window_.set_icon(io::to_rgba(io::decode_png(ui::get_icon_png())));
}

App::~App() {
    // Task threads and the document's pollers post wake-up events, so join them before window_ is destroyed.
    session_.tasks.cancel_and_join();
    workbench_.reset();
    session_.document.reset();
    session_.settings.window_width = window_.get_windowed_size().width;
    session_.settings.window_height = window_.get_windowed_size().height;
}

void App::run() {
    run_frame();
    while (!session_.close_requested || std::ranges::any_of(session_.write_tasks, &TaskHandle::is_running)) {
        wait_for_events();
        run_frame();
    }
    recovery_.remove_copy();
}

void App::wait_for_events() {
    const auto get_time_until = [](Clock::time_point time) {
        return std::max(0ms, std::chrono::ceil<std::chrono::milliseconds>(time - Clock::now()));
    };
    if (gui_.has_events()) {
        return;
    }
    if (is_animating_ || is_camera_active()) {
        gui_.wait_for_event(get_time_until(frame_start_ + min_frame_time));
    } else if (session_.tasks.is_busy()) {
        gui_.wait_for_event(progress_interval);
    } else if (tooltip_deadline_) {
        gui_.wait_for_event(get_time_until(*tooltip_deadline_));
    } else {
        gui_.wait_for_event(idle_delay);
        if (!gui_.has_events()) {
            log_event("idle", fmt::format("after {} frames", frame_count_));
            gui_.wait_for_event(std::nullopt);
        }
    }
}

float App::compute_scale() const {
    const Size size = window_.get_pixel_size();
    const float max_scale = std::min(static_cast<float>(size.width) / Window::minimum_size.width,
                                     static_cast<float>(size.height) / Window::minimum_size.height);
    const float requested_scale = fixed_scale_.value_or(window_.get_scale_factor()) * session_.settings.zoom;
    return std::max(Settings::min_zoom, std::min(requested_scale, std::floor(max_scale * 4) / 4));
}

void App::run_frame() {
    const Clock::time_point deadline = Clock::now() + max_frame_delay;
    FrameInput input = gui_.read_input();
    const bool has_task_results = session_.tasks.dispatch_results();
    update_tooltip_timer(input);
    update_camera();
    int remaining_pass_count =
        is_animating_ && !input.has_event && !has_task_results ? 1 : converging_pass_count;
    while (remaining_pass_count-- > 0) {
        run_layout_pass(std::exchange(input, {}));
        session_.tasks.wait_for_new_tasks(max_frame_delay, deadline);
        if (Clock::now() < deadline && session_.tasks.dispatch_results()) {
            remaining_pass_count = converging_pass_count;
        }
    }
    present_frame();
}

void App::run_layout_pass(const FrameInput& input) {
    gui_.begin_pass(compute_scale());
    session_.pressed_chord = input.pressed_chord;
    if (input.quit_requested) {
        request_quit(session_);
    }
    if (!input.dropped_paths.empty()) {
        session_.dialogs.clear();
    }
    update_document();
    draw_window();
    // After drawing, when the panels have found the image under the pointer.
    if (!input.dropped_paths.empty()) {
        open_dropped_files(session_, input.dropped_paths);
    }
    finish_layout_pass();
    gui_.end_pass();
}

void App::update_document() {
    if (!session_.document) {
        return;
    }
    Document& document = *session_.document;
    const bool is_first_document = !workbench_;
    if (!workbench_ || !workbench_->is_showing_document(document)) {
        workbench_.emplace(session_, renderer_);
    }
    document.update();
    if (std::optional<std::string> status = document.consume_status()) {
        session_.set_status(*std::move(status));
    }
    if (is_first_document && !session_.settings.load_error.empty()) {
        session_.set_status(session_.settings.load_error);
    }
    if (document.consume_layout_choice()) {
        session_.settings.layout_files[make_absolute_path(document.get_request().path)] =
            document.get_layout_files();
        save_settings(session_.settings, state_directory_);
    }
}

void App::update_tooltip_timer(const FrameInput& input) {
    if (input.mouse_clicked || input.pressed_chord || input.mouse_moved) {
        ui::set_pointer_idle(false);
        tooltip_deadline_ = input.mouse_moved ? std::optional(Clock::now() + tooltip_delay) : std::nullopt;
    } else if (tooltip_deadline_ && Clock::now() >= *tooltip_deadline_) {
        ui::set_pointer_idle(true);
        tooltip_deadline_.reset();
    }
}

void App::update_camera() {
    const Clock::time_point now = Clock::now();
    // Clamp time_step so that the first frame of an animation excludes the preceding idle time.
    const Clock::duration time_step =
        std::min<Clock::duration>(now - std::exchange(frame_start_, now), is_animating_ ? 250ms : 16ms);
    is_animating_ = is_camera_active();
    session_.camera_controller.advance_time(
        is_animating_ ? std::chrono::duration<double>(time_step).count() : 0, read_steering_keys(session_));
}

bool App::is_camera_active() const {
    const CameraController& camera_controller = session_.camera_controller;
    return get_page_descriptor(session_.page).shows_sky && session_.dialogs.empty() &&
           (camera_controller.is_playing || camera_controller.auto_forward ||
            read_steering_keys(session_) != Steering());
}

void App::draw_window() {
    // Hide the pressed chord from the panels while a dialog is open.
    const std::optional<KeyChord> dialog_chord =
        session_.dialogs.empty() ? std::nullopt : std::exchange(session_.pressed_chord, std::nullopt);
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const bool has_bars = !session_.is_sky_full_screen();
    const ImRect area = has_bars
                            ? ImRect(0, draw_menu_bar(session_) + 1, screen.x, screen.y - ui::scale_px(25))
                            : ImRect({}, screen);
    ImGui::SetNextWindowPos(area.Min);
    ImGui::SetNextWindowSize(screen - area.Min);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2());
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin("window", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar(2);
    if (workbench_) {
        workbench_->draw(area);
    } else {
        draw_welcome();
    }
    if (has_bars) {
        ui::draw_pane("status", {area.GetBL() + ImVec2(0, 1), screen}, ui::colour::panel, ui::scale_px(10, 4),
                      [&] { draw_status_bar(session_); });
    }
    ImGui::End();
    session_.pressed_chord = session_.dialogs.empty() ? session_.pressed_chord : dialog_chord;
    draw_dialog(session_);
}

void App::draw_welcome() {
    ui::draw_placeholder(session_.open_task.is_running()
                             ? "Opening…"
                             : "Drop a disc image on this window, or choose File, Open.");
}

void App::handle_escape_key() {
    if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        ImGui::ClosePopupToLevel(0, true);
    } else if (session_.is_full_screen) {
        session_.toggle_full_screen();
    } else if (RunningTask* task = session_.tasks.get_displayed_task()) {
        task->progress.cancel();
    }
}

void App::finish_layout_pass() {
    if (session_.is_chord_pressed({SDLK_ESCAPE})) {
        handle_escape_key();
    }
    run_shortcut(session_);
    if (const std::optional<std::string> message = ui::consume_input_error()) {
        session_.set_status("Not changed: " + *message);
    }
    if (session_.document && !ImGui::IsAnyItemActive()) {
        session_.document->edits.end_undo_step();
    }
    if (!ImGui::IsAnyMouseDown()) {
        recovery_.update();
    }
}

void App::present_frame() {
    window_.set_title(format_title());
    window_.set_full_screen(session_.is_full_screen);
    gui_.present_frame();
    ++frame_count_;
    const jobs::LiveSky* sky = session_.document ? session_.document->get_sky() : nullptr;
    if (std::exchange(displayed_sky_, sky) != sky && sky != nullptr) {
        log_event("showing", sky->get_entry().label);
    }
    if (session_.document) {
        session_.document->start_deferred_loads();
    }
}

std::string App::format_title() const {
    if (!session_.document) {
        return "ac3view";
    }
    const Document& document = *session_.document;
    const bool has_sky_label = document.get_sky() != nullptr && !document.get_sky()->get_entry().key.empty();
    return fmt::format("{}{}{} - ac3view", document.edits.has_unsaved_changes() ? "*" : "",
                       has_sky_label ? document.get_sky()->get_entry().label + " - " : "",
                       document.get_request().get_display_name());
}

} // namespace ac3::view
