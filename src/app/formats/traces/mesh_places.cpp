#include "app/formats/traces/mesh_places.hpp"

#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace pathscope::app {

namespace {

constexpr double kNoFace = std::numeric_limits<double>::infinity();

double distanceToSegment(FlatPoint point, FlatPoint from, FlatPoint to) {
    const FlatPoint along = to - from;
    const double share = along.length() > 0 ? along.dot(point - from) / along.dot(along) : 0;
    return (from + along * std::clamp(share, 0.0, 1.0) - point).length();
}

/// How far a leg is from a node's polygon, seen from above. The leg may be a single point.
double distanceToFace(const Graph& graph, std::size_t node, FlatPoint from, FlatPoint to) {
    const std::vector<GraphPoint>& polygon = graph.nodes()[node].polygon;
    double least = kNoFace;
    bool holdsFrom = false;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const FlatPoint a = MeshPoint::of(polygon[i], graph.up()).flat;
        const FlatPoint b = MeshPoint::of(polygon[(i + 1) % polygon.size()], graph.up()).flat;
        const double turn = (b - a).cross(from - a);
        if ((a.y > from.y) != (b.y > from.y) && (turn > 0) == (b.y > from.y))
            holdsFrom = !holdsFrom;
        if (turn * (b - a).cross(to - a) < 0 &&
            (to - from).cross(a - from) * (to - from).cross(b - from) < 0)
            return 0;
        least = std::min({least, distanceToSegment(from, a, b), distanceToSegment(to, a, b),
                          distanceToSegment(a, from, to)});
    }
    return holdsFrom ? 0 : least;
}

/// How far rounding may have moved a point off its face.
double slackOf(const Graph& graph) {
    const GraphPoint size = graph.data().high - graph.data().low;
    return 1e-4 * std::max({size.x, size.y, size.z});
}

bool touches(const Graph& graph, std::size_t node, FlatPoint from, FlatPoint to) {
    return distanceToFace(graph, node, from, to) <= slackOf(graph);
}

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
    std::map<std::size_t, std::size_t> parents;
    std::vector<std::size_t> reached{first};
    for (std::size_t i = 0; i < reached.size(); ++i) {
        const std::size_t node = reached[i];
        if (touches(graph, node, to, to)) return chainTo(node, parents);
        for (const GraphEdge& edge : graph.data().edgesFrom(node))
            if (edge.to != first && touches(graph, edge.to, from, to) &&
                parents.try_emplace(edge.to, node).second)
                reached.push_back(edge.to);
    }
    return {};
}

bool liesOn(const Graph& graph, const Path& corridor, std::span<const MeshPoint> points) {
    auto face = corridor.begin();
    for (const MeshPoint& point : points)
        face = std::find_if(face, corridor.end(), [&](Cell cell) {
            return touches(graph, Graph::indexOf(cell), point.flat, point.flat);
        });
    return face != corridor.end();
}

} // namespace

std::vector<Cell> facesAt(const Graph& graph, MeshPoint point) {
    std::vector<double> distances(graph.nodes().size());
    for (std::size_t node = 0; node < distances.size(); ++node)
        distances[node] = distanceToFace(graph, node, point.flat, point.flat);
    const double reach = std::ranges::min(distances) + slackOf(graph);
    std::vector<Cell> faces;
    for (std::size_t node = 0; node < distances.size() && reach < kNoFace; ++node)
        if (distances[node] <= reach) faces.push_back(Graph::cellOf(node));
    std::ranges::stable_sort(faces, {}, [&](Cell face) {
        return std::abs(MeshPoint::of(graph.nodeAt(face).at, graph.up()).height - point.height);
    });
    return faces;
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
        else if (const Cell face = facesAt(graph, points[i]).front(); face != corridor.back())
            corridor.push_back(face);
    }
    return corridor;
}

} // namespace pathscope::app
