#include "gl/scene_renderer.hpp"

#include "render/projection.hpp"

#include <glad/gl.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <utility>

namespace ac3::view::gl {
namespace {

// A constant clip-space z of -near_depth clips at that depth, with no far plane.
constexpr const char* scene_vertex_shader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_colour;
layout(location = 2) in vec3 normal;
layout(location = 3) in vec2 vertex_uv;
layout(location = 4) in mat3 axes;
layout(location = 7) in vec3 translation;
uniform vec3 camera_position, ambient_intensity, light_directions[4], light_intensities[4];
uniform mat3 projection;
uniform float near_depth;
uniform bool lit;
out vec2 uv;
out vec3 colour;
void main() {
    uv = vertex_uv;
    colour = vertex_colour;
    if (lit) {
        vec3 world_normal = axes * normal / length(axes[0]);
        vec3 intensity = ambient_intensity;
        for (int i = 0; i < 4; ++i) {
            intensity += light_intensities[i] * max(0.0, dot(world_normal, light_directions[i]));
        }
        colour = clamp(colour * intensity, 0.0, 255.0);
    }
    vec3 point = ((axes * position + translation) - camera_position) * projection;
    gl_Position = vec4(point.xy, -near_depth, point.z);
})";

// Inverse depth in a float buffer has the same relative precision at every distance.
constexpr const char* scene_fragment_shader = R"(
in vec2 uv;
in vec3 colour;
uniform sampler2D source_texture;
uniform vec3 fog_colour;
uniform vec2 cue_coefficients;
uniform float fog_start, fog_inverse_range, near_depth, mask_scale;
uniform bool opaque;
out vec4 result;
void main() {
    vec3 tint = mix(colour, vec3(128.0), clamp(cue_coefficients.x + cue_coefficients.y * gl_FragCoord.w, 0.0, 1.0));
#if TEXTURED
    vec4 source = texture(source_texture, uv);
    if (opaque) {
        if (source.a < 0.5) {
            discard;
        }
        source *= 1.0 / source.a;
    }
    source.rgb *= tint / 128.0;
#else
    vec4 source = vec4(tint / 255.0, opaque ? 1.0 : 0.0);
#endif
    vec3 fog = fog_colour * source.a * (cue_coefficients.y != 0.0 ? tint / 128.0 : vec3(1.0));
    float fraction = clamp((1.0 / gl_FragCoord.w - fog_start) * fog_inverse_range, 0.0, 1.0);
    // sin(90 degrees * fraction), within 0.0002. A software driver's sin() is several times slower.
    float squared = fraction * fraction;
    float fog_weight = fraction * (1.57024 + squared * (-0.64171 + squared * 0.07147));
    result = vec4(mix(source.rgb, fog, fog_weight), opaque ? mask_scale * (1.0 - fraction) : source.a);
    gl_FragDepth = near_depth * gl_FragCoord.w;
})";

struct MeshVertex {
    glm::vec3 position;
    glm::vec3 colour;
    glm::vec3 normal;
    glm::vec2 uv;
};

/// The three axes and the translation.
using InstanceAttributes = std::array<glm::vec3, 4>;
constexpr unsigned first_instance_location = 4;

void set_scene_uniforms(GLuint program, const render::ScenePass& pass, Size size,
                        const asset::Material& material) {
    const auto set_vector = [&](const std::string& name, const glm::vec3& value) {
        glUniform3fv(glGetUniformLocation(program, name.c_str()), 1, glm::value_ptr(value));
    };
    const auto set_scalar = [&](const char* name, double value) {
        glUniform1f(glGetUniformLocation(program, name), static_cast<float>(value));
    };
    const render::Projection projection(pass.camera, size);
    const Vec2 scale = projection.focal_length / projection.half_size;
    const glm::mat3 matrix = glm::dmat3(projection.basis.right * scale.x, projection.basis.down * scale.y,
                                        projection.basis.forward);
    const render::Lights lights = pass.get_lights();
    const glm::vec2 cue_coefficients = material.depth_cued ? pass.fog.get_cue_coefficients() : Vec2(0);
    glUniform2fv(glGetUniformLocation(program, "cue_coefficients"), 1, glm::value_ptr(cue_coefficients));
    set_scalar("lit", material.lit ? 1 : 0);
    set_scalar("opaque", material.blend == asset::BlendMode::opaque ? 1 : 0);
    set_scalar("mask_scale", material.reflective ? 1 : 0);
    glUniformMatrix3fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, glm::value_ptr(matrix));
    set_vector("camera_position", projection.camera_position);
    set_scalar("near_depth", render::near_plane_depth);
    set_vector("fog_colour", pass.fog.colour / 255.0);
    set_scalar("fog_start", pass.fog.start);
    set_scalar("fog_inverse_range", material.fogged ? pass.fog.get_inverse_range() : 0);
    set_vector("ambient_intensity", lights.ambient_intensity);
    for (std::size_t i = 0; i < asset::Scene::max_light_count; ++i) {
        const bool exists = i < lights.directional.size();
        const std::string subscript = "[" + std::to_string(i) + "]";
        set_vector("light_directions" + subscript, exists ? lights.directional[i].direction : Vec3(0));
        set_vector("light_intensities" + subscript, exists ? lights.directional[i].intensity : Vec3(0));
    }
}

