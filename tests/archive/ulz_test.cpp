#include "support/builders.hpp"
#include "support/random.hpp"
#include "support/reference_ulz.hpp"
#include "support/samples.hpp"

#include "archive/ulz_matches.hpp"
#include "archive/ulz_stream.hpp"
#include <ac3/core/error.hpp>

#include <catch2/catch.hpp>

namespace ac3::test {
namespace {

using Catch::Contains;

/// Builds a ULZ file with 10-bit distances from the given streams.
Bytes make_ulz_file(int version, std::uint32_t size, const std::vector<std::uint32_t>& flags,
                    std::string_view literals, const std::vector<std::uint16_t>& pairs) {
    Bytes file = make_text_bytes("Ulz\x1A");
    const auto literal_offset = static_cast<std::uint32_t>(16 + 4 * flags.size());
    append_le<std::uint32_t>(file, size | version << 24);
    append_le<std::uint32_t>(file, literal_offset | 10 << 24);
    append_le<std::uint32_t>(file, literal_offset + literals.size());
    for (const std::uint32_t word : flags) {
        append_le(file, word);
    }
    append_bytes(file, as_bytes(literals));
    for (const std::uint16_t pair : pairs) {
        append_le(file, pair);
    }
    return file;
}

std::string decompress_to_string(const Bytes& file) {
    return std::string(as_text(archive::decompress_ulz(file)));
}

/// Generates runs, repeats, noise or small-alphabet data, which exercise different paths of the match finder.
Bytes generate_test_data(Random& random, std::size_t size) {
    Bytes data = random.generate_below(3) == 0 ? random.generate_bytes(size)
                                               : random.generate_compressible_bytes(size);
    const std::uint8_t mask = std::array<std::uint8_t, 4>{0xFF, 0xFF, 0x03, 0x01}[random.generate_below(4)];
    for (std::uint8_t& byte : data) {
        byte &= mask;
    }
    return data;
}

std::vector<std::size_t> find_longest_matches_brute_force(const Bytes& data, int distance_bits) {
    std::vector<std::size_t> longest(data.size());
    for (std::size_t position = 0; position < data.size(); ++position) {
        const std::uint8_t* current = data.data() + position;
        const std::size_t limit =
            std::min(archive::get_ulz_max_match_length(distance_bits), data.size() - position);
        for (const std::uint8_t* candidate = current - std::min(position, std::size_t{1} << distance_bits);
             candidate < current; ++candidate) {
            std::size_t length = 0;
            while (length < limit && candidate[length] == current[length]) {
                ++length;
            }
            longest[position] = length >= 3 && length > longest[position] ? length : longest[position];
        }
    }
    return longest;
}

} // namespace

TEST_CASE("ULZ files written by ac3es-tools decompress to their published hashes") {
    SKIP_WITHOUT_SAMPLES()
    for (const TsvRow& row : read_expected_rows("ulz")) {
        INFO(row.at("file"));
        const Bytes file = read_bytes(get_sample_path(row.at("file")));
        const io::CompressionLayer compression = get_or_throw(archive::parse_ulz_header(file));
        const SharedBytes data = archive::decompress_ulz(file);
        CHECK(compute_sha256(data) == row.at("sha256"));
        CHECK(fmt::format("version={} bits={}", compression.version, compression.distance_bits) ==
              row.at("detail"));
        CHECK(are_bytes_equal(decode_ulz_strict(archive::convert_ulz_to_retail_form(file)), data));
        // ac3es-tools may omit the 4-byte zero word that terminates the flag stream.
        CHECK(archive::compress_ulz(data, archive::UlzSettings::make_from_layer(compression)).size() <=
              file.size() + 4);
    }
}

TEST_CASE("Every published form of the flag stream decodes to the same output") {
    const std::vector<std::uint16_t> length_5_distance_2{2 << 10 | 1};
    const auto [version, flags, overruns] = GENERATE(table<int, std::vector<std::uint32_t>, bool>({
        {2, {0xC0000000, 0}, false},
        {2, {0xC0000000}, false},
        {0, {0xD0000000, 0}, false},
        {0, {0xC0000001, 0}, true},
        {0, {0xC0000000, 0x80000000, 0xA0000000, 0}, false},
    }));
    const Bytes file = make_ulz_file(version, 7, flags, "ab\xEE\xEE", length_5_distance_2);
    CHECK(decompress_to_string(file) == "abababa");
    CHECK(archive::compute_ulz_statistics(file).game_overruns == overruns);
    CHECK(archive::compute_ulz_statistics(file).pair_count == 1);
    CHECK(decode_ulz_strict(archive::convert_ulz_to_retail_form(file)) == make_text_bytes("abababa"));
}

TEST_CASE("Decoding stops at the declared size, and ignores the top byte of the pair offset") {
    Bytes file = make_ulz_file(0, 3, {0xD0000000, 0}, "ab", {63 << 10 | 1});
    file[15] = 0xFF;
    CHECK(decompress_to_string(file) == "aba");
    CHECK(archive::compute_ulz_statistics(file).game_overruns);
    CHECK(decode_ulz_strict(archive::convert_ulz_to_retail_form(file)) == make_text_bytes("aba"));
}

TEST_CASE("A reduced declared size decodes to a prefix of the data") {
    Random random(11);
    Bytes data = random.generate_compressible_bytes(6000);
    append_bytes(data, random.generate_bytes(5000));
    append_bytes(data, random.generate_compressible_bytes(2000));
    Bytes file = compress_ulz(data, GENERATE(0, 2));
    for (std::size_t size = 0; size <= data.size(); size += 1 + random.generate_below(5)) {
        store_le(&file[4], static_cast<std::uint16_t>(size));
        REQUIRE(are_bytes_equal(archive::decompress_ulz(file), ByteSpan(data).first(size)));
    }
}

TEST_CASE("Invalid ULZ data is rejected with a specific error message") {
    CHECK_THROWS_WITH(decompress_to_string(make_ulz_file(1, 1, {0x80000000}, "a", {})),
                      Contains("version 1"));
    CHECK_THROWS_WITH(decompress_to_string(make_ulz_file(2, 4, {0x80000000}, "a", {1})),
                      Contains("output offset 1 has the out-of-range distance 2"));
    CHECK_THROWS_WITH(decompress_to_string(make_ulz_file(2, 3, {0xE0000000}, "ab", {0})),
                      Contains("literals end after 2 of 3"));
    CHECK_THROWS_WITH(decompress_to_string(make_ulz_file(2, 9, {0x80000000}, "a", {0})),
                      Contains("pairs end after 4 of 9"));
    CHECK_THROWS_WITH(decompress_to_string(make_ulz_file(0, 2, {0xC0000000, 0, 0xC0000000}, "ab", {})),
                      Contains("flags end after 1 of 2"));
}

TEST_CASE("A ULZ file truncated to two thirds is rejected") {
    Bytes file = compress_ulz(Random(3).generate_compressible_bytes(30000), GENERATE(0, 2));
    file.resize(file.size() * 2 / 3);
    CHECK_THROWS_WITH(decompress_to_string(file), Contains("truncated"));
}

TEST_CASE("The AVX2 and portable decoders invert the reference encoder on random data") {
    Random random(10);
    for (int iteration = 0; iteration < 400; ++iteration) {
        const Bytes data =
            generate_test_data(random, random.generate_below(iteration % 2 == 0 ? 200 : 20000));
        const Bytes file = encode_ulz_reference(data, iteration % 3 == 0 ? 0 : 2, 10 + iteration / 2 % 4,
                                                iteration % 5 == 0 ? UlzVariant::fan : UlzVariant::retail)
                               .file;
        REQUIRE(are_bytes_equal(archive::decompress_ulz(file), data));
        REQUIRE(are_bytes_equal(archive::decompress_ulz_portable(file), data));
    }
}

TEST_CASE("Compressed output passes the strict decoder and is no larger than a greedy parse") {
    Random random(11);
    for (int iteration = 0; iteration < 400; ++iteration) {
        const Bytes data =
            generate_test_data(random, iteration < 70 ? iteration : random.generate_below(12000));
        const int version = iteration % 3 == 0 ? 0 : 2;
        const int distance_bits = 10 + iteration % 4;
        const Bytes file = archive::compress_ulz(data, {version, distance_bits});
        REQUIRE(decode_ulz_strict(file) == data);
        const archive::UlzStatistics statistics = archive::compute_ulz_statistics(file);
        const ByteSpan flags = get_or_throw(archive::split_ulz_streams(file)).flags;
        REQUIRE(load_le<std::uint32_t>(flags.last(4).data()) == 0);
        REQUIRE(file.size() % 4 == 0);
        REQUIRE(16 + flags.size() + statistics.literal_count + 2 * statistics.pair_count <=
                encode_ulz_reference(data, version, distance_bits).size_before_padding);
    }
}

TEST_CASE("The optimal parse has the same bit count as an exhaustive search") {
    Random random(12);
    for (int iteration = 0; iteration < 24; ++iteration) {
        const int distance_bits = 10 + iteration % 4;
        const Bytes data = generate_test_data(random, 1500);
        const std::vector<std::size_t> longest = find_longest_matches_brute_force(data, distance_bits);
        std::vector<std::size_t> actual_lengths;
        for (const archive::Match match : archive::MatchFinder(data).find_longest_matches(distance_bits)) {
            actual_lengths.push_back(match.length >= 3 ? match.length : 0);
        }
        REQUIRE(actual_lengths == longest);

        std::vector<std::size_t> suffix_cost(data.size() + 1);
        for (std::size_t position = data.size(); position-- > 0;) {
            suffix_cost[position] = 9 + suffix_cost[position + 1];
            for (std::size_t length = 3; length <= longest[position]; ++length) {
                suffix_cost[position] = std::min(suffix_cost[position], 17 + suffix_cost[position + length]);
            }
        }
        const archive::UlzStatistics statistics =
            archive::compute_ulz_statistics(archive::compress_ulz(data, {2, distance_bits}));
        REQUIRE(9 * statistics.literal_count + 17 * statistics.pair_count == suffix_cost[0]);
    }
}

TEST_CASE("The default distance width minimises the size, and store_only emits only literals") {
    Random random(13);
    Bytes far_repeat = random.generate_bytes(6000);
    append_bytes(far_repeat, Bytes(far_repeat));
    CHECK(get_or_throw(archive::parse_ulz_header(archive::compress_ulz(far_repeat))).distance_bits == 13);
    CHECK(get_or_throw(archive::parse_ulz_header(archive::compress_ulz(Bytes(5000)))).distance_bits == 10);
    const Bytes stored = archive::compress_ulz(Bytes(5000), {.store_only = true});
    CHECK(archive::compute_ulz_statistics(stored).literal_count == 5000);
    CHECK_THROWS_AS(archive::compress_ulz(Bytes(archive::max_ulz_decompressed_size + 1)), LimitError);
}

} // namespace ac3::test
