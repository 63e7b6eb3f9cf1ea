#include "ac3view/viewer.hpp"

#include <ac3/mission/sky_file.hpp>
#include <ac3/sky/sky.hpp>
#include <ac3/source/source.hpp>

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;
using Catch::Contains;

namespace {

/// Applies `assignment` to mission 6 of the demo disc with ac3tool, and returns the patched cue sheet.
fs::path patch_disc_with_cli(const DesktopFixture& desktop, const char* assignment) {
    desktop.set_field_with_cli("by-command", assignment);
    run_ac3tool_checked(
        {"patch", desktop.get_demo_disc(), desktop / "by-command", "-o", desktop / "by-command.cue"});
    return desktop / "by-command.cue";
}

} // namespace

TEST_CASE("A field edit renders immediately, supports undo and redo, and saves like `sky set`") {
    const DesktopFixture desktop;
    const fs::path disc = desktop.get_demo_disc();
    const std::string title = source::open(disc).skies->find_sky("6").label + " - demo.cue - ac3view";
    const io::Image original = desktop.render_with_cli({disc, "-m", "6"});
    const io::Image edited =
        desktop.render_with_cli({patch_disc_with_cli(desktop, "upperAway=#c02040"), "-m", "6"});
    REQUIRE(compute_mean_error(original, edited) > 10);
    ViewerDriver viewer(desktop, {disc, "-m", "6"});

    viewer.set_field("upperAway", "#c02040");
    viewer.expect_sky(edited);
    viewer.expect_title('*' + title);
    viewer.press_keys("ctrl+z");
    viewer.expect_sky(original);
    viewer.expect_title(title);
    viewer.press_keys("ctrl+y Right Left");
    viewer.expect_sky(edited);

    viewer.press_keys("ctrl+s Return");
    viewer.expect_log_line("status: Saved 1 file");
    viewer.expect_title(title.substr(0, title.rfind(" - ")) + " + edits - ac3view");
    CHECK(read_directory(desktop / "edits") == read_directory(desktop / "by-command"));

    viewer.press_keys("ctrl+shift+p");
    viewer.submit_text("mine.cue");
    viewer.expect_log_line("status: Saved a copy");
    CHECK(compute_sha256(read_bytes(desktop / "mine.bin")) ==
          compute_sha256(read_bytes(desktop / "by-command.bin")));

    // Saving after a revert must remove the edit from the previously saved file.
    viewer.press_keys("ctrl+r");
    viewer.expect_sky(original);
    viewer.press_keys("ctrl+s");
    viewer.expect_log_line("status: Saved 1 file");
    CHECK(read_text(desktop / "edits/0006/0000.sky") == run_ac3tool_checked({"cat", disc, "6/0"}));

    // Saving must not overwrite a file that another program left unreadable.
    desktop.working_directory.write_file("edits/0006/0000.sky", "the user's own");
    CHECK_THAT(viewer.expect_log_line("status: "), Contains("0000.sky"));
    viewer.press_keys("ctrl+z ctrl+s");
    CHECK_THAT(viewer.expect_log_line("error: "), Contains("0000.sky"));
    CHECK(read_text(desktop / "edits/0006/0000.sky") == "the user's own");
}

TEST_CASE("Hex view input and dragging the sun edit the sky file") {
    const DesktopFixture desktop;
    const fs::path disc = desktop.get_demo_disc();
    ViewerDriver viewer(desktop, {disc, "-m", "6"});
    viewer.press_keys("ctrl+g");
    viewer.submit_text("0x18");
    viewer.type_text("c02040");
    viewer.press_keys("ctrl+1");
    viewer.expect_sky(
        desktop.render_with_cli({patch_disc_with_cli(desktop, "upperAway=#c02040"), "-m", "6"}));

    const source::Source source = source::open(disc);
    const render::Direction sun =
        source.skies->open(source.skies->find_sky("6"))->get_sun_direction().value_or(render::Direction());
    const sky::View view{
        .camera = {sun.heading, sun.elevation}, .width = sky_rect.width, .height = sky_rect.height};
    const render::Direction expected = sky::unproject_point(view, {715 - sky_rect.x, 480 - sky_rect.y});
    viewer.press_keys("l");
    viewer.run_xdotool(
        {"mousemove", "615", "380", "mousedown", "1", "mousemove", "715", "480", "mouseup", "1"});
    viewer.press_keys("ctrl+s Return");
    viewer.expect_log_line("status: Saved 1 file");
    const mission::SkyboxFile saved = mission::parse_sky_file(read_bytes(desktop / "edits/0006/0000.sky"));
    CHECK(saved.upper_away == PSXRGB{0xC0, 0x20, 0x40, saved.upper_away.x});
    CHECK(mission::to_degrees(saved.sun_elevation) == Approx(expected.elevation).margin(0.1));
    CHECK(std::remainder(mission::to_degrees(saved.sun_heading) - expected.heading, 360) ==
          Approx(0).margin(0.1));
}

TEST_CASE("Closing with unsaved edits prompts for confirmation") {
    const DesktopFixture desktop;
    ViewerDriver viewer(desktop);
    viewer.set_field("fogEnd", "1234");
    viewer.request_close();
    viewer.expect_log_line("dialog: Save your edits?");
    viewer.press_keys("Escape ctrl+q");
    viewer.expect_log_line("dialog: Save your edits?");

    SECTION("and may save them") {
        viewer.press_keys("Return Return");
        CHECK(viewer.wait_for_exit() == 0);
        CHECK(mission::parse_sky_file(read_bytes(desktop / "edits/0005/0000.sky")).fog_end == 1234);
    }
    SECTION("and may discard them") {
        viewer.press_keys("ctrl+d");
        CHECK(viewer.wait_for_exit() == 0);
        CHECK(fs::is_empty(desktop.working_directory.get_path()));
        CHECK(read_directory(desktop.home_directory / "ac3view/recovery").empty());
    }
}
