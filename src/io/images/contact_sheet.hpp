#pragma once

#include <ac3/core/bytes.hpp>
#include <ac3/io/image.hpp>

#include <string>

namespace ac3::io {

/// Inter Regular as an OpenType file, embedded in the library.
[[nodiscard]] ByteSpan get_label_font();

struct LabelledImage {
    std::string label;
    Image image;
};

/// Lays out `images` unscaled, each above its label, in rows of `width` pixels. The sheet is widened if an
/// image does not fit.
[[nodiscard]] Image make_contact_sheet(std::span<const LabelledImage> images, int width,
                                       int label_height = 16);

/// Returns the image width at which `column_count` images fill one row of a sheet of `width` pixels.
[[nodiscard]] int compute_contact_sheet_cell_width(int width, int column_count, int label_height = 16);

} // namespace ac3::io
