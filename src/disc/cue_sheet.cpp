#include "disc/cue_sheet.hpp"

#include "core/text.hpp"
#include "disc/sector.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ac3::disc {
namespace {

/// bchunk finds these keywords anywhere in a line, so they are written in lower case inside other commands.
std::string escape_keywords(std::string line) {
    for (const std::string_view keyword : {"TRACK", "INDEX"}) {
        for (std::size_t offset = 0; (offset = line.find(keyword, offset)) != std::string::npos;) {
            line.replace(offset, keyword.size(), to_lower(keyword));
        }
    }
    return line;
}

} // namespace

const CueIndex& CueTrack::get_start_index() const {
    return *std::ranges::find(indexes, 1, &CueIndex::number);
}

std::optional<std::size_t> CueSheet::find_data_track() const {
    const auto track = std::ranges::find_if(tracks, &CueTrack::is_data);
    return track == tracks.end() ? std::nullopt : std::optional<std::size_t>(track - tracks.begin());
}

std::size_t CueSheet::get_data_file_index() const {
    return tracks[find_data_track().value_or(0)].get_start_index().file_index;
}

std::string CueSheet::serialise() const {
    std::string text;
    const auto write_lines = [&](std::span<const std::string> lines, std::string_view indentation) {
        for (const std::string& line : lines) {
            text.append(indentation).append(escape_keywords(line)).append(line_ending);
        }
    };
    std::optional<std::size_t> current_file_index;
    const auto select_file = [&](std::size_t file_index) {
        if (std::exchange(current_file_index, file_index) != file_index) {
            text +=
                fmt::format("FILE \"{}\" {}{}", files[file_index].name, files[file_index].type, line_ending);
        }
    };
    write_lines(header_lines, "");
    int track_number = 0;
    for (const CueTrack& track : tracks) {
        select_file(track.indexes.front().file_index);
        text += fmt::format("  TRACK {:02} {}{}", ++track_number, track.mode, line_ending);
        write_lines(track.leading_lines, "    ");
        for (const CueIndex& index : track.indexes) {
            select_file(index.file_index);
            text +=
                fmt::format("    INDEX {:02} {}{}", index.number, format_cue_time(index.sector), line_ending);
        }
        write_lines(track.trailing_lines, "    ");
    }
    return text;
}

std::string make_single_track_cue_sheet(std::string_view file_name, std::string_view mode) {
    return CueSheet{.files = {{std::string(file_name)}},
                    .tracks = {{.mode = std::string(mode), .indexes = {{1}}}}}
        .serialise();
}

std::string format_cue_time(std::uint64_t sector_count) {
    const std::uint64_t seconds = sector_count / sectors_per_second;
    return fmt::format("{:02}:{:02}:{:02}", seconds / 60, seconds % 60, sector_count % sectors_per_second);
}

} // namespace ac3::disc
