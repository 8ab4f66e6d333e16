#include "app/window/main_window.hpp"

#include "app/formats/code_file.hpp"
#include "app/formats/formula.hpp"
#include "app/window/actions/menus.hpp"
#include "app/window/actions/view_command.hpp"
#include "app/window/dialogs/modal.hpp"
#include "app/window/project/examples.hpp"
#include "pathscope/overlay/detail/widgets/scoped_style.hpp"
#include "pathscope/workbench/detail/lessons/lessons.hpp"
#include "pathscope/workbench/detail/scene/reorient.hpp"

#include <GLFW/glfw3.h>

namespace pathscope::app {

MainWindow::MainWindow(Document document, Source source, MemoryBudget memory, FilePath stateFolder)
    : bench_(withFormulaReader(std::move(document.scene)), memory),
      project_(bench_, ui(), std::move(stateFolder)) {
    project_.adopt(std::move(source), document);
    view_.extraPanel = [this] {
        if (auto options = drawSourcePanel(ui(), project_.source()))
            post([this, options] { project_.reload(*options); });
    };
    ui().openMenu = [this] { openingMenu_ = true; };
    ui().translateFormula = translateFormula;
    ui().saveCode = [this](const std::shared_ptr<const Prepared>& map, Language language,
                           CodeScope scope) {
        askForTarget(
            "Save the code", concat("tuned.", choiceOf(language).name),
            [this](const FilePath& path) { return project_.checkExportTarget(path); },
            [this, map, scope](const FilePath& path) { project_.exportCode(path, *map, scope); });
    };
    ui().hasUnsavedEdits = [this] { return project_.hasUnsavedEdits(); };
    ui().askAboutEdits = [this](const Next& next) { unlessUnsaved(next); };
    ui().openLessonBeside = [this](int step) { openLessonBeside(step); };
    setPreferences(project_.state().savedPreferences());
    ui().view.panels = keptPanels_ = project_.state().savedPanels();
    offerDraft();
}

void MainWindow::offerDraft() {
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

void MainWindow::showStartCard() {
    revisionAtStartCard_ = bench_.revision();
    startCard_ = {};
    ViewState& view = ui().view;
    view.selected.reset();
    view.showsTuning = view.showsPseudocode = view.session.isShown =
        view.panels.inspector.isHidden = false;
    view_.insteadOfInspector = [this] {
        if (const auto chosen = startCard_.draw(ui())) post([this, chosen] { chosen(*this); });
    };
}

void MainWindow::openLessonBeside(int step) {
    const Lesson* lesson = bench_.scene().lesson;
    if (lesson == nullptr) return showGallery();
    const std::ptrdiff_t number = lesson - lessons().data() + step;
    if (number < 0) return;
    if (number < std::ssize(lessons()))
        return openSource({.builtIn = std::string((lesson + step)->name), .opensAtEnd = step < 0});
    // A presentation shows one search, and not a session.
    if (ui().view.isPresenting) return ui().view.showNote("That was the last lesson.");
    openBuiltIn(kExampleSession);
}

void MainWindow::tidyPanels() {
    const ViewState& view = ui().view;
    if (bench_.revision() != revisionAtStartCard_ || view.selected || view.showsTuning ||
        view.showsPseudocode || view.asksForTiles)
        hideStartCard();
    if (view.panels != keptPanels_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left))
        project_.state().savePanels(keptPanels_ = view.panels);
}

void MainWindow::unlessUnsaved(const Next& next) {
    if (!project_.hasUnsavedEdits()) return next();
    question_.ask("Save your edits?", bench_.scene().name + " has edits that are not saved.",
                  {{"Save", "Save them as a scene first. (Enter)", GLFW_KEY_ENTER,
                    [this, next] { saveThen(next); }},
                   {"Discard", "Go on without them. (D)", GLFW_KEY_D, next},
                   {"Cancel", "(Esc)", 0, [] {}}});
}

bool MainWindow::canUndo() const {
    return project_.canUndoOpening() || (!ui().showsSession() && bench_.history().canUndo());
}

bool MainWindow::canRedo() const {
    return project_.canRedoOpening() || (!ui().showsSession() && bench_.history().canRedo());
}

void MainWindow::undo() {
    if (!ui().showsSession() && bench_.history().canUndo()) return bench_.undo();
    unlessUnsaved([this] { project_.undoOpening(); });
}

void MainWindow::redo() {
    if (!ui().showsSession() && bench_.history().canRedo()) return bench_.redo();
    unlessUnsaved([this] { project_.redoOpening(); });
}

void MainWindow::openFiles(std::span<const FilePath> files) {
    if (system.isBrowser) {
        if (waitingLevel_ && supplyMissingFiles(waitingLevel_->reading, files))
            return openSource(*waitingLevel_);
        if (supplyMissingFiles(project_.source().reading, files))
            return project_.reload(project_.source().options);
    }
    openFile(mainFileOf(files));
}

void MainWindow::openSource(Source source) {
    const auto read =
        std::make_shared<std::pair<Source, Result<Document>>>(std::move(source), Error{});
    project_.loader().start(read->first.label(), [this, read]() -> Loader::Finish {
        read->second = read->first.load();
        if (read->second) read->second->scene.grid.data().summary();
        return [this, read] { takeLoaded(std::move(read->first), std::move(read->second)); };
    });
}

void MainWindow::takeLoaded(Source source, Result<Document> document) {
    waitingLevel_.reset();
    if (document) {
        source.pending.mayAsk = true;
        if (auto applied = applyOverrides(*document, std::exchange(source.pending, {})); !applied)
            return ui().view.showError(applied.error().message);
        unlessUnsaved([this, source, read = std::make_shared<Document>(*std::move(document))] {
            project_.open(source, std::move(*read));
        });
        return;
    }
    if (source.reading.leavesAChoice(source.options)) return levelDialog_.open(std::move(source));
    const std::vector<std::string> missing = missingFilesOf(source.reading);
    if (!system.isBrowser || missing.empty()) return ui().view.showError(document.error().message);
    ui().view.showError(concat(document.error().message, ". Drop ", listOf(missing),
                               " here, or choose it with File > Open."));
    waitingLevel_ = std::move(source);
}

void MainWindow::paste() {
    const char* seenByImGui = system.readClipboard ? nullptr : ImGui::GetClipboardText();
    std::string text = system.readClipboard     ? system.readClipboard()
                       : seenByImGui != nullptr ? seenByImGui
                                                : "";
    if (text.empty())
        ui().view.showError("There is no text on the clipboard.");
    else
        openSource({{}, std::move(text), {}, {}});
}

void MainWindow::askForFile(FileDialog::Choose choose) {
    if (!system.askToOpen)
        return fileDialog_.askToOpen(project_.state().recentFiles(), std::move(choose));
    if (const FilePath path = system.askToOpen(project_.source().path.parent_path()); !path.empty())
        choose(path);
}

void MainWindow::askForTarget(std::string title, const FilePath& suggestion,
                              FileDialog::Check check, FileDialog::Choose choose) {
    fileDialog_.asksOnlyForName = system.isBrowser;
    if (!system.askToSave)
        return fileDialog_.askToSave(std::move(title), suggestion, std::move(check),
                                     std::move(choose));
    const FilePath path = system.askToSave(title, suggestion);
    if (path.empty()) return;
    if (auto allowed = check(path); !allowed) return ui().view.showError(allowed.error().message);
    choose(path);
}

void MainWindow::askToOpen() {
    askForFile([this](const FilePath& path) { openFile(path); });
}

FilePath MainWindow::suggestedName(const char* extension) const {
    const Scene& scene = bench_.scene();
    std::string name;
    // Windows allows none of these in a file's name.
    for (const char c : scene.lesson != nullptr ? scene.lesson->name : std::string_view(scene.name))
        name +=
            c == '*'
                ? "-star"
                : std::string(1, std::string_view("<>:\"/\\|?").find(c) == std::string_view::npos
                                     ? c
                                     : '-');
    name = FilePath(name).stem().stem().string();
    const FilePath folder = project_.source().path.parent_path();
    const FilePath usual = folder / (name + extension);
    return usual == project_.scenePath() || project_.checkExportTarget(usual)
               ? usual
               : folder / concat(name, "-edited", extension);
}

void MainWindow::saveThen(const Next& next) {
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

void MainWindow::saveAsThen(const Next& next) {
    askForTarget(
        "Save the scene", suggestedName(".scene.json"),
        [this](const FilePath& path) { return project_.checkSaveTarget(path); },
        [this, next](const FilePath& path) {
            if (project_.save(path) && next) next();
        });
}

void MainWindow::askToWrite(std::string title, const char* extension, FileDialog::Choose write) {
    askForTarget(
        std::move(title), suggestedName(extension),
        [this](const FilePath& path) { return project_.checkExportTarget(path); },
        std::move(write));
}

void MainWindow::askToExport() {
    askToWrite("Export the map as .txt, .csv, .map or .png", ".csv",
               [this](const FilePath& path) { project_.exportTo(path); });
}

void MainWindow::askToSaveRecorder(const RecorderFile& file) {
    askForTarget(
        "Save the recorder", file.name,
        [this](const FilePath& path) { return project_.checkExportTarget(path); },
        [this, &file](const FilePath& path) {
            if (auto written = writeFile(path, file.text()); !written)
                return ui().view.showError(errorInFile(path, written.error()).message);
            recorderDialog_.reopen("Saved as " + shownPath(path));
        });
}

void MainWindow::askForGif() {
    askToWrite("Record the search as a GIF", ".gif",
               [this](const FilePath& path) { captures.gif = path; });
}

void MainWindow::copyCommandLine() {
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

void MainWindow::withPage(bool isKnown, const Next& next) {
    if (isKnown) return next();
    const auto find = [this, next] {
        askForFile([this, next](const FilePath& path) {
            page = {page.address.empty() ? WebPage::at(path.string()).address : page.address, path};
            next();
        });
    };
    question_.ask(
        "Where is the web page?",
        "This needs pathscope.html, the build for browsers. Put it beside the program, name "
        "it or its address with --page, or find it now.",
        {{"Find it...", "(Enter)", GLFW_KEY_ENTER, find}, {"Cancel", "(Esc)", 0, [] {}}});
}

void MainWindow::copyLink() {
    withPage(!page.address.empty(), [this] {
        const auto packed = project_.packView(page.lettersInLink());
        const auto link = packed ? page.linkTo(packed->text) : packed.error();
        if (!link) return ui().view.showError("No link was copied: " + link.error().message);
        ImGui::SetClipboardText(link->c_str());
        ui().view.showNote(
            concat("Copied a link of ", formatCount(link->size()), " characters.",
                   link->starts_with("file:")
                       ? " It opens only on this computer; for others, save a web page."
                       : "",
                   packed->caveat()));
    });
}

void MainWindow::askToSavePage() {
    withPage(!page.file.empty(), [this] {
        askToWrite("Save as a web page", ".html",
                   [this](const FilePath& path) { project_.exportPage(path, page); });
    });
}

void MainWindow::setPreferences(Preferences preferences) {
    preferences_ = preferences;
    ui().theme.colors = preferences.isLight ? Palette::light() : Palette{};
}

void MainWindow::choosePreferences(Preferences preferences) {
    // What a flag set for this window alone is not kept.
    Preferences kept = project_.state().savedPreferences();
    if (preferences.isLight != preferences_.isLight)
        kept.isLight = preferences.isLight;
    else
        kept.scale = preferences.scale;
    project_.state().savePreferences(kept);
    setPreferences(preferences);
}

void MainWindow::quit() {
    unlessUnsaved([this] {
        project_.removeDraft();
        hasQuit_ = true;
    });
}

std::string MainWindow::title() const {
    return concat(project_.hasUnsavedEdits() ? "* " : "", bench_.scene().name, " - pathscope");
}

void MainWindow::post(Next work) {
    ui().post([work = std::move(work)](Workbench& /*bench*/) { work(); });
}

void MainWindow::runFrame(CellRenderer& renderer) {
    project_.loader().poll();
    view_.update(secondsPerFrame.value_or(ImGui::GetIO().DeltaTime));
    tidyPanels();
    draw(renderer);
}

void MainWindow::draw(CellRenderer& renderer) {
    const Point screen = ImGui::GetIO().DisplaySize;
    ui().beginFrame(screen);
    const ScopedStyle style(ui().colors(), ui().isCompact());
    dragScrolling_.update(ui().hasFinger());
    const auto runLater = [this](const Action* action) {
        if (action != nullptr) post([this, action] { action->run(*this); });
    };
    const MenuBar bar =
        ui().view.isPresenting || ui().isCompact() ? MenuBar{} : drawMenuBar(ui(), *this);
    runLater(bar.chosen);
    const float top = bar.height;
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
    runLater(drawMenuDialog(ui(), *this, std::exchange(openingMenu_, false)));
    fileDialog_.draw(ui());
    if (auto source = levelDialog_.draw(ui())) post([this, source] { openSource(*source); });
    drawLoadingDialog(ui(), project_.loader());
    question_.draw(ui());
    mapDialog_.draw(ui());
    if (auto made = newMapDialog_.draw(ui()))
        post([this, scene = std::make_shared<Scene>(*std::move(made))] {
            unlessUnsaved([this, scene] {
                ui().view.tool = Tool::Wall;
                project_.open({}, {std::move(*scene), true, true, true});
            });
        });
    if (const auto chosen = recorderDialog_.draw(ui(), system.runsPrograms))
        post([this, chosen] { chosen(*this); });
    if (const Lesson* lesson = gallery_.draw(ui(), std::exchange(dialogKey_, 0)))
        post([this, lesson] { openBuiltIn(lesson->name); });
    drawKeyList(ui(), *this, std::exchange(openingKeys_, false));
}

} // namespace pathscope::app
