#include <ac3/jobs/vram_map.hpp>

namespace ac3::jobs {
namespace {

using psx::Vram;

constexpr io::Rgba unused_colour{0, 0, 0, 0};

template <class GetColour>
void add_area(VramMap& map, VramArea area, const GetColour& get_colour) {
    const io::Rect rect = area.rect;
    for (int y = 0; y < rect.height; ++y) {
        for (int x = 0; x < rect.width; ++x) {
            const int column = (rect.x + x) & (Vram::width - 1);
            const int row = (rect.y + y) & (Vram::height - 1);
            const io::Rgba colour = get_colour(x, y);
            map.area_indices.at(column, row) = static_cast<std::int32_t>(map.areas.size());
            map.decoded_image.at(column, row) = {colour.r, colour.g, colour.b};
        }
    }
    map.areas.push_back(std::move(area));
}

} // namespace

VramMap build_vram_map(const mission::Mission& mission) {
    VramMap map{.area_indices = {Vram::width, Vram::height, -1},
                .raw_image = {Vram::width, Vram::height, unused_colour},
                .decoded_image = {Vram::width, Vram::height, unused_colour}};
    for (const mission::Texture& texture : mission.textures) {
        const psx::Tim tim = get_or_throw(psx::parse_tim(texture.tim));
        if (tim.has_pixels()) {
            const io::Image image = io::to_rgba(psx::decode_tim_image(tim));
            add_area(map, {texture.path, tim.pixels.rect},
                     [&](int x, int y) { return image.at(x * image.width / tim.pixels.rect.width, y); });
        }
        if (tim.palettes) {
            const psx::TimBlock& block = *tim.palettes;
            add_area(map, {texture.path, block.rect, true},
                     [&](int x, int y) { return psx::to_rgba(block.get_word(y * block.rect.width + x)); });
        }
    }
    for (int y = 0; y < Vram::height; ++y) {
        for (int x = 0; x < Vram::width; ++x) {
            map.raw_image.at(x, y) = psx::to_rgba(mission.vram->at(x, y));
            map.raw_image.at(x, y).a = map.area_indices.at(x, y) < 0 ? 0 : 255;
        }
    }
    return map;
}

} // namespace ac3::jobs
