#pragma once

#include "disc/cue_sheet.hpp"
#include "disc/sector.hpp"
#include <ac3/io/input_file.hpp>

/// Presents the tracks of a CHD, Alcohol or Nero image as a BIN with a cue sheet.
namespace ac3::disc {

/// The arrangement of the subchannel_size bytes that follow each sector.
enum class SubchannelLayout {
    none,
    /// Each byte holds one bit of each of the channels P to W.
    interleaved,
    /// Twelve bytes for each channel, as in a `.sub` file.
    planar,
};

struct StoredTrack {
    /// 0 for audio, or the sector mode 1 or 2.
    int mode = 0;
    /// Without the subchannel.
    std::size_t sector_size = raw_sector_size;
    SubchannelLayout subchannel = SubchannelLayout::none;
    /// The distance between sectors in the file, in bytes.
    std::size_t stride = raw_sector_size;
    bool is_big_endian_audio = false;

    /// Byte offset of the first sector in the file.
    std::uint64_t offset = 0;
    std::uint64_t sector_count = 0;
    /// The number of those sectors that precede INDEX 01.
    std::uint64_t stored_pregap = 0;
    /// Sector counts of gaps that the file omits.
    std::uint64_t pregap = 0;
    std::uint64_t postgap = 0;

    /// Sets `stride`, `sector_size` and `subchannel` for a file without padding, whose subchannel is
    /// interleaved. Throws FormatError if no CD sector has `size` bytes.
    void set_stored_sector_size(std::size_t size);
};

struct TrackViews {
    /// The sectors of all tracks, as in a BIN.
    io::RandomAccessPtr image;
    /// The content of a `.sub` file. Null if no track has a subchannel.
    io::RandomAccessPtr subchannel;
};

[[nodiscard]] TrackViews open_track_views(const io::RandomAccessPtr& file,
                                          std::span<const StoredTrack> tracks);
/// Returns the cue sheet of TrackViews::image.
[[nodiscard]] CueSheet make_cue_sheet(std::span<const StoredTrack> tracks);
/// Returns the tracks that `sheet` stores in file `file_index`, which has `file_size` bytes.
[[nodiscard]] std::vector<StoredTrack> get_stored_tracks(const CueSheet& sheet, std::size_t file_index,
                                                         std::uint64_t file_size);

} // namespace ac3::disc
