#pragma once

#include "pathscope/gl/detail/gl_api.hpp"
#include "pathscope/workbench/detail/scene/level_art.hpp"

namespace pathscope::detail {

/// Holds a level's art on the graphics card.
class ArtTexture {
public:
    static constexpr GLint kUnit = 2;

    ArtTexture() { glGenTextures(1, &name_); }
    ArtTexture(const ArtTexture&) = delete;
    ArtTexture& operator=(const ArtTexture&) = delete;
    ~ArtTexture() { glDeleteTextures(1, &name_); }

    /// Binds the texture to its unit, and uploads the bitmap if it is a new one.
    void bind(const std::shared_ptr<const Bitmap>& bitmap) {
        glActiveTexture(GL_TEXTURE0 + kUnit);
        glBindTexture(GL_TEXTURE_2D, name_);
        glBindSampler(kUnit, 0);
        if (std::exchange(uploaded_, bitmap) == bitmap) return;
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, bitmap->width, bitmap->height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, bitmap->rgba.data());
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }

private:
    GLuint name_ = 0;
    std::shared_ptr<const Bitmap> uploaded_;
};

} // namespace pathscope::detail
