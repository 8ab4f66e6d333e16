// This program is built twice, with and without PATHSCOPE_RECORDER_OFF.

#include "expect.hpp"

#include <pathscope/gl/shader_cells.hpp>
#include <pathscope/overlay/overlay.hpp>
#include <pathscope/trace/recorder.hpp>

#include <utility>

namespace {

using namespace pathscope;

/// Runs `draw` for a few frames without a display, and returns how many vertices the last one has.
template <class Draw> int countVertices(const Draw& draw) {
    for (int frame = 0; frame < 3; ++frame) {
        ImGui::NewFrame();
        draw();
        ImGui::Render();
    }
    return ImGui::GetDrawData()->TotalVtxCount;
}

void useOverlays() {
    const Grid grid = *Grid::filled(8, 6);
    Overlay empty;
    empty.setGrid(grid);
    empty.setGrid(grid, SearchOptions{});
    Overlay made(grid, SearchOptions{});
    Overlay moved(std::move(made));
    Overlay overlay(grid);
    overlay = std::move(moved);
    const Recorder recorder;
    overlay.watch(recorder);
    overlay.setCell({3, 3}, Terrain::wall());
    overlay.setQuery({0, 0}, {7, 5});

    bool isOpen = false;
    EXPECT(countVertices([&] { overlay.draw("paths", &isOpen); }) == 0);
    EXPECT(countVertices([&] { overlay.draw("paths"); }) > 0);
    EXPECT(countVertices([&] { empty.draw(); }) > 0);
    const auto countInWindow = [](const auto& drawContents) {
        return countVertices([&] {
            ImGui::SetNextWindowSize({1000, 700});
            ImGui::Begin("game");
            drawContents();
            ImGui::End();
        });
    };
    const int emptyWindow = countInWindow([] {});
    EXPECT(countInWindow([&] { overlay.drawContents(); }) > emptyWindow);

    const CellToScreen toScreen = [](float x, float y) { return ImVec2(32 * x, 32 * y); };
    EXPECT(countVertices([&] { overlay.drawOver(toScreen); }) > 0);
    EXPECT(countVertices([&] { overlay.drawOver(toScreen, ImGui::GetForegroundDrawList()); }) > 0);

    // Calling this needs an OpenGL context, which the game in tests/embedding has. Here it must
    // only link.
    Result<void> (*const volatile useShader)(Overlay&) = useShaderCells;
    EXPECT(useShader != nullptr);
}

} // namespace

int main() {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {1280, 800};
    io.Fonts->Build();
    useOverlays();
    ImGui::DestroyContext();
}
