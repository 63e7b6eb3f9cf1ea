#pragma once

#include <cstdint>

namespace ac3 {

/// The dimensions of an image or a window.
struct Size {
    int width = 0;
    int height = 0;

    [[nodiscard]] std::uint64_t get_area() const { return static_cast<std::uint64_t>(width) * height; }
    bool operator==(const Size&) const = default;
};

} // namespace ac3
