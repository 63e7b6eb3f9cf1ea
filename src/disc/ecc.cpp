#include "disc/edc_ecc.hpp"

#include <array>
#include <cstring>

namespace ac3::disc {
namespace {

/// In GF(256) with the polynomial 0x11D.
constexpr std::uint8_t multiply_by_two(std::uint8_t value) {
    return static_cast<std::uint8_t>((value << 1) ^ (value >= 0x80 ? 0x1D : 0));
}

constexpr auto divide_by_three_table = [] {
    std::array<std::uint8_t, 256> table{};
    for (int i = 0; i < 256; ++i) {
        const auto value = static_cast<std::uint8_t>(i);
        table[multiply_by_two(value) ^ value] = value;
    }
    return table;
}();

/// Computes the Reed-Solomon parity of `Columns` codewords, one row per call so that the loop vectorises.
template <std::size_t Columns>
class Parity {
public:
    /// Rounded up to the 16-byte SIMD width; the padding columns are ignored.
    static constexpr std::size_t row_size = divide_round_up(Columns, 16) * 16;

    void add_row(const std::uint8_t* row) {
        for (std::size_t i = 0; i < row_size; ++i) {
            weighted_sum_[i] = multiply_by_two(weighted_sum_[i] ^ row[i]);
            xor_sum_[i] ^= row[i];
        }
    }

    void store_parity(std::uint8_t* out) const {
        for (std::size_t i = 0; i < Columns; ++i) {
            out[i] = divide_by_three_table[multiply_by_two(weighted_sum_[i]) ^ xor_sum_[i]];
            out[Columns + i] = out[i] ^ xor_sum_[i];
        }
    }

private:
    std::array<std::uint8_t, row_size> weighted_sum_{};
    std::array<std::uint8_t, row_size> xor_sum_{};
};

constexpr std::size_t p_columns = 86;
constexpr std::size_t p_rows = 24;
constexpr std::size_t q_columns = 52;
constexpr std::size_t q_rows = 43;
constexpr std::size_t p_offset = p_columns * p_rows;
constexpr std::size_t q_offset = q_columns * q_rows;

} // namespace

void write_ecc(std::span<std::uint8_t, ecc_span_size> sector) {
    Parity<p_columns> p;
    for (std::size_t row = 0; row < p_rows; ++row) {
        p.add_row(&sector[row * p_columns]);
    }
    p.store_parity(&sector[p_offset]);

    // Q codewords are the diagonals of the same matrix, including the two P rows, in 2-byte elements.
    constexpr std::size_t grid_rows = q_columns / 2;
    std::array<std::array<std::uint8_t, Parity<q_columns>::row_size>, q_rows> diagonals{};
    for (std::size_t step = 0; step < q_rows; ++step) {
        const std::size_t rows_before_wrap = grid_rows - step % grid_rows;
        for (std::size_t i = 0; i < grid_rows; ++i) {
            const std::size_t row =
                i < rows_before_wrap ? i + grid_rows - rows_before_wrap : i - rows_before_wrap;
            std::memcpy(&diagonals[step][2 * i], &sector[row * p_columns + 2 * step], 2);
        }
    }
    Parity<q_columns> q;
    for (const auto& row : diagonals) {
        q.add_row(row.data());
    }
    q.store_parity(&sector[q_offset]);
}

} // namespace ac3::disc
