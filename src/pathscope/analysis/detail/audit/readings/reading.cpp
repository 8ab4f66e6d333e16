#include "pathscope/analysis/detail/audit/readings/reading.hpp"

#include "pathscope/analysis/detail/audit/model/rule_fit.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include <algorithm>
#include <memory>

namespace pathscope::detail {
namespace {

/// Adds a link for each step that leaves one side of the map and enters at the other.
void addSeamEdges(const Reading& reading, RecordedSearch& search) {
    const Grid& grid = *search.grid;
    const Coordinates coordinates = search.coordinates();
    const MovementRules& rules = reading.seamRules;
    const auto wrapped = [&](Cell cell) {
        return Cell{reading.wrapsX ? (cell.x + grid.width()) % grid.width() : cell.x,
                    reading.wrapsY ? (cell.y + grid.height()) % grid.height() : cell.y};
    };
    const auto wallAt = [&](Cell cell) { return grid.isFree(wrapped(cell)) ? 0 : 1; };
    const auto addStepsFrom = [&](Cell from) {
        for (const Cell offset : kOffsets) {
            const Cell beyond = from + offset;
            const Cell to = wrapped(beyond);
            if (to == beyond || to == from || !grid.isFree(from) || !grid.isFree(to)) continue;
            const bool isHex = rules.hex != HexLayout::None;
            const bool isDiagonalStep = !isHex && offset.x != 0 && offset.y != 0;
            const int walls = wallAt({from.x, beyond.y}) + wallAt({beyond.x, from.y});
            if (isHex &&
                hexDistance(rules.hex, coordinates.toUser(from), coordinates.toUser(beyond)) != 1)
                continue;
            if (isDiagonalStep &&
                (rules.moves == Moves::Four || walls > static_cast<int>(rules.cornerCutting)))
                continue;
            search.options.edges.push_back(
                {coordinates.toUser(from), coordinates.toUser(to),
                 std::max(0.0, stepCostOf(rules, isDiagonalStep, grid.at(from).cost(),
                                          grid.at(to).cost()))});
        }
    };
    for (int y = 0; y < grid.height(); ++y) {
        const bool isWholeRow = y == 0 || y == grid.height() - 1;
        for (int x = 0; x < grid.width(); x += isWholeRow ? 1 : std::max(1, grid.width() - 1))
            addStepsFrom({x, y});
    }
}

} // namespace

RecordedSearch Reading::appliedTo(RecordedSearch search) const {
    if (!search.world().hasGrid()) return search;
    if (countsFromOne && search.options.offset == Cell{}) search.options.offset = {1, 1};
    if (agentSize > 1) {
        search.options.agentSize = agentSize;
        search.options.offset = search.options.offset + anchor;
    }
    if (freesEnds) {
        auto grid = std::make_shared<Grid>(*search.grid);
        for (const Cell end : {search.start, search.goal})
            if (const Cell cell = search.coordinates().toGrid(end);
                grid->contains(cell) && !grid->isFree(cell))
                grid->set(cell, Terrain{});
        search.grid = std::move(grid);
        search.appliedEdits = {};
    }
    if (wrapsX || wrapsY) addSeamEdges(*this, search);
    return search;
}

StepRules Reading::stepsOf(const RecordedSearch& search) const {
    if (search.isWorldFromEvents) return StepRules::Events;
    if (!search.states.empty()) return StepRules::States;
    return search.points.empty() ? steps : StepRules::MeshPoints;
}

std::vector<std::string> Reading::describe(StepRules used) const {
    std::vector<std::string> lines;
    if (countsFromOne) lines.emplace_back("Cells count from 1");
    if (agentSize > 1)
        lines.push_back(concat("The agent is ", agentSize, 'x', agentSize, " cells"));
    if (wrapsX || wrapsY)
        lines.push_back(concat("The map wraps in ", wrapsX ? "x" : "",
                               wrapsX && wrapsY ? " and " : "", wrapsY ? "y" : ""));
    if (freesEnds)
        lines.emplace_back("The start and the goal count as free where the map has a wall, as when "
                           "units stand on both ends");
    if (!remark.empty() && steps != StepRules::Unknown) lines.push_back(remark);
    switch (used) {
    case StepRules::Abstract:
        lines.emplace_back(
            "Steps past the neighbors are abstract edges or jumps, taken as they are logged");
        break;
    case StepRules::MeshPoints:
        lines.emplace_back(steps == used ? "Nodes stand at the middles of the navmesh's edges"
                                         : "Nodes stand at their logged points");
        break;
    case StepRules::States:
        lines.emplace_back("Entries have states, so steps are taken as they are logged");
        break;
    case StepRules::PathOnly:
        if (steps == used)
            lines.emplace_back("It waits on a cell or starts anew, so only its path is checked; a "
                               "state on each event would tell its entries apart");
        break;
    default: break;
    }
    return lines;
}

} // namespace pathscope::detail
