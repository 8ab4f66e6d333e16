#include "pathscope/overlay/detail/canvas/edge_sketch.hpp"

#include "pathscope/search/detail/spaces/placed_edges.hpp"
#include <algorithm>
#include <iterator>
#include <utility>

namespace pathscope::detail {

namespace {

/// The steps that the edges of one run change, and what is left of each.
class ChangedSteps {
public:
    ChangedSteps(const GridData& grid, const SearchOptions& options,
                 std::span<const PlacedEdge> edges)
        : grid_(grid), options_(options) {
        for (const PlacedEdge& edge : edges) costs_[stepKey(edge.from, edge.to)] = edge.cost;
    }

    std::optional<EdgeMark> markBetween(const MapView& map, Cell a, Cell b) const {
        if (!isOpen(a, b)) std::swap(a, b);
        EdgeMark mark{a,
                      b,
                      EdgeLook::Link,
                      !isOpen(b, a),
                      costOf(a, b),
                      costOf(b, a),
                      !grid_.isFree(a) || !grid_.isFree(b)};
        if (!isUsual(a, b) && !isUsual(b, a))
            return isOpen(a, b) ? std::optional(mark) : std::nullopt;
        if (!mark.cost && !mark.costBack && followsFromWalls(a, b) && followsFromWalls(b, a))
            return std::nullopt;
        if (isOpen(a, b))
            mark.look = mark.isOneWay ? EdgeLook::OneWay : EdgeLook::Repriced;
        else
            mark.look = borderBetween(map, a, b) ? EdgeLook::ThinWall : EdgeLook::Blocked;
        return mark;
    }

private:
    bool isUsual(Cell from, Cell to) const { return isUsualStep(grid_, options_, from, to); }
    std::optional<double> costOf(Cell from, Cell to) const {
        const auto found = costs_.find(stepKey(from, to));
        return found == costs_.end() ? std::nullopt : found->second;
    }
    bool isBlocked(Cell from, Cell to) const {
        return costs_.contains(stepKey(from, to)) && !costOf(from, to);
    }
    bool isOpen(Cell from, Cell to) const {
        return costOf(from, to) || (!isBlocked(from, to) && isUsual(from, to));
    }
    /// Whether a step is a diagonal that is either open, or blocked along with a border that it
    /// touches.
    bool followsFromWalls(Cell from, Cell to) const {
        if (!worldOn(grid_, options_).hasSquares() || from.x == to.x || from.y == to.y)
            return false;
        return !isBlocked(from, to) ||
               std::ranges::any_of(stepsCrossedBy(from, to),
                                   [this](Query step) { return isBlocked(step.start, step.goal); });
    }

