#include "pathscope/grid/detail/navmesh/point_tree.hpp"

#include "pathscope/base/detail/background.hpp"
#include <algorithm>
#include <span>
#include <utility>

namespace pathscope::detail {

namespace {

bool passesNear(const Triple& from, const Triple& to, const Triple& reach, const Triple& low,
                const Triple& high) {
    double enters = 0;
    double leaves = 1;
    for (std::size_t axis = 0; axis < from.size(); ++axis) {
        const double run = to[axis] - from[axis];
        const double least = low[axis] - reach[axis] - from[axis];
        const double most = high[axis] + reach[axis] - from[axis];
        if (least > std::max(run, 0.0) || most < std::min(run, 0.0)) return false;
        if (run == 0) continue;
        enters = std::max(enters, (run > 0 ? least : most) / run);
        leaves = std::min(leaves, (run > 0 ? most : least) / run);
    }
    return enters <= leaves;
}

} // namespace

PointTree::PointTree(std::vector<Point> points) : points_(std::move(points)) {
    branches_.push_back({0, points_.size()});
    for (std::size_t index = 0; index < branches_.size(); ++index) divide(index);
}

void PointTree::divide(std::size_t index) {
    Branch& branch = branches_[index];
    const std::size_t first = branch.first;
    const std::span<Point> points = std::span(points_).subspan(first, branch.count);
    if (points.empty()) return;
    std::size_t widest = 0;
    for (std::size_t axis = 0; axis < branch.low.size(); ++axis) {
        const auto [least, most] =
            std::ranges::minmax(points, {}, [axis](const Point& point) { return point.at[axis]; });
        branch.low[axis] = least.at[axis];
        branch.high[axis] = most.at[axis];
        if (most.at[axis] - least.at[axis] > branch.high[widest] - branch.low[widest])
            widest = axis;
    }
    if (points.size() <= 8) return;
    std::ranges::nth_element(points, points.begin() + std::ssize(points) / 2, {},
                             [widest](const Point& point) { return point.at[widest]; });
    branch.children = branches_.size();
    branches_.push_back({first, points.size() / 2});
    branches_.push_back({first + points.size() / 2, points.size() - points.size() / 2});
}

void PointTree::findNear(MeshPoint from, MeshPoint to, const Triple& reach,
                         std::vector<std::uint32_t>& found) {
    const auto isNear = [&](const Triple& low, const Triple& high) {
        return passesNear(tripleOf(from), tripleOf(to), reach, low, high);
    };
    found.clear();
    for (waiting_.assign(1, 0); !waiting_.empty();) {
        if (++work_ % 4096 == 0) allowPause();
        const Branch& branch = branches_[waiting_.back()];
        waiting_.pop_back();
        if (!isNear(branch.low, branch.high)) continue;
        if (branch.children != 0) {
            waiting_.insert(waiting_.end(), {branch.children, branch.children + 1});
            continue;
        }
        for (const Point& point : std::span(points_).subspan(branch.first, branch.count))
            if (isNear(point.at, point.at)) found.push_back(point.owner);
    }
    work_ += found.size();
}

} // namespace pathscope::detail
