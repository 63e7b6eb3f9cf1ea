#include "fuzz/fuzz.hpp"
#include "support/wad_builders.hpp"

#include <ac3/io/png.hpp>

namespace ac3::fuzz {

std::vector<Bytes> make_seeds() {
    using namespace test;
    const auto wad = [](const std::string& sky_flat, doom::TextureLayout layout, std::string_view map_info) {
        const std::vector<doom::Texture> textures{{"SKY1", {8, 128}, {{0, 0, 0}, {4, -8, 1}}},
                                                  {"SKYMNT02", {6, 4}, {{0, 0, 0}, {1, 1, 0}}}};
        Lumps lumps{{"PNAMES", make_pnames({"SKY1", "PNG"})},
                    {"TEXTURE1", make_texture_lump(textures, layout)},
                    {"MAPINFO", make_text_lump(map_info)},
                    {"SKY1", make_patch_lump(4, 9, [](int x, int y) { return x * y; })},
                    {"PNG", io::encode_png(io::Image(2, 2))},
                    {"F_START"},
                    {sky_flat, Bytes(64, 3)},
                    {"F_END"},
                    {"PLAYPAL", make_playpal()}};
        add_map(lumps, "MAP01", sky_flat);
        return serialise_wad(lumps);
    };
    return {
        wad("F_SKY1", doom::TextureLayout::doom,
            R"(defaultmap {} /* */ map MAP01 "\"" { sky1 = "SKY1", 0.5 })"),
        wad("F_SKY", doom::TextureLayout::doom, "map 1 \"A\" sky1 SKY1 80 ; fog\nsky2 SKYMNT02 9 doublesky"),
        wad("F_SKY001", doom::TextureLayout::strife, "")};
}

void fuzz_input(ByteSpan input) {
    const doom::GamePtr game = test::open_game_from_bytes({Bytes(input.begin(), input.end())});
    read_tree_nodes(*doom::open_tree(game));
    const std::vector<doom::Map> maps = doom::list_maps(*game).maps;
    if (!maps.empty()) {
        const io::Image screen = test::render_engine_screen(*doom::open_sky(*game, maps.front().sky), 33, 7);
        check_invariant(screen.width == doom::screen_width, "the console sky fills the engine's screen");
    }
}

} // namespace ac3::fuzz
