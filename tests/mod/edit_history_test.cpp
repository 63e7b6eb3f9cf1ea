#include "support/builders.hpp"
#include "support/random.hpp"

#include <ac3/io/png.hpp>
#include <ac3/jobs/byte_interpretation.hpp>
#include <ac3/jobs/images.hpp>
#include <ac3/jobs/live_sky.hpp>
#include <ac3/jobs/vram_map.hpp>

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;

namespace {

/// Mission 1 has two TIMs in slot 14; the second overlaps half of the first in VRAM and has a different CLUT.
source::Source make_two_tim_source() {
    Bytes second = make_tim({.pixels = {641, 0, 2, 4}, .palette = io::Rect{16, 480, 16, 1}});
    store_le<std::uint16_t>(&second[20], 0x801F);
    const archive::ArchiveFiles files = make_archive(
        {make_text_bytes("shared"), make_mission({{14, make_container({make_tim({}), second})}})});
    return source::open_archive({SharedBytes(files.index), io::open_memory(SharedBytes(files.body))});
}

void set_byte(mod::EditHistory& edits, const io::Node& node, std::size_t offset, std::uint8_t value) {
    Bytes bytes = to_bytes(edits.get_bytes(node));
    bytes.at(offset) = value;
    edits.set_bytes(node, bytes);
}

} // namespace

TEST_CASE("Undo and redo restore every intermediate edit state") {
    const io::NodePtr node = io::find_node(make_two_tim_source().root, "1/0");
    Random random(7);
    mod::EditHistory edits;
    std::vector<Bytes> states{to_bytes(node->get_bytes())};
    for (int step = 0; step < 40; ++step) {
        for (std::size_t change_index = 0, change_count = 1 + random.generate_below(3);
             change_index < change_count; ++change_index) {
            const std::size_t offset = random.generate_below(node->get_info().size);
            set_byte(edits, *node, offset, edits.get_bytes(*node).data()[offset] + 1);
        }
        edits.end_undo_step();
        states.push_back(to_bytes(edits.get_bytes(*node)));
    }
    for (std::size_t i = states.size() - 1; i-- > 0;) {
        edits.undo();
        REQUIRE(to_bytes(edits.get_bytes(*node)) == states[i]);
    }
    CHECK(!edits.can_undo());
    CHECK(edits.get_overlay().empty());
    CHECK(!edits.has_unsaved_changes());
    for (const Bytes& state : std::span(states).subspan(1)) {
        edits.redo();
        REQUIRE(to_bytes(edits.get_bytes(*node)) == state);
    }
    edits.reset_subtree("0001");
    CHECK(edits.get_unsaved_files().empty());
    edits.undo();
    CHECK(edits.get_unsaved_files().at(0).name == "0001/0000.sky");
    CHECK(edits.get_unsaved_files().at(0).bytes == states.back());
}

TEST_CASE("LiveSky is rebuilt only for edits to its files and textures") {
    const source::Source source = make_two_tim_source();
    jobs::LiveSky live_sky(source, jobs::find_first_mission(source).value_or(source::SkyEntry()));
    const auto get_mission = [&] { return live_sky.get_mission().value_or(mission::Mission()); };
    mod::EditHistory edits;
    const sky::SkyPtr first = live_sky.get_sky();
    set_byte(edits, *io::find_node(source.root, "0"), 0, 1);
    live_sky.apply_edits(edits.get_overlay());
    CHECK(live_sky.get_sky() == first);

    live_sky.set_sun_direction(edits, {270, 45});
    const io::NodePtr tim = io::find_node(source.root, "1/14/0");
    set_byte(edits, *tim, 20, 0x55);
    live_sky.apply_edits(edits.get_overlay());
    CHECK(live_sky.get_sky()->get_sun_direction() == render::Direction{-90, 45});
    CHECK(get_mission().vram->at(0, 480).word == 0x55);

    // The game does not upload a TIM with an invalid magic number.
    set_byte(edits, *tim, 0, 0xFF);
    live_sky.apply_edits(edits.get_overlay());
    CHECK(get_mission().vram->at(0, 480).word == 0);
    CHECK(mod::apply_edit_overlay(tim, edits.get_overlay())->get_info().image.image_count == 0);
}

TEST_CASE("Image inspection applies another TIM's CLUT and highlights STP bits") {
    const source::Source source = make_two_tim_source();
    io::NodeFinder finder(source.root);
    const io::NodePtr tim = finder.find_node("0001/0014/0000");
    const io::NodePtr palette_source = finder.find_node("0001/0014/0001");
    CHECK(jobs::inspect_image(*tim, {}).get_texel_properties(0, 0).back().value == "transparent");
    CHECK(jobs::inspect_image(*tim, {.palette_source = palette_source}).image.at(0, 0) ==
          io::Rgba{255, 0, 0});

    const jobs::InspectedImage marked = jobs::inspect_image(*palette_source, {.mark_stp = true});
    CHECK(marked.format == "8 × 4, 4 bits a pixel");
    CHECK(marked.image.at(0, 0) == io::Rgba{170, 0, 170});
    CHECK(marked.image.at(1, 0) == io::Rgba{2, 2, 2});
    CHECK(marked.get_texel_properties(0, 0).at(2).value == "0x801F STP");
    CHECK_THROWS_WITH(jobs::inspect_image(*tim, {.palette_source = finder.find_node("0000")}),
                      "palette source 0000 has no CLUT block");
}

TEST_CASE("A contact sheet that exceeds the page area is split into pages") {
    const TemporaryDirectory temporary_directory;
    const std::vector<std::string> paths(2000, "0001/0014/0000");
    io::Progress progress;
    CHECK(jobs::save_contact_sheet(make_two_tim_source().root, paths, {}, temporary_directory / "all.png", {},
                                   progress)
              .page_count == 2);
    CHECK(io::is_png(read_bytes(temporary_directory / "all.png")));
    CHECK(io::is_png(read_bytes(temporary_directory / "all-2.png")));
}

TEST_CASE("A VRAM word maps to the last uploaded TIM that covers it") {
    const source::Source source = make_two_tim_source();
    const jobs::VramMap map =
        jobs::build_vram_map(source.skies->mission(source.skies->find_sky("1")).value_or(mission::Mission()));
    const auto get_area = [&](int x, int y) { return map.areas.at(map.area_indices.at(x, y)); };
    CHECK(get_area(640, 3).path == "0001/0014/0000");
    CHECK(get_area(641, 3).path == "0001/0014/0001");
    CHECK(get_area(31, 480).is_palette);
    CHECK(map.area_indices.at(640, 4) == -1);
}

TEST_CASE("Bytes are interpreted as integers, fixed point, an angle and colours") {
    std::map<std::string_view, std::string> values;
    for (const jobs::ByteInterpretation& interpretation : jobs::interpret_bytes(Bytes{0x00, 0xFC, 0x7F})) {
        values[interpretation.type] = interpretation.value;
    }
    CHECK(values.at("u16") == "64512");
    CHECK(values.at("s16") == "-1024");
    CHECK(values.at("Fixed 4.12") == "-0.25");
    CHECK(values.at("Angle") == "-90°");
    CHECK(values.at("RGB") == "#00fc7f");
    CHECK(values.at("15-bit") == "0 0 31 STP");
    CHECK(values.at("u32").empty());
}
