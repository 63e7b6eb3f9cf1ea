#include "core/hash.hpp"

#include <nettle/md5.h>

#include <algorithm>
#include <array>
#include <bit>

// Nettle has no multi-buffer interface. The blocks that both inputs have are compressed here, following RFC
// 1321, and Nettle continues from that state.
namespace ac3 {
namespace {

using Md5State = std::array<std::uint32_t, 4>;

/// The integer part of 2^32 * |sin(step + 1)|.
constexpr std::array<std::uint32_t, 64> md5_constants{
    0xD76AA478, 0xE8C7B756, 0x242070DB, 0xC1BDCEEE, 0xF57C0FAF, 0x4787C62A, 0xA8304613, 0xFD469501,
    0x698098D8, 0x8B44F7AF, 0xFFFF5BB1, 0x895CD7BE, 0x6B901122, 0xFD987193, 0xA679438E, 0x49B40821,
    0xF61E2562, 0xC040B340, 0x265E5A51, 0xE9B6C7AA, 0xD62F105D, 0x02441453, 0xD8A1E681, 0xE7D3FBC8,
    0x21E1CDE6, 0xC33707D6, 0xF4D50D87, 0x455A14ED, 0xA9E3E905, 0xFCEFA3F8, 0x676F02D9, 0x8D2A4C8A,
    0xFFFA3942, 0x8771F681, 0x6D9D6122, 0xFDE5380C, 0xA4BEEA44, 0x4BDECFA9, 0xF6BB4B60, 0xBEBFBC70,
    0x289B7EC6, 0xEAA127FA, 0xD4EF3085, 0x04881D05, 0xD9D4D039, 0xE6DB99E5, 0x1FA27CF8, 0xC4AC5665,
    0xF4292244, 0x432AFF97, 0xAB9423A7, 0xFC93A039, 0x655B59C3, 0x8F0CCC92, 0xFFEFF47D, 0x85845DD1,
    0x6FA87E4F, 0xFE2CE6E0, 0xA3014314, 0x4E0811A1, 0xF7537E82, 0xBD3AF235, 0x2AD7D2BB, 0xEB86D391};

template <std::size_t Step>
[[gnu::always_inline]] inline void run_md5_step(Md5State& state, const std::uint8_t* block) {
    constexpr std::size_t round = Step / 16;
    constexpr int rotation =
        std::array{7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21}[4 * round + Step % 4];
    constexpr std::size_t word_index = std::array{Step, 5 * Step + 1, 3 * Step + 5, 7 * Step}[round] % 16;
    std::uint32_t& a = std::get<(64 - Step) % 4>(state);
    const std::uint32_t b = std::get<(65 - Step) % 4>(state);
    const std::uint32_t c = std::get<(66 - Step) % 4>(state);
    const std::uint32_t d = std::get<(67 - Step) % 4>(state);
    const std::uint32_t mixed = round == 0   ? d ^ (b & (c ^ d))
                                : round == 1 ? c ^ (d & (b ^ c))
                                : round == 2 ? b ^ (c ^ d)
                                             : c ^ (b | ~d);
    a = b +
        std::rotl(a + std::get<Step>(md5_constants) + load_le<std::uint32_t>(block + 4 * word_index) + mixed,
                  rotation);
}

using Md5Contexts = std::array<md5_ctx*, 2>;

template <std::size_t... Steps>
void compress_md5_blocks(const Md5Contexts& contexts, const std::uint8_t* first_block,
                         const std::uint8_t* second_block, std::index_sequence<Steps...> /*steps*/) {
    std::array states{std::to_array(contexts[0]->state), std::to_array(contexts[1]->state)};
    ((run_md5_step<Steps>(states[0], first_block), run_md5_step<Steps>(states[1], second_block)), ...);
    for (std::size_t lane = 0; lane < contexts.size(); ++lane) {
        std::ranges::transform(contexts[lane]->state, states[lane], contexts[lane]->state, std::plus());
        ++contexts[lane]->count;
    }
}

} // namespace

void Hasher::update_md5_pair(Hasher& first, ByteSpan first_bytes, Hasher& second, ByteSpan second_bytes) {
    const Md5Contexts contexts{reinterpret_cast<md5_ctx*>(first.context_.data()),
                               reinterpret_cast<md5_ctx*>(second.context_.data())};
    const bool has_partial_block = contexts[0]->index != 0 || contexts[1]->index != 0;
    while (!has_partial_block && std::min(first_bytes.size(), second_bytes.size()) >= MD5_BLOCK_SIZE) {
        compress_md5_blocks(contexts, first_bytes.data(), second_bytes.data(),
                            std::make_index_sequence<64>());
        first_bytes = first_bytes.subspan(MD5_BLOCK_SIZE);
        second_bytes = second_bytes.subspan(MD5_BLOCK_SIZE);
    }
    first.update(first_bytes);
    second.update(second_bytes);
}

} // namespace ac3
