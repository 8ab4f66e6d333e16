#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include <algorithm>
#include <array>
#include <bit>

namespace pathscope::detail {

namespace {

void nameReachCause(Examination& exam, Cause cause, const std::string& evidence) {
    using enum FindingKind;
    explain(exam, cause, {MissedNeighbor, MissedImprovement, FalseNoPath}, {LongerPath, EarlyStop},
            evidence);
}

/// Every cell that is missed lies on a side of the map that the search never enters.
void explainBounds(Examination& exam) {
    const GridData& grid = *exam.rules.map().grid;
    const auto sidesOf = [&](Cell user) {
        const Cell cell = exam.rules.toGrid(user);
        return (cell.x == 0 ? 1U : 0U) | (cell.x == grid.width() - 1 ? 2U : 0U) |
               (cell.y == 0 ? 4U : 0U) | (cell.y == grid.height() - 1 ? 8U : 0U);
    };
    unsigned entered = 0;
    for (const Entry& entry : exam.history.entries)
        entered |= entry.parent ? sidesOf(entry.cell) : 0U;
    // A corner lies on two sides, so it names a side only if no other cell does.
    unsigned missed = 0;
    for (const Miss& miss : exam.misses) {
        const unsigned sides = sidesOf(miss.to) & ~entered;
        if (sides == 0) return;
        if (std::has_single_bit(sides)) missed |= sides;
    }
    if (missed == 0) missed = sidesOf(exam.misses.front().to) & ~entered;
    const Cell first = exam.rules.toUser({0, 0});
    const Cell last = exam.rules.toUser({grid.width() - 1, grid.height() - 1});
    const std::array names = {concat("x = ", first.x), concat("x = ", last.x),
                              concat("y = ", first.y), concat("y = ", last.y)};
    std::vector<std::string> sides;
    for (std::size_t side = 0; side < names.size(); ++side)
        if ((missed >> side & 1U) != 0) sides.push_back(names[side]);
    nameReachCause(
        exam, Cause::BoundsOffByOne,
        concat("Every cell that it misses is on the map's edge, and it never opens a cell with ",
               join(sides, " or "), '.'));
}

void explainDirection(Examination& exam) {
    const HexLayout hex = exam.rules.movement().hex;
    const auto stepOf = [hex](Cell from, Cell to) {
        return to - hexShift(hex, to) - (from - hexShift(hex, from));
    };
    const Miss& first = exam.misses.front();
    const Cell step = stepOf(first.from, first.to);
    const bool isAlwaysMissed = std::ranges::all_of(
        exam.misses, [&](const Miss& miss) { return stepOf(miss.from, miss.to) == step; });
    const bool isEverTaken =
        (hex == HexLayout::None && exam.context.memory.evidence().hasTaken(step)) ||
        std::ranges::any_of(exam.history.entries, [&](const Entry& entry) {
            return entry.parent && stepOf(*entry.parent, entry.cell) == step;
        });
    const Heading heading = exam.rules.judge(first.from, first.to).arc.heading;
    if (!isAlwaysMissed || isEverTaken || !heading) return;
    std::vector<Suspect> suspects{
        {Cause::MissingDirection,
         concat("The search never steps ", kDirectionNames[indexOf(*heading)], ", by (",
                first.to - first.from, "), which it could have done ",
                countOf(exam.misses.size(), "time"), '.')}};
    if (exam.misses.size() == 1 && exam.history.find(first.to) == kNoId)
        suspects.push_back({Cause::MapDiffers, concat("Its steps are right on a map on which ",
                                                      exam.name(first.to), " is blocked.")});
    using enum FindingKind;
    explainEither(exam, std::move(suspects), {MissedNeighbor, MissedImprovement, FalseNoPath},
                  {LongerPath, EarlyStop});
}

/// A search that stops dead may have quit, or may have found every neighbor taken for seen.
bool stoppedAtSeenCells(const Examination& exam) {
    const SearchHistory& history = exam.history;
    return exam.misses.empty() && !exam.lastMisses.empty() &&
           (history.lastStep() == 1 || exam.lastMisses.front().step == history.lastStep()) &&
           std::ranges::none_of(history.entries,
                                [](const Entry& entry) { return entry.retiredAt == kNever; });
}

} // namespace

void checkMissedNeighbors(Examination& exam) {
    const AuditContext& context = exam.context;
    const std::vector<Miss>& misses = stoppedAtSeenCells(exam) ? exam.lastMisses : exam.misses;
    // What a search should have opened is known only if its rules and its sums are.
    if (misses.empty() || exam.otherRules || hasUnexplained(exam, FindingKind::WrongG)) return;
    const bool areAllOpen =
        std::ranges::all_of(misses, [](const Miss& miss) { return miss.kept.has_value(); });
    const bool wereAllReached =
        context.trace.mayKeepState && std::ranges::all_of(misses, [&](const Miss& miss) {
            return context.memory.wasReachedBefore(exam.search, context.number, miss.to);
        });
    if (areAllOpen && exam.history.improvements == 0 && !context.memory.sawImprovement())
        return nameReachCause(exam, Cause::NeverImproves,
                              concat("No open cell ever gets a better G, though ",
                                     countOf(misses.size(), "cheaper way"), " came up."));
    const bool isGrid = exam.search.world().hasGrid();
    if (isGrid && !exam.misses.empty() && !areAllOpen && !wereAllReached) explainBounds(exam);
    if (isGrid && !exam.misses.empty()) explainDirection(exam);
    if (wereAllReached && !areAllOpen)
        nameReachCause(exam, Cause::StaleState,
                       concat("Every ", exam.rules.map().world().noun(), " that it misses (",
                              formatCount(misses.size()),
                              " in all) was reached by an earlier search."));
}

} // namespace pathscope::detail
