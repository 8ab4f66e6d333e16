#pragma once

#include "pathscope/grid/graph.hpp"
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
