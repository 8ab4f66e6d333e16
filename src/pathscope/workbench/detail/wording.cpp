#include "pathscope/workbench/detail/wording.hpp"

#include "pathscope/grid/detail/text.hpp"
#include "pathscope/search/detail/path_shape.hpp"
#include "pathscope/workbench/detail/reorient.hpp"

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
    case Status::OutOfMemory: return "Out of memory";
    }
    return {};
}

std::string describeResult(const SearchResult& result, const Scene& scene) {
    const std::string work = countOf(result.expanded, "cell") + " expanded";
    const std::string partial =
        result.path.empty()
            ? ""
            : concat(" The partial path ends at ", scene.coordinates().toUser(result.path.back()),
                     " and costs ", result.cost, '.');
    switch (result.status) {
    case Status::Found:
        return concat("Cost ", result.cost, " over ", countOf(result.path.size() - 1, "move"),
                      ", with ", countOf(countTurns(result.path), "turn"), ". ", work, '.');
    case Status::StartBlocked:
    case Status::GoalBlocked: {
        const Cell cell = result.status == Status::StartBlocked ? scene.start : scene.goal;
        return concat(scene.coordinates().toUser(cell),
                      scene.grid.isFree(cell) ? " has no room for the agent." : " is a wall.",
                      partial, suggestMendings(scene, scene.userQuery()));
    }
    case Status::NoPath: return concat("The goal cannot be reached. ", work, '.', partial);
    default: return concat(work, '.', partial);
    }
}

std::string describeWeightLimit(std::optional<double> weight) {
    return weight ? formatNumber(*weight) : "any";
}

} // namespace pathscope::detail
