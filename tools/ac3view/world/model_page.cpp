#include "inspect/asset_page.hpp"

#include "core/text.hpp"
#include "mission/models/player_aircraft.hpp"
#include "render/projection.hpp"
#include "ui/images.hpp"
#include "ui/opaque_drawing.hpp"
#include "world/mission_widgets.hpp"

#include <ranges>

namespace ac3::view {
namespace {

/// A camera that looks at a point from a distance.
struct OrbitCamera {
    /// In front of the model, to its right and above it.
    render::Direction direction{215, -25};
    /// Relative to the distance at which the model fills the frame.
    double distance_factor = 1;

    [[nodiscard]] render::Camera make_camera(const render::BoundingSphere& bounds, Size size) const {
        render::Camera camera{.heading = direction.heading,
                              .pitch = direction.elevation,
                              .east = bounds.centre.x,
                              .north = bounds.centre.z,
                              .altitude = -bounds.centre.y};
        const double half_extent = std::min(size.width, size.height) / 2.0;
        const double distance =
            bounds.radius * std::hypot(render::compute_focal_length(camera, size) / half_extent, 1);
        camera.move_forward(-distance * distance_factor);
        return camera;
    }
};

/// Calls `visit` with the corners of each triangle, in world coordinates.
template <class Visitor>
void visit_triangles(const asset::Scene& scene, const Visitor& visit) {
    for (const asset::Instance& instance : scene.instances) {
        for (const asset::Primitive& primitive : scene.meshes[instance.mesh_index].primitives) {
            const auto get_corner = [&](std::size_t index) {
                return instance.transform.transform_point(
                    primitive.vertices[primitive.indices[index]].position);
            };
            for (std::size_t i = 0; i + 2 < primitive.indices.size(); i += 3) {
                visit(std::array{get_corner(i), get_corner(i + 1), get_corner(i + 2)});
            }
        }
    }
}

asset::Scene pose_scene(asset::Scene scene, const mission::ControlInput& input) {
    const auto part_weights = mission::compute_morph_weights(input);
    for (asset::Mesh& mesh : scene.meshes) {
        std::vector<double> weights;
        for (const std::string& name : mesh.morph_target_names) {
            const auto part = std::ranges::find(mission::aircraft_parts, name, &mission::AircraftPart::name);
            weights.push_back(part == mission::aircraft_parts.end()
                                  ? 0
                                  : part_weights.at(part - mission::aircraft_parts.begin()));
        }
        mesh = asset::apply_morph_weights(std::move(mesh), weights);
    }
    return scene;
}

class ModelPage final : public AssetPage {
public:
    explicit ModelPage(const PanelContext& context) : AssetPage(context, format::AssetKind::scene, "model") {}

private:
    void set_asset(const LoadedAsset& loaded) override {
        const auto& scene = std::get<asset::Scene>(loaded.asset.content);
        std::vector<Vec3> corners;
        visit_triangles(scene, [&](const auto& triangle) { corners.append_range(triangle); });
        triangle_count_ = corners.size() / 3;
        Vec3 minimum = corners.empty() ? Vec3(0) : corners.front();
        Vec3 maximum = minimum;
        for (const Vec3& corner : corners) {
            minimum = glm::min(minimum, corner);
            maximum = glm::max(maximum, corner);
        }
        extent_ = maximum - minimum;
        bounds_ = {(minimum + maximum) / 2.0, 1};
        for (const Vec3& corner : corners) {
            bounds_.radius = std::max(bounds_.radius, glm::distance(corner, bounds_.centre));
        }
        update_pose(scene);
    }

    void update_pose(const asset::Scene& scene) {
        posed_scene_ = std::make_shared<render::PreparedScene>(pose_scene(scene, input_));
    }

    void draw_asset(const LoadedAsset& loaded) override {
        draw_toolbar(loaded);
        const ImRect area = ui::get_available_rect();
        ImGui::InvisibleButton("model", area.GetSize());
        handle_input();
        const Size size{static_cast<int>(area.GetWidth()), static_cast<int>(area.GetHeight())};
        const render::Camera camera = orbit_.make_camera(bounds_, size);
        render_model(camera, size);
        ui::draw_opaque_texture(texture_, area);
        ImGui::PushClipRect(area.Min, area.Max, true);
        if (show_wireframe_) {
            // Darken the model, so that the lines are visible on a light texture.
            ImGui::GetWindowDrawList()->AddRectFilled(area.Min, area.Max, ui::colour::text_backdrop);
            draw_wireframe(render::Projection(camera, size), area.GetCenter());
        }
        const Vec3 metres = extent_ * posed_scene_->get_scene().metres_per_unit;
        ui::draw_badge(area.GetBL() + ui::scale_px(10, -10),
                       fmt::format("{}    {:.1f} m wide, {:.1f} m long, {:.1f} m high",
                                   format_count(triangle_count_, "triangle"), metres.x, metres.z, metres.y),
                       {0, 1});
        ImGui::PopClipRect();
    }

