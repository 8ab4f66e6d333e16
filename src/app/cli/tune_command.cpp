#include "app/cli/progress_bar.hpp"
#include "app/cli/query_files.hpp"
#include "app/formats/code_file.hpp"
#include "app/formats/formula.hpp"
#include "app/formats/json.hpp"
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

    Json json() const {
        Json json = {{"best", settingJson(report.best)},
                     {"fastest", settingJson(report.fastest)},
                     {"best_without_tables", settingJson(report.bestWithoutTables)},
                     {"code", settingJson(report.fastestAsCode)},
                     {"current", settingJson(0)},
                     {"front", Json::array()},
                     {"worst_queries", Json::array()},
                     {"tried", report.tried.size()}};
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

    void print(std::ostream& out) const {
        out << "Tried " << countOf(report.tried.size(), "setting") << " on "
            << formatCount(report.tried[0].tally.queries) << " queries.\n\n";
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
    if (!arguments.code.empty() && !languageOf(arguments.code))
        return Error{"--code: the name must end in .hpp, .cs or .gd"};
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
    if (!arguments.code.empty() && !arguments.isComplete && levels.size() > 1)
        return Error{"--code: tables are for one map, and these files have several; use `pathscope "
                     "convert` on each"};

    const CodeScope scope = arguments.isComplete ? CodeScope::Pathfinder : CodeScope::Heuristic;
    if (!arguments.code.empty())
        request.fitsCode = [&](const Prepared& map) {
            // A heuristic alone goes into the game's own search, so it cannot change the algorithm.
            return (arguments.isComplete ||
                    map.options.algorithm == levels.front().options.algorithm) &&
                   exportCode(map, *languageOf(arguments.code), scope, translateFormula);
        };

    Progress progress;
    Result<TuningReport> report = Error{};
    withProgressBar(progress, [&] { report = tune(levels, request, progress); });
    if (!report) return report.error();
    const TuningOutput output{common, levels, sources, *report};
    if (common.json)
        out << jsonText(output.json()) << '\n';
    else
        output.print(out);

    std::optional<std::size_t> winner = report->best;
    if (!arguments.code.empty()) winner = report->fastestAsCode;
    // If the code can hold no setting, saving the fastest tells why.
    if (!arguments.code.empty() && !winner && arguments.isComplete) winner = report->fastest;
    if (!winner) return ExitStatus::AnswerIsNo;
    if (arguments.code.empty()) return ExitStatus::Done;
    // Code that is safe on the cheapest ground is safe on the other levels too.
    const TunedLevel& level = *std::ranges::min_element(
        levels, {}, [](const TunedLevel& one) { return one.grid.data().summary().cheapest; });
    const auto saved =
        saveCode(arguments.code, level.grid,
                 *withSettings(level.options, report->tried[*winner].settings), scope);
    if (!saved) return saved.error();
    if (!common.json)
        out << "\nWrote " << *saved << ", with the fastest setting that this code can hold: "
            << output.flagsOf(report->tried[*winner]) << '\n';
    return ExitStatus::Done;
}

} // namespace pathscope::app
