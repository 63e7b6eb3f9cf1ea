#include "mod/item_patcher.hpp"

#include "mod/game_limits.hpp"
#include "mod/ordered_errors.hpp"
#include "mod/slots.hpp"
#include <ac3/archive/ulz.hpp>

#include <ranges>

namespace ac3::mod {
namespace {

std::vector<io::CompressionLayer>
select_compression_layers(const ItemContext& context, const Item& original,
                          std::vector<io::CompressionLayer> requested_layers) {
    if (context.slot.compression == format::Compression::required && requested_layers.empty()) {
        return original.get_compression_layers().empty() ? std::vector{default_compression}
                                                         : original.get_compression_layers();
    }
    return context.slot.compression == format::Compression::forbidden ? std::vector<io::CompressionLayer>()
                                                                      : std::move(requested_layers);
}

/// If `supplied` is ULZ with the required content and settings, reuses its literals and matches.
SharedBytes encode_content(const Item& supplied, const SharedBytes& content,
                           const std::vector<io::CompressionLayer>& layers) {
    if (content.empty() || layers.empty()) {
        return content;
    }
    if (layers.size() == 1 && supplied.get_compression_layers() == layers && supplied.has_content(content)) {
        return SharedBytes(archive::convert_ulz_to_retail_form(supplied.get_stored_bytes()));
    }
    return compress_with_layers(content, layers);
}

/// Splits the container of `edit` into edits of its slots, which then merge with those of other mods.
/// `own_files` are the files of the same mod, and `base` is MergedEdit::base.
void add_inherited_inputs(const ItemContext& context, const ItemEdit& edit, const OverlayNode* own_files,
                          const std::optional<SlotTable>& target_slots, const std::optional<Base>& base,
                          InputsBySlot& inputs) {
    const std::optional<SlotTable> slots = SlotTable::try_parse(edit.item, context);
    const std::optional<SlotTable> base_slots =
        slots && base && edit.file->location && edit.may_have_base(*base)
            ? SlotTable::try_parse(Item(base->bytes, context), context)
            : std::nullopt;
    for (std::size_t slot = 0; slots && slot < slots->get_slot_count(); ++slot) {
        // A slot that equals the target's matters only where it may override an earlier mod.
        const bool may_override =
            inputs.contains(slot) && (own_files == nullptr || !own_files->slots.contains(slot));
        if (!may_override &&
            are_bytes_equal(target_slots ? (*target_slots)[slot] : SharedBytes(), (*slots)[slot])) {
            continue;
        }
        const ItemContext child_context = context.make_child_context(slot, edit.item);
        ItemEdit child{.item = Item((*slots)[slot], child_context), .file = edit.file, .is_inherited = true};
        if (base_slots) {
            const SharedBytes bytes = Item((*base_slots)[slot], child_context).get_decoded_bytes();
            child.base = Base{hash_content(bytes), bytes};
        }
        inputs[slot].push_back({.edit = std::move(child)});
    }
}

} // namespace

void PatchResults::append_results(PatchResults& other) {
    changes.append_range(other.changes | std::views::as_rvalue);
    warnings.append_range(other.warnings | std::views::as_rvalue);
    errors.append_range(other.errors | std::views::as_rvalue);
    contents.merge(other.contents);
}

bool PatchResults::try_operation(std::string_view path, const std::function<void()>& operation) {
    try {
        operation();
        return true;
    } catch (const EditError& error) {
        errors.append_range(error.get_problems());
    } catch (const FormatError& error) {
        errors.push_back({std::string(path), error.what()});
    }
    return false;
}

PatchedItem ItemPatcher::patch_item(const ItemContext& context, const Item& original,
                                    std::vector<NodeInput> inputs) {
    progress_.throw_if_cancelled();
    PatchedItem result;
    result.try_operation(context.path, [&] { rebuild_item(context, original, inputs, result); });
    if (!result.is_changed) {
        result.stored = original.get_stored_bytes();
        result.changes.clear();
        result.contents.clear();
    }
    return result;
}

void ItemPatcher::find_input_edits(const ItemContext& context, const Item& original,
                                   std::vector<NodeInput>& inputs, PatchedItem& result) {
    const Item* earlier_item = &original;
    for (NodeInput& input : inputs) {
        if (input.overlay != nullptr) {
            result.try_operation(context.path, [&] {
                input.edit = find_node_edit(context, original, *earlier_item, *input.overlay, options_,
                                            result.warnings);
            });
        }
        if (!input.edit) {
            continue;
        }
        const Item& item = input.edit->item;
        earlier_item = &item;
        if (input.edit->is_inherited) {
            budget_.count_node(item.get_node());
            if (item.get_kind() == io::Kind::corrupt) {
                throw FormatError("{}: {}: {}", input.edit->file->name, context.get_display_name(),
                                  item.get_info().error_message);
            }
        } else if (input.find_slot_file() != nullptr && !original.has_same_slots(item)) {
            // Unedited slot files of the old container may not fit the new one.
            const OverlayNode slot_files{.slots = input.overlay->slots};
            const PatchedItem patched = patch_item(context, original, {{&slot_files}});
            input.overlay = patched.is_changed || !patched.errors.empty() ? input.overlay : nullptr;
        }
    }
}

void ItemPatcher::rebuild_item(const ItemContext& context, const Item& original,
                               std::vector<NodeInput>& inputs, PatchedItem& result) {
    find_input_edits(context, original, inputs, result);
    const MergedEdit merged = merge_edits(context, original, inputs, result.warnings);
    if (merged.slot_inputs.empty()) {
        return;
    }
    const Item& item = merged.edit ? merged.edit->item : original;
    // Also descend into a supplied container, to check and normalise the items in it.
    const bool needs_slot_patching = item.get_kind() == io::Kind::container ||
                                     std::ranges::any_of(merged.slot_inputs, [](const NodeInput& input) {
                                         return input.find_slot_file() != nullptr;
                                     });
    const SharedBytes content =
        needs_slot_patching ? patch_slots(context, original, merged, result) : item.get_decoded_bytes();
    const bool has_same_compression =
        merged.compression_layers.empty() == original.get_compression_layers().empty() ||
        context.slot.compression != format::Compression::optional;
    if (has_same_compression && original.has_content(content)) {
        return;
    }
    if (merged.conflicting_file != nullptr && !options_.overwrite_conflicts) {
        throw_base_conflict(context.get_display_name(), *merged.conflicting_file);
    }
    const bool is_own_edit = merged.edit && !merged.edit->is_inherited;
    const bool is_in_supplied_container = std::ranges::any_of(inputs, [&](const NodeInput& input) {
        return input.edit && input.edit->is_inherited && !original.has_same_content(input.edit->item);
    });
    add_error_context(merged.edit ? merged.edit->file->name : context.get_display_name(), [&] {
        check_item(context, original, content, !is_in_supplied_container, options_, result.warnings);
        result.stored =
            encoding_ == Encoding::uncompressed
                ? content
                : encode_content(item, content,
                                 select_compression_layers(context, original, merged.compression_layers));
    });
    result.is_changed = true;
    if (!original.has_same_slots(item)) {
        result.contents = {{context.path, content}};
    }
    if (is_own_edit || !result.changes.empty()) {
        result.changes.insert(result.changes.begin(),
                              {context.path,
                               {original.get_stored_bytes().size(), original.get_decoded_bytes().size()},
                               {result.stored.size(), content.size()},
                               merged.edit && is_own_edit ? merged.edit->file->name : std::string(),
                               merged.merged_file_names});
    }
}

SharedBytes ItemPatcher::patch_slots(const ItemContext& context, const Item& original,
                                     const MergedEdit& merged, PatchedItem& result) {
    const Item& item = merged.edit ? merged.edit->item : original;
    const std::optional<SlotTable> slots = SlotTable::try_parse(item, context);
    const std::optional<SlotTable> old_slots = merged.edit ? SlotTable::try_parse(original, context) : slots;
    InputsBySlot inputs;
    for (const NodeInput& input : merged.slot_inputs) {
        if (input.edit) {
            add_inherited_inputs(context, *input.edit, input.overlay, old_slots, merged.base, inputs);
        }
        if (input.overlay != nullptr) {
            add_slot_inputs(context, *input.overlay, slots ? slots->get_slot_count() : 0, inputs,
                            result.errors);
        }
    }
    if (!slots) {
        return item.get_decoded_bytes();
    }
    std::vector<PatchedItem> children(slots->get_slot_count());
    const auto patch_slot = [&](std::size_t slot) {
        children[slot].stored = old_slots ? (*old_slots)[slot] : SharedBytes();
        if (const auto found = inputs.find(slot); found != inputs.end()) {
            const ItemContext child_context = context.make_child_context(slot, item);
            children[slot] = patch_item(child_context, Item(children[slot].stored, child_context),
                                        std::move(found->second));
        }
    };
    if (context.depth < 2) {
        parallel_for_with_ordered_errors(children.size(), patch_slot);
    } else {
        std::ranges::for_each(std::views::iota(0UZ, children.size()), patch_slot);
    }
    std::vector<SharedBytes> slot_contents;
    bool has_changed_slot = false;
    for (std::size_t slot = 0; slot < children.size(); ++slot) {
        result.append_results(children[slot]);
        slot_contents.push_back(std::move(children[slot].stored));
        has_changed_slot =
            has_changed_slot || (merged.edit ? !are_bytes_equal(slot_contents.back(), (*slots)[slot])
                                             : children[slot].is_changed);
    }
    return has_changed_slot ? SharedBytes(add_error_context(context.get_display_name(),
                                                            [&] { return slots->join_slots(slot_contents); }))
                            : item.get_decoded_bytes();
}

void add_slot_inputs(const ItemContext& parent, const OverlayNode& overlay, std::size_t slot_count,
                     InputsBySlot& inputs, std::vector<io::Diagnostic>& errors) {
    for (const auto& [slot, child] : overlay.slots) {
        if (slot >= slot_count) {
            const std::string_view name = parent.path.empty() ? "the source" : parent.get_display_name();
            const std::string cause = slot_count == 0
                                          ? fmt::format("{} is not a readable container", name)
                                          : fmt::format("{} has slots 0 to {}", name, slot_count - 1);
            const std::string path = io::join_node_path(parent.path, io::format_slot_name(slot));
            child.visit_files([&](const OverlayFile& file) {
                errors.push_back({path, format_unmatched_file(file, cause)});
            });
        } else if (child.find_first_file() != nullptr) {
            inputs[slot].push_back({&child});
        }
    }
}

} // namespace ac3::mod
