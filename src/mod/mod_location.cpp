#include "mod/mod_location.hpp"

#include "core/text.hpp"
#include "disc/probe.hpp"
#include "io/files/stream_file.hpp"
#include "mod/name_parser.hpp"
#include <ac3/io/walk.hpp>
#include <ac3/mod/file_names.hpp>

#include <algorithm>
#include <fstream>
#include <spanstream>

namespace ac3::mod {
namespace {

namespace fs = std::filesystem;

bool is_ignored_file(std::string_view name) {
    constexpr std::array<std::string_view, 5> ignored_names{"thumbs.db", "desktop.ini", "__macosx",
                                                            "bin_splitter_list.txt", manifest_name};
    return name.starts_with('.') || name.ends_with('~') ||
           std::ranges::contains(ignored_names, to_lower(name));
}

using EntryVisitor = std::function<void(std::string_view name, bool is_directory)>;

/// `prefix` is empty or ends in `/`.
void visit_zip_directory(const io::ZipEntries& entries, const std::string& prefix,
                         const EntryVisitor& visit) {
    for (auto entry = entries.upper_bound(prefix);
         entry != entries.end() && entry->first.starts_with(prefix);) {
        const std::size_t end = entry->first.find('/', prefix.size());
        const std::string path = entry->first.substr(0, end);
        visit(std::string_view(path).substr(prefix.size()), end != std::string::npos);
        // '0' is the character after '/', so the bound skips the subdirectory's entries.
        entry = end == std::string::npos ? std::next(entry) : entries.lower_bound(path + '0');
    }
}

/// io::list_directory() discards the entry types, and a stat call per entry doubles the cost.
void visit_host_directory(const fs::path& directory, const EntryVisitor& visit) {
    std::error_code error;
    for (fs::directory_iterator entry(directory, error), end; !error && entry != end;
         entry.increment(error)) {
        std::error_code status_error;
        visit(convert_path_to_utf8(entry->path().filename()), entry->is_directory(status_error));
    }
    if (error) {
        throw Error("cannot read the directory {}: {}", convert_path_to_utf8(directory), error.message());
    }
}

} // namespace

ModLocation::ModLocation(fs::path path) : path_(std::move(path)), name_(convert_path_to_utf8(path_)) {
    std::error_code error;
    const bool is_file = fs::is_regular_file(path_, error);
    if (is_zipped_mod(path_)) {
        zip_entries_.emplace();
        if (is_file) {
            const SharedBytes file = io::read_file(path_, io::max_decompressed_bytes);
            zip_entries_ = add_error_context(name_, [&] { return io::parse_zip(file); });
            while (const std::optional<std::string> directory = find_enclosing_directory()) {
                zip_prefix_ += *directory + '/';
            }
        }
    } else if (is_file) {
        disc::reject_binary_patch(path_);
        throw Error("{} is not a directory or a zip file, so it cannot hold a mod", name_);
    }
}

/// Zipping a directory usually stores the directory itself, possibly beside a README.
std::optional<std::string> ModLocation::find_enclosing_directory() const {
    std::vector<std::string> directories;
    for (const auto& [name, is_directory] : list_entries("")) {
        const bool is_node_name = parse_labelled_slot(std::string_view(name).substr(0, name.find('.'))) ||
                                  is_equal_ignoring_case(name, disc_files_directory);
        // A directory with a manifest is a mod, even with a name such as `2024-clouds`.
        if (is_node_name && find_zip_entry(io::join_node_path(name, manifest_name)) == nullptr) {
            return std::nullopt;
        }
        if (is_directory) {
            directories.push_back(name);
        }
    }
    return directories.size() == 1 && find_zip_entry(manifest_name) == nullptr
               ? std::optional(directories.front())
               : std::nullopt;
}

std::string ModLocation::get_display_name(std::string_view name) const {
    return fmt::format("{}{}{}", name_, name.empty() || name_.ends_with('/') ? "" : "/", name);
}

fs::path ModLocation::get_host_path(std::string_view name) const {
    return name.empty() ? path_ : path_ / convert_utf8_to_path(name);
}

const io::ZipEntry* ModLocation::find_zip_entry(std::string_view name) const {
    if (!zip_entries_) {
        return nullptr;
    }
    const auto found = zip_entries_->find(get_zip_name(name));
    return found == zip_entries_->end() ? nullptr : &found->second;
}

std::vector<DirectoryEntry> ModLocation::list_entries(const std::string& directory) const {
    std::vector<DirectoryEntry> entries;
    const auto add_entry = [&](std::string_view name, bool is_directory) {
        if (!is_ignored_file(name)) {
            entries.push_back({io::join_node_path(directory, name), is_directory});
        }
    };
    if (zip_entries_) {
        visit_zip_directory(*zip_entries_, get_zip_name(directory.empty() ? "" : directory + '/'), add_entry);
    } else {
        visit_host_directory(get_host_path(directory), add_entry);
    }
    std::ranges::sort(entries, {}, &DirectoryEntry::relative_name);
    return entries;
}

io::RandomAccessPtr ModLocation::open_file(std::string_view name) const {
    return zip_entries_ ? io::open_memory(read_file(name)) : io::open_file(get_host_path(name));
}

SharedBytes ModLocation::read_file(std::string_view name) const {
    const io::ZipEntry* entry = find_zip_entry(name);
    if (entry == nullptr) {
        return io::read_file(get_host_path(name));
    }
    try {
        return io::decompress_zip_entry(*entry);
    } catch (const FormatError& error) {
        // Not a FormatError, which would be reported as a problem of one edit.
        throw Error("{}: the zip file is corrupt: entry {}: {}", name_, replace_control_characters(name),
                    error.what());
    }
}

std::optional<ContentHash> ModLocation::hash_file(std::string_view name) const {
    if (zip_entries_) {
        return find_zip_entry(name) != nullptr ? std::optional(hash_content(read_file(name))) : std::nullopt;
    }
    bool exists = false;
    const ContentHash hash = hash_streamed_content(
        [&](const ByteSink& sink) { exists = io::try_stream_file(io::join_node_path(name_, name), sink); });
    return exists ? std::optional(hash) : std::nullopt;
}

std::string ModLocation::get_file_version(std::string_view name) const {
    const io::ZipEntry* entry = find_zip_entry(name);
    return entry != nullptr ? fmt::format("{} {}", entry->size, entry->crc)
                            : format_file_version(get_host_path(name));
}

std::shared_ptr<const Manifest> ModLocation::read_manifest(RecordFilter filter) const {
    const auto parse_stream = [&](std::istream& stream) {
        return std::make_shared<const Manifest>(
            add_error_context(name_, [&] { return parse_manifest(stream, filter); }));
    };
    if (find_zip_entry(manifest_name) != nullptr) {
        const SharedBytes text = read_file(manifest_name);
        std::ispanstream stream(as_text(text));
        return parse_stream(stream);
    }
    const fs::path path = get_host_path(manifest_name);
    if (std::error_code error; !fs::is_regular_file(path, error)) {
        return nullptr;
    }
    std::ifstream stream(path, std::ios::binary);
    return parse_stream(stream);
}

bool is_zipped_mod(const fs::path& path) {
    std::error_code error;
    if (fs::is_regular_file(path, error)) {
        return io::is_zip(io::open_file(path)->read_prefix(4));
    }
    return !fs::is_directory(path, error) &&
           is_equal_ignoring_case(convert_path_to_utf8(path.extension()), ".zip");
}

std::string format_file_version(const fs::path& path) {
    std::error_code error;
    return fmt::format("{} {}", fs::file_size(path, error),
                       fs::last_write_time(path, error).time_since_epoch().count());
}

DirectoryLocation get_directory_location(const fs::path& directory) {
    std::error_code error;
    DirectoryLocation location{fs::canonical(directory, error)};
    for (; parse_slot(convert_path_to_utf8(location.root_directory.filename())) &&
           !fs::exists(location.root_directory / manifest_name, error);
         location.root_directory = location.root_directory.parent_path()) {
        location.node_path.insert(0, convert_path_to_utf8(location.root_directory.filename()) +
                                         (location.node_path.empty() ? "" : "/"));
    }
    return location;
}

} // namespace ac3::mod
