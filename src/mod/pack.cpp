#include "mod/packer.hpp"

#include "core/text.hpp"
#include "mod/game_limits.hpp"
#include "mod/mod_reader.hpp"
#include "mod/name_parser.hpp"
#include "mod/node_packer.hpp"
#include "mod/ordered_errors.hpp"
#include "mod/patched_archive.hpp"

#include <ranges>

namespace ac3::mod {
namespace {

namespace fs = std::filesystem;

/// Bounds the records in memory at once, which makes peak memory independent of the archive's size.
constexpr std::size_t pack_batch_size = 8;

/// Reads the node that the trailing slot numbers of `directory` identify: `0005/0014` for `out/0005/0014`.
SharedBytes read_reference_from_archive(const fs::path& directory, const source::Source& reference) {
    const std::string path = get_directory_location(directory).node_path;
    if (path.empty()) {
        throw UsageError("{} is an archive: use the output extension .BPB to build one, or pack a directory "
                         "named after its node, such as 0005/0014",
                         convert_path_to_utf8(reference.path));
    }
    return add_error_context(convert_path_to_utf8(reference.path),
                             [&] { return io::find_node(reference.root, path)->get_stored_bytes(); });
}

SharedBytes read_reference_container(const fs::path& directory, const source::Source* reference) {
    if (reference == nullptr) {
        return {};
    }
    if (!reference->archive && reference->root->get_kind() != io::Kind::container) {
        throw Error("{} is neither a container nor an archive, so it cannot be used with option 'like'",
                    convert_path_to_utf8(reference->path));
    }
    return reference->archive ? read_reference_from_archive(directory, *reference)
                              : reference->root->get_stored_bytes();
}

/// Packing uses each node's file whether or not it is edited, so only derived files need their records.
bool is_derived_file_name(std::string_view name) {
    return name.ends_with(".png") || is_converted_file_name(name);
}

/// A subdirectory of an extraction uses the extraction's manifest.
ModReader open_pack_input(const fs::path& path) {
    ModLocation location(path);
    const DirectoryLocation parent = get_directory_location(path);
    std::shared_ptr<const Manifest> manifest =
        parent.node_path.empty() ? location.read_manifest(is_derived_file_name)
                                 : ModLocation(parent.root_directory).read_manifest(is_derived_file_name);
    return {std::move(location), {}, std::move(manifest), parent.node_path};
}

OverlayLayer read_pack_layer(const ModReader& input, std::span<const DirectoryEntry> entries,
                             const io::Progress& progress) {
    OverlayLayer layer =
        input.read_layer(input.list_recursively(entries, progress), UneditedFiles::include, progress);
    for (const auto& [path, file] : layer.disc_files) {
        layer.errors.push_back(
            {"", format_unmatched_file(file, "only patching replaces the files of a disc")});
    }
    return layer;
}

[[noreturn]] void throw_nothing_to_pack(const ModReader& input) {
    throw FormatError("{} contains no numbered files such as 0000.bin, so there is nothing to pack",
                      input.get_location().get_display_name());
}

/// Packing empties each record that has no files, so the directory must stand for the whole archive.
void check_extraction_coverage(const ModReader& input, const source::Source& like) {
    const std::shared_ptr<const Manifest>& manifest = input.get_manifest();
    if (!manifest) {
        return;
    }
    const std::string name = input.get_location().get_display_name();
    if (manifest->is_from_different_archive(*like.archive)) {
        throw Error("{} was extracted from a different archive than {}, so packing would mix the two; patch "
                    "instead, or pack it with option 'ignore_limits'",
                    name, convert_path_to_utf8(like.path));
    }
    const std::vector<archive::IndexRecord>& records = like.archive->index.records;
    // Format 1 does not record what was extracted.
    for (std::size_t i = 0;
         i < records.size() && !manifest->has_unrecorded_files && !manifest->subtrees.contains(""); ++i) {
        if (records[i].size() != 0 && !manifest->subtrees.contains(io::format_slot_name(i))) {
            throw Error("{} holds only part of the archive: record {} was not extracted whole, and packing "
                        "would drop its data; extract the rest into it, patch instead, or pack it with "
                        "option 'ignore_limits'",
                        name, io::format_slot_name(i));
        }
    }
}

class ArchivePacker {
public:
    ArchivePacker(const ModReader& input, const PackOptions& options, io::Progress& progress)
        : input_(input), reference_(*options.like->archive), progress_(progress),
          groups_(input.list_top_level()), packer_(true, options.edit, progress),
          checker_(&reference_, options.edit), index_(reference_.index) {}

