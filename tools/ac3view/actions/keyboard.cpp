#include "actions/keyboard.hpp"

#include "actions/commands.hpp"
#include "ui/theme.hpp"

#include <SDL_keyboard.h>

#include <algorithm>
#include <array>

namespace ac3::view {
namespace {

/// Maps the chords that type `+` or `=` on US, German and Japanese layouts and on the keypad to Ctrl+=, and
/// the keypad's minus to Ctrl+-.
KeyChord resolve_chord_alias(KeyChord chord) {
    constexpr std::array zoom_in_chords{
        make_ctrl_chord(SDLK_PLUS),         make_ctrl_chord(SDLK_KP_PLUS),
        make_ctrl_shift_chord(SDLK_EQUALS), make_ctrl_shift_chord(SDLK_0),
        make_ctrl_shift_chord(SDLK_MINUS),  make_ctrl_shift_chord(SDLK_SEMICOLON)};
    if (std::ranges::contains(zoom_in_chords, chord)) {
        return make_ctrl_chord(SDLK_EQUALS);
    }
    return chord == make_ctrl_chord(SDLK_KP_MINUS) ? make_ctrl_chord(SDLK_MINUS) : chord;
}

/// Whether a focused text input handles `chord` itself.
bool is_text_editing_chord(KeyChord chord) {
    const bool is_function_key = chord.key >= SDLK_F1 && chord.key <= SDLK_F12;
    return chord.ctrl ? chord.key == SDLK_z || chord.key == SDLK_y : !is_function_key;
}

} // namespace

std::string format_chord(KeyChord chord) {
    return fmt::format("{}{}{}", chord.ctrl ? "Ctrl+" : "", chord.shift ? "Shift+" : "",
                       SDL_GetKeyName(chord.key));
}

void run_shortcut(Session& session) {
    const std::optional<KeyChord> chord = std::exchange(session.pressed_chord, std::nullopt);
    if (!chord || chord->key == SDLK_UNKNOWN ||
        (ImGui::GetIO().WantTextInput && is_text_editing_chord(*chord))) {
        return;
    }
    const auto command = std::ranges::find(get_commands(), resolve_chord_alias(*chord), &Command::chord);
    if (command != get_commands().end() && command->is_enabled(session)) {
        // Clear the focus, or the active text input would write its buffer into the next value displayed.
        if (ImGui::GetIO().WantTextInput) {
            ImGui::ClearActiveID();
        }
        command->run(session);
    }
}

Steering read_steering_keys(const Session& session) {
    const ImGuiIO& input = ImGui::GetIO();
    if (!is_camera_page_active(session) || !session.dialogs.empty() || input.WantTextInput || input.KeyCtrl) {
        return {};
    }
    // Scancodes keep the keys in the same positions on every keyboard layout.
    const auto read_axis = [&](SDL_Scancode positive_key, SDL_Scancode negative_key) -> double {
        return static_cast<int>(input.KeysDown[positive_key]) - input.KeysDown[negative_key];
    };
    return {read_axis(SDL_SCANCODE_W, SDL_SCANCODE_S), read_axis(SDL_SCANCODE_D, SDL_SCANCODE_A),
            read_axis(SDL_SCANCODE_E, SDL_SCANCODE_Q), read_axis(SDL_SCANCODE_R, SDL_SCANCODE_F)};
}

} // namespace ac3::view
