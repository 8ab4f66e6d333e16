#include "pathscope/analysis/detail/navmesh/corridor_search.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <limits>
#include <optional>
#include <queue>
#include <unordered_map>
#include <utility>

namespace pathscope::detail {

namespace {

class CorridorSearch {
public:
    /// A weight above 1 finds a good corridor with fewer cones, and not always the best.
    CorridorSearch(GraphMesh& mesh, const CorridorQuery& query, double weight)
        : mesh_(mesh), query_(query), weight_(weight), goal_(query.goal.point.flat) {}

    CorridorAnswer run(const Progress& progress) && {
        roots_.push_back({query_.start.point.flat, 0});
        for (const NodeId face : query_.start.faces) {
            doors_.push_back({face, face, {}});
            push({lastIndexOf(doors_), 0, kNone, true}, (goal_ - roots_[0].at).length());
        }
        while (!open_.empty()) {
            if (progress.isCanceled() || cones_.size() > query_.mostCones) return {{}, false};
            const std::uint32_t index = open_.top().second;
            open_.pop();
            const Cone cone = cones_[index];
            const NodeId face = doors_[cone.door].into;
            if (std::ranges::count(query_.goal.faces, face) > 0 && sees(cone, goal_))
                return {corridorTo(index), true};
            const auto [first, end] = doorsOf(face);
            for (std::uint32_t door = first; door < end; ++door)
                if (doors_[door].into != doors_[cone.door].from) passThrough(cone, index, door);
        }
        return {};
    }

private:
    static constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

    /// The start, or a corner at which a path bends, with the length of the way to it.
    struct Root {
        FlatPoint at;
        double g;
    };
    /// A portal in one direction. The arrays hold its left end and then its right end.
    struct Door {
        NodeId from;
        NodeId into;
        Portal portal;
        std::array<std::optional<bool>, 2> isCorner = {};
        std::array<double, 2> leastG = {std::numeric_limits<double>::infinity(),
                                        std::numeric_limits<double>::infinity()};

        FlatPoint end(std::size_t side) const {
            return side == 0 ? portal.left.flat : portal.right.flat;
        }
        FlatPoint at(double share) const { return end(0) + (end(1) - end(0)) * share; }
    };
    /// What a root sees of a face through a stretch of a door.
    struct Cone {
        std::uint32_t door;
        std::uint32_t root;
        std::uint32_t parent;
        /// A root that lies in the doorway sees all of the face.
        bool seesAll;
        /// The ends of the stretch, as shares of the way from the door's left end to its right.
        double left = 0;
        double right = 1;
    };
    using DoorRange = std::pair<std::uint32_t, std::uint32_t>;
    using Entry = std::pair<double, std::uint32_t>;

    template <class Items> static std::uint32_t lastIndexOf(const Items& items) {
        return static_cast<std::uint32_t>(items.size() - 1);
    }

    DoorRange doorsOf(NodeId face) {
        const auto [place, isNew] = doorsByFace_.try_emplace(face);
        if (isNew) {
            place->second.first = lastIndexOf(doors_) + 1;
            for (const GraphMesh::Exit& exit : mesh_.exitsOf(face))
                if (exit.costPerLength <= query_.costPerLength)
                    doors_.push_back({face, exit.into, exit.portal});
            place->second.second = lastIndexOf(doors_) + 1;
        }
        return place->second;
    }

    /// The door out of a face that has one of its ends where `door` has its end on `side`.
    const Door* findDoorAt(NodeId face, std::size_t ownSide, const Door& door, std::size_t side) {
        const auto [first, end] = doorsOf(face);
        for (std::uint32_t index = first; index < end; ++index)
            if ((doors_[index].end(ownSide) - door.end(side)).length() <= door.portal.slack)
                return &doors_[index];
        return nullptr;
    }

    /// A shortest path never bends at a point that one can walk all around, in both directions.
    bool isCorner(const Door& door, std::size_t side) {
        constexpr int kMostFacesAround = 64;
        for (std::size_t hand = 0; hand < 2; ++hand) {
            const Door* next = findDoorAt(door.from, hand, door, side);
            for (int count = 0; next != nullptr && next->into != door.from; ++count)
                next =
                    count < kMostFacesAround ? findDoorAt(next->into, hand, door, side) : nullptr;
            if (next == nullptr) return true;
        }
        return false;
    }

