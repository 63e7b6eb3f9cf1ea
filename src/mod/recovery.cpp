#include "mod/recovery.hpp"

#include "core/text.hpp"
#include "io/files/staging.hpp"

#include <nlohmann/json.hpp>

#include <ranges>

namespace ac3::mod {
namespace {

namespace fs = std::filesystem;

/// CBOR, which stores bytes, and paths that are not valid UTF-8, as they are.
constexpr std::string_view recovery_file_name = "unsaved-edits.cbor";

RecoveryData read_recovery_data(const fs::path& path) {
    const SharedBytes bytes = io::read_file(path);
    const nlohmann::json json = nlohmann::json::from_cbor(bytes.begin(), bytes.end());
    RecoveryData data{convert_utf8_to_path(json.at("source").get<std::string>())};
    for (const nlohmann::json& mod_path : json.at("mods")) {
        data.mod_paths.push_back(convert_utf8_to_path(mod_path.get<std::string>()));
    }
    for (const nlohmann::json& file : json.at("files")) {
        data.files.push_back({file.at("path").get<std::string>(), file.at("name").get<std::string>(),
                              to_bytes(file.at("bytes").get_binary())});
    }
    return data;
}

} // namespace

void RecoveryFile::write(const RecoveryData& data) {
    if (data.files.empty()) {
        remove();
        return;
    }
    if (!lock_) {
        directory_ = state_directory_ / io::make_random_name();
        io::CreatedDirectories directories;
        directories.create(directory_);
        directories.release();
        lock_ = io::DirectoryLock::try_acquire(directory_);
    }
    nlohmann::json json{{"source", convert_path_to_utf8(data.source_path)},
                        {"mods", nlohmann::json::array()}};
    for (const fs::path& path : data.mod_paths) {
        json["mods"].push_back(convert_path_to_utf8(path));
    }
    for (const EditedFile& file : data.files) {
        json["files"].push_back(
            {{"path", file.path}, {"name", file.name}, {"bytes", nlohmann::json::binary(file.bytes)}});
    }
    io::write_file(directory_ / recovery_file_name, nlohmann::json::to_cbor(json), {.force = true});
}

void RecoveryFile::remove() {
    if (lock_) {
        discard_abandoned_edits(directory_);
        lock_.reset();
    }
}

std::vector<AbandonedEdits> find_abandoned_edits(const fs::path& state_directory) {
    std::error_code error;
    std::multimap<fs::file_time_type, AbandonedEdits, std::greater<>> edits_by_time;
    for (const fs::path& directory : fs::is_directory(state_directory, error)
                                         ? io::list_directory(state_directory)
                                         : std::vector<fs::path>()) {
        const fs::path path = directory / recovery_file_name;
        try {
            if (fs::is_regular_file(path, error) && io::DirectoryLock::try_acquire(directory)) {
                edits_by_time.emplace(fs::last_write_time(path, error),
                                      AbandonedEdits{directory, read_recovery_data(path)});
            }
        } catch (const nlohmann::json::exception&) {
            // A malformed file holds nothing to offer, and is left for the user to inspect.
            continue;
        }
    }
    return edits_by_time | std::views::values | std::ranges::to<std::vector>();
}

void discard_abandoned_edits(const fs::path& directory) {
    std::error_code ignored;
    fs::remove(directory / recovery_file_name, ignored);
    fs::remove(directory, ignored);
}

} // namespace ac3::mod
