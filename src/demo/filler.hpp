#pragma once

#include "demo/procedural.hpp"

/// Placeholder data for the formats that the tools do not parse, with roughly the retail compression ratio.
namespace ac3::demo {

/// Compressible data that starts with `tag`, so that format detection does not match it. `size` is rounded
/// down to a multiple of 4.
[[nodiscard]] Bytes generate_filler_data(std::string_view tag, std::size_t size, RandomGenerator& random);
/// Incompressible SPU ADPCM blocks, of which the last has the end flag.
[[nodiscard]] Bytes generate_filler_sound(std::size_t size, RandomGenerator& random);
/// Compresses as ULZ, with the version and distance bit count drawn from the retail distribution.
[[nodiscard]] Bytes compress_with_random_options(ByteSpan data, RandomGenerator& random);

struct TextureShape {
    int width = 0;
    int height = 0;
    psx::Depth depth = psx::Depth::bits4;
    /// Palette block size in halfwords. A width of 0 omits the block.
    int palette_width = 16;
    int palette_row_count = 1;
};

/// Generates terrain and panel textures, and allocates them in a VRAM region that no sky or model uses.
class TextureGenerator {
public:
    explicit TextureGenerator(RandomGenerator random) : random_(random) {}

    [[nodiscard]] Bytes generate_texture(const TextureShape& shape);
    /// Draws the shape from the retail distribution.
    [[nodiscard]] Bytes generate_random_texture();
    /// Returns a container of up to `count` textures. Stops early at about the size of the largest retail
    /// item.
    [[nodiscard]] Bytes generate_texture_set(std::size_t count);

private:
    [[nodiscard]] io::Rect allocate_rect(int width, int height);

    RandomGenerator random_;
    VramPoint next_position_;
    int shelf_height_ = 0;
    int next_palette_row_ = 0;
};

} // namespace ac3::demo
