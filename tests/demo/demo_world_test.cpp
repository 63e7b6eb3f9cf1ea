#include "demo/demo_tree.hpp"
#include "mission/models/player_aircraft.hpp"
#include "mission/terrain/mission_content.hpp"

#include <ac3/jobs/census.hpp>
#include <ac3/mission/mission.hpp>

#include <catch2/catch.hpp>

#include <ranges>

namespace ac3::test {

TEST_CASE("The demo satisfies every rule that verify checks") {
    io::Progress progress;
    const jobs::ScanResult result = jobs::scan_tree(*open_tree(demo::make_archive()), progress);
    CHECK(result.diagnostics.empty());
    for (const io::Diagnostic& note : result.warnings) {
        FAIL(note.to_string());
    }
    CHECK(result.census.script_count == result.census.mission_count);
    CHECK(result.census.player_aircraft_count == 2);
    CHECK(result.census.water_polygon_count > 0);
}

TEST_CASE("Demo tiles meet without cracks, and every unit has a model") {
    const io::NodePtr root = open_tree(demo::make_archive());
    const mission::MissionContent content =
        mission::load_mission_content(*root->open_child(demo::record::noon));
    CHECK(content.script.variants.size() == 3);
    // The European disc has 421 objects in 39 missions, and 578 LOD models in 41.
    CHECK(content.objects.models.size() == Approx(421.0 / 39).epsilon(0.2));
    CHECK(content.unit_models.models.size() + content.weapon_models.models.size() ==
          Approx(578.0 / 41).epsilon(0.2));
    for (const mission::Unit& unit : mission::get_units(content.script.variants.at(0))) {
        CHECK(content.find_unit_model(unit));
    }
    // A vertex above sea level on a cell's edge must also belong to the adjacent cell.
    std::map<std::array<int, 3>, int> tile_count_by_edge_vertex;
    for (int i = 0; i < std::ssize(content.map.cells); ++i) {
        const int column = i % mission::TileMap::side;
        const int row = i / mission::TileMap::side;
        const mission::Model* tile = content.tiles.find_model(content.map.get_tile_number(column, row) - 1);
        if (tile == nullptr) {
            FAIL("cell " << i << " has no tile");
            return;
        }
        for (const glm::i16vec3& vertex : tile->vertices) {
            if (vertex.y != 0 && (std::abs(vertex.x) == 1024 || std::abs(vertex.z) == 1024)) {
                const glm::ivec3 position =
                    glm::ivec3(vertex) + mission::TileMap::get_cell_centre(column, row);
                ++tile_count_by_edge_vertex[{position.x, position.y, position.z}];
            }
        }
    }
    CHECK(tile_count_by_edge_vertex.size() > 500);
    CHECK(std::ranges::count(tile_count_by_edge_vertex | std::views::values, 1) == 0);
}

TEST_CASE("Each morph target of a demo aircraft moves some but not all vertices of its base") {
    const mission::ModelTable parts = get_or_throw(mission::parse_player_aircraft(
        open_tree(demo::make_archive())->open_child(GENERATE(16, 17))->get_bytes()));
    for (std::size_t i = 0; i < mission::aircraft_parts.size(); ++i) {
        if (const std::optional<std::size_t> base_index = mission::aircraft_parts[i].base_index) {
            const auto& base = parts.models.at(*base_index).model.value().vertices;
            const auto& target = parts.models.at(i).model.value().vertices;
            CHECK(base != target);
            CHECK(std::ranges::find_first_of(base, target) != base.end());
        }
    }
}

TEST_CASE("Layouts explain 99% of the leaves of each demo mission") {
    const io::NodePtr root = open_tree(demo::make_archive());
    for (std::size_t record = demo::record::dawn; record <= demo::record::sprite_field; ++record) {
        std::size_t total_size = 0;
        std::size_t explained_size = 0;
        for_each_node(*root->open_child(record), [&](const io::Node& node) {
            if (node.get_kind() != io::Kind::leaf) {
                return;
            }
            total_size += node.get_info().size;
            for (const layout::Field& field : format::get_fields(node)) {
                explained_size += field.confidence != layout::Confidence::unread ? field.size() : 0;
            }
        });
        INFO("record " << record);
        CHECK(explained_size * 100 >= total_size * 99);
    }
}

} // namespace ac3::test
