#include "sky/stars.hpp"

#include "sky/particle_lattice.hpp"

namespace ac3::sky {

void draw_stars(Painter& painter, const FrameContext& context, std::optional<double> max_dip) {
    if (!context.has_stars()) {
        return;
    }
    constexpr double cell_size = 8192;
    constexpr Colour min_colour{6, 7, 8};
    const int star_count = context.mode == mission::SkyMode::space ? 256 : context.clouds.point_count + 1;
    const Colour max_colour =
        lerp_colour_fixed({96, 112, 128}, min_colour, 32 * (128 - context.clouds.star_brightness));
    const ParticleLattice lattice(context.projector, cell_size, cell_size);
    for (int i = 0; i < star_count; ++i) {
        lattice.visit_copies(get_particle_position(i, 8), [&](const Vec3& offset) {
            const ProjectedPoint point = lattice.project_offset(offset);
            const double fade = std::abs(point.depth - cell_size);
            if (fade > fixed_one || (max_dip && point.position.y >= std::sin(*max_dip) * point.depth)) {
                return;
            }
            const Colour colour = lerp_colour_fixed(max_colour, min_colour, fade);
            painter.draw_dot("stars", {point, {i % 16 == 0 ? max_colour.y : colour.x, colour.y, colour.z}});
        });
    }
}

} // namespace ac3::sky
