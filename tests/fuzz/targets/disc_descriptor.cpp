#include "fuzz/fuzz.hpp"

#include "disc/descriptors.hpp"
#include "disc/probe.hpp"
#include "support/descriptor_builders.hpp"

/// Fuzzes format detection and the track lists of CloneCD, Alcohol and Nero.
namespace ac3::fuzz {

std::vector<Bytes> make_seeds() {
    const Bytes sector(disc::raw_sector_size);
    return {to_bytes(as_bytes(test::make_clone_cd_descriptor(100, 250))),
            test::make_alcohol_descriptor({{0xEC, 2448, 0, 0, 100}, {0xA9, 2352, 250, 244800, 10}}),
            test::make_nero_image(sector, sector, 8, false)};
}

void fuzz_input(ByteSpan input) {
    const io::RandomAccessPtr file = io::open_memory(SharedBytes(to_bytes(input)));
    const disc::Format format = disc::detect_format(*file);
    disc::CueSheet sheet;
    if (format == disc::Format::alcohol || format == disc::Format::nero) {
        const std::vector<disc::StoredTrack> tracks = format == disc::Format::nero
                                                          ? disc::read_nero_tracks(*file)
                                                          : disc::parse_alcohol_descriptor(input).tracks;
        sheet = disc::make_cue_sheet(tracks);
        const io::RandomAccessPtr image = disc::open_track_views(file, tracks).image;
        image->stream_range(0, image->size(), [](ByteSpan) {});
    } else {
        sheet = disc::parse_clone_cd_descriptor(input);
    }
    for (const disc::CueTrack& track : sheet.tracks) {
        check_invariant(track.get_start_index().file_index == 0, "every track starts in the one file");
    }
}

} // namespace ac3::fuzz