    const GridData& grid_;
    const SearchOptions& options_;
    std::map<StepKey, std::optional<double>> costs_;
};

StepKey unorderedKey(Cell a, Cell b) { return std::min(stepKey(a, b), stepKey(b, a)); }

} // namespace

std::optional<MapSegment> borderBetween(const MapView& map, Cell a, Cell b) {
    if (map.isGraph()) return std::nullopt;
    std::vector<MapPoint> corners;
    map.outlineOf(a, corners);
    const MapPoint between = MapSegment{map.centerOf(a), map.centerOf(b)}.middle();
    for (std::size_t i = 0; i < corners.size(); ++i)
        if (const MapSegment side{corners[i], corners[(i + 1) % corners.size()]};
            (side.middle() - between).length() < 0.01)
            return side;
    return std::nullopt;
}

std::vector<MapPoint> arcBetween(const MapView& map, Cell from, Cell to) {
    const MapSegment chord{map.centerOf(from), map.centerOf(to)};
    // The arc bends upward, or to the right if it is upright.
    MapPoint bulge = (chord.to - chord.from).turned() * 0.14;
    if (bulge.y > 0 || (bulge.y == 0 && bulge.x < 0)) bulge = bulge * -1;
    constexpr int kPieces = 32;
    std::vector<MapPoint> points;
    for (int piece = 0; piece <= kPieces; ++piece) {
        const double share = 1.0 * piece / kPieces;
        points.push_back(chord.from + (chord.to - chord.from) * share +
                         bulge * (4 * share * (1 - share)));
    }
    return points;
}

EdgeSketch::EdgeSketch(std::shared_ptr<const MapView> map, const GridData& grid,
                       const SearchOptions& options)
    : map_(std::move(map)) {
    const auto edges = placeEdges(grid, options);
    if (!edges) return;
    const ChangedSteps steps(grid, options, *edges);
    for (const PlacedEdge& edge : *edges)
        if (find(edge.from, edge.to) == nullptr)
            if (const auto mark = steps.markBetween(*map_, edge.from, edge.to)) add(*mark);
    std::vector<MapBox> boxes;
    boxes.reserve(marks_.size());
    for (const EdgeMark& mark : marks_) {
        const MapBox ends = MapBox::around(map_->centerOf(mark.from))
                                .joined(MapBox::around(map_->centerOf(mark.to)));
        boxes.push_back(ends.grown(0.5 + 0.15 * (ends.max - ends.min).length()));
    }
    tree_ = BoxTree(boxes);
}

void EdgeSketch::add(const EdgeMark& mark) {
    positions_[unorderedKey(mark.from, mark.to)] = marks_.size();
    marks_.push_back(mark);
    looks_ |= 1U << static_cast<unsigned>(mark.look);
    hasClosed_ = hasClosed_ || (mark.isClosed && mark.look >= EdgeLook::OneWay);
}

const EdgeMark* EdgeSketch::find(Cell a, Cell b) const {
    const auto found = positions_.find(unorderedKey(a, b));
    return found == positions_.end() ? nullptr : &marks_[found->second];
}

std::vector<const EdgeMark*> EdgeSketch::marksIn(MapBox box, std::size_t limit) const {
    std::vector<const EdgeMark*> found;
    tree_.forEachIn(box, [&](std::size_t position) {
        found.push_back(&marks_[position]);
        return found.size() < limit;
    });
    return found;
}

double EdgeSketch::distanceTo(const EdgeMark& mark, MapPoint point) const {
    const MapSegment step{map_->centerOf(mark.from), map_->centerOf(mark.to)};
    if (mark.look != EdgeLook::Link) {
        if (map_->isGraph()) return step.distanceTo(point);
        return borderBetween(*map_, mark.from, mark.to)
            .value_or(MapSegment{step.middle(), step.middle()})
            .distanceTo(point);
    }
    const std::vector<MapPoint> arc = arcBetween(*map_, mark.from, mark.to);
    double least = (arc[0] - point).length();
    for (std::size_t i = 1; i < arc.size(); ++i)
        least = std::min(least, MapSegment{arc[i - 1], arc[i]}.distanceTo(point));
    return least;
}

const EdgeMark* EdgeSketch::markNear(MapPoint point, double reach) const {
    const EdgeMark* nearest = nullptr;
    for (const EdgeMark* mark : marksIn(MapBox::around(point).grown(reach), 2000)) {
        const double distance = distanceTo(*mark, point);
        if (distance > reach) continue;
        reach = distance;
        nearest = mark;
    }
    return nearest;
}

std::vector<MapPoint> EdgeSketch::lineThrough(std::span<const Cell> path) const {
    if (!has(EdgeLook::Link)) return map_->lineThrough(path);
    std::vector<MapPoint> line;
    std::size_t first = 0;
    for (std::size_t i = 1; i <= path.size(); ++i) {
        const EdgeMark* mark = i < path.size() ? find(path[i - 1], path[i]) : nullptr;
        if (i < path.size() && (mark == nullptr || mark->look != EdgeLook::Link)) continue;
        std::ranges::copy(map_->lineThrough(path.subspan(first, i - first)),
                          std::back_inserter(line));
        first = i;
        if (mark == nullptr) break;
        const std::vector<MapPoint> arc = arcBetween(*map_, path[i - 1], path[i]);
        line.insert(line.end(), arc.begin() + 1, arc.end() - 1);
    }
    return line;
}

} // namespace pathscope::detail
