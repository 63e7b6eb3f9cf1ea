#pragma once

#include "support/files.hpp"

/// Returns from the test if the third-party samples are missing. CTest then reports it as skipped.
#define SKIP_WITHOUT_SAMPLES()                                                                               \
    if (::ac3::test::report_missing_samples()) {                                                             \
        return;                                                                                              \
    }

namespace ac3::test {

[[nodiscard]] bool report_missing_samples();
/// Returns the path of a third-party sample, such as `tim/lulu.tim`.
[[nodiscard]] fs::path get_sample_path(const fs::path& name);

using TsvRow = std::map<std::string, std::string>;
/// The rows of a tab-separated file, keyed by its header row.
[[nodiscard]] std::vector<TsvRow> read_tsv(const fs::path& path);
/// Returns the rows of `expected.tsv` whose `kind` column equals `kind`. Throws if there are none.
[[nodiscard]] std::vector<TsvRow> read_expected_rows(std::string_view kind);

} // namespace ac3::test
