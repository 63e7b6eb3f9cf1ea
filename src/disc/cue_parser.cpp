#include "disc/cue_sheet.hpp"

#include "core/encoding.hpp"
#include "core/text.hpp"
#include "disc/cue_files.hpp"
#include "disc/sector.hpp"
#include <ac3/core/error.hpp>

#include <algorithm>
#include <array>

namespace ac3::disc {
namespace {

using Tokens = std::vector<std::string_view>;

constexpr std::string_view whitespace = " \t";

constexpr std::array<std::pair<std::string_view, std::size_t>, 12> track_modes{
    {{"AUDIO", raw_sector_size},
     {"CDG", frame_size},
     {"MODE1/2048", block_size},
     {"MODE1/2352", raw_sector_size},
     {"MODE1/2448", frame_size},
     {"MODE2/2048", block_size},
     {"MODE2/2324", form2_block_size},
     {"MODE2/2336", xa_sector_size},
     {"MODE2/2352", raw_sector_size},
     {"MODE2/2448", frame_size},
     {"CDI/2336", xa_sector_size},
     {"CDI/2352", raw_sector_size}}};

std::string_view join_adjacent_views(std::string_view first, std::string_view last) {
    return {first.data(), last.data() + last.size()};
}

CueFile parse_file_line(const Tokens& tokens) {
    constexpr std::array<std::string_view, 6> file_types{"BINARY", "MOTOROLA", "WAVE", "AIFF", "MP3", "FLAC"};
    const std::string_view remaining = join_adjacent_views(tokens[1], tokens.back());
    const std::string type = to_upper(tokens.back().substr(tokens.back().rfind('"') + 1));
    const bool has_type = std::ranges::contains(file_types, type);
    std::string_view name = remaining;
    if (remaining.starts_with('"') && remaining.rfind('"') != 0) {
        name = remaining.substr(0, remaining.rfind('"') + 1);
    } else if (has_type && tokens.size() > 2) {
        name = join_adjacent_views(tokens[1], tokens[tokens.size() - 2]);
    }
    name = strip_quotes(name);
    return {std::string(name), has_type ? type : to_lower(name).ends_with(".wav") ? "WAVE" : "BINARY"};
}

int parse_number(std::string_view token, std::string_view field_name, int maximum) {
    const std::optional<std::int64_t> number = parse_integer(token);
    if (!number || *number < 0 || *number > maximum) {
        throw FormatError("{} is '{}', expected an integer from 0 to {}", field_name,
                          escape_for_message(token), maximum);
    }
    return static_cast<int>(*number);
}

std::uint32_t parse_time(std::string_view token) {
    const Tokens parts = split_text(token, ":");
    if (parts.size() != 3) {
        throw FormatError("invalid time '{}'; expected minutes:seconds:frames, such as 00:02:00",
                          escape_for_message(token));
    }
    const int minutes = parse_number(parts[0], "the minutes field", 999);
    const int seconds = parse_number(parts[1], "the seconds field", 59);
    return (minutes * 60 + seconds) * sectors_per_second + parse_number(parts[2], "the frames field", 74);
}

/// Returns a line other than FILE, TRACK and INDEX in strict form. Free text becomes a comment.
std::string normalise_other_line(const Tokens& tokens) {
    constexpr std::array<std::string_view, 8> keywords{"REM",  "CATALOG", "CDTEXTFILE", "FLAGS",
                                                       "ISRC", "TITLE",   "PERFORMER",  "SONGWRITER"};
    const std::string keyword = to_upper(tokens[0]);
    if ((keyword == "PREGAP" || keyword == "POSTGAP") && tokens.size() > 1) {
        return fmt::format("{} {}", keyword, format_cue_time(parse_time(tokens[1])));
    }
    const std::string_view line = join_adjacent_views(tokens.front(), tokens.back());
    return std::ranges::contains(keywords, keyword)
               ? fmt::format("{}{}", keyword, line.substr(keyword.size()))
               : fmt::format("REM {}", line);
}

void check_entry_limit(std::size_t count, std::string_view keyword) {
    if (count >= max_cue_entries) {
        throw LimitError("the cue sheet exceeds the limit of {} {} lines", max_cue_entries, keyword);
    }
}

bool has_start_index(const CueTrack& track) {
    return std::ranges::contains(track.indexes, 1, &CueIndex::number);
}

class CueSheetParser {
public:
    void parse_line(std::size_t line_number, const Tokens& tokens) {
        try {
            dispatch_line(tokens);
        } catch (const FormatError& error) {
            record_error(fmt::format("line {}: {}", line_number, error.what()));
        }
    }

