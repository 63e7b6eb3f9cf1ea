#include "source/image_search.hpp"
#include "source/layout_registry.hpp"
#include "support/builders.hpp"

#include <ac3/source/source.hpp>

#include <catch2/catch.hpp>

namespace ac3::test {

TEST_CASE("A path pattern matches every spelling of a path") {
    for (const char* text : {"*/8", "*.8", "0006/*", "*\\0008.bin", "/*/*/"}) {
        CHECK(io::PathPattern(text).matches("0006/0008"));
        CHECK_FALSE(io::PathPattern(text).matches("0006/0008/0001"));
        CHECK(io::PathPattern(text).matches_subtree("0006/0008/0001"));
    }
    CHECK_FALSE(io::PathPattern("*/8").matches("0006/0018"));
    CHECK(io::PathPattern("*/ace.bph").matches("DIR/ACE.BPH"));
}

TEST_CASE("A field named in one mission is found in every mission after a reload") {
    const TemporaryDirectory directory;
    const io::NodePtr root =
        source::open(
            write_archive(directory, "game",
                          make_archive({make_mission({{10, {1, 2, 3}}}), make_mission({{10, {4, 5, 6}}})})))
            .root;
    const std::array paths{directory / "new.h"};
    source::add_field_to_layout_file(paths[0], *io::find_node(root, "0/10"), {1, "speed", "u16"});
    source::add_field_to_layout_file(paths[0], *io::find_node(root, "0/0"), {0x58, "haze", "u8"});
    source::add_field_to_layout_file(paths[0], *io::find_node(root, "1/10"), {0, "kind", "u8"});
    const source::LayoutRegistry registry = source::load_layout_files(paths);
    const io::NodePtr node = io::find_node(root, "1/10");
    const std::vector<layout::Field> fields = registry.require_layout(*node).get_flat_fields();
    REQUIRE(fields.size() == 2);
    CHECK(layout::read_field_text(fields[1], node->get_bytes()) == "1541");
    const layout::Layout sky = registry.require_layout(*io::find_node(root, "1/0"));
    CHECK(sky.find_field("haze").value_or(layout::Field()).offset == 0x58);
    CHECK(sky.find_field("flareMode").value_or(layout::Field()).offset == 0x6C);
}

TEST_CASE("Identical images form one group at any VRAM position") {
    const TemporaryDirectory directory;
    const Bytes images = make_container({make_tim({}), make_tim({.depth = 1, .pixels = {0, 0, 4, 4}}),
                                         compress_ulz(make_tim({.pixels = {704, 0, 2, 4}}))});
    const io::NodePtr root = source::open(directory.write_file("images.bin", images)).root;
    io::Progress progress;
    const std::vector<source::ImageGroup> groups =
        source::find_images({&root, 1}, {}, source::ImageGrouping::identical, progress).groups;
    REQUIRE(groups.size() == 2);
    REQUIRE(groups[0].size() == 2);
    CHECK(groups[0][0].path == "0000");
    CHECK(groups[0][1].path == "0002");
}

} // namespace ac3::test
