#include "ac3view/viewer.hpp"

#include <ac3/io/png.hpp>
#include <ac3/source/source.hpp>

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;
using Catch::Contains;

namespace {

std::string format_expected_title(const fs::path& disc, const char* mission) {
    return fmt::format("{} - {} - ac3view", source::open(disc).skies->find_sky(mission).label,
                       disc.filename().string());
}

/// Opens each page, and waits until the top 40 pixel rows differ from those of the previous page.
void visit_every_page(ViewerDriver& viewer) {
    io::Image previous_capture = viewer.capture_rect({0, 0, 1280, 40});
    for (const char* key : {"ctrl+2", "ctrl+3", "ctrl+4", "ctrl+5", "ctrl+6", "ctrl+7", "ctrl+8", "ctrl+9",
                            "ctrl+0", "ctrl+u", "ctrl+1"}) {
        viewer.press_keys(key);
        wait_until(key, [&] {
            return std::exchange(previous_capture, viewer.capture_rect({0, 0, 1280, 40})) != previous_capture;
        });
    }
}

} // namespace

TEST_CASE("A disc opens from the file dialog, and without the world a change of mission keeps the camera") {
    const DesktopFixture desktop;
    const fs::path disc = desktop.get_demo_disc();
    desktop.working_directory.write_file("notes.txt", "not a disc");
    ViewerDriver viewer(desktop);

    viewer.press_keys("ctrl+o");
    viewer.submit_text("notes.txt");
    CHECK_THAT(viewer.expect_log_line("error: "), Contains("notes.txt"));
    viewer.press_keys("Escape ctrl+o");
    viewer.submit_text("demo.cue");
    viewer.expect_title(format_expected_title(disc, "5"));

    viewer.run_xdotool({"mousemove", "400", "600", "mousedown", "1", "mousemove", "700", "690", "mouseup",
                        "1", "mousemove", "640", "715"});
    viewer.press_keys("t ctrl+shift+c");
    const std::string first_command = viewer.expect_log_line("status: Copied: ");
    CHECK_THAT(first_command, Contains(" -m 5 ") && Contains("--pitch"));
    viewer.press_keys("Right Right Left Down");
    viewer.expect_title(format_expected_title(disc, "7"));
    viewer.press_keys("ctrl+shift+c");
    std::string command = viewer.expect_log_line("status: Copied: ");
    CHECK(command.substr(command.find(" -m 7 ") + 6) ==
          first_command.substr(first_command.find(" -m 5 ") + 6));

    // The copied command, the screenshot and the window must produce the same image.
    viewer.press_keys("t ctrl+shift+c");
    command = viewer.expect_log_line("status: Copied: ").substr(std::string("status: Copied: ").size());
    run_program_checked({"sh", "-c", get_built_program_path("").string() + command},
                        desktop.working_directory.get_path());
    viewer.expect_sky(read_png(desktop / "sky.png"));
    viewer.press_keys("F12 Return");
    viewer.expect_log_line("status: Saved the screenshot");
    CHECK(compute_mean_error(read_png(desktop / "0007.png"), read_png(desktop / "sky.png")) < 0.1);

    viewer.press_keys("ctrl+m");
    viewer.submit_text("12");
    viewer.expect_title(format_expected_title(disc, "12"));
}

TEST_CASE("The style, foreground and camera keys change the rendered view") {
    const DesktopFixture desktop;
    const fs::path disc = desktop.get_demo_disc();
    ViewerDriver viewer(desktop, {disc, "-m", "6"});
    viewer.press_keys("3");
    viewer.expect_sky(desktop.render_with_cli({disc, "-m", "6", "--style", "dome"}));
    viewer.press_keys("2 g t");
    viewer.expect_sky(desktop.render_with_cli(
        {disc, "-m", "6", "--foreground", "--layers", "gradient,stars,sun,clouds,flare,effects"}));

    viewer.press_keys("t g 1");
    run_ac3tool_checked(
        {"mission", "render", disc, "-m", "6", "--style", "console", "-o", desktop / "console.png"});
    const io::Image console = read_png(desktop / "console.png");
    io::Image doubled(640, 360);
    for (int i = 0; i < doubled.width * doubled.height; ++i) {
        doubled.pixels[i] = console.at(i % 640 / 2, 30 + i / 640 / 2);
    }
    wait_until("the console image at 2x scale",
               [&] { return compute_mean_error(viewer.capture_rect({295, 200, 640, 360}), doubled) == 0; });

    viewer.press_keys("r e w ctrl+shift+c");
    CHECK_THAT(viewer.expect_log_line("status: Copied: "),
               Contains("--altitude") && Contains("--roll") && Contains("--time"));
}