    CueSheet finish() {
        validate_last_track();
        std::erase_if(sheet_.tracks,
                      [](const CueTrack& track) { return track.mode.empty() || !has_start_index(track); });
        if (!sheet_.track_error.empty() && !sheet_.find_data_track()) {
            throw FormatError("{}", sheet_.track_error);
        }
        if (sheet_.tracks.empty()) {
            throw FormatError(
                "the cue sheet has no FILE line followed by a TRACK line; open the BIN directly");
        }
        return std::move(sheet_);
    }

private:
    void dispatch_line(const Tokens& tokens) {
        const std::string keyword = to_upper(tokens[0]);
        if (keyword == "FILE" && tokens.size() > 1) {
            pending_file_ = parse_file_line(tokens);
        } else if (keyword == "TRACK" && (pending_file_ || !sheet_.files.empty())) {
            parse_track(tokens);
        } else if (keyword == "INDEX" && !sheet_.tracks.empty()) {
            parse_index(tokens);
        } else if (sheet_.tracks.empty()) {
            sheet_.header_lines.push_back(normalise_other_line(tokens));
        } else {
            CueTrack& track = sheet_.tracks.back();
            (track.indexes.empty() ? track.leading_lines : track.trailing_lines)
                .push_back(normalise_other_line(tokens));
        }
    }

    /// Throws if the error is in the first data track, which must not be replaced by a later one.
    void record_error(const std::string& message) {
        const auto data_track = std::ranges::find_if(
            sheet_.tracks, [](const CueTrack& track) { return !track.mode.empty() && track.is_data(); });
        if (data_track != sheet_.tracks.end() && !has_start_index(*data_track)) {
            throw FormatError("{}", message);
        }
        if (sheet_.track_error.empty()) {
            sheet_.track_error = message;
        }
    }

    void validate_last_track() {
        if (!sheet_.tracks.empty() && !has_start_index(sheet_.tracks.back())) {
            record_error(fmt::format("track {} has no INDEX 01; add one, such as INDEX 01 00:00:00",
                                     sheet_.tracks.back().number));
        }
    }

    void parse_track(const Tokens& tokens) {
        validate_last_track();
        check_entry_limit(sheet_.tracks.size(), "TRACK");
        // Added before validation, so that the indexes of an invalid track do not extend the previous one.
        CueTrack& track = sheet_.tracks.emplace_back();
        if (tokens.size() < 3) {
            throw FormatError("TRACK needs a number and a mode, as in TRACK 01 MODE2/2352");
        }
        track.number = parse_number(tokens[1], "the track number", 99);
        const auto mode =
            std::ranges::find(track_modes, to_upper(tokens[2]), &decltype(track_modes)::value_type::first);
        if (mode == track_modes.end()) {
            throw FormatError("unknown track mode '{}'; a PlayStation disc has MODE2/2352",
                              escape_for_message(tokens[2]));
        }
        std::tie(track.mode, track.sector_size) = *mode;
    }

    void parse_index(const Tokens& tokens) {
        // Commit a FILE only at its first INDEX, so that free text starting with "File" is ignored.
        if (pending_file_) {
            check_entry_limit(sheet_.files.size(), "FILE");
            sheet_.files.push_back(std::move(*pending_file_));
            pending_file_.reset();
            previous_sector_ = 0;
        }
        if (tokens.size() < 3) {
            throw FormatError("INDEX needs a number and a time, as in INDEX 01 00:00:00");
        }
        const std::uint32_t sector = parse_time(tokens[2]);
        if (sector < previous_sector_) {
            throw FormatError("INDEX time {} is earlier than the previous INDEX time in the same file",
                              tokens[2]);
        }
        previous_sector_ = sector;
        std::vector<CueIndex>& indexes = sheet_.tracks.back().indexes;
        check_entry_limit(indexes.size(), "INDEX");
        indexes.push_back({parse_number(tokens[1], "the index number", 99), sector, sheet_.files.size() - 1});
    }

    CueSheet sheet_;
    std::optional<CueFile> pending_file_;
    std::uint32_t previous_sector_ = 0;
};

} // namespace

bool is_cue_sheet(ByteSpan prefix) {
    const std::string text = decode_descriptor_text(prefix);
    return !text.contains('\0') && std::ranges::any_of(split_text(text, "\r\n"), [](std::string_view line) {
        const Tokens tokens = split_text(line, whitespace);
        return tokens.size() >= 3 &&
               (is_equal_ignoring_case(tokens.back(), "BINARY") ||
                (is_equal_ignoring_case(tokens[0], "TRACK") && parse_integer(tokens[1])));
    });
}

CueSheet parse_cue_sheet(ByteSpan bytes) {
    if (bytes.size() > max_cue_sheet_size) {
        throw LimitError("the cue sheet size exceeds the limit of {}", format_byte_size(max_cue_sheet_size));
    }
    const std::string text = decode_descriptor_text(bytes);
    CueSheetParser parser;
    std::string_view remaining = text;
    for (std::size_t number = 1; !remaining.empty(); ++number) {
        const std::string_view line = remaining.substr(0, remaining.find_first_of("\r\n"));
        if (const Tokens tokens = split_text(line, whitespace); !tokens.empty()) {
            parser.parse_line(number, tokens);
        }
        remaining.remove_prefix(line.size());
        remaining.remove_prefix(
            std::min<std::size_t>(remaining.size(), remaining.starts_with("\r\n") ? 2 : 1));
    }
    CueSheet sheet = parser.finish();
    if (!text.contains('\r')) {
        sheet.line_ending = "\n";
    }
    return sheet;
}

} // namespace ac3::disc
