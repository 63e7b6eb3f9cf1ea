#pragma once

#include "doom/sky.hpp"

#include <filesystem>

/// Builders of small WADs for all four engines. Lumps are encoded independently of the library's writers.
namespace ac3::test {

using Lumps = std::vector<doom::OutputLump>;

inline const std::filesystem::path freedoom_directory = "/usr/share/games/doom";

[[nodiscard]] Bytes encode_int16_array(std::initializer_list<int> numbers);
[[nodiscard]] Bytes make_text_lump(std::string_view text);
[[nodiscard]] Bytes encode_lump_name(std::string_view name);
[[nodiscard]] Bytes concatenate_fields(std::initializer_list<Bytes> parts);

/// Entry i is (i, 255 - i, 7), so a pixel's red is its index.
[[nodiscard]] Bytes make_playpal();
/// Encodes one post per column.
[[nodiscard]] Bytes make_patch_lump(int width, int height,
                                    const std::function<int(int x, int y)>& get_palette_index);
[[nodiscard]] Bytes make_pnames(std::initializer_list<std::string_view> names);
[[nodiscard]] Bytes make_texture_lump(const std::vector<doom::Texture>& textures,
                                      doom::TextureLayout layout = doom::TextureLayout::doom);
[[nodiscard]] Bytes make_map_sector(std::string_view floor, std::string_view ceiling);
void add_map(Lumps& lumps, const std::string& name, std::string_view ceiling);

/// Contains the skies and maps of `engine`. Each texel of patch SKY1 is its column index, and of ROWS its row
/// index.
[[nodiscard]] Lumps make_test_iwad(doom::Engine engine);

[[nodiscard]] Bytes serialise_wad(const Lumps& lumps);
[[nodiscard]] doom::GamePtr open_game_from_bytes(const std::vector<Bytes>& files);
[[nodiscard]] doom::GamePtr open_game_from_lumps(const std::vector<Lumps>& files);

/// Renders Style::console at `heading` degrees and `time` seconds.
[[nodiscard]] io::Image render_engine_screen(const sky::Sky& sky, double heading, double time = 0);

} // namespace ac3::test
