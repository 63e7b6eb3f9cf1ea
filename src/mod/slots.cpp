#include "mod/slots.hpp"

#include <ac3/core/error.hpp>

#include <algorithm>

namespace ac3::mod {
namespace {

constexpr std::size_t word_size = 4;
constexpr std::size_t max_ac3es_slot_count = 511;

} // namespace

std::optional<SlotTable> SlotTable::try_parse(const Item& item, const ItemContext& context) {
    const bool is_container = item.get_kind() == io::Kind::container;
    SlotTable slots;
    slots.bytes_ = item.get_decoded_bytes();
    const std::size_t size = slots.bytes_.size();
    const std::size_t count = size < word_size ? 0 : load_le<std::uint32_t>(slots.bytes_.data());
    if (!is_container && ((context.slot.format != nullptr && !context.slot.format->extension.empty()) ||
                          !item.get_compression_layers().empty() || count == 0 ||
                          count > max_ac3es_slot_count || word_size * (count + 1) > size)) {
        return std::nullopt;
    }
    for (std::size_t slot = 1; slot <= count; ++slot) {
        slots.offsets_.push_back(load_le<std::uint32_t>(slots.bytes_.data() + word_size * slot));
    }
    if (!is_container &&
        (slots.offsets_.back() > size ||
         std::ranges::adjacent_find(slots.offsets_, std::greater_equal()) != slots.offsets_.end())) {
        return std::nullopt;
    }
    slots.offsets_.push_back(size);
    return slots;
}

SharedBytes SlotTable::operator[](std::size_t slot) const {
    return slot < get_slot_count() ? bytes_.get_slice(offsets_[slot], offsets_[slot + 1] - offsets_[slot])
                                   : SharedBytes();
}

Bytes SlotTable::join_slots(std::span<const SharedBytes> slot_contents) const {
    bool has_same_sizes = true;
    for (std::size_t slot = 0; slot < get_slot_count(); ++slot) {
        has_same_sizes = has_same_sizes && slot_contents[slot].size() == offsets_[slot + 1] - offsets_[slot];
    }
    if (has_same_sizes) {
        Bytes joined(bytes_.begin(), bytes_.end());
        for (std::size_t slot = 0; slot < get_slot_count(); ++slot) {
            std::ranges::copy(slot_contents[slot], joined.data() + offsets_[slot]);
        }
        return joined;
    }
    if (offsets_.front() != word_size * (get_slot_count() + 1)) {
        throw FormatError("the node is plain data that ac3es-tools split as a container, so its parts must "
                          "keep their sizes; supply it as one .bin file instead");
    }
    return build_container(slot_contents);
}

} // namespace ac3::mod
