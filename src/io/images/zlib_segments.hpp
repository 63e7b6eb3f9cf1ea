#pragma once

#include <ac3/core/bytes.hpp>

/// A zlib stream whose segments are compressed independently, and therefore in parallel.
namespace ac3::io {

struct ZlibSegment {
    /// Byte-aligned deflate blocks without back-references to another segment.
    Bytes blocks;
    std::size_t uncompressed_size = 0;
    std::uint32_t adler32 = 1;
    bool is_last = false;
};

/// `data` must not be empty.
[[nodiscard]] ZlibSegment compress_zlib_segment(ByteSpan data, bool is_last);

class ZlibSegmentJoiner {
public:
    /// Appends the stream's next `segment` to `out`, with the header before the first segment and the
    /// checksum after the last.
    void append_segment(Bytes& out, const ZlibSegment& segment);

private:
    bool has_header_ = false;
    std::uint32_t adler32_ = 1;
};

} // namespace ac3::io