/// Fills the bound array buffer with the visible instances, grouped by mesh. Returns the index of each mesh's
/// first instance, followed by the total count.
std::vector<std::size_t> upload_visible_instances(const render::ScenePass& pass, Size size) {
    const asset::Scene& scene = pass.scene->get_scene();
    std::vector<std::vector<InstanceAttributes>> instances_by_mesh(scene.meshes.size());
    for (const std::size_t index : render::find_visible_instances(pass, size)) {
        const auto& [axes, translation] = pass.get_instances()[index].transform;
        instances_by_mesh[pass.get_instances()[index].mesh_index].push_back(
            {axes[0], axes[1], axes[2], translation});
    }
    std::vector<InstanceAttributes> attributes;
    std::vector<std::size_t> first_instances{0};
    for (const std::vector<InstanceAttributes>& instances : instances_by_mesh) {
        attributes.append_range(instances);
        first_instances.push_back(attributes.size());
    }
    glBufferData(GL_ARRAY_BUFFER, attributes.size() * sizeof(InstanceAttributes), attributes.data(),
                 GL_STREAM_DRAW);
    return first_instances;
}

} // namespace

/// All meshes of a scene in one vertex buffer and one index buffer.
class SceneRenderer::UploadedScene {
public:
    struct PrimitiveRange {
        std::size_t mesh_index;
        std::size_t material_index;
        std::size_t first_index;
        std::size_t index_count;
    };

    explicit UploadedScene(const asset::Scene& scene) {
        std::vector<MeshVertex> vertices;
        std::vector<std::uint32_t> indices;
        for (std::size_t mesh_index = 0; mesh_index < scene.meshes.size(); ++mesh_index) {
            for (const asset::Primitive& primitive : scene.meshes[mesh_index].primitives) {
                ranges_.push_back(
                    {mesh_index, primitive.material_index, indices.size(), primitive.indices.size()});
                for (const std::uint32_t index : primitive.indices) {
                    indices.push_back(static_cast<std::uint32_t>(vertices.size() + index));
                }
                for (std::size_t i = 0; i < primitive.vertices.size(); ++i) {
                    const asset::Vertex& vertex = primitive.vertices[i];
                    vertices.push_back({vertex.position, vertex.colour,
                                        primitive.normals.empty() ? Vec3(0) : primitive.normals[i],
                                        vertex.uv});
                }
            }
        }
        // Each material is bound once.
        std::ranges::stable_sort(ranges_, {}, [&](const PrimitiveRange& range) {
            return std::pair(scene.materials[range.material_index].blend != asset::BlendMode::opaque,
                             range.material_index);
        });

        glGenVertexArrays(1, &vertex_array_);
        glGenBuffers(2, buffers_.data());
        glBindVertexArray(vertex_array_);
        glBindBuffer(GL_ARRAY_BUFFER, buffers_[0]);
        glBufferData(GL_ARRAY_BUFFER, vertices.size() * sizeof(MeshVertex), vertices.data(), GL_STATIC_DRAW);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers_[1]);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, indices.size() * sizeof(std::uint32_t), indices.data(),
                     GL_STATIC_DRAW);
        set_vertex_attribute(0, 3, sizeof(MeshVertex), offsetof(MeshVertex, position));
        set_vertex_attribute(1, 3, sizeof(MeshVertex), offsetof(MeshVertex, colour));
        set_vertex_attribute(2, 3, sizeof(MeshVertex), offsetof(MeshVertex, normal));
        set_vertex_attribute(3, 2, sizeof(MeshVertex), offsetof(MeshVertex, uv));
    }
    UploadedScene(UploadedScene&& other) noexcept
        : ranges_(std::move(other.ranges_)), vertex_array_(std::exchange(other.vertex_array_, 0)),
          buffers_(std::exchange(other.buffers_, {})) {}
    ~UploadedScene() {
        glDeleteBuffers(2, buffers_.data());
        glDeleteVertexArrays(1, &vertex_array_);
    }

    void bind_vertex_array() const { glBindVertexArray(vertex_array_); }
    /// Opaque primitives come first.
    [[nodiscard]] const std::vector<PrimitiveRange>& get_ranges() const { return ranges_; }

