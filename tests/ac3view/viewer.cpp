#include "ac3view/viewer.hpp"

#include "core/text.hpp"
#include "demo/demo.hpp"
#include <ac3/io/png.hpp>

#include <csignal>
#include <cstdlib>
#include <cstring>

namespace ac3::test {
namespace {

std::vector<CommandArgument> build_viewer_command(const DesktopFixture& desktop,
                                                  const std::vector<CommandArgument>& arguments) {
    std::vector<CommandArgument> command{"env",
                                         "-C",
                                         desktop.working_directory.get_path(),
                                         "XDG_DATA_HOME=" + desktop.home_directory.get_path().string(),
                                         get_built_program_path("ac3view"),
                                         "--verbose",
                                         "--scale",
                                         "100"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
}

io::Image crop_hud(const io::Image& sky) {
    constexpr int hud_height = 100;
    io::Image cropped(sky.width, sky.height - 2 * hud_height);
    std::copy_n(&sky.at(0, hud_height), cropped.pixels.size(), cropped.pixels.begin());
    return cropped;
}

} // namespace

double compute_mean_error(const io::Image& a, const io::Image& b) {
    if (a.width != b.width || a.height != b.height) {
        return 255;
    }
    const io::Rgba* q = b.pixels.data();
    double sum = 0;
    for (const io::Rgba *p = a.pixels.data(), *end = p + a.pixels.size(); p != end; ++p, ++q) {
        sum += std::abs(p->r - q->r) + std::abs(p->g - q->g) + std::abs(p->b - q->b);
    }
    return sum / (3.0 * a.pixels.size());
}

io::Image read_png(const fs::path& path) {
    return io::to_rgba(io::decode_png(read_bytes(path)));
}

DesktopFixture::DesktopFixture(const std::string& size) : display_(size) {}

fs::path DesktopFixture::get_demo_disc() const {
    if (io::Progress progress; !fs::exists(working_directory / "demo.cue")) {
        demo::write_disc(working_directory.get_path(), {}, {}, progress);
    }
    return working_directory / "demo.cue";
}

io::Image DesktopFixture::render_with_cli(std::vector<CommandArgument> arguments) const {
    const fs::path image_path = home_directory / "rendered.png";
    const bool is_disc = arguments.front().text.ends_with(".cue");
    arguments.insert(arguments.begin(), {is_disc ? "mission" : "sky", "render", "-o", image_path, "--force",
                                         "--size", fmt::format("{}x{}", sky_rect.width, sky_rect.height)});
    run_ac3tool_checked(arguments);
    return read_png(image_path);
}

fs::path DesktopFixture::set_field_with_cli(const char* mod_name, const char* assignment) const {
    run_ac3tool_checked(
        {"sky", "set", get_demo_disc(), "-m", "6", assignment, "-o", working_directory / mod_name});
    return working_directory / mod_name;
}

ViewerDriver::ViewerDriver(const DesktopFixture& desktop, const std::vector<CommandArgument>& arguments)
    : process_(build_viewer_command(desktop, arguments)) {
    // X11 sends key events to the window under the pointer. This position has no hover effect.
    run_program_checked({"xdotool", "mousemove", "640", "715"});
    wait_until_idle(0);
    window_id_ =
        trim_whitespace(run_program_checked({"xdotool", "search", "--onlyvisible", "--name", "ac3view"}));
}

ViewerDriver::~ViewerDriver() {
    process_.send_signal(SIGKILL);
}

void ViewerDriver::wait_for_condition(std::string_view description, const std::function<bool()>& condition) {
    try {
        wait_until(description, [&] {
            const bool has_exited = process_.poll_exit_status().has_value();
            const bool is_satisfied = condition();
            if (has_exited && !is_satisfied) {
                throw Error("ac3view exited while waiting for {}", description);
            }
            return is_satisfied;
        });
    } catch (const Error& error) {
        throw Error("{}. ac3view log:\n{}", error.what(), read_log());
    }
}

void ViewerDriver::wait_until_idle(std::size_t log_size) {
    wait_for_condition("the window to become idle", [&] {
        const std::string text = read_log();
        return process_.poll_exit_status() == 0 ||
               (text.size() > log_size && split_text(text, "\n").back().starts_with("idle:"));
    });
}

void ViewerDriver::run_xdotool(std::vector<CommandArgument> arguments) {
    const std::size_t log_size = read_log().size();
    arguments.insert(arguments.begin(), "xdotool");
    run_program_checked(arguments);
    wait_until_idle(log_size);
}

void ViewerDriver::press_keys(std::string_view keys) {
    for (const std::string_view key : split_text(keys, " ")) {
        run_xdotool({"key", "--delay", "0", std::string(key)});
    }
}

void ViewerDriver::type_text(const std::string& text) {
    run_xdotool({"type", "--delay", "0", "--", text});
}

void ViewerDriver::submit_text(const CommandArgument& text) {
    type_text(text.text);
    press_keys("Return");
}

void ViewerDriver::set_field(const char* name, const char* value) {
    press_keys("ctrl+e");
    type_text(name);
    press_keys("Tab");
    submit_text(value);
}

void ViewerDriver::click_mouse(int x, int y) {
    run_xdotool({"mousemove", std::to_string(x), std::to_string(y), "click", "1"});
}

void ViewerDriver::request_close() {
    const std::size_t log_size = read_log().size();
    process_.send_signal(SIGTERM);
    wait_until_idle(log_size);
}

std::string ViewerDriver::expect_log_line(std::string_view prefix) {
    std::string line;
    wait_for_condition(fmt::format("'{}'", prefix), [&] {
        const std::string text = read_log();
        const std::size_t line_offset = text.find(fmt::format("\n{}", prefix), log_offset_);
        const std::size_t end =
            line_offset == std::string::npos ? line_offset : text.find('\n', line_offset + 1);
        if (end != std::string::npos) {
            line = text.substr(line_offset + 1, end - line_offset - 1);
            log_offset_ = end;
        }
        return !line.empty();
    });
    wait_until_idle(0);
    return line;
}

void ViewerDriver::expect_title(std::string_view title) {
    wait_for_condition(fmt::format("the title '{}'", title), [&] {
        return trim_whitespace(run_program_checked({"xdotool", "getwindowname", window_id_})) == title;
    });
}

void ViewerDriver::expect_sky(const io::Image& image) {
    const io::Image expected = crop_hud(image);
    wait_for_condition("the expected sky",
                       [&] { return compute_mean_error(crop_hud(capture_rect(sky_rect)), expected) < 1; });
}

int ViewerDriver::wait_for_exit() {
    wait_for_condition("process exit", [&] { return process_.poll_exit_status().has_value(); });
    return process_.poll_exit_status().value_or(-1);
}

io::Image ViewerDriver::capture_rect(ScreenRect rect) const {
    const std::string pixels = run_program_checked(
        {"import", "-silent", "-window", window_id_, "-crop",
         fmt::format("{}x{}+{}+{}", rect.width, rect.height, rect.x, rect.y), "-depth", "8", "rgba:-"});
    io::Image image(rect.width, rect.height);
    if (pixels.size() != image.pixels.size() * sizeof(io::Rgba)) {
        throw Error("the capture rectangle exceeds the window bounds");
    }
    std::memcpy(static_cast<void*>(image.pixels.data()), pixels.data(), pixels.size());
    return image;
}

} // namespace ac3::test
