#pragma once

#include "mission/terrain/mission_content.hpp"

#include <ac3/mission/mission.hpp>
#include <ac3/sky/sky.hpp>

/// A mission's terrain and units. Positions are in world units: X east, Y down and Z north. A camera is at
/// (`east`, -`altitude`, `north`).
namespace ac3::world {

class WorldMeshes;
class WorldTextures;
class World;
using WorldPtr = std::shared_ptr<const World>;

/// The depth beyond which the game draws no polygon.
inline constexpr double game_draw_distance = 30712;

/// Immutable and thread-safe.
class World {
public:
    /// `mission` supplies VRAM, fog, lights and palette animation. `path` is the mission's node path. Throws
    /// UsageError if `variant_index` is not 0 and the script has no such variant.
    World(std::shared_ptr<const mission::MissionContent> content, const mission::Mission& mission,
          std::string path, std::size_t variant_index = 0);

    /// Applies edits. Takes microseconds unless `mission.vram` or the set of animated palettes has changed.
    [[nodiscard]] WorldPtr copy_with_mission(const mission::Mission& mission) const;
    /// Throws UsageError as the constructor does.
    [[nodiscard]] WorldPtr copy_with_variant(std::size_t variant_index) const;

    /// Its `diagnostics` list the slots and models that were skipped.
    [[nodiscard]] const mission::MissionContent& get_content() const { return *content_; }
    [[nodiscard]] const mission::Mission& get_mission() const { return mission_; }
    [[nodiscard]] const mission::SkyboxFile& get_sky_file() const { return sky_file_; }
    [[nodiscard]] std::size_t get_variant_index() const { return variant_index_; }
    /// Null if the script does not parse. Pass it to mission::get_routes(), get_mission_area() and the like.
    [[nodiscard]] const mission::ScriptVariant* get_variant() const;
    /// Every unit but 0 and 1, including those without a position or a model.
    [[nodiscard]] std::span<const mission::Unit> get_units() const { return units_; }
    /// False if no cell of the map has a tile that parses, or if the game hides this mission's terrain.
    [[nodiscard]] bool has_terrain() const { return has_terrain_; }
    /// The pose of the player's start, if the script has one.
    [[nodiscard]] std::optional<render::Camera> get_start_camera() const;
    [[nodiscard]] std::string get_model_path(const mission::ModelReference& reference) const;
    /// One sentence for each part that is not drawn because it does not parse.
    [[nodiscard]] std::vector<std::string> collect_warnings() const;

    [[nodiscard]] const WorldMeshes& get_meshes() const { return *meshes_; }
    [[nodiscard]] const WorldTextures& get_textures() const { return *textures_; }

private:
    void select_variant(std::size_t variant_index);
    void set_mission(const mission::Mission& mission);

    std::shared_ptr<const mission::MissionContent> content_;
    std::string path_;
    mission::Mission mission_;
    mission::SkyboxFile sky_file_;
    std::size_t variant_index_ = 0;
    std::vector<mission::Unit> units_;
    bool has_terrain_ = false;
    std::size_t skipped_cell_count_ = 0;
    std::shared_ptr<const WorldMeshes> meshes_;
    std::shared_ptr<const WorldTextures> textures_;
};

/// `mission` is the result of mission::load_mission() for `mission_node`, with or without edits. A standalone
/// sky file gives an empty world.
[[nodiscard]] WorldPtr load_world(const io::Node& mission_node, const mission::Mission& mission,
                                  std::size_t variant_index = 0);

/// Returns a sky that also draws `world`, as sky::Layers::terrain, sky::Layers::units and
/// sky::View::draw_distance select. Panoramas and other exports of it contain only the sky.
[[nodiscard]] sky::SkyPtr combine_with_sky(WorldPtr world, sky::SkyPtr sky);

/// The view from the player's start, or else sky::default_view().
[[nodiscard]] sky::View make_start_view(const World& world, const sky::Sky& sky);
/// The mission's lights, for a lit model whose vertex colours are asset::neutral_tint.
[[nodiscard]] render::Lights make_lights(const mission::SkyboxFile& sky_file);
/// Such as `unit 5 (enemy aircraft)`.
[[nodiscard]] std::string format_unit_name(const mission::Unit& unit);

} // namespace ac3::world
