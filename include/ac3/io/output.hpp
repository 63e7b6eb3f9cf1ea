#pragma once

#include <ac3/core/bytes.hpp>

#include <filesystem>
#include <iosfwd>
#include <mutex>
#include <string>
#include <unordered_set>

/// Atomic output: files are written to a hidden staging path and renamed by commit().
/// Destroying an uncommitted output removes its staged files.
namespace ac3::io {

/// Which existing files an output may replace.
struct OutputPolicy {
    bool force = false;
    /// Never overwritten, including through a symbolic or hard link.
    std::vector<std::filesystem::path> sources;

    /// Throws Error unless `target` may be written.
    void check_target(const std::filesystem::path& target) const;
};

/// Writes one staged file. Failures throw an Error that names `target` instead of the staging path.
class FileWriter {
public:
    enum class Mode { create, update };

    FileWriter(const std::filesystem::path& staged, std::filesystem::path target, Mode mode = Mode::create);
    FileWriter(FileWriter&&) noexcept;
    ~FileWriter();

    void write(ByteSpan bytes);
    void seek(std::uint64_t offset);
    /// Must be called: a write error such as ENOSPC may be reported only on close.
    void close();

private:
    [[noreturn]] void throw_write_error() const;

    std::unique_ptr<std::filebuf> file_;
    std::filesystem::path target_;
};

/// Tracks the directories created for an output. The destructor removes those that are empty, unless
/// release() was called.
class CreatedDirectories {
public:
    CreatedDirectories() = default;
    CreatedDirectories(const CreatedDirectories&) = delete;
    ~CreatedDirectories();

    void create(const std::filesystem::path& directory);
    void release() { created_.clear(); }

private:
    std::vector<std::filesystem::path> created_;
};

/// A set of files that are committed together, such as a cue sheet and its disc image.
class OutputFiles {
public:
    explicit OutputFiles(OutputPolicy policy) : policy_(std::move(policy)) {}
    ~OutputFiles();

    /// Stages an empty file.
    [[nodiscard]] FileWriter create_file(const std::filesystem::path& target);
    /// Stages a copy of `original`, made with the operating system's file copy, and opens it for update.
    [[nodiscard]] FileWriter copy_file(const std::filesystem::path& original,
                                       const std::filesystem::path& target);
    void write_file(const std::filesystem::path& target, ByteSpan bytes);
    /// Waits until the staged files are on the storage device, so that a power failure after commit() cannot
    /// leave them incomplete.
    void flush();
    /// Renames the files to their targets in staging order. The policy also applies to a target that has
    /// appeared since it was staged.
    void commit();

private:
    struct StagedFile {
        std::filesystem::path staging_path;
        std::filesystem::path target;
    };
    std::filesystem::path stage_file(const std::filesystem::path& target);

    OutputPolicy policy_;
    CreatedDirectories created_directories_;
    std::vector<StagedFile> staged_;
};

void write_file(const std::filesystem::path& target, ByteSpan bytes, const OutputPolicy& policy);

/// Stages files under one directory, which may already exist and keeps its other entries. Thread-safe.
/// Each `name` is a relative path of escape_file_name() components separated by `/`.
class OutputDirectory {
public:
    OutputDirectory(std::filesystem::path directory, OutputPolicy policy);
    ~OutputDirectory();

    /// Lets this output replace the file `name` without OutputPolicy::force.
    void allow_replacement(std::string_view name);
    /// Throws the error that writing `name` would cause, so that a job can fail before it writes anything.
    void check_file(std::string_view name) const;
    void check_directory(std::string_view name) const;
    void write_file(std::string_view name, ByteSpan bytes);
    /// Writes the bytes that `producer` passes to its sink. If `producer` throws, the partial file is
    /// removed.
    void write_file_from(std::string_view name, const ByteProducer& producer);
    /// Needed only for an empty directory; writing a file creates its parents.
    void create_directory(std::string_view name);
    void commit();

private:
    [[nodiscard]] bool can_replace(std::string_view name) const;
    /// Appends the names of the staged entries that commit() renames.
    void collect_renames(const std::string& name, std::vector<std::string>& names) const;

    std::filesystem::path directory_;
    OutputPolicy policy_;
    bool was_empty_;
    CreatedDirectories created_directories_;
    std::filesystem::path staging_directory_;
    mutable std::mutex mutex_;
    std::unordered_set<std::string> replaceable_names_;
    std::unordered_set<std::string> staged_directories_;
};

/// A unique directory under the system's temporary directory. The destructor removes it recursively.
class TemporaryDirectory {
public:
    TemporaryDirectory();
    TemporaryDirectory(const TemporaryDirectory&) = delete;
    ~TemporaryDirectory();

    [[nodiscard]] const std::filesystem::path& get_path() const { return path_; }

private:
    std::filesystem::path path_;
};

} // namespace ac3::io
