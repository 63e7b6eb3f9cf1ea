#include "demo/world/aircraft.hpp"

#include "demo/world/sounds.hpp"
#include "mission/models/player_aircraft.hpp"
#include "mission/terrain/mission_content.hpp"

#include <ac3/archive/container.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <ranges>

namespace ac3::demo {
namespace {

/// A fighter extends this far from its centre, in world units. The skin is a plan view of that square.
constexpr double airframe_radius = 52;
constexpr double hinge_z = -33;
constexpr double trailing_z = -41;

struct AircraftDesign {
    double half_span;
    double root_leading_z;
    double tip_leading_z;
    double tip_hinge_z;
    double body_width;
    /// 0 for one central fin.
    double fin_x;
    /// Enlarges the mission's model.
    double scale;
    Colour body_colour;
    Colour accent_colour;
};

constexpr std::array<AircraftDesign, aircraft_design_count> aircraft_designs{
    {{36, 14, -28, hinge_z, 1, 0, 1, {214, 220, 228}, {32, 104, 204}},
     {40, -4, -2, -11, 1.15, 7, 1, {84, 88, 100}, {228, 72, 40}},
     {50, 16, -20, -27, 1.45, 9, 2.4, {226, 222, 208}, {236, 160, 32}}}};

/// Collects the faces of one part, and projects the skin onto them from above.
class PartBuilder {
public:
    PartBuilder(const TextureRegion& skin, double scale) : skin_(skin), scale_(scale) {}

    /// Appends the face and its mirror image. `normals` is empty for a flat face.
    void add_mirrored_face(std::span<const Vec3> points, const Vec3& outward,
                           std::span<const Vec3> normals = {}) {
        for (const Vec3& mirror : {Vec3(1), Vec3(-1, 1, 1)}) {
            Face& face = faces_.emplace_back(Face{.outward = outward * mirror, .texture = skin_});
            for (std::size_t i = 0; i < points.size(); ++i) {
                // The left half of the skin is the underside. A fin is folded down onto the wing.
                const double span = points[i].x + (is_fin_ ? 0.2 * airframe_radius - points[i].y : 0.5);
                const double side = outward.y > 0 && !is_fin_ ? -1 : 1;
                face.corners.push_back({points[i] * mirror * scale_,
                                        0.5 + Vec2(side * span, -points[i].z) / (2 * airframe_radius),
                                        normals.empty() ? Vec3(0) : normals[i] * mirror});
            }
        }
    }

    /// Appends a surface without thickness, which the game needs once for each side.
    void add_plate(std::initializer_list<Vec3> points, const Vec3& normal = up_direction) {
        is_fin_ = normal.x != 0;
        add_mirrored_face(points, normal);
        // The mirror image of a central fin is already its other side.
        if (std::ranges::any_of(points, [](const Vec3& point) { return point.x != 0; })) {
            add_mirrored_face(points, -normal);
        }
        is_fin_ = false;
    }

    /// Appends a tube of hexagonal sections, each given as half width, half height and z, around `axis` (x,
    /// y).
    void add_tube(std::span<const Vec3> sections, const Vec2& axis = {}) {
        constexpr std::array<Vec2, 7> outline{
            {{0, -1}, {1, -0.4}, {1, 0.4}, {0, 1}, {-1, 0.4}, {-1, -0.4}, {0, -1}}};
        const std::size_t side_count = axis.x == 0 ? 3 : 6;
        for (const auto& [front, back] : sections | std::views::pairwise) {
            for (std::size_t side = 0; side < side_count; ++side) {
                std::vector<Vec3> points;
                std::vector<Vec3> normals;
                for (const auto& [section, index] :
                     {std::pair{front, side}, {front, side + 1}, {back, side + 1}, {back, side}}) {
                    const Vec3 point(axis + outline.at(index) * Vec2(section), section.z);
                    if (!std::ranges::contains(points, point)) {
                        points.push_back(point);
                        normals.push_back(
                            glm::normalize(Vec3(outline.at(index), (back.x - front.x) / (front.z - back.z))));
                    }
                }
                add_mirrored_face(points, Vec3(outline.at(side) + outline.at(side + 1), 0), normals);
            }
        }
    }

