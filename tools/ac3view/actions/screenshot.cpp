#include "actions/actions.hpp"

#include "actions/write_task.hpp"
#include "core/typed_value.hpp"
#include "ui/controls.hpp"

#include <ac3/io/png.hpp>

#include <algorithm>
#include <array>

namespace ac3::view {
namespace {

constexpr std::array suggested_screenshot_sizes{"1280x720",  "1920x1080", "2560x1440", "3840x2160",
                                                "7680x4320", "1080x1920", "2048x2048"};

/// Returns `view` with the size in `size_text`, unless that is empty or the style has a fixed size.
TypedValue<sky::View> apply_screenshot_size(sky::View view, std::string_view size_text) {
    if (size_text.empty() || view.style == sky::Style::console) {
        return view;
    }
    return parse_typed_size(size_text).and_then([&](std::array<int, 2> size) -> TypedValue<sky::View> {
        if (std::ranges::min(size) < 1 || std::ranges::max(size) > sky::max_image_dimension) {
            return std::unexpected(
                fmt::format("width and height must be from 1 to {}", sky::max_image_dimension));
        }
        view.width = size[0];
        view.height = size[1];
        return view;
    });
}

/// Returns an error message if `size_text` is invalid.
std::string draw_screenshot_size_input(const sky::View& view, std::string& size_text) {
    const Size size = sky::get_frame_size(view);
    ui::draw_label("Size");
    ImGui::SameLine();
    if (view.style == sky::Style::console) {
        ui::draw_label(
            fmt::format("{}x{}. Select the Smooth style for another size.", size.width, size.height),
            ui::colour::text);
    } else {
        ui::draw_suggesting_input(fmt::format("{}x{}, as in the window", size.width, size.height).c_str(),
                                  size_text, suggested_screenshot_sizes);
    }
    const TypedValue<sky::View> sized_view = apply_screenshot_size(view, size_text);
    return sized_view ? "" : "Size: " + sized_view.error();
}

} // namespace

void save_screenshot(Session& session) {
    const sky::SkyPtr sky = session.get_displayed_sky();
    const sky::View view = session.camera_controller.view;
    FileRequest request{FileRequest::Kind::new_file, "Save screenshot",
                        "The current view as a PNG, without the compass and other overlays.",
                        make_file_stem(session.document->get_sky()->get_entry()) + ".png"};
    request.draw_options = [&session, view] {
        return draw_screenshot_size_input(view, session.screenshot_size_text);
    };
    request.on_accept = [&session, sky, view, source = session.document->get_source(),
                         title = request.title](const std::filesystem::path& path, bool replace) {
        const auto write_output =
            [sky, sized_view = apply_screenshot_size(view, session.screenshot_size_text).value()](
                const WriteTarget& target, io::Progress& progress) {
                const Bytes png = io::encode_png(sky::render(*sky, sized_view));
                progress.throw_if_cancelled();
                io::write_file(target.path, png, target.get_output_policy());
                return WriteResult{"Saved the screenshot"};
            };
        start_write_task(session, title, {source, path, replace}, write_output);
    };
    choose_file(session, std::move(request));
}

} // namespace ac3::view
