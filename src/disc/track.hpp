#pragma once

#include "disc/sector.hpp"
#include <ac3/io/input_file.hpp>

#include <optional>

namespace ac3::disc {

class PublishedContent;

/// The sectors of a data track within an image.
struct Track {
    io::RandomAccessPtr image;
    /// Byte offset of sector 0 in `image`, and the track's size in bytes.
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    SectorLayout layout;
    /// Makes check_edc() accept every sector.
    bool ignore_edc = false;
    /// Identifies the sectors that check_edc() accepts because of a published hash. May be null.
    std::shared_ptr<const PublishedContent> published_content;

    [[nodiscard]] std::uint64_t get_sector_count() const { return size / layout.size; }
    /// Throws FormatError if `first_sector + count` exceeds get_sector_count().
    void require_sectors(std::uint64_t first_sector, std::uint64_t count) const;
    /// Fills `out` with complete sectors of `layout.size` bytes.
    void read_sectors(std::uint64_t first_sector, MutableByteSpan out) const;
    /// Calls `callback` with a copy of each stored sector. Reads are batched.
    void for_each_sector(
        std::uint64_t first_sector, std::uint64_t count,
        const std::function<void(std::uint64_t sector_number, MutableByteSpan sector)>& callback) const;
    /// Throws FormatError if `sector` has a wrong EDC, unless that is ignored or the data has a published
    /// hash.
    void check_edc(std::uint64_t sector_number, ByteSpan sector) const;
    /// Reads user data; `position` counts 2048 bytes per sector. Throws FormatError on a Form 2 sector, and
    /// as check_edc() does.
    void read_data(std::uint64_t position, MutableByteSpan out) const;

    /// Opens `data_size` bytes of user data, which are read with read_data().
    [[nodiscard]] io::RandomAccessPtr open_data(std::uint64_t first_sector, std::uint64_t data_size) const;
    /// Opens the stored bytes, without EDC checks. Published hashes cover exactly these bytes.
    [[nodiscard]] io::RandomAccessPtr open_bytes() const;
};

/// The message of the FormatError that Track::check_edc() throws.
[[nodiscard]] std::string format_edc_error(std::uint64_t sector_number);
/// Whether `message`, of an error or a diagnostic, reports a failure that `ignore_edc` suppresses.
[[nodiscard]] bool is_edc_error(std::string_view message);

/// Returns the layout for which sector 16 of the track at byte `offset` is an ISO 9660 volume descriptor.
[[nodiscard]] std::optional<SectorLayout> find_layout(const io::RandomAccess& image,
                                                      std::uint64_t offset = 0);

} // namespace ac3::disc
