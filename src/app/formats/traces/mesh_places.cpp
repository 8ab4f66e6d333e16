#include "app/formats/traces/mesh_places.hpp"

#include "pathscope/grid/detail/navmesh/face_lookup.hpp"
#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include <algorithm>
#include <cmath>
#include <map>

namespace pathscope::app {

namespace {

const FaceLookup& lookupOf(const Graph& graph) { return FaceLookup::of(graph, graph.up()); }

/// Follows a map of parents from a node, and returns the cells in the order of the search.
Path chainTo(std::size_t node, const std::map<std::size_t, std::size_t>& parents) {
    Path chain{Graph::cellOf(node)};
    for (auto parent = parents.find(node);
         parent != parents.end() && chain.size() <= parents.size();
         parent = parents.find(parent->second))
        chain.push_back(Graph::cellOf(parent->second));
    std::ranges::reverse(chain);
    return chain;
}

/// The fewest faces along a leg, from `first` to one under its end. It is empty if there is no way.
Path walkLeg(const Graph& graph, std::size_t first, FlatPoint from, FlatPoint to) {
    const FaceLookup& lookup = lookupOf(graph);
    std::map<std::size_t, std::size_t> parents;
    std::vector<std::size_t> reached{first};
    for (std::size_t i = 0; i < reached.size(); ++i) {
        const std::size_t node = reached[i];
        if (lookup.touches(node, to, to)) return chainTo(node, parents);
        for (const GraphEdge& edge : graph.data().edgesFrom(node))
            if (edge.to != first && lookup.touches(edge.to, from, to) &&
                parents.try_emplace(edge.to, node).second)
                reached.push_back(edge.to);
    }
    return {};
}

bool liesOn(const Graph& graph, const Path& corridor, std::span<const MeshPoint> points) {
    const FaceLookup& lookup = lookupOf(graph);
    auto face = corridor.begin();
    for (const MeshPoint& point : points)
        face = std::find_if(face, corridor.end(), [&](Cell cell) {
            return lookup.touches(Graph::indexOf(cell), point.flat, point.flat);
        });
    return face != corridor.end();
}

} // namespace

std::vector<Cell> facesAt(const Graph& graph, MeshPoint point) {
    const FaceLookup& lookup = lookupOf(graph);
    std::vector<Cell> faces;
    for (const FaceLookup::NearFace& face : lookup.facesAt(point, lookup.slack()))
        faces.push_back(Graph::cellOf(face.node));
    return faces;
}

GraphPoint placeInSpace(const Graph& graph, MeshPoint point) {
    const std::vector<Cell> faces =
        std::isnan(point.height) ? facesAt(graph, point) : std::vector<Cell>();
    if (!faces.empty())
        point.height = MeshPoint::of(graph.nodeAt(faces.front()).at, graph.up()).height;
    return point.inSpace(graph.up());
}

Path corridorThrough(const RecordedSearch& search, std::span<const MeshPoint> points) {
    const Graph& graph = *search.grid->graph();
    std::map<std::size_t, std::size_t> parents;
    for (const RecordedEvent& event : search.events)
        if (event.parent) parents[Graph::indexOf(event.cell)] = Graph::indexOf(*event.parent);
    for (const Cell last : facesAt(graph, points.back()))
        if (Path chain = chainTo(Graph::indexOf(last), parents);
            chain.front() == search.start && liesOn(graph, chain, points))
            return chain;

    const std::vector<Cell> firsts = facesAt(graph, points.front());
    if (firsts.empty()) return {};
    Path corridor{std::ranges::count(firsts, search.start) > 0 ? search.start : firsts.front()};
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Path leg =
            walkLeg(graph, Graph::indexOf(corridor.back()), points[i - 1].flat, points[i].flat);
        if (!leg.empty())
            corridor.insert(corridor.end(), leg.begin() + 1, leg.end());
        else if (const auto faces = facesAt(graph, points[i]);
                 !faces.empty() && faces.front() != corridor.back())
            corridor.push_back(faces.front());
    }
    return corridor;
}

} // namespace pathscope::app
