#pragma once

#include <ac3/core/error.hpp>
#include <ac3/io/node.hpp>
#include <ac3/layout/field.hpp>

/// The game's LZ77 format; docs/formats.md has the layout. Invalid data throws FormatError.
namespace ac3::archive {

inline constexpr int min_ulz_distance_bits = 10;
inline constexpr int max_ulz_distance_bits = 13;
inline constexpr std::size_t max_ulz_decompressed_size = 0xFFFFFF;

[[nodiscard]] bool is_ulz(ByteSpan bytes);
/// Validates and parses the header without decompressing.
[[nodiscard]] ParseResult<io::CompressionLayer> parse_ulz_header(ByteSpan ulz);
[[nodiscard]] SharedBytes decompress_ulz(ByteSpan ulz);
/// The header's fields and the three streams.
[[nodiscard]] std::vector<layout::Field> get_ulz_fields(ByteSpan ulz);

struct UlzSettings {
    int version = 2;
    /// Bit width of a match distance. If unset, the width that gives the smallest output is selected.
    std::optional<int> distance_bits;
    /// Emit only literals.
    bool store_only = false;

    [[nodiscard]] static UlzSettings make_from_layer(const io::CompressionLayer& compression) {
        return {compression.version, compression.distance_bits};
    }
};

/// Returns the smallest encoding of `data`, in the retail form.
[[nodiscard]] Bytes compress_ulz(ByteSpan data, const UlzSettings& settings = {});
/// Re-encodes the same literals and pairs in the retail form, for which the game's decoder does not overrun
/// its output buffer.
[[nodiscard]] Bytes convert_ulz_to_retail_form(ByteSpan ulz);

struct UlzStatistics {
    std::size_t literal_count = 0;
    std::size_t pair_count = 0;
    /// True for a version 0 stream with flags or a match beyond the declared size; the game's decoder does
    /// not check that size.
    bool game_overruns = false;
};

[[nodiscard]] UlzStatistics compute_ulz_statistics(ByteSpan ulz);

} // namespace ac3::archive
