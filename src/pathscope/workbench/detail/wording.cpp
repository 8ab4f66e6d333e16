#include "pathscope/workbench/detail/wording.hpp"

#include "pathscope/grid/detail/text.hpp"
#include "pathscope/search/detail/path_shape.hpp"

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
    case Status::OutOfMemory: return "Out of memory";
    }
    return {};
}

std::string describeResult(const SearchResult& result, const Scene& scene) {
    const std::string work = countOf(result.expanded, "cell") + " expanded";
    switch (result.status) {
    case Status::Found:
        return concat("Cost ", result.cost, " over ", countOf(result.path.size() - 1, "move"),
                      ", with ", countOf(countTurns(result.path), "turn"), ". ", work, '.');
    case Status::StartBlocked:
    case Status::GoalBlocked:
        return concat(scene.coordinates().toUser(
                          result.status == Status::StartBlocked ? scene.start : scene.goal),
                      " is a wall.");
    case Status::NoPath: return concat("The goal cannot be reached. ", work, '.');
    default: return work + '.';
    }
}

std::string describeWeightLimit(std::optional<double> weight) {
    return weight ? formatNumber(*weight) : "any";
}

} // namespace pathscope::detail
