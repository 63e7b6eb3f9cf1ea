#include "sky/planet.hpp"

namespace ac3::sky {
namespace {

constexpr int surface_ring = 8;
constexpr int atmosphere_ring = 9;

/// The projected vertices of every ring.
class PlanetMesh {
public:
    /// The game's 24 sectors are visibly faceted at high resolution.
    explicit PlanetMesh(const FrameContext& context)
        : sector_count_(context.projector.get_projection().is_console ? 24 : 96) {
        for (int ring = 0; ring <= atmosphere_ring; ++ring) {
            for (int sector = 0; sector < sector_count_; ++sector) {
                vertices_.push_back(compute_planet_vertex(
                    context, ring, context.arithmetic.divide(fixed_one * sector, sector_count_)));
                points_.push_back(context.projector.project(vertices_.back().position));
            }
        }
    }

    [[nodiscard]] int get_sector_count() const { return sector_count_; }

    /// The quad from `first_ring` to `second_ring`. `get_colour(ring, vertex)` supplies the colours.
    template <class ColourFunction>
    [[nodiscard]] SkyQuad make_sector_quad(int sector, int first_ring, int second_ring,
                                           const ColourFunction& get_colour) const {
        const auto make_vertex = [&](int ring, int column) {
            const int index = ring * sector_count_ + column % sector_count_;
            return SkyVertex{points_[index], get_colour(ring, vertices_[index]), vertices_[index].map_offset};
        };
        return {make_vertex(first_ring, sector), make_vertex(first_ring, sector + 1),
                make_vertex(second_ring, sector), make_vertex(second_ring, sector + 1)};
    }

private:
    int sector_count_;
    std::vector<PlanetVertex> vertices_;
    std::vector<ProjectedPoint> points_;
};

const SkyTexture& select_planet_texture(const FrameContext& context) {
    static const SkyTexture plain_texture(
        [] { return psx::Texels(1, 1, psx::Colour15::make_from_channels(3, 6, 12)); }, {});
    return context.textures.planet.is_blank() ? plain_texture : context.textures.planet;
}

void draw_planet_surface(Painter& painter, const FrameContext& context, const PlanetMesh& mesh) {
    const SkyTexture& texture = select_planet_texture(context);
    const double texel_scale = texture.get_rect().width / (2.0 * psx::TexturePage::side);
    for (int ring = 1; ring <= surface_ring; ++ring) {
        for (int sector = 0; sector < mesh.get_sector_count(); ++sector) {
            SkyQuad quad = mesh.make_sector_quad(
                sector, ring - 1, ring, [](int vertex_ring, const PlanetVertex& vertex) {
                    return vertex_ring == surface_ring ? black : vertex.surface_tint;
                });
            // On the console, a west or north page has the centre at its last texel.
            const Vec2 is_first_page = glm::lessThan(quad[2].texel + quad[3].texel, Vec2(0));
            const Vec2 centre =
                Vec2(psx::TexturePage::side) - (context.arithmetic.is_exact ? is_first_page : Vec2(0));
            for (SkyVertex& vertex : quad) {
                vertex.texel = (vertex.texel + centre) * texel_scale;
            }
            if (!has_rejected_vertex(context.projector, quad)) {
                painter.draw_quad({"planet", &texture, asset::BlendMode::opaque}, quad);
            }
        }
    }
}

void draw_atmosphere(Painter& painter, const FrameContext& context, const PlanetMesh& mesh) {
    const auto draw_band = [&](int faded_ring, Colour faded_colour, asset::BlendMode blend) {
        for (int sector = 0; sector < mesh.get_sector_count(); ++sector) {
            SkyQuad quad = mesh.make_sector_quad(
                sector, faded_ring, surface_ring, [&](int ring, const PlanetVertex& vertex) {
                    if (ring == faded_ring) {
                        return faded_colour;
                    }
                    return blend == asset::BlendMode::add ? vertex.atmosphere_colour : Colour(147);
                });
            for (SkyVertex& vertex : quad) {
                vertex.texel = {};
            }
            if (!has_rejected_vertex(context.projector, quad)) {
                painter.draw_quad({.name = "atmosphere", .blend = blend}, quad);
            }
        }
    };
    draw_band(surface_ring - 1, black, asset::BlendMode::add);
    // The subtraction dims the stars behind the atmosphere.
    draw_band(atmosphere_ring, Colour(1), asset::BlendMode::subtract);
    draw_band(atmosphere_ring, Colour(1), asset::BlendMode::add);
}

} // namespace

PlanetVertex compute_planet_vertex(const FrameContext& context, int ring, double angle) {
    const Arithmetic arithmetic = context.arithmetic;
    const double radius = ring == atmosphere_ring ? 4096 : 508 * ring;
    const double height = arithmetic.compute_cos12(ring == atmosphere_ring ? 862 : 100 * ring);
    const Vec2 plan = arithmetic.shift_right(
        -radius * Vec2(arithmetic.compute_cos12(angle), arithmetic.compute_sin12(angle)), 12);
    const double light = std::max(
        0.0, arithmetic.shift_right(
                 glm::dot(Vec3(plan.x, -height, -plan.y), context.rotate_to_sun({0, 0, fixed_one})), 12));
    return {
        {plan.x, height - arithmetic.shift_right(height, 2), -plan.y},
        arithmetic.shift_right(plan, 4),
        light,
        arithmetic.shift_right(131.0 * (Colour(768, 896, 1536) + light), 12),
        arithmetic.shift_right(Colour(88, 104, 160) * (1280 + arithmetic.shift_right(2340 * light, 12)), 12)};
}

void draw_planet(Painter& painter, const FrameContext& context) {
    const PlanetMesh mesh(context);
    draw_planet_surface(painter, context, mesh);
    draw_atmosphere(painter, context, mesh);
}

} // namespace ac3::sky
