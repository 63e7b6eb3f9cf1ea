#include <ac3/jobs/verify.hpp>

#include "core/text.hpp"
#include "disc/disc.hpp"
#include "jobs/verify_disc.hpp"
#include "jobs/verify_hashes.hpp"

#include <algorithm>
#include <map>

namespace ac3::jobs {
namespace {

void check_index(const source::Source& source, VerifyReport& report) {
    const archive::Index& index = source.archive->index;
    const disc::Release* release = source.disc ? source.disc->release : nullptr;
    const std::uint32_t expected_code =
        release != nullptr ? release->index_code.value_or(index.release_code) : index.release_code;
    if (expected_code != index.release_code) {
        report.warnings.push_back(
            fmt::format("the index has the code 0x{:04X}, but the boot file {} checks for 0x{:04X}",
                        index.release_code, source.disc->boot_file, expected_code));
    }
    if (index.records.size() > archive::max_game_records) {
        report.warnings.push_back(fmt::format("the index has {} records, and the game reads only {}",
                                              index.records.size(), archive::max_game_records));
    }
}

/// Emits one warning per distinct message: a fan translation triggers the same one in hundreds of items.
void add_grouped_warnings(const std::vector<io::Diagnostic>& node_warnings, VerifyReport& report) {
    constexpr std::size_t max_listed_paths = 20;
    std::map<std::string, std::vector<std::string_view>> paths_by_message;
    for (const io::Diagnostic& warning : node_warnings) {
        paths_by_message[warning.message].push_back(warning.path);
    }
    for (const auto& [message, paths] : paths_by_message) {
        std::string path_list;
        for (const std::string_view path : std::span(paths).first(std::min(paths.size(), max_listed_paths))) {
            path_list.append(path_list.empty() ? "" : ", ").append(path);
        }
        if (paths.size() > max_listed_paths) {
            path_list += fmt::format(" and {} more", paths.size() - max_listed_paths);
        }
        report.warnings.push_back(io::Diagnostic{path_list, message}.to_string());
    }
}

void compare_census(VerifyReport& report) {
    for (const CensusRow& row : get_census_rows()) {
        if (row.is_exact && report.census.*row.count != row.published_count) {
            report.warnings.push_back(fmt::format("the census has {} {}, but the published count is {}",
                                                  report.census.*row.count, row.key, row.published_count));
        }
    }
}

} // namespace

VerifyReport verify_source(const source::Source& source, io::Progress& progress) {
    VerifyReport report{.diagnostics = source.diagnostics, .warnings = source.warnings};
    if (source.disc) {
        check_compressed_image(*source.disc, report, progress);
    }
    ScanResult scan_result;
    std::vector<std::uint64_t> bad_sectors;
    const Digests digests = compute_digests(
        source, progress,
        [&](std::uint64_t offset, ByteSpan chunk) {
            append_bad_sectors(source.disc->track.layout, offset, chunk, bad_sectors);
        },
        [&](io::Progress& scan_progress) { scan_result = scan_tree(*source.root, scan_progress); });
    report.diagnostics.append_range(scan_result.diagnostics);
    if (source.disc) {
        check_disc_files(source, bad_sectors, report, progress);
    }
    report.census = scan_result.census;
    compare_digests(source, digests, report);
    if (source.archive) {
        report.census.record_count = source.archive->index.records.size();
        check_index(source, report);
    }
    add_grouped_warnings(scan_result.warnings, report);
    if (report.has_published_census) {
        compare_census(report);
    }
    return report;
}

} // namespace ac3::jobs
