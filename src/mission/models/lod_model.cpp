#include "mission/models/model_codec.hpp"

#include <algorithm>

namespace ac3::mission {
namespace {

constexpr std::uint32_t morph_target_marker = 0xFFFFFFFF;
/// The scale of the radius and of vertex block 2.
constexpr int fine_vertex_scale = 4;

int compute_lod_radius(const Model& model) {
    return get_largest_coordinate(model.vertices) * fine_vertex_scale / model.vertex_scale;
}

void read_lod_vertices(RecordReader& reader, const record::LodHeader& header, Model& model) {
    model.vertices = read_vertex_block(reader, header.vertex_offsets[0], "0");
    if (header.vertex_offsets[2] != header.vertex_offsets[0]) {
        const std::size_t coarse_count = model.vertices.size();
        const std::size_t medium_count = read_vertex_block(reader, header.vertex_offsets[1], "1").size();
        model.vertices = read_vertex_block(reader, header.vertex_offsets[2], "2");
        model.vertex_scale = fine_vertex_scale;
        reader.expect_condition(coarse_count == model.vertices.size() && medium_count == coarse_count,
                                "the vertex blocks have different counts");
    }
    reader.expect_condition(model.vertices.size() <= max_lod_vertex_count,
                            "the model has more than 165 vertices");
}

template <class Record>
constexpr std::uint8_t prelit_command =
    std::is_same_v<Record, record::PrelitTriangle> ? gouraud_triangle_command : gouraud_quad_command;

template <class Record>
void read_lod_polygons(RecordReader& reader, std::uint32_t offset, bool is_triangle, Model& model) {
    for (const Record& stored : reader.read_list<Record>(offset, is_triangle ? "triangleCount" : "quadCount",
                                                         is_triangle ? "triangles" : "quads")) {
        Polygon polygon{.indices = std::to_array(stored.indices), .is_triangle = is_triangle};
        load_texture_fields(polygon, stored.texture);
        if constexpr (std::is_same_v<Record, record::LitPolygon>) {
            polygon.normal_indices = std::to_array(stored.normal_indices);
        } else {
            load_colours(reader, polygon, stored.colours, prelit_command<Record>);
        }
        add_polygon(reader, model, polygon);
    }
}

/// Appends the list of either the triangles or the quads, and returns its offset.
template <class Record>
std::uint32_t append_lod_polygons(Bytes& out, const Model& model, bool is_triangle) {
    std::vector<Record> records;
    for (Polygon polygon : model.polygons) {
        if (polygon.is_triangle != is_triangle) {
            continue;
        }
        if (is_triangle) {
            polygon.indices[3] = 0;
            polygon.normal_indices[3] = 0;
            polygon.uvs[3] = {};
        }
        Record& stored = records.emplace_back(Record{.texture = make_texture_fields(polygon)});
        std::ranges::copy(polygon.indices, stored.indices);
        if constexpr (std::is_same_v<Record, record::LitPolygon>) {
            std::ranges::copy(polygon.normal_indices, stored.normal_indices);
        } else {
            store_colours(stored.colours, polygon, prelit_command<Record>);
        }
    }
    return append_list(out, records);
}

} // namespace

Model read_lod_model(RecordReader& reader) {
    const auto header = reader.read_record<record::LodHeader>(0, "header");
    Model model{.format = ModelFormat::lod};
    read_lod_vertices(reader, header, model);
    if (header.normal_offset == morph_target_marker) {
        model.shading = Shading::morph_target;
    } else if (header.normal_offset == 0) {
        read_lod_polygons<record::PrelitTriangle>(reader, header.triangle_offset, true, model);
        read_lod_polygons<record::PrelitQuad>(reader, header.quad_offset, false, model);
        // A single block is rounded to whole world units.
        const int tolerance = model.vertex_scale == 1 ? fine_vertex_scale : 0;
        reader.expect_condition(std::abs(header.radius - compute_lod_radius(model)) <= tolerance,
                                "the radius does not match the vertices");
    } else if (reader.require_condition(header.normal_offset <= header.triangle_offset,
                                        "normalOffset is greater than triangleOffset")) {
        model.shading = Shading::lit;
        model.normals =
            read_normals(reader, header.normal_offset,
                         (header.triangle_offset - header.normal_offset) / sizeof(record::SVECTOR));
        read_lod_polygons<record::LitPolygon>(reader, header.triangle_offset, true, model);
        read_lod_polygons<record::LitPolygon>(reader, header.quad_offset, false, model);
    }
    return model;
}

Bytes write_lod_model(const Model& model) {
    record::LodHeader header{.radius = clamp_radius(compute_lod_radius(model))};
    Bytes bytes(sizeof(header));
    std::ranges::fill(header.vertex_offsets, append_vertex_block(bytes, model.vertices, model.vertex_scale));
    if (model.vertex_scale == fine_vertex_scale) {
        header.vertex_offsets[1] = append_vertex_block(bytes, model.vertices, 2);
        header.vertex_offsets[2] = append_vertex_block(bytes, model.vertices);
    }
    switch (model.shading) {
    case Shading::morph_target:
        header.normal_offset = header.triangle_offset = header.quad_offset = morph_target_marker;
        break;
    case Shading::prelit:
        header.triangle_offset = append_lod_polygons<record::PrelitTriangle>(bytes, model, true);
        header.quad_offset = append_lod_polygons<record::PrelitQuad>(bytes, model, false);
        break;
    case Shading::lit:
        header.normal_offset = static_cast<std::uint32_t>(bytes.size());
        append_bytes(bytes, write_normals(model.normals));
        header.triangle_offset = append_lod_polygons<record::LitPolygon>(bytes, model, true);
        header.quad_offset = append_lod_polygons<record::LitPolygon>(bytes, model, false);
        break;
    }
    store_header(bytes, header);
    return bytes;
}

} // namespace ac3::mission
