#include "mod/disc_files.hpp"

#include "core/text.hpp"
#include "mod/game_limits.hpp"
#include "mod/name_parser.hpp"
#include <ac3/mod/file_names.hpp>

namespace ac3::mod {
namespace {

/// One element for each mod that has a file or a PNG for the entry.
using OverlaysByEntry = std::map<const disc::Entry*, std::vector<OverlayNode>>;

bool is_disc_file(const disc::Entry* entry) {
    return entry != nullptr && entry->kind != disc::EntryKind::directory;
}

void add_disc_file(const source::Source& source, const std::string& path, const OverlayFile& file,
                   std::map<const disc::Entry*, OverlayNode>& overlays) {
    if (!source.disc) {
        throw_unmatched_file(file, "the source is not a disc");
    }
    if (const disc::Entry* entry = source.disc->volume.find_entry(path); is_disc_file(entry)) {
        std::vector<OverlayFile>& files = overlays[entry].files;
        if (!files.empty()) {
            throw_conflicting_edits(get_disc_file_name(entry->path), files.front(), file);
        }
        files.push_back(file);
        return;
    }
    const ParsedFileName name = parse_file_name(path);
    const disc::Entry* entry =
        name.role == FileRole::image ? source.disc->volume.find_entry(name.stem) : nullptr;
    if (!is_disc_file(entry)) {
        throw_unmatched_file(file, "the disc has no such file (option 'disc_files' shows its files)");
    }
    overlays[entry].images.push_back(file);
}

/// Streams the content, because a disc file may be a video of hundreds of megabytes.
void patch_disc_file(const source::Source& source, const disc::Entry& entry,
                     std::span<const OverlayNode> overlays, const EditOptions& options,
                     PatchedSource& result) {
    const std::string path = get_disc_file_name(entry.path);
    const io::NodePtr node = io::find_node(disc::make_file_tree(source.disc), entry.path);
    const ContentHash target_hash = add_error_context(path, [&] { return make_base(*node).hash; });
    const OverlayFile* last_file = nullptr;
    const OverlayFile* conflicting_file = nullptr;
    io::RandomAccessPtr content;
    ContentHash hash = target_hash;
    for (const OverlayNode& overlay : overlays) {
        const OverlayFile* file = overlay.find_first_file();
        if (overlay.images.empty()) {
            content = file->open();
        } else {
            const Item original(node->get_bytes(), {});
            const ItemEdit edit =
                find_node_edit({path}, original, original, overlay, options, result.warnings)
                    .value_or(ItemEdit{original, file});
            file = edit.file;
            content = io::open_memory(edit.item.get_decoded_bytes());
        }
        const ContentHash earlier_hash = std::exchange(hash, hash_file_content(*content));
        const bool is_stacked = !file->location || (file->base && file->base->hash == earlier_hash);
        if (file->base && file->base->hash != target_hash && !is_stacked) {
            conflicting_file = file;
        }
        if (last_file != nullptr && earlier_hash != hash && !is_stacked) {
            result.warnings.push_back(make_precedence_warning(path, *last_file, *file));
        }
        last_file = file;
    }
    if (hash == target_hash) {
        return;
    }
    if (conflicting_file != nullptr && !options.overwrite_conflicts) {
        throw_base_conflict(path, *conflicting_file);
    }
    result.changes.push_back(
        {path, {entry.size, entry.size}, {content->size(), content->size()}, last_file->name});
    if (!source.archive && content->size() <= io::max_whole_file_size) {
        result.contents[node->get_path()] = content->read(0, content->size());
    }
    result.disc_files.push_back({entry.path, std::move(content)});
}

void check_replaced_archive(const source::Source& source, const EditOptions& options,
                            const PatchedSource& result) {
    const auto find_replacement = [&](std::string_view name) {
        const auto found = std::ranges::find_if(result.disc_files, [&](const disc::Replacement& file) {
            return is_equal_ignoring_case(file.path, name);
        });
        return found == result.disc_files.end() ? nullptr : found->content;
    };
    const io::RandomAccessPtr index = find_replacement(archive::index_file_name);
    const io::RandomAccessPtr body = find_replacement(archive::body_file_name);
    if (!source.archive || (!index && !body)) {
        return;
    }
    if (result.archive) {
        throw FormatError("{} and the edited nodes are conflicting edits of the archive; patch in two steps",
                          get_disc_file_name(index ? archive::index_file_name : archive::body_file_name));
    }
    if (!options.ignore_limits) {
        const archive::Archive& original = *source.archive;
        add_error_context(get_disc_file_name(body ? archive::body_file_name : archive::index_file_name), [&] {
            check_archive_pair(original,
                               {index ? index->read_prefix(io::max_whole_file_size) : original.index_bytes,
                                body ? body : original.body});
        });
    }
}

} // namespace

void patch_disc_files(const source::Source& source, std::span<const OverlayLayer> layers,
                      const EditOptions& options, PatchedSource& result, const io::Progress& progress) {
    OverlaysByEntry overlays_by_entry;
    for (const OverlayLayer& layer : layers) {
        std::map<const disc::Entry*, OverlayNode> overlays;
        for (const auto& file : layer.disc_files) {
            result.try_operation(get_disc_file_name(file.first),
                                 [&] { add_disc_file(source, file.first, file.second, overlays); });
        }
        for (auto& [entry, overlay] : overlays) {
            overlays_by_entry[entry].push_back(std::move(overlay));
        }
    }
    for (const auto& entry : overlays_by_entry) {
        progress.throw_if_cancelled();
        result.try_operation(get_disc_file_name(entry.first->path),
                             [&] { patch_disc_file(source, *entry.first, entry.second, options, result); });
    }
    result.try_operation(get_disc_file_name(archive::body_file_name),
                         [&] { check_replaced_archive(source, options, result); });
}

} // namespace ac3::mod
