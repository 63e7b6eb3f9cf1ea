#include "disc/sector.hpp"

#include "disc/edc_ecc.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace ac3::disc {
namespace {

constexpr std::array<std::uint8_t, 12> sync_pattern{0,    0xFF, 0xFF, 0xFF, 0xFF, 0xFF,
                                                    0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0};
constexpr std::size_t address_offset = 12;
constexpr std::size_t mode_offset = 15;
constexpr std::size_t header_size = 16;
constexpr std::size_t subheader_size = 8;
constexpr std::size_t edc_size = 4;

std::uint8_t to_bcd(std::uint32_t value) {
    return static_cast<std::uint8_t>(value / 10 << 4 | value % 10);
}

/// Offset of the first of the two submode copies, which are four bytes apart.
std::size_t get_submode_offset(const SectorLayout& layout) {
    return layout.get_data_offset() - subheader_size + 2;
}

/// Returns the bytes that the EDC covers, followed by the EDC field.
template <class Byte>
std::span<Byte> get_edc_span(const SectorLayout& layout, std::span<Byte> sector) {
    const std::size_t start = layout.mode == 1 ? 0 : layout.get_data_offset() - subheader_size;
    const std::size_t end =
        layout.get_data_offset() + (layout.is_form2(sector) ? form2_block_size : block_size);
    return sector.subspan(start, end - start + edc_size);
}

} // namespace

bool has_sync(ByteSpan bytes) {
    return bytes.size() >= sync_pattern.size() &&
           are_bytes_equal(bytes.first(sync_pattern.size()), sync_pattern);
}

std::size_t SectorLayout::get_data_offset() const {
    return (has_address() ? header_size : 0) + (mode == 2 ? subheader_size : 0);
}

std::string SectorLayout::get_name() const {
    return fmt::format("MODE{}/{}", mode, size);
}

std::uint8_t SectorLayout::get_submode(ByteSpan sector) const {
    // AND both copies, so that a bit set by corruption in one copy does not change the form.
    return mode == 2 ? sector[get_submode_offset(*this)] & sector[get_submode_offset(*this) + 4] : 0;
}

void SectorLayout::set_submode(MutableByteSpan sector, std::uint8_t bits) const {
    if (mode == 2) {
        sector[get_submode_offset(*this)] = sector[get_submode_offset(*this) + 4] = bits;
    }
}

bool SectorLayout::is_edc_valid(ByteSpan sector) const {
    if (!has_edc_ecc()) {
        return true;
    }
    const ByteSpan span = get_edc_span(*this, sector);
    const auto stored = load_le<std::uint32_t>(span.last(edc_size).data());
    if (stored == 0) {
        return !has_address() || has_sync(sector);
    }
    return stored == compute_edc(span.first(span.size() - edc_size));
}

void SectorLayout::update_edc_ecc(MutableByteSpan sector) const {
    if (!has_edc_ecc()) {
        return;
    }
    const MutableByteSpan span = get_edc_span(*this, sector);
    store_le(span.last(edc_size).data(), compute_edc(span.first(span.size() - edc_size)));
    if (mode == 1) {
        std::fill_n(&sector[span.size()], 8, 0);
        write_ecc(sector.subspan<address_offset, ecc_span_size>());
    } else if (!is_form2(sector)) {
        // Mode 2 ECC is computed with the address and mode bytes set to zero.
        const MutableByteSpan body = sector.subspan(get_data_offset() - subheader_size, xa_sector_size);
        std::array<std::uint8_t, ecc_span_size> copy{};
        std::ranges::copy(body, copy.end() - xa_sector_size);
        write_ecc(copy);
        std::copy(copy.end() - xa_sector_size, copy.end(), body.begin());
    }
}

void SectorLayout::initialise_sector(MutableByteSpan sector, std::uint32_t sector_number) const {
    std::ranges::fill(sector, 0);
    write_header(sector, sector_number);
}

void SectorLayout::write_header(MutableByteSpan sector, std::uint32_t sector_number) const {
    if (has_address()) {
        std::ranges::copy(sync_pattern, sector.begin());
        set_address(sector, sector_number);
        sector[mode_offset] = static_cast<std::uint8_t>(mode);
    }
}

void SectorLayout::set_address(MutableByteSpan sector, std::uint32_t sector_number) const {
    if (!has_address() || !has_sync(sector)) {
        return;
    }
    // The Mode 1 EDC and ECC cover the address. Recompute them only if valid, so corruption stays detectable.
    const SectorLayout mode1{size, 1};
    const bool needs_edc_ecc_update = sector[mode_offset] == 1 && mode1.is_edc_valid(sector);
    const std::uint32_t frames = sector_number + 2 * sectors_per_second;
    sector[address_offset] = to_bcd(frames / sectors_per_second / 60);
    sector[address_offset + 1] = to_bcd(frames / sectors_per_second % 60);
    sector[address_offset + 2] = to_bcd(frames % sectors_per_second);
    if (needs_edc_ecc_update) {
        mode1.update_edc_ecc(sector);
    }
}

} // namespace ac3::disc
