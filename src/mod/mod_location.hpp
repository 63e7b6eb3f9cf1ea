#pragma once

#include "io/files/zip.hpp"
#include "mod/manifest.hpp"

namespace ac3::mod {

struct DirectoryEntry {
    std::string relative_name;
    bool is_directory = false;
};

/// Reads the files of a mod from its directory, or from a copy of its zip file in memory. Names are relative
/// to the mod and `/`-separated. Thread-safe.
class ModLocation {
public:
    /// Throws Error if `path` is a file but not a zip file. A path that does not exist is not an error.
    explicit ModLocation(std::filesystem::path path);

    /// As the user gave it.
    [[nodiscard]] const std::filesystem::path& get_path() const { return path_; }
    /// For messages: the mod's path followed by `name`.
    [[nodiscard]] std::string get_display_name(std::string_view name = {}) const;
    /// Only for a mod that is a directory.
    [[nodiscard]] std::filesystem::path get_host_path(std::string_view name) const;
    /// Unset unless the mod is zipped.
    [[nodiscard]] const std::optional<io::ZipEntries>& get_zip_entries() const { return zip_entries_; }
    /// Returns the key of `name` in get_zip_entries().
    [[nodiscard]] std::string get_zip_name(std::string_view name) const {
        return zip_prefix_ + std::string(name);
    }

    /// Returns the sorted entries of `directory`, except hidden files, editor backups, the manifest, and the
    /// metadata of operating systems and other tools.
    [[nodiscard]] std::vector<DirectoryEntry> list_entries(const std::string& directory) const;
    [[nodiscard]] io::RandomAccessPtr open_file(std::string_view name) const;
    [[nodiscard]] SharedBytes read_file(std::string_view name) const;
    /// Returns nullopt if the mod has no regular file `name`.
    [[nodiscard]] std::optional<ContentHash> hash_file(std::string_view name) const;
    /// Returns a text that changes when the file `name` does, without reading the file.
    [[nodiscard]] std::string get_file_version(std::string_view name) const;
    /// Returns null if the mod has no manifest.
    [[nodiscard]] std::shared_ptr<const Manifest> read_manifest(RecordFilter filter = nullptr) const;

private:
    [[nodiscard]] const io::ZipEntry* find_zip_entry(std::string_view name) const;
    [[nodiscard]] std::optional<std::string> find_enclosing_directory() const;

    std::filesystem::path path_;
    /// The UTF-8 form of `path_`.
    std::string name_;
    std::optional<io::ZipEntries> zip_entries_;
    /// Empty, or the directory in the zip file that holds the mod's files, followed by `/`.
    std::string zip_prefix_;
};

/// True for an existing zip file, and for a name that ends in `.zip` and is not a directory.
[[nodiscard]] bool is_zipped_mod(const std::filesystem::path& path);
/// Returns the size and modification time of a host file.
[[nodiscard]] std::string format_file_version(const std::filesystem::path& path);

/// A directory path split before its trailing slot numbers: `out/0005/0014` gives `out` and `0005/0014`.
struct DirectoryLocation {
    std::filesystem::path root_directory;
    std::string node_path;
};
[[nodiscard]] DirectoryLocation get_directory_location(const std::filesystem::path& directory);

} // namespace ac3::mod
