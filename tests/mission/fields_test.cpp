#include "support/builders.hpp"
#include "support/random.hpp"

#include "mission/edit.hpp"
#include <ac3/core/error.hpp>

#include <catch2/catch.hpp>

#include <numeric>

namespace ac3::test {
namespace {

using Catch::Contains;

/// Each byte holds the low byte of its offset.
Bytes make_sequential_bytes(std::size_t size) {
    Bytes bytes(size);
    std::ranges::iota(bytes, 0);
    return bytes;
}

void check_field_coverage(const std::vector<layout::Field>& fields, std::size_t size) {
    std::size_t next_offset = 0;
    for (const layout::Field& field : fields) {
        REQUIRE(field.offset == next_offset);
        next_offset += field.size();
    }
    CHECK(next_offset == size);
}

mission::SkyFiles apply_assignments(const std::vector<std::string>& assignments) {
    mission::SkyFiles files{make_sequential_bytes(312), make_sequential_bytes(40)};
    for (const std::string& assignment : assignments) {
        mission::assign_field(files, assignment);
    }
    return files;
}

} // namespace

TEST_CASE("The fields cover every byte exactly once for any file size") {
    for (std::size_t size = 0; size < 330; ++size) {
        check_field_coverage(mission::get_sky_fields(size), size);
        check_field_coverage(mission::get_cloud_fields(size), size);
    }
    CHECK(mission::get_sky_fields().back().name == "slot[15].colour");
}

TEST_CASE("Fields are parsed from their documented offsets") {
    const mission::SkyboxFile sky = mission::parse_sky_file(make_sequential_bytes(312));
    CHECK(sky.flags == 0x0302);
    CHECK(sky.ground == PSXRGB{4, 5, 6, 7});
    CHECK(std::array{sky.horizon.r, sky.upper_sun.r, sky.upper_away.r, sky.zenith.r, sky.lower_sun.r,
                     sky.lower_away.r, sky.reflection.r} ==
          std::array<std::uint8_t, 7>{0x08, 0x14, 0x18, 0x1C, 0x24, 0x28, 0x70});
    CHECK(std::array{sky.fog_start, sky.fog_end, sky.lower_y, sky.upper_y, sky.zenith_y, sky.sun_elevation,
                     sky.sun_heading} ==
          std::array<std::int16_t, 7>{0x0D0C, 0x0F0E, 0x1110, 0x2120, 0x2322, 0x3D3C, 0x3F3E});
    CHECK(std::array{sky.flare_mode, sky.sun_visible, sky.layers_on, sky.effect} ==
          std::array<std::uint8_t, 4>{0x6C, 0x6D, 0x6E, 0x6F});
    CHECK(sky.slots[1].colour.r == 0x8C);

    const mission::CloudFile clouds = mission::parse_cloud_file(make_sequential_bytes(40));
    CHECK(std::array{clouds.ring_y, clouds.layers[0].y, clouds.layers[1].y} ==
          std::array<std::int16_t, 3>{0x0B0A, 0x0D0C, 0x1110});
    CHECK(std::array{clouds.layers[1].count, clouds.star_brightness, clouds.layer_tint.r,
                     clouds.layer_subtract, clouds.ring_tint.r, clouds.ring_subtract, clouds.point_count} ==
          std::array<std::uint8_t, 7>{0x12, 0x17, 0x18, 0x1B, 0x1C, 0x1F, 0x20});
}

TEST_CASE("Random sky and cloud files round-trip through parse and write") {
    Random random(6);
    for (int iteration = 0; iteration < 50; ++iteration) {
        const Bytes sky = random.generate_bytes(312);
        const Bytes clouds = random.generate_bytes(40);
        REQUIRE(mission::write_sky_file(mission::parse_sky_file(sky)) == sky);
        REQUIRE(mission::write_cloud_file(mission::parse_cloud_file(clouds)) == clouds);
    }
}

TEST_CASE("A truncated sky header throws, and a truncated cloud file parses as zeros") {
    CHECK(mission::parse_sky_file(make_sequential_bytes(120)).effect == 0x6F);
    CHECK_THROWS_WITH(mission::parse_sky_file(make_sequential_bytes(119)), Contains("at least 120 bytes"));
    CHECK(mission::write_cloud_file(mission::parse_cloud_file(make_sequential_bytes(39))) == Bytes(40));
}

TEST_CASE("An assignment changes its field and no other byte") {
    mission::SkyFiles expected = apply_assignments({});
    std::ranges::copy(Bytes{0xAA, 0xBB, 0xCC}, &expected.sky[0x1C]);
    store_le<std::int16_t>(&expected.sky[0x3E], -1474);
    store_le<std::int16_t>(&expected.sky[0x42], 16);
    store_le<std::int16_t>(&expected.clouds[0x10], -9000);
    CHECK(apply_assignments({"zenith=#aabbcc", "sunHeading=-1474", "sunLight[1]=0x10", "layerY[1]=-9000"}) ==
          expected);
    CHECK(apply_assignments({" ZENITHCOLOR = AABBCC", "sunheading=-1474", "sunLight=0x4140, 16, 0x4544",
                             "layery[1]=-9000"}) == expected);
}

TEST_CASE("The Skies article's multi-field names are assignable") {
    CHECK(apply_assignments({"unknownB=0x00020001"}) == apply_assignments({"fogStart=1", "fogEnd=2"}));
    CHECK(apply_assignments({"unknownA[2]=9"}) == apply_assignments({"flags=0x0309"}));
    CHECK(apply_assignments({"always8[7]=8"}).sky[0x3A] == 8);
}

TEST_CASE("Sky flags, modes and angles are assignable by name and in degrees") {
    CHECK(apply_assignments(
              {"flags=0", "stars=on", "mode=space", "effect=rain", "sunHeading=270deg", "layersOn=off"}) ==
          apply_assignments({"flags=0x103", "effect=2", "sunHeading=3072", "layersOn=0"}));
}

TEST_CASE("An invalid assignment reports the cause") {
    CHECK_THROWS_WITH(apply_assignments({"zenith=blue"}), Contains("#rrggbb"));
    CHECK_THROWS_WITH(apply_assignments({"effect=256"}), "effect must be in the range 0 to 255, not 256");
    CHECK_THROWS_WITH(apply_assignments({"sunLight=1,2"}), "sunLight requires 3 numbers, not 2");
    CHECK_THROWS_WITH(apply_assignments({"sunHeading=1.5"}), Contains("requires integers"));
    CHECK_THROWS_WITH(apply_assignments({"sunLight[3]=1"}), Contains("unknown field"));
    CHECK_THROWS_AS(apply_assignments({"zenith"}), UsageError);
}

} // namespace ac3::test
