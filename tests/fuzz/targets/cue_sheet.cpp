#include "fuzz/fuzz.hpp"

#include "disc/cue_sheet.hpp"
#include "support/builders.hpp"

namespace ac3::fuzz {

std::vector<Bytes> make_seeds() {
    const std::string single_track_sheet = disc::make_single_track_cue_sheet("my game.bin", "MODE2/2352");
    Bytes utf16_sheet{0xFF, 0xFE};
    for (const char c : single_track_sheet) {
        append_le(utf16_sheet, static_cast<std::uint16_t>(c));
    }
    return {test::make_text_bytes(single_track_sheet), utf16_sheet,
            test::make_text_bytes("REM x\n" + single_track_sheet +
                                  "track 2 audio\n\tindex 0 1:0:0\nfile b.wav wave\nindex 1 0:0:0")};
}

void fuzz_input(ByteSpan input) {
    static_cast<void>(disc::is_cue_sheet(input));
    disc::CueSheet sheet = disc::parse_cue_sheet(input);
    for (const disc::CueTrack& track : sheet.tracks) {
        check_invariant(track.get_start_index().file_index < sheet.files.size(),
                        "every track starts in a listed file");
    }
    sheet.files[sheet.get_data_file_index()].name = "renamed.bin";
    check_invariant(sheet.serialise().contains("\"renamed.bin\""), "a new name is written");
}

} // namespace ac3::fuzz
