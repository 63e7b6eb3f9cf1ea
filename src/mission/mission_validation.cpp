#include "mission/mission_validation.hpp"

#include "mission/models/model_table.hpp"
#include "mission/records/slot_reader.hpp"
#include "mission/terrain/tile_map.hpp"

#include <ac3/archive/ulz.hpp>
#include <ac3/mission/slots.hpp>

namespace ac3::mission {
namespace {

void check_slot_compression(const archive::Container& container, ParseLog& log) {
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
        const ByteSpan item = container.get_item(slot);
        const bool needs_compression = get_mission_slot(slot).compression == format::Compression::required;
        if (!item.empty() && archive::is_ulz(item) != needs_compression) {
            log.add_note(fmt::format("the game requires slot {} to be {}", slot,
                                     needs_compression ? "ULZ-compressed" : "uncompressed"));
        }
    }
}

ModelTable read_table_or_empty(const archive::Container& container, std::size_t slot,
                               ModelFormat model_format) {
    return decompress_slot(container, slot)
        .and_then([&](ByteSpan bytes) { return parse_model_table(bytes, model_format); })
        .value_or(ModelTable());
}

void check_tile_numbers(const archive::Container& container, const ModelTable& tiles, ParseLog& log) {
    const ParseResult<TileMap> map = decompress_slot(container, tile_map_slot).and_then([](ByteSpan bytes) {
        return parse_tile_map(bytes);
    });
    if (!map || tiles.entry_count == 0) {
        return;
    }
    std::size_t largest = 0;
    for (const std::uint16_t cell : map->cells) {
        largest = std::max<std::size_t>(largest, cell & TileMap::tile_number_mask);
    }
    if (largest != tiles.entry_count) {
        log.add_note(fmt::format("the largest tile number of slot 1 is {} the tile count of slot 2",
                                 largest > tiles.entry_count ? "above" : "below"));
    }
}

void check_normal_offsets(const archive::Container& container, std::span<const ModelTable> tables,
                          ParseLog& log) {
    std::size_t used_size = 0;
    for (const ModelTable& table : tables) {
        for (const StoredModel& stored : table.models) {
            if (!stored.model) {
                return;
            }
            for (const Polygon& polygon : stored.model->polygons) {
                used_size =
                    std::max(used_size, std::ranges::max(polygon.normal_offsets) + sizeof(record::SVECTOR));
            }
        }
    }
    if (used_size > 0 && used_size != get_decompressed_size(container.get_item(normals_slot))) {
        log.add_note("the largest normal offset of slots 2 and 5 does not select the last normal of slot 6");
    }
}

} // namespace

std::vector<std::string> validate_mission(ByteSpan bytes) {
    ParseLog log;
    if (const std::optional<archive::Container> container = archive::Container::try_parse(bytes)) {
        check_slot_compression(*container, log);
        const std::array tables{read_table_or_empty(*container, tile_slot, ModelFormat::tile),
                                read_table_or_empty(*container, object_slot, ModelFormat::object)};
        check_tile_numbers(*container, tables[0], log);
        check_normal_offsets(*container, tables, log);
    }
    return log.notes;
}

} // namespace ac3::mission
