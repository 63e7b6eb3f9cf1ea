#pragma once

#include <ac3/core/bytes.hpp>

#include <optional>
#include <string>

namespace ac3::disc {

inline constexpr std::size_t max_cue_sheet_size = 1 << 20;
/// Limit on each of the file count, the track count and the index count per track, as on a CD.
inline constexpr std::size_t max_cue_entries = 100;

struct CueFile {
    /// The bytes from the FILE line, which may not be UTF-8.
    std::string name;
    /// In upper case.
    std::string type = "BINARY";
};

struct CueIndex {
    int number = 0;
    /// Relative to the start of file `file_index`. The indexes of one track can be in different files.
    std::uint32_t sector = 0;
    std::size_t file_index = 0;
};

struct CueTrack {
    int number = 0;
    /// In upper case: `MODE2/2352` or `AUDIO`.
    std::string mode;
    std::size_t sector_size = 0;
    std::vector<CueIndex> indexes;
    /// Other commands, such as PREGAP and REM, before and after the first INDEX.
    std::vector<std::string> leading_lines;
    std::vector<std::string> trailing_lines;

    [[nodiscard]] bool is_data() const { return mode != "AUDIO" && mode != "CDG"; }
    /// Returns INDEX 01, which every track of a CueSheet has.
    [[nodiscard]] const CueIndex& get_start_index() const;
};

/// The track list of a disc, read from a cue sheet or converted from another descriptor.
struct CueSheet {
    /// The commands before the first track, other than FILE.
    std::vector<std::string> header_lines;
    std::vector<CueFile> files;
    std::vector<CueTrack> tracks;
    std::string line_ending = "\r\n";
    /// The first error outside the first data track. If set, `tracks` is incomplete.
    std::string track_error;

    /// Returns the index in `tracks` of the first data track.
    [[nodiscard]] std::optional<std::size_t> find_data_track() const;
    /// Returns the index in `files` of the file that holds the first data track.
    [[nodiscard]] std::size_t get_data_file_index() const;
    /// Returns the strict form that chdman and bchunk read: upper-case commands, quoted names, and tracks
    /// numbered from 1.
    [[nodiscard]] std::string serialise() const;
};

/// Heuristic: whether `prefix`, the start of a file, contains a FILE or TRACK line.
[[nodiscard]] bool is_cue_sheet(ByteSpan prefix);
/// Throws FormatError with the line number, unless the error leaves the first data track usable.
[[nodiscard]] CueSheet parse_cue_sheet(ByteSpan bytes);
/// Returns a FILE, a TRACK and an INDEX line.
[[nodiscard]] std::string make_single_track_cue_sheet(std::string_view file_name, std::string_view mode);
/// Returns minutes, seconds and frames, such as `00:02:00`.
[[nodiscard]] std::string format_cue_time(std::uint64_t sector_count);

} // namespace ac3::disc
