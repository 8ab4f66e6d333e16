#include "app/window/session.hpp"

#include "app/window/gallery.hpp"
#include "app/window/menus.hpp"
#include "app/window/modal.hpp"
#include "app/window/view_command.hpp"
#include "pathscope/overlay/detail/widgets/scoped_style.hpp"
#include "pathscope/workbench/detail/scene/reorient.hpp"

#include <GLFW/glfw3.h>

namespace pathscope::app {

Session::Session(Document document, Source source, MemoryBudget memory, FilePath stateFolder)
    : bench_(takingFormulas(std::move(document.scene)), memory),
      project_(bench_, ui(), std::move(stateFolder)) {
    project_.adopt(std::move(source), document);
    view_.extraPanel = [this] { drawSourcePanel(); };
    ui().saveTables = [this] {
        fileDialog_.askToSave("Save the landmark tables for the code", suggestedName(".landmarks"),
                              [this](const FilePath& path) { project_.exportTables(path); });
    };
    setPreferences(project_.state().savedPreferences());
    offerDraft();
}

void Session::offerDraft() {
    UserState& state = project_.state();
    const auto draft = state.adoptAbandonedDraft();
    if (!draft) return;
    const auto later = [&state] { state.abandonDraft(); };
    question_.ask("Recover unsaved edits?", "pathscope ended before some edits were saved.",
                  {{"Recover", "Open them. (Enter)", GLFW_KEY_ENTER,
                    [this, path = *draft] { project_.recover(path); }},
                   {"Discard", "Delete them for good.", 0, [&state] { state.removeDraft(); }},
                   {"Later", "Ask again at the next start. (Esc)", 0, later}},
                  later);
}

void Session::unlessUnsaved(const Next& next) {
    if (!project_.hasUnsavedEdits()) return next();
    question_.ask("Save your edits?", bench_.scene().name + " has edits that are not saved.",
                  {{"Save", "Save them as a scene first. (Enter)", GLFW_KEY_ENTER,
                    [this, next] { saveThen(next); }},
                   {"Discard", "Go on without them. (D)", GLFW_KEY_D, next},
                   {"Cancel", "(Esc)", 0, [] {}}});
}

void Session::openSource(Source source) {
    auto document = source.load();
    if (document) {
        if (auto applied = applyOverrides(*document, std::exchange(source.pending, {})); !applied)
            return ui().view.showError(applied.error().message);
        unlessUnsaved([this, source, loaded = std::make_shared<Document>(*std::move(document))] {
            project_.open(source, std::move(*loaded));
        });
        return;
    }
    if (!source.reading.leavesAChoice(source.options))
        return ui().view.showError(document.error().message);
    undecided_ = std::move(source);
    undecidedReason_ = document.error().message;
    openingUndecided_ = true;
}

void Session::paste() {
    const char* text = ImGui::GetClipboardText();
    if (text == nullptr || *text == '\0')
        ui().view.showError("There is no text on the clipboard.");
    else
        openSource({{}, text, {}, {}});
}

void Session::askToOpen() {
    fileDialog_.askToOpen(project_.state().recentFiles(),
                          [this](const FilePath& path) { openFile(path); });
}

FilePath Session::suggestedName(const char* extension) const {
    const std::string name = FilePath(bench_.scene().name).stem().stem().string();
    return project_.source().path.parent_path() / (name + extension);
}

void Session::saveThen(const Next& next) {
    if (project_.scenePath().empty())
        saveAsThen(next);
    else if (project_.save(FilePath(project_.scenePath())) && next)
        next();
}

void Session::saveAsThen(const Next& next) {
    fileDialog_.askToSave("Save the scene", suggestedName(".scene.json"),
                          [this, next](const FilePath& path) {
                              if (project_.save(path) && next) next();
                          });
}

void Session::askToExport() {
    fileDialog_.askToSave("Export the map as .txt, .csv, .map or .png", suggestedName(".csv"),
                          [this](const FilePath& path) { project_.exportTo(path); });
}

void Session::askForGif() {
    fileDialog_.askToSave("Record the search as a GIF", suggestedName(".gif"),
                          [this](const FilePath& path) { captures.gif = path; });
}

void Session::copyCommandLine() {
    const auto copy = [this] {
        const std::string command = commandForView(*this);
        ImGui::SetClipboardText(command.c_str());
        ui().view.showNote("Copied: " + command);
    };
    if (project_.canBeNamed()) return copy();
    question_.ask("Save the scene first?", "A command can open this map only from a file.",
                  {{"Save", "Save it, and copy the command. (Enter)", GLFW_KEY_ENTER,
                    [this, copy] { saveThen(copy); }},
                   {"Cancel", "(Esc)", 0, [] {}}});
}

void Session::setPreferences(Preferences preferences) {
    preferences_ = preferences;
    ui().theme.colors = preferences.isLight ? Palette::light() : Palette{};
}

void Session::choosePreferences(Preferences preferences) {
    // What a flag set for this window alone is not kept.
    Preferences kept = project_.state().savedPreferences();
    if (preferences.isLight != preferences_.isLight)
        kept.isLight = preferences.isLight;
    else
        kept.scale = preferences.scale;
    project_.state().savePreferences(kept);
    setPreferences(preferences);
}

void Session::quit() {
    unlessUnsaved([this] {
        project_.state().removeDraft();
        hasQuit_ = true;
    });
}

std::string Session::title() const {
    return concat(project_.hasUnsavedEdits() ? "* " : "", bench_.scene().name, " - pathscope");
}

void Session::drawUndecided() {
    bool chosen = false;
    drawModal(ui(), "undecided", "Which part of the file is the map?",
              std::exchange(openingUndecided_, false), 28, [&] {
                  ui().paragraph(
                      undecidedReason_.substr(0, undecidedReason_.find("; choose with")) + '.');
                  chosen = drawReadingChoices(ui(), undecided_.reading, undecided_.options);
                  if (ui().button("Cancel", "(Esc)", 6 * Ui::em()) || chosen)
                      ImGui::CloseCurrentPopup();
              });
    if (chosen) openSource(undecided_);
}

void Session::drawSourcePanel() {
    if (!ui().section("The map", "How the file was understood, and ways to turn the map.")) return;
    const Source& source = project_.source();
    const GridData& grid = bench_.scene().grid.data();
    ui().note(concat(source.reading.summary, source.reading.summary.empty() ? "" : " ",
                     countOf(grid.size() - grid.summary().freeCells, "wall"), '.'));
    if (LoadOptions options = source.options; drawReadingChoices(ui(), source.reading, options))
        ui().post([this, options](Workbench& /*bench*/) { project_.reload(options); });
    for (const Reorientation how : kReorientations) {
        const Choice& choice = kReorientationChoices[static_cast<std::size_t>(how)];
        if (how != Reorientation::SwapWalls) Ui::sameLineIfFits(Ui::buttonWidth(choice.label));
        if (ui().button(choice.label, choice.help))
            ui().post([how](Workbench& bench) { bench.reorient(how); });
    }
}

void Session::draw(CellRenderer& renderer) {
    view_.update(ImGui::GetIO().DeltaTime);
    const ScopedStyle style(ui().colors());
    ui().beginFrame();
    const float top = ui().view.isPresenting ? 0 : drawMenuBar(*this);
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

    // After the main window: ImGui 1.86 asserts if that first appears under an open dialog.
    fileDialog_.draw(ui());
    drawUndecided();
    question_.draw(ui());
    mapDialog_.draw(ui());
    drawGallery(*this, std::exchange(openingGallery_, false), std::exchange(dialogKey_, 0));
    drawKeyList(ui(), std::exchange(openingKeys_, false));
}

} // namespace pathscope::app
