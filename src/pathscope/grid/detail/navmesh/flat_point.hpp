#pragma once

#include "pathscope/grid/graph.hpp"
#include <algorithm>
#include <cmath>

namespace pathscope::detail {

/// A position or an offset as it is seen from above.
struct FlatPoint {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(FlatPoint, FlatPoint) = default;
    friend constexpr FlatPoint operator+(FlatPoint a, FlatPoint b) {
        return {a.x + b.x, a.y + b.y};
    }
    friend constexpr FlatPoint operator-(FlatPoint a, FlatPoint b) {
        return {a.x - b.x, a.y - b.y};
    }
    friend constexpr FlatPoint operator*(FlatPoint a, double factor) {
        return {a.x * factor, a.y * factor};
    }

    constexpr double dot(FlatPoint other) const { return x * other.x + y * other.y; }
    /// Positive if `other` points to the left of this offset.
    constexpr double cross(FlatPoint other) const { return x * other.y - y * other.x; }
    /// The offset after a quarter turn.
    constexpr FlatPoint turned() const { return {-y, x}; }
    double length() const { return std::sqrt(dot(*this)); }
};

struct FlatBox {
    FlatPoint min;
    FlatPoint max;

    constexpr bool contains(FlatPoint point) const {
        return point.x >= min.x && point.y >= min.y && point.x < max.x && point.y < max.y;
    }
    constexpr bool overlaps(FlatBox other) const {
        return min.x <= other.max.x && min.y <= other.max.y && other.min.x <= max.x &&
               other.min.y <= max.y;
    }
    constexpr FlatBox joined(FlatBox other) const {
        return {{std::min(min.x, other.min.x), std::min(min.y, other.min.y)},
                {std::max(max.x, other.max.x), std::max(max.y, other.max.y)}};
    }
    constexpr FlatBox grown(double by) const {
        return {min - FlatPoint{by, by}, max + FlatPoint{by, by}};
    }
    static constexpr FlatBox around(FlatPoint point) { return {point, point}; }
};

/// A point as a place on the ground and a height above it.
struct MeshPoint {
    FlatPoint flat;
    double height = 0;

    static constexpr MeshPoint of(GraphPoint point, UpAxis up) {
        if (up == UpAxis::X) return {{point.y, point.z}, point.x};
        return up == UpAxis::Y ? MeshPoint{{point.x, point.z}, point.y}
                               : MeshPoint{{point.x, point.y}, point.z};
    }
    constexpr GraphPoint inSpace(UpAxis up) const {
        if (up == UpAxis::X) return {height, flat.x, flat.y};
        return up == UpAxis::Y ? GraphPoint{flat.x, height, flat.y}
                               : GraphPoint{flat.x, flat.y, height};
    }
    /// The point that lies this share of the way to another.
    constexpr MeshPoint toward(MeshPoint other, double share) const {
        return {flat + (other.flat - flat) * share, height + (other.height - height) * share};
    }
};

constexpr char letterOf(UpAxis axis) { return "XYZ"[static_cast<int>(axis)]; }

} // namespace pathscope::detail
