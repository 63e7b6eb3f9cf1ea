#pragma once

#include <ac3/jobs/verify.hpp>

namespace ac3::jobs {

/// A digest is empty if its file is absent or not fully readable.
struct Digests {
    std::string image_md5, image_sha1, index_md5, index_sha256, body_md5, body_sha256;
};

using ChunkInspector = std::function<void(std::uint64_t offset, ByteSpan chunk)>;

/// Passes each readable chunk of a disc's data track to `inspect_image_chunk`, in order. A chunk starts at a
/// sector boundary. Hashing cannot use all threads, so `concurrent_job` runs on the idle ones.
[[nodiscard]] Digests compute_digests(const source::Source& source, io::Progress& progress,
                                      const ChunkInspector& inspect_image_chunk,
                                      const std::function<void(io::Progress&)>& concurrent_job);

/// Adds the digests to `report`, with the published dump or archive that they match.
void compare_digests(const source::Source& source, const Digests& digests, VerifyReport& report);

} // namespace ac3::jobs
