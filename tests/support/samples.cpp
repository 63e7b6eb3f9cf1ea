#include "support/samples.hpp"

#include "core/text.hpp"
#include <ac3/core/error.hpp>

namespace ac3::test {

bool report_missing_samples() {
    const bool missing = !fs::exists(get_sample_path("expected.tsv"));
    if (missing) {
        fmt::print("SKIPPED, needs the outside samples in {}\n", convert_path_to_utf8(get_sample_path("")));
    }
    return missing;
}

fs::path get_sample_path(const fs::path& name) {
    return fs::path(AC3_SHARED_DIR) / "samples" / name;
}

std::vector<TsvRow> read_tsv(const fs::path& path) {
    const std::string text = read_text(path);
    const std::vector<std::string_view> lines = split_text(text, "\r\n");
    const std::vector<std::string_view> header = split_text(lines.at(0), "\t");
    std::vector<TsvRow> rows;
    for (const std::string_view line : std::span(lines).subspan(1)) {
        TsvRow& row = rows.emplace_back();
        for (const std::string_view cell : split_text(line, "\t")) {
            row.emplace(header.at(row.size()), cell);
        }
    }
    return rows;
}

std::vector<TsvRow> read_expected_rows(std::string_view kind) {
    std::vector<TsvRow> rows = read_tsv(get_sample_path("expected.tsv"));
    std::erase_if(rows, [kind](const TsvRow& row) { return row.at("kind") != kind; });
    if (rows.empty()) {
        throw Error("expected.tsv has no row of kind {}", kind);
    }
    return rows;
}

} // namespace ac3::test
