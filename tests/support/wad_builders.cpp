#include "support/wad_builders.hpp"

namespace ac3::test {

using doom::Engine;

Bytes encode_int16_array(std::initializer_list<int> numbers) {
    Bytes bytes;
    for (const int number : numbers) {
        append_le(bytes, static_cast<std::int16_t>(number));
    }
    return bytes;
}

Bytes make_text_lump(std::string_view text) {
    return {text.begin(), text.end()};
}

Bytes encode_lump_name(std::string_view name) {
    Bytes bytes = make_text_lump(name);
    bytes.resize(8);
    return bytes;
}

Bytes concatenate_fields(std::initializer_list<Bytes> parts) {
    Bytes bytes;
    for (const Bytes& part : parts) {
        append_bytes(bytes, part);
    }
    return bytes;
}

Bytes make_playpal() {
    Bytes bytes;
    for (int i = 0; i < 256; ++i) {
        append_bytes(bytes, Bytes{static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(255 - i), 7});
    }
    return bytes;
}

Bytes make_patch_lump(int width, int height, const std::function<int(int, int)>& get_palette_index) {
    Bytes bytes = encode_int16_array({width, height, 0, 0});
    for (int x = 0; x < width; ++x) {
        append_le<std::uint32_t>(bytes, 8 + 4 * width + x * (height + 5));
    }
    for (int x = 0; x < width; ++x) {
        append_bytes(bytes, Bytes{0, static_cast<std::uint8_t>(height), 0});
        for (int y = 0; y < height; ++y) {
            bytes.push_back(static_cast<std::uint8_t>(get_palette_index(x, y)));
        }
        append_bytes(bytes, Bytes{0, 0xFF});
    }
    return bytes;
}

Bytes make_pnames(std::initializer_list<std::string_view> names) {
    Bytes bytes = encode_int16_array({static_cast<int>(names.size()), 0});
    for (const std::string_view name : names) {
        append_bytes(bytes, encode_lump_name(name));
    }
    return bytes;
}

Bytes make_texture_lump(const std::vector<doom::Texture>& textures, doom::TextureLayout layout) {
    const Bytes unused(layout == doom::TextureLayout::doom ? 4 : 0);
    Bytes table = encode_int16_array({static_cast<int>(textures.size()), 0});
    Bytes body;
    for (const auto& [name, size, parts] : textures) {
        append_le(table, static_cast<std::uint32_t>(4 + 4 * textures.size() + body.size()));
        append_bytes(body, concatenate_fields({encode_lump_name(name),
                                               encode_int16_array({0, 0, size.width, size.height}), unused,
                                               encode_int16_array({static_cast<int>(parts.size())})}));
        for (const doom::TexturePart& part : parts) {
            append_bytes(body, concatenate_fields(
                                   {encode_int16_array({part.x, part.y, static_cast<int>(part.patch_index)}),
                                    unused}));
        }
    }
    return concatenate_fields({table, body});
}

Bytes make_map_sector(std::string_view floor, std::string_view ceiling) {
    return concatenate_fields({encode_int16_array({0, 64}), encode_lump_name(floor),
                               encode_lump_name(ceiling), encode_int16_array({160, 0, 0})});
}

void add_map(Lumps& lumps, const std::string& name, std::string_view ceiling) {
    lumps.insert(lumps.end(), {{name},
                               {"THINGS", encode_int16_array({0, 0, 90, 1, 7})},
                               {"SECTORS", make_map_sector("FLOOR", ceiling)}});
}

Lumps make_test_iwad(Engine engine) {
    const bool is_raven_engine = engine == Engine::heretic || engine == Engine::hexen;
    const int row_count = is_raven_engine ? 200 : 128;
    const std::string sky_flat = engine == Engine::hexen    ? "F_SKY"
                                 : engine == Engine::strife ? "F_SKY001"
                                                            : "F_SKY1";
    const std::vector<doom::Texture> skies{{"SKY1", {256, 128}, {{0, 0, 0}}},
                                           {"SKY2", {256, 128}, {{0, 0, 1}}},
                                           {"SKY3", {256, 128}, {{0, -8, 1}}},
                                           {"SKYFOG", {256, 128}, {{0, 0, 2}}}};
    const std::vector<doom::Texture> strife_skies{
        {"SKYMNT01", {1024, 128}, {{0, 0, 0}, {256, 0, 1}, {512, 0, 1}, {768, 0, 1}}},
        {"SKYMNT02", {256, 128}, {{0, 0, 1}}}};
    Lumps lumps{{"PLAYPAL", make_playpal()},
                {"PNAMES", make_pnames({"sky1", "ROWS", "FOG"})},
                {"TEXTURE1", engine == Engine::strife
                                 ? make_texture_lump(strife_skies, doom::TextureLayout::strife)
                                 : make_texture_lump(skies)},
                {"P_START"},
                {"SKY1", make_patch_lump(256, row_count, [](int x, int) { return x; })},
                {"ROWS", make_patch_lump(256, row_count, [](int, int y) { return y; })},
                {"FOG", make_patch_lump(256, row_count, [](int x, int y) { return y < 150 ? 0 : x; })},
                {"P_END"},
                {"F_START"},
                {"FLOOR", Bytes(4096, 9)},
                {sky_flat, Bytes(is_raven_engine ? 4 : 4096)},
                {"F_END"}};
    const auto numbered_maps = {"MAP01", "MAP02", "MAP09", "MAP11", "MAP12", "MAP20", "MAP21", "MAP32"};
    const auto episode_maps = {"E1M1", "E2M1", "E3M1", "E4M1", "E5M1", "E6M1"};
    for (const char* map : engine == Engine::heretic ? episode_maps : numbered_maps) {
        add_map(lumps, map, std::string_view(map).ends_with('2') ? "FLOOR" : sky_flat);
    }
    return lumps;
}

Bytes serialise_wad(const Lumps& lumps) {
    return doom::write_wad(doom::WadKind::iwad, lumps);
}

doom::GamePtr open_game_from_bytes(const std::vector<Bytes>& files) {
    std::vector<doom::WadFile> wad_files;
    wad_files.reserve(files.size());
    for (const Bytes& file : files) {
        wad_files.push_back({"test.wad", io::open_memory(SharedBytes(file))});
    }
    return std::make_shared<doom::Game>(std::move(wad_files));
}

doom::GamePtr open_game_from_lumps(const std::vector<Lumps>& files) {
    std::vector<Bytes> serialised_files(files.size());
    std::ranges::transform(files, serialised_files.begin(), serialise_wad);
    return open_game_from_bytes(serialised_files);
}

io::Image render_engine_screen(const sky::Sky& sky, double heading, double time) {
    return sky::render(sky, {.camera = {.heading = heading}, .style = sky::Style::console, .time = time});
}

} // namespace ac3::test
