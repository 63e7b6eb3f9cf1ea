#include "ac3view/viewer.hpp"

#include "app.hpp"
#include "cli/view_arguments.hpp"
#include "gl/sky_canvas.hpp"

#include <catch2/catch.hpp>

#include <thread>

using namespace ac3;
using namespace ac3::test;

TEST_CASE("OpenGL and the software rasteriser agree on every demo sky") {
    const test::VirtualDisplay display;
    const view::Window window(std::nullopt);
    view::gl::Renderer renderer;
    view::gl::SkyCanvas canvas;
    io::Progress progress;
    const auto source = view::open_source({}, progress).source;
    const std::vector<source::SkyEntry> entries = source->skies->list().skies;
    REQUIRE(entries.size() >= 9);
    for (const source::SkyEntry& entry : entries) {
        const sky::SkyPtr sky = source->skies->open(entry);
        const double sun_heading = sky::default_view(*sky).camera.heading;
        const std::array<sky::View, 6> views{
            {{.camera = {sun_heading}},
             {.camera = {sun_heading}, .style = sky::Style::dome},
             {.camera = {sun_heading + 20, 25, 200}, .time = 7, .stored_sky = true},
             {.camera = {.pitch = 90, .altitude = 0}},
             {.camera = {.pitch = -90, .altitude = 80'000}},
             {.camera = {.heading = sun_heading + 150, .pitch = -10, .fov = 120}, .foreground = true}}};
        for (sky::View view : views) {
            view.width = 480;
            view.height = 270;
            CAPTURE(entry.label, cli::format_render_arguments(view));
            CHECK(compute_mean_error(canvas.draw(renderer, sky, view).read_pixels(),
                                     sky::render(*sky, view)) < 1);
        }
    }
}

TEST_CASE("A file that is dropped on the window opens") {
    const DesktopFixture desktop;
    view::Session session;
    view::App app(session, std::nullopt, 1);
    // xdotool cannot drag between programs, so push the events that SDL generates for a file drop.
    SDL_Event file{.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(desktop.get_demo_disc().c_str())}};
    SDL_Event end{.type = SDL_DROPCOMPLETE};
    SDL_PushEvent(&file);
    SDL_PushEvent(&end);
    wait_until("its first sky", [&] {
        app.run_frame();
        return app.get_displayed_sky() != nullptr;
    });
    CHECK(session.document->get_request().path == desktop.get_demo_disc());
}

TEST_CASE("Invalid settings load as the defaults and are kept, and out-of-range settings are clamped") {
    const TemporaryDirectory directory;
    for (const char* invalid_json :
         {"", "{\"zoom\": 2", "[1, 2]", "null", "\xFF\xFE", R"({"zoom": "big", "recent": 3})",
          R"({"recent": [[]], "sidebars": 0})"}) {
        CAPTURE(invalid_json);
        directory.write_file("settings.json", invalid_json);
        const view::Settings settings = view::load_settings(directory.get_path());
        CHECK(settings.zoom == 1);
        CHECK(settings.show_sidebars);
        CHECK(settings.recent_sources.empty());
        view::save_settings({}, directory.get_path());
        CHECK(read_text(directory / "settings.json") == invalid_json);
    }
    directory.write_file("settings.json", std::string(100'000, '['));
    CHECK(view::load_settings(directory.get_path()).zoom == 1);

    directory.write_file("settings.json", "\xEF\xBB\xBF{\r\n\"zoom\": 1e30, \"window_width\": -5}\r\n");
    CHECK(view::load_settings(directory.get_path()).zoom == view::Settings::max_zoom);
    CHECK(view::load_settings(directory.get_path()).window_width == 0);
}

TEST_CASE("Recent files are stored newest first, without duplicates") {
    const TemporaryDirectory directory;
    view::Settings settings;
    for (const char* name : {"空.cue", "b.cue", "空.cue"}) {
        settings.add_recent_source({directory / name});
    }
    view::save_settings(settings, directory.get_path());
    CHECK(view::load_settings(directory.get_path()).recent_sources ==
          decltype(settings.recent_sources){{directory / "空.cue"}, {directory / "b.cue"}});
}

TEST_CASE("A cancelled task invokes its error callback, and a destroyed task does not") {
    view::TaskRunner tasks([] {});
    std::vector<std::string> messages;
    const auto record_message = [&](const std::string& message) { messages.push_back(message); };
    const view::TaskFunction infinite_loop = [](io::Progress& progress) -> view::CompletionCallback {
        while (true) {
            progress.advance();
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    };
    static_cast<void>(tasks.start_task("Dropped", infinite_loop, record_message));
    const view::TaskHandle retained_task = tasks.start_task("Kept", infinite_loop, record_message);
    wait_until("the task to be shown", [&] { return tasks.get_displayed_task() != nullptr; });
    CHECK(tasks.get_displayed_task()->title == "Kept");
    tasks.get_displayed_task()->progress.cancel();
    wait_until("both tasks to finish", [&] {
        tasks.dispatch_results();
        return !tasks.is_busy();
    });
    CHECK(messages == std::vector<std::string>{"cancelled"});
    CHECK(!retained_task.is_running());
}
