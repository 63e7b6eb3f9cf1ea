#include "support/builders.hpp"
#include "support/process.hpp"

#include "cli/view_arguments.hpp"
#include "demo/demo.hpp"
#include "sky/export.hpp"
#include <ac3/io/png.hpp>
#include <ac3/source/source.hpp>

#include <catch2/catch.hpp>

using namespace ac3;
using Catch::Contains;
using test::CommandArgument;
namespace fs = std::filesystem;

namespace {

/// Runs the sky commands on `source`, with outputs in a temporary directory.
class SkyCommandFixture {
public:
    void use_demo_disc() {
        io::Progress progress;
        source = demo::write_disc(temporary_directory / "demo", {}, {}, progress);
    }

    [[nodiscard]] test::ProcessResult run_sky_command(const char* subcommand, const char* output,
                                                      std::vector<CommandArgument> options) const {
        options.insert(options.begin(), {"sky", subcommand, source, "-o", temporary_directory / output});
        return test::run_ac3tool(options);
    }

    void run_sky_command_checked(const char* subcommand, const char* output,
                                 const std::vector<CommandArgument>& options) const {
        const test::ProcessResult result = run_sky_command(subcommand, output, options);
        INFO(result.err);
        REQUIRE(result.status == 0);
    }

    [[nodiscard]] io::Image read_image(const fs::path& name) const {
        return io::to_rgba(io::decode_png(test::read_bytes(temporary_directory / name)));
    }

    [[nodiscard]] std::vector<std::string> list_output_files(const char* directory) const {
        std::vector<std::string> names;
        for (const auto& [name, bytes] : test::read_directory(temporary_directory / directory)) {
            names.push_back(name);
        }
        return names;
    }

    [[nodiscard]] sky::SkyPtr open_sky(std::string_view mission) const {
        const source::Source opened_source = source::open(source);
        return opened_source.skies->open(opened_source.skies->find_sky(mission));
    }

    test::TemporaryDirectory temporary_directory;
    fs::path source;
};

} // namespace

TEST_CASE_METHOD(SkyCommandFixture, "sky render defaults to the sun's heading and the smooth style") {
    use_demo_disc();
    run_sky_command_checked("render", "usual.png", {"-m", "7"});
    const sky::SkyPtr sunset = open_sky("7");
    CHECK(read_image("usual.png") == sky::render(*sunset, sky::default_view(*sunset)));

    run_sky_command_checked("render", "console.png",
                            {"-m", "7", "--style", "Console", "--size", "320X240", "--jobs", "1"});
    const io::Image console = read_image("console.png");
    CHECK(std::pair(console.width, console.height) == std::pair(320, 240));
    CHECK(std::ranges::all_of(console.pixels,
                              [](io::Rgba pixel) { return pixel.r == psx::expand_channel(pixel.r >> 3); }));
}

TEST_CASE_METHOD(SkyCommandFixture, "A view round-trips through its command-line arguments") {
    use_demo_disc();
    sky::View view{{-77.7 / 3, 5.1, -12.5, -1234.5, 1e-7, 4321, 80},
                   static_cast<sky::Style>(GENERATE(0, 1, 2)),
                   200,
                   120,
                   2.25};
    view.layers.flare = false;
    view.stored_sky = view.foreground = true;
    view.parallax = 0.3;
    view.motion = {2500, -12};
    view.video_standard = render::VideoStandard::pal;
    const std::vector<std::string> arguments = cli::format_render_arguments(view);
    std::vector<CommandArgument> command_arguments(arguments.begin(), arguments.end());
    command_arguments.insert(command_arguments.end(), {"-m", "11"});
    run_sky_command_checked("render", "view.png", command_arguments);
    CHECK(read_image("view.png") == sky::render(*open_sky("11"), view));
}

TEST_CASE_METHOD(SkyCommandFixture, "Time moves the clouds only together with --speed") {
    use_demo_disc();
    const auto render_clouds = [&](std::vector<CommandArgument> options) {
        options.insert(options.end(),
                       {"-m", "6", "--style", "console", "--heading", "0", "--layers", "clouds", "--force"});
        run_sky_command_checked("render", "clouds.png", options);
        return read_image("clouds.png");
    };
    const io::Image start = render_clouds({});
    const io::Image flown = render_clouds({"--time", "5", "--speed", "600"});
    CHECK(render_clouds({"--time", "5"}) == start);
    CHECK(flown != start);
    CHECK(flown == render_clouds({"--north", "3000"}));
}

