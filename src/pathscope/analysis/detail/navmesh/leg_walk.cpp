#include "pathscope/analysis/detail/navmesh/leg_walk.hpp"

#include <algorithm>
#include <unordered_set>

namespace pathscope::detail {

namespace {

/// A part of a leg, as shares of its length.
struct Stretch {
    double from = 0;
    double to = 1;

    bool isEmpty() const { return from > to; }
};

class LegWalker {
public:
    LegWalker(GraphMesh& mesh, const MeshPlace& from, const MeshPlace& to)
        : mesh_(mesh), from_(from), to_(to), tolerance_(toleranceOf(mesh)) {}

    LegWalk run() && {
        LegWalk walk{LegWalk::Outcome::LeavesMesh, 0, from_.faces.front()};
        for (const NodeId face : from_.faces) enter(face, stretchOn(face).to);
        // Links are tried only where walking gets no further.
        for (std::size_t next = 0, linked = 0; linked < reached_.size();) {
            if (next == reached_.size()) {
                followLinks(reached_[linked++].face);
                continue;
            }
            const Reached here = reached_[next++];
            if (std::ranges::count(to_.faces, here.face) > 0)
                return {linked > 0 ? LegWalk::Outcome::TakesLink : LegWalk::Outcome::Arrives, 1,
                        here.face};
            if (here.share >= walk.share) walk = {walk.outcome, here.share, here.face};
            followPortals(here);
        }
        if (walk.share >= 1) return {LegWalk::Outcome::EndsOnOtherFloor, 1, walk.face};
        nameObstacle(walk);
        return walk;
    }

private:
    struct Reached {
        NodeId face;
        double share;
    };

    const Graph& graph() const { return *mesh_.map().grid->graph(); }
    MeshFace outlineOf(NodeId node) const {
        return faceOf(graph().nodes()[indexOf(node)].polygon, mesh_.up());
    }

    Stretch stretchOnConvex(const MeshFace& face) const {
        Stretch stretch;
        for (std::size_t index = 0; index < face.size(); ++index) {
            const FaceSide side = FaceSide::of(face, index);
            const auto depthOf = [&](const MeshPlace& place) {
                return (side.to.flat - side.from.flat).cross(place.point.flat - side.from.flat) +
                       tolerance_ * side.length();
            };
            const double first = depthOf(from_);
            const double last = depthOf(to_);
            if (first < 0 && last < 0) return {1, 0};
            if (first < 0) stretch.from = std::max(stretch.from, first / (first - last));
            if (last < 0) stretch.to = std::min(stretch.to, first / (first - last));
        }
        return stretch;
    }

    /// On a concave face, this is from where the leg first enters to where it last leaves.
    Stretch stretchOn(NodeId node) {
        if (const MeshFace& face = mesh_.faceAt(node); !face.empty()) return stretchOnConvex(face);
        Stretch whole{1, 0};
        MeshFace outline = outlineOf(node);
        if (outline.empty() || outline.size() > kMaxFaceCorners)
            return outline.empty() ? whole : Stretch{};
        for (const MeshFace& triangle : cutIntoTriangles(std::move(outline)))
            if (const Stretch part = stretchOnConvex(triangle); !part.isEmpty())
                whole = {std::min(whole.from, part.from), std::max(whole.to, part.to)};
        return whole;
    }

    void enter(NodeId face, double share) {
        if (seen_.insert(face).second) reached_.push_back({face, share});
    }

    void followPortals(Reached here) {
        for (const GraphMesh::Exit& exit : mesh_.exitsOf(here.face))
            if (const Stretch stretch = stretchOn(exit.into);
                !stretch.isEmpty() && stretch.from <= here.share)
                enter(exit.into, stretch.to);
    }

    /// A link is an edge that crosses no portal. It may lead through nodes that have no polygon.
    void followLinks(NodeId face) {
        constexpr std::size_t kMostNodes = 16;
        std::vector<NodeId> nodes{face};
        ArcBuffer buffer;
        for (std::size_t index = 0; index < std::min(nodes.size(), kMostNodes); ++index)
            for (const Arc& arc : mesh_.map().ground->edgesFrom(nodes[index], buffer)) {
                const bool isPortal =
                    mesh_.facesAround(arc.node).size() == 2 ||
                    std::ranges::count(mesh_.exitsOf(face), arc.node, &GraphMesh::Exit::into) > 0;
                if (isPortal || std::ranges::count(nodes, arc.node) > 0) continue;
                if (outlineOf(arc.node).empty())
                    nodes.push_back(arc.node);
                else if (const Stretch stretch = stretchOn(arc.node); !stretch.isEmpty())
                    enter(arc.node, stretch.to);
            }
    }

    /// Looks for a face just beyond the end of the walk that touches one of those walked.
    void nameObstacle(LegWalk& walk) {
        const MeshPoint end = from_.point.toward(to_.point, walk.share);
        const World world = mesh_.map().world();
        for (const FaceLookup::NearFace& near : mesh_.lookup().facesAt(end, 2 * tolerance_)) {
            const NodeId beyond = nodeNumbered(near.node);
            const Stretch stretch = stretchOn(beyond);
            if (stretch.isEmpty() || stretch.from > walk.share || stretch.to <= walk.share)
                continue;
            for (const Reached& here : reached_) {
                const auto portal = portalBetween(mesh_.faceAt(here.face), mesh_.faceAt(beyond));
                if (!portal || here.share < stretch.from) continue;
                const Cell a = Graph::cellOf(indexOf(here.face));
                const Cell b = Graph::cellOf(near.node);
                const bool isSeam = !portal->isSharedEdge() && !world.areNeighbors(a, b) &&
                                    !world.areNeighbors(b, a);
                walk = {isSeam ? LegWalk::Outcome::MeetsSeam : LegWalk::Outcome::MeetsClosedFace,
                        walk.share, here.face, beyond};
                if (isSeam) return;
            }
        }
    }

    GraphMesh& mesh_;
    const MeshPlace& from_;
    const MeshPlace& to_;
    double tolerance_;
    std::vector<Reached> reached_;
    std::unordered_set<NodeId> seen_;
};

} // namespace

double toleranceOf(const GraphMesh& mesh) {
    return std::max(mesh.lookup().slack(), 0.01 * mesh.lookup().typicalSide());
}

LegWalk walkLeg(GraphMesh& mesh, const MeshPlace& from, const MeshPlace& to) {
    return from.faces.empty() ? LegWalk{} : LegWalker(mesh, from, to).run();
}

} // namespace pathscope::detail
