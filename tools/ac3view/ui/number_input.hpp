#pragma once

#include "core/typed_value.hpp"
#include "ui/controls.hpp"

#include <optional>

/// Inputs whose text goes through the library's parser. Dear ImGui's own parser drops the characters that it
/// does not expect and clamps the result, so no widget may use it.
namespace ac3::view::ui {

struct InputEvent {
    /// Set in a frame in which the user changed the text.
    std::optional<std::string> typed_text;
    /// True if `typed_text` is the text that the input had when it gained the focus, as after Escape.
    bool is_initial_text = false;
};

/// Shows `caption` while the input is unfocused, and offers `text` for editing.
[[nodiscard]] InputEvent draw_value_text(const char* id, const std::string& text, std::string_view caption);
/// Sets the error that is shown below the focused input. An empty `message` clears it.
void set_input_error(std::string message);
/// Returns the error of an input that has lost the focus with invalid text, once.
[[nodiscard]] std::optional<std::string> consume_input_error();

/// Assigns the result of `parse_text(text, initial_value)` to `value` while the user types. Invalid text
/// restores the value from before the first keystroke, so that a valid prefix such as `4000` of `40000` is
/// not kept.
template <class Value, class Parser>
bool draw_typed_input(const char* id, Value& value, const std::string& text, std::string_view caption,
                      const Parser& parse_text) {
    // Only one input has the focus at a time.
    static Value initial_value;
    const InputEvent event = draw_value_text(id, text, caption);
    if (ImGui::IsItemActivated()) {
        initial_value = value;
    }
    if (!event.typed_text) {
        return false;
    }
    const TypedValue<Value> parsed = event.is_initial_text ? TypedValue<Value>(initial_value)
                                                           : parse_text(*event.typed_text, initial_value);
    set_input_error(parsed.error_or(""));
    value = parsed.value_or(initial_value);
    return true;
}

/// Lets a horizontal drag that starts on the last draw_typed_input() change `value`. Returns whether it did.
bool handle_number_drag(std::int64_t& value, std::int64_t minimum, std::int64_t maximum);

/// A slider that becomes a text input on Ctrl-click. `format` is a printf format for one double.
bool draw_number_slider(const char* id, double& value, double minimum, double maximum, const char* format,
                        Quantity quantity = Quantity::plain);

} // namespace ac3::view::ui
