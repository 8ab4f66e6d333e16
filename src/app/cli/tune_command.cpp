#include "app/cli/progress_bar.hpp"
#include "app/cli/query_files.hpp"
#include "app/formats/code_file.hpp"
#include "app/formats/formula.hpp"
#include "app/formats/json.hpp"
#include "pathscope/workbench/detail/code_export/code_runtime.hpp"
#include "pathscope/workbench/detail/session/session_levels.hpp"
#include "pathscope/workbench/detail/wording.hpp"

#include "app/formats/levels/graph_json.hpp"
#include "app/formats/places.hpp"
#include <fmt/format.h>
#include <ostream>

namespace pathscope::app {

namespace {

struct TuningOutput {
    const CommonArguments& common;
    const std::vector<TunedLevel>& levels;
    /// For each level, the file's name and the queries that were taken from it.
    const std::vector<std::pair<std::string, std::vector<ChosenQuery>>>& sources;
    const TuningReport& report;
    /// Of the code that is to be written, if any.
    std::optional<Language> language;
    CodeScope scope;

    /// The flags for a setting. They include the user's other search flags, so they can be pasted
    /// alone.
    std::string flagsOf(const TriedSetting& setting) const {
        Settings settings = common.overrides.settings;
        std::erase_if(settings, [&](const Setting& own) {
            return isInGroup(own.name, OptionGroup::Heuristic) ||
                   std::ranges::count(setting.settings, own.name, &Setting::name) > 0;
        });
        const Settings tuned = withIdsShown(setting.settings, levels.front().grid);
        settings.insert(settings.end(), tuned.begin(), tuned.end());
        return formatFlags(settings);
    }

    World namesOf(const QueryScore& score) const {
        const TunedLevel& level = levels[score.level];
        return {level.grid.data(), level.options.origin, level.options.offset};
    }

    static Json tallyJson(const Tally& tally) {
        return {{"queries", tally.queries},
                {"expanded", tally.expanded},
                {"excess",
                 {{"mean", jsonNumber(tally.meanExcess)}, {"max", jsonNumber(tally.worstExcess)}}},
                {"search_seconds", jsonNumber(tally.seconds)}};
    }

    Json settingJson(std::optional<std::size_t> index) const {
        if (!index) return nullptr;
        const TriedSetting& setting = report.tried[*index];
        Json json = {{"flags", flagsOf(setting)}};
        json.update(tallyJson(setting.tally));
        json.update({{"guaranteed", setting.guarantees(report.request.maxExcess)},
                     {"guaranteed_excess", jsonNumber(setting.guaranteedExcess)},
                     {"held_out", tallyJson(setting.heldOut)},
                     {"table_bytes", setting.tableBytes},
                     {"preparation_seconds", jsonNumber(setting.preparationSeconds)}});
        const Timing timing = setting.timing.value_or(Timing{});
        json.update({{"slowest_query_seconds", jsonNumber(timing.slowestQuerySeconds)},
                     {"time_spread", jsonNumber(timing.spread)}});
        return json;
    }

    std::string describeCode() const {
        const std::string caveat =
            noteOnCode(*report.tried[*report.fastestAsCode].map, *language, scope);
        return concat(describeCodeChoice(*language, scope), caveat.empty() ? "" : " ", caveat);
    }

    Json json() const {
        Json json = {{"runtime", "pathscope"},
                     {"best", settingJson(report.best)},
                     {"fastest", settingJson(report.fastest)},
                     {"best_without_tables", settingJson(report.bestWithoutTables)},
                     {"code", settingJson(report.fastestAsCode)},
                     {"current", settingJson(0)},
                     {"front", Json::array()},
                     {"worst_queries", Json::array()},
                     {"tried", report.tried.size()}};
        if (report.fastestAsCode)
            json["code"].update(
                {{"runtime", runtimeOf(*language, scope)}, {"note", describeCode()}});
        for (const std::size_t index : report.front) json["front"].push_back(settingJson(index));
        for (const QueryScore& score : report.tried[report.best.value_or(0)].worstQueries)
            json["worst_queries"].push_back(
                {{"file", sources[score.level].first},
                 {"query", sources[score.level].second[score.index].number},
                 {"start", cellJson(namesOf(score), score.query.start)},
                 {"goal", cellJson(namesOf(score), score.query.goal)},
                 {"excess", jsonNumber(score.outcome.excess)},
                 {"expanded", score.outcome.expanded}});
        return json;
    }

