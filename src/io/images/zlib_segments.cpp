#include "io/images/zlib_segments.hpp"

#include <ac3/core/error.hpp>

#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include <array>
#include <bit>
#include <utility>

// ISA-L compresses a sky six times as fast as zlib, to a smaller size.
namespace ac3::io {
namespace {

struct DeflateState {
    isal_zstream stream;
    alignas(std::max_align_t) std::array<std::uint8_t, ISAL_DEF_LVL1_DEFAULT> level_buffer;
    std::array<std::uint8_t, 1 << 16> output_buffer;
};

void check_isal_status(int status) {
    if (status != COMP_OK) {
        throw Error("cannot compress an image: ISA-L returned status {}", status);
    }
}

} // namespace

ZlibSegment compress_zlib_segment(ByteSpan data, bool is_last) {
    thread_local const auto state = std::make_unique_for_overwrite<DeflateState>();
    isal_zstream& stream = state->stream;
    isal_deflate_init(&stream);
    stream.level = 1;
    stream.level_buf = state->level_buffer.data();
    stream.level_buf_size = state->level_buffer.size();
    stream.flush = is_last ? NO_FLUSH : SYNC_FLUSH;
    stream.end_of_stream = is_last ? 1 : 0;

    // When ISA-L 2.30 starts without history, its output occasionally depends on memory addresses. The first
    // byte is therefore a stored block, and the dictionary of the rest.
    ZlibSegment segment{{0x00, 0x01, 0x00, 0xFE, 0xFF, data.front()},
                        data.size(),
                        isal_adler32(1, data.data(), data.size()),
                        is_last};
    auto* input = const_cast<std::uint8_t*>(data.data());
    check_isal_status(isal_deflate_set_dict(&stream, input, 1));
    stream.next_in = input + 1;
    stream.avail_in = static_cast<std::uint32_t>(data.size() - 1);
    do {
        stream.next_out = state->output_buffer.data();
        stream.avail_out = state->output_buffer.size();
        check_isal_status(isal_deflate(&stream));
        append_bytes(segment.blocks, {state->output_buffer.data(), stream.next_out});
    } while (stream.avail_in != 0 || stream.internal_state.state != (is_last ? ZSTATE_END : ZSTATE_NEW_HDR));
    return segment;
}

void ZlibSegmentJoiner::append_segment(Bytes& out, const ZlibSegment& segment) {
    if (!std::exchange(has_header_, true)) {
        // Deflate with a 32 KiB window, at the fastest level.
        append_bytes(out, as_bytes("\x78\x01"));
    }
    append_bytes(out, segment.blocks);
    adler32_ = static_cast<std::uint32_t>(
        adler32_combine(adler32_, segment.adler32, static_cast<z_off_t>(segment.uncompressed_size)));
    if (segment.is_last) {
        append_le(out, std::byteswap(adler32_));
    }
}

} // namespace ac3::io
