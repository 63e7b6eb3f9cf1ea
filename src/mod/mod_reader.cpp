#include "mod/mod_reader.hpp"

#include "core/text.hpp"
#include "mod/name_parser.hpp"
#include "mod/ordered_errors.hpp"
#include <ac3/io/walk.hpp>

#include <ranges>

namespace ac3::mod {
namespace {

namespace fs = std::filesystem;

/// An empty directory denotes a container of empty slots.
void add_directory(OverlayNode& root, std::string_view relative_name, std::string display_name) {
    OverlayNode* overlay = &root;
    for (const std::string_view part : split_text(relative_name, "/")) {
        const std::optional<std::size_t> slot = parse_labelled_slot(part);
        if (!slot) {
            return;
        }
        overlay = &overlay->slots[*slot];
    }
    overlay->directory = std::move(display_name);
}

/// Without its record, an unedited file is indistinguishable from an edit that reverts the source's
/// differences.
void check_unrecorded_files(const ModReader& mod, const OverlayLayer& layer, const source::Source& source) {
    bool has_unrecorded_file = false;
    layer.root.visit_files([&](const OverlayFile& file) {
        has_unrecorded_file = has_unrecorded_file || file.is_unrecorded_extraction;
    });
    if (has_unrecorded_file && source.archive &&
        mod.get_manifest()->is_from_different_archive(*source.archive)) {
        throw Error("{} was extracted from a different archive than {}, and its manifest does not say which "
                    "files are edited. Extract the original source into it again, which keeps the edits and "
                    "records the files",
                    mod.get_location().get_display_name(), convert_path_to_utf8(source.path));
    }
}

/// Unzipping often adds a directory level, below which every file of the mod would be skipped.
void check_nested_mod(const ModReader& mod, const OverlayLayer& layer, const io::Progress& progress) {
    if (mod.get_manifest() || layer.root.find_first_file() != nullptr || !layer.disc_files.empty()) {
        return;
    }
    const ModLocation& location = mod.get_location();
    for (const auto& [name, is_directory] : mod.list_recursively(location.list_entries(""), progress)) {
        const std::size_t slash = name.rfind('/');
        if (slash == std::string::npos || find_leading_slot(name)) {
            continue;
        }
        const ParsedFileName parsed = parse_file_name(std::string_view(name).substr(slash + 1));
        if (parse_slot(parsed.stem) && (is_directory || parsed.role == FileRole::node_bytes)) {
            throw Error(
                "{} has no files named like a node, but its subdirectory {} has; {}pass that directory",
                location.get_display_name(), replace_control_characters(name.substr(0, slash)),
                location.get_zip_entries() ? "unzip it, and " : "");
        }
    }
}

} // namespace

struct ModReader::InspectedFile {
    OverlayFile file;
    std::optional<OverlayTarget> target;
    std::string error_message;
};

ModReader::ModReader(ModLocation location, OverlayNaming naming, std::shared_ptr<const Manifest> manifest,
                     std::string manifest_prefix)
    : location_(std::make_shared<const ModLocation>(std::move(location))), naming_(std::move(naming)),
      manifest_(std::move(manifest)), manifest_prefix_(std::move(manifest_prefix)) {}

std::map<std::optional<std::size_t>, std::vector<DirectoryEntry>> ModReader::list_top_level() const {
    std::map<std::optional<std::size_t>, std::vector<DirectoryEntry>> groups;
    for (DirectoryEntry& entry : location_->list_entries("")) {
        const std::optional<std::size_t> slot = find_leading_slot(entry.relative_name);
        groups[slot].push_back(std::move(entry));
    }
    return groups;
}

void ModReader::append_subtree(const DirectoryEntry& entry, std::size_t depth,
                               std::vector<DirectoryEntry>& entries, const io::Progress& progress) const {
    if (depth > io::max_nesting_depth) {
        throw LimitError("the directory depth of {} exceeds the limit of {} levels",
                         location_->get_display_name(), io::max_nesting_depth);
    }
    if (entries.size() > io::max_node_count) {
        throw LimitError("{} exceeds the limit of {} files", location_->get_display_name(),
                         io::max_node_count);
    }
    entries.push_back(entry);
    if (entry.is_directory) {
        progress.throw_if_cancelled();
        for (const DirectoryEntry& child : location_->list_entries(entry.relative_name)) {
            append_subtree(child, depth + 1, entries, progress);
        }
    }
}

std::vector<DirectoryEntry> ModReader::list_recursively(std::span<const DirectoryEntry> entries,
                                                        const io::Progress& progress) const {
    std::vector<std::vector<DirectoryEntry>> subtrees(entries.size());
    parallel_for_with_ordered_errors(
        entries.size(), [&](std::size_t i) { append_subtree(entries[i], 0, subtrees[i], progress); });
    return subtrees | std::views::join | std::views::as_rvalue | std::ranges::to<std::vector>();
}

ModReader::InspectedFile ModReader::inspect_file(const std::string& relative_name) const {
    InspectedFile inspected{{.name = location_->get_display_name(relative_name),
                             .relative_name = relative_name,
                             .location = location_}};
    auto& [file, target, error_message] = inspected;
    try {
        target = find_overlay_target(file, naming_);
    } catch (const FormatError& error) {
        error_message = error.what();
    }
    if (!manifest_) {
        return inspected;
    }
    const FileRecord* record = manifest_->find_record(
        io::join_node_path(manifest_prefix_, target ? target->canonical_name : relative_name));
    file.is_unedited = record != nullptr && location_->hash_file(relative_name) == record->unedited_hash;
    if (record != nullptr) {
        file.base = record->base;
    } else if (target && target->kind != OverlayTarget::Kind::disc_file) {
        if (const Base* base = manifest_->find_base(io::join_node_path(manifest_prefix_, target->path))) {
            file.base = *base;
        }
    }
    file.is_unrecorded_extraction = !file.base && manifest_->has_unrecorded_files;
    if (!target && record != nullptr && !file.is_unedited) {
        error_message = format_unmatched_file(
            file, "it is an edited file of another source (disc files belong in the directory disc)");
    }
    return inspected;
}

OverlayLayer ModReader::read_layer(std::span<const DirectoryEntry> entries, UneditedFiles unedited_files,
                                   const io::Progress& progress) const {
    // Null for a directory or an omitted file, so that an unedited extraction takes little memory.
    std::vector<std::unique_ptr<InspectedFile>> files(entries.size());
    parallel_for_with_ordered_errors(entries.size(), [&](std::size_t i) {
        progress.throw_if_cancelled();
        if (!entries[i].is_directory) {
            InspectedFile inspected = inspect_file(entries[i].relative_name);
            if (!inspected.file.is_unedited || unedited_files == UneditedFiles::include) {
                files[i] = std::make_unique<InspectedFile>(std::move(inspected));
            }
        }
    });
    OverlayLayer layer;
    layer.root.directory = location_->get_display_name();
    for (const auto& [entry, inspected] : std::views::zip(entries, files)) {
        if (entry.is_directory && unedited_files == UneditedFiles::include) {
            add_directory(layer.root, entry.relative_name, location_->get_display_name(entry.relative_name));
        }
        if (!inspected) {
            continue;
        }
        if (const std::optional<OverlayTarget>& target = inspected->target) {
            layer.add_file(*target, std::move(inspected->file));
        } else if (inspected->error_message.empty()) {
            ++layer.skipped_file_count;
        } else {
            layer.errors.push_back({"", std::move(inspected->error_message)});
        }
    }
    return layer;
}

OverlayLayer ModReader::read_edited_files(const io::Progress& progress) const {
    return read_layer(list_recursively(location_->list_entries(""), progress), UneditedFiles::omit, progress);
}

ModReader open_mod(const fs::path& path, const source::Source& source) {
    const DirectoryLocation parent = get_directory_location(path);
    if (std::error_code error; source.archive && !parent.node_path.empty() &&
                               fs::exists(parent.root_directory / manifest_name, error)) {
        throw Error("{} is the subdirectory {} of an extraction, so its files would be misread as records; "
                    "pass {} instead",
                    convert_path_to_utf8(path), parent.node_path,
                    convert_path_to_utf8(parent.root_directory));
    }
    ModLocation location(path);
    std::shared_ptr<const Manifest> manifest = location.read_manifest();
    return {std::move(location), get_overlay_naming(source), std::move(manifest)};
}

std::vector<OverlayLayer> read_mods(std::span<const fs::path> mod_paths, const source::Source& source,
                                    io::Progress& progress) {
    progress.begin_stage("Finding edited files", mod_paths.size());
    std::vector<OverlayLayer> layers;
    for (const fs::path& path : mod_paths) {
        if (std::error_code error; !fs::exists(path, error)) {
            throw Error("cannot read the mod {}: it does not exist", convert_path_to_utf8(path));
        }
        const ModReader mod = open_mod(path, source);
        const OverlayLayer& layer = layers.emplace_back(mod.read_edited_files(progress));
        check_unrecorded_files(mod, layer, source);
        check_nested_mod(mod, layer, progress);
        progress.advance();
    }
    return layers;
}

} // namespace ac3::mod
