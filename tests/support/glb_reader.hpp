#pragma once

#include "core/reader.hpp"

#include <algorithm>
#include <catch2/catch.hpp>
#include <glm/vec3.hpp>
#include <nlohmann/json.hpp>

#include <bit>

namespace ac3::test {

/// A GLB parser that follows the specification and shares no code with the writer.
class GlbReader {
public:
    using Json = nlohmann::json;

    explicit GlbReader(Bytes file) : file_(std::move(file)) {
        const Reader reader(file_);
        REQUIRE(reader.read<std::uint32_t>(8, "length") == file_.size());
        const auto text_size = reader.read<std::uint32_t>(12, "JSON length");
        root = Json::parse(as_text(reader.get_slice(20, text_size, "JSON")));
        data_ =
            reader.get_slice(28 + text_size, reader.read<std::uint32_t>(20 + text_size, "BIN length"), "BIN");
    }

    [[nodiscard]] const Json& get_element(const char* array_name, const Json& index) const {
        return root.at(array_name).at(index.get<std::size_t>());
    }

    [[nodiscard]] ByteSpan get_buffer_view(const Json& owner) const {
        const Json& view = get_element("bufferViews", owner.at("bufferView"));
        return Reader(data_).get_slice(view.at("byteOffset"), view.at("byteLength"), "view");
    }

    /// The value of `attribute` at each vertex of each triangle.
    [[nodiscard]] std::vector<glm::dvec3> read_attribute(const Json& primitive, const char* attribute) const {
        const Json& accessor = get_element("accessors", primitive.at("attributes").at(attribute));
        const int component_count = accessor.at("type") == "VEC2" ? 2 : 3;
        const Reader values(get_buffer_view(accessor));
        const ByteSpan indices = get_buffer_view(get_element("accessors", primitive.at("indices")));
        std::vector<glm::dvec3> result(indices.size() / 4, glm::dvec3(0));
        for (std::size_t i = 0; i < result.size(); ++i) {
            for (int component = 0; component < component_count; ++component) {
                const std::size_t index =
                    load_le<std::uint32_t>(&indices[4 * i]) * component_count + component;
                result[i][component] = std::bit_cast<float>(values.read<std::uint32_t>(4 * index, attribute));
            }
        }
        return result;
    }

    [[nodiscard]] const Json& get_first_primitive(std::string_view name) const {
        const Json& meshes = root.at("meshes");
        const auto result =
            std::ranges::find_if(meshes, [&](const Json& mesh) { return mesh.at("name") == name; });
        REQUIRE(result != meshes.end());
        return result->at("primitives").at(0);
    }

    Json root;

private:
    Bytes file_;
    ByteSpan data_;
};

} // namespace ac3::test
