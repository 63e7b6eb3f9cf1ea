#pragma once

#include "mod/item.hpp"
#include "mod/overlay.hpp"

/// Determines the content that one mod gives one node.
namespace ac3::mod {

struct ItemEdit {
    Item item;
    const OverlayFile* file = nullptr;
    /// Unset if it is unknown what the edit was made from.
    std::optional<Base> base;
    /// True if `file` supplied an ancestor container rather than the item itself.
    bool is_inherited = false;

    /// An edit without a base is assumed to have that of the node's other edits.
    [[nodiscard]] bool may_have_base(const Base& other) const { return !base || base->hash == other.hash; }
};

/// Combines the files and images of `overlay`. The result may equal `original`. PNGs are imported into
/// their base if the mod has it, otherwise into `original`, or into `earlier_item` if that is not an image.
/// Throws FormatError if files conflict with each other, or if one is corrupt or does not suit the node.
[[nodiscard]] std::optional<ItemEdit> find_node_edit(const ItemContext& context, const Item& original,
                                                     const Item& earlier_item, const OverlayNode& overlay,
                                                     const EditOptions& options,
                                                     std::vector<io::Diagnostic>& warnings);

} // namespace ac3::mod