private:
    std::vector<PrimitiveRange> ranges_;
    GLuint vertex_array_ = 0;
    std::array<GLuint, 2> buffers_{};
};

SceneRenderer::SceneRenderer() : programs_(scene_vertex_shader, scene_fragment_shader) {
    glGenBuffers(1, &instance_buffer_);
    glGenRenderbuffers(1, &depth_buffer_);
}

SceneRenderer::~SceneRenderer() {
    glDeleteRenderbuffers(1, &depth_buffer_);
    glDeleteBuffers(1, &instance_buffer_);
}

void SceneRenderer::begin_frame(const render::DrawList& list) {
    scenes_.erase_expired();
    if (std::ranges::none_of(list.batches,
                             [](const render::Batch& batch) { return batch.scene_pass != nullptr; })) {
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 0);
        return;
    }
    if (const Size size{list.width, list.height}; std::exchange(depth_buffer_size_, size) != size) {
        glBindRenderbuffer(GL_RENDERBUFFER, depth_buffer_);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT32F, size.width, size.height);
    }
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_buffer_);
    glDepthMask(GL_TRUE);
    glClearDepth(0);
    glClear(GL_DEPTH_BUFFER_BIT);
}

void SceneRenderer::apply_material(const render::ScenePass& pass, Size size, const asset::Material& material,
                                   MaterialBinder& material_binder) {
    const bool is_opaque = material.blend == asset::BlendMode::opaque;
    set_scene_uniforms(programs_.use_program(material.texture != nullptr, true), pass, size, material);
    material_binder.bind_material(material);
    (is_opaque ? glDisable : glEnable)(GL_BLEND);
    glDepthMask(is_opaque ? GL_TRUE : GL_FALSE);
    (material.double_sided ? glDisable : glEnable)(GL_CULL_FACE);
}

void SceneRenderer::draw_pass(const render::ScenePass& pass, Size size, MaterialBinder& material_binder) {
    const UploadedScene& scene = scenes_.get_or_make(
        pass.scene, [](const render::PreparedScene& key) { return UploadedScene(key.get_scene()); });
    scene.bind_vertex_array();
    glBindBuffer(GL_ARRAY_BUFFER, instance_buffer_);
    const std::vector<std::size_t> first_instances = upload_visible_instances(pass, size);

    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GREATER);
    // Row 0 of the target is the top of the image, which reverses the winding.
    glFrontFace(GL_CW);
    std::optional<std::size_t> bound_material_index;
    for (const UploadedScene::PrimitiveRange& range : scene.get_ranges()) {
        const std::size_t first_instance = first_instances[range.mesh_index];
        const std::size_t instance_count = first_instances[range.mesh_index + 1] - first_instance;
        if (instance_count == 0) {
            continue;
        }
        if (std::exchange(bound_material_index, range.material_index) != range.material_index) {
            apply_material(pass, size, pass.get_materials()[range.material_index], material_binder);
        }
        // OpenGL 3.3 has no base instance, so the attributes are offset instead.
        for (unsigned column = 0; column < std::tuple_size_v<InstanceAttributes>; ++column) {
            set_vertex_attribute(first_instance_location + column, 3, sizeof(InstanceAttributes),
                                 first_instance * sizeof(InstanceAttributes) + column * sizeof(glm::vec3));
            glVertexAttribDivisor(first_instance_location + column, 1);
        }
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        const auto* index_offset = reinterpret_cast<const void*>(range.first_index * sizeof(std::uint32_t));
        glDrawElementsInstanced(GL_TRIANGLES, range.index_count, GL_UNSIGNED_INT, index_offset,
                                instance_count);
    }
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
}

} // namespace ac3::view::gl
