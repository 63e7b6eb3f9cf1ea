#include "platform/window.hpp"

#include "core/text.hpp"
#include "platform/log.hpp"
#include <ac3/core/error.hpp>

#include <SDL.h>
#include <glad/gl.h>

#include <algorithm>
#include <cmath>

namespace ac3::view {
namespace {

constexpr Size default_window_size{1280, 720};
constexpr std::string_view headless_hint = "`ac3tool sky render` renders skies without a window";

std::shared_ptr<void> initialise_video() {
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_AWARENESS, "permonitorv2");
    const bool initialised = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    std::shared_ptr<void> video(nullptr, [](void*) { SDL_Quit(); });
    // Without a display SDL falls back to a headless driver. Accept one only if SDL_VIDEODRIVER selects it.
    const std::string_view driver = initialised ? SDL_GetCurrentVideoDriver() : "";
    const bool is_headless_driver = driver == "offscreen" || driver == "dummy" || driver == "evdev";
    const char* requested_driver = SDL_GetHint(SDL_HINT_VIDEODRIVER);
    if (!initialised || (is_headless_driver && (requested_driver == nullptr || driver != requested_driver))) {
        throw Error(
            "cannot open a window: no display is available. Run ac3view on a desktop, or set DISPLAY; {}",
            headless_hint);
    }
    return video;
}

[[noreturn]] void throw_opengl_error() {
    throw Error("the viewer needs OpenGL 3.3, which this display does not support ({}). Update the graphics "
                "driver, or install Mesa's (libgl1-mesa-dri); {}",
                SDL_GetError(), headless_hint);
}

/// A multiple of 0.25, at least 1. Displays often misreport their DPI, so the resolution also raises it.
float get_display_scale(int display_index) {
    float dots_per_inch = 0;
    SDL_Rect bounds{};
    SDL_GetDisplayDPI(display_index, nullptr, &dots_per_inch, nullptr);
    SDL_GetDisplayBounds(display_index, &bounds);
    const float shorter_side = std::min(bounds.w, bounds.h);
    const float scale_factor = std::min(std::max(dots_per_inch / 96, shorter_side / 1080),
                                        shorter_side / default_window_size.height);
    return std::max(1.0F, std::floor(scale_factor * 4) / 4);
}

Size fit_size_to_display(std::optional<Size> requested_size) {
    const float scale_factor = get_display_scale(0);
    const Size size =
        requested_size.value_or(Size{static_cast<int>(default_window_size.width * scale_factor),
                                     static_cast<int>(default_window_size.height * scale_factor)});
    SDL_Rect usable_bounds{0, 0, size.width, size.height};
    SDL_GetDisplayUsableBounds(0, &usable_bounds);
    return {std::max(Window::minimum_size.width, std::min(size.width, usable_bounds.w)),
            std::max(Window::minimum_size.height, std::min(size.height, usable_bounds.h))};
}

} // namespace

Window::Window(std::optional<Size> size) : video_(initialise_video()) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    const auto [width, height] = fit_size_to_display(size);
    constexpr Uint32 flags =
        SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN;
    SDL_Window* window =
        SDL_CreateWindow("ac3view", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height, flags);
    if (window == nullptr) {
        throw_opengl_error();
    }
    window_.reset(window, SDL_DestroyWindow);
    context_.reset(SDL_GL_CreateContext(window), SDL_GL_DeleteContext);
    if (!context_ ||
        gladLoadGL(reinterpret_cast<GLADloadfunc>(SDL_GL_GetProcAddress)) < GLAD_MAKE_VERSION(3, 3)) {
        throw_opengl_error();
    }
    SDL_SetWindowMinimumSize(window, minimum_size.width, minimum_size.height);
    SDL_GL_SetSwapInterval(1);
    log_event("graphics", reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
}

Size Window::get_size() const {
    Size size;
    SDL_GetWindowSize(get_handle(), &size.width, &size.height);
    return size;
}

Size Window::get_pixel_size() const {
    Size size;
    SDL_GL_GetDrawableSize(get_handle(), &size.width, &size.height);
    return size;
}

float Window::get_scale_factor() const {
    const float pixels_per_unit = static_cast<float>(get_pixel_size().width) / std::max(1, get_size().width);
    return pixels_per_unit > 1 ? pixels_per_unit : get_display_scale(SDL_GetWindowDisplayIndex(get_handle()));
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) {
        SDL_SetWindowTitle(get_handle(), title.c_str());
    }
}

void Window::set_full_screen(bool is_full_screen) {
    if (is_full_screen == size_before_full_screen_.has_value()) {
        return;
    }
    size_before_full_screen_ = is_full_screen ? std::optional(get_size()) : std::nullopt;
    const bool is_applied =
        SDL_SetWindowFullscreen(get_handle(), is_full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) == 0;
    log_event("full screen", !is_applied ? SDL_GetError() : is_full_screen ? "on" : "off");
}

void Window::set_icon(io::Image icon) {
    SDL_Surface* surface =
        SDL_CreateRGBSurfaceWithFormatFrom(icon.pixels.data(), icon.width, icon.height, 32,
                                           icon.width * sizeof(io::Rgba), SDL_PIXELFORMAT_RGBA32);
    SDL_SetWindowIcon(get_handle(), surface);
    SDL_FreeSurface(surface);
}

void Window::present() {
    if (!std::exchange(is_shown_, true)) {
        SDL_ShowWindow(get_handle());
    }
    SDL_GL_SwapWindow(get_handle());
}

void wake_main_thread() {
    SDL_Event event{.type = SDL_USEREVENT};
    SDL_PushEvent(&event);
}

std::filesystem::path get_settings_directory() {
    const std::unique_ptr<char, decltype(&SDL_free)> directory(SDL_GetPrefPath("", "ac3view"), SDL_free);
    return directory ? convert_utf8_to_path(directory.get()) : std::filesystem::path();
}

void show_message_box(const std::string& message) {
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "ac3view", message.c_str(), nullptr);
}

} // namespace ac3::view
