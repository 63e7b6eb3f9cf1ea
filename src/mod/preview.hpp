#pragma once

#include <ac3/mod/edit_options.hpp>
#include <ac3/mod/edits.hpp>

/// Shows mods on a source without writing a patched copy.
namespace ac3::mod {

/// Opens `path` with `additions` applied in order: PWADs for a WAD, and otherwise mod directories and zipped
/// mods. The tree equals that of the patched copy. Throws EditError for an edit that patching would refuse.
[[nodiscard]] source::Source open_with_mods(const std::filesystem::path& path,
                                            std::span<const std::filesystem::path> additions,
                                            source::OpenOptions open_options, const EditOptions& edit_options,
                                            io::Progress& progress);

/// Converts the files of mods to an EditOverlay, and follows their changes on disk. It compresses nothing, so
/// the limits on stored sizes are not checked. Not thread-safe.
class ModWatcher {
public:
    /// Reads nothing. A mod that does not exist yet is empty.
    ModWatcher(std::shared_ptr<const source::Source> source, std::vector<std::filesystem::path> mod_paths,
               EditOptions options = {});
    ~ModWatcher();

    /// Reads the records whose files changed in name, size or modification time since the last call. If
    /// `node_path` is not empty, checks only the record that contains that node. Returns true if any record
    /// was read.
    bool reload_changed_files(io::Progress& progress, std::string_view node_path = {});

    [[nodiscard]] EditOverlay get_overlay() const;
    /// The files that cannot be applied, whose nodes are missing from the overlay. Each message names its
    /// file.
    [[nodiscard]] std::vector<io::Diagnostic> get_errors() const;
    [[nodiscard]] std::vector<io::Diagnostic> get_warnings() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace ac3::mod