TEST_CASE("Node selection, search, extraction and field comparison match ac3tool") {
    const DesktopFixture desktop;
    const fs::path disc = desktop.get_demo_disc();
    ViewerDriver viewer(desktop, {disc});
    visit_every_page(viewer);

    viewer.press_keys("ctrl+l");
    viewer.submit_text("6.14");
    viewer.expect_log_line("selected: 0006/0014");
    viewer.press_keys("ctrl+shift+x Return");
    viewer.expect_log_line("status: Extracted ");
    run_ac3tool_checked({"extract", disc, "6/14", "--png", "-o", desktop / "by-command"});
    CHECK(read_directory(desktop / "extracted") == read_directory(desktop / "by-command"));
    desktop.working_directory.write_file("extracted/0006/0014/0000.tim", "the user's own");
    viewer.press_keys("ctrl+shift+x Return");
    viewer.expect_log_line("status: Extracted ");
    viewer.expect_log_line("dialog: Extract 0006/0014");
    CHECK(read_text(desktop / "extracted/0006/0014/0000.tim") == "the user's own");

    viewer.press_keys("Escape ctrl+3");
    viewer.click_mouse(340, 190);
    viewer.expect_log_line("selected: 0006/0014/0000");
    viewer.click_mouse(895, 55);
    viewer.press_keys("Return");
    viewer.expect_log_line("status: Saved 1 page");
    CHECK(read_png(desktop / "sheet.png").width > 256);

    viewer.press_keys("ctrl+6");
    viewer.click_mouse(895, 55);
    viewer.press_keys("Return");
    viewer.expect_log_line("status: Saved ");
    CHECK(read_text(desktop / "fields.csv") == run_ac3tool_checked({"fields", disc, "--csv"}));

    const std::string sky = run_ac3tool_checked({"cat", disc, "9/0"});
    std::string colours;
    for (const unsigned char byte : sky.substr(0x14, 12)) {
        colours += fmt::format("{:02x}", byte);
    }
    viewer.press_keys("ctrl+f");
    viewer.type_text(colours);
    viewer.click_mouse(75, 110);
    viewer.click_mouse(250, 110);
    viewer.expect_log_line("found: 1 hit in 1 file");
    viewer.click_mouse(60, 190);
    viewer.expect_log_line("selected: 0009/0000");
    viewer.press_keys("ctrl+c");
    CHECK_THAT(viewer.expect_log_line("status: Copied: "),
               Contains(fmt::format("Copied: {:02X} ", sky[0x14] & 0xFF)));
}

TEST_CASE("A truncated disc reports its corrupt nodes and displays the valid ones") {
    const DesktopFixture desktop;
    const fs::path disc = desktop.get_demo_disc();
    const io::Image first_sky = desktop.render_with_cli({disc, "-m", "5"});
    fs::resize_file(desktop / "demo.bin", fs::file_size(desktop / "demo.bin") / 2);
    ViewerDriver viewer(desktop, {disc});
    viewer.expect_sky(first_sky);
    CHECK_THAT(viewer.expect_log_line("corrupt: 0013"), Contains("0013: "));
    viewer.click_mouse(1235, 708);
    viewer.expect_log_line("dialog: Corrupt data");
    viewer.press_keys("Escape ctrl+l");
    viewer.submit_text("13");
    visit_every_page(viewer);
}

TEST_CASE("A wrapping PNG and a WAD with a PWAD open as skies") {
    const DesktopFixture desktop;
    io::Image stripes(512, 128);
    for (std::size_t i = 0; i < stripes.pixels.size(); ++i) {
        stripes.pixels[i] = {static_cast<std::uint8_t>(i % 64 * 4), static_cast<std::uint8_t>(i / 256), 90};
    }
    const fs::path png = desktop.working_directory.write_file("stripes.png", io::encode_png(stripes));
    {
        ViewerDriver viewer(desktop, {png});
        viewer.expect_sky(desktop.render_with_cli({png}));
        viewer.press_keys("ctrl+shift+e");

        viewer.submit_text("256");
        viewer.press_keys("Return");
        viewer.expect_log_line("status: Exported");
        run_ac3tool_checked({"sky", "export", png, "--format", "equirect", "--size", "256", "-o",
                             desktop / "by-command.png"});
        CHECK(compute_mean_error(read_png(desktop / "sky-panorama.png"),
                                 read_png(desktop / "by-command.png")) == 0);
    }
    const fs::path iwad = "/usr/share/games/doom/freedoom2.wad";
    const fs::path pwad = desktop / "stripes.wad";
    run_ac3tool_checked({"sky", "export", png, "--format", "wad", "--iwad", iwad, "-o", pwad});
    ViewerDriver viewer(desktop, {iwad, "--with", pwad, "-m", "MAP02"});
    viewer.expect_sky(desktop.render_with_cli({iwad, "--with", pwad, "-m", "MAP02"}));
    visit_every_page(viewer);
}
