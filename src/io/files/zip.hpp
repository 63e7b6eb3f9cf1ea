#pragma once

#include <ac3/core/bytes.hpp>

#include <map>
#include <string>

/// Zip files in memory. Entries are compressed and decompressed separately, so threads can share that work.
namespace ac3::io {

struct ZipEntry {
    SharedBytes stored;
    /// Of the decompressed content.
    std::uint64_t size = 0;
    std::uint32_t crc = 0;
    bool is_deflated = false;
    bool has_utf8_name = true;
};

/// Keyed by relative, `/`-separated name. The name of a directory ends in `/`, and its entry is optional.
using ZipEntries = std::map<std::string, ZipEntry, std::less<>>;

[[nodiscard]] bool is_zip(ByteSpan prefix);
/// Throws FormatError for a corrupt file or an entry name that escapes the root, and LimitError past the
/// limits of a tree.
[[nodiscard]] ZipEntries parse_zip(const SharedBytes& file);
/// Writes the entries in name order and without timestamps.
[[nodiscard]] Bytes build_zip(const ZipEntries& entries);

[[nodiscard]] ZipEntry compress_zip_entry(Bytes content);
/// Throws FormatError if the content does not have the entry's size and CRC.
[[nodiscard]] SharedBytes decompress_zip_entry(const ZipEntry& entry);

} // namespace ac3::io
