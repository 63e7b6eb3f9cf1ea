#pragma once

#include <ac3/core/bytes.hpp>
#include <ac3/io/image.hpp>

namespace ac3::io {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";
inline constexpr int max_png_dimension = 16384;
inline constexpr std::size_t max_png_pixels = std::size_t{1} << 27;

[[nodiscard]] bool is_png(ByteSpan bytes);
/// Returns an IndexedImage for an indexed PNG, and an RGBA Image for every other colour type.
[[nodiscard]] AnyImage decode_png(ByteSpan bytes);

/// RGB if every pixel is opaque, else RGBA.
[[nodiscard]] Bytes encode_png(const Image& image);
/// Uses 4 bits per pixel for a palette of at most 16 colours, otherwise 8.
[[nodiscard]] Bytes encode_png(const IndexedImage& image);
[[nodiscard]] Bytes encode_png(const AnyImage& any_image);

} // namespace ac3::io
