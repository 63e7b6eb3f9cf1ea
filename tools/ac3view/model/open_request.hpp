#pragma once

#include "model/mod_monitor.hpp"
#include <ac3/jobs/live_sky.hpp>

namespace ac3::view {

struct OpenRequest {
    /// Empty for the demo.
    std::filesystem::path path;
    source::OpenOptions options;
    /// The argument of `-m`. Empty selects the first mission.
    std::string mission;
    /// The arguments of `--with`: PWADs for a WAD, and otherwise mods.
    std::vector<std::filesystem::path> addition_paths;
    mod::EditOptions edit_options;
    /// The arguments of `--layout`.
    std::vector<std::filesystem::path> layout_paths;

    /// `files[0]` is the source and the rest are additions. `files` must not be empty.
    [[nodiscard]] static OpenRequest create_from_files(std::span<const std::filesystem::path> files);
    [[nodiscard]] std::vector<std::filesystem::path> get_files() const;
    [[nodiscard]] bool is_demo() const { return path.empty(); }
    /// The file names of the source and its additions, for titles.
    [[nodiscard]] std::string get_display_name() const;
};

/// A source with only the data loaded that the first frame needs.
struct OpenedSource {
    OpenRequest request;
    std::shared_ptr<const source::Source> source;
    /// Empty if the source has no sky.
    std::optional<source::SkyEntry> initial_entry;
    /// Null if there is no initial_entry or its data is corrupt.
    std::shared_ptr<jobs::LiveSky> initial_sky;
    /// Null if there are no mods.
    std::shared_ptr<ModLoader> mod_loader;
    ModState mod_state;
};

/// Returns `path` as absolute and normal, without a trailing separator. An empty path stays empty.
[[nodiscard]] std::filesystem::path make_absolute_path(const std::filesystem::path& path);

[[nodiscard]] OpenedSource open_source(const OpenRequest& request, io::Progress& progress);
[[nodiscard]] OpenedSource load_initial_sky(const OpenRequest& request, source::Source source,
                                            io::Progress& progress);

} // namespace ac3::view
