#include <ac3/jobs/live_sky.hpp>

#include "sky/mission_sky.hpp"

#include <cmath>

namespace ac3::jobs {
namespace {

std::vector<LiveSky::File> find_sky_files(const io::NodePtr& root, const std::string& path) {
    const io::NodePtr node = path == root->get_path() ? root : io::find_node(root, path);
    const bool is_standalone = !io::has_children(node->get_kind());
    const io::NodePtr sky = is_standalone ? node : node->open_child(mission::sky_slot);
    std::vector<LiveSky::File> files{{"Sky file", sky, format::get_fields(*sky)}};
    if (const io::NodePtr clouds = is_standalone ? nullptr : node->open_child(mission::cloud_file_slot);
        clouds && clouds->get_info().format == &mission::get_cloud_format()) {
        files.push_back({"Cloud file", clouds, format::get_fields(*clouds)});
    }
    return files;
}

Bytes get_edited_bytes(const io::NodePtr& node, const mod::EditOverlay& overlay) {
    const auto edit = overlay.find(node->get_path());
    return to_bytes(edit != overlay.end() ? edit->second : node->get_bytes());
}

mission::FileAngle to_file_angle(double degrees) {
    return static_cast<mission::FileAngle>(std::lround(degrees / mission::to_degrees(1)));
}

} // namespace

LiveSky::LiveSky(const source::Source& source, source::SkyEntry entry, const mod::EditOverlay& overlay)
    : entry_(std::move(entry)), loaded_overlay_(overlay) {
    const source::Source edited_source = mod::make_edited_source(source, overlay);
    edited_mission_ = edited_source.skies->mission(entry_);
    if (!edited_mission_) {
        sky_ = edited_source.skies->open(entry_);
        return;
    }
    files_ = find_sky_files(edited_source.root, entry_.path);
    for (File& file : files_) {
        if (overlay.contains(file.node->get_path())) {
            const io::NodePtr base_node = find_base_node(source.root, overlay, file.node->get_path());
            file.node = base_node->get_kind() == io::Kind::corrupt ? file.node : base_node;
        }
    }
    original_textures_ = edited_mission_->textures;
    sky_ = std::make_shared<sky::MissionSky>(*edited_mission_);
}

bool LiveSky::can_apply_edits(const mod::EditOverlay& overlay) const {
    const auto can_apply = [&](const auto& entry) { return can_apply_change(entry.first, overlay); };
    return std::ranges::all_of(overlay, can_apply) && std::ranges::all_of(loaded_overlay_, can_apply);
}

bool LiveSky::can_apply_change(const std::string& path, const mod::EditOverlay& overlay) const {
    const bool is_shared_record = entry_.record && mod::is_in_subtree(path, io::format_slot_name(0));
    if (!is_shared_record && !mod::is_in_subtree(path, entry_.path)) {
        return true;
    }
    const auto old_edit = loaded_overlay_.find(path);
    const auto new_edit = overlay.find(path);
    const bool is_edited = new_edit != overlay.end();
    if (is_edited && old_edit != loaded_overlay_.end() &&
        are_bytes_equal(old_edit->second, new_edit->second)) {
        return true;
    }
    for (const File& file : files_) {
        if (file.node->get_path() == path) {
            const std::size_t base_size = file.node->get_info().size;
            return (is_edited ? new_edit->second.size() : base_size) == base_size &&
                   (old_edit == loaded_overlay_.end() || old_edit->second.size() == base_size);
        }
    }
    return is_edited && std::ranges::contains(original_textures_, path, &mission::Texture::path);
}

void LiveSky::apply_edits(const mod::EditOverlay& overlay) {
    if (!edited_mission_) {
        return;
    }
    mission::Mission& mission = *edited_mission_;
    const mission::SkyFiles files{get_edited_bytes(files_.front().node, overlay),
                                  files_.size() > 1 ? get_edited_bytes(files_.back().node, overlay)
                                                    : Bytes()};
    const bool files_changed = std::exchange(mission.files, files) != files;
    if (update_textures(overlay)) {
        sky_ = std::make_shared<sky::MissionSky>(mission);
    } else if (files_changed) {
        sky_ = std::make_shared<sky::MissionSky>(
            static_cast<const sky::MissionSky&>(*sky_).copy_with_files(files));
    }
}

bool LiveSky::update_textures(const mod::EditOverlay& overlay) {
    std::vector<mission::Texture> textures;
    for (const mission::Texture& texture : original_textures_) {
        const auto found = overlay.find(texture.path);
        if (found == overlay.end()) {
            textures.push_back(texture);
        } else if (psx::parse_tim(found->second)) {
            textures.push_back({texture.path, found->second});
        }
    }
    const auto get_buffer = [](const mission::Texture& texture) { return texture.tim.data(); };
    if (!edited_mission_ ||
        std::ranges::equal(textures, edited_mission_->textures, {}, get_buffer, get_buffer)) {
        return false;
    }
    edited_mission_->vram = mission::build_vram(textures);
    edited_mission_->textures = std::move(textures);
    return true;
}

std::vector<std::string> LiveSky::get_texture_paths() const {
    const std::string directory =
        io::join_node_path(entry_.path, io::format_slot_name(mission::sky_texture_slot));
    std::vector<std::string> paths;
    for (const mission::Texture& texture : original_textures_) {
        if (mod::is_in_subtree(texture.path, directory)) {
            paths.push_back(texture.path);
        }
    }
    return paths;
}

void LiveSky::set_sun_direction(mod::EditHistory& edits, render::Direction direction) const {
    const io::Node& node = *files_.at(0).node;
    const SharedBytes old_bytes = edits.get_bytes(node);
    mission::SkyboxFile sky = mission::parse_sky_file(old_bytes);
    sky.sun_elevation = to_file_angle(direction.elevation);
    sky.sun_heading = to_file_angle(std::remainder(direction.heading, 360));
    // Rewrite only the header, to preserve a non-standard file size.
    Bytes bytes(old_bytes.begin(), old_bytes.end());
    std::copy_n(mission::write_sky_file(sky).begin(), mission::SkyboxFile::header_size, bytes.begin());
    edits.set_bytes(node, bytes);
}

mod::EditOverlay get_ancestor_edits(const mod::EditOverlay& overlay, std::string_view path) {
    mod::EditOverlay ancestor_edits;
    for (std::size_t length = 0; length < path.size(); length = path.find('/', length + 1)) {
        if (const auto edit = overlay.find(path.substr(0, length)); edit != overlay.end()) {
            ancestor_edits.insert(*edit);
        }
    }
    return ancestor_edits;
}

io::NodePtr find_base_node(const io::NodePtr& root, const mod::EditOverlay& overlay,
                           const std::string& path) {
    return path == root->get_path()
               ? root
               : io::find_node(mod::apply_edit_overlay(root, get_ancestor_edits(overlay, path)), path);
}

std::optional<source::SkyEntry> find_first_mission(const source::Source& source) {
    constexpr std::size_t max_scanned_records = 16;
    for (std::size_t record = 0;
         source.archive && record < std::min(max_scanned_records, source.root->get_child_count()); ++record) {
        if (mission::is_mission(*source.root->open_child(record))) {
            return source.skies->find_sky(std::to_string(record));
        }
    }
    return std::nullopt;
}

} // namespace ac3::jobs
