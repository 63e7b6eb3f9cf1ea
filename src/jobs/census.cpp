#include <ac3/jobs/census.hpp>

#include "mission/formats/formats.hpp"
#include "mission/script/script.hpp"
#include "mission/sound/sound_bank.hpp"
#include "psx/tim_format.hpp"
#include <ac3/archive/ulz.hpp>
#include <ac3/io/walk.hpp>
#include <ac3/mission/slots.hpp>

#include <algorithm>
#include <array>

namespace ac3::jobs {
namespace {

struct LayerStatistics {
    io::CompressionLayer compression;
    std::size_t compressed_size = 0;
    archive::UlzStatistics token_counts;
};

/// One node's contribution to the ScanResult.
struct NodeStatistics {
    std::size_t depth = 0;
    io::Kind kind = io::Kind::leaf;
    /// What the node's content adds to counters of the Census.
    std::vector<std::pair<std::uint64_t Census::*, std::uint64_t>> counts;
    std::vector<LayerStatistics> layers;
    std::vector<io::Diagnostic> diagnostics;
    std::vector<io::Diagnostic> warnings;
};

void inspect_layers(const io::Node& node, NodeStatistics& statistics) {
    SharedBytes compressed;
    for (const io::CompressionLayer& compression : node.get_info().compression_layers) {
        compressed =
            statistics.layers.empty() ? node.get_stored_bytes() : archive::decompress_ulz(compressed);
        statistics.layers.push_back(
            {compression, compressed.size(), archive::compute_ulz_statistics(compressed)});
        if (statistics.layers.back().token_counts.game_overruns) {
            statistics.warnings.push_back(
                {node.get_path(),
                 "ULZ version 0 flag stream continues past the declared size, so "
                 "the game would overrun its buffer; compress the item again to get the safe form"});
        }
    }
}

void count_model(const mission::Model& model, NodeStatistics& statistics) {
    if (model.format == mission::ModelFormat::lod) {
        statistics.counts = {{&Census::lod_model_count, 1},
                             {&Census::three_block_model_count, model.vertex_scale > 1 ? 1 : 0}};
        return;
    }
    const auto count_shape = [&](mission::PolygonShape shape) {
        return std::ranges::count(model.polygons, shape, &mission::Polygon::shape);
    };
    statistics.counts = {
        {&Census::object_count, model.format == mission::ModelFormat::object ? 1 : 0},
        {&Census::planar_quad_count, count_shape(mission::PolygonShape::planar_quad)},
        {&Census::triangle_count, count_shape(mission::PolygonShape::triangle)},
        {&Census::non_planar_quad_count, count_shape(mission::PolygonShape::non_planar_quad)},
        {&Census::water_polygon_count,
         std::ranges::count(model.polygons, mission::water_surface, &mission::Polygon::surface)}};
}

void count_content(const io::Node& node, const format::Format& format, NodeStatistics& statistics) {
    if (const std::optional<mission::ModelFormat> model_format = mission::find_model_format(&format)) {
        if (const ParseResult<mission::Model> model = mission::parse_model(node.get_bytes(), *model_format)) {
            count_model(*model, statistics);
        }
    } else if (&format == &psx::get_tim_format()) {
        statistics.counts = {{&Census::tim_count, 1}};
    } else if (mission::is_mission(node)) {
        statistics.counts = {{&Census::mission_count, 1}};
    } else if (&format == &mission::get_player_aircraft_format()) {
        statistics.counts = {{&Census::player_aircraft_count, 1}};
    } else if (&format == &mission::get_script_format()) {
        statistics.counts = {{&Census::script_count, mission::parse_script(node.get_bytes()) ? 1 : 0}};
    } else if (&format == &mission::get_sound_bank_format()) {
        statistics.counts = {
            {&Census::sound_count,
             mission::parse_sound_bank(node.get_bytes()).value_or(mission::SoundBank()).entries.size()}};
    }
}

/// The published count is of leaves with this signature, whether or not they parse.
bool has_tile_signature(const io::Node& node) {
    std::optional<bool> has_signature;
    node.stream_bytes([&](ByteSpan chunk) {
        has_signature = has_signature.value_or(as_text(chunk).starts_with({"\0\0\x23\x11", 4}));
    });
    return has_signature.value_or(false);
}

void inspect_content(const io::Node& node, NodeStatistics& statistics) {
    const format::Format* format = node.get_info().format;
    if (format != nullptr && format->validate_content) {
        for (std::string& warning : format->validate_content(node.get_bytes())) {
            statistics.warnings.push_back({node.get_path(), std::move(warning)});
        }
    }
    if (format != nullptr) {
        count_content(node, *format, statistics);
    }
    if (node.get_kind() == io::Kind::view) {
        static_cast<void>(format::decode_image(node, 0));
    } else if (node.get_kind() == io::Kind::leaf && has_tile_signature(node)) {
        statistics.counts.emplace_back(&Census::terrain_tile_count, 1);
    }
}

NodeStatistics inspect_node(const io::Node& node) {
    NodeStatistics statistics{
        node.get_path().empty() ? 0 : static_cast<std::size_t>(std::ranges::count(node.get_path(), '/') + 1),
        node.get_kind()};
    if (node.get_kind() == io::Kind::corrupt) {
        statistics.diagnostics.push_back(io::make_diagnostic(node.get_info()));
        return statistics;
    }
    try {
        inspect_layers(node, statistics);
        inspect_content(node, statistics);
    } catch (const FormatError& error) {
        statistics.diagnostics.push_back({node.get_path(), error.what()});
    }
    return statistics;
}

void count_layer(const LayerStatistics& layer, Census& census) {
    constexpr std::array counters_by_bits{&Census::ulz_bits_10_count, &Census::ulz_bits_11_count,
                                          &Census::ulz_bits_12_count, &Census::ulz_bits_13_count};
    ++census.ulz_item_count;
    ++(layer.compression.version == 0 ? census.ulz_version_0_count : census.ulz_version_2_count);
    ++(census.*counters_by_bits.at(layer.compression.distance_bits - archive::min_ulz_distance_bits));
    census.ulz_compressed_bytes += layer.compressed_size;
    census.ulz_decoded_bytes += layer.compression.decompressed_size;
    census.maximum_ulz_item_size =
        std::max<std::uint64_t>(census.maximum_ulz_item_size, layer.compression.decompressed_size);
    census.literal_count += layer.token_counts.literal_count;
    census.match_count += layer.token_counts.pair_count;
}

void count_node(const NodeStatistics& node, bool inside_ulz, Census& census) {
    if (node.kind == io::Kind::empty) {
        ++census.empty_slot_count;
    } else if (node.depth > 0) {
        ++(inside_ulz ? census.inside_ulz_node_count : census.plain_node_count);
    }
    census.maximum_depth = std::max<std::uint64_t>(census.maximum_depth, node.depth);
    for (const auto& [counter, count] : node.counts) {
        census.*counter += count;
    }
    for (const LayerStatistics& layer : node.layers) {
        count_layer(layer, census);
    }
}

} // namespace

std::span<const CensusRow> get_census_rows() {
    static constexpr std::array<CensusRow, 30> rows{{
        {"records", &Census::record_count, 574},
        {"missions", &Census::mission_count, 61},
        {"plain_nodes", &Census::plain_node_count, 5'540, false},
        {"nodes_inside_ulz", &Census::inside_ulz_node_count, 50'389, false},
        {"empty_slots", &Census::empty_slot_count, 7'511, false},
        {"deepest_level", &Census::maximum_depth, 5, false},
        {"ulz_items", &Census::ulz_item_count, 2'256},
        {"ulz_version_0", &Census::ulz_version_0_count, 1'167},
        {"ulz_version_2", &Census::ulz_version_2_count, 1'089},
        {"ulz_bits_10", &Census::ulz_bits_10_count, 1'237},
        {"ulz_bits_11", &Census::ulz_bits_11_count, 372},
        {"ulz_bits_12", &Census::ulz_bits_12_count, 427},
        {"ulz_bits_13", &Census::ulz_bits_13_count, 220},
        {"ulz_packed_bytes", &Census::ulz_compressed_bytes, 35'147'148},
        {"ulz_decoded_bytes", &Census::ulz_decoded_bytes, 72'108'154},
        {"largest_ulz_item", &Census::maximum_ulz_item_size, 408'528},
        {"literals", &Census::literal_count, 17'578'292},
        {"pairs", &Census::match_count, 7'197'959},
        {"tims", &Census::tim_count, 18'282},
        {"terrain_tiles", &Census::terrain_tile_count, 19'814, false},
        {"objects", &Census::object_count, 0, false},
        {"lod_models", &Census::lod_model_count, 0, false},
        {"three_block_models", &Census::three_block_model_count, 0, false},
        {"player_aircraft", &Census::player_aircraft_count, 37, false},
        {"planar_quads", &Census::planar_quad_count, 0, false},
        {"triangles", &Census::triangle_count, 0, false},
        {"non_planar_quads", &Census::non_planar_quad_count, 0, false},
        {"water_polygons", &Census::water_polygon_count, 0, false},
        {"scripts", &Census::script_count, 0, false},
        {"sounds", &Census::sound_count, 0, false},
    }};
    return rows;
}

ScanResult scan_tree(const io::Node& root, io::Progress& progress) {
    std::vector<NodeStatistics> nodes =
        io::walk<NodeStatistics>(root, "Decoding", progress, [](const io::Node& node, auto& results) {
            results.push_back(inspect_node(node));
            return io::WalkAction::visit_children;
        });
    ScanResult result;
    constexpr std::size_t outside_ulz = io::max_nesting_depth + 1;
    std::size_t compressed_depth = outside_ulz;
    for (NodeStatistics& node : nodes) {
        const bool inside_ulz = node.depth > compressed_depth;
        if (!inside_ulz) {
            compressed_depth = node.layers.empty() ? outside_ulz : node.depth;
        }
        count_node(node, inside_ulz, result.census);
        std::ranges::move(node.diagnostics, std::back_inserter(result.diagnostics));
        std::ranges::move(node.warnings, std::back_inserter(result.warnings));
    }
    return result;
}

} // namespace ac3::jobs
