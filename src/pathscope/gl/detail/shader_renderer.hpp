#pragma once

#include "pathscope/gl/detail/art_texture.hpp"
#include "pathscope/gl/detail/tile_ring.hpp"

namespace pathscope::detail {

/// Draws cells with shaders/cells.frag, from a callback in the draw list. It needs a current
/// OpenGL 3.3 context for its whole life, and serves one canvas.
class ShaderRenderer final : public CellRenderer {
public:
    static Result<std::unique_ptr<ShaderRenderer>> create();

    explicit ShaderRenderer(GLuint program);
    ShaderRenderer(const ShaderRenderer&) = delete;
    ShaderRenderer& operator=(const ShaderRenderer&) = delete;
    ~ShaderRenderer() override;

    double smallestTexel(Point paneSize) const override;
    void draw(ImDrawList& list, const CellFrame& frame) override;

    std::uint64_t uploadedTexels() const { return uploadedTexels_; }

private:
    struct Pane {
        ShaderRenderer* owner = nullptr;
        TileRing ring;
        std::optional<CellFrame> frame;
    };

    void render(Pane& pane, const CellFrame& frame, ImVec4 clip);
    void setUniforms(const CellFrame& frame, Cell ringSize, float pixelsPerPoint) const;
    /// `base` is the texel from which positions count.
    void setArtUniforms(const CellFrame& frame, Cell base) const;

    GLuint program_;
    GLuint vertexArray_ = 0;
    GLint largestTexture_ = 0;
    std::array<Pane, kMaxPanes> panes_;
    ArtTexture art_;
    std::uint64_t uploadedTexels_ = 0;
};

} // namespace pathscope::detail
