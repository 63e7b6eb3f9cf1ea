#pragma once

#include <ac3/mod/file_names.hpp>
#include <ac3/source/source.hpp>

namespace ac3::jobs {

struct ExtractOptions {
    /// The roots of the subtrees to extract; `*` stands for any one slot. Empty selects the whole tree.
    std::vector<std::string> paths;
    /// Writes ULZ items compressed, as `NNNN.ulz`.
    bool raw = false;
    bool png = false;
    /// Also writes one PNG per additional palette, as `NNNN.p1.png` and so on. Implies `png`.
    bool all_palettes = false;
    /// Also writes models as GLB, sounds as WAV and scripts as text. Implies `png`.
    bool convert = false;
    /// Omits every node that is not an image. Implies `png`.
    bool images_only = false;
    /// Restores edited files.
    bool force = false;
};

struct ExtractReport {
    /// Includes files that already had the right content.
    std::uint64_t file_count = 0;
    std::uint64_t byte_count = 0;
    /// The relative names of the edited files that were left as they are.
    std::vector<std::string> kept_file_names;
    /// Corrupt nodes that were skipped, and nodes that could not be converted. All other files were written.
    std::vector<io::Diagnostic> diagnostics;
};

/// `output_directory` may be a mod directory that has edits, or a zipped mod.
[[nodiscard]] ExtractReport extract_nodes(const source::Source& source,
                                          const std::filesystem::path& output_directory,
                                          const ExtractOptions& options, io::Progress& progress);

} // namespace ac3::jobs
