#pragma once

#include "support/files.hpp"

#include <ac3/io/output.hpp>
#include <ac3/io/png.hpp>

#include <catch2/catch.hpp>

#include <algorithm>
#include <cstdlib>

namespace ac3::test {

/// Whether AC3_UPDATE_REFERENCES is set, which regenerates the reference images and tables.
[[nodiscard]] inline bool should_update_references() {
    return std::getenv("AC3_UPDATE_REFERENCES") != nullptr;
}

/// The maximum absolute difference over the four channels.
[[nodiscard]] inline int compute_max_difference(io::Rgba a, io::Rgba b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

/// The mean absolute difference over all pixels and colour channels.
[[nodiscard]] inline double compute_mean_difference(const io::Image& a, const io::Image& b) {
    if (a.width != b.width || a.height != b.height) {
        throw std::runtime_error("cannot compare images of different dimensions");
    }
    double sum = 0;
    const io::Rgba* other = b.pixels.data();
    for (const io::Rgba pixel : a.pixels) {
        sum += std::abs(pixel.r - other->r) + std::abs(pixel.g - other->g) + std::abs(pixel.b - other->b);
        ++other;
    }
    return sum / (3.0 * static_cast<double>(a.pixels.size()));
}

[[nodiscard]] inline std::size_t count_black_pixels(const io::Image& image) {
    return std::ranges::count(image.pixels, io::Rgba{});
}

/// Compares `image` with `testdata/NAME.png`. The tolerance allows for last-digit differences between maths
/// libraries, but for no visible change.
inline void check_against_reference(const io::Image& image, const std::string& name) {
    const std::filesystem::path file = get_project_path("testdata") / (name + ".png");
    if (should_update_references()) {
        io::write_file(file, io::encode_png(image), {.force = true});
    }
    const io::Image reference = io::to_rgba(io::decode_png(read_bytes(file)));
    INFO(name << ": if the change is intended, run with AC3_UPDATE_REFERENCES=1 and review the new image");
    CHECK(count_black_pixels(reference) < reference.pixels.size() - 20);
    CHECK(compute_mean_difference(image, reference) < 0.003);
}

} // namespace ac3::test
