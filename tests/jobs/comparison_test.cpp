#include "support/random.hpp"
#include "support/sources.hpp"

#include <ac3/jobs/fields.hpp>

#include <catch2/catch.hpp>

namespace ac3::test {
namespace {

jobs::FieldComparison compare_records(const std::vector<Bytes>& records, std::string_view path) {

    io::Progress progress;
    return jobs::compare_fields(open_archive_of_records(records), path, progress);
}

/// Returns missions with random sky files, and with `make_slot(sky, index)` in slot 10.
std::vector<Bytes> make_random_missions(std::size_t count, Random& random,
                                        const std::function<Bytes(const Bytes&, std::size_t)>& make_slot) {
    std::vector<Bytes> records;
    for (std::size_t i = 0; i < count; ++i) {
        const Bytes sky = random.generate_bytes(mission::SkyboxFile::size);
        records.push_back(
            make_mission({{0, sky},
                          {10, make_slot(sky, i)},
                          {12, make_container(std::vector(1 + i * 7 % 11, Bytes(4 + i % 3 * 40, 1)))}}));
    }
    return records;
}

std::vector<std::string> format_relations(const jobs::FieldComparison& comparison) {
    std::vector<std::string> descriptions;
    for (const jobs::FieldRow& row : comparison.rows) {
        if (row.relation) {
            descriptions.push_back(row.field.name + ' ' + row.relation->format_description());
        }
    }
    return descriptions;
}

} // namespace

TEST_CASE("Random filler yields no relations") {
    const std::size_t mission_count = GENERATE(5, 8, 20);
    Random random(static_cast<std::uint32_t>(mission_count));
    const std::vector<Bytes> records =
        make_random_missions(mission_count, random, [&](const Bytes&, std::size_t) {
            Bytes bytes = random.generate_bytes(4000);
            bytes.append_range(random.generate_compressible_bytes(4000));
            std::ranges::for_each(std::span(bytes).first(2000),
                                  [](std::uint8_t& byte) { byte = byte % 4 == 0 ? byte : 0; });
            return bytes;
        });
    CHECK(format_relations(compare_records(records, "10")) == std::vector<std::string>());
}

TEST_CASE("Relations are found among filler of varying size, the least likely first") {
    Random random(5);
    const std::vector<Bytes> records = make_random_missions(20, random, [&](const Bytes& sky, std::size_t i) {
        Bytes bytes = random.generate_bytes(20'000 + random.generate_below(5000));
        bytes[101] = static_cast<std::uint8_t>(sky[0x1C] / 2 + random.generate_below(3));
        bytes[9001] = static_cast<std::uint8_t>(1 + i * 7 % 11);
        store_le(&bytes[19'002], static_cast<std::uint16_t>(bytes.size()));
        return bytes;
    });
    const jobs::FieldComparison comparison = compare_records(records, "10");
    CHECK_THAT(
        format_relations(comparison),
        Catch::UnorderedEquals(std::vector<std::string>{
            "byte[101] tracks zenith.r (r = 1.00, as u8)", "byte[9001] equals child count of slot 12 (as u8)",
            "byte[19002] equals size (as s16)", "size tracks size of the mission (r = 1.00, as u32)"}));
    CHECK(comparison.rows.front().field.offset == 19'002);
    CHECK(comparison.rows.size() < 100);
    std::vector<int> visit_counts(25'001);
    bool has_seen_constant = false;
    comparison.visit_element_rows([&](const jobs::FieldRow& row) {
        ++visit_counts.at(row.field.offset);
        REQUIRE_FALSE((has_seen_constant && row.is_varying()));
        has_seen_constant |= !row.is_varying();
    });
    CHECK(std::ranges::count(visit_counts, 1) ==
          std::ssize(std::ranges::max(comparison.files[0].bytes, {}, &SharedBytes::size)) + 1);
}

TEST_CASE("Two missions that differ from the others in everything yield no relations") {
    Random random(6);
    std::vector<Bytes> records;
    for (std::size_t i = 0; i < 9; ++i) {
        Bytes slot = random.generate_bytes(500);
        std::ranges::for_each(slot, [&](std::uint8_t& byte) { byte = byte % 16 + (i < 2 ? 200 : 0); });
        records.push_back(
            make_mission({{8, Bytes((i < 2 ? 8 : 9000) + 4 * random.generate_below(100), 1)}, {10, slot}}));
    }
    CHECK(format_relations(compare_records(records, "10")) == std::vector<std::string>());
}

TEST_CASE("Siblings compare as missions do") {
    std::vector<Bytes> siblings;
    for (const std::uint8_t count : {9, 3, 40, 17, 22, 5, 31}) {
        siblings.emplace_back(4 + 4 * count, 0xEE).front() = count;
    }
    const jobs::FieldComparison comparison = compare_records({make_container(siblings)}, "0/*");
    CHECK_FALSE(comparison.compares_missions);
    CHECK(comparison.missions.at(2).key == "2");
    CHECK(format_relations(comparison) == std::vector<std::string>{"byte[0] tracks size (r = 1.00, as u8)"});
    const auto size_row = std::ranges::find_if(comparison.rows, &jobs::FieldRow::is_size);
    REQUIRE(size_row != comparison.rows.end());
    CHECK(comparison.get_value(*size_row, 2) == 164);
    CHECK(comparison.rows.back().get_category() == jobs::RowCategory::single);
    CHECK(comparison.rows.back().field.name == "byte[128..163]");
}

TEST_CASE("A path from the root without a wildcard is refused with the pattern to use") {
    const Bytes empty_slots = make_container({{1}, {}, {}, {}, {}, {}, {}, {}, {}, {2}});
    CHECK_THROWS_WITH(compare_records(std::vector(6, make_mission({{5, empty_slots}})), "5/8"),
                      Catch::Contains("use */8"));
    CHECK_THROWS_WITH(compare_records({make_mission()}, "*/99"), "no node matches */99");
    CHECK_THROWS_AS(compare_records({make_mission()}, "1*/8"), UsageError);
}

} // namespace ac3::test
