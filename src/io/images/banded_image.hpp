#pragma once

#include <ac3/core/bytes.hpp>
#include <ac3/io/image.hpp>
#include <ac3/io/progress.hpp>
#include <ac3/io/size.hpp>

namespace ac3::io {

/// An opaque image that is drawn on demand in bands of whole rows, so that it need not fit in memory.
struct BandedImage {
    Size size;
    std::size_t band_count = 0;
    /// Thread-safe. Band 0 is at the top, and the bands' heights add up to `size.height`.
    std::function<Image(std::size_t band_index)> draw_band;
};

/// `progress` is only polled for cancellation.
[[nodiscard]] Image draw_all_bands(const BandedImage& image, const Progress& progress = {});

/// Draws and compresses the bands on all cores, and passes an RGB PNG to `sink` on the calling thread.
/// `xmp_packet` is metadata in XMP format, or empty.
void write_png(const BandedImage& image, const ByteSink& sink, std::string_view xmp_packet = {});

} // namespace ac3::io
