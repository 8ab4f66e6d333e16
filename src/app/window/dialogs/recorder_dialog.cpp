#include "app/window/dialogs/recorder_dialog.hpp"

#include "app/check/check_report.hpp"
#include "app/window/dialogs/modal.hpp"
#include "app/window/main_window.hpp"
#include <algorithm>
#include <utility>

namespace pathscope::app {

namespace {

void drawCodeLines(Ui& ui, const std::string& lines, float rows) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ui.colors().backdrop);
    if (beginPaddedChild("lines",
                         {0, std::min(rows * Ui::em(), 0.5F * ImGui::GetIO().DisplaySize.y)},
                         ImGuiWindowFlags_HorizontalScrollbar))
        ui.text(lines);
    ImGui::EndChild();
    ImGui::PopStyleColor();
}

void drawClosingButtons(Ui& ui, std::function<void(MainWindow&)>& chosen) {
    if (ui.button("Open a trace...", "A log, or a file that a recorder or a check wrote."))
        chosen = &MainWindow::askToOpen;
    ImGui::SameLine();
    if (ui.button("Close", "(Esc)") || chosen) ImGui::CloseCurrentPopup();
}

/// A browser cannot run the user's program, so there the program prints a log.
void drawLogSteps(Ui& ui, std::function<void(MainWindow&)>& chosen) {
    constexpr const char* kPrints =
        R"(# Before the search. Cells are [x, y], and rows is a list of text such as "..#.".
print(json.dumps({"pathscope_trace": 3, "map": rows, "start": start, "goal": goal}))
# Whenever a cell gets a G. The start's parent is None.
print(json.dumps({"open": cell, "parent": parent, "g": g, "h": h}))
# On taking a cell, before looking at its neighbors.
print(json.dumps({"expand": cell}))
# At the end, with None on failure.
print(json.dumps({"path": path})))";
    ui.paragraph("Have your A* print these four lines of JSON, in any language. Save its output, "
                 "and open that file here.");
    drawCodeLines(ui, kPrints, 10);
    if (ui.button("Copy these lines", "To adapt to your code.")) ImGui::SetClipboardText(kPrints);
    ui.note("The desktop program can run your pathfinder itself, on 1,000 queries.");
    drawClosingButtons(ui, chosen);
}

std::function<void(MainWindow&)> opensSmallestCase(const Failure& failure) {
    Source source{.text = traceOf(failure), .title = "The smallest case"};
    source.pending.search = failure.rulings.size() - 1;
    return [source](MainWindow& window) { window.openSource(source); };
}

} // namespace

const RecorderFile& RecorderDialog::chooseLanguage(Ui& ui) {
    const auto files = recorderFiles();
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (index > 0) Ui::sameLineIfFits(Ui::buttonWidth(files[index].language));
        if (!ui.toggle(files[index].language, "The language of your game.", index == language_))
            continue;
        language_ = index;
        note_.clear();
    }
    return files[language_];
}

std::function<void(MainWindow&)> RecorderDialog::draw(Ui& ui, bool canRunPrograms) {
    std::function<void(MainWindow&)> chosen;
    const bool checks = purpose_ == Purpose::Check;
    drawModal(ui, "recorder", checks ? "Check my A*" : "Record my game",
              std::exchange(opening_, false), 50, [&] {
                  if (checks && !canRunPrograms) return drawLogSteps(ui, chosen);
                  const RecorderFile& file = chooseLanguage(ui);
                  ui.paragraph(concat("Save ", file.name,
                                      checks
                                          ? concat(" beside your pathfinder, and run these lines. ",
                                                   file.checkArguments)
                                          : " into your project, and call it like this."));
                  const std::string lines = checks ? file.checkLines : file.recordingLines();
                  drawCodeLines(ui, lines, checks ? 5.0F : 14.0F);
                  if (ui.button("Save the recorder...", "It is one file, which needs no other."))
                      chosen = [&file](MainWindow& window) { window.askToSaveRecorder(file); };
                  Ui::sameLineIfFits(Ui::buttonWidth("Copy these lines"));
                  if (ui.button("Copy these lines", "To adapt to your code.")) {
                      ImGui::SetClipboardText(lines.c_str());
                      note_ = "Copied.";
                  }
                  Ui::sameLineIfFits(textSize(note_).x);
                  ui.paragraph(note_, ui.colors().goodText);

                  if (!checks)
                      ui.paragraph("Then play, and open the file that it wrote.");
                  else if (const Failure* failure = runner_.draw(ui, file.checkCommand))
                      chosen = opensSmallestCase(*failure);
                  drawClosingButtons(ui, chosen);
              });
    if (runner_.isRunning() && !ImGui::IsPopupOpen("recorder")) runner_.cancel();
    return chosen;
}

} // namespace pathscope::app
