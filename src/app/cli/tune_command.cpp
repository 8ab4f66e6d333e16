#include "app/cli/progress_bar.hpp"
#include "app/cli/query_files.hpp"
#include "app/formats/code_file.hpp"
#include "app/formats/json.hpp"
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
            return own.name == "formula" || own.name == "heuristic" ||
                   own.name.starts_with("landmark") ||
                   std::ranges::count(setting.settings, own.name, &Setting::name) > 0;
        });
        const Settings tuned = withIdsShown(setting.settings, levels.front().grid);
        settings.insert(settings.end(), tuned.begin(), tuned.end());
        return formatFlags(settings);
    }

    CellNames namesOf(const QueryScore& score) const {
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
        return json;
    }

    Json json() const {
        Json json = {{"best", settingJson(report.best)},
                     {"best_without_tables", settingJson(report.bestWithoutTables)},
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
            << "\n  " << describeCertainty(report, setting) << '\n';
        if (setting.tableBytes > 0)
            out << "  It needs " << describeTables(setting.tableBytes, setting.preparationSeconds)
                << ".\n";
        out << '\n';
    }

    void print(std::ostream& out) const {
        out << "Tried " << countOf(report.tried.size(), "setting") << " on "
            << formatCount(report.tried[0].tally.queries) << " queries.\n\n";
        if (!report.best)
            out << concat("No setting keeps every path within ", report.request.maxExcess,
                          "% of the shortest.\n\n");
        if (report.best) printWinner("Best", *report.best, out);
        if (report.bestWithoutTables && report.bestWithoutTables != report.best)
            printWinner("Best without tables", *report.bestWithoutTables, out);

        constexpr auto kRow = "{:>14}{:>11}{:>14}  {}\n";
        const auto row = [&](std::size_t index, const char* remark) {
            const Tally& tally = report.tried[index].tally;
            out << fmt::format(
                kRow, formatCount(tally.expanded), formatNumber(1000 * tally.seconds, 1),
                formatNumber(tally.worstExcess, 2) + '%', flagsOf(report.tried[index]) + remark);
        };
        out << fmt::format(kRow, "expanded", "time, ms", "worst excess", "the best trade-offs");
        for (const std::size_t index : report.front) row(index, index == 0 ? "  (now)" : "");
        if (std::ranges::count(report.front, 0U) == 0) row(0, "  (now)");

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

Result<std::string> saveBest(const FilePath& path, const TunedLevel& level,
                             const TriedSetting& best) {
    const auto map = prepare(level.grid, *withSettings(level.options, best.settings));
    return map ? saveCode(path, **map) : map.error();
}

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
    // Every setting is prepared on every map at once.
    BatchArguments batch = arguments.batch;
    batch.mostMaps = 64;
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
    if (!arguments.code.empty() && levels.size() > 1)
        return Error{"--code: tables are for one map, and these files have several; use `pathscope "
                     "convert` on each"};

    Progress progress;
    Result<TuningReport> report = Error{};
    withProgressBar(progress, [&] { report = tune(levels, request, progress); });
    if (!report) return report.error();
    const TuningOutput output{common, levels, sources, *report};
    if (common.json)
        out << jsonText(output.json()) << '\n';
    else
        output.print(out);

    if (!report->best) return ExitStatus::AnswerIsNo;
    if (arguments.code.empty()) return ExitStatus::Done;
    const auto saved = saveBest(arguments.code, levels.front(), report->tried[*report->best]);
    if (!saved) return saved.error();
    if (!common.json) out << "\nWrote " << *saved << '\n';
    return ExitStatus::Done;
}

} // namespace pathscope::app
