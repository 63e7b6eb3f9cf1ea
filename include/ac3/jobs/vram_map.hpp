#pragma once

#include <ac3/mission/mission.hpp>

namespace ac3::jobs {

/// The VRAM rectangle of one TIM's pixel block or CLUT block.
struct VramArea {
    std::string path;
    io::Rect rect;
    bool is_palette = false;
};

/// A mission's VRAM contents, with one pixel per 16-bit word.
struct VramMap {
    /// In upload order.
    std::vector<VramArea> areas;
    /// For each word, the index of the last area that covers it, or -1.
    io::Raster<std::int32_t> area_indices;
    /// Each word as a 15-bit colour.
    io::Image raw_image;
    /// Each TIM decoded with its first palette and scaled horizontally to its area.
    io::Image decoded_image;
};

[[nodiscard]] VramMap build_vram_map(const mission::Mission& mission);

} // namespace ac3::jobs
