#include "pathscope/workbench/detail/wording.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/analysis/detail/verdict/percent.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/options/world_options.hpp"
#include "pathscope/search/detail/spaces/legs.hpp"
#include "pathscope/workbench/detail/preset_caveats.hpp"
#include "pathscope/workbench/detail/scene/reorient.hpp"
#include <cmath>

namespace pathscope::detail {

std::string statusHeadline(Status status) {
    switch (status) {
    case Status::NotStarted: return "Not started";
    case Status::Running: return "Searching";
    case Status::Found: return "Path found";
    case Status::NoPath: return "No path";
    case Status::StartBlocked: return "The start is blocked";
    case Status::GoalBlocked: return "The goal is blocked";
    case Status::OutsideMap: return "Outside the map";
    case Status::MapChanged: return "The map changed";
    case Status::BudgetSpent: return "The budget is spent";
    case Status::BadEstimate: return "The heuristic gives no cost";
    case Status::OutOfMemory: return "Out of memory";
    }
    return {};
}

std::string caveatOn(const Scene& scene, const Settings& typed) {
    const bool ignoresCosts = scene.options.algorithm == Algorithm::BreadthFirst &&
                              !algorithmSeeksShortest(scene.options, scene.grid.data());
    if (ignoresCosts)
        return "Breadth-first search counts moves and ignores what they cost, so a cheaper path "
               "may "
               "exist.";
    return presetCaveats(scene, scene.options, presetInUse(scene.options, typed));
}

std::string formatPathCost(double cost, int decimals) {
    return std::isnan(cost) ? "unknown" : formatNumber(cost, decimals);
}

std::string describeResult(const SearchResult& result, const Scene& scene) {
    const World names = scene.world();
    const SearchOptions options = scene.onMap(withFirstEdgeOnly(scene.options));
    const bool hasHeadings =
        options.movement.turnCost > 0 && options.turnState == TurnState::Heading;
    const std::string work =
        countOf(result.expanded, hasHeadings ? "state" : names.noun()) + " expanded";
    const std::string partial =
        result.path.empty()
            ? ""
            : concat(" The partial path ends at ", names(result.path.back()), " and costs ",
                     std::isnan(result.cost) ? "an unknown amount" : concat(result.cost), '.');
    switch (result.status) {
    case Status::Found:
        return concat("Cost ", formatPathCost(result.cost), " over ",
                      countOf(result.path.size() - 1,
                              scene.options.algorithm == Algorithm::ThetaStar ? "line" : "move"),
                      ", with ",
                      countOf(countTurns(scene.grid.data(), options, result.path), "turn"), ". ",
                      work, '.');
    case Status::StartBlocked:
    case Status::GoalBlocked: {
        const Cell cell = result.status == Status::StartBlocked ? scene.start : scene.goal;
        return concat(names(cell),
                      scene.grid.isFree(cell) ? " has no room for the agent." : " is a wall.",
                      partial, suggestOrientations(scene, scene.userQuery()));
    }
    case Status::NoPath: return concat("The goal cannot be reached. ", work, '.', partial);
    default: return concat(work, '.', partial);
    }
}

std::string headlineOf(const Run& run) {
    if (run.isRecorded() && run.recording().gaveUp()) return "Gave up";
    if (run.isRecorded() && !run.recording().hasEnded()) return "No result";
    return statusHeadline(run.result().status);
}

std::string describeEnd(const Run& run, const Scene& scene) {
    if (!run.isRecorded() || run.recording().claimsPath())
        return describeResult(run.result(), scene);
    const RecordedSearch& search = run.recording();
    const std::string work =
        concat(" after expanding ", countOf(run.result().expanded, scene.world().noun()));
    if (!search.hasEnded()) return concat("The recording stops", work, ", without a path line.");
    if (search.gaveUp())
        return concat("The search stopped with the status ", inQuotes(search.status), work,
                      ". A path may still exist.");
    return concat("The search reported that it has no path,", work, '.');
}

std::string describeTables(std::uint64_t bytes, double seconds) {
    // A browser's clock may not see less.
    if (seconds < 0.001) return formatBytes(bytes) + " of tables, made in under 1 ms";
    return concat(formatBytes(bytes), " of tables, made in ",
                  formatNumber(1000 * seconds, seconds < 0.01 ? 1 : 0), " ms");
}

namespace {

std::string formatMilliseconds(double seconds) {
    return seconds < 0.1 ? formatDigits(1000 * seconds, 3) : formatNumber(1000 * seconds, 0);
}

/// `less` is the comparative that goes with the noun: "fewer" expansions.
std::string compareWork(double work, double own, std::string_view less, std::string_view noun) {
    work = std::max(work, 1e-9);
    own = std::max(own, 1e-9);
    if (work * 1.5 <= own) return concat(formatNumber(own / work, 1), " times ", less, ' ', noun);
    if (work == own) return concat("the same ", noun);
    return concat(formatPercent(100 * std::abs(work / own - 1), 1), ' ', work < own ? less : "more",
                  ' ', noun);
}

} // namespace

std::string describeGain(const TuningReport& report, const TriedSetting& setting,
                         WorkMeasure measure) {
    const Tally& own = report.tried.front().tally;
    const Tally& tally = setting.tally;
    const std::string time = measure == WorkMeasure::Time
                                 ? compareWork(tally.seconds, own.seconds, "less", "time") + " and "
                                 : "";
    const std::string gain =
        &tally == &own
            ? "It is what you began with"
            : concat("It takes ", time,
                     compareWork(static_cast<double>(tally.expanded),
                                 static_cast<double>(own.expanded), "fewer", "expansions"));
    if (setting.guarantees(0)) return gain + ", and every path is the shortest.";
    return concat(gain, ", and on these queries no path is ",
                  tally.worstExcess > 0
                      ? concat("more than ", std::ceil(tally.worstExcess * 100) / 100, "% longer.")
                      : "longer than the shortest.");
}

std::string describeCertainty(const TuningReport& report, const TriedSetting& setting) {
    const bool isSure = setting.guarantees(report.request.maxExcess);
    const Tally& fresh = setting.heldOut;
    return concat(
        "The limit of ", report.request.maxExcess, "% is ",
        isSure ? "guaranteed, for any query on this map." : "only observed.",
        fresh.queries == 0
            ? ""
            : concat(" On ", formatCount(fresh.queries),
                     " fresh queries, held out from the choice, the worst excess is ",
                     formatNumber(fresh.worstExcess, 2),
                     fresh.isWithin(report.request.maxExcess) ? "%." : "%, which breaks it."));
}

std::string describeTiming(const TriedSetting& setting) {
    const auto queries = static_cast<double>(std::max<std::size_t>(setting.tally.queries, 1));
    return concat(
        formatMilliseconds(setting.tally.seconds / queries), " ms a query",
        setting.timing
            ? concat(" (spread ", formatNumber(setting.timing->spread, 0), "%), ",
                     formatMilliseconds(setting.timing->slowestQuerySeconds), " ms for the slowest")
            : "",
        ", ",
        countOf(static_cast<std::uint64_t>(static_cast<double>(setting.tally.expanded) / queries),
                "expansion"),
        " a query.");
}

std::string describeWeightLimit(std::optional<double> weight) {
    return weight ? formatNumber(*weight) : "any";
}

} // namespace pathscope::detail
