#pragma once

#include "disc/disc.hpp"

#include <deque>
#include <mutex>

namespace ac3::disc {

/// Identifies the sectors of an image or archive that has a published hash. Such data is correct even where
/// its EDC is wrong. The const members are thread-safe.
class PublishedContent {
public:
    PublishedContent(Track track, const OpenOptions& options);

    /// Adds ACE.BPH and ACE.BPB of `volume`, if the former has a published hash.
    void add_archive(const Volume& volume);

    /// False if contains_sector() is false. Reads nothing.
    [[nodiscard]] bool may_contain_sector(std::uint64_t sector) const;
    /// Hashes the image or the archive on the first call that needs it.
    [[nodiscard]] bool contains_sector(std::uint64_t sector) const;

private:
    struct Candidate {
        std::function<bool(std::uint64_t sector)> has_sector;
        std::function<bool()> compare_digest;
        mutable std::optional<bool> is_match;
    };

    Track track_;
    std::span<const KnownArchive> known_archives_;
    /// Smallest first.
    std::deque<Candidate> candidates_;
    mutable std::mutex mutex_;
};

} // namespace ac3::disc
