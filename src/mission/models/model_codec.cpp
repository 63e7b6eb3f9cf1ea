#include "mission/models/model_codec.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ac3::mission {
namespace {

constexpr std::uint8_t semi_transparent_command_bit = 2;

} // namespace

std::vector<glm::i16vec3> read_vertex_block(RecordReader& reader, std::uint64_t offset,
                                            std::string_view suffix) {
    const std::uint64_t count = reader.read_record<std::uint32_t>(
        offset, std::string("vertexCount").append(suffix), "number of vertices");
    const auto groups = reader.read_array<record::VertexGroup>(offset + 4, divide_round_up(count, 3),
                                                               std::string("vertexGroups").append(suffix));
    std::vector<glm::i16vec3> vertices(groups.empty() ? 0 : count);
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const record::VertexGroup& group = groups[i / 3];
        vertices[i] = {group.xy[i % 3 * 2], group.xy[i % 3 * 2 + 1], group.z[i % 3]};
    }
    return vertices;
}

std::uint32_t append_vertex_block(Bytes& out, std::span<const glm::i16vec3> vertices, int divisor) {
    const auto offset = static_cast<std::uint32_t>(out.size());
    std::vector<record::VertexGroup> groups(divide_round_up(vertices.size(), 3));
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        record::VertexGroup& group = groups[i / 3];
        group.xy[i % 3 * 2] = static_cast<std::int16_t>(vertices[i].x / divisor);
        group.xy[i % 3 * 2 + 1] = static_cast<std::int16_t>(vertices[i].y / divisor);
        group.z[i % 3] = static_cast<std::int16_t>(vertices[i].z / divisor);
    }
    append_le(out, static_cast<std::uint32_t>(vertices.size()));
    append_records(out, groups);
    return offset;
}

std::vector<glm::i16vec3> read_normals(RecordReader& reader, std::uint64_t offset, std::uint64_t count) {
    std::vector<glm::i16vec3> normals;
    for (const record::SVECTOR& normal :
         reader.read_array<record::SVECTOR>(offset, count, "normals", "outward direction; 4096 is 1")) {
        normals.emplace_back(normal.vx, normal.vy, normal.vz);
    }
    return normals;
}

int get_largest_coordinate(std::span<const glm::i16vec3> vertices) {
    int largest = 0;
    for (const glm::i16vec3& vertex : vertices) {
        largest = std::max({largest, std::abs(vertex.x), std::abs(vertex.y), std::abs(vertex.z)});
    }
    return largest;
}

std::int16_t clamp_radius(int radius) {
    return static_cast<std::int16_t>(std::min<int>(radius, INT16_MAX));
}

void load_texture_fields(Polygon& polygon, const record::TextureFields& fields) {
    polygon.uvs = {{{fields.uv0[0], fields.uv0[1]},
                    {fields.uv1[0], fields.uv1[1]},
                    {fields.uv2[0], fields.uv2[1]},
                    {fields.uv3[0], fields.uv3[1]}}};
    polygon.clut = fields.clut;
    polygon.page = fields.page;
}

record::TextureFields make_texture_fields(const Polygon& polygon) {
    const auto& [uv0, uv1, uv2, uv3] = polygon.uvs;
    return {{uv0.u, uv0.v}, polygon.clut, {uv1.u, uv1.v}, polygon.page, {uv2.u, uv2.v}, {uv3.u, uv3.v}};
}

void load_colours(RecordReader& reader, Polygon& polygon, std::span<const PSXRGB> colours,
                  std::uint8_t expected_command) {
    for (std::size_t corner = 0; corner < polygon.colours.size(); ++corner) {
        const PSXRGB colour = colours[std::min(corner, colours.size() - 1)];
        polygon.colours[corner] = {colour.r, colour.g, colour.b};
    }
    polygon.is_semi_transparent = (colours[0].x & semi_transparent_command_bit) != 0;
    reader.expect_condition(colours[0].x == expected_command,
                            "a polygon's GPU command is not the opaque command of its list");
}

void store_colours(std::span<PSXRGB> colours, const Polygon& polygon, std::uint8_t command) {
    if (polygon.is_semi_transparent) {
        command |= semi_transparent_command_bit;
    }
    for (std::size_t corner = 0; corner < colours.size(); ++corner) {
        const Rgb colour = polygon.colours[corner];
        colours[corner] = {colour.r, colour.g, colour.b, command};
    }
}

void add_polygon(RecordReader& reader, Model& model, Polygon polygon) {
    if (polygon.is_triangle) {
        polygon.indices[3] = polygon.indices[2];
        polygon.uvs[3] = polygon.uvs[2];
        polygon.colours[3] = polygon.colours[2];
        polygon.normal_indices[3] = polygon.normal_indices[2];
    }
    reader.require_condition(std::ranges::max(polygon.indices) < model.vertices.size(),
                             "a polygon's vertex index is not below the vertex count");
    reader.require_condition(model.shading != Shading::lit ||
                                 std::ranges::max(polygon.normal_indices) < model.normals.size(),
                             "a polygon's normal index is not below the normal count");
    model.polygons.push_back(polygon);
}

} // namespace ac3::mission
