#include "ac3view/pages_fixture.hpp"

#include "core/text.hpp"
#include "world/map.hpp"
#include "world/pick.hpp"

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;

namespace {

/// Inside the canvas of the Map and Model pages, clear of their badges.
constexpr ScreenRect canvas_rect{300, 90, 630, 540};

struct WorldFixture : PagesFixture {
    [[nodiscard]] world::WorldPtr load_world(const char* key) const {
        const source::SkyEntry entry = source.skies->find_sky(key);
        const std::optional<mission::Mission> mission = source.skies->mission(entry);
        return world::load_world(*io::find_node(source.root, entry.path),
                                 mission.value_or(mission::Mission()));
    }

    /// Draws the mission from the player's start with `ac3tool command render`.
    [[nodiscard]] io::Image render_start(const char* command, const fs::path& image_source,
                                         const char* key) const {
        run_ac3tool_checked({command, "render", image_source, "-m", key, "-o", desktop / "start.png",
                             "--force", "--size", fmt::format("{}x{}", sky_rect.width, sky_rect.height)});
        return read_png(desktop / "start.png");
    }

    /// Returns the value of `option` in the copied render command, or 0 if it is absent.
    double get_camera_option(std::string_view option) {
        viewer.press_keys("ctrl+shift+c");
        const std::string command = viewer.expect_log_line("status: Copied");
        const std::size_t offset = command.find(option);
        return offset == std::string::npos ? 0 : std::stod(command.substr(offset + option.size() + 1));
    }
};

} // namespace

TEST_CASE_METHOD(WorldFixture, "Each mission opens at the player's start, and T hides its world") {
    const io::Image start = render_start("mission", disc, "6");
    const io::Image sky_only = render_start("sky", disc, "6");
    REQUIRE(compute_mean_error(start, sky_only) > 3);
    viewer.expect_sky(render_start("mission", disc, "5"));
    viewer.press_keys("Right");
    viewer.expect_sky(start);
    viewer.press_keys("t Home");
    viewer.expect_sky(sky_only);
    viewer.press_keys("t Home");
    viewer.expect_sky(start);
}

TEST_CASE_METHOD(WorldFixture, "An edit to the fog changes the terrain as it does on a patched disc") {
    run_ac3tool_checked({"sky", "set", disc, "-m", "5", "fogStart=100", "-o", desktop / "fog"});
    run_ac3tool_checked({"patch", disc, desktop / "fog", "-o", desktop / "fog.cue"});
    const io::Image edited = render_start("mission", desktop / "fog.cue", "5");
    REQUIRE(compute_mean_error(edited, render_start("mission", disc, "5")) > 2);
    viewer.press_keys("ctrl+e");
    viewer.type_text("fogStart");
    viewer.press_keys("Tab");
    viewer.submit_text("100");
    viewer.expect_sky(edited);
}

TEST_CASE_METHOD(WorldFixture,
                 "Clicking the terrain names the tile, and leads to its texture and its model") {
    constexpr ScreenPosition ground{500, 620};
    constexpr ScreenPosition model_button{670, 200};
    constexpr ScreenPosition texture_button{740, 200};
    const world::WorldPtr world = load_world("5");
    const sky::View view{.camera = world->get_start_camera().value_or(render::Camera()),
                         .width = sky_rect.width,
                         .height = sky_rect.height};
    const world::PickResult expected =
        world::pick_polygon(*world, view, {ground.x - sky_rect.x, ground.y - sky_rect.y})
            .value_or(world::PickResult());
    REQUIRE(!expected.texture_path.empty());

    click_at(ground);
    CHECK(viewer.expect_log_line("picked: ").contains(expected.name));
    click_at(texture_button);
    CHECK(viewer.expect_log_line("selected: ") == "selected: " + expected.texture_path);
    viewer.press_keys("ctrl+1");
    click_at(model_button);
    CHECK(viewer.expect_log_line("decoded: ") == "decoded: " + expected.model_path);
}

TEST_CASE_METHOD(WorldFixture, "A click on the map moves the camera, with north up and east to the right") {
    const world::MapTransform transform{world::get_default_cells(*load_world("5"))};
    const Size size = transform.get_image_size();
    const Vec3 centre = transform.convert_to_world(Vec2(size.width, size.height) / 2.0);
    viewer.press_keys("ctrl+8");
    // Hide the units, because a click on one selects it.
    click_at({315, 55});
    const int centre_x = sky_rect.x + sky_rect.width / 2;
    const int centre_y = sky_rect.y + sky_rect.height / 2;
    click_at({centre_x, centre_y});
    CHECK(get_camera_option("--east") == Approx(centre.x).margin(1));
    CHECK(get_camera_option("--north") == Approx(centre.z).margin(1));
    click_at({centre_x + 100, centre_y - 200});
    const double east_offset = get_camera_option("--east") - centre.x;
    CHECK(east_offset > mission::TileMap::cell_size);
    CHECK(get_camera_option("--north") - centre.z == Approx(2 * east_offset).margin(2));
}

TEST_CASE_METHOD(WorldFixture, "The Model page orbits, outlines triangles and switches levels of detail") {
    const world::WorldPtr world = load_world("5");
    const auto unit = std::ranges::find_if(world->get_units(), &mission::Unit::has_lod_model);
    REQUIRE(unit != world->get_units().end());
    const auto get_level_path = [&](std::size_t level) {
        const auto model = world->get_content().find_lod_model(unit->model, level);
        return model ? world->get_model_path(*model) : "";
    };
    REQUIRE(get_level_path(0) != get_level_path(2));
    select_node(get_level_path(0));
    viewer.press_keys("ctrl+9");
    viewer.expect_log_line("decoded: " + get_level_path(0));
    const io::Image initial = viewer.capture_rect(canvas_rect);

    expect_change(canvas_rect, [&] { viewer.press_keys("w"); });
    viewer.press_keys("w");
    expect_image(canvas_rect, initial);
    expect_change(canvas_rect, [&] {
        viewer.run_xdotool(
            {"mousemove", "500", "300", "mousedown", "1", "mousemove", "700", "400", "mouseup", "1"});
    });
    viewer.press_keys("Home");
    expect_image(canvas_rect, initial);
    expect_change(canvas_rect, [&] { viewer.press_keys("3"); });
    CHECK(viewer.expect_log_line("decoded: ") == "decoded: " + get_level_path(2));
}

TEST_CASE_METHOD(WorldFixture, "Each slider moves a control surface of the player's aircraft") {
    constexpr ScreenPosition rest_pose_button{1000, 208};
    select_node(find_node_path("player_aircraft"));
    viewer.press_keys("ctrl+9");
    viewer.expect_log_line("decoded: ");
    const io::Image rest_pose = viewer.capture_rect(canvas_rect);
    for (const int slider_y : {84, 115, 146, 177}) {
        CAPTURE(slider_y);
        expect_change(canvas_rect, [&] { click_at({1260, slider_y}); });
        click_at(rest_pose_button);
        expect_image(canvas_rect, rest_pose);
    }
}
