#include "model/open_request.hpp"

#include "core/text.hpp"
#include "demo/demo.hpp"

namespace ac3::view {
namespace {

source::Source open_demo(io::Progress& progress) {
    const demo::Archive demo = demo::make_archive({}, progress);
    return source::open_archive({demo.index, io::open_memory(demo.body)}, mission::parse_titles(demo.titles));
}

/// Applies PWADs but not mods, which the document keeps apart so that it can reload them.
source::Source open_unedited_source(const OpenRequest& request, io::Progress& progress) {
    if (request.is_demo()) {
        return open_demo(progress);
    }
    source::Source source = source::open(request.path, request.options, progress);
    if (request.addition_paths.empty() || mod::is_patchable(source)) {
        return source;
    }
    return mod::open_with_mods(request.path, request.addition_paths, request.options, {}, progress);
}

std::optional<source::SkyEntry> find_initial_sky(const source::Source& source, const std::string& mission,
                                                 io::Progress& progress) {
    if (!mission.empty()) {
        return source.skies->find_sky(mission);
    }
    if (std::optional<source::SkyEntry> first_mission_entry = jobs::find_first_mission(source)) {
        return first_mission_entry;
    }
    const source::SkyList sky_list = source.skies->list(progress);
    return sky_list.skies.empty() ? std::nullopt : std::optional(sky_list.skies.front());
}

} // namespace

std::filesystem::path make_absolute_path(const std::filesystem::path& path) {
    std::error_code ignored_error;
    return path.empty()
               ? path
               : (std::filesystem::absolute(path, ignored_error) / "").lexically_normal().parent_path();
}

OpenRequest OpenRequest::create_from_files(std::span<const std::filesystem::path> files) {
    return {.path = files.front(), .addition_paths = {files.begin() + 1, files.end()}};
}

std::vector<std::filesystem::path> OpenRequest::get_files() const {
    std::vector<std::filesystem::path> paths = addition_paths;
    paths.insert(paths.begin(), path);
    return paths;
}

std::string OpenRequest::get_display_name() const {
    std::string text = is_demo() ? "Demo" : convert_path_to_utf8(make_absolute_path(path).filename());
    for (const std::filesystem::path& addition_path : addition_paths) {
        text += " + " + convert_path_to_utf8(make_absolute_path(addition_path).filename());
    }
    return text;
}

OpenedSource open_source(const OpenRequest& request, io::Progress& progress) {
    OpenedSource opened = load_initial_sky(request, open_unedited_source(request, progress), progress);
    progress.throw_if_cancelled();
    return opened;
}

OpenedSource load_initial_sky(const OpenRequest& request, source::Source source, io::Progress& progress) {
    OpenedSource opened{request, std::make_shared<const source::Source>(std::move(source))};
    if (mod::is_patchable(*opened.source) && !request.addition_paths.empty()) {
        opened.mod_loader =
            std::make_shared<ModLoader>(opened.source, request.addition_paths, request.edit_options);
        opened.mod_state = opened.mod_loader->load_state(progress);
    }
    opened.initial_entry = find_initial_sky(*opened.source, request.mission, progress);
    try {
        opened.initial_sky = opened.initial_entry
                                 ? std::make_shared<jobs::LiveSky>(*opened.source, *opened.initial_entry,
                                                                   opened.mod_state.overlay)
                                 : nullptr;
    } catch (const FormatError&) { // NOLINT(bugprone-empty-catch)
        // The other nodes remain viewable; Document reloads this sky and reports the error on the sky page.
    }
    return opened;
}

} // namespace ac3::view
