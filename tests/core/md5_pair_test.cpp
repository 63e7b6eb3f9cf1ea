#include "core/hash.hpp"
#include "support/random.hpp"

#include <catch2/catch.hpp>

using namespace ac3;

TEST_CASE("The paired MD5 equals Nettle's for any sequence of chunk sizes") {
    test::Random random(6);
    for (int iteration = 0; iteration < 300; ++iteration) {
        Hasher first(HashAlgorithm::md5);
        Hasher second(HashAlgorithm::md5);
        Bytes first_input;
        Bytes second_input;
        // Multiples of 32 bytes leave a partial block after about half of the chunks.
        const std::size_t unit = iteration % 2 == 0 ? 1 : 32;
        for (int chunk_index = 0; chunk_index < 4; ++chunk_index) {
            const Bytes first_chunk = random.generate_bytes(unit * random.generate_below(300 / unit));
            const Bytes second_chunk = random.generate_bytes(unit * random.generate_below(300 / unit));
            Hasher::update_md5_pair(first, first_chunk, second, second_chunk);
            append_bytes(first_input, first_chunk);
            append_bytes(second_input, second_chunk);
        }
        REQUIRE(first.finish() == hash_bytes(HashAlgorithm::md5, first_input));
        REQUIRE(second.finish() == hash_bytes(HashAlgorithm::md5, second_input));
    }
}
