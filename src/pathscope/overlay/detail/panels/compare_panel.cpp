#include "pathscope/analysis/detail/verdict/percent.hpp"
#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include "pathscope/workbench/detail/wording.hpp"

namespace pathscope::detail {

namespace {

void drawFigures(Ui& ui) {
    const std::size_t count = ui.bench.runs().size();
    if (!ImGui::BeginTable("figures", static_cast<int>(count) + 1,
                           ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchSame |
                               ImGuiTableFlags_NoSavedSettings))
        return;
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, 3.9F * Ui::em());
    const auto row = [&](std::string_view name, const auto& figureOf) {
        ImGui::TableNextColumn();
        ui.text(name, ui.colors().dimText);
        for (std::size_t run = 0; run < count; ++run) {
            ImGui::TableNextColumn();
            const std::string figure = figureOf(run);
            pushFont(textSize(figure).x > ImGui::GetContentRegionAvail().x ? ui.theme.fonts.footnote
                                                                           : nullptr);
            ui.rightAligned(figure, ui.colors().text);
            ImGui::PopFont();
        }
    };
    // A run has these figures only once it has been played to its end.
    const auto resultRow = [&](std::string_view name, const auto& figureOf) {
        row(name, [&](std::size_t run) {
            const Diagnosis* diagnosis = ui.bench.diagnoses().figures(run);
            const Run& own = ui.bench.runs()[run];
            return diagnosis != nullptr && (own.hasEnded() || own.isRecorded())
                       ? figureOf(*diagnosis, run)
                       : "-";
        });
    };
    row("", [](std::size_t run) { return std::string(1, Ui::runLetter(run)); });
    resultRow("Cost", [](const Diagnosis& d, std::size_t /*run*/) {
        return d.result.found() ? formatPathCost(d.result.cost, 1) : "none";
    });
    resultRow("Excess", [&](const Diagnosis& d, std::size_t run) {
        return ui.bench.runs()[run].hasLoggedCosts() || ui.withholdsResults()
                   ? "-"
                   : formatPercent(d.excess(), 1);
    });
    resultRow("Expanded", [](const Diagnosis& d, std::size_t /*run*/) {
        return formatCount(d.result.expanded);
    });
    resultRow("Pushes", [](const Diagnosis& d, std::size_t /*run*/) {
        return formatCount(d.profile.pushes);
    });
    resultRow("Peak open", [](const Diagnosis& d, std::size_t /*run*/) {
        return formatCount(d.profile.peakOpen);
    });
    resultRow("Time, ms", [](const Diagnosis& d, std::size_t run) {
        return formatDigits(Ui::steadyTime(concat("Time ", run).c_str(), 1000 * d.profile.seconds),
                            2);
    });
    ImGui::EndTable();
}

} // namespace

void drawComparePanel(Ui& ui) {
    std::vector<Settings> comparisons = ui.scene().comparisons;
    const auto postComparisons = [&](std::size_t focus) {
        ui.post([&ui, comparisons, focus](Workbench& bench) {
            if (auto set = bench.setComparisons(comparisons))
                ui.view.focus = focus;
            else
                ui.view.showError(set.error().message);
        });
    };
    if (comparisons.empty())
        ui.note("Run up to four configurations side by side. Add one, then change its options.");
    ImGui::BeginDisabled(ui.bench.runs().size() == kMaxRuns);
    if (ui.button("Add a configuration", "A copy of the chosen one, in a pane of its own.")) {
        comparisons.push_back(differences(ui.scene().options, ui.run().options()));
        postComparisons(comparisons.size());
    }
    ImGui::EndDisabled();
    if (ui.focus() > 0) {
        Ui::sameLineIfFits(Ui::buttonWidth("Remove B"));
        if (ui.button(concat("Remove ", Ui::runLetter(ui.focus())).c_str(),
                      "Close the chosen pane.")) {
            comparisons.erase(comparisons.begin() + static_cast<std::ptrdiff_t>(ui.focus()) - 1);
            postComparisons(ui.focus());
        }
    }
    if (ui.bench.runs().size() == 1) return;

    drawFigures(ui);
    if (bool shown = ui.view.coloring == Coloring::Difference;
        ui.checkbox(concat(ui.scene().world().capitalNoun(), "s that only one expanded").c_str(),
                    "A is held against B, and each of the others against A.", shown))
        ui.view.coloring = shown ? Coloring::Difference : Coloring::State;
    if (ui.button("Go to the first difference",
                  "The first step at which they part; the end, if they never do."))
        ui.post([](Workbench& bench) { bench.playback().seekFirstDifference(); });
}

} // namespace pathscope::detail
