#pragma once

#include "mission/models/model.hpp"

/// The parts that the static and LOD model formats share.
namespace ac3::mission {

inline constexpr std::uint8_t flat_quad_command = 0x2C;
inline constexpr std::uint8_t gouraud_triangle_command = 0x34;
inline constexpr std::uint8_t gouraud_quad_command = 0x3C;

/// `suffix` distinguishes the section names of a model's blocks.
[[nodiscard]] std::vector<glm::i16vec3> read_vertex_block(RecordReader& reader, std::uint64_t offset,
                                                          std::string_view suffix = {});
/// Divides each coordinate by `divisor`, and returns the offset of the block.
std::uint32_t append_vertex_block(Bytes& out, std::span<const glm::i16vec3> vertices, int divisor = 1);
[[nodiscard]] std::vector<glm::i16vec3> read_normals(RecordReader& reader, std::uint64_t offset,
                                                     std::uint64_t count);
[[nodiscard]] int get_largest_coordinate(std::span<const glm::i16vec3> vertices);
[[nodiscard]] std::int16_t clamp_radius(int radius);

void load_texture_fields(Polygon& polygon, const record::TextureFields& fields);
[[nodiscard]] record::TextureFields make_texture_fields(const Polygon& polygon);
/// Repeats the last of `colours` for the remaining corners.
void load_colours(RecordReader& reader, Polygon& polygon, std::span<const PSXRGB> colours,
                  std::uint8_t expected_command);
void store_colours(std::span<PSXRGB> colours, const Polygon& polygon, std::uint8_t command);
/// Checks the polygon's indices, copies a triangle's corner 2 to corner 3, and appends the result.
void add_polygon(RecordReader& reader, Model& model, Polygon polygon);

[[nodiscard]] Model read_tile(RecordReader& reader);
[[nodiscard]] Model read_object(RecordReader& reader);
[[nodiscard]] Model read_lod_model(RecordReader& reader);
[[nodiscard]] Bytes write_tile(const Model& model);
[[nodiscard]] Bytes write_object(const Model& model);
[[nodiscard]] Bytes write_lod_model(const Model& model);

} // namespace ac3::mission
