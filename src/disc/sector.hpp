#pragma once

#include <ac3/core/bytes.hpp>

#include <string>

/// CD sectors and their EDC and ECC fields. docs/discs.md describes the layouts.
namespace ac3::disc {

/// The user data of a Mode 1 or Mode 2 Form 1 sector.
inline constexpr std::size_t block_size = 2048;
inline constexpr std::size_t form2_block_size = 2324;
/// A Mode 2 sector without its sync pattern and header.
inline constexpr std::size_t xa_sector_size = 2336;
inline constexpr std::size_t raw_sector_size = 2352;
inline constexpr std::size_t subchannel_size = 96;
inline constexpr std::size_t frame_size = raw_sector_size + subchannel_size;
inline constexpr std::uint32_t sectors_per_second = 75;
/// MSF addresses range from 00:02:00 to 99:59:74.
inline constexpr std::uint32_t max_sectors = (100 * 60 - 2) * sectors_per_second;

/// The bits of a Mode 2 subheader's third byte.
namespace submode {
inline constexpr std::uint8_t data = 0x08;
inline constexpr std::uint8_t form2 = 0x20;
inline constexpr std::uint8_t real_time = 0x40;
/// End of record and end of file.
inline constexpr std::uint8_t file_end = 0x81;
} // namespace submode

/// Sector storage format of a disc image. Every `sector` argument must be `size` bytes long.
struct SectorLayout {
    std::size_t size = raw_sector_size;
    /// 1 or 2. An image of 2048-byte sectors counts as Mode 1.
    int mode = 2;

    [[nodiscard]] std::size_t get_data_offset() const;
    [[nodiscard]] bool has_edc_ecc() const { return size != block_size; }
    [[nodiscard]] bool has_address() const { return size >= raw_sector_size; }
    /// In cue sheet notation, such as `MODE2/2352`.
    [[nodiscard]] std::string get_name() const;

    /// Returns 0 in Mode 1, which has no subheader.
    [[nodiscard]] std::uint8_t get_submode(ByteSpan sector) const;
    void set_submode(MutableByteSpan sector, std::uint8_t bits) const;
    [[nodiscard]] bool is_form2(ByteSpan sector) const { return (get_submode(sector) & submode::form2) != 0; }

    /// An EDC of zero means none and is valid, except in a raw sector without a sync pattern: rippers
    /// zero-fill the sectors that they cannot read.
    [[nodiscard]] bool is_edc_valid(ByteSpan sector) const;
    /// Recomputes the EDC and ECC fields from the other bytes of `sector`.
    void update_edc_ecc(MutableByteSpan sector) const;
    /// Zero-fills `sector` and writes its sync pattern and header. Does not compute the EDC or ECC.
    void initialise_sector(MutableByteSpan sector, std::uint32_t sector_number) const;
    /// Writes the sync pattern, address and mode, if the layout has them.
    void write_header(MutableByteSpan sector, std::uint32_t sector_number) const;
    /// Writes the MSF address and preserves EDC validity. No-op for a sector without a sync pattern (audio).
    void set_address(MutableByteSpan sector, std::uint32_t sector_number) const;

    bool operator==(const SectorLayout&) const = default;
};

/// Whether `bytes` starts with the 12-byte sync pattern of a raw data sector.
[[nodiscard]] bool has_sync(ByteSpan bytes);
[[nodiscard]] std::uint32_t compute_edc(ByteSpan bytes);

} // namespace ac3::disc
