#include "pathscope/gl/detail/shader_renderer.hpp"

#include "pathscope/gl/detail/saved_gl_state.hpp"
#include "pathscope/gl/detail/shader_sources.hpp"
#include "pathscope/overlay/detail/canvas/graph_shapes.hpp"

namespace pathscope::detail {

namespace {

Result<void> attachShader(GLuint program, GLenum kind, std::span<const unsigned char> source) {
    std::string text(source.begin(), source.end());
#ifdef GL_ES_VERSION_3_0
    text.replace(
        0, text.find('\n'),
        "#version 300 es\nprecision highp float; precision highp int; precision highp sampler2D;");
#endif
    const char* pointer = text.c_str();
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &pointer, nullptr);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, 512> log{};
    glGetShaderInfoLog(shader, static_cast<GLsizei>(log.size()), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (compiled == GL_FALSE)
        return Error{concat("the OpenGL driver refused the cell shader: ", trim(log.data()))};
    return {};
}

} // namespace

Result<std::unique_ptr<ShaderRenderer>> ShaderRenderer::create() {
    auto renderer = std::make_unique<ShaderRenderer>(glCreateProgram());
    const GLuint program = renderer->program_;
    if (auto done = attachShader(program, GL_VERTEX_SHADER, cellsVertexShader()); !done)
        return done.error();
    if (auto done = attachShader(program, GL_FRAGMENT_SHADER, cellsFragmentShader()); !done)
        return done.error();
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) return Error{"the OpenGL driver could not link the cell shader"};
    return renderer;
}

ShaderRenderer::ShaderRenderer(GLuint program) : program_(program) {
    glGenVertexArrays(1, &vertexArray_);
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largestTexture_);
}

ShaderRenderer::~ShaderRenderer() {
    glDeleteVertexArrays(1, &vertexArray_);
    glDeleteProgram(program_);
}

double ShaderRenderer::smallestTexel(Point paneSize) const {
    // A pane wider than the driver's largest texture gets coarser texels.
    const double texels = largestTexture_ - 3 * Tile::kSide;
    return std::max(1.0 / ImGui::GetIO().DisplayFramebufferScale.x,
                    std::max(paneSize.x, paneSize.y) / texels);
}

void ShaderRenderer::draw(ImDrawList& list, const CellFrame& frame) {
    if (!frame.lattice) return drawGraphCells(list, frame);
    Pane& pane = panes_[frame.pane];
    pane.owner = this;
    pane.frame.emplace(frame);
    const auto callback = [](const ImDrawList* /*list*/, const ImDrawCmd* command) {
        Pane& drawn = *static_cast<Pane*>(command->UserCallbackData);
        if (drawn.frame) drawn.owner->render(drawn, *drawn.frame, command->ClipRect);
    };
    list.AddCallback(callback, &pane);
}

