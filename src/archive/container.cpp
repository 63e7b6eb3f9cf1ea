#include <ac3/archive/container.hpp>

#include <ac3/core/error.hpp>
#include <ac3/io/node.hpp>

#include <limits>

namespace ac3::archive {
namespace {

constexpr std::size_t word_size = 4;

/// Also equals the header size of a container with `slot` slots.
constexpr std::uint64_t get_offset_entry_position(std::uint64_t slot) {
    return word_size * (1 + slot);
}

} // namespace

std::optional<Container> Container::try_parse(ByteSpan bytes) {
    if (bytes.size() < get_offset_entry_position(1)) {
        return std::nullopt;
    }
    const Container container(bytes);
    const std::uint64_t header_size = get_offset_entry_position(container.get_slot_count());
    if (container.get_slot_count() == 0 || header_size > bytes.size() ||
        container.get_item_offset(0) != header_size) {
        return std::nullopt;
    }
    for (std::size_t slot = 0; slot < container.get_slot_count(); ++slot) {
        if (container.get_item_offset(slot) % word_size != 0 ||
            container.get_item_offset(slot) > container.get_item_offset(slot + 1)) {
            return std::nullopt;
        }
    }
    return container;
}

std::size_t Container::get_item_offset(std::size_t slot) const {
    return slot < get_slot_count() ? load_le<std::uint32_t>(&bytes_[get_offset_entry_position(slot)])
                                   : bytes_.size();
}

ByteSpan Container::get_item(std::size_t slot) const {
    return bytes_.subspan(get_item_offset(slot), get_item_offset(slot + 1) - get_item_offset(slot));
}

std::vector<layout::Field> Container::get_fields() const {
    std::vector<layout::Field> fields{
        {.name = "count", .description = "number of slots", .type = layout::FieldType::u32}};
    for (std::size_t slot = 0; slot < get_slot_count(); ++slot) {
        fields.push_back({.offset = get_offset_entry_position(slot),
                          .name = fmt::format("offset[{}]", slot),
                          .description = "start of the slot's item; equal to the next for an empty slot",
                          .unit = "bytes",
                          .type = layout::FieldType::u32});
    }
    for (std::size_t slot = 0; slot < get_slot_count(); ++slot) {
        layout::add_payload_field(fields, bytes_, get_item(slot), "slot " + io::format_slot_name(slot),
                                  "the item as it is stored");
    }
    return fields;
}

Bytes write_container(std::span<const ByteSpan> items) {
    if (items.empty()) {
        throw Error("cannot write a container with 0 slots");
    }
    Bytes container(get_offset_entry_position(items.size()));
    store_le(container.data(), static_cast<std::uint32_t>(items.size()));
    for (std::size_t slot = 0; slot < items.size(); ++slot) {
        pad_to_multiple(container, word_size);
        if (container.size() > std::numeric_limits<std::uint32_t>::max()) {
            throw LimitError("cannot write the container: an item offset exceeds the limit of 4 GiB");
        }
        store_le(&container[get_offset_entry_position(slot)], static_cast<std::uint32_t>(container.size()));
        append_bytes(container, items[slot]);
    }
    return container;
}

Bytes write_container(std::span<const Bytes> items) {
    return write_container(std::vector<ByteSpan>(items.begin(), items.end()));
}

const format::Format& get_container_format() {
    static const format::Format descriptor{
        .name = "container",
        .description = "container",
        .probe_content = [](ByteSpan) { return true; },
        .get_slot = [](std::size_t, std::size_t) { return format::Slot(); },
        .get_layout =
            [](ByteSpan bytes) {
                const std::optional<Container> container = Container::try_parse(bytes);
                return container ? layout::Layout(container->get_fields()) : layout::Layout();
            }};
    return descriptor;
}

} // namespace ac3::archive
