#include "mission/models/model_codec.hpp"

namespace ac3::mission {
namespace {

constexpr std::size_t max_collision_normal_count = 8192;

struct ModelCodec {
    std::size_t header_size;
    Model (*read_model)(RecordReader&);
    Bytes (*write_model)(const Model&);
};

const ModelCodec& get_model_codec(ModelFormat format) {
    static constexpr std::array<ModelCodec, 3> codecs{
        {{sizeof(record::TileHeader), read_tile, write_tile},
         {sizeof(record::ObjectHeader), read_object, write_object},
         {sizeof(record::LodHeader), read_lod_model, write_lod_model}}};
    return codecs.at(std::to_underlying(format));
}

} // namespace

ParseResult<Model> parse_model(ByteSpan bytes, ModelFormat format, ParseLog* log) {
    RecordReader reader(bytes, log);
    Model model = get_model_codec(format).read_model(reader);
    reader.expect_contiguous_sections();
    return reader.finish(std::move(model));
}

Bytes write_model(const Model& model) {
    return get_model_codec(model.format).write_model(model);
}

bool is_model(ByteSpan bytes, ModelFormat format) {
    // Every header starts with a zero u16, and has its own size at offset 4.
    const std::size_t header_size = get_model_codec(format).header_size;
    if (bytes.size() < header_size || load_le<std::uint16_t>(bytes.data()) != 0 ||
        load_le<std::uint32_t>(&bytes[4]) != header_size) {
        return false;
    }
    ParseLog log;
    return parse_model(bytes, format, &log).has_value() && log.is_contiguous(bytes.size());
}

ParseResult<std::vector<glm::i16vec3>> parse_normals(ByteSpan bytes, ParseLog* log) {
    RecordReader reader(bytes, log);
    std::vector<glm::i16vec3> normals = read_normals(reader, 0, bytes.size() / sizeof(record::SVECTOR));
    reader.expect_condition(bytes.size() % sizeof(record::SVECTOR) == 0, "the size is not a multiple of 8");
    reader.expect_condition(normals.size() <= max_collision_normal_count, "there are more than 8192 normals");
    return reader.finish(std::move(normals));
}

Bytes write_normals(std::span<const glm::i16vec3> normals) {
    Bytes bytes;
    for (const glm::i16vec3& normal : normals) {
        append_record(bytes, record::SVECTOR{normal.x, normal.y, normal.z, 0});
    }
    return bytes;
}

} // namespace ac3::mission
