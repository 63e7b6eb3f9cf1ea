#include "support/builders.hpp"
#include "support/images.hpp"
#include "support/process.hpp"

#include <cstring>

#include <fmt/format.h>

using namespace ac3;
using Catch::Contains;
using test::CommandArgument;
namespace fs = std::filesystem;

namespace {

/// Renders a sky whose colour depends on the heading, with `output` as the working directory.
class ClipFixture {
public:
    ClipFixture() {
        io::Image image(64, 16, {200, 60, 40});
        for (int y = 0; y < image.height; ++y) {
            std::fill_n(&image.at(0, y), image.width / 2, io::Rgba{30, 120, 220});
        }
        source = inputs.write_file("sky.png", io::encode_png(image));
    }

    [[nodiscard]] test::ProcessResult run_render(const std::vector<CommandArgument>& options,
                                                 std::vector<CommandArgument> command = {}) const {
        command.insert(command.end(), {test::get_built_program_path("ac3tool"), "sky", "render", source});
        command.append_range(options);
        return test::run_program(command, output.get_path());
    }

    void run_render_checked(const std::vector<CommandArgument>& options) const {
        const test::ProcessResult result = run_render(options);
        INFO(result.err);
        REQUIRE(result.status == 0);
    }

    /// Returns a command prefix under which `ffmpeg` is the shell script `script`.
    [[nodiscard]] std::vector<CommandArgument> install_mock_ffmpeg(const std::string& script) const {
        fs::permissions(inputs.write_file("bin/ffmpeg", "#!/bin/sh\n" + script), fs::perms::owner_all);
        fs::create_directory(inputs / "tmp");
        return {"env", fmt::format("PATH={}:/usr/bin:/bin", (inputs / "bin").string()),
                "TMPDIR=" + (inputs / "tmp").string()};
    }

    test::TemporaryDirectory inputs;
    test::TemporaryDirectory output;
    fs::path source;
};

} // namespace

TEST_CASE_METHOD(ClipFixture, "Each numbered frame of a clip is the still image at its time") {
    source = inputs.write_file("a.sky", mission::write_sky_file(test::make_valid_sky()));
    const auto run_flight = [&](std::vector<CommandArgument> options) {
        options.insert(options.end(),
                       {"--size", "40x30", "--pitch", "10", "--speed", "9000", "--turn-rate", "40"});
        run_render_checked(options);
    };
    run_flight({"--duration", "2.5s", "--fps", "16", "-o", "frames"});
    const std::map<std::string, Bytes> frames = test::read_directory(output / "frames");
    REQUIRE(frames.size() == 40);
    run_flight({"--time", "2.25", "-o", "still.png"});
    CHECK(frames.at("00036.png") == test::read_bytes(output / "still.png"));
    CHECK(frames.at("00036.png") != frames.at("00000.png"));
}

TEST_CASE_METHOD(ClipFixture, "A video has the clip's frames and colours, whatever its name and size") {
    const auto [name, width, height] = GENERATE(table<const char*, int, int>(
        {{"-x.mp4", 34, 22}, {"concat:a b;$(c)%d.WEBM", 33, 21}, {"pipe:1.gif", 33, 21}}));
    run_render_checked({"--size", "33x21", "--fov", "20", "--heading", "90", "--turn-rate", "360",
                        "--duration", "0.6", "--fps", "10", std::string("--output=") + name});
    REQUIRE(test::read_directory(output.get_path()).size() == 1);
    const std::string pixels = test::run_program_checked(
        {"ffmpeg", "-i", "file:" + (output / name).string(), "-f", "rawvideo", "-pix_fmt", "rgba", "-"});
    io::Image frames(width, 6 * height);
    REQUIRE(pixels.size() == 4 * frames.pixels.size());
    std::memcpy(static_cast<void*>(frames.pixels.data()), pixels.data(), pixels.size());
    CHECK(test::compute_max_difference(frames.at(16, 10), {200, 60, 40}) <= 4);
    CHECK(test::compute_max_difference(frames.at(16, 5 * height + 10), {30, 120, 220}) <= 4);
}

TEST_CASE_METHOD(ClipFixture, "A clip has the game's frame rate and the console's size by default") {
    run_render_checked({"--style", "console", "--video", "pal", "--duration", "0.2", "-o", "pal.mp4"});
    CHECK(test::run_program_checked({"ffprobe", "-show_entries", "stream=width,height,r_frame_rate,nb_frames",
                                     "-of", "csv=p=0", output / "pal.mp4"}) == "320,256,25/1,5\n");
}

