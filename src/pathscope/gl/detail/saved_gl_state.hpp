#pragma once

#include "pathscope/gl/detail/gl_api.hpp"

#include <array>

namespace pathscope::detail {

/// Saves all the OpenGL state that drawing cells changes, and restores it when destroyed.
class SavedGlState {
public:
    SavedGlState() {
        glGetIntegerv(GL_VIEWPORT, viewport_.data());
        glGetIntegerv(GL_SCISSOR_BOX, scissor_.data());
        for (std::size_t i = 0; i < kUnpackSettings.size(); ++i)
            unpack_[i] = integer(kUnpackSettings[i]);
        for (GLuint unit = 0; unit < kUnits; ++unit) {
            glActiveTexture(GL_TEXTURE0 + unit);
            textures_[unit] = name(GL_TEXTURE_BINDING_2D);
            samplers_[unit] = name(GL_SAMPLER_BINDING);
        }
    }
    SavedGlState(const SavedGlState&) = delete;
    SavedGlState& operator=(const SavedGlState&) = delete;

    ~SavedGlState() {
        for (GLuint unit = 0; unit < kUnits; ++unit) {
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindTexture(GL_TEXTURE_2D, textures_[unit]);
            glBindSampler(unit, samplers_[unit]);
        }
        for (std::size_t i = 0; i < kUnpackSettings.size(); ++i)
            glPixelStorei(kUnpackSettings[i], unpack_[i]);
        glActiveTexture(activeTexture_);
        glUseProgram(program_);
        glBindVertexArray(vertexArray_);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, unpackBuffer_);
        glViewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
        glScissor(scissor_[0], scissor_[1], scissor_[2], scissor_[3]);
        if (blends_) glEnable(GL_BLEND);
    }

    const std::array<GLint, 4>& viewport() const { return viewport_; }

private:
    static constexpr GLuint kUnits = 3;
    static constexpr std::array<GLenum, 4> kUnpackSettings = {
        GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_ALIGNMENT};

    static GLint integer(GLenum setting) {
        GLint value = 0;
        glGetIntegerv(setting, &value);
        return value;
    }
    static GLuint name(GLenum binding) { return static_cast<GLuint>(integer(binding)); }

    GLenum activeTexture_ = name(GL_ACTIVE_TEXTURE);
    GLuint program_ = name(GL_CURRENT_PROGRAM);
    GLuint vertexArray_ = name(GL_VERTEX_ARRAY_BINDING);
    GLuint unpackBuffer_ = name(GL_PIXEL_UNPACK_BUFFER_BINDING);
    bool blends_ = glIsEnabled(GL_BLEND) == GL_TRUE;
    std::array<GLint, 4> viewport_{};
    std::array<GLint, 4> scissor_{};
    std::array<GLint, kUnpackSettings.size()> unpack_{};
    std::array<GLuint, kUnits> textures_{};
    std::array<GLuint, kUnits> samplers_{};
};

} // namespace pathscope::detail
