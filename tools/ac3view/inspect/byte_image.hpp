#pragma once

#include "ui/images.hpp"
#include <ac3/core/bytes.hpp>

namespace ac3::view {

/// Shows bytes as an image with a chosen width and element type.
class ByteImageView {
public:
    /// Continues the current toolbar line.
    void draw_controls();
    /// Fills the available region. Returns the bytes of the element that was clicked.
    std::optional<ByteRange> draw(const SharedBytes& bytes, std::size_t selection_start);

private:
    struct Parameters {
        std::size_t type_index = 1;
        int width = 256;
        std::size_t start_offset = 0;

        bool operator==(const Parameters&) const = default;
    };

    Parameters parameters_;
    bool starts_at_selection_ = false;
    /// The inputs that `texture_` was made from.
    Parameters rendered_parameters_;
    SharedBytes rendered_bytes_;
    gl::Texture texture_;
    ui::ZoomView zoom_;
};

} // namespace ac3::view
