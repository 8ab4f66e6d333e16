#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/workbench/detail/scene/reorient.hpp"
#include "pathscope/workbench/detail/wording.hpp"

namespace pathscope::detail {

namespace {

/// Puts on the map what the finding is about.
void showFinding(Ui& ui, const Finding& finding) {
    const std::string_view kind = finding.kind;
    if (kind == "other-region")
        ui.view.coloring = Coloring::Region;
    else if (kind == "weak-heuristic" || kind == "tie-flood")
        ui.view.coloring = Coloring::Work;
    else if (kind == "longer-path" || kind == "inexact-algorithm")
        ui.view.showShortest = true;
    else if (kind != "early-stop" && kind != "corner-squeeze")
        ui.view.coloring = Coloring::Error;
    if (finding.cell) ui.reveal(*finding.cell);
}

/// Returns the fix that was clicked. Applying it ends the diagnosis's life, so that is left to
/// last.
std::optional<Fix> drawFinding(Ui& ui, const Diagnosis& diagnosis, const Finding& finding,
                               bool isFirst) {
    std::optional<Fix> chosen;
    const Color color = finding.severity == Severity::Error || diagnosis.hasErrors()
                            ? ui.colors().warningText
                            : ui.colors().openText;
    ui.card(color, [&] {
        ui.paragraph(finding.headline, color, ui.theme.fonts.bold);
        ui.paragraph(isFirst && finding.kind != "longer-path"
                         ? concat(finding.message, ' ', diagnosis.describePath())
                         : finding.message);
        for (const Fix& fix : finding.fixes) {
            if (&fix != finding.fixes.data()) Ui::sameLineIfFits(Ui::buttonWidth(fix.label));
            if (ui.button(fix.label.c_str(), fix.help.c_str())) chosen = fix;
        }
        Ui::sameLineIfFits(Ui::buttonWidth("Show"));
        if (ui.button("Show", "See it on the map.")) showFinding(ui, finding);
    });
    return chosen;
}

void drawFindings(Ui& ui, const Diagnosis& diagnosis) {
    const std::vector<Finding>& findings = diagnosis.findings;
    std::optional<Fix> chosen = drawFinding(ui, diagnosis, findings[0], true);
    if (findings.size() > 1 &&
        ui.section("More findings", "What else was found, often with the same cause.")) {
        for (std::size_t index = 1; index < findings.size(); ++index) {
            ImGui::PushID(static_cast<int>(index));
            if (auto fix = drawFinding(ui, diagnosis, findings[index], false))
                chosen = std::move(fix);
            ImGui::PopID();
        }
    }
    if (!chosen) return;
    ui.apply(chosen->settings);
    if (chosen->goal) ui.post([goal = *chosen->goal](Workbench& bench) { bench.setGoal(goal); });
}

} // namespace

void drawVerdictPanel(Ui& ui) {
    const Run& run = ui.run();
    const Diagnosis* diagnosis = ui.diagnosis();
    // The diagnosis knows how the search will end before the search does.
    const SearchResult& result = diagnosis != nullptr ? diagnosis->result : run.result();
    const Status status = result.status;
    const std::string obstacle = ui.bench.diagnoses().obstacle(ui.focus());
    if (ui.bench.runs().size() > 1) ui.heading(concat("Verdict on ", Ui::runLetter(ui.focus())));

    if (!run.error().empty())
        ui.plainCard(ui.colors().errorText, "These options cannot run", run.error());
    else if (status != Status::Running && status != Status::Found && status != Status::NoPath)
        ui.plainCard(ui.colors().warningText, statusHeadline(status),
                     describeResult(result, ui.scene()));
    else if (run.isPreparing())
        ui.plainCard(
            ui.colors().dimText, "Preparing",
            concat("Making the search's tables: ", std::floor(100 * run.preparedShare()), '%'));
    else if (!obstacle.empty())
        ui.plainCard(ui.colors().warningText, "No verdict", obstacle);
    else if (diagnosis == nullptr)
        ui.plainCard(ui.colors().dimText, "Checking",
                     concat("Working out the ground truth: ",
                            std::floor(100 * ui.bench.diagnoses().share(ui.focus())), '%'));
    else if (diagnosis->findings.empty())
        ui.plainCard(ui.colors().goodText, "All clear",
                     "H never overestimates. " + diagnosis->describePath());
    else
        drawFindings(ui, *diagnosis);

    if (!run.error().empty() && run.map() == nullptr &&
        run.options().algorithm != Algorithm::AStar &&
        ui.button("Use A*",
                  "It can honor every rule. The Lessons menu has a map for jump point search."))
        ui.apply({{"algorithm", "astar"}});
    for (const Reorientation how : findOrientationsThatFit(ui.scene(), ui.scene().userQuery())) {
        const Choice& choice = kReorientationChoices[static_cast<std::size_t>(how)];
        if (ui.button(concat(choice.label, " to mend it").c_str(), choice.help))
            ui.post([how](Workbench& bench) { bench.reorient(how); });
    }
    if (run.isRecordingCut())
        ui.paragraph(concat("The recording reached the memory budget of ",
                            formatBytes(ui.bench.memory().bytes), " at step ",
                            formatCount(run.trace().steps()),
                            ". The search goes on unrecorded, and its result is exact. "
                            "--memory-budget raises the limit."),
                     ui.colors().warningText);
}

} // namespace pathscope::detail
