#include <ac3/mission/mission.hpp>

#include "format/decode_cache.hpp"
#include "mission/formats/formats.hpp"
#include "mission/models/player_aircraft.hpp"
#include "mission/record_vram.hpp"
#include "mission/script/units.hpp"
#include "psx/tim_format.hpp"
#include <ac3/io/walk.hpp>

namespace ac3::mission {
namespace {

/// Sequential, in slot order: later uploads overwrite earlier ones, and the data to decompress is small.
void collect_textures(const io::Node& node, Mission& mission, io::WalkBudget& budget) {
    budget.count_node(node);
    if (node.get_kind() == io::Kind::corrupt) {
        mission.diagnostics.push_back(io::make_diagnostic(node.get_info()));
    } else if (node.get_info().format == &psx::get_tim_format()) {
        mission.textures.push_back({node.get_path(), node.get_bytes()});
    }
    for (std::size_t i = 0; i < node.get_child_count(); ++i) {
        collect_textures(*node.open_child(i), mission, budget);
    }
}

/// `record` is a mission or a player aircraft.
void collect_record_textures(const io::Node& record, const io::Node* shared_record, Mission& mission) {
    io::WalkBudget budget;
    if (shared_record != nullptr) {
        collect_textures(*shared_record, mission, budget);
    }
    if (!is_mission(record)) {
        collect_textures(*record.open_child(aircraft_slot::textures), mission, budget);
        return;
    }
    for (std::size_t slot = last_texture_slot; slot >= first_texture_slot; --slot) {
        collect_textures(*record.open_child(slot), mission, budget);
    }
}

bool has_own_textures(const io::Node& record) {
    return is_mission(record) || record.get_info().format == &get_player_aircraft_format();
}

std::shared_ptr<const psx::Vram> load_record_vram(const io::Node& record, const io::Node* root) {
    if (!has_own_textures(record)) {
        return nullptr;
    }
    // Only an archive has a shared record, and its root is the only container without a format.
    const bool is_in_archive =
        root != nullptr && root->get_kind() == io::Kind::container && root->get_info().format == nullptr;
    const io::NodePtr shared_record = is_in_archive ? root->open_child(0) : nullptr;
    Mission loaded;
    collect_record_textures(
        record, shared_record && !has_own_textures(*shared_record) ? shared_record.get() : nullptr, loaded);
    return build_vram(loaded.textures);
}

double read_ground_altitude(const io::Node& script_node) {
    if (script_node.get_kind() == io::Kind::corrupt) {
        return 0;
    }
    const ParseResult<Script> script = parse_script(script_node.get_bytes());
    return script ? 0 - get_ground_y(script->variants.front()).value_or(0) : 0;
}

void read_slots(const io::Node& container, const io::Node* shared_record, Mission& mission) {
    if (const io::NodePtr clouds = container.open_child(cloud_file_slot);
        clouds->get_kind() == io::Kind::corrupt) {
        mission.diagnostics.push_back(io::make_diagnostic(clouds->get_info()));
    } else {
        mission.files.clouds = to_bytes(clouds->get_bytes());
    }
    mission.ground_altitude = read_ground_altitude(*container.open_child(script_slot));
    collect_record_textures(container, shared_record, mission);
}

} // namespace

Bytes read_sky_file(const io::Node& mission) {
    if (is_mission(mission)) {
        return read_sky_file(*mission.open_child(sky_slot));
    }
    const SharedBytes bytes = mission.get_bytes();
    add_error_context(mission.get_path(), [&] { static_cast<void>(parse_sky_file(bytes)); });
    return to_bytes(bytes);
}

Mission load_mission(const io::Node& mission, const io::Node* shared_record) {
    Mission loaded{{read_sky_file(mission)}};
    if (is_mission(mission)) {
        read_slots(mission, shared_record, loaded);
    }
    loaded.vram = build_vram(loaded.textures);
    return loaded;
}

std::shared_ptr<const psx::Vram> build_vram(std::span<const Texture> textures) {
    const auto vram = std::make_shared<psx::Vram>();
    for (const Texture& texture : textures) {
        vram->upload(get_or_throw(psx::parse_tim(texture.tim)));
    }
    return vram;
}

std::shared_ptr<const psx::Vram> find_record_vram(const format::DecodeContext& context, std::size_t depth) {
    if (context.node == nullptr) {
        return nullptr;
    }
    if (context.cache == nullptr) {
        return depth == 0 ? load_record_vram(*context.node, nullptr) : nullptr;
    }
    std::string path = context.node->get_path();
    for (std::size_t level = 0; level < depth; ++level) {
        const std::size_t separator = path.rfind('/');
        path.resize(separator == std::string::npos ? 0 : separator);
    }
    const io::NodePtr& root = context.cache->get_root();
    return context.cache->get_value<psx::Vram>("VRAM of " + path, [&] {
        const io::NodePtr record = io::try_find_node(root, path);
        return record ? load_record_vram(*record, root.get()) : nullptr;
    });
}

} // namespace ac3::mission
