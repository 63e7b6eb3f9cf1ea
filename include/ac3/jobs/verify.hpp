#pragma once

#include <ac3/jobs/census.hpp>
#include <ac3/source/source.hpp>

namespace ac3::jobs {

/// Contains no game data, so users can attach it to bug reports.
struct VerifyReport {
    std::vector<io::Diagnostic> diagnostics;
    /// Anomalies that do not indicate corruption.
    std::vector<std::string> warnings;
    /// Digests, and the published dump or archive that they match.
    std::vector<io::Property> hashes;
    Census census;
    /// True if the archive index matches Japan Rev 1, the only release with a published census.
    bool has_published_census = false;

    [[nodiscard]] bool is_ok() const { return diagnostics.empty(); }
};

/// Reads everything: checks EDC, decodes and parses every node, and compares the published hashes.
[[nodiscard]] VerifyReport verify_source(const source::Source& source, io::Progress& progress);

} // namespace ac3::jobs
