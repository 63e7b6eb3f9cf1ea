#include "mod/edit_set.hpp"

#include "mod/mod_writer.hpp"
#include "mod/ordered_errors.hpp"
#include "mod/patched_source.hpp"
#include <ac3/mod/file_names.hpp>

#include <ranges>

namespace ac3::mod {
namespace {

/// Returns the relative names of the files that change `source`, or that are meant to and fail.
std::set<std::string> find_effective_files(const source::Source& source, const ModReader& reader,
                                           io::Progress& progress) {
    std::set<std::string> names;
    if (!is_patchable(source)) {
        return names;
    }
    const OverlayLayer layer = reader.read_edited_files(progress);
    const PatchedSource patched =
        apply_layers(source, {&layer, 1}, lenient_options, Encoding::uncompressed, progress);
    std::set<std::string> changed_paths =
        patched.errors | std::views::transform(&io::Diagnostic::path) | std::ranges::to<std::set>();
    for (const NodeChange& change : patched.changes) {
        if (!change.file_name.empty()) {
            changed_paths.insert(change.path);
        }
    }
    const OverlayNaming naming = get_overlay_naming(source);
    layer.root.visit_files([&](OverlayFile file) {
        const OverlayTarget target = find_overlay_target(file, naming).value_or(OverlayTarget());
        if (changed_paths.contains(target.slots.empty() ? source.root->get_path() : target.path)) {
            names.insert(file.relative_name);
        }
    });
    for (const auto& [path, file] : layer.disc_files) {
        if (std::ranges::contains(patched.changes, file.name, &NodeChange::file_name)) {
            names.insert(file.relative_name);
        }
    }
    return names;
}

void require_force(const io::OutputPolicy& policy, const ModWriter& writer, std::string_view name) {
    if (!policy.force) {
        throw Error(
            "{} holds an edit that is not among the differences, so nothing was written; choose another "
            "output, or discard such edits with option 'force'",
            writer.get_reader().get_location().get_display_name(name));
    }
}

void write_replacement(const NodeReplacement& replacement, const io::OutputPolicy& policy,
                       ModWriter& writer) {
    const std::optional<ContentHash> old_hash = writer.hash_old_file(replacement.name);
    if (!old_hash) {
        writer.add_file(replacement.name, replacement.write_content);
    } else if (old_hash != hash_streamed_content(replacement.write_content)) {
        if (const FileRecord* record = writer.find_old_record(replacement.name);
            record == nullptr || old_hash != record->unedited_hash) {
            require_force(policy, writer, replacement.name);
        }
        writer.replace_file(replacement.name, replacement.write_content);
    }
    const Base base = make_base(*replacement.original);
    writer.set_record(replacement.name, {base.hash, base});
}

} // namespace

void write_edit_set(const source::Source& source, const std::filesystem::path& mod_path,
                    std::span<const NodeReplacement> replacements, const io::OutputPolicy& policy,
                    io::Progress& progress) {
    ModWriter writer(mod_path, source, policy, progress);
    std::set<std::string> withdrawn_names = find_effective_files(source, writer.get_reader(), progress);
    for (const NodeReplacement& replacement : replacements) {
        withdrawn_names.erase(replacement.name);
    }
    for (const std::string& name : withdrawn_names) {
        require_force(policy, writer, name);
        writer.remove_file(name);
    }
    progress.begin_stage("Writing the mod", replacements.size());
    parallel_for_with_ordered_errors(replacements.size(), [&](std::size_t i) {
        write_replacement(replacements[i], policy, writer);
        progress.advance();
    });
    writer.commit();
}

} // namespace ac3::mod
