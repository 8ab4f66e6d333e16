#include "pathscope/overlay/detail/panels/panels.hpp"

namespace pathscope::detail {

namespace {

void drawAuditFinding(Ui& ui, const AuditFinding& finding, bool isFirst) {
    const FaultKind& kind = kindOf(finding.fault);
    const Color color =
        finding.severity == Severity::Error ? ui.colors().warningText : ui.colors().openText;
    bool clicked = false;
    if (isFirst) {
        ui.card(color, [&] {
            ui.paragraph(kind.headline, color, ui.theme.fonts.bold);
            ui.paragraph(concat(finding.message,
                                finding.count > 1
                                    ? concat(" It happens ", formatCount(finding.count), " times.")
                                    : ""));
            ui.note(kind.usualFix);
            clicked = ui.button(concat("Go to step ", formatCount(finding.step)).c_str(),
                                "Where it first happens.");
        });
    } else {
        ImGui::PushStyleColor(ImGuiCol_Text, color);
        clicked =
            ui.listRow(kind.headline, false, concat(finding.message, ' ', kind.usualFix).c_str());
        ImGui::PopStyleColor();
    }
    if (!clicked) return;
    ui.view.shownFault = finding.fault;
    ui.seek(finding.step);
    ui.reveal(ui.scene().recording->onGrid(finding.cell));
}

} // namespace

void drawAuditPanel(Ui& ui) {
    const Result<Audit>* audit = ui.bench.searches().auditOf(ui.scene().recording);
    if (audit == nullptr)
        return ui.plainCard(ui.colors().dimText, "Auditing",
                            "Holding the search against its rules and the ground truth.");
    if (!*audit) return ui.plainCard(ui.colors().errorText, "No audit", audit->error().message);

    const std::vector<AuditFinding>& findings = (*audit)->findings;
    if (findings.empty())
        ui.plainCard(ui.colors().goodText, "No findings",
                     ui.scene().recording->hasEnded
                         ? "The search keeps to its rules."
                         : "The search has not ended, and has kept to its rules so far.");
    const auto chosen = std::ranges::find(findings, ui.view.shownFault, &AuditFinding::fault);
    for (auto finding = findings.begin(); finding != findings.end(); ++finding)
        drawAuditFinding(ui, *finding,
                         finding == (chosen != findings.end() ? chosen : findings.begin()));
    if (!(*audit)->skipped.empty()) {
        ui.note(countOf((*audit)->skipped.size(), "check") + " do not apply to this search.");
        ui.describe("Skipped", join(namesOf((*audit)->skipped), ", ").c_str());
    }
}

} // namespace pathscope::detail
