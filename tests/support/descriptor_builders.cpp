#include "support/descriptor_builders.hpp"

#include <fmt/core.h>

namespace ac3::test {
namespace {

void append_nero_integer(Bytes& out, std::uint64_t value, std::size_t width) {
    while (width-- > 0) {
        out.push_back(static_cast<std::uint8_t>(value >> (8 * width)));
    }
}

} // namespace

std::string make_clone_cd_descriptor(std::size_t pregap_sector, std::size_t start_sector) {
    return fmt::format(
        "[CloneCD]\r\nVersion=3\r\n[Disc]\r\nTocEntries=3\r\nSessions=1\r\nDataTracksScrambled=0\r\n"
        "[Entry 0]\r\nSession=1\r\nPoint=0xa0\r\nControl=0x04\r\nPLBA=6750\r\n"
        "[Entry 1]\r\nSession=1\r\nPoint=0x01\r\nControl=0x04\r\nPLBA=0\r\n"
        "[Entry 2]\r\nSession=1\r\nPoint=0x02\r\nControl=0x00\r\nPLBA={1}\r\n"
        "[TRACK 1]\r\nMODE=2\r\nINDEX 1=0\r\n[TRACK 2]\r\nMODE=0\r\nINDEX 0={0}\r\nINDEX 1={1}\r\n",
        pregap_sector, start_sector);
}

Bytes make_alcohol_descriptor(const std::vector<AlcoholTrack>& tracks) {
    constexpr std::uint32_t lead_in_count = 3;
    const auto block_count = static_cast<std::uint32_t>(lead_in_count + tracks.size());
    const std::uint32_t lengths_offset = 0x70 + 0x50 * block_count;
    const std::uint32_t name_block_offset = lengths_offset + 8 * block_count;
    Bytes file = to_bytes(as_bytes("MEDIA DESCRIPTOR\1\3"));
    file.resize(name_block_offset + 16);
    file[0x14] = 1;
    file[0x50] = 0x58;
    file[0x58 + 0x0A] = static_cast<std::uint8_t>(block_count);
    file[0x58 + 0x14] = 0x70;
    for (std::uint32_t i = 0; i < block_count; ++i) {
        std::uint8_t* block = &file[0x70 + 0x50 * i];
        block[4] = static_cast<std::uint8_t>(i < lead_in_count ? 0xA0 + i : i - lead_in_count + 1);
        if (i >= lead_in_count) {
            const AlcoholTrack& track = tracks[i - lead_in_count];
            block[0] = track.mode_code;
            store_le(block + 0x0C, lengths_offset + 8 * i);
            store_le(block + 0x10, track.sector_size);
            store_le(block + 0x24, static_cast<std::uint32_t>(track.address));
            store_le<std::uint64_t>(block + 0x28, track.offset);
            block[0x30] = 1;
            store_le(block + 0x34, name_block_offset);
            file[lengths_offset + 8 * i] = 150;
            store_le(&file[lengths_offset + 8 * i + 4], static_cast<std::uint32_t>(track.sector_count));
        }
    }
    store_le(&file[name_block_offset], name_block_offset + 16);
    file[name_block_offset + 4] = 1;
    for (const char c : std::string_view("*.mdf\0", 6)) {
        append_le(file, static_cast<std::uint16_t>(c));
    }
    return file;
}

Bytes make_nero_image(ByteSpan data, ByteSpan audio, std::size_t offset_width, bool is_disc_at_once) {
    const std::size_t pregap_size = is_disc_at_once ? 150 * 2352 : 0;
    Bytes file(pregap_size);
    append_bytes(file, data);
    append_bytes(file, audio);
    Bytes chunk(is_disc_at_once ? 22 : 0);
    const auto append_track = [&](std::uint8_t mode_code, std::size_t start, std::size_t end) {
        if (is_disc_at_once) {
            chunk.resize(chunk.size() + 12);
            append_bytes(chunk, Bytes{0x09, 0x30, mode_code, 0, 0, 1});
            for (const std::size_t offset : {start, start + pregap_size, end}) {
                append_nero_integer(chunk, offset, offset_width);
            }
        } else {
            append_nero_integer(chunk, start, offset_width);
            append_nero_integer(chunk, end - start, offset_width);
            append_nero_integer(chunk, mode_code, 4);
            chunk.resize(chunk.size() + 4 + offset_width);
        }
    };
    const std::size_t chunks_offset = file.size();
    append_track(6, 0, chunks_offset - audio.size());
    append_track(7, chunks_offset - audio.size(), chunks_offset);
    const bool is_new_format = offset_width == 8;
    append_bytes(file, as_bytes(is_disc_at_once ? (is_new_format ? "DAOX" : "DAOI")
                                                : (is_new_format ? "ETN2" : "ETNF")));
    append_nero_integer(file, chunk.size(), 4);
    append_bytes(file, chunk);
    append_bytes(file, as_bytes(std::string_view("END!\0\0\0\0", 8)));
    append_bytes(file, as_bytes(is_new_format ? "NER5" : "NERO"));
    append_nero_integer(file, chunks_offset, offset_width);
    return file;
}

} // namespace ac3::test
