#include "mission/mission_probe.hpp"

#include "mission/records/slot_reader.hpp"
#include "mission/sound/sound_bank.hpp"
#include "mission/terrain/tile_map.hpp"

#include <ac3/archive/ulz.hpp>
#include <ac3/mission/slots.hpp>

#include <algorithm>
#include <bit>

namespace ac3::mission {
namespace {

constexpr std::size_t mission_header_size = sizeof(std::uint32_t) * (1 + slot_count);

/// A mission's offset table, read without validation.
class UncheckedSlotTable {
public:
    /// `bytes` must hold at least mission_header_size bytes.
    explicit UncheckedSlotTable(ByteSpan bytes) : bytes_(bytes) {}

    /// Returns the file size for `slot_count`.
    [[nodiscard]] std::size_t get_offset(std::size_t slot) const {
        return slot < slot_count ? load_le<std::uint32_t>(&bytes_[sizeof(std::uint32_t) * (1 + slot)])
                                 : bytes_.size();
    }

    /// The bytes from `offset` to the next slot's offset, or none if they are not in order.
    [[nodiscard]] ByteSpan get_item_at(std::size_t slot, std::size_t offset) const {
        const std::size_t end = get_offset(slot + 1);
        return offset <= end && end <= bytes_.size() ? bytes_.subspan(offset, end - offset) : ByteSpan();
    }
    [[nodiscard]] ByteSpan get_item(std::size_t slot) const { return get_item_at(slot, get_offset(slot)); }

private:
    ByteSpan bytes_;
};

bool has_mission_slots(const UncheckedSlotTable& table) {
    std::size_t compressed_count = 0;
    for (std::size_t slot = 0; slot < sound_slot; ++slot) {
        compressed_count += archive::is_ulz(table.get_item(slot)) ? 1 : 0;
    }
    // Two of the four heuristics suffice, so that detection tolerates a corrupt or modded slot.
    const std::array heuristics{get_decompressed_size(table.get_item(sky_slot)) == SkyboxFile::size,
                                get_decompressed_size(table.get_item(cloud_file_slot)) == CloudFile::size,
                                get_decompressed_size(table.get_item(tile_map_slot)) == TileMap::file_size,
                                compressed_count > sound_slot / 2};
    return std::ranges::count(heuristics, true) >= 2;
}

bool has_slot_signature(std::size_t slot, ByteSpan item) {
    return slot == sound_slot ? is_sound_bank(item) : archive::is_ulz(item);
}

/// An uncompressed or empty slot is valid input, so a missing signature alone proves nothing. The evidence is
/// that inverting one bit of the offset leads to the signature.
bool has_inverted_offset_bit(const UncheckedSlotTable& table, std::size_t slot) {
    const std::size_t offset = table.get_offset(slot);
    const std::size_t previous_offset = table.get_offset(slot - 1);
    const ByteSpan item = table.get_item(slot);
    if ((offset != previous_offset && has_slot_signature(slot, item)) ||
        archive::Container::try_parse(item)) {
        return false;
    }
    for (int bit = 2; bit < 32; ++bit) {
        const std::size_t candidate = offset ^ (std::size_t{1} << bit);
        if (candidate > previous_offset && has_slot_signature(slot, table.get_item_at(slot, candidate))) {
            return true;
        }
    }
    return false;
}

} // namespace

bool can_be_mission(ByteSpan stored_prefix) {
    // One wrong bit leaves either the slot count or the first offset intact.
    return archive::is_ulz(stored_prefix) ||
           (stored_prefix.size() >= mission_prefix_size &&
            (load_le<std::uint32_t>(stored_prefix.data()) == slot_count ||
             load_le<std::uint32_t>(&stored_prefix[sizeof(std::uint32_t)]) == mission_header_size));
}

bool probe_mission(ByteSpan bytes) {
    return bytes.size() >= mission_header_size && load_le<std::uint32_t>(bytes.data()) == slot_count &&
           has_mission_slots(UncheckedSlotTable(bytes));
}

bool has_regular_mission_slots(const archive::Archive& archive, std::size_t record) try {
    const SharedBytes header = archive.read_record(record, mission_header_size);
    if (header.size() < mission_header_size || load_le<std::uint32_t>(header.data()) != slot_count) {
        return false;
    }
    const UncheckedSlotTable table(header);
    const archive::IndexRecord& entry = archive.index.records[record];
    for (std::size_t slot = 0; slot < sound_slot; ++slot) {
        const std::size_t start = table.get_offset(slot);
        const std::size_t end = table.get_offset(slot + 1);
        if (start >= end || end > entry.size() || end % sizeof(std::uint32_t) != 0) {
            return false;
        }
        const SharedBytes item = archive.body->read(entry.get_offset() + start,
                                                    slot == sky_slot ? end - start : sizeof(std::uint32_t));
        if (!archive::is_ulz(item) ||
            (slot == sky_slot &&
             (start != mission_header_size || get_decompressed_size(item) != SkyboxFile::size))) {
            return false;
        }
    }
    return true;
} catch (const FormatError&) {
    return false;
}

std::optional<std::string> detect_mission_corruption(ByteSpan bytes) {
    if (bytes.size() < mission_header_size || !can_be_mission(bytes)) {
        return std::nullopt;
    }
    const UncheckedSlotTable table(bytes);
    if (!has_mission_slots(table)) {
        return std::nullopt;
    }
    if (!archive::Container::try_parse(bytes)) {
        return "the mission's offset table is corrupt: it must hold 17 ascending multiples of 4 within the "
               "record";
    }
    for (std::size_t slot = 1; slot < slot_count; ++slot) {
        if (has_inverted_offset_bit(table, slot)) {
            return fmt::format("the mission's offset table is corrupt: the offset of slot {} has a wrong bit",
                               slot);
        }
    }
    return std::nullopt;
}

} // namespace ac3::mission
