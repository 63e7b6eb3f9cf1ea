#pragma once

#include <ac3/core/bytes.hpp>

#include <string>

/// Writes the track lists of other programs, following the psx-spx documentation.
namespace ac3::test {

/// A data track, and an audio track with INDEX 0 at `pregap_sector` and INDEX 1 at `start_sector`.
[[nodiscard]] std::string make_clone_cd_descriptor(std::size_t pregap_sector, std::size_t start_sector);

struct AlcoholTrack {
    std::uint8_t mode_code = 0;
    std::uint16_t sector_size = 0;
    /// The disc address and the file offset of INDEX 01.
    std::size_t address = 0;
    std::size_t offset = 0;
    std::size_t sector_count = 0;
};

[[nodiscard]] Bytes make_alcohol_descriptor(const std::vector<AlcoholTrack>& tracks);

/// Both tracks have 2352-byte sectors. In a disc-at-once image, `audio` starts with its 150-sector pregap.
[[nodiscard]] Bytes make_nero_image(ByteSpan data, ByteSpan audio, std::size_t offset_width,
                                    bool is_disc_at_once);

} // namespace ac3::test
