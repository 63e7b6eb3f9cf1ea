#pragma once

#include "mod/edit_merge.hpp"
#include <ac3/io/walk.hpp>
#include <ac3/mod/patch.hpp>

namespace ac3::mod {

/// What patching reports about a subtree.
struct PatchResults {
    /// In pre-order.
    std::vector<NodeChange> changes;
    std::vector<io::Diagnostic> warnings;
    /// A node with an error is left unchanged.
    std::vector<io::Diagnostic> errors;
    /// The new bytes of each changed leaf, and of each container whose slots were added or removed.
    EditOverlay contents;

    /// Moves the elements of `other` to the end of these.
    void append_results(PatchResults& other);
    /// Calls `operation`, and records its FormatError as an error of the node at `path`. Returns true on
    /// success.
    bool try_operation(std::string_view path, const std::function<void()>& operation);
};

struct PatchedItem : PatchResults {
    /// Identical to the original's stored bytes unless `is_changed`.
    SharedBytes stored;
    bool is_changed = false;
};

enum class Encoding {
    /// As the game needs it.
    compressed,
    /// Leaves changed items uncompressed, for a caller that needs only PatchResults::contents.
    uncompressed,
};

/// Applies mods to a record or a standalone file, recompressing only changed items. Thread-safe.
class ItemPatcher {
public:
    ItemPatcher(const EditOptions& options, Encoding encoding, const io::Progress& progress)
        : options_(options), encoding_(encoding), progress_(progress) {}

    /// Later elements of `inputs` take precedence.
    [[nodiscard]] PatchedItem patch_item(const ItemContext& context, const Item& original,
                                         std::vector<NodeInput> inputs);

private:
    void rebuild_item(const ItemContext& context, const Item& original, std::vector<NodeInput>& inputs,
                      PatchedItem& result);
    void find_input_edits(const ItemContext& context, const Item& original, std::vector<NodeInput>& inputs,
                          PatchedItem& result);
    SharedBytes patch_slots(const ItemContext& context, const Item& original, const MergedEdit& merged,
                            PatchedItem& result);

    EditOptions options_;
    Encoding encoding_;
    const io::Progress& progress_;
    io::WalkBudget budget_;
};

using InputsBySlot = std::map<std::size_t, std::vector<NodeInput>>;

/// Appends the children of `overlay` that contain a file to `inputs`. A slot index that is not less than
/// `slot_count` adds an error for each of its files.
void add_slot_inputs(const ItemContext& parent, const OverlayNode& overlay, std::size_t slot_count,
                     InputsBySlot& inputs, std::vector<io::Diagnostic>& errors);

} // namespace ac3::mod
