#include "sky/console_painter.hpp"

namespace ac3::sky {
namespace {

psx::GpuVertex make_gpu_vertex(Vec2 pixel, Colour colour, Vec2 texel) {
    const auto to_coordinate = [](double value) {
        return static_cast<int>(floor_to_int64(std::clamp(value, -2048.0, 2048.0)));
    };
    const auto to_channel = [](double value) {
        return static_cast<std::uint8_t>(std::clamp(value, 0.0, 255.0));
    };
    return {to_coordinate(pixel.x),
            to_coordinate(pixel.y),
            {to_channel(colour.x), to_channel(colour.y), to_channel(colour.z)},
            static_cast<int>(texel.x),
            static_cast<int>(texel.y)};
}

} // namespace

ConsolePainter::ConsolePainter(const Projector& projector, std::shared_ptr<const SkyTextures> textures,
                               render::DrawList& list)
    : is_exact_(projector.get_arithmetic().is_exact), projection_(projector.make_view_space_projection()),
      textures_(std::move(textures)), list_(&list), clipping_canvas_(projection_, clipped_triangles_) {
    begin_stage(render::Stage::background);
}

void ConsolePainter::begin_stage(render::Stage stage) {
    auto pass = std::make_shared<render::ConsolePass>();
    pass->texture_owner = textures_;
    pass_ = pass.get();
    list_->batches.push_back({.stage = stage, .console_pass = std::move(pass)});
    mask_mode_ = {.sets_mask = stage == render::Stage::background,
                  .checks_mask = stage == render::Stage::reflection};
}

psx::GpuVertex ConsolePainter::to_gpu_vertex(const SkyVertex& vertex) const {
    return make_gpu_vertex(vertex.point.screen * projection_.get_pixel_scale() + projection_.half_size,
                           vertex.colour, vertex.texel);
}

void ConsolePainter::draw_quad(const QuadState& state, const SkyQuad& quad) {
    if (state.texture != nullptr && state.texture->is_blank()) {
        return;
    }
    const bool has_one_colour =
        std::ranges::all_of(quad, [&](const SkyVertex& vertex) { return vertex.colour == quad[0].colour; });
    Primitive primitive{
        .depth = static_cast<float>(state.sort_depth),
        .state = {.texture = state.texture != nullptr ? &state.texture->get_texels() : nullptr,
                  .gouraud = state.texture != nullptr ? !has_one_colour : !state.is_flat,
                  .transparency = render::to_transparency(state.blend)},
        .mask_mode = quad[0].reflectivity > 0 ? psx::MaskMode{} : mask_mode_};
    if (state.is_clipped || !is_exact_) {
        add_clipped_triangles(primitive, quad);
        return;
    }
    primitive.shape = Primitive::Shape::quad;
    std::ranges::transform(quad, primitive.vertices.begin(),
                           [&](const SkyVertex& vertex) { return to_gpu_vertex(vertex); });
    pass_->primitives.push_back(primitive);
}

void ConsolePainter::add_clipped_triangles(Primitive primitive, const SkyQuad& quad) {
    render::Quad view_space_quad;
    std::ranges::transform(quad, view_space_quad.begin(), [](const SkyVertex& vertex) {
        return asset::Vertex{vertex.point.position, vertex.colour, vertex.texel};
    });
    clipped_triangles_.vertices.clear();
    clipped_triangles_.batches.clear();
    clipping_canvas_.add_quad({}, view_space_quad);
    for (std::size_t i = 0; i < clipped_triangles_.vertices.size(); ++i) {
        const render::ScreenVertex& vertex = clipped_triangles_.vertices[i];
        // Round to nearest, so that a vertex on the screen's edge stays on it.
        primitive.vertices[i % 3] = make_gpu_vertex(
            Vec2(vertex.x, vertex.y) + 0.5, Colour(vertex.r, vertex.g, vertex.b) + 0.5, {vertex.u, vertex.v});
        if (i % 3 == 2) {
            pass_->primitives.push_back(primitive);
        }
    }
}

void ConsolePainter::draw_line(std::string_view /*name*/, const SkyVertex& from, const SkyVertex& to) {
    if (is_exact_ || (from.point.is_valid && to.point.is_valid)) {
        pass_->primitives.push_back({.shape = Primitive::Shape::line,
                                     .state = {.transparency = psx::Transparency::add},
                                     .mask_mode = mask_mode_,
                                     .vertices = {to_gpu_vertex(from), to_gpu_vertex(to)}});
    }
}

void ConsolePainter::draw_dot(std::string_view /*name*/, const SkyVertex& vertex) {
    pass_->primitives.push_back({.shape = Primitive::Shape::dot,
                                 .state = {.transparency = psx::Transparency::add},
                                 .mask_mode = mask_mode_,
                                 .vertices = {to_gpu_vertex(vertex)}});
}

} // namespace ac3::sky
