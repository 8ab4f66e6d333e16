#include "pathscope/analysis/detail/audit/causes/waste.hpp"

#include "pathscope/analysis/detail/audit/causes/causes.hpp"
#include "pathscope/analysis/detail/truth/fewest_turns.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/search/detail/search_state.hpp"
#include <algorithm>
#include <utility>

namespace pathscope::detail {

namespace {

/// A change that saves fewer expansions than this is not worth advice.
constexpr std::uint64_t kLeastSaving = 10;

void adviseOnUnreachableGoal(Examination& exam) {
    const std::uint64_t expanded = exam.search.expansions;
    const Cell target = exam.history.target;
    if (exam.shortestCost ||
        !(exam.search.deniesPath() || (exam.search.claimsPath() && exam.path.strayEnd)) ||
        expanded < 2 || !exam.rules.isFree(exam.history.source))
        return;
    const bool isWall = !exam.rules.isFree(target);
    Finding& finding = addCause(
        exam, Cause::UnreachableGoal, FindingKind::OtherRegion, Severity::Advice,
        {exam.history.lastStep(), target,
         concat(isWall ? concat("The goal, ", exam.name(target), ", is in a wall")
                       : "No route joins the start to the goal",
                ", and the search flooded the map to find that out. ",
                isWall ? "Testing the goal" : "Comparing regions", " first saves all ",
                countOf(expanded, "expansion"),
                exam.search.seconds ? concat(" and ", 1000 * *exam.search.seconds, " ms") : "",
                '.'),
         0, static_cast<double>(expanded)});
    if (isWall)
        finding.codeFix = "Before the loop, add: if (!walkable(goal)) return no path. Or move the "
                          "goal to the nearest free cell.";
}

void adviseOnTime(Examination& exam) {
    // Even a script that prints every event takes less than this for an expansion.
    constexpr double kSlowestExpansion = 2e-4;
    const double seconds = exam.search.seconds.value_or(0);
    const std::uint64_t expanded = exam.search.expansions;
    if (expanded == 0 || seconds <= 1e-3 ||
        seconds <= kSlowestExpansion * static_cast<double>(expanded))
        return;
    addCause(
        exam, Cause::TimeOutsideLoop, FindingKind::WastedWork, Severity::Advice,
        {0,
         exam.history.source,
         concat("The search took ", 1000 * seconds, " ms for ", countOf(expanded, "expansion"),
                ", or ", 1000 * seconds / static_cast<double>(expanded),
                " ms each. An expansion takes microseconds, so that time went to something else, "
                "such as setting up the whole map, or a pause to compile or to collect garbage."),
         {},
         seconds});
}

} // namespace

void WasteAdvisor::adviseOnHeuristic(Examination& exam, const Search& own) {
    const Entry& entry = exam.history.entries[1];
    const double possible =
        exam.rules.map().scale.toCost(own.state().estimator(exam.rules.toGrid(entry.cell)));
    const std::uint64_t expanded =
        exam.history.lastStep() - (exam.history.wasExpanded(exam.history.target) ? 1 : 0);
    const std::uint64_t fewer = own.expanded();
    if (entry.h >= 0.99 * possible) return adviseOnTies(exam);
    const bool isWorthIt = entry.h <= possible / 2
                               ? 5 * fewer <= 4 * expanded && expanded - fewer >= kLeastSaving / 2
                               : 3 * fewer <= 2 * expanded && expanded - fewer >= kLeastSaving;
    if (!isWorthIt) return;
    addCause(exam, Cause::WeakHeuristic, FindingKind::WeakHeuristic, Severity::Advice,
             {entry.step, entry.cell,
              concat("The H of ", exam.name(entry.cell), " is ", entry.h, ", where ", possible,
                     " is safe. With the heuristic \"",
                     optionValue(exam.rules.map().options, "heuristic"), "\" the search expands ",
                     formatCount(fewer), " instead of ", formatCount(expanded),
                     ", for a path as short."),
              static_cast<double>(fewer), static_cast<double>(expanded)});
}

void WasteAdvisor::adviseOnTies(Examination& exam) {
    const SearchHistory& history = exam.history;
    const auto isTie = [&](const Expansion& expansion) {
        return expansion.isFresh && exam.precision.isEqual(history.entries[expansion.entry].f,
                                                           *exam.shortestCost + history.baseG);
    };
    const auto ties = static_cast<std::uint64_t>(std::ranges::count_if(history.expansions, isTie));
    const std::uint64_t expanded =
        history.lastStep() - (history.wasExpanded(history.target) ? 1 : 0);
    const std::uint64_t onPath = exam.path.cells.size();
    if (ties < onPath + kLeastSaving || 4 * (ties - onPath) < expanded) return;
    if (std::exchange(tiesSource_, exam.rules.sharedMap()) != exam.rules.sharedMap()) {
        auto map = std::make_shared<Prepared>(*tiesSource_);
        map->options.ties = TieRule::HighG;
        map->levels.reset();
        tiesMap_ = std::move(map);
    }
    search_.start(PreparedMap(tiesMap_), exam.rules.toGrid(history.source),
                  exam.rules.toGrid(history.target));
    const std::uint64_t fewer = search_.finish() == Status::Found ? search_.expanded() : expanded;
    if (fewer + kLeastSaving > expanded || 4 * (expanded - fewer) < expanded) return;
    const auto first = std::ranges::find_if(history.expansions, isTie);
    addCause(
        exam, Cause::TieFlood, FindingKind::TieFlood, Severity::Advice,
        {static_cast<Step>(first - history.expansions.begin() + 1), first->cell,
         concat(
             formatCount(ties), " of its ", countOf(history.lastStep(), "expansion"),
             " have the same F as the path. With ties going to the highest G, the search expands ",
             formatCount(fewer), " instead of ", formatCount(expanded), '.'),
         static_cast<double>(fewer), static_cast<double>(expanded)});
}

void WasteAdvisor::adviseOnTurns(Examination& exam) {
    constexpr std::uint64_t kMostExpansions = 200'000;
    constexpr std::size_t kLeastTurnsSaved = 3;
    const Prepared& map = exam.rules.map();
    if (expansionsStraightened_ > kMostExpansions || map.grid->graph() != nullptr ||
        map.options.movement.turnCost > 0 || exam.path.isSmoothed)
        return;
    Path path = exam.path.cells;
    for (Cell& cell : path) cell = exam.rules.toGrid(cell);
    const std::size_t turns = countTurns(*map.grid, map.options, path);
    const Query query{path.front(), path.back()};
    // Any long way around walls has a few turns to spare. What players notice is a staircase where
    // a line or a single bend would do.
    if (turns < kLeastTurnsSaved || 3 * turns < path.size() - 1 || !truth_.aim(map.space, query))
        return;
    expansionsStraightened_ += exam.search.expansions + path.size();
    const Path straighter = fewestTurnsPath(map, truth_, query);
    const std::size_t fewest = countTurns(*map.grid, map.options, straighter);
    if (straighter.empty() || fewest + kLeastTurnsSaved > turns || fewest > 1) return;
    const Cell parting = exam.rules.toUser(*std::prev(std::ranges::mismatch(path, straighter).in1));
    addCause(exam, Cause::Zigzag, FindingKind::Zigzag, Severity::Advice,
             {exam.history.lastStep(), parting,
              concat("The path is a shortest one, and its zigzag or staircase has ",
                     countOf(turns, "turn"), " where an equally short path has ", fewest,
                     ". They part at ", exam.name(parting),
                     ". A* chooses among equal paths by its ties alone."),
              static_cast<double>(fewest), static_cast<double>(turns)});
}

void WasteAdvisor::advise(Examination& exam, const Search* own) {
    adviseOnUnreachableGoal(exam);
    adviseOnTime(exam);
    const RecordedSearch& search = exam.search;
    const bool isShortest = exam.path.cost && exam.shortestCost && !exam.path.endsBesideTarget &&
                            exam.log.count(FindingKind::LongerPath) == 0;
    if (!isShortest || !exam.history.hasOpens() || exam.history.isTwoSided ||
        !search.otherAlgorithm.empty() || search.options.algorithm != Algorithm::AStar)
        return;
    adviseOnTurns(exam);
    if (own != nullptr && exam.rules.movement().turnCost == 0) adviseOnHeuristic(exam, *own);
}

} // namespace pathscope::detail
