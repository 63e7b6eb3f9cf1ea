#include "ac3view/viewer.hpp"

#include "app.hpp"
#include "core/text.hpp"
#include <ac3/io/png.hpp>
#include <ac3/mission/sky_file.hpp>

#include <SDL.h>
#include <catch2/catch.hpp>

#include <csignal>

using namespace ac3;
using namespace ac3::test;
using Catch::Contains;

namespace {

/// Extracts the cloud textures of mission 6 into `mod`, and returns the path of the first PNG.
fs::path extract_cloud_textures(const DesktopFixture& desktop) {
    run_ac3tool_checked({"extract", desktop.get_demo_disc(), "6/14", "--png", "-o", desktop / "mod"});
    return desktop / "mod/0006/0014/0000.png";
}

/// Returns the PNG at `path` with every visible pixel red.
Bytes paint_red(const fs::path& path) {
    io::Image image = read_png(path);
    for (io::Rgba& pixel : image.pixels) {
        pixel = pixel.a == 0 ? pixel : io::Rgba{255, 0, 0, pixel.a};
    }
    return io::encode_png(image);
}

std::string read_modded_node(const DesktopFixture& desktop, const char* mod_name, const char* path) {
    return run_ac3tool_checked({"cat", desktop.get_demo_disc(), path, "--with", desktop / mod_name});
}

} // namespace

TEST_CASE("A mod's changed files reload, keeping the mission and the camera") {
    const DesktopFixture desktop;
    const fs::path disc = desktop.get_demo_disc();
    const fs::path mod = desktop.set_field_with_cli("mod", "upperAway=#c02040");
    ViewerDriver viewer(desktop, {disc, "--with", mod});
    viewer.press_keys("Right Home");
    viewer.expect_sky(desktop.render_with_cli({disc, "-m", "6", "--with", mod}));
    viewer.press_keys("ctrl+shift+c");
    const std::string command = viewer.expect_log_line("status: Copied: ");
    CHECK_THAT(command, Contains("--with " + mod.string()));

    desktop.set_field_with_cli("mod", "upperAway=#20c040");
    viewer.expect_log_line("status: Reloaded");
    viewer.expect_sky(desktop.render_with_cli({disc, "-m", "6", "--with", mod}));

    const fs::path png = extract_cloud_textures(desktop);
    const Bytes red_png = paint_red(png);
    desktop.working_directory.write_file(png, "not a PNG");
    CHECK_THAT(viewer.expect_log_line("status: " + mod.string()), Contains("0000.png"));
    desktop.working_directory.write_file(png, red_png);
    viewer.expect_log_line("status: Reloaded");
    viewer.expect_sky(desktop.render_with_cli({disc, "-m", "6", "--with", mod}));

    fs::remove_all(mod);
    viewer.expect_sky(desktop.render_with_cli({disc, "-m", "6"}));
    viewer.press_keys("ctrl+shift+c");
    CHECK(viewer.expect_log_line("status: Copied: ") == command);
}

TEST_CASE("Saving keeps the edits that an earlier run left in the mod") {
    const DesktopFixture desktop;
    const fs::path disc = desktop.get_demo_disc();
    desktop.set_field_with_cli("edits", "fogStart=321");
    const bool is_mod_open = GENERATE(false, true);
    ViewerDriver viewer(desktop, is_mod_open
                                     ? std::vector<CommandArgument>{disc, "-m", "6", "--with", "edits"}
                                     : std::vector<CommandArgument>{disc, "-m", "6"});
    viewer.set_field("fogEnd", "1234");
    viewer.press_keys(is_mod_open ? "ctrl+s" : "ctrl+s Return");
    viewer.expect_log_line("status: Saved 1 file");
    const mission::SkyboxFile saved = mission::parse_sky_file(read_bytes(desktop / "edits/0006/0000.sky"));
    CHECK(saved.fog_start == 321);
    CHECK(saved.fog_end == 1234);

    viewer.press_keys("ctrl+shift+s");
    viewer.submit_text("other");
    viewer.expect_log_line("status: Saved 1 file");
    CHECK(read_bytes(desktop / "other/0006/0000.sky") == read_bytes(desktop / "edits/0006/0000.sky"));
}

