#pragma once

#include "model/async_value.hpp"
#include "model/camera_controller.hpp"

namespace ac3::world {
class World;
}

namespace ac3::view {

class Document;

/// The current mission's terrain and units, which are loaded on a worker thread and follow the edits.
class LiveWorld {
public:
    using WorldPtr = std::shared_ptr<const world::World>;

    /// Applies load results and edits; further calls in the same frame change nothing. When another mission
    /// has loaded and the world is enabled, it moves the camera to the player's start.
    void update(TaskRunner& tasks, const std::shared_ptr<Document>& document,
                CameraController& camera_controller);
    /// `variant_index` is below the variant count of get_world().
    void select_variant(std::size_t variant_index, CameraController& camera_controller);

    /// Null if the mission has neither terrain nor units. The previous mission's while the next one loads.
    [[nodiscard]] const WorldPtr& get_world() const { return world_; }
    /// The sky that draws get_world(), or the plain sky if that is null.
    [[nodiscard]] const sky::SkyPtr& get_sky() const { return displayed_sky_; }
    [[nodiscard]] AsyncState& get_state() { return async_value_; }

private:
    void set_world(WorldPtr world, sky::SkyPtr sky, CameraController& camera_controller);
    void move_camera_to_start(CameraController& camera_controller) const;

    std::weak_ptr<Document> document_;
    /// The key is a load counter: a document and a path can both recur with other content.
    AsyncValue<std::uint64_t, WorldPtr> async_value_;
    std::uint64_t load_count_ = 0;
    /// The mission path and the content revision of the last load that was started.
    std::optional<std::pair<std::string, std::uint64_t>> requested_content_;
    /// The inputs that `world_` and `displayed_sky_` were made from.
    std::optional<std::string> mission_path_;
    WorldPtr loaded_world_;
    sky::SkyPtr plain_sky_;

    WorldPtr world_;
    sky::SkyPtr displayed_sky_;
};

} // namespace ac3::view