    void printWinner(std::string_view title, std::size_t index, std::ostream& out) const {
        const TriedSetting& setting = report.tried[index];
        out << title << ": " << flagsOf(setting) << "\n  " << describeGain(report, setting)
            << "\n  " << describeTiming(setting) << "\n  " << describeCertainty(report, setting)
            << '\n';
        if (setting.tableBytes > 0)
            out << "  It needs " << describeTables(setting.tableBytes, setting.preparationSeconds)
                << ".\n";
        out << '\n';
    }

    /// It has no time, since none was measured where the code runs.
    void printWinnerAsCode(std::ostream& out) const {
        const TriedSetting& setting = report.tried[*report.fastestAsCode];
        out << "For " << runtimeOf(*language, scope) << ": " << flagsOf(setting) << "\n  "
            << describeGain(report, setting, WorkMeasure::Expansions) << "\n  "
            << describeCertainty(report, setting) << "\n  " << describeCode() << "\n\n";
    }

    void printWinners(std::ostream& out) const {
        if (!report.request.acceptsObserved && report.fastest &&
            !report.tried[0].guarantees(report.request.maxExcess))
            out << "What you have now is not sure to keep the limit, so a winner may take "
                   "longer.\n\n";
        if (!report.best)
            out << concat("No setting ", report.fastest ? "of this algorithm " : "",
                          report.request.acceptsObserved ? "keeps" : "is sure to keep",
                          " every path within ", report.request.maxExcess, "% of the shortest.",
                          report.request.acceptsObserved
                              ? ""
                              : " --observed also takes one that does on these queries.",
                          "\n\n");
        if (report.fastest && report.fastest != report.best)
            printWinner("Fastest", *report.fastest, out);
        if (report.best)
            printWinner(report.best == report.fastest ? "Best, and fastest" : "Best", *report.best,
                        out);
        if (const auto plain = report.bestWithoutTables;
            plain && plain != report.best && plain != report.fastest)
            printWinner("Best without tables", *plain, out);
    }

