#pragma once

#include "pathscope/grid/detail/editing/reshape.hpp"
#include "pathscope/grid/detail/navmesh/flat_point.hpp"

#include <memory>

namespace pathscope::detail {

/// Pixels of four bytes each: red, green, blue and alpha. The top row comes first.
struct Bitmap {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;
};

/// The first three of a pixel's bytes, as 0xRRGGBB.
constexpr std::uint32_t packedColor(const std::uint8_t* rgba) {
    return std::uint32_t{rgba[0]} << 16U | std::uint32_t{rgba[1]} << 8U | rgba[2];
}

/// The unit square that holds a point. A point that is very far away, or not a number, is brought
/// nearer.
inline Cell cellUnder(FlatPoint point) {
    const auto index = [](double position) {
        constexpr double kFarthest = 6e8;
        return static_cast<int>(position > -kFarthest ? std::floor(std::min(position, kFarthest))
                                                      : -kFarthest);
    };
    return {index(point.x), index(point.y)};
}

/// Carries the points of one plane into another, keeping lines straight and parallel.
struct Placement {
    /// Where 0,0 goes, and what steps of 1 in x and in y become.
    FlatPoint origin = {};
    FlatPoint xStep = {1, 0};
    FlatPoint yStep = {0, 1};

    constexpr FlatPoint along(FlatPoint offset) const {
        return xStep * offset.x + yStep * offset.y;
    }
    constexpr FlatPoint operator()(FlatPoint point) const { return origin + along(point); }
    /// The placement that applies `first`, and then this one.
    constexpr Placement after(const Placement& first) const {
        return {(*this)(first.origin), along(first.xStep), along(first.yStep)};
    }
    /// Whether the plane is squeezed into a line, so that there is no inverse.
    bool isFlat() const { return !std::isnormal(xStep.cross(yStep)); }
    constexpr Placement inverse() const {
        const double area = xStep.cross(yStep);
        const Placement back{{},
                             FlatPoint{yStep.y, -xStep.y} * (1 / area),
                             FlatPoint{-yStep.x, xStep.x} * (1 / area)};
        return {back.along(origin) * -1, back.xStep, back.yStep};
    }
    static constexpr Placement shift(FlatPoint by) { return {by}; }
    static constexpr Placement scale(double x, double y) { return {{}, {x, 0}, {0, y}}; }
    /// Mirrors the square from 0,0 to 1,1 onto itself.
    static constexpr Placement mirror(bool inX, bool inY) {
        return {{inX ? 1.0 : 0, inY ? 1.0 : 0}, {inX ? -1.0 : 1, 0}, {0, inY ? -1.0 : 1}};
    }
};

/// The level as its game shows it.
struct LevelArt {
    /// Null if the level has no art.
    std::shared_ptr<const Bitmap> bitmap;
    /// From the grid's columns and rows to the bitmap's pixels.
    Placement cellsToPixels;

    void reorient(Reorientation how, int gridHeight) {
        if (how == Reorientation::Transpose) std::swap(cellsToPixels.xStep, cellsToPixels.yStep);
        if (how == Reorientation::FlipY)
            cellsToPixels = cellsToPixels.after({{0, 1.0 * gridHeight}, {1, 0}, {0, -1}});
    }
};

} // namespace pathscope::detail
