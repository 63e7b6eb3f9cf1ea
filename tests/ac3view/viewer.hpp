#pragma once

#include "ac3view/display.hpp"
#include <ac3/io/image.hpp>

namespace ac3::test {

struct ScreenRect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

/// Regions of a 1280 × 720 window in the default layout.
inline constexpr ScreenRect sky_rect{290, 73, 650, 614};
inline constexpr ScreenRect page_rect{284, 36, 662, 658};

/// Mean absolute error over the RGB channels, from 0 to 255. Returns 255 if the image sizes differ.
[[nodiscard]] double compute_mean_error(const io::Image& a, const io::Image& b);
[[nodiscard]] io::Image read_png(const fs::path& path);

/// A virtual display, a settings directory, and a working directory for the small demo disc.
class DesktopFixture {
public:
    explicit DesktopFixture(const std::string& size = "1280x720");

    [[nodiscard]] fs::path operator/(const fs::path& name) const { return working_directory / name; }
    [[nodiscard]] fs::path get_settings_path() const { return home_directory / "ac3view/settings.json"; }
    [[nodiscard]] fs::path get_demo_disc() const;
    /// Runs `ac3tool mission render` for a disc, or else `sky render`, with `arguments` at the size of
    /// sky_rect.
    [[nodiscard]] io::Image render_with_cli(std::vector<CommandArgument> arguments) const;
    /// Runs `ac3tool sky set` on mission 6 of the demo disc, and returns the mod's path.
    fs::path set_field_with_cli(const char* mod_name, const char* assignment) const;

    TemporaryDirectory home_directory;
    TemporaryDirectory working_directory;

private:
    VirtualDisplay display_;
};

/// Drives the ac3view executable through xdotool. Every action blocks until the window is idle.
class ViewerDriver {
public:
    explicit ViewerDriver(const DesktopFixture& desktop, const std::vector<CommandArgument>& arguments = {});
    ViewerDriver(const ViewerDriver&) = delete;
    ~ViewerDriver();

    /// `keys` is a space-separated list of key chords such as `ctrl+o`.
    void press_keys(std::string_view keys);
    void type_text(const std::string& text);
    /// Types `text` into the focused input field, and presses Enter.
    void submit_text(const CommandArgument& text);
    /// Types `value` into the first field of the Sky page whose name contains `name`.
    void set_field(const char* name, const char* value);
    void click_mouse(int x, int y);
    void run_xdotool(std::vector<CommandArgument> arguments);
    /// Sends SIGTERM, which SDL converts to SDL_QUIT, the event of the close button.
    void request_close();
    void send_signal(int signal) const { process_.send_signal(signal); }

    /// Waits for and returns the next --verbose log line that starts with `prefix`, after the previous match.
    std::string expect_log_line(std::string_view prefix);
    void expect_title(std::string_view title);
    /// Waits until the displayed sky matches `image`, excluding the HUD rows at the top and bottom.
    void expect_sky(const io::Image& image);
    [[nodiscard]] int wait_for_exit();

    [[nodiscard]] io::Image capture_rect(ScreenRect rect) const;
    [[nodiscard]] std::string read_log() const { return process_.read_log(); }
    [[nodiscard]] const std::string& get_window_id() const { return window_id_; }

private:
    void wait_for_condition(std::string_view description, const std::function<bool()>& condition);
    void wait_until_idle(std::size_t log_size);

    BackgroundProcess process_;
    std::string window_id_;
    std::size_t log_offset_ = 0;
};

} // namespace ac3::test