TEST_CASE("Search and Extract see the edits") {
    const DesktopFixture desktop;
    ViewerDriver viewer(desktop, {desktop.get_demo_disc(), "-m", "6", "--with",
                                  desktop.set_field_with_cli("mod", "horizon=#414333")});
    viewer.set_field("groundColor", "#c12343");
    viewer.press_keys("ctrl+f");
    viewer.type_text("c1 23 43 ?? 41 43 33");
    viewer.click_mouse(75, 110);
    viewer.click_mouse(250, 110);
    viewer.expect_log_line("found: 1 hit in 1 file");
    viewer.click_mouse(100, 140);
    viewer.submit_text("*/8");
    viewer.expect_log_line("found: 0 hits");

    viewer.press_keys("ctrl+shift+x Return");
    viewer.expect_log_line("status: Extracted 1 file");
    CHECK_THAT(read_text(desktop / "extracted/0006/0000.sky"), Contains("\xC1\x23\x43") && Contains("AC3"));
    CHECK(read_modded_node(desktop, "extracted", "6/0") == read_text(desktop / "extracted/0006/0000.sky"));
}

TEST_CASE("Search finds Shift-JIS text") {
    const DesktopFixture desktop;
    // 81 98 is the Shift-JIS code of the section sign, which xdotool can type on a German layout.
    run_program_checked({"setxkbmap", "de"});
    ViewerDriver viewer(
        desktop, {desktop.get_demo_disc(), "--with", desktop.set_field_with_cli("mod", "ground=#819821")});
    viewer.press_keys("ctrl+f");
    viewer.type_text("§!");
    viewer.click_mouse(135, 110);
    viewer.click_mouse(100, 140);
    viewer.submit_text("*/0");
    viewer.expect_log_line("found: 1 hit in 1 file");
}

TEST_CASE("Unsaved edits survive a signal, and are offered at the next start") {
    const DesktopFixture desktop;
    const int signal = GENERATE(SIGHUP, SIGKILL);
    {
        ViewerDriver viewer(desktop, {desktop.get_demo_disc(), "-m", "6", "--with", "mod"});
        viewer.set_field("fogEnd", "1234");
        viewer.send_signal(signal);
        CHECK(viewer.wait_for_exit() == 128 + signal);
    }
    {
        ViewerDriver viewer(desktop);
        viewer.expect_log_line("dialog: Recover unsaved edits?");
        viewer.press_keys("Escape ctrl+q");
        CHECK(viewer.wait_for_exit() == 0);
    }
    ViewerDriver viewer(desktop);
    viewer.expect_log_line("dialog: Recover unsaved edits?");
    viewer.press_keys("Return");
    viewer.expect_log_line("status: Recovered the edits to 1 file");
    viewer.press_keys("ctrl+s");
    viewer.expect_log_line("status: Saved 1 file");
    CHECK(mission::parse_sky_file(read_bytes(desktop / "mod/0006/0000.sky")).fog_end == 1234);
    CHECK(read_directory(desktop.home_directory / "ac3view/recovery").empty());
}

TEST_CASE("Copying a sky matches `sky copy`, and is one undo step") {
    const DesktopFixture desktop;
    const fs::path disc = desktop.get_demo_disc();
    run_ac3tool_checked({"sky", "copy", disc, "--from", "9", "-m", "6", "-o", desktop / "by-command"});
    ViewerDriver viewer(desktop, {disc, "-m", "6"});
    viewer.press_keys("ctrl+shift+k");
    viewer.submit_text("9");
    viewer.expect_log_line("status: Copied the sky of 9");
    viewer.press_keys("ctrl+z");
    viewer.expect_sky(desktop.render_with_cli({disc, "-m", "6"}));
    viewer.press_keys("ctrl+y Right Left Home");
    viewer.expect_sky(desktop.render_with_cli({disc, "-m", "6", "--with", desktop / "by-command"}));
    viewer.press_keys("ctrl+s Return");
    viewer.expect_log_line("status: Saved ");
    CHECK(compute_sha256(as_bytes(read_modded_node(desktop, "edits", "6"))) ==
          compute_sha256(as_bytes(read_modded_node(desktop, "by-command", "6"))));
}

TEST_CASE("Saving refuses what `patch` refuses, and offers the option that allows it") {
    const DesktopFixture desktop;
    ViewerDriver viewer(desktop, {desktop.get_demo_disc(), "-m", "6", "--with", "mod"});
    viewer.set_field("slotCount", "99");
    viewer.press_keys("ctrl+shift+p Return");
    CHECK_THAT(viewer.expect_log_line("error: "), Contains("slotCount"));
    viewer.press_keys("Escape ctrl+s");
    CHECK_THAT(viewer.expect_log_line("error: "),
               Contains("slotCount") && Contains("“Ignore the game's limits”"));
    CHECK(!fs::exists(desktop / "demo (patched).cue"));
    CHECK(!fs::exists(desktop / "mod/0006"));
    viewer.press_keys("ctrl+Return");
    viewer.expect_log_line("status: Saved 1 file");
    CHECK(mission::parse_sky_file(read_bytes(desktop / "mod/0006/0000.sky")).slot_count == 99);
}

