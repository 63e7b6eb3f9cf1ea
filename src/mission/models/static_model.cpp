#include "mission/models/model_codec.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace ac3::mission {
namespace {

constexpr std::int16_t tile_radius = 0x1123;
/// Zero bytes that follow a tile's polygon list, for each polygon in it.
constexpr std::size_t tile_list_padding_size = 12;

std::size_t get_list_padding_size(const Model& model, std::size_t polygon_count) {
    return model.format == ModelFormat::tile ? polygon_count * tile_list_padding_size : 0;
}

/// In the order of ObjectHeader::bounds.
std::array<std::int16_t, 6> compute_vertex_bounds(const Model& model) {
    glm::i16vec3 minimum = model.vertices.empty() ? glm::i16vec3(0) : model.vertices.front();
    glm::i16vec3 maximum = minimum;
    for (const glm::i16vec3& vertex : model.vertices) {
        minimum = glm::min(minimum, vertex);
        maximum = glm::max(maximum, vertex);
    }
    return {maximum.x, minimum.x, maximum.y, minimum.y, maximum.z, minimum.z};
}

record::StaticFace make_static_face(const Polygon& polygon) {
    record::StaticFace face{.surface = polygon.surface, .shape = std::to_underlying(polygon.shape)};
    std::ranges::copy(polygon.normal_offsets, face.normal_offsets);
    std::ranges::copy(polygon.indices, face.indices);
    for (std::size_t corner = 0; corner < polygon.indices.size(); ++corner) {
        const std::size_t group_offset = sizeof(record::VertexGroup) * (polygon.indices[corner] / 3);
        const std::size_t member = polygon.indices[corner] % 3;
        face.vertex_byte_offsets[2 * corner] = static_cast<std::uint8_t>(group_offset + 4 * member);
        face.vertex_byte_offsets[2 * corner + 1] = static_cast<std::uint8_t>(group_offset + 12 + 2 * member);
    }
    return face;
}

void add_static_polygon(RecordReader& reader, Model& model, const record::StaticFace& face,
                        const record::TextureFields& texture, std::span<const PSXRGB> colours) {
    Polygon polygon{.indices = std::to_array(face.indices),
                    .is_triangle = face.indices[3] == face.indices[2],
                    .is_gouraud = colours.size() > 1,
                    .surface = face.surface,
                    .shape = static_cast<PolygonShape>(face.shape),
                    .normal_offsets = std::to_array(face.normal_offsets)};
    load_texture_fields(polygon, texture);
    load_colours(reader, polygon, colours, polygon.is_gouraud ? gouraud_quad_command : flat_quad_command);
    reader.expect_condition(polygon.is_triangle == (polygon.shape == PolygonShape::triangle),
                            "a polygon's shape does not match its indices");
    reader.expect_condition(
        std::ranges::equal(face.vertex_byte_offsets, make_static_face(polygon).vertex_byte_offsets),
        "a polygon's vertexByteOffsets do not match its indices");
    reader.expect_condition((face.normal_offsets[0] | face.normal_offsets[1]) % sizeof(record::SVECTOR) == 0,
                            "a polygon's normalOffsets are not multiples of 8");
    add_polygon(reader, model, polygon);
}

/// Missing padding is not an error: it holds no data.
void read_list_padding(RecordReader& reader, std::size_t size, std::string_view name) {
    if (reader.expect_condition(reader.has_records<std::uint8_t>(reader.get_position(), size),
                                "the padding after a polygon list is truncated")) {
        reader.read_payload(reader.get_position(), size, name, "12 zero bytes for each polygon");
    }
}

template <class Header>
Model read_static_sections(RecordReader& reader, const Header& header, ModelFormat format) {
    Model model{.format = format, .vertices = read_vertex_block(reader, header.vertex_offset)};
    reader.expect_condition(model.vertices.size() <= max_static_vertex_count,
                            "the mesh has more than 33 vertices");
    const auto flat = reader.read_list<record::FlatPolygon>(header.flat_offset, "flatCount", "flatPolygons");
    read_list_padding(reader, get_list_padding_size(model, flat.size()), "flatPadding");
    const auto gouraud =
        reader.read_list<record::GouraudPolygon>(header.gouraud_offset, "gouraudCount", "gouraudPolygons");
    read_list_padding(reader, get_list_padding_size(model, gouraud.size()), "gouraudPadding");
    model.polygons.reserve(flat.size() + gouraud.size());
    for (const record::FlatPolygon& polygon : flat) {
        add_static_polygon(reader, model, polygon.face, polygon.texture, {&polygon.colour, 1});
    }
    for (const record::GouraudPolygon& polygon : gouraud) {
        add_static_polygon(reader, model, polygon.face, polygon.texture, polygon.colours);
    }
    return model;
}

/// Sets the offsets of `header`.
template <class Header>
Bytes write_static_sections(const Model& model, Header header) {
    std::vector<record::FlatPolygon> flat;
    std::vector<record::GouraudPolygon> gouraud;
    for (const Polygon& polygon : model.polygons) {
        if (polygon.is_gouraud) {
            gouraud.push_back({make_static_face(polygon), make_texture_fields(polygon)});
            store_colours(gouraud.back().colours, polygon, gouraud_quad_command);
        } else {
            flat.push_back({make_static_face(polygon), make_texture_fields(polygon)});
            store_colours({&flat.back().colour, 1}, polygon, flat_quad_command);
        }
    }
    Bytes bytes(sizeof(Header));
    header.vertex_offset = append_vertex_block(bytes, model.vertices);
    header.flat_offset = append_list(bytes, flat);
    bytes.resize(bytes.size() + get_list_padding_size(model, flat.size()));
    header.gouraud_offset = append_list(bytes, gouraud);
    bytes.resize(bytes.size() + get_list_padding_size(model, gouraud.size()));
    store_header(bytes, header);
    return bytes;
}

} // namespace

Model read_tile(RecordReader& reader) {
    const auto header = reader.read_record<record::TileHeader>(0, "header");
    Model model = read_static_sections(reader, header, ModelFormat::tile);
    const std::array bounds = compute_vertex_bounds(model);
    reader.expect_condition(header.radius == tile_radius, "the tile's radius is not 4387");
    reader.expect_condition(header.lowest_y == bounds[2] && header.highest_y == bounds[3],
                            "lowestY and highestY do not match the vertices");
    return model;
}

Model read_object(RecordReader& reader) {
    const auto header = reader.read_record<record::ObjectHeader>(0, "header");
    Model model = read_static_sections(reader, header, ModelFormat::object);
    reader.expect_condition(std::ranges::equal(header.bounds, compute_vertex_bounds(model)),
                            "the bounds do not match the vertices");
    return model;
}

Bytes write_tile(const Model& model) {
    const std::array bounds = compute_vertex_bounds(model);
    return write_static_sections(
        model, record::TileHeader{.radius = tile_radius, .lowest_y = bounds[2], .highest_y = bounds[3]});
}

Bytes write_object(const Model& model) {
    record::ObjectHeader header{.radius = clamp_radius(get_largest_coordinate(model.vertices))};
    std::ranges::copy(compute_vertex_bounds(model), header.bounds);
    return write_static_sections(model, header);
}

} // namespace ac3::mission
