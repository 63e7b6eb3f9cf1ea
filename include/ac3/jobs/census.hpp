#pragma once

#include <ac3/io/node.hpp>
#include <ac3/io/progress.hpp>

namespace ac3::jobs {

/// Aggregate statistics of a node tree. Contains no game data.
struct Census {
    std::uint64_t record_count = 0;
    std::uint64_t mission_count = 0;
    std::uint64_t plain_node_count = 0;
    std::uint64_t inside_ulz_node_count = 0;
    std::uint64_t empty_slot_count = 0;
    std::uint64_t maximum_depth = 0;
    std::uint64_t ulz_item_count = 0;
    std::uint64_t ulz_version_0_count = 0;
    std::uint64_t ulz_version_2_count = 0;
    std::uint64_t ulz_bits_10_count = 0;
    std::uint64_t ulz_bits_11_count = 0;
    std::uint64_t ulz_bits_12_count = 0;
    std::uint64_t ulz_bits_13_count = 0;
    std::uint64_t ulz_compressed_bytes = 0;
    std::uint64_t ulz_decoded_bytes = 0;
    std::uint64_t maximum_ulz_item_size = 0;
    std::uint64_t literal_count = 0;
    std::uint64_t match_count = 0;
    std::uint64_t tim_count = 0;
    std::uint64_t terrain_tile_count = 0;
    // The following count only content that parses.
    std::uint64_t object_count = 0;
    /// Including the parts of player aircraft.
    std::uint64_t lod_model_count = 0;
    std::uint64_t three_block_model_count = 0;
    std::uint64_t player_aircraft_count = 0;
    // Polygons of tiles and objects.
    std::uint64_t planar_quad_count = 0;
    std::uint64_t triangle_count = 0;
    std::uint64_t non_planar_quad_count = 0;
    std::uint64_t water_polygon_count = 0;
    std::uint64_t script_count = 0;
    std::uint64_t sound_count = 0;
};

struct CensusRow {
    std::string_view key;
    std::uint64_t Census::* count;
    /// The published value for Japan Rev 1, or 0 if there is none.
    std::uint64_t published_count = 0;
    /// False if the value depends on the tool's counting method.
    bool is_exact = true;
};

[[nodiscard]] std::span<const CensusRow> get_census_rows();

struct ScanResult {
    Census census;
    std::vector<io::Diagnostic> diagnostics;
    /// Anomalies that do not indicate corruption.
    std::vector<io::Diagnostic> warnings;
};

/// Decodes and parses every node.
[[nodiscard]] ScanResult scan_tree(const io::Node& root, io::Progress& progress);

} // namespace ac3::jobs
