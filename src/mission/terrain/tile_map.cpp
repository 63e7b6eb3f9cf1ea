#include "mission/terrain/tile_map.hpp"

#include <ac3/core/error.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace ac3::mission {
namespace {

std::size_t wrap_cell_index(int index) {
    constexpr int period = 8;
    if (index >= 0 && index < TileMap::side) {
        return index;
    }
    return (index < 0 ? 0 : TileMap::side - period) + (index & (period - 1));
}

} // namespace

std::size_t TileMap::get_tile_number(int column, int row) const {
    return cells[wrap_cell_index(row) * side + wrap_cell_index(column)] & tile_number_mask;
}

int TileMap::get_cell_index(double coordinate) {
    return static_cast<int>(std::clamp(std::floor(coordinate / cell_size), -1e6, 1e6)) + side / 2;
}

ParseResult<TileMap> parse_tile_map(ByteSpan bytes, ParseLog* log) {
    if (bytes.size() != TileMap::file_size) {
        return make_parse_error("the tile map has {} bytes, expected {}", bytes.size(), TileMap::file_size);
    }
    return TileMap{
        RecordReader(bytes, log)
            .read_remaining<std::uint16_t>(
                0, "cells",
                "256 rows from the south; bits 0 to 8 are the tile number, bits 9 to 11 seam flags")};
}

Bytes write_tile_map(const TileMap& map) {
    Bytes bytes;
    append_records(bytes, map.cells);
    return bytes;
}

ParseResult<TilePatches> parse_tile_patches(ByteSpan bytes, ParseLog* log) {
    TilePatches patches;
    RecordReader reader(bytes, log);
    if (!reader.expect_condition(bytes.size() >= patches.size() + sizeof(record::TilePatchEntry),
                                 "the tile patches have fewer than 40 bytes")) {
        return patches;
    }
    const Bytes first_entries =
        reader.read_array<std::uint8_t>(0, patches.size(), "firstEntry", "index of each patch's first entry");
    const auto entries = reader.read_remaining<record::TilePatchEntry>(patches.size(), "entries");
    reader.expect_contiguous_sections();
    for (const auto& [patch, first_entry] : std::views::zip(patches, first_entries)) {
        std::size_t index = first_entry;
        for (; index < entries.size() && entries[index].marker != 0; ++index) {
            patch.push_back(entries[index]);
        }
        reader.expect_condition(index < entries.size(), "a tile patch has no end marker");
    }
    return patches;
}

Bytes write_tile_patches(const TilePatches& patches) {
    Bytes bytes;
    std::vector<record::TilePatchEntry> entries;
    for (const std::vector<record::TilePatchEntry>& patch : patches) {
        // An empty patch shares the previous end marker.
        const bool shares_end_marker = patch.empty() && !entries.empty();
        const std::size_t first_entry = entries.size() - (shares_end_marker ? 1 : 0);
        if (first_entry > UINT8_MAX) {
            throw UsageError("tile patch {} would start at entry {}; the limit is 255", bytes.size(),
                             first_entry);
        }
        bytes.push_back(static_cast<std::uint8_t>(first_entry));
        for (const record::TilePatchEntry& entry : patch) {
            entries.emplace_back(entry).marker = 1;
        }
        if (!shares_end_marker) {
            entries.emplace_back();
        }
    }
    append_records(bytes, entries);
    return bytes;
}

void apply_initial_tiles(TileMap& map, const TilePatches& patches, std::size_t tile_count) {
    const std::size_t max_tile_number = std::min<std::size_t>(tile_count, TileMap::tile_number_mask);
    for (const record::TilePatchEntry& entry : patches | std::views::join) {
        if (entry.initial_tile > 0 && std::cmp_less_equal(entry.initial_tile, max_tile_number)) {
            std::uint16_t& cell = map.cells[entry.row * TileMap::side + entry.column];
            cell = static_cast<std::uint16_t>((cell & ~TileMap::tile_number_mask) | entry.initial_tile);
        }
    }
}

} // namespace ac3::mission
