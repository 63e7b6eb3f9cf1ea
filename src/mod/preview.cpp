#include "mod/preview.hpp"

#include "core/text.hpp"
#include "mod/mod_reader.hpp"
#include "mod/patched_source.hpp"
#include "source/kinds.hpp"

namespace ac3::mod {
namespace {

namespace fs = std::filesystem;

/// Returns the archive that results from patching, or nullopt if it is unchanged.
std::optional<archive::Archive> get_patched_archive(const archive::Archive& original,
                                                    const PatchedSource& patched) {
    if (patched.archive) {
        return archive::Archive(patched.archive->index, patched.archive->body);
    }
    std::optional<archive::Archive> result;
    for (const disc::Replacement& file : patched.disc_files) {
        const archive::Archive current = result.value_or(original);
        if (is_equal_ignoring_case(file.path, archive::index_file_name)) {
            result.emplace(file.content->read_prefix(source::max_index_size), current.body);
        } else if (is_equal_ignoring_case(file.path, archive::body_file_name)) {
            result.emplace(current.index_bytes, file.content);
        }
    }
    return result;
}

} // namespace

source::Source open_with_mods(const fs::path& path, std::span<const fs::path> additions,
                              source::OpenOptions open_options, const EditOptions& edit_options,
                              io::Progress& progress) {
    source::Source source = source::open(path, open_options, progress);
    if (additions.empty()) {
        return source;
    }
    if (source.kind == source::SourceKind::wad) {
        open_options.pwad_paths.append_range(additions);
        return source::open(path, open_options, progress);
    }
    require_patchable(source);
    PatchedSource patched = apply_layers(source, read_mods(additions, source, progress), edit_options,
                                         Encoding::compressed, progress);
    throw_if_any(std::move(patched.errors));
    for (const io::Diagnostic& warning : patched.warnings) {
        source.warnings.push_back(warning.to_string());
    }
    if (source.disc && !source.archive) {
        return make_edited_source(source, patched.contents);
    }
    source.unmodified_root = source.root;
    if (!source.archive) {
        source.root = archive::open_item(patched.item, source.root->get_path(), source::get_builtin_formats(),
                                         get_slot_of_node(source.root->get_info()));
        source.skies = source::make_mission_catalog(source.root);
    } else if (std::optional<archive::Archive> archive = get_patched_archive(*source.archive, patched)) {
        const source::Source modded = source::open_archive(*std::move(archive), source.titles);
        source.archive = modded.archive;
        source.root = modded.root;
        source.skies = modded.skies;
    }
    return source;
}

} // namespace ac3::mod
