#include "demo/world/structures.hpp"

#include "demo/world/landscape.hpp"

namespace ac3::demo {
namespace {

enum class Finish { glass, stone, brick, roof, hull, flight_deck, stripes, containers };
constexpr int finish_count = 8;
constexpr int finish_size = 32;

/// Entries of the one palette that all finishes share.
enum Paint : std::uint8_t {
    charcoal,
    dark_grey,
    mid_grey,
    light_grey,
    off_white,
    sandstone,
    brick_red,
    signal_red,
    ochre,
    teal,
    dark_glass,
    mid_glass,
    light_glass,
    dim_window,
    bright_window,
    beacon
};
constexpr std::array<Colour, 16> paint_colours{{{48, 52, 60},
                                                {88, 94, 104},
                                                {132, 140, 150},
                                                {176, 182, 188},
                                                {236, 236, 230},
                                                {208, 194, 166},
                                                {168, 112, 90},
                                                {200, 52, 44},
                                                {226, 180, 64},
                                                {44, 132, 136},
                                                {52, 80, 112},
                                                {84, 128, 168},
                                                {136, 178, 208},
                                                {72, 104, 140},
                                                {104, 148, 184},
                                                {120, 24, 24}}};

TextureRegion get_finish_texture(Finish finish) {
    return {{640 + std::to_underlying(finish) * finish_size / 4, 320},
            get_fog_palette_position(structure_palette_index),
            finish_size};
}

Paint paint_wall(Paint wall, Paint glass, int x, int y) {
    if (y < 1 || y % 2 == 0 || x % 3 == 0 || x == finish_size - 1) {
        return wall;
    }
    const std::uint64_t room = mix_bits(x / 3 + y * 64 + wall * 4096) % 8;
    return room < 2 ? bright_window : (room < 4 ? dim_window : glass);
}

Paint paint_finish(Finish finish, int x, int y) {
    const int edge_distance = std::min({x, y, finish_size - 1 - x, finish_size - 1 - y});
    switch (finish) {
    case Finish::glass: return paint_wall(light_glass, mid_glass, x, y);
    case Finish::stone: return paint_wall(off_white, dark_glass, x, y);
    case Finish::brick: return paint_wall(sandstone, dark_glass, x, y);
    case Finish::roof:
        if (std::abs(x - 16) < 2 && std::abs(y - 16) < 2) {
            return beacon;
        }
        return edge_distance < 2 ? light_grey : (x / 6 % 3 == 1 && y / 5 % 3 == 1 ? dark_grey : mid_grey);
    case Finish::hull:
        return y > 27 ? brick_red : (y > 24 || (y / 2 == 4 && x % 4 == 1) ? charcoal : light_grey);
    case Finish::flight_deck:
        if (edge_distance == 1) {
            return ochre;
        }
        return x == 8 || x == 20 || (x == 14 && y % 4 < 2) ? off_white : dark_grey;
    case Finish::stripes: return y < 4 ? beacon : (y / 7 % 2 == 0 ? off_white : signal_red);
    case Finish::containers: break;
    }
    constexpr std::array cargo{signal_red, teal, ochre, off_white, brick_red, mid_glass};
    return cargo.at(mix_bits(x / 4 + y / 8 * 8) % cargo.size());
}

/// Extrudes `outline` (x, z) upwards from `base_centre`, and scales it by `top_scale` at the top.
void append_block(Faces& faces, std::span<const Vec2> outline, const Vec3& base_centre, const Vec3& size,
                  Finish sides, Finish roof, double top_scale = 1) {
    std::vector<Vec3> base;
    std::vector<Vec3> top;
    for (const Vec2& point : outline) {
        const Vec3 offset(point.x * size.x, 0, point.y * size.z);
        base.push_back(base_centre + offset);
        top.push_back(base_centre + offset * top_scale + up_direction * size.y);
    }
    append_prism(faces, base, top, get_finish_texture(sides), get_finish_texture(roof),
                 sides <= Finish::brick);
}

constexpr std::array<Vec2, 4> box_outline{{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}};
constexpr std::array<Vec2, 5> hull_outline{
    {{0, 0.5}, {-0.5, 0.22}, {-0.42, -0.5}, {0.42, -0.5}, {0.5, 0.22}}};
constexpr std::array<Vec2, 6> hexagon_outline{
    {{0.5, 0}, {0.25, 0.43}, {-0.25, 0.43}, {-0.5, 0}, {-0.25, -0.43}, {0.25, -0.43}}};

/// The game never rotates an object, so a ship's heading is part of its model.
Faces rotate_faces(Faces faces, double heading_degrees) {
    const Vec3 forward = get_heading_direction(heading_degrees);
    const auto rotate_vector = [&](Vec3& vector) {
        vector = Vec3(forward.z, 0, -forward.x) * vector.x + Vec3(0, vector.y, 0) + forward * vector.z;
    };
    for (Face& face : faces) {
        rotate_vector(face.outward);
        for (Corner& corner : face.corners) {
            rotate_vector(corner.position);
        }
    }
    return faces;
}

} // namespace

Faces make_structure(Structure structure) {
    using enum Finish;
    Faces faces;
    switch (structure) {
    case Structure::frigate:
        append_block(faces, hull_outline, {}, {110, 50, 720}, hull, roof, 1.12);
        append_block(faces, box_outline, {0, -50, -30}, {90, 60, 300}, hull, roof, 0.8);
        append_block(faces, box_outline, {0, -110, 30}, {60, 150, 70}, hull, roof, 0.2);
        return rotate_faces(faces, 55);
    case Structure::carrier:
        append_block(faces, hull_outline, {}, {280, 90, 1250}, hull, flight_deck, 1.25);
        append_block(faces, box_outline, {125, -90, -60}, {56, 110, 200}, hull, roof, 0.8);
        append_block(faces, box_outline, {125, -200, -60}, {24, 110, 30}, stripes, roof, 0);
        return rotate_faces(faces, 55);
    case Structure::freighter:
        append_block(faces, hull_outline, {}, {190, 70, 1100}, hull, roof, 1.06);
        append_block(faces, box_outline, {0, -70, -40}, {160, 64, 640}, containers, containers);
        append_block(faces, box_outline, {0, -70, -450}, {150, 150, 90}, stone, roof);
        return rotate_faces(faces, 20);
    case Structure::lighthouse:
        append_block(faces, hexagon_outline, {0, 40, 0}, {150, 480, 150}, stripes, roof, 0.55);
        append_block(faces, hexagon_outline, {0, -440, 0}, {120, 70, 120}, stripes, roof, 0);
        break;
    case Structure::spire:
        append_block(faces, hexagon_outline, {}, {400, 900, 400}, glass, roof, 0.85);
        append_block(faces, hexagon_outline, {0, -900, 0}, {340, 700, 340}, glass, roof, 0.5);
        append_block(faces, box_outline, {0, -1600, 0}, {60, 450, 60}, stripes, roof, 0);
        break;
    case Structure::stepped_tower:
        append_block(faces, box_outline, {}, {330, 520, 330}, stone, roof);
        append_block(faces, box_outline, {0, -520, 0}, {240, 420, 240}, stone, roof);
        append_block(faces, box_outline, {0, -940, 0}, {150, 260, 150}, glass, roof);
        break;
    case Structure::bridge:
        append_block(faces, box_outline, {0, -800, 0}, {130, 60, 2500}, containers, flight_deck);
        append_block(faces, box_outline, {0, 0, -480}, {190, 1400, 120}, stripes, roof, 0.3);
        append_block(faces, box_outline, {0, 0, 480}, {190, 1400, 120}, stripes, roof, 0.3);
        return rotate_faces(faces, 90);
    case Structure::radar:
        append_block(faces, hexagon_outline, {0, 80, 0}, {240, 180, 240}, hull, roof, 0.7);
        append_block(faces, box_outline, {0, -100, 0}, {60, 300, 60}, stripes, roof, 0.3);
        break;
    case Structure::radar_wreck:
        append_block(faces, hexagon_outline, {0, 80, 0}, {260, 110, 260}, flight_deck, flight_deck, 0.6);
        break;
    case Structure::hangar: append_block(faces, box_outline, {}, {260, 110, 420}, hull, roof, 0.75); break;
    case Structure::control_tower:
        append_block(faces, box_outline, {}, {70, 260, 70}, stripes, roof);
        append_block(faces, hexagon_outline, {0, -260, 0}, {80, 70, 80}, glass, roof, 1.8);
        break;
    }
    return faces;
}

Faces make_building(const Vec3& base_centre, const Vec3& size, std::size_t style) {
    Faces faces;
    append_block(faces, box_outline, base_centre, size, static_cast<Finish>(style), Finish::roof);
    return faces;
}

Bytes make_structure_texture(const Vec3& tint, bool has_lit_windows) {
    std::vector<psx::Colour15> palette;
    palette.reserve(paint_colours.size());
    for (const Colour& colour : paint_colours) {
        palette.push_back(to_colour15(colour * tint));
    }
    if (has_lit_windows) {
        palette[dim_window] = to_colour15({190, 140, 80});
        palette[bright_window] = to_colour15({255, 236, 170});
    }
    io::Raster<std::uint8_t> indices(finish_count * finish_size, finish_size);
    for (int y = 0; y < indices.height; ++y) {
        for (int x = 0; x < indices.width; ++x) {
            indices.at(x, y) = paint_finish(static_cast<Finish>(x / finish_size), x % finish_size, y);
        }
    }
    return write_region_tim(get_finish_texture(Finish::glass), indices, palette);
}

int get_beacon_palette_entry() {
    return 16 * structure_palette_index + beacon;
}

} // namespace ac3::demo