void ShaderRenderer::setUniforms(const CellFrame& frame, Cell ringSize,
                                 float pixelsPerPoint) const {
    const auto at = [this](const char* name) { return glGetUniformLocation(program_, name); };
    const Viewport& view = frame.viewport;
    const double texelSize = std::ldexp(view.cellSize, frame.level);
    const Lattice lattice = frame.lattice.value_or(Lattice{});
    const Cell ring{ringSize.x * Tile::kSide, ringSize.y * Tile::kSide};
    // Positions count from a texel near the pane at which the ring wraps, so that floats stay
    // exact.
    const Cell base{frame.tiles.min.x / ringSize.x * ring.x,
                    frame.tiles.min.y / ringSize.y * ring.y};
    const Cell cells = frame.picture.sizeOf(0);
    const Cell texels = frame.picture.sizeOf(frame.level) - base;

    glUniform1i(at("fixedColors"), 0);
    glUniform1i(at("values"), 1);
    glUniform2f(at("paneSize"), view.box.size().x * pixelsPerPoint,
                view.box.size().y * pixelsPerPoint);
    glUniform2f(at("ringSize"), toFloat(ring.x), toFloat(ring.y));
    const MapPoint corner = lattice.columnsAndRowsIn(view.toMap(view.box.min) - lattice.origin);
    glUniform2f(at("paneCorner"), toFloat(std::ldexp(corner.x, -frame.level) - base.x),
                toFloat(std::ldexp(corner.y, -frame.level) - base.y));
    const MapPoint right = lattice.columnsAndRowsIn({1, 0});
    const MapPoint down = lattice.columnsAndRowsIn({0, 1});
    const std::array mapToLattice{toFloat(right.x), toFloat(right.y), toFloat(down.x),
                                  toFloat(down.y)};
    glUniformMatrix2fv(at("mapToLattice"), 1, GL_FALSE, mapToLattice.data());
    const HexLines lines = lattice.hexes.value_or(HexLines{});
    glUniform1i(at("hasHexes"), lattice.hexes && frame.level == 0 ? 1 : 0);
    glUniform1i(at("hexesInColumns"), lines.areColumns ? 1 : 0);
    glUniform2f(at("hexShift"), toFloat(lines.stagger), toFloat(lattice.rowStep.x));
    glUniform1f(at("texelPixels"), toFloat(texelSize) * pixelsPerPoint);
    glUniform4f(at("mapBounds"), toFloat(-base.x), toFloat(-base.y),
                toFloat(std::ldexp(cells.x, -frame.level) - base.x),
                toFloat(std::ldexp(cells.y, -frame.level) - base.y));
    glUniform4f(at("texelBounds"), toFloat(0.5 - base.x), toFloat(0.5 - base.y),
                toFloat(texels.x - 0.5), toFloat(texels.y - 0.5));
    glUniform2f(at("valueRange"), frame.shading.low,
                1 / std::max(frame.shading.high - frame.shading.low, 1e-20F));
    glUniform2f(at("cellShape"),
                frame.hasGaps || lattice.hexes ? cellGap(view.cellSize) * pixelsPerPoint : 0,
                cellRounding(view.cellSize) * pixelsPerPoint);

    std::array<float, 3 * Ramp::kStops> ramp{};
    for (std::size_t stop = 0; stop < Ramp::kStops; ++stop) {
        const ImVec4 color = frame.shading.ramp.stops[stop].vector();
        ramp[3 * stop] = color.x;
        ramp[3 * stop + 1] = color.y;
        ramp[3 * stop + 2] = color.z;
    }
    glUniform3fv(at("ramp"), Ramp::kStops, ramp.data());
    const ImVec4 backdrop = frame.backdrop.vector();
    glUniform3f(at("backdrop"), backdrop.x, backdrop.y, backdrop.z);
    setArtUniforms(frame, base);
}

void ShaderRenderer::setArtUniforms(const CellFrame& frame, Cell base) const {
    const auto at = [this](const char* name) { return glGetUniformLocation(program_, name); };
    const auto& [level, share, ground, wall] = frame.art;
    glUniform1f(at("artShare"), level.bitmap ? share : 0);
    glUniform1i(at("art"), level.bitmap ? ArtTexture::kUnit : 0);
    if (!level.bitmap) return;
    const double texel = std::ldexp(1, frame.level);
    const Placement toArt = Placement::scale(1.0 / level.bitmap->width, 1.0 / level.bitmap->height)
                                .after(level.cellsToPixels)
                                .after({{base.x * texel, base.y * texel}, {texel, 0}, {0, texel}});
    glUniform2f(at("artCorner"), toFloat(toArt.origin.x), toFloat(toArt.origin.y));
    const std::array steps{toFloat(toArt.xStep.x), toFloat(toArt.xStep.y), toFloat(toArt.yStep.x),
                           toFloat(toArt.yStep.y)};
    glUniformMatrix2fv(at("cellsToArt"), 1, GL_FALSE, steps.data());
    for (const auto& [name, color] : {std::pair("plainGround", ground), {"plainWall", wall}})
        glUniform3f(at(name), color.vector().x, color.vector().y, color.vector().z);
}

void ShaderRenderer::render(Pane& pane, const CellFrame& frame, ImVec4 clip) {
    const ImDrawData* display = ImGui::GetDrawData();
    if (display == nullptr || clip.z <= clip.x || clip.w <= clip.y) return;
    const SavedGlState saved;
    const float scale = display->FramebufferScale.x;
    const auto inPixels = [&](Box box) {
        const auto whole = [scale](float points) {
            return static_cast<GLint>(std::lround(points * scale));
        };
        return std::array{whole(box.min.x - display->DisplayPos.x),
                          saved.viewport()[3] - whole(box.max.y - display->DisplayPos.y),
                          whole(box.size().x), whole(box.size().y)};
    };
    const auto viewport = inPixels(frame.viewport.box);
    const auto scissor = inPixels({{clip.x, clip.y}, {clip.z, clip.w}});
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    glScissor(scissor[0], scissor[1], scissor[2], scissor[3]);
    glDisable(GL_BLEND);

    uploadedTexels_ += pane.ring.bindAndUpdate(frame);
    if (frame.art.level.bitmap) art_.bind(frame.art.level.bitmap);
    glUseProgram(program_);
    setUniforms(frame, pane.ring.size(), scale);
    glBindVertexArray(vertexArray_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

} // namespace pathscope::detail
