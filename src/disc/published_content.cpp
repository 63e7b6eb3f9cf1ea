#include "disc/published_content.hpp"

#include "core/hash.hpp"

#include <algorithm>

namespace ac3::disc {
namespace {

/// Above the size of every published ACE.BPH.
constexpr std::uint32_t max_published_index_size = 64 << 10;

/// Compares with `sha256`, or with `md5` if that is the only published digest.
bool has_published_digest(const io::RandomAccess& file, std::string_view md5, std::string_view sha256) {
    try {
        return hash_stream(sha256.empty() ? HashAlgorithm::md5 : HashAlgorithm::sha256,
                           [&](const ByteSink& sink) { file.stream_range(0, file.size(), sink); }) ==
               (sha256.empty() ? md5 : sha256);
    } catch (const FormatError&) {
        return false;
    }
}

bool is_sector_of_file(std::uint64_t sector, const Entry& file) {
    return sector >= file.sector && sector - file.sector < file.get_sector_count();
}

} // namespace

PublishedContent::PublishedContent(Track track, const OpenOptions& options)
    : track_(std::move(track)), known_archives_(options.known_archives) {
    track_.ignore_edc = true;
    for (const KnownImage& image : options.known_images) {
        if (image.size == track_.size) {
            candidates_.push_back(
                {[](std::uint64_t) { return true; },
                 [this, &image] { return has_published_digest(*track_.open_bytes(), image.md5, ""); }});
        }
    }
}

void PublishedContent::add_archive(const Volume& volume) {
    const Entry* index = volume.find_entry("ACE.BPH");
    const Entry* body = volume.find_entry("ACE.BPB");
    if (index == nullptr || body == nullptr || index->size > max_published_index_size) {
        return;
    }
    for (const KnownArchive& archive : known_archives_) {
        if (has_published_digest(*track_.open_data(index->sector, index->size), archive.index_md5,
                                 archive.index_sha256)) {
            candidates_.push_front(
                {[index = *index, body = *body](std::uint64_t sector) {
                     return is_sector_of_file(sector, index) || is_sector_of_file(sector, body);
                 },
                 [file = track_.open_data(body->sector, body->size), &archive] {
                     return has_published_digest(*file, archive.body_md5, archive.body_sha256);
                 }});
        }
    }
}

bool PublishedContent::may_contain_sector(std::uint64_t sector) const {
    return std::ranges::any_of(candidates_,
                               [&](const Candidate& candidate) { return candidate.has_sector(sector); });
}

bool PublishedContent::contains_sector(std::uint64_t sector) const {
    const std::scoped_lock lock(mutex_);
    return std::ranges::any_of(candidates_, [&](const Candidate& candidate) {
        if (!candidate.has_sector(sector)) {
            return false;
        }
        if (!candidate.is_match) {
            candidate.is_match = candidate.compare_digest();
        }
        return candidate.is_match == true;
    });
}

} // namespace ac3::disc
