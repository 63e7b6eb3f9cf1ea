#pragma once

#include "mod/overlay.hpp"

namespace ac3::mod {

/// Whether a layer has the files that the manifest shows to be unedited.
enum class UneditedFiles { omit, include };

/// Reads the files of one mod into layers, as a whole or one record at a time. Thread-safe.
class ModReader {
public:
    /// `manifest` may be null. Its names start with `manifest_prefix` if it belongs to a parent directory.
    ModReader(ModLocation location, OverlayNaming naming, std::shared_ptr<const Manifest> manifest,
              std::string manifest_prefix = {});

    [[nodiscard]] const ModLocation& get_location() const { return *location_; }
    [[nodiscard]] const std::shared_ptr<const Manifest>& get_manifest() const { return manifest_; }

    /// Returns the entries at the top of the mod, grouped by the slot number that their names start with.
    [[nodiscard]] std::map<std::optional<std::size_t>, std::vector<DirectoryEntry>> list_top_level() const;
    /// Returns `entries` and their descendants in pre-order, sorted by name within each directory.
    [[nodiscard]] std::vector<DirectoryEntry> list_recursively(std::span<const DirectoryEntry> entries,
                                                               const io::Progress& progress) const;

    /// `entries` is a result of list_recursively(). Each file that has a record is read, whatever its
    /// timestamp.
    [[nodiscard]] OverlayLayer read_layer(std::span<const DirectoryEntry> entries,
                                          UneditedFiles unedited_files, const io::Progress& progress) const;
    /// Reads every edited file of the mod.
    [[nodiscard]] OverlayLayer read_edited_files(const io::Progress& progress) const;

private:
    struct InspectedFile;

    void append_subtree(const DirectoryEntry& entry, std::size_t depth, std::vector<DirectoryEntry>& entries,
                        const io::Progress& progress) const;
    [[nodiscard]] InspectedFile inspect_file(const std::string& relative_name) const;

    std::shared_ptr<const ModLocation> location_;
    OverlayNaming naming_;
    std::shared_ptr<const Manifest> manifest_;
    std::string manifest_prefix_;
};

/// Opens the directory or zip file `path`, which need not exist, as a mod of `source`. Throws Error if it is
/// a subdirectory of an extraction.
[[nodiscard]] ModReader open_mod(const std::filesystem::path& path, const source::Source& source);
/// Returns one layer for each of `mod_paths`, with its edited files.
[[nodiscard]] std::vector<OverlayLayer> read_mods(std::span<const std::filesystem::path> mod_paths,
                                                  const source::Source& source, io::Progress& progress);

} // namespace ac3::mod
