#include "mod/mod_writer.hpp"

#include <thread>

namespace ac3::mod {

namespace fs = std::filesystem;

ModWriter::ModWriter(const fs::path& path, const source::Source& source, io::OutputPolicy policy,
                     const io::Progress& progress)
    : policy_(std::move(policy)), reader_(lock_and_open(path, source, progress)),
      needs_manifest_(is_patchable(source)) {
    if (const std::optional<io::ZipEntries>& entries = reader_.get_location().get_zip_entries()) {
        zip_entries_ = *entries;
        // A zip file that appears from now on is not this mod.
        policy_.force = policy_.force || fs::exists(path);
    } else {
        was_empty_ = io::list_directory(path).empty();
        directory_.emplace(path, policy_);
    }
    if (reader_.get_manifest()) {
        manifest_ = *reader_.get_manifest();
    } else if (source.archive) {
        manifest_.index_sha256 = compute_index_hash(*source.archive);
    }
}

ModReader ModWriter::lock_and_open(const fs::path& path, const source::Source& source,
                                   const io::Progress& progress) {
    if (path.empty()) {
        throw UsageError("the output directory path is empty");
    }
    // A zip file is replaced by a rename, so the lock is on its directory.
    const fs::path locked_directory = is_zipped_mod(path) ? fs::absolute(path).parent_path() : path;
    for (;;) {
        created_directories_.create(locked_directory);
        lock_ = io::DirectoryLock::try_acquire(locked_directory);
        if (lock_) {
            return open_mod(path, source);
        }
        progress.throw_if_cancelled();
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
}

std::optional<ContentHash> ModWriter::hash_old_file(std::string_view name) const {
    return was_empty_ ? std::nullopt : reader_.get_location().hash_file(name);
}

const FileRecord* ModWriter::find_old_record(std::string_view name) const {
    return reader_.get_manifest() ? reader_.get_manifest()->find_record(name) : nullptr;
}

void ModWriter::add_file(std::string_view name, const ByteProducer& producer) {
    if (directory_) {
        directory_->write_file_from(name, producer);
        return;
    }
    Bytes content;
    producer([&](ByteSpan chunk) { append_bytes(content, chunk); });
    io::ZipEntry entry = io::compress_zip_entry(std::move(content));
    const std::scoped_lock lock(mutex_);
    zip_entries_.insert_or_assign(reader_.get_location().get_zip_name(name), std::move(entry));
}

void ModWriter::replace_file(std::string_view name, const ByteProducer& producer) {
    if (directory_) {
        directory_->allow_replacement(name);
    }
    add_file(name, producer);
}

void ModWriter::remove_file(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    manifest_.files.erase(name);
    if (directory_) {
        io::OutputPolicy{true, policy_.sources}.check_target(reader_.get_location().get_host_path(name));
        removed_names_.push_back(name);
    } else {
        zip_entries_.erase(reader_.get_location().get_zip_name(name));
    }
}

void ModWriter::create_directory(std::string_view name) {
    if (name.empty()) {
        return;
    }
    if (!directory_) {
        add_file(std::string(name) + '/', [](const ByteSink& /*sink*/) {});
    } else if (std::error_code error;
               was_empty_ || !fs::is_directory(reader_.get_location().get_host_path(name), error)) {
        directory_->create_directory(name);
    }
}

void ModWriter::set_record(const std::string& name, FileRecord record) {
    const std::scoped_lock lock(mutex_);
    manifest_.files.insert_or_assign(name, std::move(record));
}

void ModWriter::add_subtrees(const archive::Archive& archive, std::span<const std::string> paths) {
    if (manifest_.is_from_different_archive(archive)) {
        // Files without records can be used only with the archive that they came from, so its hash must stay.
        if (manifest_.has_unrecorded_files) {
            throw Error(
                "{} is a format 1 extraction of a different archive, so its edited files are unknown; "
                "extract the original source into it first, or choose another directory",
                reader_.get_location().get_display_name());
        }
        manifest_.subtrees.clear();
    }
    manifest_.index_sha256 = compute_index_hash(archive);
    manifest_.subtrees.insert_range(paths);
}

void ModWriter::commit() {
    const std::string manifest = format_manifest(manifest_);
    if (needs_manifest_ && hash_old_file(manifest_name) != hash_content(as_bytes(manifest))) {
        replace_file(manifest_name, as_bytes(manifest));
    }
    if (directory_) {
        commit_directory(*directory_);
    } else {
        commit_zip();
    }
    created_directories_.release();
}

void ModWriter::commit_directory(io::OutputDirectory& directory) {
    directory.commit();
    const ModLocation& location = reader_.get_location();
    for (const std::string& name : removed_names_) {
        if (std::error_code error; !fs::remove(location.get_host_path(name), error) && error) {
            throw Error("cannot remove {}: {}", location.get_display_name(name), error.message());
        }
    }
}

void ModWriter::commit_zip() {
    io::OutputFiles output(policy_);
    output.write_file(reader_.get_location().get_path(), io::build_zip(zip_entries_));
    // The file that this one replaces may be the only copy of the mod's other edits.
    output.flush();
    output.commit();
}

} // namespace ac3::mod
