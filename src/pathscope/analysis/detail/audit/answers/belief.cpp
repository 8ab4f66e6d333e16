#include "pathscope/analysis/detail/audit/answers/belief.hpp"

#include "pathscope/analysis/detail/audit/caller_advice.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include <algorithm>

namespace pathscope::detail {

namespace {

std::size_t mostCrossingsOf(const std::vector<Cell>& cells, const LevelLog& log) {
    std::size_t most = 0;
    for (const Cell cell : cells) most = std::max(most, log.crossingsOf(cell));
    return most;
}

std::string listCells(const std::vector<Cell>& cells, const LevelLog& log, std::string_view word) {
    std::vector<std::string> names;
    names.reserve(cells.size());
    for (const Cell cell : cells) names.push_back(log.world()(cell));
    return join(names, word);
}

Finding findingWith(Cause cause, std::string message) {
    Finding finding{.headline = std::string(textOf(cause).headline),
                    .message = std::move(message),
                    .codeFix = std::string(textOf(cause).fix),
                    .cause = cause};
    adviseCaller(finding);
    return finding;
}

Finding describeOtherMoves(const std::string& all, std::string_view rule) {
    return {.headline = "The header declares other rules than the search has",
            .message = concat(all, " answers are right with ", rule, '.'),
            .codeFix = "Correct the header, or leave the rule out of it. If the header is what you "
                       "mean, change the pathfinder's option."};
}

Finding describeCells(const Belief& belief, const LevelLog& log, const std::string& all) {
    const bool isOne = belief.cells.size() == 1;
    const char* them = isOne ? "it" : "them";
    std::string message;
    if (belief.kind == Belief::Kind::FreeCells) {
        message = concat(all, " go through the wall at ", listCells(belief.cells, log, " or "),
                         ", so the game seems to take ", them,
                         " for free: on such a map each is a shortest path.");
    } else {
        const std::size_t crossings = mostCrossingsOf(belief.cells, log);
        message = concat(all, " avoid ", listCells(belief.cells, log, " and "),
                         ", so the game seems to take ", isOne ? "it for a wall" : "them for walls",
                         ": on such a map each is right, and ",
                         crossings == 0 ? "no path crosses " : "hardly a path crosses ", them, '.');
        if (!belief.rivals.empty())
            message +=
                concat(" A wall at ", listCells(belief.rivals, log, " or "), " may fit as well.");
    }
    Finding finding = findingWith(Cause::MapDiffers, std::move(message));
    finding.cell = belief.cells.front();
    return finding;
}

Finding describeStaleMap(const Belief& belief, const LevelLog& log, const std::string& all,
                         const EditFrames& frames) {
    const LoggedEdit& edit = log.edits[belief.edit];
    const auto named = std::ranges::find(edit.changes, belief.cells.front(), &CellChange::cell);
    const auto frame = frames ? frames(edit.search, named->cell) : std::nullopt;
    std::string became = named->after.isWall() ? "a wall" : "free";
    if (!named->after.isWall() && (!named->before.isWall() || named->after != Terrain{}))
        became = concat("cost ", named->after.cost());
    const std::string which = concat(
        "the edit ", frame ? concat("in frame ", *frame) : concat("before search ", edit.search),
        ", which made ", log.world()(named->cell), ' ', became);
    Finding finding = findingWith(
        Cause::MapDiffers,
        belief.kind == Belief::Kind::LateMap
            ? concat(all,
                     " answers are right on the map as it was before its latest edit, such as ",
                     which, ". The game seems to search a stale copy.")
            : concat(all, " come after ", which, ", and are right ",
                     belief.kind == Belief::Kind::OldMap
                         ? "on the map as it was before"
                         : "with the cells of that edit as they were before",
                     ". The game seems to search a stale copy."));
    finding.headline = "The search sees a stale copy of the map";
    finding.codeFix =
        "When the map changes, give the change to the pathfinder's own grid too, and drop "
        "any paths and tables that were made before it.";
    finding.cell = named->cell;
    finding.frame = frame;
    return finding;
}

} // namespace

bool isTenable(const Belief& belief, const LevelLog& log, std::uint64_t explained) {
    switch (belief.kind) {
    case Belief::Kind::Walls:
        return mostCrossingsOf(belief.cells, log) <= std::min<std::uint64_t>(explained / 100, 250);
    case Belief::Kind::MissingDirection: return !has(log.directions, belief.direction);
    case Belief::Kind::FourDirections:
        return std::ranges::none_of(kDirections, [&](Direction direction) {
            return isDiagonal(direction) && has(log.directions, direction);
        });
    default: return true;
    }
}

Finding describeBelief(const Belief& belief, const LevelLog& log, std::uint64_t explained,
                       const EditFrames& frames) {
    const std::string all = "All " + formatCount(explained);
    switch (belief.kind) {
    case Belief::Kind::NoTerrain:
        return findingWith(Cause::TerrainIgnored,
                           all + " paths are the shortest if every free cell costs 1.");
    case Belief::Kind::NoCheapGround:
        // Other faults of the heuristic can give such paths too, so this names no cause.
        return {
            .headline = "The paths miss cheap ground",
            .message =
                all +
                " miss a way over ground that costs less than 1, and cost no more than the best "
                "route would if it cost 1. A heuristic that counts 1 for each cell does that.",
            .codeFix = "Scale all terrain so that the cheapest costs 1, or multiply the heuristic "
                       "by the cheapest cost."};
    case Belief::Kind::FourDirections:
        return describeOtherMoves(all, "4 directions (moves 4), and no path has a diagonal");
    case Belief::Kind::StrictCorners:
        return describeOtherMoves(all, "no diagonal beside a wall (corner_cutting \"never\")");
    case Belief::Kind::MissingDirection: {
        const Coordinates coordinates = log.world().coordinates();
        return findingWith(
            Cause::MissingDirection,
            concat(all, " answers are right without the step ",
                   coordinates.toUser(offsetOf(belief.direction)) - coordinates.toUser({}),
                   ", which no path takes."));
    }
    case Belief::Kind::FreeCells:
    case Belief::Kind::Walls: return describeCells(belief, log, all);
    default: return describeStaleMap(belief, log, all, frames);
    }
}

} // namespace pathscope::detail
