// Owners of OpenGL objects. A context must be current wherever one is made, used or destroyed.
// GLEW clashes with Qt's OpenGL headers, so this header stays inside the render layer.
#pragma once

#include <GL/glew.h>
#include <glm/glm.hpp>

#include <initializer_list>

namespace driftmap {

/// Loads the functions of the current context. Throws if it is older than OpenGL 3.3.
void loadOpenGl();

/// Whether the current context draws on the CPU, where fewer small things are drawn.
bool isSoftware();

class Texture {
public:
    Texture() { glGenTextures(1, &m_name); }
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;
    ~Texture() { glDeleteTextures(1, &m_name); }

    GLuint name() const { return m_name; }

    struct Format {
        GLint stored;
        GLenum channels;
        GLenum type;
    };

    /// Sets one mip level, and leaves the texture bound. Throws if it is too large for the driver.
    void define(Format format, glm::ivec2 size, const void* texels, int level = 0) const;
    void setSampling(GLint minify, GLint magnify, GLint wrapX, GLint wrapY) const;

private:
    GLuint m_name = 0;
};

inline constexpr Texture::Format rgbaBytes{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
inline constexpr Texture::Format oneFloat{GL_R32F, GL_RED, GL_FLOAT};
inline constexpr Texture::Format twoFloats{GL_RG32F, GL_RG, GL_FLOAT};

inline constexpr Texture::Format fourFloats{GL_RGBA32F, GL_RGBA, GL_FLOAT};

/// While it lasts, drawing goes into the texture.
class Framebuffer {
public:
    explicit Framebuffer(const Texture& texture);
    Framebuffer(const Framebuffer&) = delete;
    Framebuffer& operator=(const Framebuffer&) = delete;
    ~Framebuffer();

private:
    GLuint m_name = 0;
    GLint m_before = 0;
};

class Program {
public:
    /// Names of files in shaders/. Those of each stage are joined in order.
    Program(std::initializer_list<const char*> vertex, std::initializer_list<const char*> fragment);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() { glDeleteProgram(m_name); }

    /// Call before setting anything.
    void use();
    void set(const char* name, int value) const;
    void set(const char* name, float value) const;
    void set(const char* name, glm::vec2 value) const;
    void set(const char* name, glm::ivec2 value) const;
    void set(const char* name, glm::vec3 value) const;
    void set(const char* name, glm::vec4 value) const;
    void set(const char* name, const Texture& texture);

private:
    void attach(GLenum stage, std::initializer_list<const char*> files) const;

    GLuint m_name;
    int m_texturesBound = 0;
};

} // namespace driftmap
