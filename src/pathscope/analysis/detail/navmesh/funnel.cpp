#include "pathscope/analysis/detail/navmesh/funnel.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <deque>
#include <utility>

namespace pathscope::detail {

namespace {

struct FunnelCorner {
    MeshPoint at;
    /// How many portals lie behind it, its own included.
    std::size_t portalsPassed;
};

/// The path as far as it is settled ends at the apex. From there one chain of corners leads to
/// the left end of the latest portal, and one to the right end.
class Funnel {
public:
    explicit Funnel(MeshPoint start) : settled_{{start, 0}} {}

    void addLeft(const FunnelCorner& corner, double slack) { add(corner, slack, left_, right_, 1); }
    void addRight(const FunnelCorner& corner, double slack) {
        add(corner, slack, right_, left_, -1);
    }

    std::vector<FunnelCorner> endAt(const FunnelCorner& goal, double slack) && {
        addLeft(goal, slack);
        settled_.insert(settled_.end(), left_.begin(), left_.end());
        // The goal takes the place of a corner on the same spot.
        if (settled_.size() > 1) settled_.pop_back();
        settled_.push_back(goal);
        return std::move(settled_);
    }

private:
    using Chain = std::deque<FunnelCorner>;

    FlatPoint apex() const { return settled_.back().at.flat; }

    static bool areInLine(FlatPoint a, FlatPoint b, double slack) {
        return std::abs(a.cross(b)) <= slack * std::max(a.length(), b.length());
    }

    /// `outward` is 1 for the left chain and -1 for the right. Meshes are full of corners that are
    /// in line, so those cases are decided by distance, and never by the sign of a rounding error.
    void add(const FunnelCorner& corner, double slack, Chain& own, Chain& other, double outward) {
        const FlatPoint point = corner.at.flat;
        if ((point - (own.empty() ? apex() : own.back().at.flat)).length() <= slack) return;
        for (; !own.empty(); own.pop_back()) {
            const FlatPoint from = own.size() > 1 ? own[own.size() - 2].at.flat : apex();
            const FlatPoint toLast = own.back().at.flat - from;
            const bool isOpposite =
                toLast.dot(point - from) < 0 && areInLine(toLast, point - from, slack);
            if (!isOpposite && outward * toLast.cross(point - from) > 0) break;
        }
        for (; own.empty() && !other.empty(); other.pop_front()) {
            const FlatPoint toFirst = other.front().at.flat - apex();
            const FlatPoint toPoint = point - apex();
            const bool isInLine = areInLine(toFirst, toPoint, slack);
            if (isInLine ? toFirst.dot(toPoint) < 0 : outward * toFirst.cross(toPoint) > 0) break;
            if (isInLine && toPoint.length() < toFirst.length()) {
                settled_.push_back(corner);
                return;
            }
            settled_.push_back(other.front());
        }
        own.push_back(corner);
    }

    std::vector<FunnelCorner> settled_;
    Chain left_;
    Chain right_;
};

/// The length of a straight line that takes the height of each portal where it crosses it.
double lengthOnGround(MeshPoint from, std::span<const Portal> crossed, MeshPoint to) {
    const FlatPoint line = to.flat - from.flat;
    double length = 0;
    double lastShare = 0;
    double lastHeight = from.height;
    const auto walkTo = [&](double share, double height) {
        length += FlatPoint{(share - lastShare) * line.length(), height - lastHeight}.length();
        lastShare = share;
        lastHeight = height;
    };
    for (const Portal& portal : crossed) {
        const FlatPoint across = portal.right.flat - portal.left.flat;
        const FlatPoint toLeft = portal.left.flat - from.flat;
        const double slant = line.cross(across);
        if (std::abs(slant) <= portal.slack * line.length()) continue;
        walkTo(std::clamp(toLeft.cross(across) / slant, lastShare, 1.0),
               portal.left.toward(portal.right, std::clamp(toLeft.cross(line) / slant, 0.0, 1.0))
                   .height);
    }
    walkTo(1, to.height);
    return length;
}

bool runsStraightThrough(FlatPoint before, FlatPoint corner, FlatPoint after) {
    const FlatPoint in = corner - before;
    const FlatPoint out = after - corner;
    return std::abs(in.cross(out)) <= 1e-9 * in.dot(out);
}

} // namespace

TautString pullString(MeshPoint start, std::span<const Portal> portals, MeshPoint goal) {
    Funnel funnel(start);
    for (std::size_t index = 0; index < portals.size(); ++index) {
        funnel.addLeft({portals[index].left, index + 1}, portals[index].slack);
        funnel.addRight({portals[index].right, index + 1}, portals[index].slack);
    }
    const std::vector<FunnelCorner> corners =
        std::move(funnel).endAt({goal, portals.size()}, portals.empty() ? 0 : portals.back().slack);

    TautString string{{start}};
    std::size_t passed = 0;
    for (std::size_t index = 1; index < corners.size(); ++index) {
        const MeshPoint from = corners[index - 1].at;
        const MeshPoint to = corners[index].at;
        const std::size_t crossed = std::max(corners[index].portalsPassed, passed) - passed;
        string.length += lengthOnGround(from, portals.subspan(passed, crossed), to);
        string.lengthFromAbove += (to.flat - from.flat).length();
        passed += crossed;
        if (index + 1 == corners.size() ||
            !runsStraightThrough(string.corners.back().flat, to.flat, corners[index + 1].at.flat))
            string.corners.push_back(to);
    }
    return string;
}

} // namespace pathscope::detail
