#include "sky/smooth_painter.hpp"

#include "render/canvas.hpp"
#include "sky/shapes.hpp"

namespace ac3::sky {
namespace {

/// The vertex colour that makes the centre of the soft disc `colour`.
Colour to_soft_disc_tint(Colour colour) {
    return glm::min(colour * (128.0 / 255), 255.0);
}

} // namespace

void SmoothPainter::draw_quad(const QuadState& state, const SkyQuad& quad) {
    if (state.texture != nullptr && state.texture->is_blank()) {
        return;
    }
    const psx::TexelRect rect = state.texture != nullptr ? state.texture->get_rect() : psx::TexelRect();
    // The game sorts a quad among the terrain as if it were twice as far away.
    const double depth_scale = stage_ == render::Stage::scene ? 2 : 1;
    render::Quad converted_quad;
    std::ranges::transform(quad, converted_quad.begin(), [&](const SkyVertex& vertex) {
        return asset::Vertex{vertex.point.position * depth_scale, vertex.colour,
                             vertex.texel / Vec2(rect.width, rect.height)};
    });
    if (state.texture != nullptr) {
        for (const asset::Material& material : state.texture->get_materials(state.blend, sprite_size_)) {
            get_geometry().get_or_add_quads(state.name, material).push_back(converted_quad);
        }
    } else {
        get_geometry().get_or_add_quads(state.name, {.blend = state.blend}).push_back(converted_quad);
    }
    if (first_masking_stage_ && stage_ >= *first_masking_stage_ && stage_ < render::Stage::mask) {
        add_to_mask(state, quad, converted_quad);
    }
}

void SmoothPainter::add_to_mask(const QuadState& state, const SkyQuad& quad, render::Quad converted_quad) {
    render::QuadList& mask = get_stage_geometry(render::Stage::mask);
    if (state.texture != nullptr) {
        const asset::TexturePtr& texture =
            state.texture->get_materials(asset::BlendMode::add, sprite_size_).front().texture;
        mask.get_or_add_quads(state.name, {texture, asset::BlendMode::subtract}).push_back(converted_quad);
    } else if (quad.back().reflectivity > 0) {
        for (std::size_t i = 0; i < quad.size(); ++i) {
            converted_quad[i].colour = Colour(quad[i].reflectivity * 256 / render::reflection_mask_gain);
        }
        mask.get_or_add_quads(state.name, {.blend = asset::BlendMode::add}).push_back(converted_quad);
    }
}

void SmoothPainter::draw_line(std::string_view name, const SkyVertex& from, const SkyVertex& to) {
    const Vec3 normal = glm::cross(from.point.position, to.point.position);
    const double angle_sine =
        glm::length(normal) / (glm::length(from.point.position) * glm::length(to.point.position));
    const bool is_longer_than_pixel = angle_sine * render::game_focal_length > 1;
    if (!is_longer_than_pixel) {
        draw_dot(name, from);
        return;
    }
    // The line samples a diameter of the soft disc, which antialiases its edges.
    const double pixel_scale = projector_->get_projection().get_pixel_scale();
    const double half_width = std::max(1 / pixel_scale, 0.55);
    const double gain = std::min(1 / half_width, 1.5);
    const Vec3 side_offset = glm::normalize(normal) * (half_width / render::game_focal_length);
    const auto make_vertex = [&](const SkyVertex& end, double v) {
        const Vec3& position = end.point.position;
        return asset::Vertex{position + side_offset * (glm::length(position) * (2 * v - 1)),
                             to_soft_disc_tint(end.colour * gain),
                             {0.5, v}};
    };
    get_geometry()
        .get_or_add_quads(name, get_soft_disc_material())
        .push_back({make_vertex(from, 0), make_vertex(to, 0), make_vertex(from, 1), make_vertex(to, 1)});
}

void SmoothPainter::draw_dot(std::string_view name, const SkyVertex& vertex) {
    // A soft disc with about the total intensity of one game pixel.
    const double radius = std::max(1 / projector_->get_projection().get_pixel_scale(), 0.8);
    const Colour tint = to_soft_disc_tint(vertex.colour * std::max(0.25, 1 / (radius * radius)));
    render::Quad quad;
    std::ranges::transform(square_corners, quad.begin(), [&](Vec2 corner) {
        return asset::Vertex{projector_->offset_point(vertex.point, corner * radius).position, tint,
                             (corner + 1.0) / 2.0};
    });
    get_geometry().get_or_add_quads(name, get_soft_disc_material()).push_back(quad);
}

void SmoothPainter::append_to_list(render::DrawList& list) const {
    render::Canvas canvas(projector_->make_view_space_projection(), list);
    for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
        list.stage = static_cast<render::Stage>(stage);
        canvas.add_quads(stages_[stage]);
    }
}

} // namespace ac3::sky
