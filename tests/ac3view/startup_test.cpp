#include "ac3view/viewer.hpp"

#include <catch2/catch.hpp>

#include <thread>

using namespace ac3;
using namespace ac3::test;
using Catch::Contains;

namespace {

/// `environment` holds arguments for env(1): NAME=VALUE, or `-u` followed by NAME.
ProcessResult run_viewer(std::vector<CommandArgument> environment,
                         const std::vector<CommandArgument>& arguments) {
    const TemporaryDirectory home;
    environment.insert(environment.begin(), "env");
    environment.insert(environment.end(),
                       {"XDG_DATA_HOME=" + home.get_path().string(), get_built_program_path("ac3view")});
    environment.insert(environment.end(), arguments.begin(), arguments.end());
    return run_program(environment);
}

ProcessResult run_without_display(const std::vector<CommandArgument>& arguments) {
    return run_viewer(
        {"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "XDG_RUNTIME_DIR", "-u", "SDL_VIDEODRIVER"},
        arguments);
}

} // namespace

TEST_CASE("Help, version and usage errors require no display") {
    const ProcessResult help = run_without_display({"--help"});
    CHECK(help.status == 0);
    CHECK_THAT(help.out, Contains("--with MOD"));
    CHECK_THAT(run_without_display({"--version"}).out, Catch::StartsWith("ac3view "));
    CHECK(run_without_display({"--no-such-option"}).status == 2);
    CHECK(run_without_display({"--size", "wide"}).status == 2);
    CHECK(run_without_display({"--size", "100x100"}).status == 2);
    CHECK_THAT(run_without_display({"--size", "1920×1080", "--scale", "150%"}).err, Contains("no display"));
}

TEST_CASE("A missing display is reported as an error") {
    const ProcessResult result = run_without_display({});
    CHECK(result.status == 1);
    CHECK_THAT(result.err, Contains("no display is available") && Contains("ac3tool sky render"));
}

TEST_CASE("A display without OpenGL 3.3 is reported as an error") {
    const VirtualDisplay display;
    const ProcessResult result = run_viewer({"MESA_GL_VERSION_OVERRIDE=2.1"}, {});
    CHECK(result.status == 1);
    CHECK_THAT(result.err, Contains("needs OpenGL 3.3"));
}

TEST_CASE("Invalid command-line input is reported with exit status 1") {
    const DesktopFixture desktop;
    const auto run_expecting_failure = [](const std::vector<CommandArgument>& arguments) {
        const ProcessResult result = run_viewer({}, arguments);
        CHECK(result.status == 1);
        return result.err;
    };
    CHECK_THAT(run_expecting_failure({desktop / "absent.cue"}), Contains("absent.cue"));
    CHECK_THAT(run_expecting_failure({desktop.working_directory.write_file("notes.txt", "not a disc")}),
               Contains("notes.txt"));
    CHECK_THAT(run_expecting_failure({desktop.get_demo_disc(), "-m", "Atlantis"}),
               Contains("there is no mission 'Atlantis'"));
}

TEST_CASE("Without a source the first demo sky is shown, and an idle window renders no frames") {
    const DesktopFixture desktop;
    ViewerDriver viewer(desktop);
    CHECK(fs::is_empty(desktop.working_directory.get_path()));
    viewer.expect_sky(desktop.render_with_cli({desktop.get_demo_disc(), "-m", "5"}));

    // Animation is paused, and any rendered frame would append another `idle:` line to the log.
    viewer.press_keys("Escape");
    std::string idle_log;
    wait_until("half a second without a frame", [&] {
        idle_log = viewer.read_log();
        std::this_thread::sleep_for(std::chrono::milliseconds(500));
        return viewer.read_log() == idle_log;
    });
    const auto parse_frame_count = [](const std::string& log) {
        return std::stoi(log.substr(log.rfind("idle: after ") + 12));
    };
    viewer.press_keys("Escape");
    CHECK(parse_frame_count(viewer.read_log()) - parse_frame_count(idle_log) <= 12);

    viewer.press_keys("ctrl+q");
    CHECK(viewer.wait_for_exit() == 0);
}

TEST_CASE("The window opens centred, and its layout and recent files persist in the settings directory") {
    const DesktopFixture desktop("1480x720");
    const fs::path disc = desktop.get_demo_disc();
    io::Image without_sidebars;
    {
        ViewerDriver viewer(desktop, {"demo.cue"});
        CHECK_THAT(run_program_checked({"xdotool", "getwindowgeometry", viewer.get_window_id()}),
                   Contains("Position: 100,0") && Contains("1280x720"));
        viewer.press_keys("ctrl+b");
        without_sidebars = viewer.capture_rect({0, 200, 1280, 300});
        viewer.request_close();
        CHECK(viewer.wait_for_exit() == 0);
    }
    CHECK_THAT(read_text(desktop.get_settings_path()), Contains(disc.string()));
    CHECK(read_directory(desktop.working_directory.get_path()).size() == 2);

    ViewerDriver viewer(desktop);
    CHECK(compute_mean_error(viewer.capture_rect({0, 200, 1280, 300}), without_sidebars) < 1);
    viewer.click_mouse(126, 17);
    viewer.click_mouse(170, 75);
    viewer.click_mouse(450, 75);
    viewer.expect_log_line("status: Opened demo.cue");
}
