#include "world/world.hpp"

#include "render/projection.hpp"
#include "world/meshes.hpp"

#include <ranges>

namespace ac3::world {

World::World(std::shared_ptr<const mission::MissionContent> content, const mission::Mission& mission,
             std::string path, std::size_t variant_index)
    : content_(std::move(content)), path_(std::move(path)) {
    select_variant(variant_index);
    set_mission(mission);
    std::array<std::size_t, mission::TileMap::tile_number_mask + 1> cell_counts{};
    for (const std::uint16_t cell : content_->map.cells) {
        ++cell_counts[cell & mission::TileMap::tile_number_mask];
    }
    for (std::size_t number = 1; number < cell_counts.size(); ++number) {
        if (content_->find_tile(number)) {
            has_terrain_ |= cell_counts[number] > 0 && !mission.hides_terrain;
        } else {
            skipped_cell_count_ += cell_counts[number];
        }
    }
}

void World::select_variant(std::size_t variant_index) {
    const std::size_t variant_count = std::max<std::size_t>(content_->script.variants.size(), 1);
    if (variant_index >= variant_count) {
        throw UsageError("option 'variant' must be from 0 to {} for this mission, not {}", variant_count - 1,
                         variant_index);
    }
    variant_index_ = variant_index;
    if (const mission::ScriptVariant* variant = get_variant()) {
        units_ = mission::get_units(*variant);
    }
}

void World::set_mission(const mission::Mission& mission) {
    sky_file_ = mission::parse_sky_file(mission.files.sky);
    const mission::PaletteRows animated_rows = find_animated_rows(sky_file_);
    const bool needs_meshes = !meshes_ || meshes_->get_animated_rows() != animated_rows;
    if (needs_meshes) {
        meshes_ = std::make_shared<WorldMeshes>(*content_, animated_rows);
    }
    if (needs_meshes || mission.vram != mission_.vram) {
        textures_ = std::make_shared<WorldTextures>(meshes_, mission.vram);
    }
    mission_ = mission;
}

WorldPtr World::copy_with_mission(const mission::Mission& mission) const {
    const auto copy = std::make_shared<World>(*this);
    copy->set_mission(mission);
    return copy;
}

WorldPtr World::copy_with_variant(std::size_t variant_index) const {
    const auto copy = std::make_shared<World>(*this);
    copy->select_variant(variant_index);
    return copy;
}

const mission::ScriptVariant* World::get_variant() const {
    const std::vector<mission::ScriptVariant>& variants = content_->script.variants;
    return variants.empty() ? nullptr : &variants[variant_index_];
}

std::optional<render::Camera> World::get_start_camera() const {
    const mission::ScriptVariant* variant = get_variant();
    const std::optional<mission::Pose> pose =
        variant != nullptr ? mission::get_player_start(*variant) : std::nullopt;
    // (0, 0, 0) is a placeholder for a position that the script sets later.
    if (!pose || pose->position == Vec3(0)) {
        return std::nullopt;
    }
    return render::Camera{.heading = pose->heading_degrees,
                          .pitch = pose->pitch_degrees,
                          .roll = pose->roll_degrees,
                          .east = pose->position.x,
                          .north = pose->position.z,
                          .altitude = -pose->position.y};
}

std::string World::get_model_path(const mission::ModelReference& reference) const {
    return reference.get_node_path(path_);
}

std::vector<std::string> World::collect_warnings() const {
    constexpr std::size_t max_listed_count = 8;
    const std::vector<io::Diagnostic>& diagnostics = content_->diagnostics;
    std::vector<std::string> warnings;
    for (const io::Diagnostic& diagnostic : diagnostics | std::views::take(max_listed_count)) {
        warnings.push_back("skipped " + diagnostic.to_string());
    }
    if (diagnostics.size() > max_listed_count) {
        warnings.push_back(
            fmt::format("skipped {} more nodes that do not parse", diagnostics.size() - max_listed_count));
    }
    if (has_terrain_ && skipped_cell_count_ > 0) {
        warnings.push_back(fmt::format(
            "skipped {} of the map's cells, whose tiles are missing or do not parse", skipped_cell_count_));
    }
    return warnings;
}

WorldPtr load_world(const io::Node& mission_node, const mission::Mission& mission,
                    std::size_t variant_index) {
    auto content =
        std::make_shared<const mission::MissionContent>(mission::load_mission_content(mission_node));
    return std::make_shared<World>(std::move(content), mission, mission_node.get_path(), variant_index);
}

sky::View make_start_view(const World& world, const sky::Sky& sky) {
    sky::View view = sky::default_view(sky);
    view.camera = world.get_start_camera().value_or(view.camera);
    return view;
}

render::Lights make_lights(const mission::SkyboxFile& sky_file) {
    const auto to_vector = [](const std::array<std::int16_t, 3>& values) {
        return Vec3(values[0], values[1], values[2]);
    };
    const auto make_light = [&](const char* name, mission::FileAngle heading, mission::FileAngle elevation,
                                const std::array<std::int16_t, 3>& level) {
        // The game adds a sixteenth of the level to a colour in which 128 is neutral.
        return asset::DirectionalLight{
            name, render::to_unit_vector({mission::to_degrees(heading), mission::to_degrees(elevation)}),
            to_vector(level) / (16.0 * asset::neutral_tint)};
    };
    render::Lights lights{.ambient_intensity = to_vector(sky_file.ambient_light) / asset::neutral_tint};
    lights.directional = {
        make_light("sun", sky_file.sun_heading, sky_file.sun_elevation, sky_file.sun_light),
        make_light("second light", sky_file.light2_angles[1], sky_file.light2_angles[0], sky_file.light2)};
    return lights;
}

std::string format_unit_name(const mission::Unit& unit) {
    return fmt::format("unit {} ({} {})", unit.id, mission::get_side_name(unit.side),
                       unit.is_aircraft ? "aircraft" : "ground object");
}

} // namespace ac3::world
