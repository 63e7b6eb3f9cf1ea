#pragma once

#include "sky/projector.hpp"

namespace ac3::sky {

/// Stars and particles repeat on a cubic lattice. The game draws the one copy that is in the cell around an
/// anchor in front of the camera.
class ParticleLattice {
public:
    /// `projector` must outlive this object.
    ParticleLattice(const Projector& projector, double cell_size, double anchor_depth);

    /// The offset from the anchor of the game's copy of `position`.
    [[nodiscard]] Vec3 wrap_position(const Vec3& position) const;

    /// Calls `visit_offset` with wrap_position(), and with the offset of each further copy that an output
    /// with a wider field of view needs.
    template <class Visitor>
    void visit_copies(const Vec3& position, const Visitor& visit_offset) const {
        const Vec3 game_offset = wrap_position(position);
        visit_offset(game_offset);
        if (search_radius_ == 0) {
            return;
        }
        const glm::ivec3 first = glm::ceil((-search_radius_ - game_offset) / cell_size_);
        const glm::ivec3 last = glm::floor((search_radius_ - game_offset) / cell_size_);
        for (int x = first.x; x <= last.x; ++x) {
            for (int y = first.y; y <= last.y; ++y) {
                for (int z = first.z; z <= last.z; ++z) {
                    const Vec3 offset = game_offset + Vec3(x, y, z) * cell_size_;
                    if (offset != game_offset && is_in_widened_cell(offset)) {
                        visit_offset(offset);
                    }
                }
            }
        }
    }

    [[nodiscard]] ProjectedPoint project_offset(const Vec3& offset,
                                                double distance = render::game_focal_length) const {
        return projector_->project_from_anchor(offset, anchor_depth_, distance);
    }

private:
    [[nodiscard]] bool is_in_widened_cell(const Vec3& offset) const;

    const Projector* projector_;
    double cell_size_;
    double anchor_depth_;
    Vec3 anchor_;
    /// The factors by which the cell is stretched along the screen's axes.
    Vec2 stretch_;
    /// Bounds each coordinate of a copy's offset. 0 if only the game's copy is needed.
    double search_radius_ = 0;
};

/// The three coordinates of particle `index`, taken from one noise word at multiples of `shift` bits.
[[nodiscard]] Vec3 get_particle_position(int index, int shift);

} // namespace ac3::sky
