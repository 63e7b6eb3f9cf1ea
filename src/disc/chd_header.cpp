#include "disc/chd_header.hpp"

#include "core/encoding.hpp"
#include "core/text.hpp"
#include "disc/big_endian.hpp"
#include <ac3/core/error.hpp>

#include <fmt/format.h>

namespace ac3::disc {
namespace {

constexpr std::size_t max_metadata_entries = 1000;
constexpr std::size_t max_track_metadata_size = 256;
constexpr std::int64_t max_frames = 1 << 22;
/// Each track's frame count is padded to a multiple of this value.
constexpr std::uint64_t track_frame_alignment = 4;

struct ChdFieldOffsets {
    std::size_t hunk_size, logical_size, metadata_offset, sha1, parent_sha1;
};

constexpr std::uint32_t min_chd_version = 3;
/// Indexed by the version minus min_chd_version.
constexpr std::array<ChdFieldOffsets, 3> chd_field_offsets{
    {{76, 28, 36, 80, 100}, {44, 28, 36, 48, 68}, {56, 32, 48, 84, 104}}};

struct ChdTrackType {
    std::string_view name;
    int mode;
    std::size_t sector_size;
};

constexpr std::array<ChdTrackType, 8> chd_track_types{{{"AUDIO", 0, raw_sector_size},
                                                       {"MODE1", 1, block_size},
                                                       {"MODE1_RAW", 1, raw_sector_size},
                                                       {"MODE2", 2, xa_sector_size},
                                                       {"MODE2_FORM1", 2, block_size},
                                                       {"MODE2_FORM2", 2, form2_block_size},
                                                       {"MODE2_FORM_MIX", 2, xa_sector_size},
                                                       {"MODE2_RAW", 2, raw_sector_size}}};

/// Returns an empty string for an all-zero digest.
std::string read_sha1(const io::RandomAccess& file, std::uint64_t offset) {
    const std::string digest = fmt::format("{:02x}", fmt::join(file.read(offset, 20), ""));
    return digest.find_first_not_of('0') == std::string::npos ? "" : digest;
}

/// Entries such as `TRACK:1 TYPE:MODE2_RAW SUBTYPE:NONE FRAMES:230 PREGAP:0 PGTYPE:MODE1`.
std::vector<std::string> read_track_metadata(const io::RandomAccess& file) {
    std::vector<std::string> entries;
    std::uint64_t offset = read_chd_header(file).metadata_offset;
    // Entry layout: 4-byte tag, 1-byte flags, 24-bit length, 64-bit offset of the next entry, value.
    for (std::size_t i = 0; offset != 0 && i < max_metadata_entries; ++i) {
        const SharedBytes tag = file.read(offset, 4);
        if (as_text(tag) == "CHT2" || as_text(tag) == "CHTR") {
            const std::size_t length = read_big_endian<std::uint32_t>(file, offset + 4) & 0xFFFFFF;
            const SharedBytes value = file.read(offset + 16, std::min(length, max_track_metadata_size));
            entries.emplace_back(as_text(value).substr(0, as_text(value).find('\0')));
        }
        offset = read_big_endian<std::uint64_t>(file, offset + 8);
    }
    return entries;
}

std::string_view get_metadata_value(std::string_view text, std::string_view key) {
    for (const std::string_view token : split_text(text, " ")) {
        if (token.starts_with(key)) {
            return token.substr(key.size());
        }
    }
    return {};
}

StoredTrack parse_track_metadata(std::string_view text) {
    const auto make_error = [&] {
        return FormatError("corrupt CHD track metadata: {}", escape_for_message(text));
    };
    const auto parse_frame_count = [&](std::string_view key) -> std::uint64_t {
        const std::string_view value = get_metadata_value(text, key);
        const std::int64_t count = value.empty() ? 0 : parse_integer(value).value_or(-1);
        if (count < 0 || count > max_frames) {
            throw make_error();
        }
        return count;
    };
    const auto type =
        std::ranges::find(chd_track_types, get_metadata_value(text, "TYPE:"), &ChdTrackType::name);
    if (type == chd_track_types.end()) {
        throw make_error();
    }
    const std::string_view subchannel = get_metadata_value(text, "SUBTYPE:");
    StoredTrack track{.mode = type->mode,
                      .sector_size = type->sector_size,
                      .subchannel = subchannel == "RW_RAW" ? SubchannelLayout::interleaved
                                    : subchannel == "RW"   ? SubchannelLayout::planar
                                                           : SubchannelLayout::none,
                      .stride = frame_size,
                      .is_big_endian_audio = type->mode == 0,
                      .sector_count = parse_frame_count("FRAMES:"),
                      .postgap = parse_frame_count("POSTGAP:")};
    const bool is_pregap_stored = get_metadata_value(text, "PGTYPE:").starts_with('V');
    (is_pregap_stored ? track.stored_pregap : track.pregap) = parse_frame_count("PREGAP:");
    return track;
}

[[noreturn]] void throw_not_a_game_cd() {
    throw FormatError("the CHD has no CD data track; create a CHD from a game disc with chdman createcd");
}

} // namespace

ChdHeader read_chd_header(const io::RandomAccess& file) {
    const auto version = read_big_endian<std::uint32_t>(file, 12);
    if (version - min_chd_version >= chd_field_offsets.size()) {
        throw FormatError("unsupported CHD version {}; convert it to cue/bin with chdman extractcd", version);
    }
    const ChdFieldOffsets& offsets = chd_field_offsets[version - min_chd_version];
    ChdHeader header{read_big_endian<std::uint32_t>(file, offsets.hunk_size),
                     read_big_endian<std::uint64_t>(file, offsets.logical_size),
                     read_big_endian<std::uint64_t>(file, offsets.metadata_offset),
                     read_sha1(file, offsets.sha1), read_sha1(file, offsets.parent_sha1)};
    if (header.hunk_size == 0 || header.hunk_size % frame_size != 0 ||
        header.logical_size > max_frames * frame_size) {
        throw_not_a_game_cd();
    }
    return header;
}

std::vector<StoredTrack> read_chd_tracks(const io::RandomAccess& file) {
    std::vector<StoredTrack> tracks;
    std::uint64_t first_frame = 0;
    for (const std::string& text : read_track_metadata(file)) {
        StoredTrack& track = tracks.emplace_back(parse_track_metadata(text));
        track.offset = first_frame * frame_size;
        first_frame += divide_round_up(track.sector_count, track_frame_alignment) * track_frame_alignment;
    }
    if (std::ranges::all_of(tracks, [](const StoredTrack& track) { return track.mode == 0; })) {
        throw_not_a_game_cd();
    }
    return tracks;
}

} // namespace ac3::disc
