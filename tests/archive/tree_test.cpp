#include "support/builders.hpp"

#include <ac3/archive/tree.hpp>
#include <ac3/archive/ulz.hpp>
#include <ac3/format/format.hpp>
#include <ac3/io/walk.hpp>
#include <ac3/source/source.hpp>

#include <catch2/catch.hpp>

namespace ac3::test {
namespace {

using Catch::Contains;

io::NodePtr open_test_item(const Bytes& bytes) {
    return archive::open_item(SharedBytes(bytes), "file", source::get_builtin_formats());
}

std::vector<std::string> list_nodes(const io::NodePtr& root) {
    io::Progress progress;
    return io::walk<std::string>(*root, "", progress, [](const io::Node& node, auto& rows) {
        rows.push_back(fmt::format("{} {}", node.get_path(), format::get_kind_name(node.get_info())));
        return io::WalkAction::visit_children;
    });
}

Bytes make_nested_container(Bytes item, std::size_t depth) {
    while (depth-- > 0) {
        item = make_container({item});
    }
    return item;
}

} // namespace

TEST_CASE("Format detection order is ULZ, container, TIM, other") {
    Bytes truncated_tim = make_tim({});
    truncated_tim.resize(truncated_tim.size() - 4);
    Bytes ulz_after_header = make_text_bytes("head");
    append_bytes(ulz_after_header, compress_ulz(make_text_bytes("data")));
    const io::NodePtr root = open_test_item(make_container({compress_ulz(make_container({make_tim({}), {}})),
                                                            compress_ulz(compress_ulz(make_tim({}))),
                                                            truncated_tim,
                                                            ulz_after_header,
                                                            compress_ulz({}),
                                                            {}}));
    CHECK(list_nodes(root) == std::vector<std::string>{" container", "0000 container", "0000/0000 tim",
                                                       "0000/0001 empty", "0001 tim", "0002 data",
                                                       "0003 data", "0004 data", "0005 empty"});
    CHECK(root->open_child(1)->get_info().compression_layers.size() == 2);
    CHECK(are_bytes_equal(root->open_child(1)->get_bytes(), make_tim({})));
}

TEST_CASE("A container of 16 slots is not detected as a TIM despite the matching magic number") {
    CHECK(open_test_item(make_container(std::vector(16, make_text_bytes("item"))))->get_child_count() == 16);
}

TEST_CASE("A corrupt item does not affect its siblings") {
    Bytes corrupt = compress_ulz(make_text_bytes("some text"));
    corrupt[4] = 200;
    const io::NodePtr root =
        open_test_item(make_container({make_text_bytes("left"), corrupt, make_text_bytes("right")}));
    CHECK(list_nodes(root) ==
          std::vector<std::string>{" container", "0000 data", "0001 damaged", "0002 data"});
    CHECK_THROWS_WITH(root->open_child(1)->get_bytes(),
                      Catch::StartsWith("0001: the ULZ data is truncated or corrupt"));
    CHECK(io::find_node(root, "1/4/2")->get_path() == "0001");
}

TEST_CASE("find_node accepts equivalent path syntaxes and reports the last node resolved") {
    const io::NodePtr root =
        open_test_item(make_container({make_text_bytes("leaf"), make_container({{}, {}, make_tim({})})}));
    for (const char* path : {"0001/0002", "1/2", "1.2", "0001/0002.tim", "/1/2/", "1\\2", "./1/2.TIM"}) {
        CHECK(io::find_node(root, path)->get_path() == "0001/0002");
    }
    CHECK(io::find_node(root, "") == root);
    CHECK_THROWS_WITH(io::find_node(root, "1/3"), "node 1/3 not found: 0001 has slots 0 to 2");
    CHECK_THROWS_WITH(io::find_node(root, "0/0"), Contains("0000 has no children"));
    CHECK(io::try_find_node(root, "1/x") == nullptr);
    CHECK(io::try_find_node(root, "..") == nullptr);
}

TEST_CASE("Nesting depth 64 is accepted and 65 is rejected") {
    CHECK(list_nodes(open_test_item(make_nested_container(make_text_bytes("leaf"), 64))).size() == 65);
    CHECK_THROWS_WITH(list_nodes(open_test_item(make_nested_container(make_text_bytes("leaf"), 65))),
                      Contains("64 levels"));
    Bytes layers = make_text_bytes("leaf");
    for (int i = 0; i < 65; ++i) {
        layers = archive::compress_ulz(layers, {.store_only = true});
    }
    CHECK_THROWS_WITH(open_test_item(layers), Contains("64 levels"));
}

TEST_CASE("The node count, total size and per-path size limits are enforced") {
    const Bytes many_slots = compress_ulz(make_container(std::vector<Bytes>(150'000)));
    CHECK_THROWS_WITH(list_nodes(open_test_item(make_container(std::vector(14, many_slots)))),
                      Contains("2000000 nodes"));

    const Bytes zeros(15 << 20);
    const Bytes bomb = compress_ulz(compress_ulz(zeros));
    CHECK_THROWS_WITH(list_nodes(open_test_item(make_container(std::vector(140, bomb)))),
                      Contains("total decompressed size exceeds the limit of 2.0 GiB"));

    Bytes deep = bomb;
    for (int i = 0; i < 4; ++i) {
        deep = compress_ulz(make_container({deep, zeros}));
    }
    CHECK_THROWS_WITH(list_nodes(open_test_item(deep)), Contains("64.0 MiB"));
}

} // namespace ac3::test
