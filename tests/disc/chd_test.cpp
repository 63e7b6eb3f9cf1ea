#include "disc/chd_header.hpp"
#include "disc/fixtures.hpp"
#include "disc/patched_copy.hpp"
#include "support/process.hpp"
#include "support/random.hpp"

#include <catch2/catch.hpp>

#include <cstdlib>

using namespace ac3;
using namespace ac3::test;

namespace {

class ScopedEnvironmentVariable {
public:
    ScopedEnvironmentVariable(const char* name, const fs::path& value) : name_(name) {
        if (const char* previous_value = std::getenv(name)) {
            previous_value_ = previous_value;
        }
        setenv(name, value.c_str(), 1);
    }
    ScopedEnvironmentVariable(const ScopedEnvironmentVariable&) = delete;
    ~ScopedEnvironmentVariable() {
        previous_value_ ? setenv(name_, previous_value_->c_str(), 1) : unsetenv(name_);
    }

private:
    const char* name_;
    std::optional<std::string> previous_value_;
};

fs::path make_chd(const fs::path& input, const char* codec) {
    fs::path chd = input.parent_path() / "-odd $name; 'x'.chd";
    run_program_checked({"chdman", "createcd", "-i", input, "-o", chd, "-c", codec});
    return chd;
}

/// The data track spans three CHD chunks and is followed by an audio track.
fs::path write_two_track_disc(const TemporaryDirectory& temporary_directory) {
    disc::NewDisc new_disc = make_small_disc();
    new_disc.add_file("LARGE.BIN", Random(7).generate_bytes(2200 * 2048));
    temporary_directory.write_file("1.bin", disc::make_image(new_disc));
    temporary_directory.write_file("2.bin", Random(8).generate_bytes(301 * 2352));
    return temporary_directory.write_file(
        "a.cue", "FILE \"1.bin\" BINARY\n TRACK 01 MODE2/2352\n INDEX 01 00:00:00\n"
                 "FILE \"2.bin\" BINARY\n TRACK 02 AUDIO\n INDEX 00 00:00:00\n INDEX 01 00:02:00\n");
}

} // namespace

TEST_CASE("A CHD made from a 2048-byte ISO opens, compressed or not, and leaves no temporary file") {
    const TemporaryDirectory temporary_directory;
    const Bytes iso = disc::make_image(make_small_disc({2048, 1}));
    const fs::path chd = make_chd(temporary_directory.write_file("a.iso", iso), GENERATE("cdlz", "none"));
    fs::create_directory(temporary_directory / "temporary");
    const ScopedEnvironmentVariable tmpdir_override("TMPDIR", temporary_directory / "temporary");
    disc::DiscPtr disc = disc::open_disc(chd);
    CHECK(compute_sha256(read_track_bytes(*disc)) == compute_sha256(iso));
    CHECK(!fs::is_empty(temporary_directory / "temporary"));
    disc.reset();
    CHECK(fs::is_empty(temporary_directory / "temporary"));
}

TEST_CASE("A CHD is patched into a cue sheet with all its tracks") {
    const TemporaryDirectory temporary_directory;
    const disc::DiscPtr disc = disc::open_disc(make_chd(write_two_track_disc(temporary_directory), "none"));
    Bytes expected_bytes = read_bytes(temporary_directory / "1.bin");
    CHECK(compute_sha256(read_track_bytes(*disc)) == compute_sha256(expected_bytes));
    CHECK(disc->media.track_count == 2);

    io::Progress progress;
    disc::write_patched_copy(*disc, {}, temporary_directory / "out.cue", {}, progress);
    append_bytes(expected_bytes, read_bytes(temporary_directory / "2.bin"));
    CHECK(compute_sha256(read_bytes(temporary_directory / "out.bin")) == compute_sha256(expected_bytes));
    run_program_checked(
        {"chdman", "extractcd", "-i", disc->media.image_path, "-o", temporary_directory / "expected.cue"});
    disc::CueSheet expected_sheet = disc::parse_cue_sheet(read_bytes(temporary_directory / "expected.cue"));
    expected_sheet.files.front().name = "out.bin";
    expected_sheet.line_ending = "\r\n";
    CHECK(read_text(temporary_directory / "out.cue") == expected_sheet.serialise());

    progress.cancel();
    CHECK_THROWS_AS(disc::write_patched_copy(*disc, {}, temporary_directory / "never.cue", {}, progress),
                    Cancelled);
    CHECK(!fs::exists(temporary_directory / "never.bin"));
}

