#pragma once

#include <ac3/asset/scene.hpp>
#include <ac3/render/camera.hpp>

#include <limits>

namespace ac3::render {

struct BoundingSphere {
    Vec3 centre{};
    double radius = 0;
};

/// An immutable, validated scene with the bounds of its instances. Back ends cache uploads by its address.
class PreparedScene {
public:
    /// Throws UsageError as asset::check_scene() does.
    explicit PreparedScene(asset::Scene scene);

    [[nodiscard]] const asset::Scene& get_scene() const { return scene_; }
    /// One for each instance, in world coordinates.
    [[nodiscard]] std::span<const BoundingSphere> get_instance_bounds() const { return instance_bounds_; }
    /// `instance` need not be one of the scene's.
    [[nodiscard]] BoundingSphere compute_bounds(const asset::Instance& instance) const;

private:
    asset::Scene scene_;
    std::vector<BoundingSphere> mesh_bounds_;
    std::vector<BoundingSphere> instance_bounds_;
};

using PreparedScenePtr = std::shared_ptr<const PreparedScene>;

/// Mixes a surface towards `colour` by `sin(90° × (depth - start) / (end - start))`, with the fraction
/// clamped to [0, 1]. Disabled unless `start < end`.
///
/// Depth cueing first mixes the vertex colour of an asset::Material::depth_cued surface towards neutral, by
/// `1 - k × (1 / depth - 1 / end)` clamped to [0, 1], where k is `start × end / (end - start)` or
/// `max_cue_scale`, whichever is less. The result then multiplies the fogged texel.
struct Fog {
    Colour colour{};
    double start = 0;
    double end = 0;
    double max_cue_scale = std::numeric_limits<double>::infinity();

    /// 0 if the fog is disabled.
    [[nodiscard]] double get_inverse_range() const { return start < end ? 1 / (end - start) : 0; }
    /// The linear fraction, before the sine.
    [[nodiscard]] double compute_fraction(double depth) const;
    /// The cue weight is `x + y / depth` before clamping. Both are 0 unless `0 < start < end`.
    [[nodiscard]] Vec2 get_cue_coefficients() const;
};

struct Lights {
    /// At most asset::Scene::max_light_count.
    std::vector<asset::DirectionalLight> directional;
    Vec3 ambient_intensity{};
};

/// One scene and the parameters for drawing it in one frame.
struct ScenePass {
    PreparedScenePtr scene;
    Camera camera;
    Fog fog;
    /// Instances whose bounds lie entirely beyond this depth are culled.
    double draw_distance = std::numeric_limits<double>::infinity();
    // Each of these replaces its counterpart in the scene without another upload of the meshes.
    std::optional<std::vector<asset::Instance>> instances;
    std::optional<std::vector<asset::Material>> materials;
    std::optional<Lights> lights;

    [[nodiscard]] std::span<const asset::Instance> get_instances() const;
    [[nodiscard]] std::span<const asset::Material> get_materials() const;
    [[nodiscard]] Lights get_lights() const;
};

/// The indices of the instances whose bounds intersect the frustum of a frame of `size`, nearest first.
[[nodiscard]] std::vector<std::size_t> find_visible_instances(const ScenePass& pass, Size size);

} // namespace ac3::render
