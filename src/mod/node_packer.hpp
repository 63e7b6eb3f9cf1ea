#pragma once

#include "mod/item_patcher.hpp"

namespace ac3::mod {

/// Builds a node from its files alone: a slot without a file is empty. Thread-safe.
class NodePacker {
public:
    NodePacker(bool has_reference, const EditOptions& options, const io::Progress& progress);

    /// Returns the stored bytes, which are meaningless if an error was added to `results`. `reference`
    /// supplies the slot counts and compression settings, and may be empty.
    [[nodiscard]] SharedBytes pack_node(const ItemContext& context, const OverlayNode& overlay,
                                        const Item& reference, PatchResults& results);

private:
    [[nodiscard]] SharedBytes pack_leaf(const ItemContext& context, const OverlayNode& overlay,
                                        const Item& reference, PatchResults& results) const;
    [[nodiscard]] SharedBytes pack_directory_node(const ItemContext& context, const OverlayNode& overlay,
                                                  const Item& reference, PatchResults& results);
    void check_mission(const OverlayNode& overlay, ByteSpan bytes, const Item& reference) const;
    [[nodiscard]] SharedBytes encode_item(const ItemContext& context, const Item& item,
                                          const Item& reference) const;

    bool has_reference_;
    EditOptions options_;
    const io::Progress& progress_;
    ItemPatcher patcher_;
};

} // namespace ac3::mod
