#pragma once

#include <ac3/io/size.hpp>

#include <ac3/io/image.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

struct SDL_Window;

namespace ac3::view {

/// A centred window with a current OpenGL 3.3 context. It stays hidden until its first frame is ready.
class Window {
public:
    /// The minimum size that the layout requires at scale factor 1.
    static constexpr Size minimum_size{960, 540};

    /// An unset `size` is derived from the display scale. Throws Error without a display or OpenGL 3.3.
    explicit Window(std::optional<Size> size);

    [[nodiscard]] SDL_Window* get_handle() const { return window_.get(); }
    [[nodiscard]] void* get_context() const { return context_.get(); }
    /// The size outside full-screen mode, in screen coordinates.
    [[nodiscard]] Size get_windowed_size() const { return size_before_full_screen_.value_or(get_size()); }
    [[nodiscard]] Size get_pixel_size() const;
    /// Physical pixels per logical pixel.
    [[nodiscard]] float get_scale_factor() const;

    void set_title(const std::string& title);
    void set_full_screen(bool is_full_screen);
    void set_icon(io::Image icon);
    void present();

private:
    /// In screen coordinates, which span several pixels on some high-DPI displays.
    [[nodiscard]] Size get_size() const;

    std::shared_ptr<void> video_;
    std::shared_ptr<SDL_Window> window_;
    std::shared_ptr<void> context_;
    std::string title_;
    /// Set only in full-screen mode.
    std::optional<Size> size_before_full_screen_;
    bool is_shown_ = false;
};

/// Unblocks Gui::wait_for_event() on the main thread. Thread-safe.
void wake_main_thread();
/// The per-user settings directory, or an empty path if it cannot be created.
[[nodiscard]] std::filesystem::path get_settings_directory();
void show_message_box(const std::string& message);

} // namespace ac3::view
