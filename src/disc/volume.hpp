#pragma once

#include "disc/track.hpp"

/// The ISO 9660 file system, with the XA attributes that PlayStation discs add.
namespace ac3::disc {

inline constexpr std::size_t max_disc_entries = 200'000;
inline constexpr std::uint64_t max_directory_bytes = std::uint64_t{64} << 20;

enum class EntryKind {
    directory,
    file,
    /// Has the Form 2 or interleaved XA attribute: audio or video.
    stream,
    /// References a CD audio track and has no sectors in the data track.
    audio_track,
};

struct Entry {
    /// Such as `DOC/README.TXT`: no `;1` suffix, escaped by io::escape_file_name(), unique ignoring case.
    std::string path;
    EntryKind kind = EntryKind::file;
    std::uint32_t sector = 0;
    /// From the directory record, which counts 2048 bytes per sector even for a stream.
    std::uint32_t size = 0;
    /// Position of the directory record, as passed to Track::read_data().
    std::uint64_t record_position = 0;
    /// Indexes into Volume::entries.
    std::vector<std::size_t> children;
    /// Why the entry is unreadable, or empty. Truncation of a file is detected on read instead.
    std::string diagnostic;

    [[nodiscard]] std::uint64_t get_sector_count() const {
        return divide_round_up<std::uint64_t>(size, block_size);
    }
    [[nodiscard]] std::string_view get_name() const {
        return std::string_view(path).substr(path.rfind('/') + 1);
    }
};

struct Volume {
    /// Printable ASCII.
    std::string system_name;
    std::string name;
    std::uint32_t sector_count = 0;
    /// Index 0 is the root. A partly corrupt directory has a placeholder child with a `diagnostic`.
    std::vector<Entry> entries;

    /// Case-insensitive; accepts `/` or `\` as the separator and an optional `;1`. Returns null if not found.
    [[nodiscard]] const Entry* find_entry(std::string_view path) const;
};

inline constexpr std::uint32_t primary_descriptor_sector = 16;

/// Throws LimitError if max_disc_entries, max_directory_bytes or io::max_levels is exceeded.
[[nodiscard]] Volume read_volume(const Track& track,
                                 std::uint32_t descriptor_sector = primary_descriptor_sector);

} // namespace ac3::disc
