#include "demo/records.hpp"

#include "demo/backdrop_textures.hpp"
#include "demo/filler.hpp"
#include "demo/light_textures.hpp"
#include "demo/world/mission_world.hpp"
#include "demo/world/sounds.hpp"

#include <ac3/archive/container.hpp>
#include <ac3/mission/mission.hpp>

namespace ac3::demo {
namespace {

using archive::write_container;

constexpr int palette_x = 352;

/// Mean counts per mission. Sizes are in bytes.
struct ContentCounts {
    int min_tile_count;
    int first_texture_set_count;
    int second_texture_set_count;
    int filler_sound_size;
};

constexpr ContentCounts minimal_counts{0, 2, 2, 0};
constexpr ContentCounts retail_counts{336, 92, 40, 130'000};

int generate_near_mean(int mean, RandomGenerator& random) {
    return random.generate_integer(mean - mean * 2 / 5, mean + mean * 2 / 5);
}

/// The ceiling, the tunnel and the sprite field use the ring's area of VRAM and its palette.
IntensityMap generate_ring_area(const Scene& scene, const RandomGenerator& random) {
    if (scene.sky.get_mode() == mission::SkyMode::underground) {
        return generate_ceiling_texture(random);
    }
    if (scene.sky.get_mode() == mission::SkyMode::electrosphere) {
        return generate_tunnel_texture();
    }
    return scene.sky.effect == std::to_underlying(sky::Effect::sprite_field)
               ? generate_town_texture(random)
               : generate_ring_texture(scene.cloud_cover, random);
}

/// In slot order: cloud layers, ring, sun disc, sun rays, and in space the planet.
Bytes make_sky_textures(const Scene& scene, const RandomGenerator& random) {
    const std::array cloud_ramps{scene.cloud_underside_ramp, scene.cloud_underside_ramp, scene.cloud_top_ramp,
                                 scene.cloud_top_ramp};
    std::vector tims{
        to_tim(generate_layer_texture(random.fork_stream(0)), {576, 256}, cloud_ramps, {palette_x, 311}),
        to_tim(generate_ring_area(scene, random.fork_stream(1)), {576, 384}, {&scene.ring_ramp, 1},
               {palette_x, 315}),
        to_tim(scene.has_moon ? generate_moon_texture(random.fork_stream(2)) : generate_sun_texture(),
               {608, 288}, {&scene.disc_ramp, 1}, {palette_x, 316}),
        to_tim(generate_ray_texture(scene.has_moon ? 0 : 1, random.fork_stream(3)), {616, 288},
               {&scene.ray_ramp, 1}, {palette_x, 317})};
    if (scene.sky.get_mode() == mission::SkyMode::space) {
        tims.push_back(make_planet_tim(random.fork_stream(4)));
    }
    return write_container(tims);
}

/// Randomises some unknown fields, so that field comparisons show variation.
Bytes make_sky_file(mission::SkyboxFile sky, std::span<const mission::PaletteSlot> palette_slots,
                    RandomGenerator& random) {
    sky.unknown_00 = {static_cast<std::uint8_t>(random.generate_integer(1, 3)), 0};
    sky.unknown_56[2] = random.generate_bool(25) ? 0x40 : 0;
    sky.unknown_56[8] = static_cast<std::uint8_t>(16 * random.generate_integer(2, 6));
    sky.slot_count = static_cast<std::int32_t>(palette_slots.size());
    std::ranges::copy(palette_slots, sky.slots.begin());
    return mission::write_sky_file(sky);
}

Bytes make_int16_table(std::initializer_list<int> numbers) {
    Bytes table;
    for (const int number : numbers) {
        append_le(table, static_cast<std::int16_t>(number));
    }
    return table;
}

/// A last sound of noise brings the bank to the retail size.
Bytes make_sound_bank(int filler_size, RandomGenerator& random) {
    mission::SoundBank bank = get_mission_sound_bank();
    if (filler_size > 0) {
        bank.entries.push_back(bank.entries.front());
        bank.entries.back().address = static_cast<std::uint32_t>(bank.spu_address + bank.data.size());
        append_bytes(bank.data, generate_filler_sound(generate_near_mean(filler_size, random), random));
    }
    return mission::write_sound_bank(bank);
}

} // namespace

Bytes make_mission_record(const Scene& scene, ContentSize content_size, RandomGenerator random) {
    const Bytes sky_texture_set = make_sky_textures(scene, random.fork_stream(0));
    TextureGenerator textures(random.fork_stream(1));
    const ContentCounts& counts = content_size == ContentSize::retail ? retail_counts : minimal_counts;
    WorldSlots world =
        make_world_slots(scene, generate_near_mean(counts.min_tile_count, random), random.fork_stream(3));
    std::vector slots{
        make_sky_file(scene.sky, world.palette_slots, random), std::move(world.tile_map),
        std::move(world.tiles), std::move(world.unit_models), std::move(world.weapon_models),
        std::move(world.objects), std::move(world.normals), std::move(world.script),
        std::move(world.tile_patches), mission::write_cloud_file(scene.clouds),
        // Slot 10 is unknown. This table gives `fields` values to relate to the sky file.
        make_int16_table({0x010A, 2, random.generate_integer(0, 3), 1126,
                          500 * random.generate_integer(4, 15), 0, scene.sky.sun_heading, 0, 256, 256,
                          random.generate_integer(0, 1), 0}),
        std::move(world.terrain_textures), std::move(world.unit_textures),
        textures.generate_texture_set(generate_near_mean(counts.first_texture_set_count, random)),
        sky_texture_set,
        textures.generate_texture_set(generate_near_mean(counts.second_texture_set_count, random))};
    for (Bytes& slot : slots) {
        slot = compress_with_random_options(slot, random);
    }
    slots.push_back(make_sound_bank(counts.filler_sound_size, random));
    return write_container(slots);
}

} // namespace ac3::demo