    [[nodiscard]] Faces take_faces() { return std::exchange(faces_, {}); }

private:
    TextureRegion skin_;
    double scale_;
    bool is_fin_ = false;
    Faces faces_;
};

void add_fuselage(PartBuilder& builder, const AircraftDesign& design, std::size_t level) {
    std::vector<Vec3> sections{{0, 0, 52},    {2.6, 2.4, 40}, {4, 3.8, 24}, {7, 4.4, 6},
                               {7.6, 4, -22}, {6.4, 3, -42},  {0, 0, -43}};
    if (level > 0) {
        sections = {sections[0], sections[3], sections[6]};
    }
    for (Vec3& section : sections) {
        section *= Vec3(design.body_width, design.body_width, 1);
    }
    builder.add_tube(sections);
    if (level == 0) {
        builder.add_tube(std::array<Vec3, 4>{{{0, 0, 39}, {2.2, 2.8, 31}, {2.4, 3.2, 23}, {0, 0, 8}}},
                         {0, -3 * design.body_width});
        builder.add_plate({{3, 0, 31}, {16, -1.5, 19}, {16, -1.5, 16}, {3, 0, 18}});
    }
}

void add_wings(PartBuilder& builder, const AircraftDesign& design) {
    const Vec3 root_hinge(6, 0, hinge_z);
    const Vec3 tip_hinge(design.half_span, 1, design.tip_hinge_z);
    builder.add_plate(
        {{6, 0, design.root_leading_z}, {design.half_span, 1, design.tip_leading_z}, tip_hinge, root_hinge});
    builder.add_plate({root_hinge, tip_hinge, tip_hinge - Vec3(0, 0, 5), {6, 0, trailing_z}});
}

void add_fins(PartBuilder& builder, const AircraftDesign& design) {
    const Vec3 root_hinge(design.fin_x, -1, hinge_z - 3);
    const Vec3 tip_hinge(design.fin_x * 1.8, -20, hinge_z - 8);
    builder.add_plate({{design.fin_x, -1, -16}, tip_hinge + Vec3(0, 0, 4), tip_hinge, root_hinge}, {1, 0, 0});
    builder.add_plate({root_hinge, tip_hinge, tip_hinge - Vec3(0, 0, 3), root_hinge - Vec3(0, 0, 7)},
                      {1, 0, 0});
}

void add_nozzles(PartBuilder& builder, const AircraftDesign& design) {
    builder.add_tube(std::array<Vec3, 3>{{{3, 3, -41}, {2.2, 2.2, -48}, {0, 0, -48.5}}},
                     {3.2 * design.body_width, 0});
}

/// Entries 0 to 5 are shades of the body, 6 to 9 of the accent colour, 10 to 12 of glass and 13 to 15 of
/// metal.
std::uint8_t paint_skin(const AircraftDesign& design, double signed_x, double z) {
    const double x = std::abs(signed_x);
    const bool is_top = signed_x > 0;
    if (z < -43.5 && x < 9) {
        return z < -47.5 ? 15 : 13;
    }
    if (is_top && x < 3.2 && z > 17 && z < 37) {
        return x < 1.2 ? 12 : (z < 22 ? 10 : 11);
    }
    const double roundel = compute_length(x - design.half_span * 0.56, z - design.tip_hinge_z * 0.55 + 6);
    const double chevron = z + 1.1 * x;
    if (z > 46 || x > design.half_span * 0.8 || (roundel < 4 && roundel > 1.6) ||
        (is_top && x < 8 && std::abs(chevron - 4) < 3)) {
        return z > 46 ? 14 : (is_top ? 8 : 7);
    }
    const Vec2 panel = Vec2(x, chevron + 100) / Vec2(7, 11);
    const bool is_seam = glm::fract(panel.x) < 0.06 || glm::fract(panel.y) < 0.04;
    const std::uint64_t shade =
        mix_bits(static_cast<std::uint64_t>(panel.x) * 32 + static_cast<std::uint64_t>(panel.y)) % 2;
    return static_cast<std::uint8_t>((is_top ? 2 : 0) + (is_seam ? 0 : 2 + shade));
}

Bytes make_skin_tim(const AircraftDesign& design, const TextureRegion& skin, const Vec3& tint) {
    std::vector<Colour> colours;
    colours.reserve(10);
    for (int shade = 0; shade < 10; ++shade) {
        colours.push_back(shade < 6 ? design.body_colour * (0.65 + 0.07 * shade)
                                    : design.accent_colour * (0.12 * shade + 0.04));
    }
    colours.append_range(std::array<Colour, 6>{
        {{24, 36, 60}, {44, 76, 116}, {132, 180, 220}, {92, 88, 88}, {52, 54, 60}, {255, 170, 80}}});
    io::Raster<std::uint8_t> indices(skin.size, skin.size);
    for (int i = 0; i < skin.size * skin.size; ++i) {
        const Vec2 point =
            ((Vec2(i % skin.size, i / skin.size) + 0.5) / static_cast<double>(skin.size) - 0.5) *
            (2 * airframe_radius);
        indices.pixels[i] = paint_skin(design, point.x, -point.y);
    }
    return write_region_tim(skin, indices, colours | std::views::transform([&](const Colour& colour) {
                                               return to_colour15(colour * tint);
                                           }) | std::ranges::to<std::vector>());
}

TextureRegion get_unit_skin(std::size_t design_index) {
    const auto index = static_cast<int>(design_index);
    return {{768 + index % 2 * 32, 256 + index / 2 * 128}, {336, 256 + index}, 128};
}

mission::Model build_lod_model(const Faces& faces, mission::Shading shading, int vertex_scale,
                               const BakedLight& light) {
    mission::Model model{
        .format = mission::ModelFormat::lod, .shading = shading, .vertex_scale = vertex_scale};
    NormalTable normals;
    add_faces(model, faces, light, normals);
    model.normals = normals.get_normals();
    return model;
}

/// Moves the vertices for which `is_moving` holds by `offset`, which is mirrored in X if `is_antisymmetric`.
mission::Model make_morph_target(const mission::Model& base,
                                 const std::function<bool(const Vec3&)>& is_moving, const Vec3& offset,
                                 bool is_antisymmetric = false) {
    mission::Model target{base.format, mission::Shading::morph_target, base.vertex_scale, base.vertices};
    for (std::size_t i = 0; i < target.vertices.size(); ++i) {
        if (const Vec3 position(base.get_position(i)); is_moving(position)) {
            const double sign = is_antisymmetric && position.x < 0 ? -1 : 1;
            target.vertices[i] =
                glm::round((position + offset * sign) * static_cast<double>(base.vertex_scale));
        }
    }
    return target;
}

std::vector<std::optional<mission::Model>> make_player_parts(const AircraftDesign& design,
                                                             const TextureRegion& skin) {
    PartBuilder builder(skin, 1);
    std::vector<std::optional<mission::Model>> parts;
    const auto finish_part = [&](mission::Shading shading = mission::Shading::lit) {
        mission::Model part =
            build_lod_model(builder.take_faces(), shading, 4, {.ambient_colour = Colour(140)});
        parts.emplace_back(part);
        return part;
    };
    add_nozzles(builder, design);
    finish_part(mission::Shading::prelit);
    add_fuselage(builder, design, 0);
    finish_part();
    add_wings(builder, design);
    const mission::Model wings = finish_part();
    const auto is_elevon = [&](const Vec3& point) {
        return point.z < (std::abs(point.x) < 7 ? hinge_z : design.tip_hinge_z) - 1;
    };
    for (const auto& [y, is_roll] : {std::pair{-4.0, true}, {4.0, true}, {-4.0, false}, {4.0, false}}) {
        parts.emplace_back(make_morph_target(wings, is_elevon, {0, y, 1}, is_roll));
    }
    const double spine_y = -4.5 * design.body_width;
    builder.add_plate({{0, spine_y, 2}, {3, spine_y + 1, 2}, {3, spine_y + 1, -11}, {0, spine_y, -11}});
    const mission::Model air_brake = finish_part();
    parts.emplace_back(
        make_morph_target(air_brake, [](const Vec3& point) { return point.z < 0; }, {0, -9, 4}));
    add_fins(builder, design);
    const mission::Model fins = finish_part();
    for (const double x : {3.0, -3.0}) {
        parts.emplace_back(
            make_morph_target(fins, [](const Vec3& point) { return point.z < trailing_z - 1; }, {x, 0, 0}));
    }
    return parts;
}

} // namespace

Bytes make_unit_model_table(const BakedLight& light) {
    constexpr std::size_t entry_count = 128;
    std::vector<std::optional<mission::Model>> entries(entry_count);
    for (std::size_t index = 0; index < aircraft_design_count; ++index) {
        const AircraftDesign& design = aircraft_designs[index];
        PartBuilder builder(get_unit_skin(index), design.scale);
        for (std::size_t level = 0; level < mission::lod_level_count; ++level) {
            add_fuselage(builder, design, level);
            add_wings(builder, design);
            if (level < 2) {
                add_fins(builder, design);
            }
            if (level == 0) {
                add_nozzles(builder, design);
            }
            entries[(first_aircraft_group + index) * mission::lod_group_size + level] =
                build_lod_model(builder.take_faces(), mission::Shading::prelit, level == 0 ? 4 : 1, light);
        }
    }
    return mission::write_model_table(entries);
}

Bytes make_weapon_model_table(const BakedLight& light) {
    std::vector<std::optional<mission::Model>> entries;
    for (const double scale : {0.25, 0.2, 0.32, 0.45}) {
        PartBuilder builder(get_unit_skin(0), scale);
        builder.add_tube(std::array<Vec3, 4>{{{0, 0, 52}, {3, 3, 42}, {3, 3, -47}, {0, 0, -49}}});
        builder.add_plate({{3, 0, -28}, {13, 0, -42}, {3, 0, -42}});
        // The first three entries of the group are aliases of the fourth.
        entries.resize(entries.size() + mission::lod_group_size);
        entries.back() = build_lod_model(builder.take_faces(), mission::Shading::prelit, 4, light);
    }
    return mission::write_model_table(entries);
}

Bytes make_unit_textures(const Vec3& tint) {
    std::vector<Bytes> tims;
    tims.reserve(aircraft_design_count);
    for (std::size_t index = 0; index < aircraft_design_count; ++index) {
        tims.push_back(make_skin_tim(aircraft_designs[index], get_unit_skin(index), tint));
    }
    return archive::write_container(tims);
}

Bytes make_player_aircraft_record(std::size_t index) {
    constexpr TextureRegion skin{{704, 256}, {336, 312}, 256};
    constexpr TextureRegion icon{{656, 256}, {336, 320}, 40};
    AircraftDesign design = aircraft_designs[index % aircraft_design_count];
    if (index >= aircraft_design_count) {
        RandomGenerator random(index);
        design.accent_colour = Colour{random.generate_real(20, 240), random.generate_real(20, 240),
                                      random.generate_real(20, 240)};
    }
    Bytes parameters(168);
    parameters[mission::engine_count_offset] = 2;
    return mission::write_player_aircraft(
        make_player_parts(design, skin), parameters,
        std::array{make_skin_tim(design, skin, Vec3(1)), make_skin_tim(design, icon, Vec3(1))},
        mission::write_sound_bank(get_aircraft_sound_bank()));
}

} // namespace ac3::demo
