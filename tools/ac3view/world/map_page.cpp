#include "panels/panel.hpp"

#include "core/text.hpp"
#include "platform/log.hpp"
#include "ui/images.hpp"
#include "world/map_canvas.hpp"
#include "world/mission_widgets.hpp"

#include <glm/common.hpp>

namespace ac3::view {
namespace {

constexpr int max_map_image_side = 2048;

struct RenderedMap {
    world::WorldPtr world;
    world::MapTransform transform;
    io::Image image;
    std::vector<mission::Route> routes;
    std::optional<mission::MissionArea> area;
};

RenderedMap render_map(const world::WorldPtr& world, bool is_whole_map, const io::Progress& progress) {
    RenderedMap map{world};
    map.transform = world::fit_map(is_whole_map ? world::whole_map : world::get_default_cells(*world),
                                   max_map_image_side);
    map.image = world::render_terrain_map(*world, map.transform, progress);
    if (const mission::ScriptVariant* variant = world->get_variant()) {
        map.routes = mission::get_routes(*variant);
        map.area = mission::get_mission_area(*variant);
    }
    return map;
}

class MapPage final : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        const world::WorldPtr world = session.get_displayed_world();
        if (!world) {
            map_.reset();
            draw_empty_state();
            return;
        }
        load_map(world);
        draw_toolbar();
        if (!map_) {
            ui::draw_pending_state(async_value_);
            return;
        }
        canvas_.begin_frame(map_->transform);
        const bool is_hovered = ImGui::IsItemHovered();
        handle_mouse();
        ImGui::PushClipRect(canvas_.get_area().Min, canvas_.get_area().Max, true);
        draw_layers();
        const Vec3 position = canvas_.convert_to_world(ImGui::GetIO().MousePos);
        ui::draw_badge(canvas_.get_area().GetBL() + ui::scale_px(10, -10),
                       is_hovered ? fmt::format("East {:.0f}    North {:.0f}", position.x, position.z)
                                  : "North is up. A click moves the camera.",
                       {0, 1});
        ImGui::PopClipRect();
    }

    void draw_details() override {
        if (!map_) {
            return;
        }
        draw_sky_preview(session, renderer, preview_canvas_);
        draw_variant_selector(session);
        const std::span<const mission::Unit> units = map_->world->get_units();
        if (const auto unit = std::ranges::find(units, selected_unit_id_, &mission::Unit::id);
            unit != units.end()) {
            draw_unit_details(*unit);
        }
        ui::draw_heading(format_count(units.size(), "unit"));
        if (ImGui::BeginTable("units", 1, ImGuiTableFlags_ScrollY | ImGuiTableFlags_PadOuterX)) {
            ui::draw_visible_rows(units.size(), [&](std::size_t index) { draw_unit_row(units[index]); });
            ImGui::EndTable();
        }
    }

private:
    void draw_empty_state() {
        AsyncState& state = session.live_world.get_state();
        if (document.get_sky() == nullptr) {
            ui::draw_placeholder(document.get_no_sky_reason());
        } else if (state.is_running() || !state.get_error().empty()) {
            ui::draw_pending_state(state);
        } else {
            ui::draw_placeholder("There is no terrain and no unit under this sky.");
        }
    }

    void load_map(const world::WorldPtr& world) {
        async_value_.get_or_load(session.tasks, {world, shows_whole_map_}, "Drawing the map",
                                 [world, is_whole_map = shows_whole_map_](io::Progress& progress) {
                                     return render_map(world, is_whole_map, progress);
                                 });
        const std::shared_ptr<RenderedMap> previous = std::exchange(map_, async_value_.get_value());
        if (!map_ || map_ == previous) {
            return;
        }
        texture_ = gl::Texture(map_->image, gl::Filter::nearest);
        if (!previous || previous->transform.cells != map_->transform.cells) {
            canvas_.reset_to_fit();
        }
        if (previous && &previous->world->get_content() != &map_->world->get_content()) {
            selected_unit_id_.reset();
        }
    }

    void draw_toolbar() {
        ui::draw_toggle("Units", shows_units_, "Arrows are aircraft, and squares are ground units and ships");
        ImGui::SameLine(0, ui::scale_px(2));
        ui::draw_toggle("Routes", shows_routes_, "The paths and tracks of the script");
        ImGui::SameLine(0, ui::scale_px(2));
        ui::draw_toggle("Area", shows_area_, "The boundary of the mission area");
        for (const mission::Side side :
             {mission::Side::friendly, mission::Side::enemy, mission::Side::neutral}) {
            ui::continue_line(ui::measure_text(mission::get_side_name(side)).x);
            ui::draw_label(mission::get_side_name(side), get_side_imgui_colour(side));
        }
        const float width =
            ui::measure_button_width("Whole map") + ui::measure_button_width("Fit") + ui::scale_px(8);
        ui::continue_line(width);
        ui::align_right(width);
        ui::draw_toggle("Whole map", shows_whole_map_, "Every cell, also outside the mission area");
        ImGui::SameLine();
        if (ui::draw_button("Fit", "The wheel zooms and a drag moves the map. This undoes both.")) {
            canvas_.reset_to_fit();
        }
    }

