#pragma once

#include "gl/texture.hpp"
#include "render/weak_cache.hpp"

#include <ac3/asset/material.hpp>

#include <array>

/// OpenGL state setup that the draw list and scene renderers share.
namespace ac3::view::gl {

/// The variants of one shader program. Software drivers execute both sides of a branch, so the fragment
/// shader tests the macros TEXTURED and DEPTH_TESTED instead. Each variant is linked on first use, to keep
/// start-up short.
class ProgramVariants {
public:
    /// The sources have no version line, and must outlive this object.
    ProgramVariants(const char* vertex_shader, const char* fragment_shader)
        : vertex_shader_(vertex_shader), fragment_shader_(fragment_shader) {}
    ProgramVariants(const ProgramVariants&) = delete;
    ~ProgramVariants();

    /// Binds and returns the program. Throws Error with the link log on failure.
    unsigned use_program(bool is_textured, bool is_depth_tested);

private:
    const char* vertex_shader_;
    const char* fragment_shader_;
    std::array<unsigned, 4> programs_{};
};

/// Enables a float attribute of the bound array buffer. `stride` and `offset` are in bytes.
void set_vertex_attribute(unsigned location, int component_count, std::size_t stride, std::size_t offset);

/// Uploads each texture once.
class MaterialBinder {
public:
    /// Binds the texture of `material`, if any, and sets the blend state. Blending keeps the target's alpha.
    void bind_material(const asset::Material& material);
    void release_expired_textures() { textures_.erase_expired(); }

private:
    render::WeakCache<asset::Texture, Texture> textures_;
};

} // namespace ac3::view::gl
