#include "render/Gl.h"

#include <QFile>
#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace driftmap {

void loadOpenGl() {
    // Only once: the functions serve every context, and another thread may be using them.
    static const GLenum status = (glewExperimental = GL_TRUE, glewInit());
    // Under EGL and Wayland there is no GLX, yet everything else has loaded.
    if ((status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY) || GLEW_VERSION_3_3 == GL_FALSE)
        throw std::runtime_error("Driftmap needs OpenGL 3.3. Update the graphics driver, or set "
                                 "LIBGL_ALWAYS_SOFTWARE=1.");
}

bool isSoftware() {
    return std::string_view(reinterpret_cast<const char*>(glGetString(GL_RENDERER))).find("pipe") !=
           std::string_view::npos;
}

void Texture::define(Format format, glm::ivec2 size, const void* texels, int level) const {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (std::max(size.x, size.y) > largest)
        throw std::runtime_error(fmt::format(
            "This graphics driver draws grids of up to {} points a side. Cut out a smaller region.",
            largest));
    glBindTexture(GL_TEXTURE_2D, m_name);
    glTexImage2D(GL_TEXTURE_2D, level, format.stored, size.x, size.y, 0, format.channels,
                 format.type, texels);
    if (level == 0)
        setSampling(GL_NEAREST, GL_NEAREST, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE);
}

void Texture::setSampling(GLint minify, GLint magnify, GLint wrapX, GLint wrapY) const {
    glBindTexture(GL_TEXTURE_2D, m_name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, minify);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, magnify);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrapX);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrapY);
}

Framebuffer::Framebuffer(const Texture& texture) {
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &m_before);
    glGenFramebuffers(1, &m_name);
    glBindFramebuffer(GL_FRAMEBUFFER, m_name);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture.name(), 0);
}

Framebuffer::~Framebuffer() {
    glBindFramebuffer(GL_FRAMEBUFFER, m_before);
    glDeleteFramebuffers(1, &m_name);
}

Program::Program(std::initializer_list<const char*> vertex,
                 std::initializer_list<const char*> fragment)
    : m_name(glCreateProgram()) {
    attach(GL_VERTEX_SHADER, vertex);
    attach(GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(m_name);
    GLint linked = 0;
    glGetProgramiv(m_name, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::string log(2000, '\0');
        glGetProgramInfoLog(m_name, static_cast<GLsizei>(log.size()), nullptr, log.data());
        glDeleteProgram(m_name);
        throw std::runtime_error(
            fmt::format("The graphics driver refused {}: {}", *std::rbegin(fragment), log.c_str()));
    }
}

void Program::attach(GLenum stage, std::initializer_list<const char*> files) const {
    QByteArray source = "#version 330 core\n";
    std::vector<const char*> names{"screen.glsl"};
    names.insert(names.end(), files);
    for (const char* name : names) {
        QFile file(QStringLiteral(":/shaders/") + name);
        file.open(QIODevice::ReadOnly);
        source += file.readAll();
    }
    const GLuint shader = glCreateShader(stage);
    const char* text = source.constData();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(m_name, shader);
    glDeleteShader(shader); // once the program goes
}

void Program::use() {
    glUseProgram(m_name);
    m_texturesBound = 0;
}

void Program::set(const char* name, int value) const {
    glUniform1i(glGetUniformLocation(m_name, name), value);
}

void Program::set(const char* name, float value) const {
    glUniform1f(glGetUniformLocation(m_name, name), value);
}

void Program::set(const char* name, glm::vec2 value) const {
    glUniform2fv(glGetUniformLocation(m_name, name), 1, &value[0]);
}

void Program::set(const char* name, glm::ivec2 value) const {
    glUniform2iv(glGetUniformLocation(m_name, name), 1, &value[0]);
}

void Program::set(const char* name, glm::vec3 value) const {
    glUniform3fv(glGetUniformLocation(m_name, name), 1, &value[0]);
}

void Program::set(const char* name, glm::vec4 value) const {
    glUniform4fv(glGetUniformLocation(m_name, name), 1, &value[0]);
}

void Program::set(const char* name, const Texture& texture) {
    // Unit 0 is left for defining textures, which would otherwise unbind one that is in use.
    glActiveTexture(GL_TEXTURE0 + ++m_texturesBound);
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glUniform1i(glGetUniformLocation(m_name, name), m_texturesBound);
    glActiveTexture(GL_TEXTURE0);
}

} // namespace driftmap
