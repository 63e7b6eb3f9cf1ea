#include "psx/gpu.hpp"
#include "psx/gte.hpp"

#include <catch2/catch.hpp>

#include <cmath>
#include <numbers>

using namespace ac3;

TEST_CASE("The sine tables hold the rounded sine for any angle") {
    for (int angle = -17000; angle < 17000; ++angle) {
        if (psx::get_sin12(angle) != std::lround(4096 * std::sin(std::numbers::pi * angle / 2048)) ||
            psx::get_sin14(angle) != std::lround(16384 * std::sin(std::numbers::pi * angle / 8192))) {
            FAIL("angle " << angle);
        }
    }
    CHECK(psx::get_sin12(std::int64_t{1} << 40 | 1024) == 4096);
}

TEST_CASE("compute_isqrt is exact for small squares and at most 1% low otherwise") {
    for (std::uint32_t root = 0; root < 16; ++root) {
        CHECK(psx::compute_isqrt(root * root) == static_cast<int>(root));
    }
    for (std::uint32_t root = 1000; root < 65536; root += 997) {
        CHECK(psx::compute_isqrt(root * root) <= static_cast<int>(root));
        CHECK(psx::compute_isqrt(root * root) > 0.99 * root);
    }
}

TEST_CASE("The GTE's quotient is within 3 of the real one at every depth") {
    double max_error = 0;
    for (int depth = 149; depth <= 65535; ++depth) {
        max_error =
            std::max(max_error, std::abs(psx::project_point({0, 0, depth}).quotient - 65536.0 * 296 / depth));
    }
    CHECK(max_error < 3);
}

TEST_CASE("project_point rounds down, and marks a saturated point as invalid") {
    const psx::GtePoint point = psx::project_point({100, -100, 4096});
    CHECK((point.x == 7 && point.y == -8 && point.depth == 4096 && point.is_valid));
    CHECK(psx::project_point({0, 0, 149}).is_valid);
    for (const psx::GteVector vector :
         {psx::GteVector(0, 0, 148), {0, 0, -5}, {0, 0, 65536}, {32768, 0, 60000}, {0, 4000, 1000}}) {
        CHECK_FALSE(psx::project_point(vector).is_valid);
    }
    CHECK(psx::project_point({-4000, 0, 1000}).x == -1024);
}

TEST_CASE("A depth cue limits its slope, and is 0 for depths that are out of order") {
    const psx::DepthCue narrow_cue(26000, 26001);
    CHECK(narrow_cue.slope == -32768);
    CHECK(narrow_cue.offset == (1 << 24) + std::int64_t{65536} * 296 * 32768 / 26001);
    for (const psx::DepthCue cue : {psx::DepthCue(0, 100), {100, 100}, {200, 100}, {-5, 100}}) {
        CHECK((cue.slope == 0 && cue.offset == 0));
    }
}

TEST_CASE("A GPU line has one pixel per step, includes both ends, and has a size limit") {
    psx::Vram vram;
    psx::Gpu gpu(vram);
    gpu.set_drawing_area({0, 0, 5, 2});
    gpu.draw_line(psx::Transparency::add, {6, 2, {56, 0, 0}}, {0, 0, {8, 0, 0}});
    gpu.draw_line(psx::Transparency::add, {0, 0, {16, 0, 0}}, {0, 0, {16, 0, 0}});
    gpu.draw_line(psx::Transparency::add, {5, 0, {255, 0, 0}}, {5, 512, {255, 0, 0}});
    std::string rows;
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 7; ++x) {
            rows += std::to_string(vram.at(x, y).word);
        }
        rows += ' ';
    }
    CHECK(rows == "3200000 0034500 0000060 ");
}
