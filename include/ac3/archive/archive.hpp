#pragma once

#include <ac3/archive/index.hpp>
#include <ac3/io/input_file.hpp>

namespace ac3::archive {

/// An open ACE.BPH and ACE.BPB.
struct Archive {
    Archive(SharedBytes index_file, io::RandomAccessPtr body_file);

    /// Reads at most `max_size` stored bytes of a record. Throws FormatError if the record extends past the
    /// end of `body`.
    [[nodiscard]] SharedBytes read_record(std::size_t record_index,
                                          std::size_t max_size = max_record_size) const;

    SharedBytes index_bytes;
    Index index;
    io::RandomAccessPtr body;
};

struct ArchiveFiles {
    Bytes index;
    Bytes body;
};

/// Concatenates `records`, each padded to a sector boundary. The header fields and the high bits of each tag
/// are copied from `template_index`, whose special records are preserved where the matching element of
/// `records` is empty.
[[nodiscard]] ArchiveFiles write_archive(const Index& template_index, std::span<const ByteSpan> records);
[[nodiscard]] ArchiveFiles write_archive(const Index& template_index, std::span<const Bytes> records);

} // namespace ac3::archive
