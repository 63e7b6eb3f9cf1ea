#include "mod/sky_edits.hpp"

#include "mod/save.hpp"
#include "mod/vram_limits.hpp"
#include <ac3/mission/mission.hpp>
#include <ac3/mission/slots.hpp>

namespace ac3::mod {
namespace {

bool have_corresponding_textures(const io::Node& a, const io::Node& b) {
    bool is_equal = a.get_child_count() == b.get_child_count() && a.get_kind() == io::Kind::container;
    for (std::size_t slot = 0; is_equal && slot < a.get_child_count(); ++slot) {
        const io::NodePtr a_item = a.open_child(slot);
        const io::NodePtr b_item = b.open_child(slot);
        try {
            check_vram_position(a_item->get_bytes(), b_item->get_bytes());
            is_equal = a_item->get_kind() == b_item->get_kind() &&
                       a_item->get_info().format == b_item->get_info().format;
        } catch (const FormatError&) {
            is_equal = false;
        }
    }
    return is_equal;
}

} // namespace

std::vector<EditedFile> copy_sky(const io::Node& donor, const io::Node& target) {
    for (const io::Node* node : {&donor, &target}) {
        if (!mission::is_mission(*node)) {
            throw FormatError("cannot copy a sky: node {} is not a readable mission", node->get_path());
        }
    }
    mission::SkyboxFile sky = mission::parse_sky_file(mission::read_sky_file(donor));
    const mission::SkyboxFile target_sky = mission::parse_sky_file(mission::read_sky_file(target));
    sky.slot_count = target_sky.slot_count;
    sky.slots = target_sky.slots;
    std::vector<EditedFile> edits{
        make_edited_file(*target.open_child(mission::sky_slot), mission::write_sky_file(sky))};
    const auto copy_slot = [&](const io::Node& from, const io::Node& to, std::size_t slot) {
        edits.push_back(make_edited_file(*to.open_child(slot), to_bytes(from.open_child(slot)->get_bytes())));
    };
    copy_slot(donor, target, mission::cloud_file_slot);
    // Separate TIMs are easier to edit further, but need a counterpart for each texture.
    const io::NodePtr donor_textures = donor.open_child(mission::sky_texture_slot);
    const io::NodePtr target_textures = target.open_child(mission::sky_texture_slot);
    if (!have_corresponding_textures(*donor_textures, *target_textures)) {
        copy_slot(donor, target, mission::sky_texture_slot);
        return edits;
    }
    for (std::size_t slot = 0; slot < donor_textures->get_child_count(); ++slot) {
        copy_slot(*donor_textures, *target_textures, slot);
    }
    return edits;
}

} // namespace ac3::mod
