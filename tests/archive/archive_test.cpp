#include "support/builders.hpp"
#include "support/random.hpp"
#include "support/samples.hpp"

#include "core/hash.hpp"
#include <ac3/archive/tree.hpp>
#include <ac3/core/error.hpp>
#include <ac3/source/source.hpp>

#include <catch2/catch.hpp>

namespace ac3::test {
namespace {

Bytes encode_words(const std::vector<std::uint32_t>& values) {
    Bytes bytes;
    for (const std::uint32_t value : values) {
        append_le(bytes, value);
    }
    return bytes;
}

std::size_t parse_part_index(const TsvRow& row) {
    return std::stoul(row.at("file").substr(row.at("file").find('#') + 1));
}

} // namespace

TEST_CASE("The sample archive and container match their published hashes") {
    SKIP_WITHOUT_SAMPLES()
    const archive::Archive archive(io::read_file(get_sample_path("bpb/T_ACE.BPH")),
                                   io::open_file(get_sample_path("bpb/T_ACE.BPB")));
    CHECK(compute_sha256(archive::write_index(archive.index)) == read_expected_rows("bph")[0].at("sha256"));
    CHECK_FALSE(archive.index.is_japanese());
    for (const TsvRow& row : read_expected_rows("record")) {
        CHECK(compute_sha256(archive.read_record(parse_part_index(row))) == row.at("sha256"));
    }
    const io::NodePtr members = archive::open_item(io::read_file(get_sample_path("bpb/assets_test.bin")),
                                                   "assets", source::get_builtin_formats());
    for (const TsvRow& row : read_expected_rows("member")) {
        CHECK(compute_sha256(members->open_child(parse_part_index(row))->get_stored_bytes()) ==
              row.at("sha256"));
    }
}

TEST_CASE("An index written from the Japanese record sizes matches the published hashes") {
    SKIP_WITHOUT_SAMPLES()
    const Bytes zeros(archive::max_record_size);
    std::vector<ByteSpan> records;
    for (const TsvRow& row : read_tsv(get_sample_path("../jp-entry-sizes.tsv"))) {
        records.emplace_back(zeros.data(), std::stoul(row.at("size_bytes")));
    }
    const archive::ArchiveFiles files =
        archive::write_archive({.release_code = 0x0427, .unknown = 0x1484}, records);
    CHECK(hash_bytes(HashAlgorithm::md5, files.index) == "1926254f332e61a6d753d92ad0a0165b");
    CHECK(compute_sha256(files.index) == "58045301ab1572a9af8b497e4fc2baf9402a9ea96c1278a8d7c0888dc85b9361");
    CHECK(files.body.size() == 94976000);
    CHECK(archive::parse_index(files.index).is_japanese());
}

TEST_CASE("Container parsing rejects invalid offset tables") {
    CHECK(archive::Container::try_parse(encode_words({2, 12, 16, 7})).has_value());
    CHECK(archive::Container::try_parse(encode_words({1, 8})).has_value());
    for (const Bytes& invalid : {encode_words({0, 4}), encode_words({1, 12, 0}), encode_words({2, 12, 14, 7}),
                                 encode_words({2, 12, 8, 7}), encode_words({2, 12, 20, 7}),
                                 encode_words({0x40000000, 4, 4}), encode_words({1})}) {
        CHECK_FALSE(archive::Container::try_parse(invalid).has_value());
    }
}

TEST_CASE("Containers and archives round-trip, including empty slots") {
    Random random(4);
    for (int iteration = 0; iteration < 100; ++iteration) {
        std::vector<Bytes> items(1 + random.generate_below(20));
        std::ranges::generate(items, [&] {
            return random.generate_bytes(4 * random.generate_below(3) * random.generate_below(400));
        });
        const archive::ArchiveFiles files = make_archive(items);
        const archive::Archive archive(SharedBytes(files.index), io::open_memory(SharedBytes(files.body)));
        const io::NodePtr root =
            archive::open_item(SharedBytes(make_container(items)), "", source::get_builtin_formats());
        REQUIRE(root->get_child_count() == items.size());
        for (std::size_t i = 0; i < items.size(); ++i) {
            REQUIRE(are_bytes_equal(root->open_child(i)->get_bytes(), items[i]));
            REQUIRE(are_bytes_equal(archive.read_record(i), items[i]));
        }
    }
}

TEST_CASE("write_archive preserves high tag bits and special records, and rejects oversized records") {
    const archive::Index template_index{.records = {{0xA0080000, 9}, {0x12345678, 77}}};
    const archive::Index written = archive::parse_index(make_archive({Bytes(8), {}}, template_index).index);
    CHECK(written.records == std::vector<archive::IndexRecord>{{0xA0080002, 0}, {0x12345678, 77}});
    CHECK_THROWS_WITH(make_archive({{}, Bytes(archive::max_record_size + 1)}),
                      Catch::StartsWith("0001: record size 2097149 is 1 over"));
}

} // namespace ac3::test
