#include "disc/fixtures.hpp"
#include "support/samples.hpp"

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;

TEST_CASE("Third-party cue sheets yield the expected tracks or error line") {
    SKIP_WITHOUT_SAMPLES();
    for (const TsvRow& row : read_expected_rows("cue")) {
        const std::string& details = row.at("detail");
        INFO(row.at("file"));
        const Bytes text = read_bytes(get_sample_path(row.at("file")));
        CHECK(disc::detect_format(*io::open_file(get_sample_path(row.at("file")))) ==
              disc::Format::cue_sheet);
        if (const std::string line = get_detail_value(details, "error_line"); !line.empty()) {
            CHECK_THROWS_WITH(disc::parse_cue_sheet(text), Catch::StartsWith("line " + line + ":"));
            continue;
        }
        const disc::CueSheet sheet = disc::parse_cue_sheet(text);
        CHECK(std::to_string(sheet.tracks.size()) == get_detail_value(details, "tracks"));
        if (const std::optional<std::size_t> data = sheet.find_data_track()) {
            const disc::CueTrack& track = sheet.tracks[*data];
            CHECK(std::to_string(track.number) == get_detail_value(details, "data_track"));
            CHECK(track.mode == get_detail_value(details, "mode"));
            CHECK(sheet.files[track.get_start_index().file_index].name == get_detail_value(details, "file"));
        } else {
            CHECK(get_detail_value(details, "data_track") == "none");
        }
    }
}

TEST_CASE("Third-party images have the expected layout, and the recomputed EDC and ECC match") {
    SKIP_WITHOUT_SAMPLES();
    for (const TsvRow& row : read_expected_rows("disc")) {
        const std::string& details = row.at("detail");
        INFO(row.at("file"));
        const disc::DiscPtr disc = disc::open_disc(get_sample_path(row.at("file")));
        const disc::Track& track = disc->track;
        CHECK(compute_sha256(read_track_bytes(*disc)) == row.at("sha256"));
        CHECK(std::to_string(track.layout.size) == get_detail_value(details, "sector_size"));
        CHECK(std::to_string(track.get_sector_count()) == get_detail_value(details, "sectors"));
        CHECK(disc->volume.name == get_detail_value(details, "volume"));
        const auto& entries = disc->volume.entries;
        const std::size_t directory_count =
            std::ranges::count(entries, disc::EntryKind::directory, &disc::Entry::kind);
        CHECK(std::to_string(entries.size() - directory_count) == get_detail_value(details, "files"));

        int form2_count = 0;
        int mismatch_count = 0;
        track.for_each_sector(0, track.get_sector_count(), [&](std::uint64_t, ByteSpan sector) {
            const bool is_form2 = track.layout.is_form2(sector);
            Bytes recomputed = to_bytes(sector);
            const auto edc_offset =
                track.layout.get_data_offset() + (is_form2 ? disc::form2_block_size : disc::block_size);
            std::ranges::fill(MutableByteSpan(recomputed).subspan(edc_offset), 0xAA);
            track.layout.update_edc_ecc(recomputed);
            form2_count += is_form2 ? 1 : 0;
            mismatch_count +=
                track.layout.is_edc_valid(sector) && are_bytes_equal(recomputed, sector) ? 0 : 1;
        });
        CHECK(mismatch_count == 0);
        CHECK((form2_count == 0 ? "" : std::to_string(form2_count)) == get_detail_value(details, "form2"));
    }
}

TEST_CASE("Files in third-party images have the expected SHA-256") {
    SKIP_WITHOUT_SAMPLES();
    for (const TsvRow& row : read_expected_rows("file")) {
        const std::string& name = row.at("file");
        INFO(name);
        const disc::DiscPtr disc = disc::open_disc(get_sample_path(name.substr(0, name.find('#'))));
        const disc::Entry* entry = disc->volume.find_entry(name.substr(name.find('#') + 1));
        REQUIRE(entry != nullptr);
        CHECK(std::to_string(entry->sector) == get_detail_value(row.at("detail"), "lba"));
        CHECK(compute_sha256(read_disc_file(disc, entry->path)) == row.at("sha256"));
    }
}

TEST_CASE("A truncated Video CD reports only the files past its end as corrupt") {
    SKIP_WITHOUT_SAMPLES();
    const TreeContent tree = read_tree(disc::open_disc(get_sample_path("disc/xa-2336.bin")));
    CHECK(tree.files.size() == 6);
    CHECK(tree.diagnostics.size() == 8);
}

TEST_CASE("Each CHD decompresses to its source image") {
    SKIP_WITHOUT_SAMPLES();
    for (const TsvRow& row : read_expected_rows("chd")) {
        INFO(row.at("file"));
        const disc::DiscPtr disc = disc::open_disc(get_sample_path(row.at("file")));
        CHECK(compute_sha256(read_track_bytes(*disc)) == row.at("sha256"));
        CHECK(std::to_string(disc->track.get_sector_count()) == get_detail_value(row.at("detail"), "frames"));
        CHECK(std::to_string(disc->track.layout.get_data_offset()) ==
              get_detail_value(row.at("detail"), "user_offset"));
    }
}

TEST_CASE("A cue sheet FILE name is matched case-insensitively") {
    SKIP_WITHOUT_SAMPLES();
    CHECK(disc::open_disc(get_sample_path("disc/isofs-m1.cue"))->volume.name == "CDROM");
}
