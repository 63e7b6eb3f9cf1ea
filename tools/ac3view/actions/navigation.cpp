#include "actions/actions.hpp"

namespace ac3::view {

void go_to_node(Session& session, const std::string& path) {
    const auto run_task = [&session, document = session.document.get(),
                           root = session.document->get_source()->root,
                           path](io::Progress&) -> CompletionCallback {
        return [&session, document, resolved_path = io::find_node(root, path)->get_path()] {
            if (session.document.get() == document) {
                document->select_node(resolved_path);
            }
        };
    };
    session.find_task = session.tasks.start_task(
        "Finding", run_task, [&session](const std::string& message) { session.set_status(message); });
}

void look_at_sun(Session& session) {
    if (const std::optional<render::Direction> sun =
            session.document->get_sky()->get_sky()->get_sun_direction()) {
        session.camera_controller.look_at(*sun);
    }
}

} // namespace ac3::view
