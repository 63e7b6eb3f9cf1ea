#include "disc/descriptors.hpp"

#include "core/encoding.hpp"
#include "core/reader.hpp"
#include <ac3/core/error.hpp>

#include <algorithm>

// An MDS file has a header, a 24-byte block for each session, and an 80-byte block for each entry of a
// session's table of contents. All offsets count from the start of the file.
namespace ac3::disc {
namespace {

constexpr std::size_t session_block_size = 24;
constexpr std::size_t track_block_size = 80;

std::string read_mdf_name(const Reader& reader, ByteSpan track_block) {
    constexpr std::size_t max_name_size = 1024;
    if (const auto file_count = load_le<std::uint32_t>(&track_block[0x30]); file_count > 1) {
        throw FormatError("the image is split into {} files; join them, then open the joined file",
                          file_count);
    }
    const auto block_offset = load_le<std::uint32_t>(&track_block[0x34]);
    if (block_offset == 0) {
        return "*.mdf";
    }
    const ByteSpan block = reader.get_slice(block_offset, 8, "the file name block");
    const std::size_t character_size = block[4] == 0 ? 1 : 2;
    Bytes name;
    for (std::uint64_t offset = load_le<std::uint32_t>(block.data()); name.size() < max_name_size;
         offset += character_size) {
        const ByteSpan character = reader.get_slice(offset, character_size, "the file name");
        if (character.front() == 0 && character.back() == 0) {
            break;
        }
        name.append_range(character);
    }
    return character_size == 1 ? std::string(as_text(name)) : to_utf8(name, "UTF-16LE").value_or("*.mdf");
}

/// Returns the blocks of the tracks of all sessions, without the lead-in entries.
std::vector<ByteSpan> find_track_blocks(const Reader& reader) {
    const ByteSpan header = reader.get_slice(0, 0x58, "the header");
    const std::size_t session_count =
        std::min<std::size_t>(load_le<std::uint16_t>(&header[0x14]), max_cue_entries);
    std::vector<ByteSpan> blocks;
    for (std::size_t i = 0; i < session_count; ++i) {
        const ByteSpan session =
            reader.get_slice(load_le<std::uint32_t>(&header[0x50]) + i * session_block_size,
                             session_block_size, "a session block");
        for (std::size_t entry = 0; entry < session[0x0A]; ++entry) {
            const ByteSpan block =
                reader.get_slice(load_le<std::uint32_t>(&session[0x14]) + entry * track_block_size,
                                 track_block_size, "a track block");
            if (block[4] != 0 && block[4] < max_cue_entries) {
                blocks.push_back(block);
            }
        }
    }
    return blocks;
}

} // namespace

AlcoholDescriptor parse_alcohol_descriptor(ByteSpan bytes) {
    constexpr std::uint16_t first_dvd_medium_type = 0x10;
    const Reader reader(bytes);
    if (reader.read<std::uint16_t>(0x12, "the header") >= first_dvd_medium_type) {
        throw FormatError("the descriptor is that of a DVD; open the MDF file directly");
    }
    AlcoholDescriptor descriptor;
    // The disc address and the file offset after the previous track.
    std::uint64_t end_address = 0;
    std::uint64_t end_offset = 0;
    for (const ByteSpan block : find_track_blocks(reader)) {
        const std::string file_name = read_mdf_name(reader, block);
        const bool is_first = descriptor.tracks.empty();
        if (std::exchange(descriptor.file_name, file_name) != file_name && !is_first) {
            throw FormatError(
                "tracks in separate files are not supported; open the data track's file directly");
        }
        const int mode_code = block[0] & 7;
        StoredTrack track{.mode = mode_code == 1 ? 0 : mode_code == 2 ? 1 : 2};
        track.set_stored_sector_size(load_le<std::uint16_t>(&block[0x10]));
        // These two locate INDEX 01.
        const std::uint64_t address = load_le<std::uint32_t>(&block[0x24]);
        const auto offset = load_le<std::uint64_t>(&block[0x28]);
        const ByteSpan lengths = reader.get_slice(load_le<std::uint32_t>(&block[0x0C]), 8, "an index block");
        const auto length = load_le<std::uint32_t>(&lengths[4]);
        // No field says whether the pregap is in the file, so that follows from the distance to the previous
        // track.
        if (!is_first) {
            const std::uint64_t gap = address - std::min(address, end_address);
            track.stored_pregap = std::min(gap, (offset - std::min(offset, end_offset)) / track.stride);
            track.pregap = gap - track.stored_pregap;
        }
        track.offset = offset - track.stored_pregap * track.stride;
        track.sector_count = track.stored_pregap + length;
        end_address = address + length;
        end_offset = offset + std::uint64_t{length} * track.stride;
        descriptor.tracks.push_back(track);
    }
    return descriptor;
}

} // namespace ac3::disc
