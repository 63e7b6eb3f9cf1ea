#pragma once

#include "app.hpp"
#include "bench/timing.hpp"

#include <glad/gl.h>

#include <filesystem>
#include <functional>

namespace ac3::bench {

/// The viewer's window in this process. Requires a display.
struct InProcessViewer {
    static constexpr Size window_size{1280, 720};

    view::Session session;
    view::App app{session, window_size, 1};

    /// Opens `disc` with empty caches, and waits until the window is idle.
    void open_disc(const std::filesystem::path& disc) {
        io::Progress progress;
        session.page = view::Page::sky;
        session.document =
            std::make_shared<view::Document>(session.tasks, view::open_source({disc}, progress));
        run_until_idle();
    }

    void run_until_idle() {
        for (int idle_frame_count = 0; idle_frame_count < 3;
             idle_frame_count = session.tasks.is_busy() ? 0 : idle_frame_count + 1) {
            session.tasks.wait_for_tasks(std::chrono::seconds(1));
            app.run_frame();
        }
    }

    /// Queues the press and the release of `chord`.
    static void push_key_events(view::KeyChord chord) {
        for (const SDL_EventType type : {SDL_KEYDOWN, SDL_KEYUP}) {
            SDL_Event event{.key = {.type = type, .keysym = {.sym = chord.key}}};
            event.key.keysym.mod = chord.ctrl && type == SDL_KEYDOWN ? KMOD_LCTRL : KMOD_NONE;
            SDL_PushEvent(&event);
        }
    }

    /// Runs the event loop until it has presented a frame for which `condition` holds.
    [[nodiscard]] double measure_until_presented_ms(const std::function<bool()>& condition) {
        return measure_milliseconds([&] {
            for (app.run_frame(); !condition(); app.run_frame()) {
                SDL_WaitEventTimeout(nullptr, 100);
            }
            glFinish();
        });
    }

    /// The time to present one frame in which the camera has turned.
    [[nodiscard]] double measure_turning_frame_ms() {
        session.camera_controller.view.camera.heading += 0.1;
        return measure_until_presented_ms([] { return true; });
    }

    /// Times from a press of the right arrow key to the frame with the terrain of the mission `step` entries
    /// later. The key selects that mission because the gallery's filter is set to its label.
    [[nodiscard]] double measure_mission_change_ms(std::size_t step) {
        view::Document& document = *session.document;
        const source::SkyEntry& target =
            document.get_skies()[(document.get_mission_index() + step) % document.get_skies().size()];
        document.mission_filter = target.label;
        run_until_idle();
        push_key_events({SDLK_RIGHT});
        return measure_until_presented_ms([&] {
            return app.get_displayed_sky()->get_entry().key == target.key &&
                   !session.live_world.get_state().is_running();
        });
    }
};

} // namespace ac3::bench
