#include "fuzz/fuzz.hpp"

#include "disc/chd_header.hpp"
#include "support/files.hpp"

namespace ac3::fuzz {

std::vector<Bytes> make_seeds() {
    Bytes file = test::to_bytes(as_bytes("MComprHD"));
    file.resize(124);
    file[15] = 5;    // the version
    file[58] = 0x4C; // the hunk size, 19584
    file[59] = 0x80;
    std::size_t link_offset = 55;
    for (const std::string_view track :
         {"TRACK:1 TYPE:AUDIO FRAMES:5", "TRACK:2 TYPE:MODE2_RAW FRAMES:230 PREGAP:150 PGTYPE:VMODE2_RAW"}) {
        file[link_offset] = static_cast<std::uint8_t>(file.size());
        append_bytes(file, as_bytes("CHT2"));
        append_bytes(file, Bytes{1, 0, 0, static_cast<std::uint8_t>(track.size()), 0, 0, 0, 0, 0, 0, 0, 0});
        link_offset = file.size() - 1;
        append_bytes(file, as_bytes(track));
    }
    return {file};
}

void fuzz_input(ByteSpan input) {
    for (const disc::StoredTrack& track :
         disc::read_chd_tracks(*io::open_memory(SharedBytes(test::to_bytes(input))))) {
        check_invariant(track.sector_size <= disc::raw_sector_size && track.sector_count < 1 << 24,
                        "sector_size and sector_count are in range");
    }
}

} // namespace ac3::fuzz
