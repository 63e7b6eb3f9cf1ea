#include "sky/particle_lattice.hpp"

#include "sky/frame_context.hpp"

namespace ac3::sky {

ParticleLattice::ParticleLattice(const Projector& projector, double cell_size, double anchor_depth)
    : projector_(&projector), cell_size_(cell_size), anchor_depth_(anchor_depth),
      anchor_(projector.compute_anchor(anchor_depth)) {
    // The limit bounds the number of copies at the widest fields of view.
    constexpr double max_stretch = 3;
    stretch_ = glm::min(projector.get_cull_half_size() * 2.0 /
                            Vec2(render::console_size.width, render::console_size.height),
                        max_stretch);
    if (projector.is_omnidirectional()) {
        search_radius_ = anchor_depth + cell_size / 2;
    } else if (const double extra = glm::length(stretch_ - 1.0); extra > 1e-6) {
        search_radius_ = cell_size / 2 * (1 + std::numbers::sqrt3 * extra);
    }
}

Vec3 ParticleLattice::wrap_position(const Vec3& position) const {
    const Vec3 offset = position - anchor_;
    return {wrap_centred(offset.x, cell_size_), wrap_centred(offset.y, cell_size_),
            wrap_centred(offset.z, cell_size_)};
}

bool ParticleLattice::is_in_widened_cell(const Vec3& offset) const {
    if (projector_->is_omnidirectional()) {
        return true;
    }
    const render::Basis& basis = projector_->get_projection().basis;
    const Vec2 excess =
        Vec2(glm::dot(offset, basis.right), glm::dot(offset, basis.down)) * (1.0 - 1.0 / stretch_);
    const Vec3 extent = glm::abs(offset - basis.right * excess.x - basis.down * excess.y);
    return std::max({extent.x, extent.y, extent.z}) < cell_size_ / 2;
}

Vec3 get_particle_position(int index, int shift) {
    const std::int32_t noise = get_noise_word(index - 1);
    return {noise, noise >> shift, noise >> 2 * shift};
}

} // namespace ac3::sky
