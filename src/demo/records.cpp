#include "demo/records.hpp"

#include "demo/filler.hpp"
#include "demo/light_textures.hpp"

#include "psx/tim_edit.hpp"
#include <ac3/archive/container.hpp>

namespace ac3::demo {
namespace {

using archive::write_container;

/// Palette rows 265 to 269.
constexpr std::array<ColourRamp, 5> ghost_ramps{{{{{41, 41, 16}, {82, 74, 33}, {123, 107, 49}}},
                                                 {{{12, 20, 8}, {24, 40, 16}, {36, 60, 24}}},
                                                 {{{12, 8, 8}, {24, 16, 16}, {41, 24, 24}}},
                                                 {{{12, 8, 0}, {24, 16, 8}, {41, 33, 8}}},
                                                 {{{8, 8, 8}, {24, 24, 16}, {49, 33, 24}}}}};

template <class Factory>
Bytes make_repeated_container(std::size_t count, const Factory& make_item) {
    std::vector<Bytes> items;
    while (items.size() < count) {
        items.push_back(make_item());
    }
    return write_container(items);
}

Bytes reduce_length_word(Bytes file, std::uint32_t deficit) {
    constexpr std::size_t block_header_size = 12;
    std::uint8_t* length =
        &file[get_or_throw(psx::parse_tim(file)).pixels.data.data() - file.data() - block_header_size];
    store_le(length, load_le<std::uint32_t>(length) - deficit);
    return file;
}

} // namespace

Bytes make_shared_record(RandomGenerator random) {
    // As in the game, the flare ghosts' palettes are in one TIM and their pixels in the other.
    std::vector<ColourRamp> ramps(16, grey_ramp);
    std::ranges::copy(ghost_ramps, ramps.begin() + 9);
    const GradientNoise smoke_noise(random, 256, 6, 40, 2);
    IntensityMap smoke_page = generate_intensity_map(256, 256, [&](double x, double y) {
        return compute_smoothstep_between(-0.6, 0.9, smoke_noise(x, y));
    });
    blit_raster(smoke_page, generate_speed_streak_texture(), 0, 192);
    return write_container(std::vector{
        generate_filler_data("COMN", 1024, random), to_tim(smoke_page, {448, 256}, ramps, {352, 256}),
        to_tim(generate_ghost_page(), {512, 256}, std::vector(12, grey_ramp), {352, 272})});
}

Bytes make_overlay_record(ContentSize content_size, RandomGenerator random) {
    const std::size_t size = content_size == ContentSize::retail ? random.generate_integer(20'000, 340'000)
                                                                 : random.generate_integer(3000, 9000);
    return generate_filler_data("CODE", size, random);
}

Bytes make_tim_edge_case_record(ContentSize content_size, RandomGenerator random) {
    TextureGenerator textures(random.fork_stream(0));
    const auto make_edge_case_container = [&](std::size_t retail_count, const auto& make_item) {
        return make_repeated_container(content_size == ContentSize::retail ? retail_count : 1, make_item);
    };
    const auto make_palette_only_tim = [&] {
        const Bytes source = textures.generate_texture({4, 1, psx::Depth::bits4, 16, 64});
        return psx::write_tim({.palettes = get_or_throw(psx::parse_tim(source)).palettes});
    };
    std::vector<Bytes> multi_palette_tims;
    for (const auto& [width, rows] :
         {std::pair{16, 4}, {16, 2}, {16, 64}, {32, 1}, {48, 1}, {64, 1}, {64, 4}}) {
        multi_palette_tims.push_back(textures.generate_texture({64, 64, psx::Depth::bits4, width, rows}));
    }
    return write_container(std::vector{
        make_edge_case_container(11,
                                 [&] {
                                     return reduce_length_word(textures.generate_texture({32, 24}),
                                                               random.generate_bool(50) ? 4 : 8);
                                 }),
        make_edge_case_container(2, make_palette_only_tim),
        make_edge_case_container(2,
                                 [&] {
                                     return psx::move_tim(
                                         textures.generate_texture({64, 48, psx::Depth::bits8, 256}), {},
                                         {.x = 960});
                                 }),
        make_edge_case_container(
            14, [&] { return psx::move_tim(textures.generate_texture({32, 24}), {}, {.x = 511}); }),
        make_edge_case_container(131,
                                 [&] {
                                     Bytes unaligned_tim = textures.generate_texture({20, 15});
                                     pad_to_multiple(unaligned_tim, 4);
                                     return unaligned_tim;
                                 }),
        make_edge_case_container(22,
                                 [&] { return textures.generate_texture({48, 48, psx::Depth::bits4, 0}); }),
        write_container(multi_palette_tims),
        make_edge_case_container(8, [&] { return textures.generate_texture({96, 64, psx::Depth::bits24}); }),
        make_edge_case_container(1,
                                 [&] { return textures.generate_texture({96, 64, psx::Depth::bits16}); })});
}

Bytes make_asset_record(ContentSize content_size, RandomGenerator random) {
    TextureGenerator textures(random.fork_stream(0));
    std::vector<Bytes> slots;
    for (int remaining_set_count = random.generate_integer(1, 3); remaining_set_count > 0;
         --remaining_set_count) {
        slots.push_back(compress_with_random_options(
            textures.generate_texture_set(random.generate_integer(2, 10)), random));
    }
    if (random.generate_bool(50)) {
        slots.push_back(compress_with_random_options(
            generate_filler_data("TEXT", random.generate_integer(2000, 20'000), random), random));
    }
    if (random.generate_bool(50)) {
        slots.emplace_back();
    }
    slots.push_back(textures.generate_texture_set(random.generate_integer(1, 4)));
    slots.push_back(generate_filler_sound(
        content_size == ContentSize::retail ? random.generate_integer(10'000, 170'000) : 2048, random));
    return write_container(slots);
}

} // namespace ac3::demo