TEST_CASE_METHOD(SkyCommandFixture, "The European archive has a PAL frame unless --video selects NTSC") {
    const archive::ArchiveFiles files = test::make_archive({test::make_mission()}, {.release_code = 0x1019});
    temporary_directory.write_file("ACE.BPB", files.body);
    source = temporary_directory.write_file("ACE.BPH", files.index);
    run_sky_command_checked("render", "pal.png", {"-m", "0", "--style", "console"});
    CHECK(read_image("pal.png").height == 256);
    run_sky_command_checked("render", "ntsc.png", {"-m", "0", "--style", "console", "--video", "ntsc"});
    CHECK(read_image("ntsc.png").height == 240);
}

TEST_CASE_METHOD(SkyCommandFixture, "A standalone sky file renders with a missing-texture warning") {
    mission::SkyboxFile file = test::make_valid_sky();
    file.sun_visible = 1;
    file.zenith = {35, 59, 131};
    source = temporary_directory.write_file("dawn.sky", mission::write_sky_file(file));
    const test::ProcessResult result =
        run_sky_command("render", "dawn.png", {"--pitch", "90", "--layers", "gradient,sun"});
    CHECK(result.status == 0);
    CHECK_THAT(result.err, Contains("Textures are missing for the sun"));
    CHECK(read_image("dawn.png").at(640, 360) == io::Rgba{35, 59, 131});
}

TEST_CASE_METHOD(SkyCommandFixture, "Invalid sky options are usage errors and write no output") {
    source = temporary_directory.write_file("a.sky", mission::write_sky_file(test::make_valid_sky()));
    const auto expect_usage_error = [&](const char* subcommand, const std::vector<CommandArgument>& options,
                                        const char* expected_message) {
        const test::ProcessResult result = run_sky_command(subcommand, "out", options);
        CHECK(result.status == 2);
        CHECK_THAT(result.err, Contains(expected_message));
        CHECK_FALSE(fs::exists(temporary_directory / "out"));
    };
    expect_usage_error("render", {"--size", "1920"}, "WxH, such as 1920x1080");
    expect_usage_error("render", {"--size", "0x10"}, "width must be from 1 to 16384");
    expect_usage_error("render", {"--size", "16384x16384"}, "number of pixels");
    expect_usage_error("render", {"--size", "640x480", "--style", "console"}, "always 320x240");
    expect_usage_error("render", {"--fov", "180"}, "field of view must be from 1 to 170");
    expect_usage_error("render", {"--heading", "1e300"}, "heading must be from");
    expect_usage_error("render", {"--speed", "1e300"}, "speed must be from");
    expect_usage_error("render", {"--layers", "moon"}, "unknown layer 'moon'");
    expect_usage_error("export", {"--format", "equirect", "--size", "101"}, "must be even");
    expect_usage_error("export", {"--format", "cubemap", "--size", "100000"}, "from 1 to 8192");
    expect_usage_error("export", {"--format", "wad"}, "--iwad");
    expect_usage_error("export", {"--format", "wad", "--size", "512"}, "always 1024 wide");
    expect_usage_error("export", {"--format", "gltf", "--all", "-m", "5"},
                       "-m and --all are mutually exclusive");
}

TEST_CASE_METHOD(SkyCommandFixture, "An image overwrites a file only with --force, and never its source") {
    const Bytes png = io::encode_png(io::Image(64, 16, {10, 120, 240}));
    source = temporary_directory.write_file("wrap.png", png);
    temporary_directory.write_file("kept.png", "mine");
    temporary_directory.write_file("cube/negz.png", "mine");
    CHECK(run_sky_command("render", "kept.png", {}).status == 1);
    CHECK(run_sky_command("export", "kept.png", {"--format", "equirect"}).status == 1);
    CHECK(test::read_text(temporary_directory / "kept.png") == "mine");
    CHECK(run_sky_command("export", "cube", {"--format", "cubemap"}).status == 1);
    CHECK(list_output_files("cube") == std::vector<std::string>{"negz.png"});
    CHECK(run_sky_command("render", "wrap.png", {"--force"}).status == 1);
    CHECK(run_sky_command("export", "wrap.png", {"--format", "sheet", "--force"}).status == 1);
    CHECK(test::read_bytes(source) == png);

    run_sky_command_checked("export", "kept.png", {"--format", "equirect", "--size", "64", "--force"});
    CHECK(read_image("kept.png") == io::Image(64, 32, {10, 120, 240}));
}

