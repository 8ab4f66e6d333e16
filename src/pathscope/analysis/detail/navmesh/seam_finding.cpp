#include "pathscope/analysis/detail/navmesh/seam_finding.hpp"

#include "pathscope/analysis/detail/navmesh/graph_mesh.hpp"
#include "pathscope/base/detail/flag_advice.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/navmesh/stacked_meshes.hpp"
#include "pathscope/grid/detail/worlds/distance.hpp"
#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <queue>
#include <set>
#include <span>
#include <utility>
#include <vector>

namespace pathscope::detail {

namespace {

/// A wider gap is taken for a wall, and a higher step for a ledge that is meant to be walked
/// around. Both are shares of the median side.
constexpr double kWidestFlaw = 0.1;
constexpr double kHighestFlaw = 0.15;
/// A seam decides the answer if it changes the cost by this factor.
constexpr double kDecidingFactor = 1.05;
constexpr double kNoRoute = std::numeric_limits<double>::infinity();

using NodePair = std::pair<std::uint32_t, std::uint32_t>;

/// A change to the map's steps, for asking what the answer would be then.
struct SeamChanges {
    /// For each face, the seams that may be crossed from it, and at what cost.
    std::multimap<std::uint32_t, std::pair<const Seam*, double>> opened;
    std::set<NodePair> closed;
};

struct SeamRoute {
    double cost = kNoRoute;
    std::vector<NodePair> steps;
    /// The opened seams that it crosses, from the start on.
    std::vector<const Seam*> seams;
};

std::string describeSeam(const Portal& portal) {
    if (portal.hasGap())
        return concat(portal.gap > 0 ? "a gap of " : "an overlap of ", std::abs(portal.gap),
                      portal.hasStep() ? concat(" with a step of ", portal.step) : "");
    if (portal.hasStep()) return concat("a step of ", portal.step);
    return portal.isWholeSide ? "a shared edge" : "a T-junction";
}

/// A length that is at least this one when it is typed as it is shown.
std::string lengthToType(double length) {
    const double unit = std::pow(10, std::floor(std::log10(length)) - 2);
    return formatDigits(std::ceil(length / unit - 1e-6) * unit, 4);
}

/// The flags that it names join all of these seams.
std::string adviseOnOpenSeams(std::span<const Seam* const> seams) {
    Portal portal = seams.front()->portal;
    for (const Seam* seam : seams) {
        if (seam->portal.hasGap()) portal.gap = std::max(portal.gap, seam->portal.gap);
        if (seam->portal.hasStep()) portal.step = std::max(portal.step, seam->portal.step);
        if (seam->portal.hasGap() || seam->portal.hasStep())
            portal.slack = std::min(portal.slack, seam->portal.slack);
    }
    if (!portal.hasGap() && !portal.hasStep())
        return portal.isWholeSide ? "Add the step between them, if agents are to cross there."
                                  : "Give both faces the same two vertices there. Godot 4 joins no "
                                    "other sides within a region.";
    const auto setting = [](const char* name, double length) {
        return concat(flagAdvice(" --", " "), name, ' ', lengthToType(length));
    };
    return concat(
        "Make the sides meet, or add a link. If your engine does cross there, read the .obj with",
        portal.hasGap() ? setting("gap", portal.gap) : "",
        portal.hasStep() ? setting("climb", portal.step) : "", flagAdvice(", or set that"),
        " under The map.",
        portal.hasGap() ? " Godot 4 crosses a gap of up to 0.25, and only between two regions."
                        : "");
}

/// Finds the seams from the polygons alone, so it serves a saved scene and a game's own graph as
/// well as an .obj. It then runs Dijkstra's algorithm with some of them opened or closed.
class SeamInquiry {
public:
    SeamInquiry(const Prepared& map, Query query, const Progress& progress)
        : map_(map), graph_(*map.grid->graph()), progress_(progress),
          start_(static_cast<std::uint32_t>(Graph::indexOf(query.start))),
          goal_(static_cast<std::uint32_t>(Graph::indexOf(query.goal))) {}

