#include "platform/gui.hpp"

#include "core/text.hpp"
#include "ui/japanese_font.hpp"
#include "ui/opaque_drawing.hpp"
#include "ui/theme.hpp"

#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>

#include <algorithm>
#include <span>
#include <utility>

namespace ac3::view {
namespace {

constexpr const char* glsl_version = "#version 330 core";
constexpr int command_modifiers = KMOD_CTRL | KMOD_GUI;

bool is_mouse_button_event(const SDL_Event& event) {
    return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
}

SDL_Point get_pointer_position(const Window& window) {
    SDL_Point pointer{};
    SDL_Point origin{};
    SDL_GetGlobalMouseState(&pointer.x, &pointer.y);
    SDL_GetWindowPosition(window.get_handle(), &origin.x, &origin.y);
    return {pointer.x - origin.x, pointer.y - origin.y};
}

/// Returns the key's own character if that is ASCII, and otherwise the US layout's character at its position,
/// so that Ctrl+O also works on a Cyrillic layout.
SDL_Keycode get_shortcut_key(const SDL_Keysym& key) {
    if (key.sym > SDLK_UNKNOWN && key.sym <= SDLK_DELETE) {
        return key.sym;
    }
    if (key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z) {
        return SDLK_a + (key.scancode - SDL_SCANCODE_A);
    }
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_9) {
        return SDLK_1 + (key.scancode - SDL_SCANCODE_1);
    }
    return key.sym;
}

/// ImGui's SDL back end binds the shortcuts of text inputs to US positions, which swaps Z and Y on a German
/// layout.
void bind_text_shortcut(const SDL_Keysym& key) {
    constexpr std::string_view letters = "acvxyz";
    const auto letter = std::ranges::find(letters, get_shortcut_key(key));
    if (letter != letters.end()) {
        const std::span<int> key_map(&ImGui::GetIO().KeyMap[ImGuiKey_A], letters.size());
        std::ranges::replace(key_map, static_cast<int>(key.scancode), SDL_SCANCODE_UNKNOWN);
        key_map[letter - letters.begin()] = key.scancode;
    }
}

} // namespace

Gui::Gui(Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGuiIO& imgui = ImGui::GetIO();
    imgui.IniFilename = nullptr;
    imgui.LogFilename = nullptr;
    // A blinking caret would require rendering frames while idle.
    imgui.ConfigInputTextCursorBlink = false;
    imgui.ConfigDragClickToInputText = true;
    ImGui_ImplSDL2_InitForOpenGL(window.get_handle(), window.get_context());
    ImGui_ImplOpenGL3_Init(glsl_version);
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

void Gui::wait_for_event(std::optional<std::chrono::milliseconds> timeout) {
    if (SDL_Event event;
        !has_events() && SDL_WaitEventTimeout(&event, timeout ? timeout->count() : -1) != 0) {
        events_.push_back(event);
    }
}

void Gui::collect_events() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        // Discard key repeats when the queue is backed up, so that they do not continue after the key
        // release.
        constexpr std::size_t maximum_repeat_backlog = 4;
        if (event.type != SDL_KEYDOWN || event.key.repeat == 0 || events_.size() < maximum_repeat_backlog) {
            events_.push_back(event);
        }
    }
}

bool Gui::apply_key_event(const SDL_Event& event, FrameInput& input) {
    ImGui_ImplSDL2_ProcessEvent(&event);
    const SDL_Keysym& key = event.key.keysym;
    const SDL_Keycode shortcut_key = get_shortcut_key(key);
    bind_text_shortcut(key);
    modifiers_ = key.mod;
    const bool ctrl = (key.mod & command_modifiers) != 0 && (key.mod & (KMOD_ALT | KMOD_MODE)) == 0;
    const bool is_modifier = key.scancode >= SDL_SCANCODE_LCTRL && key.scancode <= SDL_SCANCODE_RGUI;
    const bool is_typing =
        ImGui::GetIO().WantTextInput && !ctrl && shortcut_key >= ' ' && shortcut_key <= '~';
    if (is_modifier || is_typing) {
        return true;
    }
    if (event.type == SDL_KEYDOWN) {
        input.pressed_chord = KeyChord{shortcut_key, ctrl, (key.mod & KMOD_SHIFT) != 0};
    }
    return false;
}

