#include "pathscope/analysis/detail/navmesh/shortest_line.hpp"

#include "pathscope/analysis/detail/navmesh/corridor_search.hpp"
#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include <algorithm>

namespace pathscope::detail {

namespace {

MeshPlace placeOnGround(GraphMesh& mesh, GraphPoint point) {
    MeshPlace place = mesh.placeNear(point, mesh.lookup().slack());
    std::erase_if(place.faces, [&](NodeId face) { return mesh.faceAt(face).empty(); });
    if (!place.faces.empty())
        place.point.height = heightAt(mesh.faceAt(place.faces.front()), place.point.flat);
    return place;
}

bool keepsToCheapestGround(GraphMesh& mesh, std::span<const NodeId> faces) {
    const double cheapest =
        mesh.map().grid->graph()->data().leastCostPerLength[static_cast<std::size_t>(
            Metric::Euclidean)];
    for (std::size_t index = 1; index < faces.size(); ++index)
        for (const GraphMesh::Exit& exit : mesh.exitsOf(faces[index - 1]))
            if (exit.into == faces[index] && exit.costPerLength > cheapest) return false;
    return true;
}

} // namespace

ShortestLine findShortestLine(GraphMesh& mesh, GraphPoint from, GraphPoint to,
                              const Progress& progress, double lengthToBeat) {
    const CorridorQuery query{placeOnGround(mesh, from), placeOnGround(mesh, to),
                              std::numeric_limits<double>::infinity(), lengthToBeat};
    if (query.start.faces.empty() || query.goal.faces.empty()) return {{}, false};
    const CorridorAnswer answer = findShortestCorridor(mesh, query, progress);
    if (answer.faces.empty()) return {{}, answer.isCertain};
    PulledPath line;
    pullThrough(mesh, query.start.point, answer.faces, query.goal.point, line);
    return {std::move(line), answer.isCertain, keepsToCheapestGround(mesh, answer.faces)};
}

std::optional<PulledPath> shortestLineOf(const RecordedSearch& search, const Progress& progress) {
    const Graph* graph = search.grid->graph();
    if (graph == nullptr || !graph->contains(search.start) || !graph->contains(search.goal))
        return std::nullopt;
    const auto map = prepare(*search.grid, worldOf(search.options));
    auto mesh = map ? GraphMesh::of(**map) : std::nullopt;
    if (!mesh) return std::nullopt;
    return findShortestLine(*mesh, startPointOf(search), goalPointOf(search), progress).line;
}

GraphPoint startPointOf(const RecordedSearch& search) {
    return search.startPoint.value_or(search.world().positionOf(search.start));
}

GraphPoint goalPointOf(const RecordedSearch& search) {
    return search.goalPoint.value_or(search.world().positionOf(search.goal));
}

} // namespace pathscope::detail
