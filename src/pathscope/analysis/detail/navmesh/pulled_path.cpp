#include "pathscope/analysis/detail/navmesh/pulled_path.hpp"

#include "pathscope/analysis/detail/navmesh/corridor_search.hpp"
#include "pathscope/analysis/detail/navmesh/funnel.hpp"
#include "pathscope/analysis/detail/navmesh/graph_mesh.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/worlds/distance.hpp"
#include <algorithm>
#include <iterator>
#include <utility>

namespace pathscope::detail {

namespace {

/// A corridor that saves less than this share of the length is not worth a word.
constexpr double kLeastCorridorSaving = 1e-4;

/// The one or two faces that a step walks over, or none if it is a link.
std::vector<NodeId> facesUnderStep(GraphMesh& mesh, NodeId from, NodeId to) {
    const std::vector<NodeId> before = mesh.facesAround(from);
    const std::vector<NodeId> after = mesh.facesAround(to);
    if (const auto shared = std::ranges::find_first_of(before, after); shared != before.end())
        return {*shared};
    if (portalBetween(mesh.faceAt(from), mesh.faceAt(to))) return {from, to};
    return {};
}

std::optional<MeshPaths> pullOn(GraphMesh& mesh, const Graph& graph, std::span<const Cell> path) {
    if (path.size() < 2 ||
        !std::ranges::all_of(path, [&](Cell cell) { return graph.contains(cell); }))
        return std::nullopt;
    const auto nodeAt = [&](std::size_t index) {
        return nodeNumbered(Graph::indexOf(path[index]));
    };
    MeshPaths paths{mesh.up(), 0, {}};
    std::vector<NodeId> faces;
    std::size_t first = 0;
    const auto pullUpTo = [&](std::size_t last) {
        if (last > first)
            pullThrough(mesh, mesh.pointOf(nodeAt(first)), faces, mesh.pointOf(nodeAt(last)),
                        paths.pulled);
        faces.clear();
        first = last;
    };
    for (std::size_t index = 1; index < path.size(); ++index) {
        paths.graphLength +=
            lengthOf(graph.nodeAt(path[index]).at - graph.nodeAt(path[index - 1]).at);
        const std::vector<NodeId> under = facesUnderStep(mesh, nodeAt(index - 1), nodeAt(index));
        for (const NodeId face : under) {
            if (faces.size() > 1 && faces[faces.size() - 2] == face)
                faces.pop_back();
            else if (faces.empty() || faces.back() != face)
                faces.push_back(face);
        }
        if (!under.empty()) continue;
        pullUpTo(index - 1);
        pullUpTo(index);
        ++paths.pulled.links;
    }
    pullUpTo(path.size() - 1);
    return paths.pulled.corridor.empty() ? std::nullopt : std::optional(std::move(paths));
}

} // namespace

void pullThrough(GraphMesh& mesh, MeshPoint from, std::span<const NodeId> faces, MeshPoint to,
                 PulledPath& path) {
    std::vector<Portal> portals;
    for (std::size_t index = 0; index < faces.size(); ++index) {
        path.corridor.push_back(Graph::cellOf(indexOf(faces[index])));
        if (index > 0)
            portals.push_back(
                *portalBetween(mesh.faceAt(faces[index - 1]), mesh.faceAt(faces[index])));
    }
    const TautString string = pullString(from, portals, to);
    if (!path.corners.empty()) path.corners.pop_back();
    for (const MeshPoint& corner : string.corners)
        path.corners.push_back(corner.inSpace(mesh.up()));
    path.length += string.length;
    path.lengthFromAbove += string.lengthFromAbove;
}

std::string MeshPaths::describe() const {
    return concat("The path is ", graphLength, " long from node to node, and ", pulled.length,
                  " pulled tight",
                  pulled.links > 0
                      ? concat(", with ", countOf(pulled.links, "link"), " left as in the graph.")
                      : ".");
}

std::optional<MeshPaths> findShorterCorridor(const Prepared& map, std::span<const Cell> path,
                                             const Progress& progress) {
    auto mesh = GraphMesh::of(map);
    auto paths = mesh ? pullOn(*mesh, *map.grid->graph(), path) : std::nullopt;
    if (!paths || paths->pulled.links > 0) return paths;
    const auto costPerLength = mesh->costPerLengthOf(path);
    if (!costPerLength) return paths;
    const CorridorQuery query{mesh->placeOf(map.ground->nodeAt(path.front())),
                              mesh->placeOf(map.ground->nodeAt(path.back())), *costPerLength,
                              (1 - kLeastCorridorSaving) * paths->pulled.lengthFromAbove};
    const CorridorAnswer answer = findShortestCorridor(*mesh, query, progress);
    paths->isBestKnown = answer.isCertain;
    if (answer.faces.empty()) return paths;
    // The search only proposes the corridor. The length that is claimed comes from pulling it.
    PulledPath other;
    pullThrough(*mesh, query.start.point, answer.faces, query.goal.point, other);
    if (other.length < (1 - kLeastCorridorSaving) * paths->pulled.length)
        paths->shorter = std::move(other);
    else
        paths->isBestKnown = false;
    return paths;
}

Finding shorterCorridorFinding(const MeshPaths& paths, const World& names) {
    const Path& taken = paths.pulled.corridor;
    const auto parting = std::ranges::mismatch(taken, paths.shorter->corridor).in1;
    const Cell face = parting == taken.begin() ? taken.front() : *std::prev(parting);
    Finding finding;
    finding.kind = FindingKind::ShorterCorridor;
    finding.severity = Severity::Advice;
    finding.headline = "Another corridor is shorter";
    finding.message =
        concat("Pulled tight, the path is ", paths.pulled.length,
               " long. Through other faces it would be ", paths.shorter->length, ", which is ",
               formatNumber(100 * (1 - paths.shorter->length / paths.pulled.length), 2),
               "% less. The two part at face ", names(face),
               ". The search measures from node to node, and not along the line that is walked.");
    finding.cell = face;
    finding.codeFix = "Split large or thin faces near there, put the nodes on the shared edges, or "
                      "cast rays along the path to find shortcuts.";
    return finding;
}

} // namespace pathscope::detail
