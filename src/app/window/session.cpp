#include "app/window/session.hpp"

#include "app/window/actions/menus.hpp"
#include "app/window/actions/view_command.hpp"
#include "app/window/dialogs/gallery.hpp"
#include "app/window/dialogs/modal.hpp"
#include "pathscope/overlay/detail/widgets/scoped_style.hpp"
#include "pathscope/workbench/detail/lessons/lessons.hpp"
#include "pathscope/workbench/detail/scene/reorient.hpp"

#include <GLFW/glfw3.h>

namespace pathscope::app {

Session::Session(Document document, Source source, MemoryBudget memory, FilePath stateFolder)
    : bench_(withFormulaReader(std::move(document.scene)), memory),
      project_(bench_, ui(), std::move(stateFolder)) {
    project_.adopt(std::move(source), document);
    view_.extraPanel = [this] {
        if (auto options = drawSourcePanel(ui(), project_.source()))
            post([this, options] { project_.reload(*options); });
    };
    ui().saveTables = [this] {
        askToWrite("Save the landmark tables for the code", ".landmarks",
                   [this](const FilePath& path) { project_.exportTables(path); });
    };
    ui().hasUnsavedEdits = [this] { return project_.hasUnsavedEdits(); };
    ui().askAboutEdits = [this](const Next& next) { unlessUnsaved(next); };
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
    levelDialog_.open(std::move(source));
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
    const FilePath folder = project_.source().path.parent_path();
    const FilePath usual = folder / (name + extension);
    return usual == project_.scenePath() || project_.checkExportTarget(usual)
               ? usual
               : folder / concat(name, "-edited", extension);
}

void Session::saveThen(const Next& next) {
    if (project_.scenePath().empty()) return saveAsThen(next);
    const Next overwrite = [this, next] {
        if (project_.save(project_.scenePath()) && next) next();
    };
    if (!project_.sceneFileHasChanged()) return overwrite();
    question_.ask(
        "The file has changed",
        project_.scenePath().filename().string() +
            " was changed by another window or program after it was opened or saved here.",
        {{"Save as...", "Keep both versions. (Enter)", GLFW_KEY_ENTER,
          [this, next] { saveAsThen(next); }},
         {"Overwrite", "Replace the other version with this one.", 0, overwrite},
         {"Cancel", "(Esc)", 0, [] {}}});
}

void Session::saveAsThen(const Next& next) {
    fileDialog_.askToSave(
        "Save the scene", suggestedName(".scene.json"),
        [this](const FilePath& path) { return project_.checkSaveTarget(path); },
        [this, next](const FilePath& path) {
            if (project_.save(path) && next) next();
        });
}

void Session::askToWrite(std::string title, const char* extension, FileDialog::Choose write) {
    fileDialog_.askToSave(
        std::move(title), suggestedName(extension),
        [this](const FilePath& path) { return project_.checkExportTarget(path); },
        std::move(write));
}

void Session::askToExport() {
    askToWrite("Export the map as .txt, .csv, .map or .png", ".csv",
               [this](const FilePath& path) { project_.exportTo(path); });
}

void Session::askForGif() {
    askToWrite("Record the search as a GIF", ".gif",
               [this](const FilePath& path) { captures.gif = path; });
}

void Session::copyCommandLine() {
    const auto copy = [this] {
        const std::string command = commandForView(*this);
        ImGui::SetClipboardText(command.c_str());
        ui().view.showNote("Copied: " + command);
    };
    if (project_.canBeOpenedByCommand()) return copy();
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

void Session::post(Next work) {
    ui().post([work = std::move(work)](Workbench& /*bench*/) { work(); });
}

void Session::runFrame(CellRenderer& renderer) {
    view_.update(ImGui::GetIO().DeltaTime);
    draw(renderer);
}

void Session::draw(CellRenderer& renderer) {
    const ScopedStyle style(ui().colors());
    ui().beginFrame();
    const MenuBar bar = ui().view.isPresenting ? MenuBar{} : drawMenuBar(ui(), *this);
    if (bar.chosen != nullptr) post([this, action = bar.chosen] { action->run(*this); });
    const float top = bar.height;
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
    if (auto source = levelDialog_.draw(ui())) post([this, source] { openSource(*source); });
    question_.draw(ui());
    mapDialog_.draw(ui());
    if (const Lesson* lesson =
            drawGallery(ui(), std::exchange(openingGallery_, false), std::exchange(dialogKey_, 0)))
        post([this, lesson] { openBuiltIn(lesson->name); });
    drawKeyList(ui(), std::exchange(openingKeys_, false));
}

} // namespace pathscope::app
