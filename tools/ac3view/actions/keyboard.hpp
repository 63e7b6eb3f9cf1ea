#pragma once

#include "model/session.hpp"

namespace ac3::view {

/// Such as `Ctrl+Shift+S`. Empty for no key.
[[nodiscard]] std::string format_chord(KeyChord chord);
/// Runs the command bound to Session::pressed_chord, unless a focused text input handles that chord.
void run_shortcut(Session& session);
[[nodiscard]] Steering read_steering_keys(const Session& session);

} // namespace ac3::view
