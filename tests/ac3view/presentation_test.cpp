#include "ac3view/pages_fixture.hpp"

#include "model/camera_controller.hpp"

#include <catch2/catch.hpp>

namespace ac3::test {

TEST_CASE_METHOD(PagesFixture, "A screenshot is rendered at the typed size, and an invalid size is refused") {
    viewer.press_keys("F12 Tab");
    viewer.submit_text("20000x100");
    CHECK_THAT(viewer.expect_log_line("refused: Size: "), Catch::Contains("16384"));
    viewer.press_keys("Escape F12 Tab");
    viewer.submit_text("300x500");
    viewer.expect_log_line("status: Saved the screenshot");
    run_ac3tool_checked(
        {"mission", "render", disc, "-m", "5", "--size", "300x500", "-o", desktop / "expected.png"});
    CHECK(read_png(desktop / "0005.png") == read_png(desktop / "expected.png"));
}

TEST_CASE_METHOD(PagesFixture, "F11 fills the screen with the sky, and Escape restores the panes") {
    constexpr ScreenRect screen_rect{0, 0, 1280, 720};
    run_ac3tool_checked(
        {"mission", "render", disc, "-m", "5", "--size", "1280x720", "-o", desktop / "expected.png"});
    const io::Image page = viewer.capture_rect(page_rect);
    viewer.press_keys("F11");
    viewer.expect_log_line("full screen: on");
    CHECK(compute_mean_error(viewer.capture_rect(screen_rect), read_png(desktop / "expected.png")) < 1.5);
    viewer.press_keys("Escape");
    viewer.expect_log_line("full screen: off");
    expect_image(page_rect, page);
}

TEST_CASE_METHOD(PagesFixture, "The window takes degrees and names, and echoes each change in both units") {
    viewer.set_field("sunHeading", "270deg");
    viewer.set_field("effect", "snow");
    CHECK_THAT(viewer.read_log(),
               Catch::Contains("°) -> 3072 (270°)\n") && Catch::Contains(") -> 3 (snow)\n"));
}

TEST_CASE_METHOD(PagesFixture, "A cube map is exported as one image by default") {
    constexpr ScreenPosition cube_map_button{530, 297};
    viewer.press_keys("ctrl+shift+e");
    viewer.type_text("16");
    click_at(cube_map_button);
    viewer.press_keys("Return Return");
    viewer.expect_log_line("status: Exported");
    CHECK(read_png(desktop / "0005-cubemap.png").height == 6 * 16);
}

TEST_CASE("Flying sets the view's motion and advances its time, and playing leaves the camera still") {
    view::CameraController controller;
    controller.advance_time(2, {.forward = 1});
    CHECK(controller.view.motion == sky::CameraMotion{controller.speed, 0});
    CHECK(controller.view.camera.north == Approx(2 * controller.speed));
    const render::Camera camera = controller.view.camera;
    controller.is_playing = true;
    controller.advance_time(1, {});
    CHECK(controller.view.motion == sky::CameraMotion());
    CHECK(controller.view.camera == camera);
    CHECK(controller.view.time == 3);
}

} // namespace ac3::test
