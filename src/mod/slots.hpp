#pragma once

#include "mod/item.hpp"

namespace ac3::mod {

/// Splits an item into the byte ranges that the numbered files of an overlay directory address.
///
/// These are normally a container's slots. ac3es-tools also splits plain data that starts with a count and
/// that many ascending offsets, and such a directory must round-trip to the same bytes.
class SlotTable {
public:
    /// Returns nullopt for an item that cannot be split.
    [[nodiscard]] static std::optional<SlotTable> try_parse(const Item& item, const ItemContext& context);

    [[nodiscard]] std::size_t get_slot_count() const { return offsets_.size() - 1; }
    [[nodiscard]] SharedBytes operator[](std::size_t slot) const;
    /// Returns the item's content with its slots replaced by `slot_contents`. Throws FormatError if a size
    /// changes and the first slot does not directly follow the offset table.
    [[nodiscard]] Bytes join_slots(std::span<const SharedBytes> slot_contents) const;

private:
    SharedBytes bytes_;
    /// The start of each slot, followed by the total size.
    std::vector<std::size_t> offsets_;
};

} // namespace ac3::mod