TEST_CASE_METHOD(ClipFixture, "Invalid clip options are usage errors and write no output") {
    const auto expect_usage_error = [&](const std::vector<CommandArgument>& options,
                                        const char* expected_message) {
        const test::ProcessResult result = run_render(options);
        CHECK(result.status == 2);
        CHECK_THAT(result.err, Contains(expected_message));
        CHECK(fs::is_empty(output.get_path()));
    };
    expect_usage_error({"-o", "a.mp4"}, "add --duration");
    expect_usage_error({"-o", "a.png", "--fps", "30"}, "add --duration");
    expect_usage_error({"-o", "a.png", "--duration", "1"}, ".mp4, .webm, .gif");
    expect_usage_error({"-o", "-", "--duration", "1"}, "standard output");
    expect_usage_error({"-o", "a", "--duration", "0"}, "--duration must be above 0");
    expect_usage_error({"-o", "a", "--duration", "1e300"}, "100000 frames");
    expect_usage_error({"-o", "a", "--duration", "1", "--fps", "0"}, "from 1 to 240");
    expect_usage_error({"-o", "a.gif", "--duration", "1", "--fps", "60"}, "from 1 to 50");
    expect_usage_error({"-o", "a", "--duration", "9", "--speed", "1e9"}, "must be from");
}

TEST_CASE_METHOD(ClipFixture, "A clip replaces files only with --force, and never joins a longer clip") {
    const auto render_frames = [&](const char* duration, const char* flag) {
        return run_render({"--size", "8x8", "--fps", "1", "--duration", duration, "-o", "take.1/", flag});
    };
    CHECK(render_frames("2", "--foreground").status == 0);
    CHECK_THAT(render_frames("3", "--foreground").err, Contains("00000.png exists"));
    CHECK_THAT(render_frames("1", "--force").err, Contains("00001.png, a frame of a longer clip"));
    CHECK(render_frames("3", "--force").status == 0);
    CHECK(test::read_directory(output / "take.1").size() == 3);

    output.write_file("kept.mp4", "mine");
    CHECK_THAT(run_render({"--duration", "1", "-o", "kept.mp4"}).err, Contains("kept.mp4 exists"));
    CHECK(test::read_text(output / "kept.mp4") == "mine");
}

TEST_CASE_METHOD(ClipFixture, "A missing ffmpeg is named, and numbered frames do not need it") {
    const std::vector<CommandArgument> empty_path{"env", "PATH=" + inputs.get_path().string()};
    const test::ProcessResult result = run_render({"--duration", "1", "-o", "new/a.webm"}, empty_path);
    CHECK(result.status == 1);
    CHECK_THAT(result.err, Contains("needs the program ffmpeg on PATH"));
    CHECK(fs::is_empty(output.get_path()));
    CHECK(run_render({"--duration", "0.01", "--size", "8x8", "-o", "frames"}, empty_path).status == 0);
}

TEST_CASE_METHOD(ClipFixture, "A failed or interrupted ffmpeg leaves no file") {
    const auto [script, expected_message] = GENERATE(table<const char*, const char*>(
        {{"echo 'Unknown encoder' >&2; exit 1", "ffmpeg cannot encode the .mp4 file: Unknown encoder"},
         {"cat >/dev/null; echo 'No space left' >&2; exit 1", "No space left"},
         {"exit 0", "exited without an error message"},
         {"kill -KILL $$", "terminated by signal 9"},
         {"kill -TERM $PPID; exec sleep 1000", "interrupted"}}));
    // The last argument is `file:` and the output's path.
    const std::string write_partial_file = "for last; do :; done; echo partial >\"${last#file:}\"\n";
    output.write_file("kept.mp4", "mine");
    const test::ProcessResult result =
        run_render({"--duration", "0.2", "--size", "320x240", "--force", "-o", "kept.mp4"},
                   install_mock_ffmpeg(write_partial_file + script));
    CHECK(result.status != 0);
    CHECK_THAT(result.err, Contains(expected_message));
    CHECK(test::read_directory(output.get_path()) ==
          std::map<std::string, Bytes>{{"kept.mp4", to_bytes(as_bytes("mine"))}});
    CHECK(fs::is_empty(inputs / "tmp"));
}