    /// Passes the body to `sink`, and returns the index file.
    Bytes pack_records(const ByteSink& sink, PackReport& report) {
        const std::size_t record_count = count_records();
        index_.records.resize(record_count);
        progress_.begin_stage("Packing", record_count);
        for (std::size_t first = 0; first < record_count; first += pack_batch_size) {
            std::vector<PatchedItem> batch(std::min(pack_batch_size, record_count - first));
            parallel_for_with_ordered_errors(batch.size(), [&](std::size_t i) {
                batch[i].try_operation(io::format_slot_name(first + i),
                                       [&] { pack_record(first + i, batch[i]); });
                progress_.advance();
            });
            for (std::size_t i = 0; i < batch.size(); ++i) {
                results_.append_results(batch[i]);
                if (results_.errors.empty()) {
                    append_record(index_.records[first + i], batch[i].stored, sink, report);
                }
            }
        }
        throw_if_any(std::move(results_.errors));
        report.warnings = std::move(results_.warnings);
        report.slot_count = record_count;
        report.skipped_file_count = skipped_file_count_;
        return archive::write_index(index_);
    }

private:
    [[nodiscard]] OverlayLayer read_group(std::optional<std::size_t> record) const {
        const auto found = groups_.find(record);
        return found == groups_.end() ? OverlayLayer() : read_pack_layer(input_, found->second, progress_);
    }

    /// Also reads the groups that hold no record, to report their files.
    std::size_t count_records() {
        const std::size_t reference_count = reference_.index.records.size();
        std::size_t record_count = reference_count;
        bool has_records = false;
        for (const std::optional<std::size_t> record : groups_ | std::views::keys | std::views::reverse) {
            if (record && *record < record_count) {
                has_records = true;
                continue;
            }
            OverlayLayer layer = read_group(record);
            if (record && !layer.root.slots.empty()) {
                record_count = *record + 1;
                has_records = true;
            } else {
                skipped_file_count_ += layer.skipped_file_count;
                results_.errors.append_range(layer.errors);
            }
        }
        if (!has_records) {
            throw_nothing_to_pack(input_);
        }
        if (record_count > std::max(archive::max_game_records, reference_count)) {
            throw FormatError("{} has records up to {}, but the game reads only {}",
                              input_.get_location().get_display_name(), record_count - 1,
                              archive::max_game_records);
        }
        return record_count;
    }

    void pack_record(std::size_t record, PatchedItem& result) {
        const OverlayLayer layer = read_group(record);
        skipped_file_count_ += layer.skipped_file_count;
        result.errors = layer.errors;
        const ItemContext context = ItemContext().make_child_context(record);
        const Item original(record < reference_.index.records.size()
                                ? add_error_context(
                                      context.path, [&] { return reference_.read_record(record); })
                                : SharedBytes(),
                            context);
        if (const auto found = layer.root.slots.find(record); found != layer.root.slots.end()) {
            result.stored = packer_.pack_node(context, found->second, original, result);
        }
        if (result.errors.empty() && !are_bytes_equal(result.stored, original.get_stored_bytes())) {
            checker_.check_record(context, original, Item(result.stored, context), result.warnings);
        }
    }

