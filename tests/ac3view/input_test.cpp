#include "ac3view/viewer.hpp"

#include <ac3/mission/sky_file.hpp>

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;
using Catch::Contains;

namespace {

/// Saves into the mod `mod`, and returns its sky file for mission 6.
mission::SkyboxFile save_and_read_sky(const DesktopFixture& desktop, ViewerDriver& viewer) {
    viewer.press_keys("ctrl+s");
    viewer.expect_log_line("status: Saved ");
    return mission::parse_sky_file(read_bytes(desktop / "mod/0006/0000.sky"));
}

} // namespace

TEST_CASE("A typed field value is read as intended, or refused without a change") {
    const DesktopFixture desktop;
    ViewerDriver viewer(desktop, {desktop.get_demo_disc(), "-m", "6", "--with", "mod"});
    for (const auto& [text, expected] : {std::pair{"0x100", 256}, {"1e3", 1000}, {"-600", -600}}) {
        viewer.set_field("lowerY", text);
        CHECK(save_and_read_sky(desktop, viewer).lower_y == expected);
    }
    for (const char* text : {"12,5", "28.000", "40000"}) {
        viewer.set_field("lowerY", text);
        CHECK_THAT(viewer.expect_log_line("status: Not changed: "), Contains(text));
        CHECK(save_and_read_sky(desktop, viewer).lower_y == -600);
    }
    viewer.run_xdotool({"mousemove", "1180", "182", "mousedown", "1", "mousemove", "1170", "182"});
    viewer.run_xdotool({"mousemove", "1150", "182", "mouseup", "1"});
    CHECK(save_and_read_sky(desktop, viewer).lower_y < -600);

    viewer.set_field("groundColor", "#f00");
    const PSXRGB ground = save_and_read_sky(desktop, viewer).ground;
    CHECK(ground == PSXRGB{255, 0, 0, ground.x});
}

TEST_CASE("A layout file gives the field editor its flags and enumerations, and reloads") {
    const DesktopFixture desktop;
    // xdotool cannot reliably type a character that the layout lacks, and the German one has the degree sign.
    run_program_checked({"setxkbmap", "de"});
    const auto write_layout = [&](std::string_view members) {
        return desktop.working_directory.write_file(
            "sky.h",
            fmt::format(
                "#pragma ac3 bind Mine */0\nenum Level {{ low = 1, high = 700 }};\nstruct Mine {{ {} }};\n",
                members));
    };
    ViewerDriver viewer(desktop, {desktop.get_demo_disc(), "-m", "6", "--with", "mod", "--layout",
                                  write_layout("u8 head[12]; enum Level haze;")});
    viewer.set_field("haze", "high");
    CHECK(save_and_read_sky(desktop, viewer).fog_start == 700);

    viewer.expect_log_line(fmt::format("status: {}:3:", write_layout("u8 head[12]; s16 broken").string()));
    write_layout("u8 head[12]; u16 odd : 1; u16 rest : 15; angle4096 turn;");
    viewer.expect_log_line("status: Reloaded the layout files");
    viewer.set_field("turn", "45°");
    viewer.press_keys("ctrl+e");
    viewer.submit_text("odd");
    viewer.click_mouse(1135, 152);
    const mission::SkyboxFile sky = save_and_read_sky(desktop, viewer);
    CHECK(sky.fog_start == 701);
    CHECK(sky.fog_end == 512);
}

TEST_CASE("Flying and shortcuts work on other keyboard layouts") {
    // X11 key codes: 32 is the US layout's O, 40 is D, and 54 is C.
    const auto [layout, zoom_chord] = GENERATE(std::pair("ru", "ctrl+21"), std::pair("de", "ctrl+shift+19"),
                                               std::pair("jp", "ctrl+shift+20"));
    CAPTURE(layout);
    const DesktopFixture desktop;
    run_program_checked({"setxkbmap", layout});
    ViewerDriver viewer(desktop);
    const auto copy_command = [&] {
        viewer.press_keys("ctrl+shift+54");
        return viewer.expect_log_line("status: Copied: ");
    };
    const std::string initial_command = copy_command();
    viewer.press_keys("40");
    CHECK(copy_command() != initial_command);
    viewer.press_keys("ctrl+32");
    viewer.expect_log_line("dialog: Open");
    viewer.press_keys("Escape");
    viewer.press_keys(zoom_chord);
    viewer.expect_log_line("status: Interface size: 125%");
    // The window must still draw after its fonts are rebuilt: the sky is much brighter than the background.
    CHECK(compute_mean_error(viewer.capture_rect({600, 300, 1, 1}), viewer.capture_rect({1279, 1, 1, 1})) >
          30);
}

TEST_CASE("The selection, the mission and the VRAM page stay in step") {
    const DesktopFixture desktop;
    ViewerDriver viewer(desktop, {desktop.get_demo_disc(), "-m", "6"});
    viewer.press_keys("ctrl+4 ctrl+l");
    viewer.submit_text("5/8");
    viewer.expect_log_line("vram: 5");
    viewer.press_keys("Right");
    viewer.expect_log_line("selected: 0006/0008");
    viewer.expect_log_line("vram: 6");

    viewer.press_keys("ctrl+l");
    viewer.submit_text("0");
    viewer.expect_log_line("vram: 0000");
    viewer.press_keys("Right");
    viewer.expect_log_line("selected: 0007");
    viewer.expect_log_line("vram: 7");
}

TEST_CASE("An output gets its missing extension, and another extension is refused") {
    const DesktopFixture desktop;
    ViewerDriver viewer(desktop);
    viewer.press_keys("F12");
    viewer.submit_text("a.jpg");
    viewer.expect_log_line("refused: The extension must be .png");
    viewer.submit_text("b");
    viewer.expect_log_line("status: Saved the screenshot");
    CHECK(read_directory(desktop.working_directory.get_path()).size() == 1);
    CHECK(read_png(desktop / "b.png").width == sky_rect.width);
}

TEST_CASE("A settings file that does not parse is reported and kept") {
    const DesktopFixture desktop;
    desktop.home_directory.write_file("ac3view/settings.json", R"({"zoom": 1,})");
    ViewerDriver viewer(desktop);
    viewer.press_keys("ctrl+q");
    CHECK(viewer.wait_for_exit() == 0);
    CHECK_THAT(viewer.read_log(), Contains("settings.json cannot be read"));
    CHECK(read_text(desktop.get_settings_path()) == R"({"zoom": 1,})");
}