    [[nodiscard]] const mission::Unit* find_unit_at(ImVec2 point) const {
        const mission::Unit* nearest = nullptr;
        float min_squared_distance = ui::scale_px(8) * ui::scale_px(8);
        for (const mission::Unit& unit : map_->world->get_units()) {
            const float squared_distance = ImLengthSqr(canvas_.convert_to_screen(unit.pose.position) - point);
            if (shows_units_ && unit.has_position() && squared_distance < min_squared_distance) {
                min_squared_distance = squared_distance;
                nearest = &unit;
            }
        }
        return nearest;
    }

    void handle_mouse() {
        const ImVec2 mouse_position = ImGui::GetIO().MousePos;
        const mission::Unit* unit = ImGui::IsItemHovered() ? find_unit_at(mouse_position) : nullptr;
        if (unit != nullptr) {
            ui::show_tooltip(world::format_unit_name(*unit));
        }
        if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
            session.page = Page::sky;
        }
        if (!is_item_clicked_without_drag()) {
            return;
        }
        if (unit != nullptr) {
            select_unit(*unit);
        } else {
            const Vec3 position = glm::clamp(canvas_.convert_to_world(mouse_position), -sky::max_coordinate,
                                             sky::max_coordinate);
            camera_.east = position.x;
            camera_.north = position.z;
        }
    }

    /// Also moves the camera to look down on `unit` from behind and to one side.
    void select_unit(const mission::Unit& unit) {
        selected_unit_id_ = unit.id;
        log_event("picked", world::format_unit_name(unit));
        if (!unit.has_position()) {
            return;
        }
        const Vec3& position = unit.pose.position;
        camera_ = {.east = position.x, .north = position.z, .altitude = -position.y, .fov = camera_.fov};
        session.camera_controller.look_at({unit.pose.heading_degrees + 35, -20});
        camera_.move_forward(unit.is_aircraft ? -300 : -1500);
    }

    void draw_layers() const {
        canvas_.draw_terrain(texture_, map_->transform);
        if (shows_area_ && map_->area) {
            canvas_.draw_mission_area(*map_->area);
        }
        for (const mission::Route& route : shows_routes_ ? map_->routes : std::span<const mission::Route>()) {
            canvas_.draw_route(route,
                               std::ranges::contains(route.unit_ids, selected_unit_id_.value_or(SIZE_MAX)));
        }
        for (const mission::Unit& unit : map_->world->get_units()) {
            if (shows_units_ && unit.has_position()) {
                canvas_.draw_unit(unit, unit.id == selected_unit_id_);
            }
        }
        if (const std::optional<render::Camera> start = map_->world->get_start_camera()) {
            canvas_.draw_start(*start);
        }
        canvas_.draw_camera(camera_, session.camera_controller.get_fov());
        canvas_.draw_scale_bar();
    }

    void draw_unit_details(const mission::Unit& unit) {
        const Vec3& position = unit.pose.position;
        ui::draw_heading(world::format_unit_name(unit));
        ui::draw_property("Position", unit.has_position() ? fmt::format("{:.0f}, {:.0f}, {:.0f}", position.x,
                                                                        position.y, position.z)
                                                          : "set by the script");
        ui::draw_property("Heading", fmt::format("{:.0f}°", unit.pose.heading_degrees));
        ui::draw_property("Health", unit.health ? std::to_string(*unit.health) : "unknown");
        const std::optional<mission::ModelReference> model = map_->world->get_content().find_unit_model(unit);
        if (ui::draw_button("Show the model", {}, model.has_value()) && model) {
            session.reveal_node(map_->world->get_model_path(*model), Page::model);
        }
    }

    void draw_unit_row(const mission::Unit& unit) {
        ImGui::TableNextColumn();
        if (ui::draw_selectable_row(unit.id, unit.id == selected_unit_id_)) {
            select_unit(unit);
        }
        const Rgb colour = world::get_side_colour(unit.side);
        ui::draw_swatch({colour.r, colour.g, colour.b});
        ui::draw_text(world::format_unit_name(unit),
                      unit.has_position() ? ui::colour::text : ui::colour::dim);
    }

    render::Camera& camera_ = session.camera_controller.view.camera;
    AsyncValue<std::pair<world::WorldPtr, bool>, RenderedMap> async_value_;
    std::shared_ptr<RenderedMap> map_;
    gl::Texture texture_;
    MapCanvas canvas_;
    gl::SkyCanvas preview_canvas_;
    std::optional<std::size_t> selected_unit_id_;
    bool shows_units_ = true;
    bool shows_routes_ = true;
    bool shows_area_ = true;
    bool shows_whole_map_ = false;
};

} // namespace

PanelPtr make_map_page(const PanelContext& context) {
    return std::make_unique<MapPage>(context);
}

} // namespace ac3::view