bool Gui::apply_event(const SDL_Event& event, FrameInput& input) {
    switch (event.type) {
    case SDL_QUIT: input.quit_requested = true; return false;
    case SDL_KEYDOWN:
    case SDL_KEYUP: return apply_key_event(event, input);
    case SDL_MOUSEMOTION:
        pointer_position_ = {event.motion.x, event.motion.y};
        pointer_inside_ = true;
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        pointer_position_ = {event.button.x, event.button.y};
        button_mask_ &= ~SDL_BUTTON(event.button.button);
        button_mask_ |= event.type == SDL_MOUSEBUTTONDOWN ? SDL_BUTTON(event.button.button) : 0;
        return false;
    case SDL_DROPFILE:
        pending_drop_paths_.push_back(convert_utf8_to_path(event.drop.file));
        SDL_free(event.drop.file);
        return true;
    case SDL_DROPCOMPLETE:
        input.dropped_paths = std::exchange(pending_drop_paths_, {});
        // SDL sends no motion events during a drag from another program.
        pointer_position_ = get_pointer_position(window_);
        pointer_inside_ = true;
        return false;
    case SDL_WINDOWEVENT:
        if (event.window.event == SDL_WINDOWEVENT_ENTER || event.window.event == SDL_WINDOWEVENT_LEAVE) {
            pointer_inside_ = event.window.event == SDL_WINDOWEVENT_ENTER;
        }
        [[fallthrough]];
    default: ImGui_ImplSDL2_ProcessEvent(&event); return true;
    }
}

FrameInput Gui::read_input() {
    collect_events();
    FrameInput input;
    // Defer a press to its own frame, so that ImGui processes earlier mouse motion and text input first.
    for (bool accepts_more_events = true; accepts_more_events && has_events(); events_.pop_front()) {
        const SDL_Event& event = events_.front();
        const bool is_press = is_mouse_button_event(event) || event.type == SDL_KEYDOWN;
        if (is_press && input.has_event) {
            break;
        }
        input.has_event = true;
        input.mouse_moved |= event.type == SDL_MOUSEMOTION;
        input.mouse_clicked |= is_mouse_button_event(event);
        accepts_more_events = apply_event(event, input);
    }
    ImGuiIO& imgui = ImGui::GetIO();
    imgui.KeyCtrl = (modifiers_ & KMOD_CTRL) != 0;
    imgui.KeyShift = (modifiers_ & KMOD_SHIFT) != 0;
    imgui.KeyAlt = (modifiers_ & KMOD_ALT) != 0;
    return input;
}

void Gui::begin_pass(float scale) {
    const std::pair theme_state(scale, ui::get_japanese_font().empty());
    if (std::exchange(theme_state_, theme_state) != theme_state) {
        ui::apply_theme(scale);
        // Recreating only the device objects would keep the back end's cached buffer sizes, and draw nothing.
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplOpenGL3_Init(glsl_version);
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();

    ImGuiIO& imgui = ImGui::GetIO();
    const ImVec2 framebuffer_scale = std::exchange(imgui.DisplayFramebufferScale, {1, 1});
    imgui.DisplaySize = ImVec2(window_.get_pixel_size().width, window_.get_pixel_size().height);
    const bool is_pointer_active = pointer_inside_ || button_mask_ != 0;
    imgui.MousePos = pointer_position_ && is_pointer_active
                         ? ImVec2(pointer_position_->x, pointer_position_->y) * framebuffer_scale
                         : ImVec2(-FLT_MAX, -FLT_MAX);
    imgui.MouseDown[ImGuiMouseButton_Left] = (button_mask_ & SDL_BUTTON_LMASK) != 0;
    imgui.MouseDown[ImGuiMouseButton_Right] = (button_mask_ & SDL_BUTTON_RMASK) != 0;
    imgui.MouseDown[ImGuiMouseButton_Middle] = (button_mask_ & SDL_BUTTON_MMASK) != 0;
    ImGui::NewFrame();
}

void Gui::end_pass() {
    ImGui::Render();
}

void Gui::present_frame() {
    ui::clear_framebuffer(ui::colour::background);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    window_.present();
}

} // namespace ac3::view
