#pragma once

#include "platform/window.hpp"

#include <SDL_events.h>

#include <chrono>
#include <deque>
#include <vector>

namespace ac3::view {

/// A key with the modifiers that shortcuts use.
struct KeyChord {
    SDL_Keycode key = SDLK_UNKNOWN;
    bool ctrl = false;
    bool shift = false;

    bool operator==(const KeyChord&) const = default;
};

[[nodiscard]] constexpr KeyChord make_ctrl_chord(SDL_Keycode key) {
    return {key, true};
}

[[nodiscard]] constexpr KeyChord make_ctrl_shift_chord(SDL_Keycode key) {
    return {key, true, true};
}

/// Input events of one frame, in addition to those forwarded to Dear ImGui.
struct FrameInput {
    bool has_event = false;
    bool mouse_moved = false;
    bool mouse_clicked = false;
    bool quit_requested = false;
    std::optional<KeyChord> pressed_chord;
    std::vector<std::filesystem::path> dropped_paths;
};

/// Dear ImGui context for a window, in pixel coordinates. ImGui 1.86 samples keys and buttons once per frame
/// and would miss short presses, so events are queued and each frame consumes at most one press or release.
class Gui {
public:
    explicit Gui(Window& window);
    Gui(const Gui&) = delete;
    ~Gui();

    /// Blocks until an event arrives or `timeout` expires; std::nullopt means no timeout.
    void wait_for_event(std::optional<std::chrono::milliseconds> timeout);
    [[nodiscard]] bool has_events() const { return !events_.empty(); }

    /// Forwards the queued events to ImGui, up to and including the first press or release.
    [[nodiscard]] FrameInput read_input();
    /// Starts a layout pass, which builds the widgets without rasterising them. Changing `scale`, the UI
    /// scale factor, rebuilds the font atlas.
    void begin_pass(float scale);
    void end_pass();
    /// Rasterises the last pass, and shows it.
    void present_frame();

private:
    void collect_events();
    /// Returns whether the current frame may consume more events.
    bool apply_event(const SDL_Event& event, FrameInput& input);
    bool apply_key_event(const SDL_Event& event, FrameInput& input);

    Window& window_;
    std::deque<SDL_Event> events_;
    /// The scale, and whether the Japanese font is absent, when the font atlas was built.
    std::pair<float, bool> theme_state_;
    std::optional<SDL_Point> pointer_position_;
    bool pointer_inside_ = true;
    std::uint32_t button_mask_ = 0;
    std::uint16_t modifiers_ = 0;
    std::vector<std::filesystem::path> pending_drop_paths_;
};

} // namespace ac3::view
