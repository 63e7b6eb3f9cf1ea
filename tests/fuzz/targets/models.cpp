#include "fuzz/fuzz.hpp"
#include "mission/models/player_aircraft.hpp"
#include "mission/terrain/tile_map.hpp"
#include "support/world_builders.hpp"

/// An input is given to each parser of terrain and models.
namespace ac3::fuzz {

using mission::ModelFormat;

std::vector<Bytes> make_seeds() {
    test::Random random(1);
    const mission::Model lit = test::generate_model(random, ModelFormat::lod, mission::Shading::lit);
    const std::vector<std::optional<mission::Model>> parts(mission::aircraft_parts.size(), lit);
    std::vector<Bytes> seeds{mission::write_model(lit), mission::write_model_table(parts),
                             mission::write_player_aircraft(parts, Bytes(168), std::array{Bytes(4)}, {}),
                             mission::write_tile_patches({{{{1, 2, 3, 4, 5}}}})};
    for (const ModelFormat format : {ModelFormat::tile, ModelFormat::object, ModelFormat::lod}) {
        seeds.push_back(mission::write_model(test::generate_model(random, format)));
    }
    return seeds;
}

void fuzz_input(ByteSpan input) {
    for (const ModelFormat format : {ModelFormat::tile, ModelFormat::object, ModelFormat::lod}) {
        mission::ParseLog log;
        if (const ParseResult<mission::Model> model = mission::parse_model(input, format, &log)) {
            const ParseResult<mission::Model> reparsed =
                mission::parse_model(mission::write_model(*model), format);
            check_invariant(reparsed && reparsed->polygons == model->polygons &&
                                reparsed->vertices == model->vertices,
                            "a parsed model round-trips through write and parse");
        }
        if (const ParseResult<mission::ModelTable> table = mission::parse_model_table(input, format)) {
            check_invariant(table->resolve_entry(table->entry_count) == nullptr,
                            "aliases stay within the table");
        }
    }
    if (const ParseResult<mission::ModelTable> parts = mission::parse_player_aircraft(input)) {
        check_invariant(parts->entry_count == mission::aircraft_parts.size(), "an aircraft has 12 parts");
    }
    check_invariant(get_or_throw(mission::parse_normals(input)).size() == input.size() / 8,
                    "a normal has 8 bytes");
    mission::TileMap map = mission::parse_tile_map(input).value_or(mission::TileMap());
    mission::apply_initial_tiles(map, get_or_throw(mission::parse_tile_patches(input)), 511);
}

} // namespace ac3::fuzz
