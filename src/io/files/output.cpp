#include <ac3/io/output.hpp>

#include "core/text.hpp"
#include "io/files/file_handle.hpp"
#include "io/files/staging.hpp"
#include "io/files/system_error.hpp"
#include <ac3/core/error.hpp>
#include <ac3/io/input_file.hpp>

#include <algorithm>
#include <fstream>
#include <future>

namespace ac3::io {
namespace {

namespace fs = std::filesystem;

void flush_file(const FileHandle& file, const fs::path& target) {
    uv_fs_t request{};
    const uv_file descriptor = file.get_descriptor();
    const int status = descriptor < 0 ? descriptor : call_file_function(uv_fs_fdatasync, request, descriptor);
    // These two mean that the file system cannot flush.
    if (status < 0 && status != UV_EINVAL && status != UV_ENOTSUP) {
        throw Error("cannot write {}: {}", convert_path_to_utf8(target), uv_strerror(status));
    }
}

} // namespace

void OutputPolicy::check_target(const fs::path& target) const {
    std::error_code error;
    const fs::file_status link_status = fs::symlink_status(target, error);
    if (error == std::errc::not_a_directory) {
        throw Error("cannot write {}: a parent path component is not a directory",
                    convert_path_to_utf8(target));
    }
    if (!fs::exists(link_status)) {
        return;
    }
    for (const fs::path& source : sources) {
        if (fs::equivalent(source, target, error)) {
            throw Error("{} is a source file and cannot be overwritten; choose another output",
                        convert_path_to_utf8(target));
        }
    }
    const fs::file_status status = fs::status(target, error);
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        throw Error("cannot write {}: it is {}; choose another output", convert_path_to_utf8(target),
                    fs::is_directory(status) ? "a directory" : "not a regular file");
    }
    if (!force) {
        throw Error(
            "{} exists, so nothing was written; choose another output, or replace it with option 'force'",
            convert_path_to_utf8(target));
    }
}

FileWriter::FileWriter(const fs::path& staged, fs::path target, Mode mode)
    : file_(std::make_unique<std::filebuf>()), target_(std::move(target)) {
    // Unbuffered: callers write whole files or large chunks, so a buffer would only add a copy.
    file_->pubsetbuf(nullptr, 0);
    const auto open_flag = mode == Mode::update ? std::ios::in : std::ios::trunc;
    if (file_->open(staged, std::ios::binary | std::ios::out | open_flag) == nullptr) {
        throw_write_error();
    }
}

FileWriter::FileWriter(FileWriter&&) noexcept = default;
FileWriter::~FileWriter() = default;

void FileWriter::write(ByteSpan bytes) {
    const auto size = static_cast<std::streamsize>(bytes.size());
    if (file_->sputn(as_text(bytes).data(), size) != size) {
        throw_write_error();
    }
}

void FileWriter::seek(std::uint64_t offset) {
    if (file_->pubseekpos(static_cast<std::streamoff>(offset)) == std::streampos(-1)) {
        throw_write_error();
    }
}

void FileWriter::close() {
    if (file_->close() == nullptr) {
        throw_write_error();
    }
}

void FileWriter::throw_write_error() const {
    const std::string cause = get_last_system_error();
    throw Error("cannot write {}: {}", convert_path_to_utf8(target_), cause);
}

CreatedDirectories::~CreatedDirectories() {
    for (; !created_.empty(); created_.pop_back()) {
        std::error_code not_empty;
        fs::remove(created_.back(), not_empty);
    }
}

void CreatedDirectories::create(const fs::path& directory) {
    std::error_code error;
    if (directory.empty() || fs::is_directory(directory, error)) {
        return;
    }
    if (directory.has_relative_path()) {
        create(directory.parent_path());
    }
    if (fs::create_directory(directory, error)) {
        created_.push_back(directory);
    }
    if (error == std::errc::file_exists) {
        throw Error("cannot write into {}: it is not a directory", convert_path_to_utf8(directory));
    }
    throw_if_write_failed(error, directory);
}

OutputFiles::~OutputFiles() {
    for (const StagedFile& file : staged_) {
        remove_ignoring_errors(file.staging_path);
    }
}

fs::path OutputFiles::stage_file(const fs::path& target) {
    if (!target.has_filename()) {
        throw Error("cannot write '{}': the output needs a file name", convert_path_to_utf8(target));
    }
    if (std::ranges::count(staged_, target, &StagedFile::target) != 0) {
        throw Error("duplicate output path {}; choose another name", convert_path_to_utf8(target));
    }
    // Create the parent directories before the policy check: `new/../source` cannot be resolved until `new`
    // exists.
    created_directories_.create(target.parent_path());
    policy_.check_target(target);
    return staged_.emplace_back(StagedFile{make_staging_path(target.parent_path()), target}).staging_path;
}

FileWriter OutputFiles::create_file(const fs::path& target) {
    return {stage_file(target), target};
}

FileWriter OutputFiles::copy_file(const fs::path& original, const fs::path& target) {
    const fs::path staging_path = stage_file(target);
    const FileHandle file(convert_path_to_utf8(staging_path), UV_FS_O_WRONLY | UV_FS_O_CREAT);
    std::future<void> copy = std::async(std::launch::async, [&] {
        if (std::error_code error;
            !fs::copy_file(original, staging_path, fs::copy_options::overwrite_existing, error)) {
            // libstdc++ reports every failed write as io_error, including ENOSPC, so use errno.
            const std::string cause =
                error == std::errc::io_error ? get_last_system_error() : error.message();
            throw Error("cannot copy {} to {}: {}", convert_path_to_utf8(original),
                        convert_path_to_utf8(target), cause);
        }
    });
    // Otherwise the storage device would be idle until flush().
    while (copy.wait_for(std::chrono::milliseconds(2)) == std::future_status::timeout) {
        flush_file(file, target);
    }
    copy.get();
    std::error_code error;
    // fs::copy_file() preserves the permissions of a read-only `original`.
    fs::permissions(staging_path, fs::perms::owner_write, fs::perm_options::add, error);
    return {staging_path, target, FileWriter::Mode::update};
}

void OutputFiles::write_file(const fs::path& target, ByteSpan bytes) {
    FileWriter file = create_file(target);
    file.write(bytes);
    file.close();
}

void OutputFiles::flush() {
    for (const StagedFile& file : staged_) {
        flush_file(FileHandle(convert_path_to_utf8(file.staging_path), UV_FS_O_WRONLY), file.target);
    }
}

void OutputFiles::commit() {
    for (const StagedFile& file : staged_) {
        policy_.check_target(file.target);
    }
    for (const StagedFile& file : staged_) {
        rename_to_target(file.staging_path, file.target, policy_.force);
    }
    staged_.clear();
}

void write_file(const fs::path& target, ByteSpan bytes, const OutputPolicy& policy) {
    OutputFiles files(policy);
    files.write_file(target, bytes);
    files.commit();
}

TemporaryDirectory::TemporaryDirectory() {
    std::error_code error;
    const fs::path parent = fs::temp_directory_path(error);
    if (error) {
        throw Error("cannot use the temporary directory: {}; check TMPDIR", error.message());
    }
    path_ = parent / make_random_name();
    fs::create_directory(path_, error);
    throw_if_write_failed(error, path_);
    fs::permissions(path_, fs::perms::owner_all, error);
}

TemporaryDirectory::~TemporaryDirectory() {
    remove_ignoring_errors(path_);
}

} // namespace ac3::io
