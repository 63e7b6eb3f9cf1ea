#include "jobs/verify_disc.hpp"

#include "core/text.hpp"
#include "disc/chd.hpp"
#include "disc/published_content.hpp"
#include <ac3/jobs/diff.hpp>
#include <ac3/jobs/list.hpp>

#include <algorithm>
#include <set>

namespace ac3::jobs {
namespace {

/// Returns the path of the record that contains disc sector `sector` of `file`, or else the path of `file`.
std::string get_sector_owner(const source::Source& source, const disc::Entry& file, std::uint64_t sector) {
    if (!source.archive) {
        return file.path;
    }
    if (&file == source.disc->volume.find_entry(archive::body_file_name)) {
        const std::vector<archive::IndexRecord>& records = source.archive->index.records;
        const std::uint64_t offset = (sector - file.sector) * archive::sector_size;
        const auto record = std::ranges::find_if(records, [offset](const archive::IndexRecord& entry) {
            return entry.get_offset() <= offset && offset < entry.get_offset() + entry.size();
        });
        if (record != records.end()) {
            return io::format_slot_name(record - records.begin());
        }
    }
    return io::join_node_path(mod::disc_files_directory, file.path);
}

void check_sectors(const source::Source& source, std::span<const std::uint64_t> bad_sectors,
                   VerifyReport& report) {
    const disc::Disc& disc = *source.disc;
    // The tree reports the first failing sector of each node.
    std::set<std::string, std::less<>> reported_messages;
    for (const io::Diagnostic& diagnostic : report.diagnostics) {
        reported_messages.insert(diagnostic.to_string());
    }
    std::uint64_t published_count = 0;
    std::uint64_t ignored_count = 0;
    for (const disc::Entry& file : disc.volume.entries) {
        if (file.kind == disc::EntryKind::audio_track || !file.diagnostic.empty()) {
            continue;
        }
        for (const std::uint64_t sector :
             std::span(std::ranges::lower_bound(bad_sectors, file.sector),
                       std::ranges::lower_bound(bad_sectors, file.sector + file.get_sector_count()))) {
            if (disc.track.published_content->contains_sector(sector)) {
                ++published_count;
            } else if (disc.track.ignore_edc) {
                ++ignored_count;
            } else if (io::Diagnostic diagnostic{get_sector_owner(source, file, sector),
                                                 disc::format_edc_error(sector)};
                       !reported_messages.contains(diagnostic.to_string())) {
                report.diagnostics.push_back(std::move(diagnostic));
            }
        }
    }
    if (published_count != 0) {
        report.warnings.push_back(fmt::format("the EDC is wrong in {}, but the data has a published hash",
                                              format_count(published_count, "sector")));
    }
    if (ignored_count != 0) {
        report.warnings.push_back(fmt::format("the EDC is wrong in {}, which was ignored as requested",
                                              format_count(ignored_count, "sector")));
    }
}

/// Reports corrupt disc files, which are not part of the archive's tree. check_sectors() covers their EDC.
void check_non_archive_files(disc::Disc disc, VerifyReport& report, io::Progress& progress) {
    disc.track.ignore_edc = true;
    const io::NodePtr root = disc::make_file_tree(std::make_shared<const disc::Disc>(std::move(disc)));
    for (const io::NodeInfo& file : list_nodes(*root, RecursionMode::descendants, progress)) {
        if (file.kind == io::Kind::corrupt) {
            report.diagnostics.push_back(
                {io::join_node_path(mod::disc_files_directory, file.path), file.error_message});
        }
    }
}

} // namespace

void check_compressed_image(const disc::Disc& disc, VerifyReport& report, io::Progress& progress) {
    if (disc.media.chd) {
        for (std::string& message : disc.media.chd->find_corrupt_hunks(progress)) {
            report.diagnostics.push_back({"", std::move(message)});
        }
    }
}

void append_bad_sectors(const disc::SectorLayout& layout, std::uint64_t offset, ByteSpan chunk,
                        std::vector<std::uint64_t>& bad_sectors) {
    for (std::size_t i = 0; i < chunk.size() / layout.size; ++i) {
        if (!layout.is_edc_valid(chunk.subspan(i * layout.size, layout.size))) {
            bad_sectors.push_back(offset / layout.size + i);
        }
    }
}

void check_disc_files(const source::Source& source, std::span<const std::uint64_t> bad_sectors,
                      VerifyReport& report, io::Progress& progress) {
    if (source.disc->track.layout.has_edc_ecc()) {
        check_sectors(source, bad_sectors, report);
    } else {
        report.warnings.emplace_back("an image of 2048-byte sectors has no EDC to check");
    }
    if (source.archive) {
        check_non_archive_files(*source.disc, report, progress);
    }
}

} // namespace ac3::jobs
