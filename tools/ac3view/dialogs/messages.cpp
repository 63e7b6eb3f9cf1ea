#include "dialogs/dialogs.hpp"

#include "actions/actions.hpp"
#include "core/text.hpp"
#include "disc/track.hpp"
#include "platform/log.hpp"
#include "ui/controls.hpp"
#include "ui/option_names.hpp"

#include <fmt/format.h>

#include <ranges>

namespace ac3::view {
namespace {

/// Copy puts `get_text()` on the clipboard, for bug reports. Returns whether Close was pressed.
bool draw_copy_close_buttons(Session& session, const std::function<std::string()>& get_text) {
    const std::optional<std::size_t> button_index = draw_dialog_buttons(session, {"Copy", "Close"});
    if (button_index == 0) {
        ImGui::SetClipboardText(get_text().c_str());
    }
    return button_index == 1;
}

void draw_lines(std::span<const std::string> lines, ImU32 text_colour = ui::colour::text) {
    // Wrapped lines vary in height, so each is measured every frame. Limit their count; Copy includes all.
    constexpr std::size_t max_visible_lines = 500;
    const auto visible_lines = lines.first(std::min(lines.size(), max_visible_lines));
    float height = 0;
    for (const std::string& line : visible_lines) {
        height += ImGui::CalcTextSize(line.c_str(), nullptr, false, ImGui::GetContentRegionAvail().x).y +
                  ImGui::GetStyle().ItemSpacing.y;
    }
    const ui::ScopedChildWindow region("lines", {0, std::clamp(height, 1.0F, ui::scale_px(300))});
    for (const std::string& line : visible_lines) {
        ui::draw_paragraph(line, text_colour);
    }
    if (lines.size() > max_visible_lines) {
        ui::draw_paragraph(fmt::format("… and {} more.", lines.size() - max_visible_lines));
    }
}

/// Returns whether a remedy was applied. Ctrl+Enter applies the first.
bool draw_remedies(const Session& session, std::span<const Remedy> remedies) {
    const Remedy* chosen = !remedies.empty() && session.pressed_chord == KeyChord{SDLK_RETURN, true}
                               ? &remedies.front()
                               : nullptr;
    for (const Remedy& remedy : remedies) {
        if (&remedy != &remedies.front()) {
            ui::continue_line(ui::measure_button_width(remedy.label));
        }
        chosen = ui::draw_button(remedy.label, &remedy == &remedies.front() ? "Ctrl+Enter" : "") ? &remedy
                                                                                                 : chosen;
    }
    if (chosen != nullptr) {
        chosen->apply();
    }
    return chosen != nullptr;
}

/// Returns a remedy for each option that `message` names. Those for edit options need `retry`.
std::vector<Remedy> find_remedies(Session& session, std::string_view message,
                                  const std::function<void()>& retry) {
    std::vector<Remedy> remedies;
    for (const ui::EditOptionControl& control : ui::edit_option_controls) {
        if (retry && ui::mentions_option(message, control.option_name)) {
            remedies.push_back({control.label, [&session, retry, member = control.member] {
                                    set_edit_option(session, member, true);
                                    retry();
                                }});
        }
    }
    if (disc::is_edc_error(message)) {
        remedies.push_back({ui::ignore_edc_label, [&session] { toggle_edc_check(session); }});
    }
    return remedies;
}

void show_list_with_remedies(Session& session, const std::string& title, const std::string& summary,
                             std::vector<std::string> lines, const std::function<void()>& retry) {
    std::vector<Remedy> remedies = find_remedies(session, fmt::format("{}", fmt::join(lines, "\n")), retry);
    std::ranges::transform(lines, lines.begin(), ui::translate_option_names);
    session.show_dialog(
        {title, 660, [&session, summary, lines = std::move(lines), remedies = std::move(remedies)] {
             ui::draw_paragraph(summary);
             draw_lines(lines);
             return draw_remedies(session, remedies) || draw_copy_close_buttons(session, [&] {
                        return fmt::format("{}\n", fmt::join(lines, "\n"));
                    });
         }});
}

} // namespace

void show_error(Session& session, const std::string& title, const std::string& message,
                std::vector<Remedy> remedies) {
    if (message == Cancelled().what()) {
        session.set_status("Cancelled");
        return;
    }
    const std::string text = ui::translate_option_names(message);
    log_event("error", text);
    const auto lines = split_text(text, "\n") | std::ranges::to<std::vector<std::string>>();
    session.show_dialog({title, 520, [&session, text, lines, remedies = std::move(remedies)] {
                             draw_lines(lines, ui::colour::error);
                             return draw_remedies(session, remedies) ||
                                    draw_copy_close_buttons(session, [&] { return std::string(text); });
                         }});
}

void report_failure(Session& session, const std::string& title, const std::string& message,
                    const std::function<void()>& retry) {
    show_error(session, title, message, find_remedies(session, message, retry));
}

void show_list(Session& session, const std::string& title, const std::string& summary,
               std::vector<std::string> lines) {
    show_list_with_remedies(session, title, summary, std::move(lines), {});
}

void show_file_errors(Session& session) {
    // Setting an edit option reads the mods again, so there is nothing else to retry.
    show_list_with_remedies(session, "Files that cannot be loaded",
                            "Each file is loaded as soon as it is corrected.",
                            session.document->get_file_errors(), [] {});
}

void show_diagnostics(Session& session) {
    const std::set<std::string>& diagnostics = session.document->get_diagnostics();
    show_list(session, "Corrupt data",
              "These nodes could not be read; all others are shown. `ac3tool verify` checks a whole source.",
              {diagnostics.begin(), diagnostics.end()});
}

void show_source_properties(Session& session) {
    const Document& document = *session.document;
    std::vector<std::string> lines;
    for (const io::Property& property : document.get_source()->properties) {
        lines.push_back(fmt::format("{}: {}", property.name, property.value));
    }
    lines.insert(lines.end(), document.get_source()->warnings.begin(), document.get_source()->warnings.end());
    show_list(session, "About this source",
              document.get_request().is_demo() ? "The demo is generated and contains no game data."
                                               : convert_path_to_utf8(document.get_request().path),
              std::move(lines));
}

void show_about(Session& session) {
    session.show_dialog(
        {"ac3view " AC3_VERSION, 440, [&session] {
             ui::draw_paragraph("Explore an Ace Combat 3 disc, fly through its skies, and change them.",
                                ui::colour::text);
             ui::draw_paragraph(
                 "It contains no game data. Built with Dear ImGui and SDL, and set in Inter and "
                 "JetBrains Mono, both under the SIL Open Font License.");
             return draw_dialog_buttons(session, {"Close"}).has_value();
         }});
}

} // namespace ac3::view
