#include "actions/actions.hpp"

#include "cli/view_arguments.hpp"
#include "core/text.hpp"
#include "ui/theme.hpp"
#include "world/world.hpp"

#include <algorithm>
#include <cctype>
#include <cstring>

namespace ac3::view {
namespace {

/// Quotes `argument` for a POSIX shell, or for cmd.exe on Windows.
std::string quote_shell_argument(const std::string& argument) {
    const auto is_shell_safe = [](unsigned char c) {
        return std::isalnum(c) != 0 || std::strchr("_-+=./,:", c) != nullptr;
    };
    if (!argument.empty() && std::ranges::all_of(argument, is_shell_safe)) {
        return argument;
    }
    if (std::filesystem::path::preferred_separator == '\\') {
        return '"' + argument + '"';
    }
    std::string quoted = "'";
    for (const char c : argument) {
        quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    }
    return quoted + "'";
}

std::string quote_absolute_path(const std::filesystem::path& path) {
    return quote_shell_argument(convert_path_to_utf8(make_absolute_path(path)));
}

} // namespace

void copy_text(Session& session, const std::string& text) {
    ImGui::SetClipboardText(text.c_str());
    session.set_status("Copied: " + text.substr(0, 1000));
}

void copy_render_command(Session& session) {
    const Document& document = *session.document;
    const OpenRequest& request = document.get_request();
    const world::WorldPtr world = session.get_displayed_world();
    const sky::View& view = session.camera_controller.view;
    std::string command = fmt::format(
        "{}ac3tool {} render {}", request.is_demo() ? "ac3tool demo demo; " : "", world ? "mission" : "sky",
        request.is_demo() ? "demo/demo.cue" : quote_absolute_path(request.path));
    for (const std::filesystem::path& path : request.addition_paths) {
        command += " --with " + quote_absolute_path(path);
    }
    command += request.options.ignore_edc ? " --ignore-edc" : "";
    const source::SkyEntry& entry = document.get_sky()->get_entry();
    command += entry.key.empty() ? "" : " -m " + quote_shell_argument(entry.key);
    for (const std::string& argument :
         world ? cli::format_mission_render_arguments(view, world->get_variant_index())
               : cli::format_render_arguments(view)) {
        command += ' ' + argument;
    }
    copy_text(session, command + " -o sky.png");
    if (document.edits.has_unsaved_changes()) {
        session.set_status("Copied the command. It draws only saved edits: save yours, and copy it again.");
    }
}

} // namespace ac3::view
