#pragma once

#include <ac3/mod/file_names.hpp>
#include <ac3/source/source.hpp>

namespace ac3::jobs {

struct Difference {
    enum class Change { changed, added, removed };

    std::string path;
    Change change = Change::changed;
    /// Decoded sizes in bytes.
    std::uint64_t size_before = 0;
    std::uint64_t size_after = 0;
};

[[nodiscard]] std::string_view get_change_name(Difference::Change change);

struct DiffOptions {
    /// Receives the files with which patch_source() transforms `before` into `after`. It may be a
    /// zipped mod. Other edits in it are an error, or are removed with `force`.
    std::optional<std::filesystem::path> overlay_directory;
    bool force = false;
};

struct DiffReport {
    std::vector<Difference> differences;
    /// Nodes that could not be compared, and differences that an overlay cannot represent.
    std::vector<io::Diagnostic> diagnostics;
};

/// Reports the deepest nodes whose decoded bytes differ. A container whose slot count changed is reported
/// as one difference. For two discs, files outside the archive are also compared, as `disc/NAME`.
[[nodiscard]] DiffReport diff_sources(const source::Source& before, const source::Source& after,
                                      const DiffOptions& options, io::Progress& progress);

} // namespace ac3::jobs
