#include "gl/pipeline.hpp"

#include <ac3/core/error.hpp>

#include <glad/gl.h>

#include <array>

namespace ac3::view::gl {

namespace {

unsigned link_program(const char* macros, const char* vertex_shader, const char* fragment_shader) {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, source_code] :
         {std::pair{GL_VERTEX_SHADER, vertex_shader}, std::pair{GL_FRAGMENT_SHADER, fragment_shader}}) {
        const GLuint shader = glCreateShader(stage);
        const std::array<const char*, 3> parts{"#version 330 core\n", macros, source_code};
        glShaderSource(shader, parts.size(), parts.data(), nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == 0) {
        std::array<char, 1024> log{};
        glGetProgramInfoLog(program, log.size(), nullptr, log.data());
        glDeleteProgram(program);
        throw Error("cannot link a shader; try updating the graphics driver. Link log: {}", log.data());
    }
    return program;
}

} // namespace

ProgramVariants::~ProgramVariants() {
    for (const GLuint program : programs_) {
        glDeleteProgram(program);
    }
}

unsigned ProgramVariants::use_program(bool is_textured, bool is_depth_tested) {
    unsigned& program = programs_[(is_textured ? 1 : 0) + (is_depth_tested ? 2 : 0)];
    if (program == 0) {
        const std::string macros =
            fmt::format("#define TEXTURED {:d}\n#define DEPTH_TESTED {:d}\n", is_textured, is_depth_tested);
        program = link_program(macros.c_str(), vertex_shader_, fragment_shader_);
    }
    glUseProgram(program);
    return program;
}

void set_vertex_attribute(unsigned location, int component_count, std::size_t stride, std::size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, component_count, GL_FLOAT, GL_FALSE, static_cast<GLsizei>(stride),
                          reinterpret_cast<const void*>(offset)); // NOLINT(performance-no-int-to-ptr)
}

void MaterialBinder::bind_material(const asset::Material& material) {
    if (material.texture) {
        const auto upload_texture = [](const asset::Texture& texture) {
            return Texture(texture.get_premultiplied_image(),
                           texture.get_wrap_mode() == asset::WrapMode::repeat ? Filter::linear_repeat
                                                                              : Filter::linear);
        };
        glBindTexture(GL_TEXTURE_2D, textures_.get_or_make(material.texture, upload_texture).get_id());
    } else if (material.blend == asset::BlendMode::opaque) {
        glDisable(GL_BLEND);
        return;
    }
    const bool is_subtractive = material.blend == asset::BlendMode::subtract;
    glEnable(GL_BLEND);
    glBlendEquationSeparate(is_subtractive ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD, GL_FUNC_ADD);
    glBlendFuncSeparate(GL_ONE, is_subtractive ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

} // namespace ac3::view::gl
