#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/overlay/detail/panels/tune_plot.hpp"
#include "pathscope/search/detail/options/world_options.hpp"
#include "pathscope/workbench/detail/code_export/code_export.hpp"
#include "pathscope/workbench/detail/wording.hpp"

namespace pathscope::detail {

namespace {

void drawRequest(Ui& ui) {
    const TuningJobs& tuning = ui.bench.tuning();
    TuningRequest& request = ui.view.tuningRequest;
    ImGui::AlignTextToFramePadding();
    ui.text("Paths may be longer by");
    ImGui::SameLine();
    const auto typed =
        ui.textField("Limit", "How much longer than the shortest the worst path may be.",
                     formatNumber(request.maxExcess), 3.2F * Ui::em());
    ImGui::SameLine();
    ui.text("%");
    if (const auto limit = parseNumber(trim(typed.value_or(""), " %")); limit && *limit >= 0)
        request.maxExcess = *limit;
    if (ui.section("More choices",
                   "What counts as work, the queries, the landmarks and other algorithms.")) {
        ui.chooseEnum("Work is", "What to make least.", kWorkMeasures, request.measure);
        if (!ui.scene().listsQueries())
            ui.integerField("Queries", "How many random queries to run.", ui.view.randomQueries, 1,
                            100'000);
        ui.integerField("Up to", "The most landmarks to try. With 0, no setting needs tables.",
                        request.maxLandmarks, 0, kMaxLandmarks);
        ui.checkbox("Try other algorithms",
                    "Jump point search and bidirectional A*, where they can honor the rules.",
                    request.anyAlgorithm);
    }

    const float width = 6 * Ui::em();
    if (tuning.isTuning()) {
        if (ui.button("Cancel", "Stop tuning.", width))
            ui.post([](Workbench& bench) { bench.tuning().cancel(); });
        ImGui::SameLine();
        ImGui::ProgressBar(toFloat(tuning.share()));
        return;
    }
    if (ui.primaryButton(
            "Tune", "Try heuristics, weights, tie rules and landmarks over the level's queries.",
            width))
        ui.startTuning();
    ImGui::SameLine();
    if (const bool shown = ui.view.coloring == Coloring::Load;
        ui.toggle("Heat map", kColorings.back().help, shown))
        ui.view.coloring = shown ? Coloring::State : Coloring::Load;
}

/// The index of the tried setting that the chosen run has now, if any.
std::optional<std::size_t> appliedSetting(const Ui& ui, const TuningReport& report) {
    for (std::size_t index = 0; index < report.tried.size(); ++index)
        if (std::ranges::all_of(report.tried[index].settings, [&](const Setting& setting) {
                return optionValue(ui.run().options(), setting.name) == setting.value;
            }))
            return index;
    return std::nullopt;
}

bool drawWinner(Ui& ui, const char* title, const TuningReport& report, std::size_t index,
                bool isApplied) {
    const TriedSetting& setting = report.tried[index];
    const SearchOptions options =
        *withSettings(withFirstEdgeOnly(ui.run().options()), setting.settings);
    const Color color = setting.tableBytes > 0 ? ui.colors().goodText : ui.colors().openText;
    bool clicked = false;
    ImGui::PushID(title);
    ui.card(color, [&] {
        const std::string heuristic =
            setting.tableBytes > 0
                ? countOf(static_cast<std::uint64_t>(options.landmarks), "landmark")
                : valueLabel(options, "heuristic");
        ui.paragraph(
            concat(title, ": ",
                   report.request.anyAlgorithm ? valueLabel(options, "algorithm") + ", " : "",
                   heuristic, ", weight ", options.weight),
            color, ui.theme.fonts.bold);
        ui.paragraph(describeGain(report, setting));
        clicked = ui.toggle(isApplied ? "Applied" : "Apply", formatFlags(setting.settings).c_str(),
                            isApplied);
        ui.describe(concat(title, "/Apply"), nullptr);
        ImGui::SameLine();
        ui.rightAligned(
            concat(report.request.maxExcess,
                   setting.guarantees(report.request.maxExcess) ? "% guaranteed" : "% observed",
                   setting.tableBytes > 0 ? "  ·  " + formatBytes(setting.tableBytes) : ""),
            ui.colors().dimText);
        ui.describe(
            "Certainty",
            concat(describeCertainty(report, setting),
                   setting.tableBytes > 0
                       ? concat(" It needs ",
                                describeTables(setting.tableBytes, setting.preparationSeconds), '.')
                       : "")
                .c_str());
    });
    ImGui::PopID();
    return clicked;
}

void drawCodeButtons(Ui& ui) {
    const Prepared* map = ui.run().map();
    if (map == nullptr) return;
    ui.heading("Copy the current setting as code");
    for (std::size_t index = 0; index < kLanguages.size(); ++index) {
        if (index > 0) ImGui::SameLine();
        if (!ui.button(kLanguages[index].label,
                       "The heuristic, the weight and the tie rule that are set now."))
            continue;
        const auto code = exportCode(*map, static_cast<Language>(index));
        if (!code) return ui.view.showError(code.error().message);
        ImGui::SetClipboardText(code->c_str());
        ui.view.showNote(
            concat("Copied the ", kLanguages[index].label, " code.",
                   map->landmarks ? " It loads the landmark tables from a file." : ""));
        if (map->landmarks && ui.saveTables) ui.saveTables();
    }
}

void drawWorstQueries(Ui& ui, const TriedSetting& setting) {
    ui.heading("Its worst queries");
    ui.table("worst", {"Start", "Goal", "Excess", "Work"}, setting.worstQueries.size(),
             [&](std::size_t index) {
                 const auto& [level, number, query, outcome] = setting.worstQueries[index];
                 if (!ui.tableRow(ui.nameOf(query.start),
                                  {ui.nameOf(query.goal), formatNumber(outcome.excess, 2) + '%',
                                   formatCount(outcome.expanded)},
                                  query == Query{ui.scene().start, ui.scene().goal}))
                     return;
                 ui.post([chosen = query](Workbench& bench) {
                     bench.setQuery(chosen);
                     bench.playback().finish();
                 });
                 ui.view.showsTuning = false;
                 ui.view.tab = Tab::ThisStep;
             });
}

} // namespace

void drawTunePanel(Ui& ui) {
    drawRequest(ui);
    const TuningJobs& tuning = ui.bench.tuning();
    if (tuning.report() == nullptr || !*tuning.report()) {
        if (tuning.report() != nullptr)
            ui.paragraph(tuning.report()->error().message, ui.colors().errorText);
        else if (!tuning.isTuning())
            ui.note("One query is an anecdote. Tuning runs many, and finds the setting that does "
                    "the least work on this level.");
        return drawCodeButtons(ui);
    }
    const TuningReport& report = **tuning.report();
    if (tuning.isOutdated(ui.run(), ui.bench.revision().map))
        ui.paragraph("The map or the movement rules have changed since. Tune again.",
                     ui.colors().warningText);

    const auto applied = appliedSetting(ui, report);
    auto clicked = drawTunePlot(ui, report, applied);
    if (!report.best)
        ui.paragraph("No setting keeps every path within the limit.", ui.colors().warningText);
    if (report.best && drawWinner(ui, "Best", report, *report.best, applied == report.best))
        clicked = report.best;
    if (const auto plain = report.bestWithoutTables;
        plain && plain != report.best &&
        drawWinner(ui, "No tables", report, *plain, applied == plain))
        clicked = plain;
    drawCodeButtons(ui);
    if (applied) drawWorstQueries(ui, report.tried[*applied]);
    if (clicked) ui.apply(report.tried[*clicked].settings);
}

} // namespace pathscope::detail
