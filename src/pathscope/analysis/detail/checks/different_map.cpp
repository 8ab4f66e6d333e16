#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <set>

namespace pathscope::detail {

void checkDifferentMap(Examination& exam) {
    using enum FindingKind;
    constexpr std::size_t kMostNamed = 5;
    const SearchHistory& history = exam.history;
    if (exam.otherRules || !history.hasOpens() ||
        exam.log.count(MissedImprovement) + exam.wrongSteps.size() > 0 ||
        (!hasUnexplained(exam, MissedNeighbor) && !hasUnexplained(exam, IllegalMove)))
        return;
    // The free cells that it never opens, and the walls that it does.
    std::set<std::pair<int, int>> shut;
    std::set<std::pair<int, int>> open;
    for (const Miss& miss : exam.misses)
        if (history.find(miss.to) == kNoId) shut.emplace(miss.to.x, miss.to.y);
    for (const Entry& entry : history.entries)
        if (entry.parent && !exam.rules.isFree(entry.cell) &&
            exam.rules.map().grid->contains(exam.rules.toGrid(entry.cell)))
            open.emplace(entry.cell.x, entry.cell.y);
    const auto touches = [](const std::set<std::pair<int, int>>& cells, Cell from, Cell to) {
        return cells.contains({to.x, to.y}) || cells.contains({from.x, to.y}) ||
               cells.contains({to.x, from.y}) || cells.contains({from.x, from.y});
    };
    const bool explainsAll =
        std::ranges::all_of(exam.misses,
                            [&](const Miss& miss) { return touches(shut, miss.from, miss.to); }) &&
        std::ranges::all_of(exam.illegalSteps, [&](const IllegalStep& step) {
            return step.obstacle != Obstacle::NotNeighbors && touches(open, step.from, step.to);
        });
    // Any search is right on some map, so only a few cells may differ.
    const std::size_t count = shut.size() + open.size();
    if (!explainsAll || count == 0 || count > std::max<std::size_t>(2, history.cells.size() / 10))
        return;

    const auto list = [&](const std::set<std::pair<int, int>>& cells, std::string_view what) {
        std::vector<std::string> names;
        for (const auto& [x, y] : cells)
            if (names.size() < kMostNamed) names.push_back(exam.name({x, y}));
        return concat(
            join(names, " and "),
            cells.size() > kMostNamed ? concat(" and ", cells.size() - kMostNamed, " more") : "",
            cells.size() == 1 ? " is " : " are ", what);
    };
    std::vector<std::string> parts;
    if (!shut.empty()) parts.push_back(list(shut, "blocked"));
    if (!open.empty()) parts.push_back(list(open, "free"));
    explain(exam, Cause::MapDiffers, {IllegalMove, MissedNeighbor},
            {FalseNoPath, LongerPath, EarlyStop},
            concat("Its steps are right on a map on which ", join(parts, ", and "), '.'));
}

} // namespace pathscope::detail
