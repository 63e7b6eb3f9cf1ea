#include "mod/save.hpp"

#include "core/text.hpp"
#include "mod/field_merge.hpp"
#include "mod/mod_writer.hpp"
#include "mod/name_parser.hpp"
#include "mod/node_paths.hpp"
#include "mod/patched_source.hpp"
#include <ac3/mod/file_names.hpp>

#include <algorithm>
#include <ranges>

namespace ac3::mod {
namespace {

/// A file of the mod.
struct ModFile {
    OverlayFile file;
    /// See OverlayTarget::canonical_name.
    std::string canonical_name;
};

/// Also records the bytes of a node whose fields merge even if two mods edit the same one: search_base()
/// cannot recover that field's original value.
Base make_saved_base(const io::NodePtr& node) {
    constexpr std::uint64_t max_saved_base_size = 128 << 10;
    Base base = find_base(node);
    if (node && node->get_kind() == io::Kind::leaf && node->get_info().size <= max_saved_base_size &&
        can_merge_overlapping_edits(node->get_info().format)) {
        base.bytes = SharedBytes(to_bytes(node->get_bytes()));
    }
    return base;
}

class NodeSaver {
public:
    NodeSaver(const source::Source& source, const std::filesystem::path& mod_path,
              std::span<const std::string> node_paths, io::Progress& progress)
        : source_(source), writer_(mod_path, source, source.output_policy(false), progress),
          source_finder_(source.unmodified_root ? source.unmodified_root : source.root) {
        const OverlayLayer edited_files = read_mod_files(node_paths, progress);
        PatchedSource patched =
            apply_layers(source, {&edited_files, 1}, lenient_options, Encoding::uncompressed, progress);
        load_errors_ = std::move(patched.errors);
        edited_root_ = apply_edit_overlay(source.root, patched.contents);
        edited_finder_ = io::NodeFinder(edited_root_);
    }

    /// The source's tree with the mod's edits.
    [[nodiscard]] const io::NodePtr& get_edited_root() const { return edited_root_; }

    SaveReport save_files(std::span<const EditedFile> files, const EditOptions& options,
                          io::Progress& progress) {
        const auto is_affected = [&](std::string_view path) {
            return std::ranges::any_of(files, [&](const EditedFile& file) {
                return is_in_subtree(file.path, path) ||
                       (is_in_subtree(path, file.path) &&
                        Item(SharedBytes(file.bytes), {}).get_kind() == io::Kind::container);
            });
        };
        // Saving would overwrite the files that could not be loaded, and lose their edits.
        std::erase_if(load_errors_, [&](const io::Diagnostic& error) { return !is_affected(error.path); });
        throw_if_any(std::move(load_errors_));
        for (const EditedFile& file : files) {
            new_contents_[file.path] = SharedBytes(file.bytes);
        }
        std::vector<EditedFile> checked_files(files.begin(), files.end());
        checked_files.append_range(collect_edited_ancestors());
        SaveReport report{.warnings = check_edits(source_, checked_files, options, progress)};
        const ModLocation& location = writer_.get_reader().get_location();
        for (const EditedFile& file : files) {
            report.written_paths.push_back(location.get_host_path(write_node(file)));
        }
        writer_.commit();
        if (location.get_zip_entries()) {
            report.written_paths = {location.get_path()};
        }
        return report;
    }

private:
    [[nodiscard]] auto get_node_files(std::string_view path) const {
        const auto [first, last] = files_.equal_range(path);
        return std::ranges::subrange(first, last) | std::views::values;
    }

    /// Fills `files_` from the records that contain `node_paths`, and returns the edited files among them.
    OverlayLayer read_mod_files(std::span<const std::string> node_paths, const io::Progress& progress) {
        const ModReader& reader = writer_.get_reader();
        std::vector<DirectoryEntry> entries;
        for (const auto& [record, group] : reader.list_top_level()) {
            const auto is_in_record = [record](std::string_view path) {
                return path.empty() || find_leading_slot(path) == record;
            };
            if (!source_.archive || std::ranges::any_of(node_paths, is_in_record)) {
                entries.append_range(group);
            }
        }
        const OverlayNaming naming = get_overlay_naming(source_);
        OverlayLayer edited_files;
        const auto add_file = [&](OverlayFile file) {
            if (std::optional<OverlayTarget> target = find_overlay_target(file, naming)) {
                if (!file.is_unedited) {
                    edited_files.add_file(*target, file);
                }
                const bool is_disc_image =
                    target->kind == OverlayTarget::Kind::disc_file && file.extension == ".png";
                files_.emplace(is_disc_image ? parse_file_name(target->path).stem : target->path,
                               ModFile{std::move(file), std::move(target->canonical_name)});
            }
        };
        const OverlayLayer layer =
            reader.read_layer(reader.list_recursively(entries, progress), UneditedFiles::include, progress);
        layer.root.visit_files(add_file);
        std::ranges::for_each(layer.disc_files | std::views::values, add_file);
        return edited_files;
    }

