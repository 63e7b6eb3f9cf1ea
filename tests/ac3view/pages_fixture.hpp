#pragma once

#include "ac3view/viewer.hpp"

#include <ac3/jobs/list.hpp>
#include <ac3/source/source.hpp>

namespace ac3::test {

struct ScreenPosition {
    int x = 0;
    int y = 0;
};

/// The viewer on the first mission of the demo disc, and the library's view of that disc.
struct PagesFixture {
    DesktopFixture desktop;
    fs::path disc = desktop.get_demo_disc();
    source::Source source = source::open(disc);
    std::optional<ViewerDriver> driver{std::in_place, desktop, std::vector<CommandArgument>{disc}};
    ViewerDriver& viewer = *driver;

    void restart_viewer() {
        viewer.press_keys("ctrl+q");
        if (const int status = viewer.wait_for_exit(); status != 0) {
            throw Error("ac3view exited with status {}", status);
        }
        driver.emplace(desktop, std::vector<CommandArgument>{disc});
    }

    void click_at(ScreenPosition position) { viewer.click_mouse(position.x, position.y); }

    void select_node(const std::string& path) {
        viewer.press_keys("ctrl+l");
        viewer.submit_text(path);
        viewer.expect_log_line("selected: ");
    }

    [[nodiscard]] std::vector<io::NodeInfo> list_all_nodes() const {
        io::Progress progress;
        return jobs::list_nodes(*source.root, jobs::RecursionMode::descendants, progress);
    }

    /// Returns the path of the first node of the format named `format_name`.
    [[nodiscard]] std::string find_node_path(std::string_view format_name) const {
        for (const io::NodeInfo& info : list_all_nodes()) {
            if (info.format != nullptr && info.format->name == format_name) {
                return info.path;
            }
        }
        throw Error("the demo has no node of format {}", format_name);
    }

    /// Runs `action`, and waits until `rect` of the window differs from before.
    void expect_change(ScreenRect rect, const std::function<void()>& action) {
        const io::Image before = viewer.capture_rect(rect);
        action();
        wait_until("the window to change", [&] { return viewer.capture_rect(rect) != before; });
    }

    void expect_image(ScreenRect rect, const io::Image& expected) {
        wait_until("the expected image", [&] { return viewer.capture_rect(rect) == expected; });
    }
};

} // namespace ac3::test
