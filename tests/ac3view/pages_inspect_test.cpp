#include "ac3view/pages_fixture.hpp"

#include "core/text.hpp"
#include "source/image_search.hpp"
#include <ac3/asset/asset.hpp>

#include <catch2/catch.hpp>

#include <cstdlib>
#include <ranges>

using namespace ac3;
using namespace ac3::test;

namespace {

constexpr ScreenPosition table_mode_button{370, 86};
constexpr ScreenPosition image_mode_button{425, 86};
constexpr ScreenPosition row_width_input{515, 86};
constexpr ScreenPosition shift_jis_button{585, 86};
constexpr ScreenPosition compare_button{905, 86};
constexpr ScreenRect hex_content_rect{290, 110, 650, 540};

struct HexFixture : PagesFixture {
    /// Shows `size` bytes of the node at `path` in Hex, with the keyboard focus in the grid.
    void select_bytes(const std::string& path, const char* offset, int size = 1) {
        select_node(path);
        viewer.press_keys("ctrl+g");
        viewer.submit_text(offset);
        for (int i = 1; i < size; ++i) {
            viewer.press_keys("shift+Right");
        }
    }

    /// Uses a text input of the viewer itself to fill the clipboard.
    void set_clipboard(const std::string& text) {
        viewer.press_keys("ctrl+g");
        viewer.type_text(text);
        viewer.press_keys("ctrl+a ctrl+x Escape");
    }

    std::string copy_selection() {
        viewer.press_keys("ctrl+c");
        return viewer.expect_log_line("status: Copied: ").substr(std::string_view("status: Copied: ").size());
    }
};

/// Makes SDL write the audio of child processes to a file.
struct AudioCapture {
    TemporaryDirectory audio_directory;

    AudioCapture() {
        setenv("SDL_AUDIODRIVER", "disk", 1);
        setenv("SDL_DISKAUDIOFILE", (audio_directory / "audio.raw").c_str(), 1);
    }
    AudioCapture(const AudioCapture&) = delete;
    ~AudioCapture() {
        unsetenv("SDL_AUDIODRIVER");
        unsetenv("SDL_DISKAUDIOFILE");
    }
};

struct SoundFixture : AudioCapture, PagesFixture {};

} // namespace

TEST_CASE_METHOD(HexFixture, "A field that is named in Hex is found in every mission after a restart") {
    desktop.working_directory.write_file("layouts.h", "// My own notes.\n");
    select_bytes("5/1", "0x10", 2);
    viewer.press_keys("ctrl+n");
    viewer.submit_text("9lives");
    CHECK(viewer.expect_log_line("status: ").contains("9lives"));
    CHECK(read_text(desktop / "layouts.h") == "// My own notes.\n");
    viewer.press_keys("Escape");
    expect_change(hex_content_rect, [&] {
        viewer.press_keys("ctrl+n");
        viewer.type_text("windSpeed");
        viewer.press_keys("Tab Tab");
        viewer.submit_text("in knots");
    });
    viewer.expect_log_line("status: Saved windSpeed");
    CHECK_THAT(read_text(desktop / "layouts.h"), Catch::StartsWith("// My own notes.\n") &&
                                                     Catch::Contains("u16 windSpeed;") &&
                                                     Catch::Contains("// in knots"));

    restart_viewer();
    select_bytes("6/1", "0");
    click_at(compare_button);
    viewer.expect_log_line("compared: ");
    click_at({350, 86});
    viewer.submit_text("wind");
    click_at({500, 158});
    const std::size_t mission_count = source.skies->list().skies.size();
    CHECK(viewer.expect_log_line("row: ") == fmt::format("row: windSpeed in {0} of {0}", mission_count));
}

TEST_CASE_METHOD(HexFixture, "Hex pastes bytes and Shift-JIS text, and refuses what does not fit") {
    set_clipboard("0x83, 0x47 815b");
    select_bytes("5/0", "4");
    viewer.press_keys("ctrl+v");
    CHECK(viewer.expect_log_line("status: Pasted") == "status: Pasted 4 bytes at 0x4");
    CHECK(copy_selection() == "83 47 81 5B");
    expect_change(hex_content_rect, [&] { click_at(shift_jis_button); });
    CHECK(copy_selection() == "エー");
    select_bytes("5/0", "8");
    viewer.press_keys("ctrl+v");
    click_at(shift_jis_button);
    CHECK(copy_selection() == "83 47 81 5B");

    select_bytes("5/0", "0");
    viewer.press_keys("End ctrl+v");
    CHECK(viewer.expect_log_line("status: Nothing was pasted").contains("end of the node"));
    set_clipboard("12 3");
    viewer.press_keys("ctrl+v");
    CHECK(viewer.expect_log_line("status: Nothing was pasted").contains("hexadecimal"));
}

TEST_CASE_METHOD(HexFixture, "The row width of Hex sets the step of the Down key") {
    set_clipboard("AB");
    select_bytes("5/1", "0");
    click_at(row_width_input);
    viewer.submit_text("100");
    select_bytes("5/1", "3");
    viewer.press_keys("Down ctrl+v");
    CHECK(viewer.expect_log_line("status: Pasted") == "status: Pasted 1 byte at 0x67");
}

