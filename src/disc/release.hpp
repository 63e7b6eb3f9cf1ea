#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

/// Published identifiers and hashes of the retail discs. docs/discs.md lists the sources.
namespace ac3::disc {

struct Release {
    /// Such as `Japan, disc 1`. Revisions and fan translations share their original's boot file.
    std::string_view name;
    std::string_view boot_file;
    /// The word at offset 8 of ACE.BPH, which this release's executable checks, if it is known.
    std::optional<std::uint32_t> index_code;
};

/// Size and digests of a complete data track, as produced by Track::open_bytes(). Digests are lower case.
struct KnownImage {
    /// Such as `Japan Rev 1, disc 1`.
    std::string_view name;
    std::uint64_t size = 0;
    std::string_view md5;
    /// Empty where none is published.
    std::string_view sha1;
};

/// Digests are empty where none is published.
struct KnownArchive {
    /// `Japan`, `Japan Rev 1`, or a disc of the English translation.
    std::string_view name;
    std::string_view index_md5;
    std::string_view body_md5;
    std::string_view index_sha256;
    std::string_view body_sha256;
};

[[nodiscard]] std::span<const Release> get_releases();
[[nodiscard]] std::span<const KnownImage> get_known_images();
[[nodiscard]] std::span<const KnownArchive> get_known_archives();

/// Returns null if `boot_file` is not that of an Ace Combat 3 release.
[[nodiscard]] const Release* find_release(std::string_view boot_file);

} // namespace ac3::disc
