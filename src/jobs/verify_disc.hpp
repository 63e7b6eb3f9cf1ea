#pragma once

#include "disc/disc.hpp"
#include <ac3/jobs/verify.hpp>

namespace ac3::jobs {

/// Reports each corrupt hunk of a CHD, including those in audio tracks and between files.
void check_compressed_image(const disc::Disc& disc, VerifyReport& report, io::Progress& progress);

/// Appends the number of each sector of `chunk` that has a wrong EDC. `offset` is its position in the track.
void append_bad_sectors(const disc::SectorLayout& layout, std::uint64_t offset, ByteSpan chunk,
                        std::vector<std::uint64_t>& bad_sectors);

/// Reports unreadable files and those of the ascending `bad_sectors` that belong to a file, unless `report`
/// already has the same diagnostic.
void check_disc_files(const source::Source& source, std::span<const std::uint64_t> bad_sectors,
                      VerifyReport& report, io::Progress& progress);

} // namespace ac3::jobs
