#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/overlay/detail/panels/tune_plot.hpp"
#include "pathscope/search/detail/options/world_options.hpp"
#include "pathscope/workbench/detail/code_export/code_export.hpp"
#include "pathscope/workbench/detail/code_export/code_limits.hpp"
#include "pathscope/workbench/detail/code_export/code_runtime.hpp"
#include "pathscope/workbench/detail/wording.hpp"

namespace pathscope::detail {

namespace {

void drawRequest(Ui& ui) {
    const TuningJobs& tuning = ui.bench.tuning();
    TuningRequest& request = ui.view.tuningRequest;
    ImGui::AlignTextToFramePadding();
    ui.text("Paths may be longer by");
    ImGui::SameLine();
    ui.numberField("Limit", "How much longer than the shortest the worst path may be.",
                   request.maxExcess, 0, 1e6, 3.2F * Ui::em());
    ImGui::SameLine();
    ui.text("%");

    SessionState& session = ui.view.session;
    if (ui.offersSession())
        ui.checkbox("On the session's queries",
                    "Run a sample of the game's queries, each on the map as it was then, in place "
                    "of random ones.",
                    session.tunesOnQueries);

    if (ui.section("More choices",
                   "What counts as work, the queries, the landmarks and other algorithms.")) {
        ui.chooseEnum("Work is", "What to make least.", kWorkMeasures, request.measure);
        if (!ui.scene().listsQueries() && !session.tunesOnQueries)
            ui.integerField("Queries", "How many random queries to run.", ui.view.randomQueries, 1,
                            100'000);
        ui.integerField("Most landmarks", "The most landmarks to try.", request.maxLandmarks, 0,
                        kMaxLandmarks);
        constexpr int kAnySize = 4096;
        int mebibytes =
            static_cast<int>(std::min<std::uint64_t>(request.maxTableBytes >> 20U, kAnySize));
        ui.integerField("Most memory, MiB", "The most memory that a setting's tables may take.",
                        mebibytes, 0, kAnySize);
        request.maxTableBytes = static_cast<std::uint64_t>(mebibytes) << 20U;
        ui.checkbox(
            "Any algorithm can be best",
            "The fastest can always be another algorithm. This lets the one of least work be, too.",
            request.anyAlgorithm);
        ui.checkbox("An observed limit is enough",
                    "Let a setting win that keeps the limit on the queries run. Another query may "
                    "break it.",
                    request.acceptsObserved);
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
            "Tune", "Try algorithms, heuristics, weights and landmarks over the level's queries.",
            width))
        ui.startTuning();
    ImGui::SameLine();
    if (const bool shown = ui.view.coloring == Coloring::Load;
        ui.toggle("Heat map", kColorings.back().help, shown))
        ui.view.coloring = shown ? Coloring::State : Coloring::Load;
}

std::string nameOfSetting(const SearchOptions& options) {
    if (!options.usesHeuristic()) return valueLabel(options, "algorithm");
    return concat(valueLabel(options, "algorithm"), ", ",
                  options.chosenHeuristic() == Heuristic::Landmarks
                      ? countOf(static_cast<std::uint64_t>(options.landmarks), "landmark")
                      : valueLabel(options, "heuristic"),
                  ", weight ", options.weight);
}

void copyCode(Ui& ui, const Prepared& map, Language language, CodeScope scope) {
    const auto code = exportCode(map, language, scope, ui.translateFormula);
    if (!code) return ui.view.showError(code.error().message);
    ImGui::SetClipboardText(code->c_str());
    ui.view.showNote(concat("Copied the ", choiceOf(language).label, " code for ",
                            nameOfSetting(map.options), ". ", noteOnCode(map, language, scope)));
}

/// Why a heuristic alone can have no file of landmarks here, if it cannot.
const char* whyNoTables(const Ui& ui) {
    const TunedSession* session = ui.bench.tuning().session();
    if (session != nullptr && session->levels.size() > 1)
        return "a file of landmarks is for one map, and the session has several; try a whole "
               "pathfinder";
    return ui.saveCode ? "" : "its landmarks need a file; try a whole pathfinder";
}

/// A list of the languages, which saves one setting as code. `owner` tells it from the others.
void drawCodeButton(Ui& ui, const char* owner, const std::shared_ptr<const Prepared>& map) {
    const CodeScope scope =
        ui.view.exportsWholePathfinder ? CodeScope::Pathfinder : CodeScope::Heuristic;
    const bool hasTables = map->landmarks && scope == CodeScope::Heuristic;
    std::array<std::string, kLanguages.size()> refusals;
    for (std::size_t index = 0; index < refusals.size(); ++index) {
        refusals[index] = whyNoCode(*map, static_cast<Language>(index), scope);
        if (hasTables && refusals[index].empty()) refusals[index] = whyNoTables(ui);
    }
    const char* label = ui.saveCode ? "Save code" : "Copy code";
    const auto chosen = ui.dropDown(concat(owner, "/Code").c_str(),
                                    "This setting, in the language that you choose.", kLanguages,
                                    label, Ui::buttonWidth(label) + Ui::em(), refusals);
    if (!chosen) return;
    if (ui.saveCode)
        ui.saveCode(map, static_cast<Language>(*chosen), scope);
    else
        copyCode(ui, *map, static_cast<Language>(*chosen), scope);
}

void drawWinner(Ui& ui, const char* title, const TuningReport& report, std::size_t index,
                bool isApplied) {
    const TriedSetting& setting = report.tried[index];
    SearchOptions options = *withSettings(withFirstEdgeOnly(ui.run().options()), setting.settings);
    options.algorithm = setting.algorithm;
    const Color color = setting.tableBytes > 0 ? ui.colors().goodText : ui.colors().openText;
    ImGui::PushID(title);
    ui.card(color, [&] {
        ui.paragraph(concat(title, ": ", nameOfSetting(options)), color, ui.theme.fonts.bold);
        ui.paragraph(describeGain(report, setting));
        ui.note(concat(
            describeTiming(setting),
            setting.tableBytes > 0
                ? concat(' ', describeTables(setting.tableBytes, setting.preparationSeconds), '.')
                : ""));
        if (ui.toggle(isApplied ? "Applied" : "Apply", formatFlags(setting.settings).c_str(),
                      isApplied))
            applySetting(ui, setting);
        ui.describe(concat(title, "/Apply"), nullptr);
        ImGui::SameLine();
        drawCodeButton(ui, title, setting.map);
        ImGui::SameLine();
        ui.rightAligned(
            setting.guarantees(report.request.maxExcess)
                ? (setting.guarantees(0) ? "Always shortest"
                                         : concat("Always within ", report.request.maxExcess, '%'))
                : concat(formatNumber(setting.heldOut.worstExcess, 1), "% on ",
                         formatCount(setting.heldOut.queries), " fresh queries"),
            setting.heldOut.isWithin(report.request.maxExcess) ? ui.colors().dimText
                                                               : ui.colors().warningText);
        ui.describe("Certainty", describeCertainty(report, setting).c_str());
    });
    ImGui::PopID();
}

/// The code of the setting in use, unless a winner's card offers it already.
void drawOwnCode(Ui& ui, bool hasCard) {
    ui.checkbox("Code is a whole pathfinder",
                "Otherwise only the heuristic, for your own A*, PathFinding.js or NetworkX.",
                ui.view.exportsWholePathfinder);
    const std::shared_ptr<const Prepared> map = ui.run().sharedMap();
    if (map == nullptr || hasCard) return;
    if (const TunedSession* session = ui.bench.tuning().session();
        session != nullptr && session->cheapestGround < map->grid->summary().cheapest) {
        ui.note("The session has cheaper ground than this map, on which code for the setting in "
                "use could miss "
                "the shortest path.");
        if (ui.button("Go to that map", "Apply a setting there, and take its code."))
            ui.pickSearch(session->snapshot->firstNumber + session->searchOnCheapest);
        return;
    }
    ui.note(concat("In use: ", nameOfSetting(map->options), '.'));
    drawCodeButton(ui, "In use", map);
}

void drawWorstQuery(Ui& ui, const QueryScore& score) {
    const Query query = score.query;
    std::string start;
    std::string goal;
    // A session's query belongs to the map of its search, which need not be the one on show.
    std::optional<std::uint64_t> search;
    if (const TunedSession* session = ui.bench.tuning().session()) {
        const SessionProfile& profile = session->snapshot->profile;
        const World names = profile.namesFor(profile.rows[session->searchOf(score)]);
        start = names(query.start);
        goal = names(query.goal);
        search = session->snapshot->firstNumber + session->searchOf(score);
    } else {
        start = ui.nameOf(query.start);
        goal = ui.nameOf(query.goal);
    }
    if (!ui.tableRow(start,
                     {goal, formatNumber(score.outcome.excess, 2) + '%',
                      formatCount(score.outcome.expanded)},
                     query == Query{ui.scene().start, ui.scene().goal}))
        return;
    if (search)
        ui.pickSearch(*search);
    else
        ui.post([query](Workbench& bench) {
            bench.setQuery(query);
            bench.playback().finish();
        });
    ui.view.showsTuning = false;
    ui.view.tab = Tab::ThisStep;
}

void drawWorstQueries(Ui& ui, const TriedSetting& setting) {
    ui.heading("Its worst queries");
    ui.table("worst", {"Start", "Goal", "Excess", "Work"}, setting.worstQueries.size(),
             [&](std::size_t index) { drawWorstQuery(ui, setting.worstQueries[index]); });
}

} // namespace

void drawTunePanel(Ui& ui) {
    drawRequest(ui);
    const TuningJobs& tuning = ui.bench.tuning();
    if (tuning.report() == nullptr || !*tuning.report()) {
        if (tuning.report() != nullptr)
            ui.paragraph(tuning.report()->error().message, ui.colors().errorText);
        else if (!tuning.isTuning())
            ui.note("One query is an anecdote. Tuning runs many, and finds the setting that takes "
                    "the least time on this level.");
        return drawOwnCode(ui, false);
    }
    const TuningReport& report = **tuning.report();
    if (tuning.isOutdated(ui.run(), ui.bench.revision().map))
        ui.paragraph("The map or the movement rules have changed since. Tune again.",
                     ui.colors().warningText);
    if (const TunedSession* session = tuning.session();
        session != nullptr && !session->leftOut.empty())
        ui.paragraph(session->leftOut + '.', ui.colors().warningText);

    const auto applied = appliedSetting(ui, report);
    if (!report.fastest)
        ui.paragraph(concat("No setting ",
                            report.request.acceptsObserved ? "keeps" : "is sure to keep",
                            " every path within the limit."),
                     ui.colors().warningText);
    const char* leastWork =
        report.request.anyAlgorithm ? "Least work" : "Least work with your algorithm";
    std::vector<std::size_t> shown;
    for (const auto& [title, index] : {std::pair("Fastest", report.fastest),
                                       {leastWork, report.best},
                                       {"No tables", report.bestWithoutTables}}) {
        if (!index || std::ranges::count(shown, *index) > 0) continue;
        shown.push_back(*index);
        drawWinner(ui, title, report, *index, applied == index);
    }
    ui.note(kWhoseTimes);
    drawOwnCode(ui, applied && std::ranges::count(shown, *applied) > 0);
    if (applied) drawWorstQueries(ui, report.tried[*applied]);
}

} // namespace pathscope::detail
