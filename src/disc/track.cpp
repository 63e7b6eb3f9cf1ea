#include "disc/track.hpp"

#include "disc/iso9660.hpp"
#include "disc/published_content.hpp"
#include "disc/sector_view.hpp"
#include "disc/volume.hpp"
#include <ac3/core/error.hpp>

namespace ac3::disc {
namespace {

/// Small enough that the buffer stays in the CPU cache between the read and the callback.
constexpr std::uint64_t sectors_per_read = 96;

constexpr std::string_view edc_error_text = "fails its EDC check";

constexpr std::array<SectorLayout, 6> candidate_layouts{{{raw_sector_size, 2},
                                                         {block_size, 1},
                                                         {raw_sector_size, 1},
                                                         {xa_sector_size, 2},
                                                         {frame_size, 2},
                                                         {frame_size, 1}}};

} // namespace

void Track::require_sectors(std::uint64_t first_sector, std::uint64_t count) const {
    if (count != 0 && first_sector + count > get_sector_count()) {
        throw FormatError(
            "truncated image: sector {} is required, but the sector count is {}; copy or dump the disc again",
            first_sector + count - 1, get_sector_count());
    }
}

void Track::read_sectors(std::uint64_t first_sector, MutableByteSpan out) const {
    require_sectors(first_sector, out.size() / layout.size);
    image->read_into(offset + first_sector * layout.size, out);
}

void Track::for_each_sector(std::uint64_t first_sector, std::uint64_t count,
                            const std::function<void(std::uint64_t, MutableByteSpan)>& callback) const {
    require_sectors(first_sector, count);
    const auto buffer =
        std::make_unique_for_overwrite<std::uint8_t[]>(std::min(count, sectors_per_read) * layout.size);
    for (std::uint64_t processed_count = 0; processed_count < count; processed_count += sectors_per_read) {
        const std::uint64_t batch_count = std::min(count - processed_count, sectors_per_read);
        read_sectors(first_sector + processed_count, {buffer.get(), batch_count * layout.size});
        for (std::uint64_t i = 0; i < batch_count; ++i) {
            callback(first_sector + processed_count + i, {&buffer[i * layout.size], layout.size});
        }
    }
}

void Track::check_edc(std::uint64_t sector_number, ByteSpan sector) const {
    if (!ignore_edc && !layout.is_edc_valid(sector) &&
        !(published_content && published_content->contains_sector(sector_number))) {
        throw FormatError("{}", format_edc_error(sector_number));
    }
}

void Track::read_data(std::uint64_t position, MutableByteSpan out) const {
    if (out.empty()) {
        return;
    }
    if (!layout.has_edc_ecc()) {
        require_sectors(0, divide_round_up(position + out.size(), block_size));
        image->read_into(offset + position, out);
        return;
    }
    const auto extract_data = [this](std::uint64_t sector_number, ByteSpan sector) {
        if (layout.is_form2(sector)) {
            throw FormatError("sector {} is Form 2 (audio or video); expected Form 1 data", sector_number);
        }
        check_edc(sector_number, sector);
        return sector.subspan(layout.get_data_offset(), block_size);
    };
    read_payloads(*this, {block_size, extract_data}, position, out);
}

io::RandomAccessPtr Track::open_data(std::uint64_t first_sector, std::uint64_t data_size) const {
    return open_view({{data_size, [track = *this, first_sector](std::uint64_t position, MutableByteSpan out) {
                           track.read_data(first_sector * block_size + position, out);
                       }}});
}

io::RandomAccessPtr Track::open_bytes() const {
    return open_view({{size, [track = *this](std::uint64_t position, MutableByteSpan out) {
                           track.image->read_into(track.offset + position, out);
                       }}});
}

std::string format_edc_error(std::uint64_t sector_number) {
    return fmt::format("sector {} {}; if another tool patched this disc, read it with option 'ignore_edc'",
                       sector_number, edc_error_text);
}

bool is_edc_error(std::string_view message) {
    return message.contains(edc_error_text);
}

std::optional<SectorLayout> find_layout(const io::RandomAccess& image, std::uint64_t offset) {
    for (const SectorLayout& layout : candidate_layouts) {
        const std::uint64_t signature_offset = offset + primary_descriptor_sector * layout.size +
                                               layout.get_data_offset() + iso::descriptor::signature;
        if (signature_offset + iso::signature.size() <= image.size() &&
            as_text(image.read(signature_offset, iso::signature.size())) == iso::signature) {
            return layout;
        }
    }
    return std::nullopt;
}

} // namespace ac3::disc