    void print(std::ostream& out) const {
        out << "Tried " << countOf(report.tried.size(), "setting") << " on "
            << formatCount(report.tried[0].tally.queries) << " queries. " << kWhoseTimes << "\n\n";
        if (report.fastestAsCode && language != Language::Cpp)
            printWinnerAsCode(out);
        else
            printWinners(out);

        constexpr auto kRow = "{:>9}{:>8}{:>9}{:>12}{:>8}{:>11}{:>8}  {}\n";
        const auto row = [&](std::size_t index) {
            const TriedSetting& setting = report.tried[index];
            const Timing timing = setting.timing.value_or(Timing{});
            const bool hasTables = setting.tableBytes > 0;
            out << fmt::format(kRow, formatNumber(1000 * setting.tally.seconds, 2),
                               formatNumber(timing.spread, 0) + '%',
                               formatNumber(1000 * timing.slowestQuerySeconds, 3),
                               formatCount(setting.tally.expanded),
                               formatNumber(setting.tally.worstExcess, 2) + '%',
                               hasTables ? formatBytes(setting.tableBytes) : "-",
                               hasTables ? formatNumber(1000 * setting.preparationSeconds, 1) : "-",
                               concat(flagsOf(setting), index == 0 ? "  (now)" : "",
                                      index == report.fastest ? "  (fastest)" : ""));
        };
        out << fmt::format(kRow, "time, ms", "spread", "slowest", "expanded", "excess", "tables",
                           "build", "the best trade-offs");
        std::vector<std::size_t> rows = report.front;
        for (const std::size_t index : {report.fastest.value_or(0), std::size_t{0}})
            if (std::ranges::count(rows, index) == 0) rows.push_back(index);
        std::ranges::for_each(rows, row);

        out << "\nThe worst queries" << (report.best ? " of the best setting:\n" : ":\n");
        const std::span worst(report.tried[report.best.value_or(0)].worstQueries);
        for (const QueryScore& score : worst.first(std::min<std::size_t>(worst.size(), 3)))
            out << concat("  --start ", placeText(namesOf(score), score.query.start), " --goal ",
                          placeText(namesOf(score), score.query.goal), " in ",
                          inQuotes(sources[score.level].first), ": ",
                          formatNumber(score.outcome.excess, 2), "% over the shortest, ",
                          formatCount(score.outcome.expanded), " expanded\n");
    }
};

} // namespace

Result<ExitStatus> runTune(const CommonArguments& common, const TuneArguments& arguments,
                           std::ostream& out) {
    const std::optional<Language> language = languageOf(arguments.code);
    if (!arguments.code.empty() && !language)
        return Error{concat("--code: the name must end in ", kCodeExtensions)};
    TuningRequest request = arguments.request;
    request.memory = common.memory;
    request.threads = std::numeric_limits<unsigned>::max();
    std::vector<TunedLevel> levels;
    std::vector<std::pair<std::string, std::vector<ChosenQuery>>> sources;
    BatchArguments batch = arguments.batch;
    batch.mostMaps = kMostTunedLevels;
    const auto read = forEachLevel(
        common, batch, {"--code", arguments.code},
        [&](const std::string& file, Scene& scene, std::span<const ChosenQuery> chosen) {
            request.threads =
                std::min(request.threads, threadsFor(common, arguments.batch, scene.grid));
            levels.push_back({std::move(scene.grid), scene.options, plainQueries(chosen)});
            sources.emplace_back(file, std::vector(chosen.begin(), chosen.end()));
            return Result<void>();
        });
    if (!read) return read.error();
    if (language && !arguments.isComplete && levels.size() > 1)
        return Error{"--code: tables are for one map, and these files have several; use `pathscope "
                     "convert` on each"};

    const CodeScope scope = arguments.isComplete ? CodeScope::Pathfinder : CodeScope::Heuristic;
    if (language)
        askForCode(request, *language, scope, levels.front().options.algorithm, translateFormula);

    Progress progress;
    Result<TuningReport> report = Error{};
    withProgressBar(progress, [&] { report = tune(levels, request, progress); });
    if (!report) return report.error();
    const TuningOutput output{common, levels, sources, *report, language, scope};
    if (common.json)
        out << jsonText(output.json()) << '\n';
    else
        output.print(out);

    if (!language) return report->best ? ExitStatus::Done : ExitStatus::AnswerIsNo;
    if (!report->fastestAsCode) {
        // If the code can hold no setting that keeps the limit, the plainest one tells why.
        const auto plainest =
            report->bestWithoutTables ? report->bestWithoutTables : report->fastest;
        if (!plainest) return ExitStatus::AnswerIsNo;
        const auto code =
            exportCode(*report->tried[*plainest].map, *language, scope, translateFormula);
        if (!code) return errorInFile(arguments.code, code.error());
        return ExitStatus::AnswerIsNo;
    }
    const TriedSetting& winner = report->tried[*report->fastestAsCode];
    const auto saved = saveCode(arguments.code, *winner.map, scope);
    if (!saved) return saved.error();
    if (!common.json) out << "\nWrote " << *saved << ", with " << output.flagsOf(winner) << '\n';
    return ExitStatus::Done;
}

} // namespace pathscope::app
