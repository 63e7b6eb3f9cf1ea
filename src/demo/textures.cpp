#include "demo/filler.hpp"

#include "psx/tim_edit.hpp"
#include <ac3/archive/container.hpp>

#include <algorithm>

namespace ac3::demo {
namespace {

using LevelMap = io::Raster<std::uint8_t>;

constexpr io::Rect texture_area{0, 0, 320, 256};
constexpr VramPoint narrow_palette_origin{384, 256};
constexpr VramPoint wide_palette_origin{0, 256};
constexpr int palette_area_height = 128;

constexpr std::array<ColourRamp, 8> material_ramps{{{{{28, 60, 30}, {84, 124, 56}, {196, 204, 132}}},
                                                    {{{84, 56, 36}, {172, 132, 84}, {240, 220, 170}}},
                                                    {{{14, 44, 92}, {36, 110, 164}, {170, 224, 236}}},
                                                    {{{56, 60, 70}, {128, 134, 146}, {232, 236, 244}}},
                                                    {{{72, 26, 22}, {168, 80, 44}, {244, 184, 116}}},
                                                    {{{40, 52, 84}, {120, 148, 184}, {250, 252, 255}}},
                                                    {{{20, 56, 60}, {60, 140, 132}, {200, 244, 212}}},
                                                    {{{52, 32, 76}, {132, 92, 156}, {236, 200, 228}}}}};

/// All terrain textures are cropped from this map, since evaluating noise per texture is too slow.
const LevelMap& get_shared_noise_map() {
    static const LevelMap levels = [] {
        RandomGenerator random(0);
        const GradientNoise noise(random, 256, 8, 32, 3);
        const IntensityMap intensities = generate_intensity_map(256, 256, noise);
        LevelMap result(256, 256);
        std::ranges::transform(intensities.pixels, result.pixels.begin(), [](double intensity) {
            return static_cast<std::uint8_t>(std::clamp(108 + 110 * intensity, 16.0, 192.0));
        });
        return result;
    }();
    return levels;
}

LevelMap generate_terrain_levels(int width, int height, RandomGenerator& random) {
    const LevelMap& source = get_shared_noise_map();
    const int left = random.generate_integer(0, 255);
    const int top = random.generate_integer(0, 256 - height);
    const int noise_mask = random.choose_element(std::array{15, 31, 63});
    LevelMap levels(width, height);
    for (int y = 0; y < height; ++y) {
        std::uint64_t bits = 0;
        for (int x = 0; x < width; ++x) {
            bits = x % 8 == 0 ? random.generate_bits() : bits >> 8;
            levels.at(x, y) =
                static_cast<std::uint8_t>(source.at((left + x) & 255, top + y) + (bits & noise_mask));
        }
    }
    return levels;
}

/// Bevelled panels with sparse speckles.
LevelMap generate_panel_levels(int width, int height, RandomGenerator& random) {
    const int panel_width = 8 << random.generate_index(3);
    const int panel_height = 8 << random.generate_index(2);
    LevelMap levels(width, height);
    for (int top = 0; top < height; top += panel_height) {
        for (int left = 0; left < width; left += panel_width) {
            const int base_level = random.generate_integer(80, 200);
            for (int y = 0; y < std::min(panel_height, height - top); ++y) {
                const std::uint64_t speckle_bits = random.generate_bool(20) ? random.generate_bits() : 0;
                for (int x = 0; x < std::min(panel_width, width - left); ++x) {
                    const int bevel = x == 0 || y == 0 ? -60 : (x == 1 || y == 1 ? 36 : -2 * y);
                    levels.at(left + x, top + y) = static_cast<std::uint8_t>(
                        base_level + bevel + ((speckle_bits >> 2 * x & 3) == 3 ? 16 : 0));
                }
            }
        }
    }
    return levels;
}

/// Opaque, with `size` entries from dark to light.
std::vector<psx::Colour15> make_material_palette(const ColourRamp& ramp, std::size_t size) {
    const std::vector<psx::Colour15> levels = to_palette(ramp);
    std::vector<psx::Colour15> palette;
    palette.reserve(size);
    for (std::size_t i = 0; i < size; ++i) {
        palette.push_back(
            {static_cast<std::uint16_t>(levels[i * levels.size() / size].word & ~psx::Colour15::stp_bit)});
    }
    return palette;
}

Bytes make_direct_colour_tim(const LevelMap& levels, const ColourRamp& ramp, psx::Depth depth) {
    io::IndexedImage image{levels};
    for (const psx::Colour15 colour : make_material_palette(ramp, 256)) {
        image.palette.push_back(psx::to_rgba(colour));
    }
    return psx::make_tim(image, {.depth = depth});
}

TextureShape choose_texture_shape(RandomGenerator& random) {
    struct SizeFrequency {
        int width;
        int height;
        std::size_t count;
    };
    // The TIMs of the terrain and of the aircraft bring the total to the retail 18,282.
    constexpr std::size_t filler_tim_count = 16000;
    // The sun and ray textures account for the remaining 32 × 32 TIMs, and the aircraft skins for the larger
    // ones.
    constexpr std::array<SizeFrequency, 7> size_frequencies{{{64, 64, 4681},
                                                             {64, 32, 699},
                                                             {32, 32, 545},
                                                             {64, 16, 649},
                                                             {32, 16, 607},
                                                             {128, 128, 300},
                                                             {256, 256, 385}}};
    TextureShape shape{random.choose_element(std::array{16, 24, 40, 48, 56, 72, 80, 96, 112}),
                       random.choose_element(std::array{8, 12, 16, 24, 32, 48, 56})};
    std::size_t random_index = random.generate_index(filler_tim_count);
    for (const SizeFrequency& frequency : size_frequencies) {
        if (random_index < frequency.count) {
            shape = {frequency.width, frequency.height};
            break;
        }
        random_index -= frequency.count;
    }
    random_index = random.generate_index(filler_tim_count);
    if (random_index < 300) {
        shape.depth = psx::Depth::bits8;
        shape.palette_width = 256;
    } else if (random_index < 300 + 980) {
        shape.palette_row_count = random.choose_element(std::array{2, 2, 3, 4, 4, 8});
    }
    return shape;
}

} // namespace

io::Rect TextureGenerator::allocate_rect(int width, int height) {
    if (next_position_.x + width > texture_area.width) {
        next_position_ = {0, next_position_.y + std::exchange(shelf_height_, 0)};
    }
    if (next_position_.y + height > texture_area.height) {
        next_position_ = {};
    }
    shelf_height_ = std::max(shelf_height_, height);
    return {texture_area.x + std::exchange(next_position_.x, next_position_.x + width),
            texture_area.y + next_position_.y, width, height};
}

Bytes TextureGenerator::generate_texture(const TextureShape& shape) {
    LevelMap levels = (random_.generate_bool(40) ? generate_terrain_levels
                                                 : generate_panel_levels)(shape.width, shape.height, random_);
    const io::Rect rect =
        allocate_rect(shape.width * psx::get_bits_per_pixel(shape.depth) / 16, shape.height);
    const std::size_t palette_size = psx::get_palette_size(shape.depth);
    if (palette_size == 0) {
        return psx::move_tim(
            make_direct_colour_tim(levels, random_.choose_element(material_ramps), shape.depth),
            {rect.x, rect.y}, {});
    }
    if (shape.depth == psx::Depth::bits4) {
        std::ranges::transform(levels.pixels, levels.pixels.begin(),
                               [](std::uint8_t level) { return level >> 4; });
    }
    const Bytes texels = psx::pack_indices(levels, shape.depth);
    psx::Tim tim{.depth = shape.depth, .pixels = {rect, texels}};
    Bytes colours;
    for (std::size_t material_index = random_.generate_index(material_ramps.size());
         std::cmp_less(colours.size(), 2 * shape.palette_width * shape.palette_row_count); ++material_index) {
        append_bytes(colours, psx::pack_words(make_material_palette(
                                  material_ramps[material_index % material_ramps.size()], palette_size)));
    }
    if (!colours.empty()) {
        const VramPoint palette_origin =
            shape.palette_width > 64 ? wide_palette_origin : narrow_palette_origin;
        tim.palettes = {{palette_origin.x, palette_origin.y + next_palette_row_, shape.palette_width,
                         shape.palette_row_count},
                        colours};
        next_palette_row_ = (next_palette_row_ + shape.palette_row_count) % palette_area_height;
    }
    return psx::write_tim(tim);
}

Bytes TextureGenerator::generate_random_texture() {
    return generate_texture(choose_texture_shape(random_));
}

Bytes TextureGenerator::generate_texture_set(std::size_t count) {
    constexpr std::size_t maximum_set_size = 390'000;
    std::vector<Bytes> textures;
    for (std::size_t size = 0; textures.size() < count && size < maximum_set_size;
         size += textures.back().size()) {
        textures.push_back(generate_random_texture());
    }
    return archive::write_container(textures);
}

} // namespace ac3::demo