    static void append_record(archive::IndexRecord& entry, ByteSpan stored, const ByteSink& sink,
                              PackReport& report) {
        report.empty_slot_count += stored.empty() ? 1 : 0;
        // A special record has no data range, and is preserved unless a file supplies it.
        if (!entry.has_range() && stored.empty()) {
            return;
        }
        entry = {entry.has_range() ? entry.tag : archive::IndexRecord().tag,
                 static_cast<std::uint32_t>(report.size / archive::sector_size)};
        entry.set_size(stored.size());
        const Bytes padding((archive::sector_size - stored.size() % archive::sector_size) %
                            archive::sector_size);
        sink(stored);
        sink(padding);
        report.size += stored.size() + padding.size();
    }

    const ModReader& input_;
    const archive::Archive& reference_;
    io::Progress& progress_;
    std::map<std::optional<std::size_t>, std::vector<DirectoryEntry>> groups_;
    NodePacker packer_;
    RecordChecker checker_;
    archive::Index index_;
    PatchResults results_;
    std::atomic<std::size_t> skipped_file_count_ = 0;
};

PackReport pack_archive(const ModReader& input, const ArchivePaths& paths, const PackOptions& options,
                        const io::OutputPolicy& policy, io::Progress& progress) {
    if (!options.edit.ignore_limits) {
        check_extraction_coverage(input, *options.like);
    }
    PackReport report{.is_archive = true};
    ArchivePacker packer(input, options, progress);
    if (options.dry_run) {
        packer.pack_records([](ByteSpan /*chunk*/) {}, report);
        return report;
    }
    write_archive_files(paths, policy,
                        [&](const ByteSink& sink) { return SharedBytes(packer.pack_records(sink, report)); });
    report.output_paths = {paths.index, paths.body};
    return report;
}

PackReport pack_container(const ModReader& input, const fs::path& output_path, const PackOptions& options,
                          const io::OutputPolicy& policy, io::Progress& progress) {
    const OverlayLayer layer = read_pack_layer(input,
                                               input.list_top_level() | std::views::values |
                                                   std::views::join | std::ranges::to<std::vector>(),
                                               progress);
    PatchResults results{.errors = layer.errors};
    if (layer.root.slots.empty() && options.like == nullptr) {
        throw_if_any(std::move(results.errors));
        throw_nothing_to_pack(input);
    }
    const Item reference(read_reference_container(input.get_location().get_path(), options.like), {});
    const Item result(NodePacker(options.like != nullptr, options.edit, progress)
                          .pack_node({}, layer.root, reference, results),
                      {});
    throw_if_any(std::move(results.errors));
    RecordChecker(nullptr, options.edit).check_record({}, reference, result, results.warnings);
    PackReport report{.slot_count = result.get_node().get_child_count(),
                      .size = result.get_stored_bytes().size(),
                      .warnings = std::move(results.warnings),
                      .skipped_file_count = layer.skipped_file_count};
    for (std::size_t slot = 0; slot < report.slot_count; ++slot) {
        report.empty_slot_count += result.get_slot_bytes(slot).empty() ? 1 : 0;
    }
    if (!options.dry_run) {
        io::write_file(output_path, result.get_stored_bytes(), policy);
        report.output_paths = {output_path};
    }
    return report;
}

} // namespace

PackReport pack_files(const fs::path& directory, const fs::path& output_path, const PackOptions& options,
                      io::Progress& progress) {
    const bool is_archive = has_archive_extension(output_path);
    if (is_archive && (options.like == nullptr || !options.like->archive)) {
        throw UsageError("an archive needs option 'like' with the target disc or archive, because the game "
                         "checks the header of its index");
    }
    const ModReader input = open_pack_input(directory);
    const io::OutputPolicy policy = options.like != nullptr ? options.like->output_policy(options.force)
                                                            : io::OutputPolicy{options.force};
    return is_archive ? pack_archive(input, get_archive_paths(output_path), options, policy, progress)
                      : pack_container(input, output_path, options, policy, progress);
}

} // namespace ac3::mod
