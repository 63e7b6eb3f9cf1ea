#pragma once

#include "disc/iso9660.hpp"
#include "disc/patched_copy.hpp"

#include <map>

namespace ac3::disc {

/// `count` new sectors, inserted before source sector `position`.
struct Insertion {
    std::uint64_t position = 0;
    std::uint64_t count = 0;
};

struct ReplacedFile {
    const Entry& entry;
    const Replacement& replacement;

    [[nodiscard]] std::uint64_t get_new_size() const { return replacement.content->size(); }
    [[nodiscard]] std::uint64_t get_new_sector_count() const {
        return divide_round_up(get_new_size(), block_size);
    }
};

/// The differences between a patched disc and its source. Sector numbers refer to the source.
struct PatchPlan {
    std::vector<ReplacedFile> files;
    /// Sorted by `position`.
    std::vector<Insertion> insertions;
    /// The new data of descriptors, path tables and directories.
    std::map<std::uint64_t, iso::Block> blocks;

    /// Maps a source sector number to its number in the patched disc.
    [[nodiscard]] std::uint64_t relocate_sector(std::uint64_t sector) const;
    [[nodiscard]] std::uint64_t get_added_sector_count() const;
};

[[nodiscard]] PatchPlan plan_patch(const Disc& disc, std::span<const Replacement> replacements);

} // namespace ac3::disc
