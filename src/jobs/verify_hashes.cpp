#include "jobs/verify_hashes.hpp"

#include "core/hash.hpp"
#include "disc/disc.hpp"
#include <ac3/core/parallel.hpp>

#include <algorithm>
#include <array>

namespace ac3::jobs {
namespace {

constexpr std::string_view census_release = "Japan Rev 1";

/// The EDC is checked elsewhere, and the digest of a corrupt archive is still useful in a report.
io::RandomAccessPtr open_body_without_edc_check(const source::Source& source) {
    const disc::Entry* body = source.disc ? source.disc->volume.find_entry(archive::body_file_name) : nullptr;
    if (body == nullptr) {
        return source.archive->body;
    }
    disc::Track track = source.disc->track;
    track.ignore_edc = true;
    return track.open_data(body->sector, body->size);
}

/// Computes the MD5 and one SHA digest of a file from a single read of each chunk.
class FileDigester {
public:
    /// `file` may be null.
    FileDigester(io::RandomAccessPtr file, std::uint64_t chunk_size, HashAlgorithm sha_algorithm)
        : file_(std::move(file)), chunk_size_(chunk_size), sha_(sha_algorithm) {}

    [[nodiscard]] std::uint64_t get_chunk_count() const {
        return file_ ? divide_round_up(file_->size(), chunk_size_) : 0;
    }

    /// Reads chunk `index` and adds it to the SHA digest. Chunks past the end of the file are empty.
    void read_chunk(std::uint64_t index) {
        Bytes& chunk = chunks_[index % 2];
        chunk.resize(index < get_chunk_count() ? std::min(chunk_size_, file_->size() - index * chunk_size_)
                                               : 0);
        try {
            if (!chunk.empty()) {
                file_->read_into(index * chunk_size_, chunk);
            }
        } catch (const FormatError&) {
            // The other checks report unreadable data.
            file_ = nullptr;
        }
        sha_.update(chunk);
    }

    /// Adds chunk `index` of both files to their MD5 digests. May run concurrently with
    /// read_chunk(index + 1).
    static void update_md5(FileDigester& first, FileDigester& second, std::uint64_t index) {
        Hasher::update_md5_pair(first.md5_, first.chunks_[index % 2], second.md5_, second.chunks_[index % 2]);
    }

    /// Returns the MD5 and SHA digests, which are empty if the file is absent or unreadable.
    [[nodiscard]] std::pair<std::string, std::string> finish() {
        return file_ ? std::pair(md5_.finish(), sha_.finish()) : std::pair<std::string, std::string>();
    }

private:
    io::RandomAccessPtr file_;
    std::uint64_t chunk_size_;
    Hasher md5_{HashAlgorithm::md5};
    Hasher sha_;
    std::array<Bytes, 2> chunks_;
};

/// Calls `on_chunk` after each chunk of the longer file.
void digest_files(FileDigester& first, FileDigester& second, const std::function<void()>& on_chunk) {
    const auto read_chunks = [&](std::uint64_t index) {
        first.read_chunk(index);
        second.read_chunk(index);
    };
    read_chunks(0);
    for (std::uint64_t index = 0; index < std::max(first.get_chunk_count(), second.get_chunk_count());
         ++index) {
        // MD5 takes about as long as the read and the SHA digest together.
        parallel_for(2, [&](std::size_t task) {
            task == 0 ? FileDigester::update_md5(first, second, index) : read_chunks(index + 1);
        });
        on_chunk();
    }
}

/// True if at least one published digest is non-empty and each non-empty one equals its computed digest.
bool matches_published_digests(std::string_view published_a, std::string_view a, std::string_view published_b,
                               std::string_view b) {
    return !(published_a.empty() && published_b.empty()) && (published_a.empty() || published_a == a) &&
           (published_b.empty() || published_b == b);
}

void identify_disc_image(const Digests& digests, VerifyReport& report) {
    const auto known = std::ranges::find_if(disc::get_known_images(), [&](const disc::KnownImage& image) {
        return matches_published_digests(image.md5, digests.image_md5, image.sha1, digests.image_sha1);
    });
    if (known != disc::get_known_images().end()) {
        report.hashes.push_back({"image matches", std::string(known->name)});
    } else {
        report.warnings.emplace_back("the image's hash is not a published one, as is normal for a patched, "
                                     "converted or generated disc");
    }
}

void identify_archive(const Digests& digests, VerifyReport& report) {
    for (const disc::KnownArchive& known : disc::get_known_archives()) {
        if (matches_published_digests(known.index_md5, digests.index_md5, known.index_sha256,
                                      digests.index_sha256)) {
            report.has_published_census = known.name == census_release;
            if (matches_published_digests(known.body_md5, digests.body_md5, known.body_sha256,
                                          digests.body_sha256)) {
                report.hashes.push_back({"archive matches", std::string(known.name)});
            } else {
                report.warnings.push_back(
                    fmt::format("ACE.BPH is that of {}, but ACE.BPB has another hash", known.name));
            }
            return;
        }
    }
    report.warnings.emplace_back(
        "the archive's hashes match no published release; none are known for the USA or Europe");
}

} // namespace

Digests compute_digests(const source::Source& source, io::Progress& progress,
                        const std::function<void(io::Progress&)>& concurrent_job) {
    // Chunks of equal sector counts keep both reads in step, so that the second finds its data in the CPU
    // cache.
    constexpr std::uint64_t sectors_per_chunk = 256;
    FileDigester image(source.disc ? source.disc->track.open_bytes() : nullptr,
                       sectors_per_chunk * (source.disc ? source.disc->track.layout.size : disc::block_size),
                       HashAlgorithm::sha1);
    FileDigester body(source.archive ? open_body_without_edc_check(source) : nullptr,
                      sectors_per_chunk * disc::block_size, HashAlgorithm::sha256);
    const std::uint64_t chunk_count = std::max(image.get_chunk_count(), body.get_chunk_count());
    if (chunk_count == 0) {
        concurrent_job(progress);
    } else {
        progress.begin_stage("Verifying", chunk_count);
        io::Progress job_progress;
        const auto report_progress = [&] {
            if (progress.is_cancelled()) {
                job_progress.cancel();
            }
            progress.advance();
        };
        parallel_for(2, [&](std::size_t task) {
            task == 0 ? digest_files(image, body, report_progress) : concurrent_job(job_progress);
        });
    }
    Digests digests;
    std::tie(digests.image_md5, digests.image_sha1) = image.finish();
    std::tie(digests.body_md5, digests.body_sha256) = body.finish();
    if (source.archive) {
        digests.index_md5 = hash_bytes(HashAlgorithm::md5, source.archive->index_bytes);
        digests.index_sha256 = hash_bytes(HashAlgorithm::sha256, source.archive->index_bytes);
    }
    return digests;
}

void compare_digests(const source::Source& source, const Digests& digests, VerifyReport& report) {
    report.hashes = {{"image md5", digests.image_md5},   {"image sha1", digests.image_sha1},
                     {"ACE.BPH md5", digests.index_md5}, {"ACE.BPH sha256", digests.index_sha256},
                     {"ACE.BPB md5", digests.body_md5},  {"ACE.BPB sha256", digests.body_sha256}};
    std::erase_if(report.hashes, [](const io::Property& hash) { return hash.value.empty(); });
    if (source.disc) {
        identify_disc_image(digests, report);
    }
    if (source.archive) {
        identify_archive(digests, report);
    }
}

} // namespace ac3::jobs
