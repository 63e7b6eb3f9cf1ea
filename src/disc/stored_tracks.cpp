#include "disc/stored_tracks.hpp"

#include "disc/sector_view.hpp"
#include <ac3/core/error.hpp>

#include <algorithm>
#include <array>

namespace ac3::disc {
namespace {

void deinterleave_subchannel(MutableByteSpan subchannel) {
    std::array<std::uint8_t, subchannel_size> planes{};
    for (std::size_t i = 0; i < subchannel_size; ++i) {
        for (std::size_t channel = 0; channel < 8; ++channel) {
            planes[channel * (subchannel_size / 8) + i / 8] |=
                static_cast<std::uint8_t>((subchannel[i] >> (7 - channel) & 1) << (7 - i % 8));
        }
    }
    std::ranges::copy(planes, subchannel.begin());
}

PayloadFormat get_sector_payload(const StoredTrack& track) {
    return {track.sector_size, [track](std::uint64_t, MutableByteSpan frame) {
                for (std::size_t i = 0; track.is_big_endian_audio && i < track.sector_size; i += 2) {
                    std::swap(frame[i], frame[i + 1]);
                }
                return frame.first(track.sector_size);
            }};
}

PayloadFormat get_subchannel_payload(const StoredTrack& track) {
    return {subchannel_size, [track](std::uint64_t, MutableByteSpan frame) -> ByteSpan {
                static constexpr std::array<std::uint8_t, subchannel_size> zeros{};
                if (track.subchannel == SubchannelLayout::none) {
                    return zeros;
                }
                const MutableByteSpan subchannel = frame.subspan(track.sector_size, subchannel_size);
                if (track.subchannel == SubchannelLayout::interleaved) {
                    deinterleave_subchannel(subchannel);
                }
                return subchannel;
            }};
}

/// A track that extends past the end of `file` is shortened, as it would be in a truncated BIN.
io::RandomAccessPtr open_payload_view(const io::RandomAccessPtr& file, std::span<const StoredTrack> tracks,
                                      PayloadFormat (&get_payload)(const StoredTrack&)) {
    std::vector<ViewExtent> extents;
    for (const StoredTrack& stored : tracks) {
        const std::uint64_t available_size = file->size() - std::min(file->size(), stored.offset);
        const std::uint64_t count = std::min(stored.sector_count, available_size / stored.stride);
        const Track track{file, stored.offset, count * stored.stride, {stored.stride}};
        const PayloadFormat format = get_payload(stored);
        extents.push_back({count * format.size, [track, format](std::uint64_t offset, MutableByteSpan out) {
                               read_payloads(track, format, offset, out);
                           }});
    }
    return open_view(std::move(extents));
}

} // namespace

void StoredTrack::set_stored_sector_size(std::size_t size) {
    constexpr std::array sector_sizes{block_size, form2_block_size, xa_sector_size, raw_sector_size};
    const bool has_subchannel = std::ranges::contains(sector_sizes, size - subchannel_size);
    if (!has_subchannel && !std::ranges::contains(sector_sizes, size)) {
        throw FormatError("unsupported sector size {}", size);
    }
    stride = size;
    sector_size = has_subchannel ? size - subchannel_size : size;
    subchannel = has_subchannel ? SubchannelLayout::interleaved : SubchannelLayout::none;
}

TrackViews open_track_views(const io::RandomAccessPtr& file, std::span<const StoredTrack> tracks) {
    const bool has_subchannel = std::ranges::any_of(
        tracks, [](const StoredTrack& track) { return track.subchannel != SubchannelLayout::none; });
    return {open_payload_view(file, tracks, get_sector_payload),
            has_subchannel ? open_payload_view(file, tracks, get_subchannel_payload) : nullptr};
}

CueSheet make_cue_sheet(std::span<const StoredTrack> tracks) {
    if (tracks.size() > max_cue_entries) {
        throw LimitError("the track count {} exceeds the limit of {}", tracks.size(), max_cue_entries);
    }
    CueSheet sheet{.files = {{}}};
    std::uint64_t sector = 0;
    for (const StoredTrack& stored : tracks) {
        CueTrack track{.number = static_cast<int>(sheet.tracks.size() + 1),
                       .mode = stored.mode == 0 ? "AUDIO"
                                                : SectorLayout{stored.sector_size, stored.mode}.get_name(),
                       .sector_size = stored.sector_size};
        const std::uint64_t stored_pregap = std::min(stored.stored_pregap, stored.sector_count);
        if (stored_pregap != 0) {
            track.indexes.push_back({0, static_cast<std::uint32_t>(sector)});
        }
        track.indexes.push_back({1, static_cast<std::uint32_t>(sector + stored_pregap)});
        if (stored.pregap != 0) {
            track.leading_lines.push_back("PREGAP " + format_cue_time(stored.pregap));
        }
        if (stored.postgap != 0) {
            track.trailing_lines.push_back("POSTGAP " + format_cue_time(stored.postgap));
        }
        sector += stored.sector_count;
        sheet.tracks.push_back(std::move(track));
    }
    return sheet;
}

std::vector<StoredTrack> get_stored_tracks(const CueSheet& sheet, std::size_t file_index,
                                           std::uint64_t file_size) {
    std::vector<StoredTrack> tracks;
    std::uint32_t start_sector = 0;
    for (const CueTrack& cue_track : sheet.tracks) {
        const auto first_index = std::ranges::find(cue_track.indexes, file_index, &CueIndex::file_index);
        if (first_index == cue_track.indexes.end()) {
            continue;
        }
        StoredTrack track;
        if (!tracks.empty()) {
            StoredTrack& previous = tracks.back();
            previous.sector_count = first_index->sector - std::exchange(start_sector, first_index->sector);
            track.offset = previous.offset + previous.sector_count * previous.stride;
        }
        track.set_stored_sector_size(cue_track.sector_size);
        track.sector_count = (file_size - std::min(file_size, track.offset)) / track.stride;
        tracks.push_back(track);
    }
    return tracks;
}

} // namespace ac3::disc