    void draw_toolbar(const LoadedAsset& loaded) {
        constexpr std::array<ui::Choice, 3> level_choices{{{"LOD 0", "The finest level of detail (1)"},
                                                           {"LOD 1", "The middle level of detail (2)"},
                                                           {"LOD 2", "The coarsest level of detail (3)"}}};
        const auto choices =
            std::span(level_choices).first(std::min(loaded.lod_paths.size(), level_choices.size()));
        const float width = ui::measure_button_width("Wireframe") + ui::measure_button_width("Reset") +
                            static_cast<float>(choices.size()) * ui::measure_button_width("LOD 0") +
                            ui::scale_px(choices.empty() ? 8 : 20);
        ui::continue_line(width);
        ui::align_right(width);
        if (!choices.empty()) {
            // Levels may share a node, so the chosen level is kept while it resolves to the displayed one.
            if (level_ >= choices.size() || loaded.lod_paths[level_] != document.get_selection()) {
                level_ = std::ranges::find(loaded.lod_paths, loaded.info.path) - loaded.lod_paths.begin();
            }
            std::size_t level = ui::draw_segmented_control(choices, level_);
            for (std::size_t i = 0; i < choices.size(); ++i) {
                level = session.is_chord_pressed({SDLK_1 + static_cast<int>(i)}) ? i : level;
            }
            if (std::exchange(level_, level) != level) {
                document.select_node(loaded.lod_paths[level]);
            }
            ImGui::SameLine();
        }
        show_wireframe_ ^= session.is_chord_pressed({SDLK_w});
        ui::draw_toggle("Wireframe", show_wireframe_, "Outline every triangle (W)");
        ImGui::SameLine();
        if (ui::draw_button("Reset",
                            "Drag to orbit, and turn the wheel to zoom. This restores the view (Home).") ||
            session.is_chord_pressed({SDLK_HOME})) {
            orbit_ = {};
        }
    }

    void handle_input() {
        const ImGuiIO& input = ImGui::GetIO();
        if (ImGui::IsItemHovered()) {
            orbit_.distance_factor =
                std::clamp(orbit_.distance_factor * std::pow(0.9, input.MouseWheel), 0.1, 10.0);
        }
        if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
            const double degrees_per_pixel = 40.0 / ui::scale_px(100);
            orbit_.direction.heading += input.MouseDelta.x * degrees_per_pixel;
            orbit_.direction.elevation =
                std::clamp(orbit_.direction.elevation - input.MouseDelta.y * degrees_per_pixel, -90.0, 90.0);
        }
    }

    void render_model(const render::Camera& camera, Size size) {
        const bool is_resized = texture_.get_width() != size.width || texture_.get_height() != size.height;
        if (!is_resized && rendered_scene_ == posed_scene_ && rendered_camera_ == camera) {
            return;
        }
        if (is_resized) {
            texture_ = gl::Texture(size.width, size.height);
        }
        render::DrawList list{size.width, size.height};
        const ImVec2 end = ui::get_texture_size(texture_);
        const auto make_vertex = [](float x, float y, float level) {
            return render::ScreenVertex{.x = x, .y = y, .r = level, .g = level * 1.15F, .b = level * 1.4F};
        };
        list.add_polygon({}, std::array{make_vertex(0, 0, 66), make_vertex(end.x, 0, 66),
                                        make_vertex(end.x, end.y, 26), make_vertex(0, end.y, 26)});
        list.add_scene({.scene = rendered_scene_ = posed_scene_, .camera = rendered_camera_ = camera});
        renderer.draw(list, texture_);
    }

    /// Back faces are fainter.
    void draw_wireframe(const render::Projection& projection, ImVec2 centre) const {
        visit_triangles(posed_scene_->get_scene(), [&](const std::array<Vec3, 3>& corners) {
            std::array<ImVec2, 3> points;
            for (const auto& [corner, point] : std::views::zip(corners, points)) {
                const std::optional<Vec2> projected = projection.project(corner - projection.camera_position);
                if (!projected) {
                    return;
                }
                point = centre + ImVec2(static_cast<float>(projected->x), static_cast<float>(projected->y));
            }
            const ImVec2 first_edge = points[1] - points[0];
            const ImVec2 second_edge = points[2] - points[0];
            const bool is_anticlockwise = first_edge.x * second_edge.y < first_edge.y * second_edge.x;
            for (std::size_t i = 0; i < points.size(); ++i) {
                ImGui::GetWindowDrawList()->AddLine(
                    points[i], points[(i + 1) % points.size()],
                    ui::colour::replace_alpha(ui::colour::highlight, is_anticlockwise ? 230 : 28),
                    ui::scale_px(1));
            }
        });
    }

    void draw_asset_details(const LoadedAsset& loaded) override {
        const auto& scene = std::get<asset::Scene>(loaded.asset.content);
        if (std::ranges::all_of(scene.meshes,
                                [](const asset::Mesh& mesh) { return mesh.morph_target_names.empty(); })) {
            return;
        }
        ui::draw_heading("Control surfaces");
        using mission::ControlInput;
        for (const auto& [name, member, minimum] : {std::tuple{"Roll", &ControlInput::roll, -1.0},
                                                    {"Pitch", &ControlInput::pitch, -1.0},
                                                    {"Yaw", &ControlInput::yaw, -1.0},
                                                    {"Air brake", &ControlInput::air_brake, 0.0}}) {
            if (double value = input_.*member; draw_labelled_slider(name, value, minimum, 1, "%.2f")) {
                input_.*member = static_cast<float>(value);
                update_pose(scene);
            }
        }
        if (ui::draw_button("Rest pose")) {
            input_ = {};
            update_pose(scene);
        }
    }

    OrbitCamera orbit_;
    mission::ControlInput input_;
    bool show_wireframe_ = false;
    std::size_t level_ = 0;
    /// Of the rest pose, so that the camera does not move with the control surfaces.
    render::BoundingSphere bounds_;
    Vec3 extent_{};
    std::size_t triangle_count_ = 0;
    render::PreparedScenePtr posed_scene_;
    render::PreparedScenePtr rendered_scene_;
    render::Camera rendered_camera_;
    gl::Texture texture_;
};

} // namespace

PanelPtr make_model_page(const PanelContext& context) {
    return std::make_unique<ModelPage>(context);
}

} // namespace ac3::view
