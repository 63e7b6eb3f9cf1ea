#pragma once

#include "model/session.hpp"
#include "ui/controls.hpp"
#include "world/pick.hpp"

namespace ac3::view {

/// Names the unit or tile that was clicked in the sky view, and links to its nodes.
class PickCard {
public:
    /// Hides the card if `point`, in the pixels of the session's view, shows only sky.
    void pick_point(Session& session, sky::ScreenPoint point);
    /// `pixel_scale` is the screen pixels for each pixel of the view.
    void draw(Session& session, const ImRect& viewport, float pixel_scale);

private:
    void draw_content(Session& session, const world::PickResult& result);

    std::optional<world::PickResult> result_;
    /// Identifies the mission content that `result_` refers to. Never dereferenced.
    const mission::MissionContent* content_ = nullptr;
};

} // namespace ac3::view
