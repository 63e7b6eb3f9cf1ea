#include "model/live_world.hpp"

#include "model/document.hpp"
#include "platform/log.hpp"
#include "world/world.hpp"

namespace ac3::view {
namespace {

/// Ignores the sky and cloud files, whose edits World::copy_with_mission() applies without a reload.
std::uint64_t get_content_revision(const Document& document, const jobs::LiveSky& live_sky) {
    std::uint64_t revision = 0;
    for (std::size_t slot = 0; slot < mission::slot_count; ++slot) {
        if (slot != mission::sky_slot && slot != mission::cloud_file_slot) {
            revision = std::max(revision, document.edits.get_revision(io::join_node_path(
                                              live_sky.get_entry().path, io::format_slot_name(slot))));
        }
    }
    return revision;
}

} // namespace

void LiveWorld::update(TaskRunner& tasks, const std::shared_ptr<Document>& document,
                       CameraController& camera_controller) {
    const jobs::LiveSky* live_sky = document ? document->get_sky() : nullptr;
    if (std::exchange(document_, document).lock() != document || live_sky == nullptr) {
        requested_content_.reset();
        mission_path_.reset();
        loaded_world_.reset();
        const bool had_start = camera_controller.start_camera.has_value();
        set_world(nullptr, live_sky != nullptr ? live_sky->get_sky() : nullptr, camera_controller);
        if (had_start && displayed_sky_) {
            camera_controller.reset_camera(*displayed_sky_);
        }
    }
    if (live_sky == nullptr) {
        return;
    }
    const std::optional<mission::Mission>& mission = live_sky->get_mission();
    if (!mission) {
        set_world(nullptr, live_sky->get_sky(), camera_controller);
        return;
    }
    const std::string& path = live_sky->get_entry().path;
    const std::pair content{path, get_content_revision(*document, *live_sky)};
    load_count_ += std::exchange(requested_content_, content) != content ? 1 : 0;
    const WorldPtr* result = async_value_.get_or_load(
        tasks, load_count_, "Loading the terrain",
        [source = document->get_edited_source(), path, mission = *mission](io::Progress&) {
            const WorldPtr loaded = world::load_world(*io::find_node(source->root, path), mission);
            return loaded->has_terrain() || !loaded->get_units().empty() ? loaded : nullptr;
        });
    const bool is_new_mission = mission_path_ != path;
    if (is_new_mission && async_value_.is_running()) {
        if (!world_) {
            set_world(nullptr, live_sky->get_sky(), camera_controller);
        }
        return;
    }
    WorldPtr world = world_;
    if (const WorldPtr loaded = result != nullptr ? *result : nullptr;
        std::exchange(loaded_world_, loaded) != loaded) {
        const std::size_t variant_index = world_ && !is_new_mission ? world_->get_variant_index() : 0;
        const bool keeps_variant =
            loaded && variant_index > 0 && variant_index < loaded->get_content().script.variants.size();
        world = keeps_variant ? loaded->copy_with_variant(variant_index) : loaded;
        log_event("world", loaded ? path : "none");
    }
    if (world != world_ || plain_sky_ != live_sky->get_sky()) {
        set_world(world ? world->copy_with_mission(*mission) : nullptr, live_sky->get_sky(),
                  camera_controller);
    }
    if (is_new_mission) {
        mission_path_ = path;
        move_camera_to_start(camera_controller);
    }
}

void LiveWorld::select_variant(std::size_t variant_index, CameraController& camera_controller) {
    set_world(world_->copy_with_variant(variant_index), plain_sky_, camera_controller);
    move_camera_to_start(camera_controller);
}

void LiveWorld::set_world(WorldPtr world, sky::SkyPtr sky, CameraController& camera_controller) {
    world_ = std::move(world);
    plain_sky_ = std::move(sky);
    displayed_sky_ = world_ ? world::combine_with_sky(world_, plain_sky_) : plain_sky_;
    camera_controller.start_camera = world_ ? world_->get_start_camera() : std::nullopt;
}

void LiveWorld::move_camera_to_start(CameraController& camera_controller) const {
    if (camera_controller.start_camera && camera_controller.is_world_enabled()) {
        render::Camera& camera = camera_controller.view.camera;
        const std::optional<double> fov = camera.fov;
        camera = *camera_controller.start_camera;
        camera.fov = fov;
    }
}

} // namespace ac3::view
