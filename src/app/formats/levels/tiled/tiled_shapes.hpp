#pragma once

#include "app/formats/json_input.hpp"
#include "pathscope/workbench/detail/scene/level_art.hpp"

namespace pathscope::app {

/// An area that an object covers: a polygon, or an ellipse.
struct TiledShape {
    /// Carries the shape's own plane into the one that the object lies in.
    Placement place;
    /// Without corners, the shape is the circle in the square from 0,0 to 1,1.
    std::vector<FlatPoint> corners;

    /// A point on the top or left border is inside, and one on the bottom or right is not.
    bool contains(FlatPoint point) const;
    /// Points whose bounds hold the whole shape.
    std::vector<FlatPoint> hull() const;
    TiledShape moved(const Placement& by) const { return {by.after(place), corners}; }
    static TiledShape square(const Placement& place) {
        return {place, {{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    }
};

/// An object's position and rotation.
Placement placementOf(const ParsedJson& object);
/// Nothing for a point, an open line or a text, which have no inside.
std::optional<TiledShape> shapeOf(const ParsedJson& object);
/// What the flips in a tile id do to the square from 0,0 to 1,1.
Placement flipsOf(std::uint32_t id);

} // namespace pathscope::app
