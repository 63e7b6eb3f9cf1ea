#include "support/builders.hpp"
#include "support/images.hpp"
#include "support/process.hpp"

using namespace ac3;

namespace {

struct SkyFileFixture {
    SkyFileFixture() {
        mission::SkyboxFile sky = test::make_valid_sky();
        sky.sun_heading = -1024;
        sky.lower_sun = {250, 100, 0};
        sky.zenith = {35, 59, 131};
        source = directory.write_file("a.sky", mission::write_sky_file(sky));
    }

    [[nodiscard]] test::ProcessResult run_export(const char* format, const char* size,
                                                 const std::filesystem::path& output) const {
        return test::run_ac3tool({"sky", "export", source, "--format", format, "--size", size, "-o", output});
    }

    [[nodiscard]] io::Image read_image(const std::filesystem::path& name) const {
        return io::to_rgba(io::decode_png(test::read_bytes(directory / name)));
    }

    test::TemporaryDirectory directory;
    std::filesystem::path source;
};

} // namespace

TEST_CASE_METHOD(SkyFileFixture, "ExifTool reads a panorama's GPano metadata") {
    REQUIRE(run_export("equirect", "64", directory / "a.png").status == 0);
    CHECK(test::run_program_checked(
              {"exiftool", "-S", "-sort", "-validate", "-XMP-GPano:all", directory / "a.png"}) ==
          "CroppedAreaImageHeightPixels: 32\nCroppedAreaImageWidthPixels: 64\n"
          "CroppedAreaLeftPixels: 0\nCroppedAreaTopPixels: 0\nFullPanoHeightPixels: 32\nFullPanoWidthPixels: "
          "64\n"
          "InitialViewHeadingDegrees: 270\nPoseHeadingDegrees: 0\nProjectionType: equirectangular\n"
          "UsePanoramaViewer: True\nValidate: OK\n");
    CHECK(run_export("equirect", "64", "-").out == test::read_text(directory / "a.png"));
}

TEST_CASE_METHOD(SkyFileFixture, "A cube map in one image is a column of the directory's six faces") {
    REQUIRE(run_export("cubemap", "24", directory / "faces").status == 0);
    REQUIRE(run_export("cubemap", "24", directory / "column.PNG").status == 0);
    io::Image expected(24, 6 * 24);
    expected.pixels.clear();
    for (const char* name : {"posx.png", "negx.png", "posy.png", "negy.png", "posz.png", "negz.png"}) {
        expected.pixels.append_range(read_image(std::filesystem::path("faces") / name).pixels);
    }
    CHECK(read_image("column.PNG") == expected);
    CHECK(expected.at(12, 2 * 24 + 12) == io::Rgba{35, 59, 131});

    const test::ProcessResult result = run_export("cubemap", "4096", directory / "large.png");
    CHECK(result.status == 2);
    CHECK_THAT(result.err, Catch::Contains("at most 2730"));
}
