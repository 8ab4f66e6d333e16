#include "app/window/session.hpp"

#include "app/window/menus.hpp"

namespace pathscope::app {

Session::Session(Document document, MemoryBudget memory)
    : bench_(std::move(document.scene), memory) {}

void Session::openFile(const FilePath& path) {
    auto document = loadDocument(path, {});
    if (!document) {
        ui().view.showError(document.error().message);
        return;
    }
    // A map has no rules of its own, and the next level is usually from the same game.
    if (!document->hasRules) document->scene.options = bench_.scene().options;
    chooseMissingEndpoints(*document);
    openScene(std::move(document->scene));
}

void Session::openScene(Scene scene) { ui().open(std::move(scene)); }

void Session::askToOpen() {
    fileDialog_.askToOpen([this](const FilePath& path) { openFile(path); });
}

std::string Session::title() const { return bench_.scene().name + " - pathscope"; }

void Session::draw(CellRenderer& renderer) {
    ui().beginFrame();
    const float top = drawMenuBar(*this);
    fileDialog_.draw(ui());
    drawKeyList(ui(), std::exchange(openingKeys_, false));

    const Point screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({0, top});
    ImGui::SetNextWindowSize({screen.x, screen.y - top});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0.0F);
    ImGui::Begin("workbench", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar(2);
    view_.draw(renderer);
    ImGui::End();
}

} // namespace pathscope::app
