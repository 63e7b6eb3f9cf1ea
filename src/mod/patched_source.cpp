#include "mod/patched_source.hpp"

#include "core/text.hpp"
#include "mod/disc_files.hpp"
#include "mod/game_limits.hpp"
#include "mod/ordered_errors.hpp"
#include "mod/save.hpp"

#include <ranges>

namespace ac3::mod {
namespace {

class SourcePatcher {
public:
    SourcePatcher(const source::Source& source, const EditOptions& options, Encoding encoding,
                  io::Progress& progress)
        : source_(source), encoding_(encoding), progress_(progress), patcher_(options, encoding, progress),
          checker_(source.archive.get(), options) {}

    void patch_archive(std::span<const OverlayLayer> layers, PatchedSource& result) {
        InputsBySlot inputs_by_record;
        for (const OverlayLayer& layer : layers) {
            add_slot_inputs({}, layer.root, source_.archive->index.records.size(), inputs_by_record,
                            result.errors);
        }
        const auto record_indices = inputs_by_record | std::views::keys | std::ranges::to<std::vector>();
        std::vector<PatchedItem> patched(record_indices.size());
        progress_.begin_stage("Comparing and packing", patched.size());
        parallel_for_with_ordered_errors(patched.size(), [&](std::size_t i) {
            const std::size_t record = record_indices[i];
            const bool is_valid = patched[i].try_operation(io::format_slot_name(record), [&] {
                patch_record(record, inputs_by_record.at(record), patched[i]);
            });
            if (!is_valid || !patched[i].is_changed) {
                discard_changes(patched[i]);
            }
            progress_.advance();
        });
        std::map<std::size_t, SharedBytes> records;
        for (const auto& [record, item] : std::views::zip(record_indices, patched)) {
            result.append_results(item);
            if (item.is_changed) {
                records[record] = std::move(item.stored);
            }
        }
        if (!records.empty() && result.errors.empty() && encoding_ == Encoding::compressed) {
            result.archive = replace_records(*source_.archive, records);
        }
    }

    void patch_standalone_file(std::span<const OverlayLayer> layers, PatchedSource& result) {
        const io::Node& root = *source_.root;
        const ItemContext context{root.get_path(), get_slot_of_node(root.get_info())};
        std::vector<NodeInput> inputs;
        for (const OverlayLayer& layer : layers) {
            inputs.push_back({&layer.root});
        }
        const Item original(root.get_stored_bytes(), context);
        PatchedItem patched = patcher_.patch_item(context, original, std::move(inputs));
        result.item = patched.stored;
        if (patched.is_changed &&
            !patched.try_operation(context.path, [&] { check_record(context, original, patched); })) {
            discard_changes(patched);
        }
        result.append_results(patched);
    }

private:
    static void discard_changes(PatchedItem& patched) {
        patched = {{.warnings = std::move(patched.warnings), .errors = std::move(patched.errors)}};
    }

    void check_record(const ItemContext& context, const Item& original, PatchedItem& patched) {
        const Item changed(patched.stored, context);
        if (encoding_ == Encoding::compressed) {
            checker_.check_record(context, original, changed, patched.warnings);
        } else {
            checker_.check_content(context, original, changed);
        }
    }

    void patch_record(std::size_t record, const std::vector<NodeInput>& inputs, PatchedItem& patched) {
        const archive::Archive& archive = *source_.archive;
        const ItemContext context = ItemContext().make_child_context(record);
        const Item original(add_error_context(context.path, [&] { return archive.read_record(record); }),
                            context);
        patched = patcher_.patch_item(context, original, inputs);
        if (!patched.is_changed) {
            return;
        }
        if (!archive.index.records[record].has_range()) {
            throw_unmatched_file(*inputs.back().overlay->find_first_file(),
                                 "the index entry of that record has no data range");
        }
        // The index stores record sizes in 4-byte words.
        Bytes stored = to_bytes(patched.stored);
        pad_to_multiple(stored, 4);
        patched.is_changed = !are_bytes_equal(stored, original.get_stored_bytes());
        patched.stored = SharedBytes(std::move(stored));
        check_record(context, original, patched);
    }

    const source::Source& source_;
    Encoding encoding_;
    io::Progress& progress_;
    ItemPatcher patcher_;
    RecordChecker checker_;
};

} // namespace

void require_patchable(const source::Source& source) {
    if (!is_patchable(source)) {
        throw Error("{} cannot be patched: expected a disc, an archive or an Ace Combat 3 file",
                    convert_path_to_utf8(source.path));
    }
}

PatchedSource apply_layers(const source::Source& source, std::span<const OverlayLayer> layers,
                           const EditOptions& options, Encoding encoding, io::Progress& progress) {
    PatchedSource result;
    for (const OverlayLayer& layer : layers) {
        result.errors.append_range(layer.errors);
    }
    SourcePatcher patcher(source, options, encoding, progress);
    if (source.archive) {
        patcher.patch_archive(layers, result);
    } else if (!source.disc) {
        patcher.patch_standalone_file(layers, result);
    }
    patch_disc_files(source, layers, options, result, progress);
    return result;
}

OverlayLayer make_copies_layer(const source::Source& source, std::span<const OverlayLayer> layers,
                               const EditOptions& options, io::Progress& progress) {
    const EditOverlay edits =
        apply_layers(source, layers, options, Encoding::uncompressed, progress).contents;
    std::map<ContentHash, EditOverlay::const_iterator> edits_by_original;
    std::vector<io::Diagnostic> errors;
    io::NodeFinder finder(source.root);
    for (auto edit = edits.begin(); edit != edits.end(); ++edit) {
        if (const io::NodePtr node = finder.find_node(edit->first); node->get_kind() == io::Kind::leaf) {
            const auto other = edits_by_original.emplace(make_base(*node).hash, edit).first->second;
            if (!are_bytes_equal(other->second, edit->second)) {
                errors.push_back(
                    {edit->first,
                     fmt::format("{} and {} are identical in the source but have different edits, so option "
                                 "'all_copies' cannot choose one; restore one of them",
                                 other->first, edit->first)});
            }
        }
    }
    const auto visit_node = [&](const io::Node& node, std::vector<EditedFile>& copies) {
        if (edits.contains(node.get_path())) {
            return io::WalkAction::skip_children;
        }
        if (node.get_kind() == io::Kind::leaf) {
            if (const auto found = edits_by_original.find(make_base(node).hash);
                found != edits_by_original.end()) {
                copies.push_back(make_edited_file(node, to_bytes(found->second->second)));
            }
        }
        return io::WalkAction::visit_children;
    };
    OverlayLayer layer =
        make_memory_layer(io::walk<EditedFile>(*source.root, "Finding copies", progress, visit_node),
                          get_overlay_naming(source));
    layer.errors = std::move(errors);
    return layer;
}

} // namespace ac3::mod
