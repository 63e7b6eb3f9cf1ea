#include "mod/preview.hpp"

#include "mod/mod_reader.hpp"
#include "mod/name_parser.hpp"
#include "mod/patched_source.hpp"

#include <ranges>

namespace ac3::mod {

namespace fs = std::filesystem;

/// The record that a group of files belongs to. Unset for the other files, and for a source without records.
using GroupKey = std::optional<std::size_t>;

/// A mod that is opened again when its manifest or zip file changes.
struct WatchedMod {
    fs::path path;
    std::string version;
    std::optional<ModReader> reader;
    std::string error_message;
};

struct WatchedGroup {
    /// The hash of each file's name and ModLocation::get_file_version().
    ContentHash version{};
    PatchResults results;
};

struct ModWatcher::State {
    std::shared_ptr<const source::Source> source;
    EditOptions options;
    std::vector<WatchedMod> mods;
    std::map<GroupKey, WatchedGroup> groups;

    /// Returns true if the mod's error changed.
    bool reopen_if_changed(WatchedMod& mod) const {
        std::error_code error;
        const bool exists = fs::exists(mod.path, error);
        const std::string version =
            exists
                ? format_file_version(fs::is_directory(mod.path, error) ? mod.path / manifest_name : mod.path)
                : "";
        if (std::exchange(mod.version, version) == version) {
            return false;
        }
        const std::string old_message = std::exchange(mod.error_message, "");
        mod.reader.reset();
        try {
            if (exists) {
                mod.reader = open_mod(mod.path, *source);
            }
        } catch (const Error& open_error) {
            mod.error_message = open_error.what();
        }
        return mod.error_message != old_message;
    }

    /// `entries` has one element for each of `mods`. Returns true if the group was read.
    bool reload_group(GroupKey key, std::vector<std::vector<DirectoryEntry>> entries,
                      io::Progress& progress) {
        std::string versions;
        for (const auto& [mod, mod_entries] : std::views::zip(mods, entries)) {
            if (mod.reader) {
                mod_entries = mod.reader->list_recursively(mod_entries, progress);
                for (const DirectoryEntry& entry : mod_entries) {
                    if (!entry.is_directory) {
                        const ModLocation& location = mod.reader->get_location();
                        versions += fmt::format("{} {}\n", location.get_display_name(entry.relative_name),
                                                location.get_file_version(entry.relative_name));
                    }
                }
            }
        }
        const ContentHash version = hash_content(as_bytes(versions));
        const auto found = groups.find(key);
        if (found != groups.end() ? found->second.version == version : versions.empty()) {
            return false;
        }
        std::vector<OverlayLayer> layers;
        for (const auto& [mod, mod_entries] : std::views::zip(mods, entries)) {
            if (mod.reader) {
                layers.push_back(mod.reader->read_layer(mod_entries, UneditedFiles::omit, progress));
            }
        }
        PatchedSource patched = apply_layers(*source, layers, options, Encoding::uncompressed, progress);
        WatchedGroup& group = groups[key] = {version};
        group.results.append_results(patched);
        return true;
    }
};

ModWatcher::ModWatcher(std::shared_ptr<const source::Source> source, std::vector<fs::path> mod_paths,
                       EditOptions options)
    : state_(std::make_unique<State>(std::move(source), options)) {
    require_patchable(*state_->source);
    for (fs::path& path : mod_paths) {
        state_->mods.push_back({std::move(path)});
    }
}

ModWatcher::~ModWatcher() = default;

bool ModWatcher::reload_changed_files(io::Progress& progress, std::string_view node_path) {
    const bool has_records = state_->source->archive != nullptr;
    bool is_changed = false;
    std::map<GroupKey, std::vector<std::vector<DirectoryEntry>>> entries_by_group;
    // A group whose files were all removed must be visited too.
    for (const GroupKey key : state_->groups | std::views::keys) {
        entries_by_group[key].resize(state_->mods.size());
    }
    for (std::size_t i = 0; i < state_->mods.size(); ++i) {
        WatchedMod& mod = state_->mods[i];
        is_changed = state_->reopen_if_changed(mod) || is_changed;
        if (mod.reader) {
            for (const auto& [record, entries] : mod.reader->list_top_level()) {
                std::vector<std::vector<DirectoryEntry>>& group =
                    entries_by_group[has_records ? record : std::nullopt];
                group.resize(state_->mods.size());
                group[i].append_range(entries);
            }
        }
    }
    for (auto& [key, entries] : entries_by_group) {
        if (!has_records || node_path.empty() || key == find_leading_slot(node_path)) {
            try {
                is_changed = state_->reload_group(key, std::move(entries), progress) || is_changed;
            } catch (const Error& error) {
                // A file can vanish or change while an editor saves it, so the group keeps its edits and is
                // read again.
                progress.throw_if_cancelled();
                WatchedGroup& group = state_->groups[key];
                const std::vector<io::Diagnostic> errors{
                    {key.transform(io::format_slot_name).value_or(""), error.what()}};
                is_changed = std::exchange(group.results.errors, errors) != errors || is_changed;
                group.version = {};
            }
        }
    }
    return is_changed;
}

EditOverlay ModWatcher::get_overlay() const {
    EditOverlay overlay;
    for (const WatchedGroup& group : state_->groups | std::views::values) {
        overlay.insert_range(group.results.contents);
    }
    return overlay;
}

std::vector<io::Diagnostic> ModWatcher::get_errors() const {
    std::vector<io::Diagnostic> errors;
    for (const WatchedMod& mod : state_->mods) {
        if (!mod.error_message.empty()) {
            errors.push_back({"", mod.error_message});
        }
    }
    for (const WatchedGroup& group : state_->groups | std::views::values) {
        errors.append_range(group.results.errors);
    }
    return errors;
}

std::vector<io::Diagnostic> ModWatcher::get_warnings() const {
    std::vector<io::Diagnostic> warnings;
    for (const WatchedGroup& group : state_->groups | std::views::values) {
        warnings.append_range(group.results.warnings);
    }
    return warnings;
}

} // namespace ac3::mod