TEST_CASE("A corrupt CHD hunk makes only its own sectors unreadable, and prevents a patched copy") {
    const TemporaryDirectory temporary_directory;
    Bytes chd = read_bytes(make_chd(write_two_track_disc(temporary_directory), "cdzl"));
    chd[chd.size() / 4] ^= 1;
    const disc::DiscPtr disc = disc::open_disc(temporary_directory.write_file("bad.chd", chd));
    CHECK(read_disc_file(disc, "A.BIN") == get_file_content(make_small_disc(), "A.BIN"));
    CHECK_THAT(read_tree(disc).diagnostics.at("LARGE.BIN"), Catch::StartsWith("corrupt CHD data"));
    int unreadable_count = 0;
    for (std::uint64_t number = 0; number < disc->track.get_sector_count(); ++number) {
        try {
            disc->track.for_each_sector(number, 1, [](std::uint64_t, ByteSpan) {});
        } catch (const FormatError&) {
            ++unreadable_count;
        }
    }
    CHECK(unreadable_count == 8);
    io::Progress progress;
    CHECK_THROWS_WITH(disc::write_patched_copy(*disc, {}, temporary_directory / "out.cue", {}, progress),
                      Catch::Contains("corrupt CHD data"));
    CHECK(!fs::exists(temporary_directory / "out.bin"));
    chd.resize(chd.size() / 2);
    CHECK_THROWS_WITH(disc::open_disc(temporary_directory.write_file("cut.chd", chd)),
                      Catch::Contains("may be truncated"));
}

TEST_CASE("A child CHD opens with the parent in its directory, whatever that is called") {
    const TemporaryDirectory temporary_directory;
    disc::NewDisc new_disc = make_small_disc({2048, 1});
    const fs::path parent =
        make_chd(temporary_directory.write_file("a.iso", disc::make_image(new_disc)), "cdzl");
    new_disc.files.back().content = io::open_memory(SharedBytes(Bytes{1, 2, 3}));
    const fs::path child = temporary_directory / "child.chd";
    run_program_checked({"chdman", "createcd", "-c", "cdzl", "-i",
                         temporary_directory.write_file("b.iso", disc::make_image(new_disc)), "-op", parent,
                         "-o", child});
    const disc::DiscPtr disc = disc::open_disc(child);
    CHECK(are_bytes_equal(read_track_bytes(*disc), disc::make_image(new_disc)));
    CHECK(disc->media.paths == std::vector{child, parent});
    fs::remove(parent);
    CHECK_THROWS_WITH(disc::open_disc(child), Catch::Contains("put the parent CHD"));
}

TEST_CASE("The error for a missing chdman names the package to install") {
    const TemporaryDirectory temporary_directory;
    const fs::path chd = make_chd(
        temporary_directory.write_file("a.iso", disc::make_image(make_small_disc({2048, 1}))), "none");
    const ScopedEnvironmentVariable path("PATH", temporary_directory.get_path());
    CHECK_THROWS_WITH(disc::open_disc(chd), Catch::Contains("install the package mame-tools"));
}

TEST_CASE("A mutated CHD header is rejected or yields a supported sector size") {
    const TemporaryDirectory temporary_directory;
    Bytes header = read_bytes(make_chd(
        temporary_directory.write_file("a.iso", disc::make_image(make_small_disc({2048, 1}))), "cdzl"));
    header.resize(256);
    Random random(9);
    int accepted_count = 0;
    for (int iteration = 0; iteration < 2000; ++iteration) {
        try {
            const auto tracks =
                disc::read_chd_tracks(*io::open_memory(SharedBytes(random.mutate_bytes(header))));
            REQUIRE(tracks.at(0).sector_size <= 2352);
            ++accepted_count;
        } catch (const FormatError&) {
            continue;
        }
    }
    CHECK(accepted_count > 100);
}