    /// How far a point lies inside the cone's left and right rays. Outside, it is negative.
    std::array<double, 2> depthsOf(const Cone& cone, FlatPoint point) const {
        if (cone.seesAll) return {1, 1};
        const FlatPoint root = roots_[cone.root].at;
        const FlatPoint left = doors_[cone.door].at(cone.left) - root;
        const FlatPoint right = doors_[cone.door].at(cone.right) - root;
        return {(point - root).cross(left) / left.length(),
                right.cross(point - root) / right.length()};
    }

    bool sees(const Cone& cone, FlatPoint point) const {
        return std::ranges::min(depthsOf(cone, point)) >= -doors_[cone.door].portal.slack;
    }

    void passThrough(const Cone& cone, std::uint32_t parent, std::uint32_t doorIndex) {
        Door& door = doors_[doorIndex];
        const Root root = roots_[cone.root];
        const FlatPoint across = door.end(1) - door.end(0);
        const bool isEdgeOn =
            (root.at - door.end(0)).cross(across) <= 1e-3 * door.portal.slack * across.length();
        for (std::size_t side = 0; side < 2; ++side) {
            const double distance = (door.end(side) - root.at).length();
            const double g = root.g + distance;
            if (g >= door.leastG[side] || !sees(cone, door.end(side))) continue;
            if (!door.isCorner[side]) door.isCorner[side] = isCorner(door, side);
            if (!*door.isCorner[side]) continue;
            door.leastG[side] = g * (1 - 1e-12);
            roots_.push_back({door.end(side), g});
            push({doorIndex, lastIndexOf(roots_), parent, true}, (goal_ - door.end(side)).length());
        }
        if (isEdgeOn) return;

        Cone next{doorIndex, cone.root, parent, false};
        const std::array<double, 2> atLeft = depthsOf(cone, door.end(0));
        const std::array<double, 2> atRight = depthsOf(cone, door.end(1));
        for (std::size_t ray = 0; ray < 2; ++ray) {
            if (atLeft[ray] < 0 && atRight[ray] < 0) return;
            if (atLeft[ray] < 0)
                next.left = std::max(next.left, atLeft[ray] / (atLeft[ray] - atRight[ray]));
            if (atRight[ray] < 0)
                next.right = std::min(next.right, atLeft[ray] / (atLeft[ray] - atRight[ray]));
        }
        if (next.right - next.left > 1e-9)
            push(next, estimate(root.at, door.at(next.left), door.at(next.right)));
    }

    /// The length of the shortest line from the root through the stretch to the goal.
    double estimate(FlatPoint root, FlatPoint left, FlatPoint right) const {
        const FlatPoint across = right - left;
        FlatPoint goal = goal_;
        // A goal on the root's side of the stretch is as far as its mirror image.
        if (const double behind = (goal - left).cross(across); behind > 0)
            goal = goal + FlatPoint{-across.y, across.x} * (2 * behind / across.dot(across));
        if ((goal - root).cross(left - root) >= 0 && (right - root).cross(goal - root) >= 0)
            return (goal - root).length();
        return std::min((left - root).length() + (goal - left).length(),
                        (right - root).length() + (goal - right).length());
    }

    void push(const Cone& cone, double h) {
        const double g = roots_[cone.root].g;
        if (!(g + h < query_.lengthToBeat)) return;
        cones_.push_back(cone);
        open_.emplace(g + h + (weight_ - 1) * (goal_ - doors_[cone.door].at(cone.left)).length(),
                      lastIndexOf(cones_));
    }

    std::vector<NodeId> corridorTo(std::uint32_t cone) const {
        std::vector<NodeId> faces;
        for (; cone != kNone; cone = cones_[cone].parent)
            faces.push_back(doors_[cones_[cone].door].into);
        std::ranges::reverse(faces);
        return faces;
    }

    GraphMesh& mesh_;
    const CorridorQuery& query_;
    double weight_;
    FlatPoint goal_;
    /// A deque keeps references to the doors valid while more are found.
    std::deque<Door> doors_;
    std::unordered_map<NodeId, DoorRange> doorsByFace_;
    std::vector<Root> roots_;
    std::vector<Cone> cones_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

} // namespace

CorridorAnswer findShortestCorridor(GraphMesh& mesh, const CorridorQuery& query,
                                    const Progress& progress) {
    CorridorAnswer exact = CorridorSearch(mesh, query, 1).run(progress);
    if (exact.isCertain) return exact;
    return {CorridorSearch(mesh, query, 1.5).run(progress).faces, false};
}

} // namespace pathscope::detail