    std::optional<Finding> run(GraphMesh& mesh) {
        for (std::size_t node = 0; node < graph_.nodes().size(); ++node)
            faces_.push_back(mesh.faceAt(nodeNumbered(node)));
        side_ = medianSideOf(faces_);
        auto seams = findSeams(faces_, kMaxGraphCoordinate, kWidestFlaw * side_);
        if (!seams) return std::nullopt;
        seams_ = *std::move(seams);
        const SeamRoute usual = route({});
        if (usual.cost == kNoRoute) return explainNoRoute();
        if (auto finding = explainCrossing(usual)) return finding;
        return explainDetour(usual);
    }

private:
    std::string nameOf(std::uint32_t node) const { return map_.world()(Graph::cellOf(node)); }
    std::string nameOf(const Seam& seam) const {
        return concat(describeSeam(seam.portal), " between faces ", nameOf(seam.first), " and ",
                      nameOf(seam.second));
    }
    double distanceBetween(std::uint32_t a, std::uint32_t b) const {
        return lengthOf(graph_.nodes()[a].at - graph_.nodes()[b].at);
    }

    static Finding findingAt(std::uint32_t face, std::string headline, std::string_view message,
                             std::string_view advice) {
        Finding finding;
        finding.kind = FindingKind::MeshSeam;
        finding.severity = Severity::Advice;
        finding.headline = std::move(headline);
        finding.message = concat(message, ' ', advice);
        finding.cell = Graph::cellOf(face);
        return finding;
    }

    /// The graph's steps that cross a seam: those between its faces, or into a node on its edge.
    std::vector<NodePair> stepsAcross(const Seam& seam) const {
        std::vector<NodePair> steps;
        for (const auto& [from, to] :
             {NodePair(seam.first, seam.second), NodePair(seam.second, seam.first)}) {
            for (const GraphEdge& edge : graph_.data().edgesFrom(from)) {
                if (edge.to == to) steps.emplace_back(from, to);
                if (!faces_[edge.to].empty()) continue;
                const auto onward = graph_.data().edgesFrom(edge.to);
                if (std::ranges::count(onward, to, &GraphEdge::to) == 0) continue;
                for (const GraphEdge& out : onward) steps.emplace_back(edge.to, out.to);
            }
        }
        return steps;
    }

    /// Opens each seam that is not joined, and for which `costOf` has a cost.
    SeamChanges opening(const std::function<double(const Seam&)>& costOf) const {
        SeamChanges changes;
        for (const Seam& seam : seams_) {
            // Sides that overlap may be the two borders of one narrow passage.
            if (seam.portal.gap < -seam.portal.slack) continue;
            const double cost = costOf(seam);
            if (cost == kNoRoute || !stepsAcross(seam).empty()) continue;
            changes.opened.insert({{seam.first, {&seam, cost}}, {seam.second, {&seam, cost}}});
        }
        return changes;
    }

    SeamRoute route(const SeamChanges& changes) const {
        struct Arrival {
            double cost = kNoRoute;
            std::uint32_t from = 0;
            const Seam* seam = nullptr;
        };
        std::vector<Arrival> arrivals(faces_.size());
        using Waiting = std::pair<double, std::uint32_t>;
        std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> open;
        const auto offer = [&](std::uint32_t node, const Arrival& arrival) {
            if (arrival.cost >= arrivals[node].cost || !map_.grid->isFree(Graph::cellOf(node)))
                return;
            arrivals[node] = arrival;
            open.emplace(arrival.cost, node);
        };
        ArcBuffer buffer;
        for (offer(start_, {0, start_}); !open.empty() && open.top().second != goal_;) {
            if (progress_.isCanceled()) return {};
            const auto [cost, node] = open.top();
            open.pop();
            if (cost > arrivals[node].cost) continue;
            for (const Arc& arc : map_.ground->edgesFrom(nodeNumbered(node), buffer))
                if (const auto to = static_cast<std::uint32_t>(arc.node);
                    !changes.closed.contains({node, to}))
                    offer(to, {cost + map_.scale.toCost(arc.cost), node});
            for (auto [at, end] = changes.opened.equal_range(node); at != end; ++at) {
                const auto [seam, price] = at->second;
                offer(seam->first == node ? seam->second : seam->first, {cost + price, node, seam});
            }
        }
        SeamRoute found;
        found.cost = arrivals[goal_].cost;
        for (std::uint32_t node = goal_; found.cost != kNoRoute && node != start_;
             node = arrivals[node].from) {
            found.steps.emplace_back(arrivals[node].from, node);
            if (arrivals[node].seam != nullptr) found.seams.push_back(arrivals[node].seam);
        }
        std::ranges::reverse(found.seams);
        return found;
    }

