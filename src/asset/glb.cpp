#include "asset/glb.hpp"

#include "asset/back_to_back_faces.hpp"
#include <ac3/core/parallel.hpp>
#include <ac3/io/png.hpp>

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <map>
#include <ranges>

// Written by hand because Debian's tinygltf is a shared library, which every run of ac3tool would have to
// load.
namespace ac3::asset {
namespace {

using Json = nlohmann::json;

// glTF uses OpenGL's enum values.
constexpr int gl_unsigned_int = 5125;
constexpr int gl_float = 5126;
constexpr int gl_linear = 9729;
constexpr int gl_repeat = 10497;
constexpr int gl_clamp_to_edge = 33071;
constexpr int gl_array_buffer = 34962;
constexpr int gl_element_array_buffer = 34963;

constexpr const char* unlit_extension = "KHR_materials_unlit";
constexpr const char* lights_extension = "KHR_lights_punctual";

/// A rotation of 180° around X converts the scene's axes to glTF's.
Vec3 to_gltf_axes(const Vec3& vector, double scale = 1) {
    return vector * Vec3(scale, -scale, -scale);
}

Json to_json_array(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

Json to_json_array(const glm::dquat& rotation) {
    // Adding 0 converts -0 to 0.
    return {rotation.x + 0.0, rotation.y, rotation.z + 0.0, rotation.w};
}

/// The rotation that turns -Z, along which glTF's cameras and lights point, to `heading` and `pitch`.
glm::dquat make_rotation(double heading, double pitch) {
    const double yaw_sine = std::sin(-heading / 2);
    const double yaw_cosine = std::cos(heading / 2);
    return {yaw_cosine * std::cos(pitch / 2), yaw_cosine * std::sin(pitch / 2),
            yaw_sine * std::cos(pitch / 2), -yaw_sine * std::sin(pitch / 2)};
}

/// Concatenates the components of `get_vector(element)` for each of `elements`.
template <class Element, class Getter>
std::vector<float> collect_components(const std::vector<Element>& elements, Getter get_vector) {
    std::vector<float> components;
    for (const Element& element : elements) {
        const auto vector = get_vector(element);
        for (int i = 0; i < vector.length(); ++i) {
            components.push_back(static_cast<float>(vector[i]));
        }
    }
    return components;
}

/// Transparent texels of an opaque material are cut out, as the renderers do.
const char* get_alpha_mode(const Material& material) {
    if (!material.texture || std::ranges::all_of(material.texture->get_image().pixels,
                                                 [](io::Rgba pixel) { return pixel.a == 255; })) {
        return "OPAQUE";
    }
    return material.blend == BlendMode::opaque ? "MASK" : "BLEND";
}

Bytes encode_texture(const Texture& texture) {
    if (texture.get_alpha_mode() == AlphaMode::straight) {
        return io::encode_png(texture.get_image());
    }
    io::Image image = texture.get_image();
    unpremultiply_alpha(image);
    return io::encode_png(image);
}

class Writer {
public:
    explicit Writer(const Scene& scene) : scene_(&scene) {
        root_["asset"] = {{"version", "2.0"}, {"generator", "ac3"}};
        root_["scene"] = 0;
        root_["scenes"].push_back(Json::object());
        if (scene.camera) {
            add_camera(*scene.camera);
        }
        add_materials();
        std::vector<std::optional<std::size_t>> mesh_indices;
        mesh_indices.reserve(scene.meshes.size());
        for (const Mesh& mesh : scene.meshes) {
            constexpr double separation_metres = 0.001;
            mesh_indices.push_back(add_mesh(separate_back_to_back_faces(
                mesh, scene.materials, separation_metres / scene.metres_per_unit)));
        }
        for (const Instance& instance : scene.instances) {
            if (const std::optional<std::size_t> mesh_index = mesh_indices[instance.mesh_index]) {
                add_instance(instance, *mesh_index);
            }
        }
        for (const DirectionalLight& light : scene.lights) {
            add_light(light);
        }
        if (scene.ambient_intensity != Vec3(0)) {
            add_ambient_lights();
        }
    }

    Bytes finish() {
        if (!data_.empty()) {
            append_element("buffers", {{"byteLength", data_.size()}});
        }
        std::string json_text = root_.dump(-1, ' ', false, Json::error_handler_t::replace);
        json_text.resize(divide_round_up(json_text.size(), 4) * 4, ' ');

        Bytes file;
        const auto append_chunk = [&](std::string_view type, ByteSpan content) {
            append_le(file, static_cast<std::uint32_t>(content.size()));
            append_bytes(file, as_bytes(type));
            append_bytes(file, content);
        };
        append_bytes(file, as_bytes("glTF"));
        append_le<std::uint32_t>(file, 2);
        append_le<std::uint32_t>(file, 0);
        append_chunk("JSON", as_bytes(json_text));
        if (!data_.empty()) {
            append_chunk({"BIN\0", 4}, data_);
        }
        store_le(&file[8], static_cast<std::uint32_t>(file.size()));
        return file;
    }

private:
    std::size_t append_element(const char* array_name, Json element) {
        root_[array_name].push_back(std::move(element));
        return root_[array_name].size() - 1;
    }

    void add_node(Json node, const Vec3& translation = {}) {
        if (translation != Vec3(0)) {
            node["translation"] = to_json_array(to_gltf_axes(translation, scene_->metres_per_unit));
        }
        const std::size_t index = append_element("nodes", std::move(node));
        root_["scenes"][0]["nodes"].push_back(index);
    }

    std::size_t add_buffer_view(ByteSpan bytes) {
        const std::size_t offset = data_.size();
        append_bytes(data_, bytes);
        pad_to_multiple(data_, 4);
        return append_element("bufferViews",
                              {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
    }

    template <class Component>
    std::size_t add_accessor(const std::vector<Component>& components, std::size_t component_count) {
        constexpr bool is_index = std::is_integral_v<Component>;
        Bytes bytes(4 * components.size());
        for (std::size_t i = 0; i < components.size(); ++i) {
            store_le(&bytes[4 * i], std::bit_cast<std::uint32_t>(components[i]));
        }
        const std::size_t view = add_buffer_view(bytes);
        root_["bufferViews"][view]["target"] = is_index ? gl_element_array_buffer : gl_array_buffer;
        return append_element("accessors",
                              {{"bufferView", view},
                               {"componentType", is_index ? gl_unsigned_int : gl_float},
                               {"count", components.size() / component_count},
                               {"type", std::array{"SCALAR", "VEC2", "VEC3"}.at(component_count - 1)}});
    }

    std::size_t add_positions(const std::vector<Vec3>& vectors) {
        const std::vector<float> positions = collect_components(
            vectors, [&](const Vec3& vector) { return to_gltf_axes(vector, scene_->metres_per_unit); });
        std::array minimum{positions[0], positions[1], positions[2]};
        std::array maximum = minimum;
        for (std::size_t i = 0; i < positions.size(); ++i) {
            minimum[i % 3] = std::min(minimum[i % 3], positions[i]);
            maximum[i % 3] = std::max(maximum[i % 3], positions[i]);
        }
        const std::size_t accessor = add_accessor(positions, 3);
        root_["accessors"][accessor].update({{"min", minimum}, {"max", maximum}});
        return accessor;
    }

    void declare_extension(const char* name) {
        if (Json& names = root_["extensionsUsed"]; !std::ranges::contains(names, name)) {
            names.push_back(name);
        }
    }

    /// Writes each texture once, and gives each material its index in the scene.
    void add_materials() {
        std::map<const Texture*, std::size_t> texture_indices;
        std::vector<const Texture*> textures;
        for (const Material& material : scene_->materials) {
            if (material.texture && texture_indices.emplace(material.texture.get(), textures.size()).second) {
                textures.push_back(material.texture.get());
            }
        }
        std::vector<Bytes> pngs(textures.size());
        parallel_for(pngs.size(), [&](std::size_t i) { pngs[i] = encode_texture(*textures[i]); });
        for (std::size_t i = 0; i < pngs.size(); ++i) {
            add_texture(*textures[i], pngs[i]);
        }
        for (const Material& material : scene_->materials) {
            // In an unlit material, `metallicFactor` is for viewers without the extension.
            Json json = {{"pbrMetallicRoughness", {{"metallicFactor", 0}}},
                         {"alphaMode", get_alpha_mode(material)}};
            if (material.texture) {
                json["pbrMetallicRoughness"]["baseColorTexture"]["index"] =
                    texture_indices[material.texture.get()];
            }
            if (!material.lit) {
                declare_extension(unlit_extension);
                json["extensions"][unlit_extension] = Json::object();
            }
            if (material.double_sided) {
                json["doubleSided"] = true;
            }
            if (!material.name.empty()) {
                json["name"] = material.name;
            }
            append_element("materials", std::move(json));
        }
    }

    void add_texture(const Texture& texture, ByteSpan png) {
        const std::size_t image =
            append_element("images", {{"bufferView", add_buffer_view(png)}, {"mimeType", "image/png"}});
        const std::size_t sampler = append_element(
            "samplers",
            {{"magFilter", gl_linear},
             {"minFilter", gl_linear},
             {"wrapS", texture.get_wrap_mode() == WrapMode::repeat ? gl_repeat : gl_clamp_to_edge},
             {"wrapT", gl_clamp_to_edge}});
        append_element("textures", {{"source", image}, {"sampler", sampler}});
    }

    Json add_primitive(const Primitive& primitive) {
        const std::vector<Vertex>& vertices = primitive.vertices;
        const bool is_textured = scene_->materials[primitive.material_index].texture != nullptr;
        Json attributes = {{"POSITION", add_positions(vertices | std::views::transform(&Vertex::position) |
                                                      std::ranges::to<std::vector>())}};
        if (is_textured) {
            attributes["TEXCOORD_0"] =
                add_accessor(collect_components(vertices, std::mem_fn(&Vertex::uv)), 2);
        }
        const Colour white = is_textured ? neutral_tint : Colour(255);
        if (!is_textured ||
            std::ranges::any_of(vertices, [&](const Vertex& vertex) { return vertex.colour != white; })) {
            const auto to_linear = [&](const Vertex& vertex) {
                return glm::convertSRGBToLinear(glm::clamp(vertex.colour / white, 0.0, 1.0));
            };
            attributes["COLOR_0"] = add_accessor(collect_components(vertices, to_linear), 3);
        }
        if (!primitive.normals.empty()) {
            const auto to_unit_normal = [](const Vec3& normal) {
                return normal == Vec3(0) ? Vec3(0, 1, 0) : to_gltf_axes(glm::normalize(normal));
            };
            attributes["NORMAL"] = add_accessor(collect_components(primitive.normals, to_unit_normal), 3);
        }
        Json json = {{"attributes", attributes},
                     {"indices", add_accessor(primitive.indices, 1)},
                     {"material", primitive.material_index}};
        for (const std::vector<Vec3>& offsets : primitive.morph_offsets) {
            json["targets"].push_back({{"POSITION", add_positions(offsets)}});
        }
        return json;
    }

    /// Empty if `mesh` has no triangles, which glTF forbids.
    std::optional<std::size_t> add_mesh(const Mesh& mesh) {
        Json json = {{"name", mesh.name}};
        for (const Primitive& primitive : mesh.primitives) {
            if (!primitive.indices.empty()) {
                json["primitives"].push_back(add_primitive(primitive));
            }
        }
        if (!mesh.morph_target_names.empty()) {
            json["extras"]["targetNames"] = mesh.morph_target_names;
            json["weights"] = std::vector(mesh.morph_target_names.size(), 0.0);
        }
        return json.contains("primitives") ? std::optional(append_element("meshes", std::move(json)))
                                           : std::nullopt;
    }

    void add_instance(const Instance& instance, std::size_t mesh_index) {
        Json node = {{"name", instance.name}, {"mesh", mesh_index}};
        if (const auto& axes = instance.transform.axes; axes != Transform().axes) {
            const double scale = glm::length(axes[0]);
            const glm::dmat3 rotation(to_gltf_axes(axes[0], 1 / scale), to_gltf_axes(axes[1], -1 / scale),
                                      to_gltf_axes(axes[2], -1 / scale));
            node["rotation"] = to_json_array(glm::normalize(glm::quat_cast(rotation)));
            node["scale"] = to_json_array(Vec3(scale));
        }
        add_node(std::move(node), instance.transform.translation);
    }

    void add_camera(const Camera& camera) {
        const Json perspective = {{"yfov", camera.vertical_fov},
                                  {"znear", camera.near_depth * scene_->metres_per_unit},
                                  {"zfar", camera.far_depth * scene_->metres_per_unit}};
        add_node(
            {{"name", "camera"},
             {"camera", append_element("cameras", {{"type", "perspective"}, {"perspective", perspective}})},
             {"rotation", to_json_array(make_rotation(camera.heading, camera.pitch))}},
            camera.position);
    }

    void add_light(const DirectionalLight& light) {
        // An illuminance of pi lux renders a Lambertian surface at its base colour.
        const Vec3 intensity = glm::max(light.intensity, 0.0);
        const double peak = std::max({intensity.x, intensity.y, intensity.z});
        declare_extension(lights_extension);
        Json& lights = root_["extensions"][lights_extension]["lights"];
        lights.push_back({{"name", light.name},
                          {"type", "directional"},
                          {"color", to_json_array(peak > 0 ? intensity / peak : Vec3(1))},
                          {"intensity", peak * glm::pi<double>()}});
        const Vec3 ray = -light.direction;
        add_node({{"name", light.name},
                  {"rotation", to_json_array(make_rotation(std::atan2(ray.x, ray.z),
                                                           std::atan2(-ray.y, std::hypot(ray.x, ray.z))))},
                  {"extensions", {{lights_extension, {{"light", lights.size() - 1}}}}}});
    }

    /// Four lights at the corners of a tetrahedron give every normal 0.82 to 1.15 times the intensity of one.
    void add_ambient_lights() {
        constexpr std::array<Vec3, 4> corners{{{1, -1, 1}, {-1, -1, -1}, {1, 1, -1}, {-1, 1, 1}}};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            add_light(
                {fmt::format("ambient {}", i + 1), glm::normalize(corners[i]), scene_->ambient_intensity});
        }
    }

    const Scene* scene_;
    Json root_;
    Bytes data_;
};

} // namespace

Bytes write_glb(const Scene& scene) {
    check_scene(scene);
    return Writer(scene).finish();
}

} // namespace ac3::asset
