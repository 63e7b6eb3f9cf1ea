#pragma once

#include "mod/content_hash.hpp"
#include <ac3/archive/tree.hpp>

namespace ac3::mod {

class Item;

/// An item's path in the tree and the constraints that it implies.
struct ItemContext {
    std::string path;
    format::Slot slot;
    std::size_t depth = 0;
    /// Total decompressed size of the ancestors, which are all in memory at once.
    std::uint64_t ancestor_decoded_size = 0;

    /// Throws LimitError if the depth or decompressed size limit is exceeded.
    [[nodiscard]] ItemContext make_child_context(std::size_t index, const format::Slot& child_slot = {},
                                                 std::uint64_t parent_decoded_size = 0) const;
    /// Takes the slot's description from the format of `parent`.
    [[nodiscard]] ItemContext make_child_context(std::size_t index, const Item& parent) const;
    /// For messages: the path, or `the file`.
    [[nodiscard]] std::string_view get_display_name() const;
};

/// An item's stored bytes, decoded lazily. Not thread-safe.
class Item {
public:
    Item() = default;
    Item(SharedBytes stored, const ItemContext& context) : stored_(std::move(stored)), slot_(context.slot) {}

    [[nodiscard]] const SharedBytes& get_stored_bytes() const { return stored_; }
    [[nodiscard]] bool empty() const { return stored_.empty(); }
    [[nodiscard]] const io::Node& get_node() const;
    [[nodiscard]] const io::NodeInfo& get_info() const { return get_node().get_info(); }
    [[nodiscard]] io::Kind get_kind() const { return get_node().get_kind(); }
    /// Outermost first.
    [[nodiscard]] const std::vector<io::CompressionLayer>& get_compression_layers() const {
        return get_node().get_info().compression_layers;
    }
    /// Empty if the item is corrupt.
    [[nodiscard]] SharedBytes get_decoded_bytes() const;
    [[nodiscard]] ContentHash hash_decoded_bytes() const { return hash_content(get_decoded_bytes()); }
    /// nullopt unless the item is a container. The result must not outlive the item.
    [[nodiscard]] std::optional<archive::Container> get_container() const;
    /// Empty if the item has no such slot.
    [[nodiscard]] SharedBytes get_slot_bytes(std::size_t slot) const;

    [[nodiscard]] bool has_content(ByteSpan bytes) const;
    [[nodiscard]] bool has_same_content(const Item& other) const;
    /// True if both items are containers with the same slot count.
    [[nodiscard]] bool has_same_slots(const Item& other) const;

private:
    SharedBytes stored_;
    format::Slot slot_;
    mutable io::NodePtr node_;
    mutable std::optional<archive::Container> container_;
};

/// Returns the slot in which new bytes for a node keep its format, if that has no signature to be probed by.
[[nodiscard]] format::Slot get_slot_of_node(const io::NodeInfo& info);

/// Compresses `content` once per element of `layers` (outermost first), with that layer's version and bits.
[[nodiscard]] SharedBytes compress_with_layers(SharedBytes content,
                                               std::span<const io::CompressionLayer> layers);

[[nodiscard]] Bytes build_container(std::span<const SharedBytes> items);

} // namespace ac3::mod
