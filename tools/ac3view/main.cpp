#include "actions/actions.hpp"
#include "app.hpp"
#include "cli/option_references.hpp"
#include "cli/program.hpp"
#include "core/text.hpp"
#include "disc/track.hpp"
#include "platform/log.hpp"

namespace ac3::view {
namespace {

struct Arguments {
    OpenRequest request;
    std::optional<Size> size;
    std::optional<float> scale;
    bool verbose = false;
    bool message_box = false;
};

Size parse_window_size(const std::string& text) {
    const auto [width, height] = cli::parse_size(text);
    constexpr Size minimum = Window::minimum_size;
    if (width < minimum.width || height < minimum.height ||
        std::max(width, height) > sky::max_image_dimension) {
        throw UsageError("window size '{0}' is outside the range from {1}x{2} to {3}x{3}", text,
                         minimum.width, minimum.height, sky::max_image_dimension);
    }
    return {width, height};
}

cli::Usage make_usage(Arguments& arguments) {
    OpenRequest& request = arguments.request;
    return {
        "ac3view",
        "Explore an Ace Combat 3 disc, fly through its skies, and change them",
        "SOURCE is a disc image (cue, bin, iso or chd), ACE.BPH or ACE.BPB or their directory, one record "
        "or container, a ULZ, TIM or sky file, a WAD or a PNG. The default is the generated demo. F1 lists "
        "the shortcuts.",
        {cli::make_positional("SOURCE", request.path, "The file or directory to open"),
         cli::make_option("-m,--mission", "M", request.mission,
                          "The initial sky: a record number, a title or a map"),
         cli::make_option("--with", "MOD", request.addition_paths,
                          "Show this mod directory, zipped mod or PWAD on top of the source. Edits are saved "
                          "to the last mod"),
         cli::make_option("--layout", "FILE", request.layout_paths,
                          "Describe nodes with the structs of this C header"),
         cli::make_flag("--ignore-edc", request.options.ignore_edc, "Read sectors whose EDC is wrong"),
         cli::make_flag("--disc-files", request.options.disc_files,
                        "Show the disc's files instead of its archive"),
         {"--size", "WxH", "The window size in pixels",
          [&](const std::string& text) { arguments.size = parse_window_size(text); }},
         {"--scale", "PERCENT", "The interface scale (75 to 400); overrides the display's scale",
          [&](const std::string& text) {
              arguments.scale = cli::parse_bounded_integer(
                                    text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)), 75, 400) /
                                100.0F;
          }},
         cli::make_flag("--verbose", arguments.verbose, "Log window events to standard error"),
         cli::make_flag("--message-box", arguments.message_box,
                        "Also show start-up errors in a message box")},
        {"ac3view", "ac3view game.cue -m 12", "ac3view game.cue --with my-mod",
         "ac3view doom2.wad --with mod.wad -m MAP12"}};
}

void run_viewer(const Arguments& arguments) {
    using namespace std::chrono_literals;
    const std::filesystem::path settings_path = get_settings_directory();
    Session session{load_settings(settings_path)};
    start_open_task(session, arguments.request, [&](const std::string& message) {
        if (disc::is_edc_error(message)) {
            report_open_failure(session, arguments.request, message);
        } else if (message != Cancelled().what()) {
            throw Error("{}", message);
        }
    });
    // Wait before creating the window, so that a source that fails quickly never shows one.
    session.tasks.wait_for_tasks(arguments.request.is_demo() ? 0ms : 500ms);
    session.tasks.dispatch_results();
    App(session, arguments.size, arguments.scale, settings_path).run();
    save_settings(session.settings, settings_path);
}

} // namespace
} // namespace ac3::view

int main(int argc, char** argv) {
    using namespace ac3;
    view::Arguments arguments;
    try {
        if (const std::optional<int> status =
                cli::parse_arguments({view::make_usage(arguments)}, argc, argv).exit_status) {
            return *status;
        }
        if (arguments.verbose) {
            view::enable_log();
        }
        view::run_viewer(arguments);
        return cli::exit_success;
    } catch (const std::exception& error) {
        const std::string message = cli::translate_option_references(error.what());
        std::fprintf(stderr, "ac3view: %s\n", message.c_str());
        if (arguments.message_box) {
            view::show_message_box(message);
        }
        return cli::exit_failure;
    }
}
