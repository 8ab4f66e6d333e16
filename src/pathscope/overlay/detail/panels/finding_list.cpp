#include "pathscope/overlay/detail/panels/finding_list.hpp"

#include "pathscope/overlay/detail/widgets/text_layout.hpp"
#include <algorithm>

namespace pathscope::detail {
namespace {

/// Puts on the map what a finding about the whole query is about.
void colorMapFor(ViewState& view, FindingKind kind) {
    using enum FindingKind;
    switch (kind) {
    case OneWay:
    case OtherRegion: view.coloring = Coloring::Region; break;
    case WeakHeuristic:
    case TieFlood: view.coloring = Coloring::Work; break;
    case OneStateACell:
    case LongerPath:
    case InexactAlgorithm: view.showShortest = true; break;
    case Overestimate:
    case Inconsistent:
    case WrongScale:
    case SquareFormula:
    case WrongHexLayout:
    case LinkShortcut:
    case CheapTerrain: view.coloring = Coloring::Error; break;
    default: break;
    }
}

void showFinding(Ui& ui, const Finding& finding) {
    if (finding.evidence)
        ui.seek(finding.evidence->step);
    else
        colorMapFor(ui.view, finding.kind);
    if (finding.kind == FindingKind::ShorterCorridor) ui.seek(kNever);
    if (finding.cell) ui.reveal(ui.scene().grid.data().nearestTo(*finding.cell));
}

/// A recorded search cannot be changed, so its fix runs beside it.
void compareWithFix(Ui& ui, const Fix& fix) {
    ui.post([settings = fix.settings](Workbench& bench) {
        if (bench.setComparisons({settings})) bench.playback().seekFirstDifference();
    });
}

void drawEffects(Ui& ui, const Finding& cause, std::span<const Finding> findings) {
    for (const Finding& effect : findings) {
        if (!cause.cause || effect.effectOf != cause.cause) continue;
        ImGui::PushID(static_cast<int>(&effect - findings.data()));
        ImGui::PushStyleColor(ImGuiCol_Text, ui.colors().dimText);
        const std::string label =
            fitText("Effect: " + effect.headline, ImGui::GetContentRegionAvail().x);
        const bool clicked =
            ui.listRow(label, false, concat(effect.headline, ". ", effect.message).c_str());
        ImGui::PopStyleColor();
        ImGui::PopID();
        if (clicked) showFinding(ui, effect);
    }
}

void drawFindingCard(Ui& ui, const Finding& finding, Color color, std::string_view context) {
    const auto& evidence = finding.evidence;
    ui.card(color, [&] {
        ui.paragraph(finding.headline, color, ui.theme.fonts.bold);
        ui.paragraph(concat(finding.message,
                            evidence && evidence->count > 1
                                ? concat(" It happens ", formatCount(evidence->count), " times.")
                                : "",
                            context.empty() ? "" : " ", context));
        if (!finding.source.empty()) ui.note("Near " + finding.source);
        if (!finding.codeFix.empty()) ui.note(finding.codeFix);
        for (const Fix& fix : finding.fixes) {
            if (&fix != finding.fixes.data()) Ui::sameLineIfFits(Ui::buttonWidth(fix.label));
            if (!ui.button(fix.label.c_str(), fix.help.c_str())) continue;
            if (evidence)
                compareWithFix(ui, fix);
            else
                ui.apply(fix.settings);
            if (fix.goal) ui.post([goal = *fix.goal](Workbench& bench) { bench.setGoal(goal); });
        }
        const std::string label = evidence ? "Go to step " + formatCount(evidence->step) : "Show";
        if (!finding.fixes.empty()) Ui::sameLineIfFits(Ui::buttonWidth(label));
        if (ui.button(label.c_str(), evidence ? "Where it first happens." : "See it on the map."))
            showFinding(ui, finding);
    });
}

void drawFindingRow(Ui& ui, const Finding& finding, std::size_t position, Color color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    const bool clicked = ui.listRow(finding.headline, false, finding.message.c_str());
    ImGui::PopStyleColor();
    if (!clicked) return;
    ui.view.shownFinding = static_cast<std::uint8_t>(position);
    if (finding.evidence) showFinding(ui, finding);
}

} // namespace

void drawFindingList(Ui& ui, std::span<const Finding> findings, std::string_view context) {
    const std::size_t chosen = ui.view.shownFinding.value_or(0);
    const Finding* inFull =
        findings.data() + (chosen < findings.size() && !findings[chosen].effectOf ? chosen : 0);
    for (const Finding& finding : findings) {
        if (finding.effectOf) continue;
        const bool isFirst = &finding == findings.data();
        const bool isGrave =
            finding.severity == Severity::Error || (isFirst && hasErrors(findings));
        const Color color = isGrave ? ui.colors().warningText : ui.colors().openText;
        ImGui::PushID(static_cast<int>(&finding - findings.data()));
        if (&finding == inFull)
            drawFindingCard(ui, finding, color,
                            isFirst && finding.kind != FindingKind::LongerPath &&
                                    finding.kind != FindingKind::ShorterCorridor
                                ? context
                                : "");
        else
            drawFindingRow(ui, finding, static_cast<std::size_t>(&finding - findings.data()),
                           color);
        drawEffects(ui, finding, findings);
        ImGui::PopID();
    }
}

} // namespace pathscope::detail