TEST_CASE("One click opens a disc whose EDC is wrong") {
    const DesktopFixture desktop;
    const fs::path disc = desktop.get_demo_disc();
    const io::Image sky = desktop.render_with_cli({disc, "-m", "13"});
    constexpr std::size_t sector_size = 2352;
    constexpr std::size_t edc_offset = 2072;
    const bool is_directory_readable = GENERATE(false, true);
    Bytes image = read_bytes(desktop / "demo.bin");
    const std::size_t sector_count = image.size() / sector_size;
    for (std::size_t sector = is_directory_readable ? sector_count / 2 : 17; sector < sector_count;
         ++sector) {
        image[sector * sector_size + edc_offset] ^= 1;
    }
    desktop.working_directory.write_file("demo.bin", image);

    ViewerDriver viewer(desktop, {disc, "-m", "13"});
    if (is_directory_readable) {
        viewer.click_mouse(1110, 708);
    } else {
        viewer.press_keys("ctrl+Return");
    }
    viewer.expect_log_line("showing: 13");
    viewer.expect_sky(sky);
}

TEST_CASE("A PNG that is dropped on an image replaces it") {
    const DesktopFixture desktop;
    const fs::path disc = desktop.get_demo_disc();
    const fs::path png = extract_cloud_textures(desktop);
    desktop.working_directory.write_file(png, paint_red(png));
    view::Session session;
    view::App app(session, std::nullopt, 1);
    io::Progress progress;
    session.document = std::make_shared<view::Document>(
        session.tasks, view::open_source({.path = disc, .mission = "6"}, progress));
    session.reveal_node("0006/0014/0001", view::Page::textures);
    const auto run_until = [&](std::string_view description, const std::function<bool()>& condition) {
        wait_until(description, [&] {
            app.run_frame();
            return condition();
        });
    };
    run_until("the enlarged image", [&] { return session.document->displayed_image.has_value(); });

    // Search for the first thumbnail, whose position depends on the page's toolbar.
    // Unlike an absolute move, a relative one sends the raw events that update SDL's global pointer position.
    run_program_checked({"xdotool", "mousemove", "340", "70"});
    run_until("the first thumbnail", [&] {
        const bool is_found = session.document->hovered_image.has_value();
        run_program_checked({"xdotool", "mousemove_relative", "0", "5"});
        return is_found;
    });
    app.run_frame();
    // xdotool cannot drag between programs, so push the events that SDL generates for a file drop.
    SDL_Event file{.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(png.c_str())}};
    SDL_Event end{.type = SDL_DROPCOMPLETE};
    SDL_PushEvent(&file);
    SDL_PushEvent(&end);
    run_until("the import", [&] { return !session.status.empty() || !session.dialogs.empty(); });
    REQUIRE(session.status == "Imported 0000.png into 0006/0014/0000");
    CHECK(as_text(session.document->edits.get_overlay().at("0006/0014/0000")) ==
          read_modded_node(desktop, "mod", "6/14/0"));
}

TEST_CASE("A PNG that its image cannot hold is refused until the user allows approximation") {
    const DesktopFixture desktop;
    io::Image image = read_png(extract_cloud_textures(desktop));
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        image.pixels[i] = {static_cast<std::uint8_t>(i % 32 * 8), static_cast<std::uint8_t>(i / 32 % 32 * 8),
                           128, image.pixels[i].a};
    }
    desktop.working_directory.write_file("gradient.png", io::encode_png(image));
    ViewerDriver viewer(desktop, {desktop.get_demo_disc()});
    viewer.press_keys("ctrl+3 ctrl+l");
    viewer.submit_text("6/14/0");
    viewer.press_keys("ctrl+shift+i");
    viewer.submit_text("gradient.png");
    CHECK_THAT(viewer.expect_log_line("error: "), Contains("“Approximate PNG colours”"));
    viewer.press_keys("ctrl+Return");
    viewer.expect_log_line("status: Imported gradient.png into 0006/0014/0000, with approximated colours");
}
