#include "disc/descriptors.hpp"

#include "disc/big_endian.hpp"
#include <ac3/core/error.hpp>

// A Nero image is the sectors, a list of chunks, and a footer with the offset of that list. Integers are
// big-endian. Older chunks have 4-byte offsets, and newer ones 8-byte offsets.
namespace ac3::disc {
namespace {

constexpr std::size_t max_nero_chunks = 1000;

std::uint64_t read_nero_offset(const io::RandomAccess& file, std::uint64_t position, std::size_t width) {
    return width == 8 ? read_big_endian<std::uint64_t>(file, position)
                      : read_big_endian<std::uint32_t>(file, position);
}

StoredTrack make_nero_track(std::uint32_t mode_code) {
    struct NeroMode {
        std::uint32_t code;
        int mode;
        std::size_t stored_size;
    };
    constexpr std::array<NeroMode, 9> modes{{{0x00, 1, block_size},
                                             {0x02, 2, block_size},
                                             {0x03, 2, xa_sector_size},
                                             {0x05, 1, raw_sector_size},
                                             {0x06, 2, raw_sector_size},
                                             {0x07, 0, raw_sector_size},
                                             {0x0F, 1, frame_size},
                                             {0x10, 0, frame_size},
                                             {0x11, 2, frame_size}}};
    const auto mode = std::ranges::find(modes, mode_code, &NeroMode::code);
    if (mode == modes.end()) {
        throw FormatError("unsupported Nero track mode 0x{:02X}", mode_code);
    }
    StoredTrack track{.mode = mode->mode};
    track.set_stored_sector_size(mode->stored_size);
    return track;
}

/// An entry is a 12-byte ISRC, the u16 sector size, the mode, 3 unknown bytes, and the offsets of the pregap,
/// of INDEX 01 and of the end.
StoredTrack read_disc_at_once_entry(const io::RandomAccess& file, std::uint64_t position, std::size_t width,
                                    bool is_first) {
    StoredTrack track = make_nero_track(read_big_endian<std::uint8_t>(file, position + 14));
    track.set_stored_sector_size(read_big_endian<std::uint16_t>(file, position + 12));
    const std::uint64_t start = read_nero_offset(file, position + 18 + width, width);
    const std::uint64_t end = std::max(start, read_nero_offset(file, position + 18 + 2 * width, width));
    // A BIN omits the pregap of the first track.
    track.offset = is_first ? start : std::min(start, read_nero_offset(file, position + 18, width));
    track.stored_pregap = (start - track.offset) / track.stride;
    track.sector_count = (end - track.offset) / track.stride;
    return track;
}

/// An entry starts with the offset, the size in bytes and the u32 mode. The two-second pregap is not stored.
StoredTrack read_track_at_once_entry(const io::RandomAccess& file, std::uint64_t position, std::size_t width,
                                     bool is_first) {
    StoredTrack track = make_nero_track(read_big_endian<std::uint32_t>(file, position + 2 * width));
    track.offset = read_nero_offset(file, position, width);
    track.sector_count = read_nero_offset(file, position + width, width) / track.stride;
    track.pregap = is_first ? 0 : 2 * sectors_per_second;
    return track;
}

struct NeroChunkType {
    std::string_view tag;
    std::size_t header_size;
    std::size_t entry_size;
    std::size_t offset_width;
    decltype(&read_track_at_once_entry) read_entry;
};

constexpr std::array<NeroChunkType, 5> nero_chunk_types{{{"DAOI", 22, 30, 4, read_disc_at_once_entry},
                                                         {"DAOX", 22, 42, 8, read_disc_at_once_entry},
                                                         {"TINF", 0, 12, 4, read_track_at_once_entry},
                                                         {"ETNF", 0, 20, 4, read_track_at_once_entry},
                                                         {"ETN2", 0, 32, 8, read_track_at_once_entry}}};

} // namespace

std::optional<std::uint64_t> find_nero_chunks(const io::RandomAccess& file) {
    for (const auto& [tag, width] : {std::pair{"NER5", 8U}, std::pair{"NERO", 4U}}) {
        if (file.size() >= width + 4 && as_text(file.read(file.size() - width - 4, 4)) == tag) {
            if (const std::uint64_t offset = read_nero_offset(file, file.size() - width, width);
                offset < file.size()) {
                return offset;
            }
        }
    }
    return std::nullopt;
}

std::vector<StoredTrack> read_nero_tracks(const io::RandomAccess& file) {
    std::vector<StoredTrack> tracks;
    std::uint64_t position = find_nero_chunks(file).value_or(file.size());
    for (std::size_t i = 0; i < max_nero_chunks; ++i) {
        const SharedBytes tag = file.read(position, 4);
        if (as_text(tag) == "END!") {
            break;
        }
        const std::uint64_t end = position + 8 + read_big_endian<std::uint32_t>(file, position + 4);
        if (const auto type = std::ranges::find(nero_chunk_types, as_text(tag), &NeroChunkType::tag);
            type != nero_chunk_types.end()) {
            for (position += 8 + type->header_size;
                 position + type->entry_size <= end && tracks.size() <= max_cue_entries;
                 position += type->entry_size) {
                tracks.push_back(type->read_entry(file, position, type->offset_width, tracks.empty()));
            }
        }
        position = end;
    }
    return tracks;
}

} // namespace ac3::disc