TEST_CASE_METHOD(SkyCommandFixture, "sky export writes one mission in each format") {
    use_demo_disc();
    const sky::SkyPtr noon = open_sky("6");
    const sky::View view{.camera = {.altitude = 5000}};
    const auto export_sky = [&](const char* format, const char* output) {
        run_sky_command_checked("export", output,
                                {"-m", "6", "--format", format, "--size", "128", "--altitude", "5000"});
    };
    export_sky("equirect", "noon.png");
    CHECK(read_image("noon.png") == io::draw_all_bands(sky::make_equirect(*noon, view, 128)));
    export_sky("cubemap", "cube");
    CHECK(list_output_files("cube") ==
          std::vector<std::string>{"negx.png", "negy.png", "negz.png", "posx.png", "posy.png", "posz.png"});
    CHECK(read_image("cube/negy.png") ==
          io::draw_all_bands(sky::make_cube_face_column(*noon, view, 128, 3, 1)));
    export_sky("gltf", "noon.glb");
    CHECK(test::read_bytes(temporary_directory / "noon.glb") == sky::export_gltf(*noon, view, 128, {}));
    export_sky("sheet", "sheet.png");
    CHECK(read_image("sheet.png").width == 128);

    run_sky_command_checked("export", "noon.wad",
                            {"-m", "6", "--format", "wad", "--iwad", "/usr/share/games/doom/freedoom2.wad"});
    CHECK(test::read_text(temporary_directory / "noon.wad").starts_with("PWAD"));
}

TEST_CASE_METHOD(SkyCommandFixture,
                 "sky export names files by record index and is independent of the thread count") {
    use_demo_disc();
    run_sky_command_checked("export", "one", {"--all", "--format", "gltf", "--size", "64", "--jobs", "1"});
    run_sky_command_checked("export", "many", {"--all", "--format", "gltf", "--size", "64"});
    CHECK(list_output_files("one").size() == 9);
    CHECK(list_output_files("one").front() == "0005.glb");
    CHECK(test::read_directory(temporary_directory / "one") ==
          test::read_directory(temporary_directory / "many"));

    run_sky_command_checked("export", "cubes", {"--all", "--format", "cubemap", "--size", "8"});
    CHECK(list_output_files("cubes").size() == 9 * 6);
    CHECK(list_output_files("cubes").back() == "0013/posz.png");

    run_sky_command_checked("export", "sheet.png", {"--format", "sheet", "--size", "600"});
    const io::Image sheet = read_image("sheet.png");
    CHECK(sheet.width == 600);
    CHECK(sheet.height > 3 * 100);
}

TEST_CASE_METHOD(SkyCommandFixture, "A corrupt slot is reported by path and affects only its own sky") {
    const Bytes valid_item = test::compress_ulz(Bytes(4000, 7));
    // The ULZ header declares 312 bytes, the size of a sky file, but the stream encodes only 8.
    Bytes truncated_item = test::compress_ulz(Bytes(8, 7));
    store_le<std::uint16_t>(&truncated_item[4], 312);
    const Bytes sky_file = test::compress_ulz(mission::write_sky_file(test::make_valid_sky()));
    const auto make_mission_with_corrupt_slot = [&](std::size_t slot) {
        std::vector<Bytes> slots(17, valid_item);
        slots[0] = sky_file;
        slots[slot] = truncated_item;
        return test::make_container(slots);
    };
    source = test::write_archive(
        temporary_directory, "game",
        test::make_archive({test::make_text_bytes("none"), test::make_mission(),
                            make_mission_with_corrupt_slot(0), make_mission_with_corrupt_slot(14)}));

    const test::ProcessResult export_all_result =
        run_sky_command("export", "all", {"--all", "--format", "equirect", "--size", "32"});
    CHECK(export_all_result.status == 1);
    CHECK_THAT(export_all_result.err, Contains("0002/0000") && Contains("0003/0014"));
    CHECK(list_output_files("all") == std::vector<std::string>{"0001.png", "0003.png"});

    const test::ProcessResult corrupt_sky_result = run_sky_command("render", "lost.png", {"-m", "2"});
    CHECK(corrupt_sky_result.status == 1);
    CHECK_THAT(corrupt_sky_result.err, Contains("game") && Contains("0002/0000"));
    CHECK_FALSE(fs::exists(temporary_directory / "lost.png"));

    const test::ProcessResult corrupt_texture_result = run_sky_command("render", "partly.png", {"-m", "3"});
    CHECK(corrupt_texture_result.status == 1);
    CHECK_THAT(corrupt_texture_result.err, Contains("0003/0014"));
    CHECK(read_image("partly.png").width == 1280);
}
