#include "model/settings.hpp"

#include "core/text.hpp"
#include "model/open_request.hpp"
#include "platform/log.hpp"
#include <ac3/io/input_file.hpp>
#include <ac3/io/output.hpp>

#include <nlohmann/json.hpp>

namespace ac3::view {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr std::string_view file_name = "settings.json";
constexpr std::uint64_t max_file_size = 1 << 18;

template <class Number>
void read_number(const Json& json, const char* key, Number& number, double minimum, double maximum) {
    if (const auto found = json.find(key); found != json.end() && found->is_number()) {
        number = static_cast<Number>(std::clamp(found->get<double>(), minimum, maximum));
    }
}

void read_settings(const Json& json, Settings& settings) {
    read_number(json, "window_width", settings.window_width, 0, 16384);
    read_number(json, "window_height", settings.window_height, 0, 16384);
    read_number(json, "zoom", settings.zoom, Settings::min_zoom, Settings::max_zoom);
    read_number(json, "left_width", settings.left_width, 0, 4096);
    read_number(json, "right_width", settings.right_width, 0, 4096);
    settings.show_sidebars = json.value("sidebars", true);
    for (const auto& names : json.value("recent", std::vector<std::vector<std::string>>())) {
        if (!names.empty() && settings.recent_sources.size() < Settings::max_recent_count) {
            std::ranges::transform(names, std::back_inserter(settings.recent_sources.emplace_back()),
                                   convert_utf8_to_path);
        }
    }
    for (const auto& [source, names] :
         json.value("layouts", std::map<std::string, std::vector<std::string>>())) {
        std::ranges::transform(names, std::back_inserter(settings.layout_files[convert_utf8_to_path(source)]),
                               convert_utf8_to_path);
    }
}

} // namespace

void Settings::add_recent_source(std::vector<fs::path> files) {
    for (fs::path& file : files) {
        file = make_absolute_path(file);
    }
    std::erase(recent_sources, files);
    recent_sources.insert(recent_sources.begin(), std::move(files));
    recent_sources.resize(std::min(recent_sources.size(), max_recent_count));
}

Settings load_settings(const fs::path& directory) {
    Settings settings;
    try {
        if (!directory.empty() && fs::exists(directory / file_name)) {
            read_settings(Json::parse(as_text(io::read_file(directory / file_name, max_file_size))),
                          settings);
        }
    } catch (const std::exception& error) {
        settings.load_error = fmt::format("{} cannot be read, so it is kept and no setting is saved: {}",
                                          convert_path_to_utf8(directory / file_name), error.what());
    }
    return settings;
}

void save_settings(const Settings& settings, const fs::path& directory) {
    if (!settings.load_error.empty() || !load_settings(directory).load_error.empty()) {
        return;
    }
    std::map<std::string, std::vector<std::string>> layout_files;
    for (const auto& [source, files] : settings.layout_files) {
        for (const fs::path& file : files) {
            layout_files[convert_path_to_utf8(source)].push_back(convert_path_to_utf8(file));
        }
    }
    std::vector<std::vector<std::string>> recent_sources;
    for (const auto& files : settings.recent_sources) {
        std::ranges::transform(files, std::back_inserter(recent_sources.emplace_back()),
                               convert_path_to_utf8);
    }
    const Json json{{"window_width", settings.window_width},
                    {"window_height", settings.window_height},
                    {"zoom", settings.zoom},
                    {"left_width", settings.left_width},
                    {"right_width", settings.right_width},
                    {"sidebars", settings.show_sidebars},
                    {"recent", recent_sources},
                    {"layouts", layout_files}};
    try {
        if (!directory.empty()) {
            const std::string text = json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
            io::write_file(directory / file_name, as_bytes(text), {.force = true});
        }
    } catch (const std::exception& error) {
        log_event("settings", error.what());
    }
}

} // namespace ac3::view
