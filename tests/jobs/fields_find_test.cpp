#include "support/random.hpp"
#include "support/sources.hpp"

#include "demo/demo.hpp"
#include "disc/disc.hpp"
#include <ac3/jobs/fields.hpp>
#include <ac3/jobs/find.hpp>

#include <catch2/catch.hpp>

namespace ac3::test {
namespace {

jobs::FieldComparison compare_mission_fields(const source::Source& source, std::string_view path) {
    io::Progress progress;
    return jobs::compare_fields(source, path, progress);
}

const jobs::FieldRow& find_row(const jobs::FieldComparison& comparison, std::size_t offset) {
    const auto row = std::ranges::find_if(comparison.rows, [&](const jobs::FieldRow& candidate) {
        return candidate.file_index == 0 && candidate.field.offset == offset;
    });
    REQUIRE(row != comparison.rows.end());
    return *row;
}

std::string format_relation_at(const jobs::FieldComparison& comparison, std::size_t offset) {
    const std::optional<jobs::Relation>& relation = find_row(comparison, offset).relation;
    return relation ? relation->format_description() : "none";
}

std::vector<std::uint32_t> find_offsets_naively(ByteSpan data, ByteSpan pattern) {
    std::vector<std::uint32_t> offsets;
    for (std::size_t offset = 0;
         (offset = as_text(data).find(as_text(pattern), offset)) != std::string_view::npos; ++offset) {
        offsets.push_back(static_cast<std::uint32_t>(offset));
    }
    return offsets;
}

std::vector<std::uint32_t> find_match_offsets(const io::Node& root, ByteSpan pattern) {
    io::Progress progress;
    const jobs::FindReport report = jobs::find_pattern(root, pattern, progress);
    return report.nodes.empty() ? std::vector<std::uint32_t>() : report.nodes.front().offsets;
}

} // namespace

TEST_CASE("fields detects relations injected into unused bytes of the demo missions") {
    const demo::Archive demo = demo::make_archive();
    const source::Source original = source::open_archive({demo.index, io::open_memory(demo.body)});
    const std::int32_t large_base = GENERATE(0x057F7F00, 0x0843AB00, 0x0AF2E300, 0x0C011200);
    Random random(8);
    std::vector<Bytes> records;
    for (const source::SkyEntry& entry : original.skies->list().skies) {
        Bytes sky = mission::read_sky_file(*io::find_node(original.root, entry.path));
        const mission::SkyboxFile known = mission::parse_sky_file(sky);
        sky[0x57] = known.zenith.b;
        sky[0x59] = static_cast<std::uint8_t>(255 - known.horizon.r / 2);
        store_le(&sky[0x5A], known.sun_heading);
        store_le<std::int32_t>(&sky[0x5C], large_base + known.ground.g / 8);
        sky[0x61] = random.generate_bytes(1)[0];
        records.push_back(make_mission({{0, sky}, {8, {7, known.zenith.g}}}));
    }
    const source::Source modified = open_archive_of_records(records);
    const jobs::FieldComparison comparison = compare_mission_fields(modified, "");
    CHECK(format_relation_at(comparison, 0x57) == "equals zenith.b (as u8)");
    CHECK(format_relation_at(comparison, 0x59) == "tracks horizon.r (r = -1.00, as u8)");
    CHECK(format_relation_at(comparison, 0x5A) == "equals sunHeading (as s16)");
    // As s32, the variance is tiny relative to the mean, so naive sums of squares would cancel.
    CHECK(format_relation_at(comparison, 0x5C) == "tracks ground.g (r = 1.00, as u8)");
    CHECK(format_relation_at(comparison, 0x61) == "none");
    CHECK((comparison.rows.front().is_unknown() && comparison.rows.front().is_varying()));
    CHECK_FALSE(comparison.rows.back().is_varying());
    CHECK(format_relation_at(compare_mission_fields(modified, "8"), 1) == "equals zenith.g (as u8)");
}

TEST_CASE("fields compares nodes of different sizes by offset") {
    const source::Source source = open_archive_of_records(
        {make_mission({{10, {1, 5}}}), make_mission({{10, {2}}}), make_mission({{10, {1, 5}}})});
    const jobs::FieldComparison comparison = compare_mission_fields(source, "10");
    const std::vector<jobs::ValueGroup> groups = comparison.group_by_value(find_row(comparison, 0));
    REQUIRE(groups.size() == 2);
    CHECK(groups[0].mission_indices == std::vector<std::size_t>{0, 2});
    CHECK(groups[1].value == 2);
    CHECK_FALSE(comparison.get_value(find_row(comparison, 1), 1).has_value());
    CHECK_FALSE(find_row(comparison, 1).is_varying());
    CHECK_THROWS_WITH(compare_mission_fields(source, "10/3"), Catch::Contains("no mission has a node 10/3"));
}

TEST_CASE("CSV output escapes titles that a spreadsheet would evaluate as formulas") {
    jobs::FieldComparison comparison = compare_mission_fields(
        open_archive_of_records({make_mission(), make_mission()}, {{0, "a;=1+1"}}), "");
    comparison.missions[1].label = "=SUM(\"A1\")";
    const std::string csv = jobs::format_comparison_csv(comparison);
    CHECK_THAT(csv, Catch::Contains(R"csv(relation,"0 a;=1+1","'=SUM(""A1"")")csv"));
    CHECK_THAT(csv, Catch::Contains("0000,16,2,lowerY,code,no,1,-2400,-2400,,-2400,-2400\n"));
}

TEST_CASE("find agrees with a naive search of the decoded bytes") {
    Random random(9);
    for (int iteration = 0; iteration < 300; ++iteration) {
        Bytes data = random.generate_compressible_bytes(1 + random.generate_below(700));
        for (std::uint8_t& byte : data) {
            byte = byte % 3 == 0 ? 0 : byte & 0x83;
        }
        const ByteSpan rest = ByteSpan(data).subspan(random.generate_below(data.size()));
        const ByteSpan pattern = rest.first(1 + random.generate_below(std::min<std::size_t>(rest.size(), 8)));
        REQUIRE(find_match_offsets(*open_archive_of_records({compress_ulz(data)}).root, pattern) ==
                find_offsets_naively(data, pattern));
    }
}

TEST_CASE("find detects matches that span chunk boundaries") {
    Bytes data;
    while (data.size() < 600'000) {
        append_bytes(data, as_bytes("abcdefg"));
    }
    disc::NewDisc disc{"TEST"};
    disc.add_file("BIG.BIN", data);
    const io::NodePtr root =
        disc::make_file_tree(disc::open_disc(io::open_memory(SharedBytes(disc::make_image(disc)))));
    const bool is_equal =
        find_match_offsets(*root, as_bytes("cdefgabcd")) == find_offsets_naively(data, as_bytes("cdefgabcd"));
    CHECK(is_equal);
}

TEST_CASE("A hexadecimal pattern accepts every supported prefix and separator") {
    for (const char* input_text : {"1a2B00", "1A 2B 00", "0x1a, 0x2b, 0x00", R"(\x1a\x2b\x00)", "1a:2b:00"}) {
        CHECK(jobs::parse_hex_pattern(input_text).bytes == Bytes{0x1A, 0x2B, 0});
    }
    CHECK_THROWS_AS(jobs::parse_hex_pattern("1a2"), UsageError);
    CHECK_THROWS_AS(jobs::parse_hex_pattern("1g"), UsageError);
}

} // namespace ac3::test
