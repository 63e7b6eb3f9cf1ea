#pragma once

#include "disc/patch_plan.hpp"

namespace ac3::disc {

struct SectorRange {
    std::uint64_t first = 0;
    std::uint64_t end = 0;
};

/// A view of the source track with the plan's insertions applied as zero-filled sectors.
class RelocatedTrack {
public:
    RelocatedTrack(const Track& track, const PatchPlan& plan) : track_(track), plan_(plan) {}

    [[nodiscard]] std::uint64_t get_sector_count() const {
        return track_.get_sector_count() + plan_.get_added_sector_count();
    }

    void read_sectors(std::uint64_t first, MutableByteSpan out) const {
        const SectorRange requested{first, first + out.size() / track_.layout.size};
        std::uint64_t start = 0;
        std::uint64_t shift = 0;
        for (const Insertion& insertion : plan_.insertions) {
            read_relocated_range({start, insertion.position + shift}, shift, requested, out);
            start = insertion.position + shift + insertion.count;
            for (std::uint64_t i = std::max(insertion.position + shift, first);
                 i < std::min(start, requested.end); ++i) {
                track_.layout.initialise_sector(get_sector(out, i - first), static_cast<std::uint32_t>(i));
            }
            shift += insertion.count;
        }
        read_relocated_range({start, get_sector_count()}, shift, requested, out);
        if (track_.layout.size == frame_size && shift != 0) {
            restore_subchannel(requested, out);
        }
    }

    [[nodiscard]] MutableByteSpan get_sector(MutableByteSpan sectors, std::uint64_t index) const {
        return sectors.subspan(index * track_.layout.size, track_.layout.size);
    }

private:
    void read_relocated_range(SectorRange run, std::uint64_t shift, SectorRange requested,
                              MutableByteSpan out) const {
        const std::uint64_t first = std::max(run.first, requested.first);
        const std::uint64_t end = std::min(run.end, requested.end);
        if (first >= end) {
            return;
        }
        const std::size_t size = track_.layout.size;
        track_.read_sectors(first - shift,
                            out.subspan((first - requested.first) * size, (end - first) * size));
        for (std::uint64_t i = first; shift != 0 && i < end; ++i) {
            track_.layout.set_address(get_sector(out, i - requested.first), static_cast<std::uint32_t>(i));
        }
    }

    /// The subchannel encodes the absolute disc position, so it is not relocated with the sector data.
    void restore_subchannel(SectorRange requested, MutableByteSpan out) const {
        const std::uint64_t end = std::clamp(track_.get_sector_count(), requested.first, requested.end);
        track_.for_each_sector(
            requested.first, end - requested.first, [&](std::uint64_t number, ByteSpan source_sector) {
                std::ranges::copy(source_sector.subspan(raw_sector_size),
                                  &get_sector(out, number - requested.first)[raw_sector_size]);
            });
        for (std::uint64_t i = end; i < requested.end; ++i) {
            std::ranges::fill(get_sector(out, i - requested.first).subspan(raw_sector_size), 0);
        }
    }

    const Track& track_;
    const PatchPlan& plan_;
};

} // namespace ac3::disc
