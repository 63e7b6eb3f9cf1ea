#include "mod/node_packer.hpp"

#include "mod/game_limits.hpp"
#include "mod/ordered_errors.hpp"
#include "mod/slots.hpp"
#include <ac3/archive/ulz.hpp>
#include <ac3/mission/slots.hpp>

namespace ac3::mod {
namespace {

bool has_sky_file(const OverlayNode& overlay) {
    const auto sky = overlay.slots.find(mission::sky_slot);
    return sky != overlay.slots.end() &&
           std::ranges::count(sky->second.files, mission::get_sky_format().extension,
                              &OverlayFile::extension) != 0;
}

/// Packing builds from the files alone, so the reference is not a merge target.
EditOptions make_pack_options(EditOptions options) {
    options.overwrite_conflicts = true;
    return options;
}

} // namespace

NodePacker::NodePacker(bool has_reference, const EditOptions& options, const io::Progress& progress)
    : has_reference_(has_reference), options_(options), progress_(progress),
      patcher_(make_pack_options(options), Encoding::compressed, progress) {}

SharedBytes NodePacker::pack_node(const ItemContext& context, const OverlayNode& overlay,
                                  const Item& reference, PatchResults& results) {
    progress_.throw_if_cancelled();
    SharedBytes stored;
    results.try_operation(context.path, [&] {
        stored = overlay.directory.empty() ? pack_leaf(context, overlay, reference, results)
                                           : pack_directory_node(context, overlay, reference, results);
    });
    return stored;
}

SharedBytes NodePacker::pack_leaf(const ItemContext& context, const OverlayNode& overlay,
                                  const Item& reference, PatchResults& results) const {
    const std::optional<ItemEdit> edit =
        find_node_edit(context, reference, reference, overlay, options_, results.warnings);
    if (!edit || reference.has_same_content(edit->item)) {
        return reference.get_stored_bytes();
    }
    add_error_context(edit->file->name, [&] {
        check_item(context, reference, edit->item.get_decoded_bytes(), true, options_, results.warnings);
    });
    return encode_item(context, edit->item, reference);
}

SharedBytes NodePacker::pack_directory_node(const ItemContext& context, const OverlayNode& overlay,
                                            const Item& reference, PatchResults& results) {
    const bool has_own_file = !overlay.files.empty() || !overlay.images.empty();
    // ItemPatcher determines whether the file or the directory is the edit, and rejoins plain data that
    // ac3es-tools split as a container.
    if (!reference.empty() &&
        (has_own_file || (!reference.get_container() && SlotTable::try_parse(reference, context)))) {
        PatchedItem patched = patcher_.patch_item(context, reference, {{&overlay}});
        results.errors.append_range(patched.errors);
        results.warnings.append_range(patched.warnings);
        return patched.stored;
    }
    if (has_own_file) {
        throw FormatError("{} and the directory {} both define {}; remove one",
                          overlay.find_first_file()->name, overlay.directory, context.get_display_name());
    }
    const std::size_t slot_count =
        std::max({overlay.slots.empty() ? 0 : overlay.slots.rbegin()->first + 1,
                  reference.get_node().get_child_count(), has_sky_file(overlay) ? mission::slot_count : 0});
    if (slot_count == 0) {
        throw FormatError("{} contains no numbered files such as 0000.bin; add some, or copy the slot count "
                          "from the original with option 'like'",
                          overlay.directory);
    }
    const bool is_mission = slot_count == mission::slot_count &&
                            (mission::is_mission(reference.get_node()) || has_sky_file(overlay));
    std::vector<PatchResults> slot_results(slot_count);
    std::vector<SharedBytes> items(slot_count);
    parallel_for_with_ordered_errors(slot_count, [&](std::size_t slot) {
        if (const auto found = overlay.slots.find(slot); found != overlay.slots.end()) {
            const ItemContext child_context =
                is_mission ? context.make_child_context(slot, mission::get_mission_slot(slot))
                : slot_count == reference.get_node().get_child_count()
                    ? context.make_child_context(slot, reference)
                    : context.make_child_context(slot);
            items[slot] = pack_node(child_context, found->second,
                                    Item(reference.get_slot_bytes(slot), child_context), slot_results[slot]);
        }
    });
    for (PatchResults& slot_result : slot_results) {
        results.append_results(slot_result);
    }
    const Item container(SharedBytes(build_container(items)), context);
    // A slot that failed is empty, which is not a further problem.
    if (results.errors.empty()) {
        check_mission(overlay, container.get_stored_bytes(), reference);
    }
    return encode_item(context, container, reference);
}

void NodePacker::check_mission(const OverlayNode& overlay, ByteSpan bytes, const Item& reference) const {
    const std::optional<archive::Container> result = archive::Container::try_parse(bytes);
    if (!result || !(mission::get_mission_format().probe_content(bytes) || has_sky_file(overlay))) {
        return;
    }
    for (std::size_t slot = 0; slot < mission::sound_slot; ++slot) {
        if (!archive::is_ulz(result->get_item(slot)) &&
            !(has_reference_ && are_bytes_equal(result->get_item(slot), reference.get_slot_bytes(slot)))) {
            throw FormatError("{} is a mission, so slots 0 to 15 must be ULZ-compressed, but slot {} is {}",
                              overlay.directory, slot,
                              result->get_item(slot).empty()
                                  ? "missing; add its file"
                                  : "uncompressed; give the original with option 'like', or supply "
                                    ".ulz files (extracted with option 'raw')");
        }
    }
}

SharedBytes NodePacker::encode_item(const ItemContext& context, const Item& item,
                                    const Item& reference) const {
    if (reference.has_same_content(item)) {
        return reference.get_stored_bytes();
    }
    if (context.slot.compression == format::Compression::forbidden || item.empty()) {
        return item.get_decoded_bytes();
    }
    if (!item.get_compression_layers().empty()) {
        const bool has_overrun = archive::compute_ulz_statistics(item.get_stored_bytes()).game_overruns;
        return has_overrun ? SharedBytes(archive::convert_ulz_to_retail_form(item.get_stored_bytes()))
                           : item.get_stored_bytes();
    }
    const bool use_default_compression = has_reference_ &&
                                         context.slot.compression == format::Compression::required &&
                                         reference.get_compression_layers().empty();
    return add_error_context(context.get_display_name(), [&] {
        return compress_with_layers(item.get_stored_bytes(), use_default_compression
                                                                 ? std::vector{default_compression}
                                                                 : reference.get_compression_layers());
    });
}

} // namespace ac3::mod
