#include <ac3/render/draw_list.hpp>

#include <glm/common.hpp>

#include <algorithm>

namespace ac3::render {

void DrawList::add_polygon(const asset::Material& material, std::span<const ScreenVertex> polygon) {
    if (polygon.size() < 3) {
        return;
    }
    if (batches.empty() || batches.back().vertex_count == 0 || batches.back().stage != stage ||
        batches.back().material != material) {
        batches.push_back({material, vertices.size(), 0, stage});
    }
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        vertices.insert(vertices.end(), {polygon[0], polygon[i - 1], polygon[i]});
    }
    batches.back().vertex_count = vertices.size() - batches.back().first_vertex;
}

void DrawList::add_scene(ScenePass pass) {
    batches.push_back({.scene_pass = std::make_shared<const ScenePass>(std::move(pass))});
}

void DrawList::insert_after_background(Batch batch) {
    const auto is_background = [](const Batch& other) { return other.stage == Stage::background; };
    batches.insert(std::ranges::find_if_not(batches, is_background), std::move(batch));
}

PixelBounds DrawList::compute_reflection_bounds() const {
    const glm::vec2 size(width, height);
    glm::vec2 minimum = size;
    glm::vec2 maximum(0);
    for (const Batch& batch : batches) {
        for (std::size_t i = 0; batch.stage == Stage::reflection && i < batch.vertex_count; ++i) {
            const ScreenVertex& vertex = vertices[batch.first_vertex + i];
            const glm::vec2 point = glm::clamp(glm::vec2(vertex.x, vertex.y), glm::vec2(0), size);
            minimum = glm::min(minimum, point);
            maximum = glm::max(maximum, point);
        }
    }
    const glm::ivec2 first = glm::min(minimum, maximum);
    const glm::ivec2 end = glm::ceil(maximum);
    return {first.x, first.y, end.x, end.y};
}

} // namespace ac3::render
