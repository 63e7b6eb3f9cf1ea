#pragma once

#include <ac3/core/bytes.hpp>

/// ACE.BPH, the index of ACE.BPB.
namespace ac3::archive {

inline constexpr std::string_view index_file_name = "ACE.BPH";
inline constexpr std::string_view body_file_name = "ACE.BPB";

inline constexpr std::size_t sector_size = 2048;
inline constexpr std::size_t max_record_size = std::size_t{0x7FFFF} * 4;
/// The game loads only the first 8 KiB of the index. ac3 parses more records, but such a disc is not
/// playable.
inline constexpr std::size_t max_game_records = 1021;

struct IndexRecord {
    std::uint32_t tag = 0xE0000000;
    std::uint32_t sector = 0;

    /// False for a special record, whose `tag` and `sector` do not encode a byte range.
    [[nodiscard]] bool has_range() const { return (tag >> 31) != 0; }
    [[nodiscard]] std::uint64_t get_offset() const { return std::uint64_t{sector} * sector_size; }
    [[nodiscard]] std::size_t size() const;
    /// Rounds `size` up to a multiple of 4 and preserves the other bits of `tag`. Throws FormatError if
    /// `size` exceeds max_record_size.
    void set_size(std::size_t size);

    bool operator==(const IndexRecord&) const = default;
};

struct Index {
    static constexpr std::uint32_t archive_kind = 3;

    /// Values 1 and 2 identify ACE.SPH, the index of the audio and video streams.
    std::uint32_t kind = archive_kind;
    /// The game compares this with a constant in its executable.
    std::uint32_t release_code = 0;
    std::uint32_t unknown = 0;
    std::vector<IndexRecord> records;
    /// Number of records that the header declares but a truncated file does not contain.
    std::size_t missing_record_count = 0;

    /// The mission titles and the game's special cases apply only to the Japanese release.
    [[nodiscard]] bool is_japanese() const;
};

[[nodiscard]] bool is_index(ByteSpan prefix);
/// Throws FormatError for invalid data and for ACE.SPH.
[[nodiscard]] Index parse_index(ByteSpan bytes);
[[nodiscard]] Bytes write_index(const Index& index);

} // namespace ac3::archive