    /// Returns the containers above the new edits that the mod supplies, whose slots may differ from the
    /// source's.
    [[nodiscard]] std::vector<EditedFile> collect_edited_ancestors() const {
        std::set<std::string_view> paths;
        for (const std::string& path : new_contents_ | std::views::keys) {
            paths.insert_range(list_ancestor_paths(path));
        }
        std::vector<EditedFile> ancestors;
        for (const std::string_view path : paths) {
            for (const auto& [file, canonical_name] : get_node_files(path)) {
                if (!file.is_unedited && !new_contents_.contains(path)) {
                    ancestors.push_back({std::string(path), file.relative_name, to_bytes(file.read())});
                }
            }
        }
        return ancestors;
    }

    /// A file that already holds an edit keeps its base. Inside an edited container, the base is that
    /// container's item.
    [[nodiscard]] Base find_edit_base(const std::string& path) {
        for (const auto& [file, canonical_name] : get_node_files(path)) {
            if (!file.is_unedited && file.base) {
                return *file.base;
            }
        }
        io::NodeFinder* finder = &source_finder_;
        const auto is_edited = [](const ModFile& mod_file) { return !mod_file.file.is_unedited; };
        for (const std::string_view ancestor_path : list_ancestor_paths(path)) {
            if (const auto container = new_contents_.find(ancestor_path); container != new_contents_.end()) {
                return make_saved_base(
                    io::try_find_node(apply_edit_overlay(edited_root_, {*container}), path));
            }
            if (std::ranges::any_of(get_node_files(ancestor_path), is_edited)) {
                finder = &edited_finder_;
            }
        }
        return make_saved_base(finder->try_find_node(path));
    }

    /// Makes `edit` the mod's only edit of its node, and returns the name of its file.
    std::string write_node(const EditedFile& edit) {
        const Item item(new_contents_.at(edit.path), {});
        std::optional<std::string> old_name;
        for (const auto& [file, canonical_name] : get_node_files(edit.path)) {
            if (canonical_name == edit.name && !old_name) {
                old_name = file.relative_name;
            } else if (file.extension == ".png" &&
                       std::ranges::contains(list_images(item.get_node(), true), file.image_address)) {
                // The PNG shows the new bytes, and becomes their unedited export.
                const Bytes png = encode_node_png(item.get_node(), file.image_address);
                writer_.replace_file(file.relative_name, png);
                writer_.set_record(canonical_name, {hash_content(png), {hash_content(edit.bytes)}});
            } else if (!file.is_unedited) {
                writer_.remove_file(file.relative_name);
            }
        }
        for (const auto& [path, mod_file] : get_descendant_entries(files_, edit.path)) {
            if (!mod_file.file.is_unedited && !new_contents_.contains(path)) {
                writer_.remove_file(mod_file.file.relative_name);
            }
        }
        std::string name = old_name.value_or(edit.name);
        writer_.replace_file(name, edit.bytes);
        const Base base = find_edit_base(edit.path);
        writer_.set_record(edit.name, {base.hash, base});
        return name;
    }

    const source::Source& source_;
    ModWriter writer_;
    /// Keyed by node path.
    std::multimap<std::string, ModFile, std::less<>> files_;
    std::vector<io::Diagnostic> load_errors_;
    io::NodePtr edited_root_;
    io::NodeFinder source_finder_;
    io::NodeFinder edited_finder_{nullptr};
    EditOverlay new_contents_;
};

} // namespace

EditedFile make_edited_file(const io::Node& node, Bytes bytes) {
    return {node.get_path(), get_extracted_name(node.get_info()), std::move(bytes)};
}

SaveReport update_nodes(const source::Source& source, const std::filesystem::path& mod_path,
                        std::span<const std::string> node_paths, const NodeEditor& edit_nodes,
                        const EditOptions& options, io::Progress& progress) {
    require_patchable(source);
    NodeSaver saver(source, mod_path, node_paths, progress);
    return saver.save_files(edit_nodes(saver.get_edited_root()), options, progress);
}

SaveReport save_edits(const source::Source& source, const std::filesystem::path& mod_path,
                      std::span<const EditedFile> files, const EditOptions& options, io::Progress& progress) {
    const auto paths = files | std::views::transform(&EditedFile::path) | std::ranges::to<std::vector>();
    return update_nodes(
        source, mod_path, paths,
        [&](const io::NodePtr& /*root*/) { return std::ranges::to<std::vector>(files); }, options, progress);
}

std::vector<io::Diagnostic> check_edits(const source::Source& source, std::span<const EditedFile> files,
                                        const EditOptions& options, io::Progress& progress) {
    const OverlayLayer layer = make_memory_layer(files, get_overlay_naming(source));
    PatchedSource patched = apply_layers(source, {&layer, 1}, options, Encoding::compressed, progress);
    throw_if_any(std::move(patched.errors));
    return std::move(patched.warnings);
}

} // namespace ac3::mod
