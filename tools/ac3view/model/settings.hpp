#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace ac3::view {

/// Persisted in settings.json.
struct Settings {
    static constexpr std::size_t max_recent_count = 10;
    static constexpr float min_zoom = 0.75F;
    static constexpr float max_zoom = 3;

    /// 0 until the window has been open once.
    int window_width = 0;
    int window_height = 0;
    /// The interface scale, relative to the display density.
    float zoom = 1;
    /// In unscaled pixels.
    float left_width = 280;
    float right_width = 330;
    bool show_sidebars = true;
    /// Most recent first. Each element is a source path followed by its PWADs or mods.
    std::vector<std::vector<std::filesystem::path>> recent_sources;
    /// The layout files that were chosen in the window, by absolute source path. The demo's path is empty.
    std::map<std::filesystem::path, std::vector<std::filesystem::path>> layout_files;
    /// Why the file could not be read, or empty. Not persisted.
    std::string load_error;

    void add_recent_source(std::vector<std::filesystem::path> files);
};

/// Missing or invalid settings keep their default values.
[[nodiscard]] Settings load_settings(const std::filesystem::path& directory);
/// Keeps a file that does not parse, so that the user can correct it.
/// Errors are logged, not thrown: the viewer works without saved settings.
void save_settings(const Settings& settings, const std::filesystem::path& directory);

} // namespace ac3::view
