#include "world/console_pass.hpp"
#include "world/meshes.hpp"
#include "world/placement.hpp"

namespace ac3::world {
namespace {

std::shared_ptr<const render::ScenePass> build_scene_pass(const World& world, const sky::View& view) {
    const WorldMeshes& meshes = world.get_meshes();
    const mission::SkyboxFile& sky_file = world.get_sky_file();
    std::vector<asset::Instance> instances;
    visit_visible_placements(world, view, [&](const Placement& placement) {
        instances.push_back({{}, meshes.get_mesh_index(*placement.reference.model), placement.transform});
    });
    const auto pass = std::make_shared<render::ScenePass>(meshes.get_scene(), view.camera);
    pass->fog = make_fog(sky_file, get_draw_distance(view) / game_draw_distance);
    pass->instances = std::move(instances);
    pass->materials = world.get_textures().get_materials(
        animate_palettes(sky_file, *world.get_mission().vram, sky::get_frame_number(view)));
    pass->lights = make_lights(sky_file);
    return pass;
}

class WorldSky final : public sky::Sky {
public:
    WorldSky(WorldPtr world, sky::SkyPtr sky) : world_(std::move(world)), sky_(std::move(sky)) {}

    [[nodiscard]] render::QuadList build_geometry(const sky::View& view) const override {
        return sky_->build_geometry(view);
    }

    void draw(const sky::View& view, const sky::WorldContext& /*world*/,
              render::DrawList& list) const override {
        const mission::ScriptVariant* variant = world_->get_variant();
        const std::optional<double> ground_y =
            variant != nullptr ? mission::get_ground_y(*variant) : std::nullopt;
        sky_->draw(view, {is_terrain_drawn(view), ground_y.transform(std::negate())}, list);
    }

    void draw_world(const sky::View& view, render::DrawList& list) const override {
        if (!is_terrain_drawn(view) && !view.layers.units) {
            return;
        }
        render::Batch batch;
        if (view.style == sky::Style::console) {
            batch.stage = render::Stage::scene;
            batch.console_pass = build_console_pass(*world_, view);
        } else {
            batch.scene_pass = build_scene_pass(*world_, view);
        }
        list.insert_after_background(std::move(batch));
    }

    [[nodiscard]] std::optional<render::Direction> get_sun_direction() const override {
        return sky_->get_sun_direction();
    }
    [[nodiscard]] sky::Lighting get_lighting() const override { return sky_->get_lighting(); }
    [[nodiscard]] double get_default_parallax() const override { return sky_->get_default_parallax(); }
    [[nodiscard]] double get_default_altitude() const override { return sky_->get_default_altitude(); }
    [[nodiscard]] render::VideoStandard get_video_standard() const override {
        return sky_->get_video_standard();
    }
    [[nodiscard]] int get_feedback_level(const sky::View& view) const override {
        return sky_->get_feedback_level(view);
    }
    [[nodiscard]] std::vector<io::Diagnostic> get_diagnostics() const override {
        return sky_->get_diagnostics();
    }

    [[nodiscard]] std::vector<std::string> collect_warnings(const sky::View& view) const override {
        std::vector<std::string> warnings = sky_->collect_warnings(view);
        if (view.layers.terrain || view.layers.units) {
            warnings.append_range(world_->collect_warnings());
        }
        return warnings;
    }

private:
    [[nodiscard]] bool is_terrain_drawn(const sky::View& view) const {
        return view.layers.terrain && world_->has_terrain();
    }

    WorldPtr world_;
    sky::SkyPtr sky_;
};

} // namespace

sky::SkyPtr combine_with_sky(WorldPtr world, sky::SkyPtr sky) {
    return std::make_shared<WorldSky>(std::move(world), std::move(sky));
}

} // namespace ac3::world
