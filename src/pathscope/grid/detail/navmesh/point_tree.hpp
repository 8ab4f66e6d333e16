#pragma once

#include "pathscope/grid/detail/navmesh/flat_point.hpp"
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace pathscope::detail {

/// A point's place on the ground and its height, as axes that can be counted through.
using Triple = std::array<double, 3>;

constexpr Triple tripleOf(MeshPoint point) { return {point.flat.x, point.flat.y, point.height}; }

/// A tree of boxes around points, which finds those that lie near a line segment.
class PointTree {
public:
    struct Point {
        Triple at;
        std::uint32_t owner;
    };
    explicit PointTree(std::vector<Point> points);

    /// Replaces `found` with the owners of the points that are within `reach` of the segment along
    /// every axis.
    void findNear(MeshPoint from, MeshPoint to, const Triple& reach,
                  std::vector<std::uint32_t>& found);
    /// Whether the searches have taken far more work than those of a real mesh do.
    bool isOverworked() const { return work_ > 1'000'000 + std::uint64_t{200} * points_.size(); }

private:
    struct Branch {
        std::size_t first;
        std::size_t count;
        /// The position of the first of two children, or 0 for a leaf.
        std::size_t children = 0;
        Triple low = {};
        Triple high = {};
    };

    void divide(std::size_t index);

    std::vector<Point> points_;
    std::vector<Branch> branches_;
    std::vector<std::size_t> waiting_;
    std::uint64_t work_ = 0;
};

} // namespace pathscope::detail