TEST_CASE_METHOD(HexFixture, "An array of the user's structs is a sortable table, and bytes are an image") {
    desktop.working_directory.write_file("pairs.h", "#pragma ac3 bind Pairs */0\n"
                                                    "typedef struct { u8 first, second; } Pair;\n"
                                                    "struct Pairs { Pair pairs[20]; };\n");
    viewer.press_keys("ctrl+shift+l");
    viewer.submit_text("pairs.h");
    select_bytes("5/0", "0");
    click_at(table_mode_button);
    const SharedBytes bytes = io::find_node(source.root, "5/0")->get_bytes();
    const std::size_t max_offset = std::ranges::max(
        std::views::iota(0UZ, 20UZ) | std::views::transform([](std::size_t row) { return 2 * row; }), {},
        [&](std::size_t offset) { return bytes.data()[offset]; });
    REQUIRE(max_offset != 0);
    // The first click sorts in ascending order, and the second in descending order.
    click_at({380, 116});
    click_at({390, 116});
    click_at({380, 139});
    CHECK(viewer.expect_log_line("range: ") == fmt::format("range: 0x{:X}, 1 byte", max_offset));

    select_bytes("5/1", "0");
    expect_change(hex_content_rect, [&] { click_at(image_mode_button); });
    click_at({615, 300});
    CHECK(viewer.expect_log_line("range: ").ends_with(", 1 byte"));
}

TEST_CASE_METHOD(SoundFixture, "The Sounds page plays the samples that the library decodes") {
    const std::string path = find_node_path("sound_bank");
    const asset::Asset bank = format::decode_asset(*io::find_node(source.root, path), nullptr);
    const asset::AudioClip& clip = std::get<std::vector<asset::AudioClip>>(bank.content).at(0);
    select_node(path);
    viewer.press_keys("ctrl+u space");
    CHECK(viewer.expect_log_line("playing: ") == "playing: " + clip.name);
    const std::string_view samples(reinterpret_cast<const char*>(clip.samples.data()),
                                   std::span(clip.samples).size_bytes());
    REQUIRE(samples.find_first_not_of('\0') != std::string_view::npos);
    CHECK(read_text(audio_directory / "audio.raw").contains(samples));
}

TEST_CASE_METHOD(PagesFixture, "The Script page lists the current mission's script") {
    viewer.press_keys("ctrl+0");
    viewer.expect_log_line("decoded: 0005/0007");
    viewer.press_keys("Right");
    viewer.expect_log_line("decoded: 0006/0007");
    const asset::Asset script = format::decode_asset(*io::find_node(source.root, "6/7"), nullptr);
    click_at({905, 55});
    CHECK(viewer.expect_log_line("status: Copied") ==
          fmt::format("status: Copied {} lines",
                      std::ranges::count(std::get<std::string>(script.content), '\n') + 1));
    click_at({750, 55});
    expect_change(hex_content_rect, [&] { viewer.type_text("enemy"); });
}

TEST_CASE_METHOD(PagesFixture, "Textures filters images, groups identical ones and extracts a selection") {
    const auto get_last_listing = [&] {
        const std::string log = viewer.read_log();
        const std::size_t offset = log.rfind("listed: ");
        return std::stoul(log.substr(offset + std::string_view("listed: ").size()));
    };
    std::vector<io::NodePtr> directories;
    for (const io::NodeInfo& info : list_all_nodes()) {
        if (info.path.size() == 9 && info.path.ends_with("/0014")) {
            directories.push_back(io::find_node(source.root, info.path));
        }
    }
    const auto find_groups = [&](const source::ImageFilter& filter, source::ImageGrouping grouping) {
        io::Progress progress;
        return source::find_images(directories, filter, grouping, progress).groups;
    };
    const std::size_t image_count = find_groups({}, source::ImageGrouping::none).size();
    const std::size_t group_count = find_groups({}, source::ImageGrouping::identical).size();
    const source::ImageFilter filter{.max_size = std::array{64, 64}};
    const auto small_groups = find_groups(filter, source::ImageGrouping::identical);
    REQUIRE(group_count < image_count);
    REQUIRE(small_groups.size() < group_count);
    REQUIRE(small_groups.size() >= 3);

    viewer.press_keys("ctrl+3");
    click_at({750, 86});
    viewer.submit_text("*/14");
    CHECK(get_last_listing() == image_count);
    click_at({301, 117});
    CHECK(get_last_listing() == group_count);
    click_at({410, 86});
    viewer.submit_text("64x64");
    CHECK(get_last_listing() == small_groups.size());

    viewer.run_xdotool({"keydown", "ctrl", "mousemove", "340", "190", "click", "1", "mousemove", "560", "190",
                        "click", "1", "keyup", "ctrl"});
    click_at({900, 117});
    viewer.press_keys("Return");
    viewer.expect_log_line("status: Extracted");
    for (const std::size_t index : {0, 1, 2}) {
        CAPTURE(index);
        CHECK(fs::exists(desktop / "extracted" / (small_groups[index].front().path + ".png")) ==
              (index != 1));
    }
}
