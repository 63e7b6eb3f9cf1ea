#include "world/palettes.hpp"

#include "psx/gte.hpp"

#include <algorithm>
#include <ranges>

namespace ac3::world {
namespace {

using mission::fog_block;

/// 1 in the game's fixed-point weights.
constexpr int weight_one = 4096;

/// The slots that are in use and select an entry of the fog block.
std::vector<mission::PaletteSlot> get_active_slots(const mission::SkyboxFile& sky_file) {
    std::vector<mission::PaletteSlot> slots = std::ranges::to<std::vector>(sky_file.slots);
    slots.resize(std::clamp<std::ptrdiff_t>(sky_file.slot_count, 0, std::ssize(slots)));
    std::erase_if(slots, [](const mission::PaletteSlot& slot) {
        return slot.index < 0 || slot.index >= fog_block.width * fog_block.height;
    });
    return slots;
}

/// Moves `colour` towards `target` by `weight / weight_one`, with the game's rounding. The STP bit is kept.
psx::Colour15 mix_palette_colour(psx::Colour15 colour, PSXRGB target, int weight) {
    const auto mix_channel = [&](int channel, int target_channel) {
        return (128 * channel + ((16 * target_channel - 128 * channel) * weight >> 12)) >> 7;
    };
    return psx::Colour15::make_from_channels(mix_channel(colour.get_red(), target.r),
                                             mix_channel(colour.get_green(), target.g),
                                             mix_channel(colour.get_blue(), target.b), colour.has_stp());
}

psx::Colour15 clear_stp(psx::Colour15 colour) {
    return {static_cast<std::uint16_t>(colour.word & ~psx::Colour15::stp_bit)};
}

bool has_fog(const mission::SkyboxFile& sky_file) {
    return sky_file.fog_start > 0 && sky_file.fog_start < sky_file.fog_end;
}

} // namespace

mission::PaletteRows find_animated_rows(const mission::SkyboxFile& sky_file) {
    mission::PaletteRows rows;
    for (const mission::PaletteSlot& slot : get_active_slots(sky_file)) {
        rows.set(slot.index / fog_block.width);
    }
    return rows;
}

std::vector<AnimatedEntry> animate_palettes(const mission::SkyboxFile& sky_file, const psx::Vram& vram,
                                            std::int64_t frame) {
    std::vector<AnimatedEntry> entries;
    for (const mission::PaletteSlot& slot : get_active_slots(sky_file)) {
        // The CPU shifts by the low 5 bits of the count.
        const int sine = psx::get_sin14((static_cast<std::uint32_t>(frame) << (slot.speed & 31)) +
                                        static_cast<std::uint32_t>(slot.phase));
        const int x = fog_block.x + slot.index % fog_block.width;
        const int y = fog_block.y + slot.index / fog_block.width;
        entries.push_back(
            {x, y, mix_palette_colour(clear_stp(vram.at(x, y)), slot.colour, weight_one / 2 + (sine >> 3))});
    }
    return entries;
}

render::Fog make_fog(const mission::SkyboxFile& sky_file, double scale) {
    constexpr double max_cue_scale = 37888;
    if (!has_fog(sky_file)) {
        return {};
    }
    const PSXRGB horizon = sky_file.horizon;
    return {Colour(horizon.r, horizon.g, horizon.b), sky_file.fog_start * scale, sky_file.fog_end * scale,
            max_cue_scale * scale};
}

int compute_fog_level(const mission::SkyboxFile& sky_file, int depth) {
    constexpr int max_limit = 4093;
    if (!has_fog(sky_file)) {
        return 0;
    }
    const int range = sky_file.fog_end - sky_file.fog_start;
    int level = 0;
    while (level < full_fog_level &&
           depth >> 3 >
               std::min((sky_file.fog_start + (level + 1) * range / full_fog_level) >> 3, max_limit)) {
        ++level;
    }
    return level;
}

std::vector<psx::Colour15> make_fogged_palette(const psx::Vram& vram, const mission::TextureSource& source,
                                               std::span<const AnimatedEntry> entries, PSXRGB horizon,
                                               int fog_level) {
    std::vector<psx::Colour15> palette(psx::get_palette_size(source.depth));
    for (int i = 0; i < std::ssize(palette); ++i) {
        palette[i] = vram.at(source.palette_x + i, source.palette_y);
    }
    if (!source.get_fog_block_row()) {
        return palette;
    }
    const std::span block_entries = std::span(palette).first(fog_block.width);
    if (fog_level == full_fog_level) {
        std::ranges::fill(block_entries, mix_palette_colour({psx::Colour15::stp_bit}, horizon, weight_one));
        return palette;
    }
    const int weight = psx::get_sin12(1024 * fog_level / full_fog_level);
    for (psx::Colour15& colour : block_entries) {
        colour = colour.is_transparent() ? colour : mix_palette_colour(colour, horizon, weight);
    }
    for (const AnimatedEntry& entry : entries) {
        if (entry.y == source.palette_y) {
            block_entries[entry.x - fog_block.x] =
                mix_palette_colour(entry.colour, horizon, weight_one * fog_level / full_fog_level);
        }
    }
    return palette;
}

} // namespace ac3::world
