#include "demo/demo_tree.hpp"

#include "core/text.hpp"
#include "psx/tim_format.hpp"
#include <ac3/archive/ulz.hpp>
#include <ac3/mission/mission.hpp>

#include <catch2/catch.hpp>

#include <set>

using namespace ac3;

namespace {

using Census = std::map<std::string, std::size_t>;

void count_ulz(Census& census, const io::Node& node) {
    const io::CompressionLayer& compression = node.get_info().compression_layers.front();
    const archive::UlzStatistics tokens = archive::compute_ulz_statistics(node.get_stored_bytes());
    ++census["ULZ items"];
    ++census[fmt::format("version {}", compression.version)];
    ++census[fmt::format("bits {}", compression.distance_bits)];
    census["packed bytes"] += node.get_info().stored_size;
    census["decoded bytes"] += compression.decompressed_size;
    census["largest item"] = std::max<std::size_t>(census["largest item"], compression.decompressed_size);
    census["literals"] += tokens.literal_count;
    census["pairs"] += tokens.pair_count;
}

void count_tim(Census& census, ByteSpan bytes) {
    const psx::Tim tim = get_or_throw(psx::parse_tim(bytes));
    ++census["TIMs"];
    census["TIM bytes"] += bytes.size();
    ++census[fmt::format("{} bpp", psx::get_bits_per_pixel(tim.depth))];
    ++census[fmt::format("{}x{}", tim.get_width(), tim.get_height())];
    census["several palettes"] += tim.get_palette_count() > 1 ? 1 : 0;
}

Census compute_census(const io::Node& root) {
    Census census{{"records", root.get_child_count()}};
    std::string compressed_parent = "-";
    test::for_each_node(root, [&](const io::Node& node) {
        const std::size_t depth = std::ranges::count(node.get_path(), '/') + 1;
        census["deepest level"] = std::max(census["deepest level"], depth);
        ++census[node.get_path().starts_with(compressed_parent) ? "nodes inside ULZ" : "plain nodes"];
        census["container records"] += depth == 1 && node.get_kind() == io::Kind::container ? 1 : 0;
        census["missions"] += depth == 1 && node.get_child_count() == mission::slot_count ? 1 : 0;
        census["empty slots"] += node.get_kind() == io::Kind::empty ? 1 : 0;
        census["damaged"] += node.get_kind() == io::Kind::corrupt ? 1 : 0;
        if (!node.get_info().compression_layers.empty()) {
            compressed_parent = node.get_path() + '/';
            count_ulz(census, node);
        }
        if (node.get_info().format == &psx::get_tim_format()) {
            count_tim(census, node.get_bytes());
        } else if (node.get_kind() == io::Kind::leaf &&
                   as_text(node.get_bytes()).starts_with({"\0\0\x23\x11", 4})) {
            ++census["terrain tiles"];
            census["largest tile"] = std::max<std::size_t>(census["largest tile"], node.get_info().size);
        }
    });
    return census;
}

} // namespace

TEST_CASE("The full demo matches the census of the Japanese disc to within 20%") {
    const demo::Archive archive = demo::make_archive({.seed = 7, .scale = 1});
    const io::NodePtr root = test::open_tree(archive);
    Census census = compute_census(*root);
    census["archive bytes"] = archive.body.size();
    const Census retail_census{{"records", 574},
                               {"container records", 570},
                               {"missions", 61},
                               {"archive bytes", 94'976'000},
                               {"plain nodes", 5540},
                               {"nodes inside ULZ", 50'389},
                               {"empty slots", 7511},
                               {"deepest level", 5},
                               {"damaged", 0},
                               {"ULZ items", 2256},
                               {"version 0", 1167},
                               {"version 2", 1089},
                               {"bits 10", 1237},
                               {"bits 11", 372},
                               {"bits 12", 427},
                               {"bits 13", 220},
                               {"packed bytes", 35'147'148},
                               {"decoded bytes", 72'108'154},
                               {"largest item", 408'528},
                               {"literals", 17'578'292},
                               {"pairs", 7'197'959},
                               {"TIMs", 18'282},
                               {"TIM bytes", 44'100'000},
                               {"4 bpp", 17'916},
                               {"8 bpp", 300},
                               {"24 bpp", 8},
                               {"several palettes", 980},
                               {"64x64", 4681},
                               {"64x32", 699},
                               {"32x32", 667},
                               {"64x16", 649},
                               {"32x16", 607},
                               {"128x128", 477},
                               {"256x256", 429},
                               {"terrain tiles", 19'814},
                               {"largest tile", 2524}};
    for (const auto& row : retail_census) {
        INFO(row.first);
        CHECK(census[row.first] * 5 >= row.second * 4);
        CHECK(census[row.first] * 5 <= row.second * 6);
    }

    std::set<std::string> titles;
    std::map<std::string, std::set<std::string>> variants;
    for (const std::string_view line : split_text(archive.titles, "\n")) {
        const std::vector<std::string_view> cells = split_text(line, "\t");
        titles.emplace(cells.at(1));
        const auto read_slot = [&](int slot_index) {
            return std::string(
                as_text(io::find_node(root, fmt::format("{}/{}", cells[0], slot_index))->get_bytes()));
        };
        variants["slot 8"].insert(read_slot(8));
        variants["slot 10"].insert(read_slot(10));
        variants["unread sky bytes"].insert(read_slot(0).substr(0x56, 22));
    }
    CHECK(titles.size() == 61);
    for (const auto& variant_set : variants) {
        INFO(variant_set.first);
        CHECK(variant_set.second.size() > 4);
    }
}
