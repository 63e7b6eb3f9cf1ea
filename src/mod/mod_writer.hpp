#pragma once

#include "io/files/directory_lock.hpp"
#include "mod/mod_reader.hpp"

#include <mutex>

namespace ac3::mod {

/// One update of a mod directory or zipped mod, and of its manifest. It holds the mod's lock from
/// construction to destruction, and changes nothing before commit(). The functions that take a file name are
/// thread-safe.
class ModWriter {
public:
    /// Waits until no other writer holds the lock. `path` need not exist.
    ModWriter(const std::filesystem::path& path, const source::Source& source, io::OutputPolicy policy,
              const io::Progress& progress);

    /// Reads the mod as it was before this update.
    [[nodiscard]] const ModReader& get_reader() const { return reader_; }
    /// Returns nullopt if the mod had no regular file `name` before this update.
    [[nodiscard]] std::optional<ContentHash> hash_old_file(std::string_view name) const;
    /// Returns null if the mod had no manifest, or no record of `name`, before this update.
    [[nodiscard]] const FileRecord* find_old_record(std::string_view name) const;

    /// Writes a file that the mod does not have.
    void add_file(std::string_view name, const ByteProducer& producer);
    /// Writes `name` whether or not it exists.
    void replace_file(std::string_view name, const ByteProducer& producer);
    void replace_file(std::string_view name, ByteSpan content) {
        replace_file(name, [content](const ByteSink& sink) { sink(content); });
    }
    void remove_file(const std::string& name);
    /// Needed only for an empty directory.
    void create_directory(std::string_view name);
    void set_record(const std::string& name, FileRecord record);
    /// Records that the subtrees at `paths` were extracted whole from `archive`.
    void add_subtrees(const archive::Archive& archive, std::span<const std::string> paths);

    void commit();

private:
    ModReader lock_and_open(const std::filesystem::path& path, const source::Source& source,
                            const io::Progress& progress);
    void commit_directory(io::OutputDirectory& directory);
    void commit_zip();

    io::OutputPolicy policy_;
    /// Declared before `created_directories_`, so that an unused directory is removed under the lock.
    std::optional<io::DirectoryLock> lock_;
    io::CreatedDirectories created_directories_;
    ModReader reader_;
    bool was_empty_ = false;
    /// Unset for a zipped mod, whose new content is `zip_entries_`.
    std::optional<io::OutputDirectory> directory_;
    io::ZipEntries zip_entries_;
    std::mutex mutex_;
    Manifest manifest_;
    /// False for a source that cannot be patched.
    bool needs_manifest_;
    std::vector<std::string> removed_names_;
};

} // namespace ac3::mod
