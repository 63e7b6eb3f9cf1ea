#pragma once

#include "mod/edit_detection.hpp"

/// The three-way merge of one node: between the target and each edit's base, and between mods.
namespace ac3::mod {

/// What one mod supplies for one node.
struct NodeInput {
    /// Null if the mod supplies the node only as part of a container.
    const OverlayNode* overlay = nullptr;
    /// The content of the whole node.
    std::optional<ItemEdit> edit;

    /// Returns any file for a descendant of the node, or null.
    [[nodiscard]] const OverlayFile* find_slot_file() const;
};

struct MergedEdit {
    /// Unset if no input replaces the whole node.
    std::optional<ItemEdit> edit;
    /// What the edits were made from. Unset if none of them has a base.
    std::optional<Base> base;
    /// Earlier files whose fields were merged into `edit`.
    std::vector<std::string> merged_file_names;
    /// The layers that the node's new content gets, unless its slot requires others.
    std::vector<io::CompressionLayer> compression_layers;
    /// The first file whose base is not the target. It is a conflict only if the target would change.
    const OverlayFile* conflicting_file = nullptr;
    /// The inputs that remain to be applied to the node's slots.
    std::vector<NodeInput> slot_inputs;
};

/// Later elements of `inputs` take precedence. Throws FormatError if one mod has two different edits of the
/// node.
[[nodiscard]] MergedEdit merge_edits(const ItemContext& context, const Item& target,
                                     std::span<const NodeInput> inputs,
                                     std::vector<io::Diagnostic>& warnings);

[[noreturn]] void throw_base_conflict(std::string_view path, const OverlayFile& file);
[[nodiscard]] io::Diagnostic make_precedence_warning(std::string_view path, const OverlayFile& earlier,
                                                     const OverlayFile& later);

} // namespace ac3::mod
