#include "pathscope/base/detail/flag_advice.hpp"
#include "pathscope/overlay/detail/panels/finding_list.hpp"
#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/workbench/detail/preset_caveats.hpp"
#include "pathscope/workbench/detail/scene/reorient.hpp"
#include "pathscope/workbench/detail/wording.hpp"
#include <algorithm>
#include <iterator>

namespace pathscope::detail {

namespace {

/// Whether the session puts the long time of the search on show down to a pause of the game.
bool showsPausedSearch(const Ui& ui) {
    const auto position = ui.bench.searches().rowOf(ui.scene());
    return position && ui.bench.searches().snapshot()->profile.rows[*position].wasPaused;
}

void drawAudit(Ui& ui) {
    const Result<Audit>* audit = ui.bench.searches().auditOf(ui.scene().recording);
    if (audit == nullptr)
        return ui.plainCard(ui.colors().dimText, "Auditing",
                            "Holding the search against its rules and the ground truth.");
    if (!*audit) return ui.plainCard(ui.colors().errorText, "No audit", audit->error().message);

    const RecordedSearch& search = ui.bench.mainRun().recording();
    ui.note((*audit)->model.describe() + '.');
    ui.describe("Model", "What the events show of your program's rules.");
    if (search.gaveUp() || search.isStillRunning)
        ui.plainCard(ui.colors().openText, headlineOf(ui.bench.mainRun()),
                     describeEnd(ui.bench.mainRun(), ui.scene()));
    std::span<const Finding> findings = (*audit)->findings;
    std::vector<Finding> withoutPause;
    if (showsPausedSearch(ui) &&
        std::ranges::count(findings, Cause::TimeOutsideLoop, &Finding::cause) > 0) {
        std::ranges::remove_copy(findings, std::back_inserter(withoutPause), Cause::TimeOutsideLoop,
                                 &Finding::cause);
        findings = withoutPause;
    }
    if (findings.empty())
        ui.plainCard(ui.colors().goodText, "No findings",
                     search.hasEnded() ? "The search keeps to its rules."
                                       : "The search has kept to its rules so far.");
    drawFindingList(ui, findings);
    if (!(*audit)->note.empty()) ui.note((*audit)->note);
    if ((*audit)->skipped.empty()) return;
    const std::size_t skipped = (*audit)->skipped.size();
    ui.note(concat(countOf(skipped, "check"), skipped == 1 ? " does" : " do",
                   " not apply to this search."));
    ui.describe("Skipped", join(namesOf((*audit)->skipped), ", ").c_str());
}

} // namespace

std::span<const Finding> findingsOnShow(const Ui& ui) {
    std::span<const Finding> findings;
    if (ui.run().isRecorded()) {
        const Result<Audit>* audit = ui.bench.searches().auditOf(ui.scene().recording);
        if (audit != nullptr && *audit && !showsPausedSearch(ui)) findings = (*audit)->findings;
    } else if (const Diagnosis* diagnosis = ui.diagnosis();
               diagnosis != nullptr && !ui.withholdsResults()) {
        findings = diagnosis->findings;
    }
    return findings;
}

void drawVerdictButton(Ui& ui) {
    const std::span<const Finding> findings = findingsOnShow(ui);
    if (ui.tintedButton("Verdict", findings.front().headline, "Read why, and what to change.",
                        hasErrors(findings) ? ui.colors().warningText : ui.colors().openText)) {
        ui.view.sheet = Sheet::Inspector;
        ui.view.showsTuning = false;
    }
}

void drawVerdictPanel(Ui& ui) {
    const Run& run = ui.run();
    if (run.isRecorded()) return drawAudit(ui);
    // A rerun is there to be stepped through. The verdict that matters is on the game's answer.
    if (ui.view.session.hasRerun && ui.focus() == 1 && ui.bench.mainRun().isRecorded()) {
        ui.heading("Verdict on A, your search");
        return drawAudit(ui);
    }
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
    else if (ui.withholdsResults())
        ui.plainCard(ui.colors().dimText, "No verdict yet",
                     "It comes at the end. Play on, or press Finish.");
    else if (!obstacle.empty())
        ui.plainCard(ui.colors().warningText, "No verdict", obstacle);
    else if (diagnosis == nullptr)
        ui.plainCard(ui.colors().dimText, "Checking",
                     concat("Working out the ground truth: ",
                            std::floor(100 * ui.bench.diagnoses().share(ui.focus())), '%'));
    else if (diagnosis->findings.empty() && !diagnosis->describeExpense().empty())
        ui.plainCard(ui.colors().openText, "Right, but expensive",
                     concat(diagnosis->describePath(), ' ', diagnosis->describeExpense()));
    else if (diagnosis->findings.empty())
        ui.plainCard(ui.colors().goodText, "All clear",
                     "H never overestimates. " + diagnosis->describePath());
    else
        drawFindingList(ui, diagnosis->findings, diagnosis->describePath());

    if (diagnosis != nullptr && !ui.withholdsResults() && !hasErrors(diagnosis->findings) &&
        !diagnosis->describeExpense().empty() &&
        ui.button("Find a faster setting",
                  "Tune the level: try algorithms, heuristics and weights over many queries.")) {
        ui.view.showsTuning = true;
        ui.startTuning();
    }
    if (const std::string caveats =
            presetCaveats(ui.scene(), run.options(), presetInUse(run.options()));
        !caveats.empty())
        ui.paragraph(caveats, ui.colors().warningText);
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
                            ". The search goes on unrecorded, and its result is exact.",
                            flagAdvice(" --memory-budget raises the limit.")),
                     ui.colors().warningText);
}

} // namespace pathscope::detail
