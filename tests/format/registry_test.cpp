#include "support/sources.hpp"

#include <ac3/asset/asset.hpp>
#include <ac3/source/source.hpp>

#include <catch2/catch.hpp>

#include <set>

namespace ac3::test {
namespace {

const format::Format& get_note_format() {
    static const format::Format descriptor{
        .name = "note",
        .extension = ".note",
        .probe_content = [](ByteSpan bytes) { return as_text(bytes).starts_with("NOTE"); },
        .get_layout =
            [](ByteSpan) {
                return layout::Layout({{.offset = 0, .name = "magic", .type = layout::FieldType::u32}});
            }};
    return descriptor;
}

} // namespace

TEST_CASE("A format that is added to a registry names, types and describes its nodes") {
    const format::FormatRegistry formats({&archive::get_container_format(), &get_note_format()});
    const io::NodePtr root = archive::open_item(
        SharedBytes(make_container({compress_ulz(to_bytes(as_bytes("NOTE one"))), make_tim({})})), "file",
        formats);

    const io::NodePtr note = io::find_node(root, "0000.note");
    CHECK(format::get_kind_name(note->get_info()) == "note");
    CHECK(note->get_info().extension == ".note");
    CHECK(format::get_fields(*note).at(0).name == "magic");
    CHECK(formats.find_by_extension(".note") == &get_note_format());

    const io::NodePtr unregistered_tim = root->open_child(1);
    CHECK(format::get_kind_name(unregistered_tim->get_info()) == "data");
    CHECK(unregistered_tim->get_info().extension == ".bin");
    CHECK_THROWS_WITH(format::decode_image(*unregistered_tim, 0), "node 0001 has no image at index 0");
}

TEST_CASE("The format of a slot takes precedence over the content") {
    const format::FormatRegistry& formats = source::get_builtin_formats();
    const Bytes tim = make_tim({});
    const format::Format* tim_format = formats.find_by_extension(".tim");
    REQUIRE(tim_format != nullptr);
    CHECK(formats.resolve_format({}, tim, false) == tim_format);
    CHECK(formats.resolve_format({&get_note_format()}, tim, false) == &get_note_format());
    CHECK(formats.resolve_format({&get_note_format()}, make_container({tim}), true) == &get_note_format());
    CHECK(formats.resolve_format({&mission::get_mission_format()}, tim, false) == tim_format);
}

TEST_CASE("Built-in formats have distinct names and extensions, and a decoder for their asset kind") {
    std::set<std::string> keys;
    for (const format::Format* entry : source::get_builtin_formats().get_formats()) {
        INFO(entry->name);
        CHECK(keys.insert(entry->name).second);
        CHECK((entry->extension.empty() || keys.insert(entry->extension).second));
        CHECK((entry->asset_kind != format::AssetKind::none) == (entry->decode_asset != nullptr));
    }
}

TEST_CASE("An image is imported through its format") {
    const Bytes tim = make_tim({.depth = 2, .palette = std::nullopt});
    const io::NodePtr node = open_item_bytes(tim);
    io::Image image = io::to_rgba(format::decode_image(*node, 0));
    image.at(1, 2) = {255, 0, 0};
    const Bytes edited = node->get_info().format->import_asset(tim, {image}, {});
    const io::NodePtr edited_node = open_item_bytes(edited);
    CHECK((io::to_rgba(format::decode_image(*edited_node, 0)) == image));
}

} // namespace ac3::test
