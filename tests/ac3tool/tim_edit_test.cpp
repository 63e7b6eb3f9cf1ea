#include "support/process.hpp"

#include "psx/tim_edit.hpp"
#include <ac3/io/png.hpp>

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;
using Catch::Contains;

namespace {

constexpr io::Rgba red{255, 0, 0};
constexpr io::Rgba blue{0, 0, 255};

Bytes make_solid_tim(io::Rgba colour, int x) {
    return psx::make_tim(io::Image(8, 2, colour), {.pixels = {x, x + 1}, .palette = {x + 2, x + 3}});
}

/// Runs `tim COMMAND INPUT -o OUT` with `options`, and returns the contents of OUT.
Bytes run_tim_command(const char* command, const fs::path& input, std::vector<CommandArgument> options) {
    const TemporaryDirectory temporary_directory;
    options.insert(options.begin(), {"tim", command, input, "-o", temporary_directory / "out.tim"});
    run_ac3tool_checked(options);
    return read_bytes(temporary_directory / "out.tim");
}

} // namespace

TEST_CASE("tim from-png creates a TIM, or edits the --like TIM") {
    const TemporaryDirectory temporary_directory;
    const fs::path png = temporary_directory.write_file("red.png", io::encode_png(io::Image(8, 2, red)));
    CHECK(run_tim_command("from-png", png,
                          {"--vram-x", "10", "--vram-y", "11", "--palette-x", "12", "--palette-y", "13"}) ==
          make_solid_tim(red, 10));
    CHECK(get_or_throw(psx::parse_tim(run_tim_command("from-png", png, {"--bpp", "16", "--blended"})))
              .pixels.get_word(0)
              .word == 0x801F);
    CHECK(run_tim_command("from-png", png,
                          {"--like", temporary_directory.write_file("blue.tim", make_solid_tim(blue, 40))}) ==
          make_solid_tim(red, 40));

    const fs::path large = temporary_directory.write_file("large.png", io::encode_png(io::Image(16, 2, red)));
    const ProcessResult result =
        run_ac3tool({"tim", "from-png", large, "--like", temporary_directory / "blue.tim", "-o",
                     temporary_directory / "out.tim"});
    CHECK(result.status == 1);
    CHECK_THAT(result.err, Contains("large.png") && Contains("--resize"));
    CHECK_FALSE(fs::exists(temporary_directory / "out.tim"));
}

TEST_CASE("tim set sets and copies VRAM positions and palettes") {
    const TemporaryDirectory temporary_directory;
    const fs::path tim = temporary_directory.write_file("red.tim", make_solid_tim(red, 10));
    const fs::path reference_tim = temporary_directory.write_file("blue.tim", make_solid_tim(blue, 40));
    CHECK(run_tim_command("set", tim, {"--like", reference_tim}) == make_solid_tim(blue, 40));
    CHECK(run_tim_command("set", tim, {"--palette-from", reference_tim}) == make_solid_tim(blue, 10));
    CHECK(run_tim_command("set", tim, {"--colours", "#0000FF, none"}) == make_solid_tim(blue, 10));
    CHECK(
        run_tim_command("set", tim, {"--vram-from", reference_tim, "--palette-place-from", reference_tim}) ==
        make_solid_tim(red, 40));
    CHECK(get_or_throw(
              psx::parse_tim(run_tim_command("set", tim, {"--vram-from", reference_tim, "--vram-y", "7"})))
              .pixels.rect == io::Rect{40, 7, 2, 2});

    CHECK(run_ac3tool({"tim", "set", tim, "-o", temporary_directory / "out.tim"}).status == 2);
    CHECK(run_ac3tool({"tim", "set", tim, "--like", reference_tim, "-o", reference_tim, "--force"}).status ==
          1);
    CHECK(read_bytes(reference_tim) == make_solid_tim(blue, 40));
}