    std::optional<Finding> explainNoRoute() const {
        const StackedMeshes stacked = findStackedMeshes(faces_, seams_);
        if (!faces_[start_].empty() && !faces_[goal_].empty() &&
            stacked.meshOf(start_) != stacked.meshOf(goal_))
            return findingAt(goal_, "The start and the goal are on different meshes",
                             "Two meshes lie on each other, as when Unity exports that of every "
                             "agent type. No path leads from one to the other.",
                             "Choose both faces on one mesh, or export one agent type.");
        // The price makes the route take the fewest seams, and of those the slightest.
        const SeamRoute across = route(opening([&](const Seam& seam) {
            return stacked.separates(seam) ? kNoRoute
                                           : 1e9 * (side_ + seam.portal.gap + seam.portal.step);
        }));
        if (across.seams.empty()) return std::nullopt;
        const Seam& seam = *across.seams.front();
        return findingAt(
            seam.first, "A seam keeps the goal out of reach",
            concat("There would be a path across ", nameOf(seam), ", which are not joined",
                   across.seams.size() > 1
                       ? concat(", and across ", countOf(across.seams.size() - 1, "more seam"))
                       : "",
                   '.'),
            adviseOnOpenSeams(across.seams));
    }

    std::optional<Finding> explainCrossing(const SeamRoute& usual) const {
        std::set<NodePair> sharingAnEdge;
        for (const Seam& seam : seams_)
            if (seam.portal.isSharedEdge()) sharingAnEdge.emplace(seam.first, seam.second);
        const std::set<NodePair> taken(usual.steps.begin(), usual.steps.end());
        SeamChanges changes;
        std::vector<const Seam*> crossed;
        for (const Seam& seam : seams_) {
            if (sharingAnEdge.contains({seam.first, seam.second})) continue;
            for (const NodePair& step : stepsAcross(seam)) {
                changes.closed.insert(step);
                if (taken.contains(step)) crossed.push_back(&seam);
            }
        }
        const double without = crossed.empty() ? usual.cost : route(changes).cost;
        if (without <= kDecidingFactor * usual.cost) return std::nullopt;
        const Seam& worst = *std::ranges::max(crossed, {}, [](const Seam* seam) {
            return std::abs(seam->portal.gap) + seam->portal.step;
        });
        return findingAt(worst.first, "The path depends on a seam",
                         concat("It crosses ", nameOf(worst), ". Across shared edges alone, ",
                                without == kNoRoute
                                    ? "there is no path"
                                    : concat("it would cost ", without, " instead of ", usual.cost),
                                '.'),
                         "Check that your engine crosses there. Detour does at the border of a "
                         "tile, within its climb. Godot 4 does only between two regions: see " +
                             flagAdvice("--join godot, or ") + "Join under The map.");
    }

    std::optional<Finding> explainDetour(const SeamRoute& usual) const {
        double length = 0;
        for (const auto& [from, to] : usual.steps) length += distanceBetween(from, to);
        if (length == 0) return std::nullopt;
        const StackedMeshes stacked = findStackedMeshes(faces_, seams_);
        const SeamRoute across = route(opening([&](const Seam& seam) {
            const bool isFlaw = !seam.portal.isSharedEdge() &&
                                seam.portal.step <= kHighestFlaw * side_ &&
                                !stacked.separates(seam);
            return isFlaw ? usual.cost / length * distanceBetween(seam.first, seam.second)
                          : kNoRoute;
        }));
        if (across.seams.empty() || kDecidingFactor * across.cost >= usual.cost)
            return std::nullopt;
        const Seam& seam = *across.seams.front();
        return findingAt(seam.first, "A seam makes the path longer",
                         concat("The path goes around ", nameOf(seam),
                                ", which are not joined. It costs ", usual.cost,
                                ", and would cost about ", across.cost,
                                across.seams.size() > 1
                                    ? concat(" across that and ",
                                             countOf(across.seams.size() - 1, "more seam"), '.')
                                    : " across it."),
                         adviseOnOpenSeams(across.seams));
    }

    const Prepared& map_;
    const Graph& graph_;
    const Progress& progress_;
    std::uint32_t start_;
    std::uint32_t goal_;
    /// One for each node. It is empty if the node is no face.
    std::vector<MeshFace> faces_;
    std::vector<Seam> seams_;
    /// The median side.
    double side_ = 0;
};

} // namespace

std::optional<Finding> findDecidingSeam(const Prepared& map, Query query,
                                        const Progress& progress) {
    auto mesh = GraphMesh::of(map);
    if (!mesh || !map.grid->isFree(query.start) || !map.grid->isFree(query.goal))
        return std::nullopt;
    return SeamInquiry(map, query, progress).run(*mesh);
}

} // namespace pathscope::detail
