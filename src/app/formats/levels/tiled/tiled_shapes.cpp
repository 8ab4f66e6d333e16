#include "app/formats/levels/tiled/tiled_shapes.hpp"

#include <numbers>

namespace pathscope::app {

bool TiledShape::contains(FlatPoint point) const {
    if (place.isFlat()) return false;
    if (corners.empty()) return (place.inverse()(point) - FlatPoint{0.5, 0.5}).length() < 0.5;
    // The nudge decides the borders the same way, whatever a rotation has rounded.
    point = point + FlatPoint{1e-6, 2e-6};
    bool isInside = false;
    FlatPoint from = place(corners.back());
    for (const FlatPoint corner : corners) {
        const FlatPoint to = place(corner);
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x))
            isInside = !isInside;
        from = to;
    }
    return isInside;
}

std::vector<FlatPoint> TiledShape::hull() const {
    std::vector<FlatPoint> points = corners.empty() ? square(place).corners : corners;
    for (FlatPoint& point : points) point = place(point);
    return points;
}

Placement placementOf(const ParsedJson& object) {
    const double angle = numberIn(object, "rotation") * std::numbers::pi / 180;
    return {{numberIn(object, "x"), numberIn(object, "y")},
            {std::cos(angle), std::sin(angle)},
            {-std::sin(angle), std::cos(angle)}};
}

std::optional<TiledShape> shapeOf(const ParsedJson& object) {
    const auto has = [&](const char* key) { return object.contains(key) && object[key] != false; };
    if (has("polygon") || has("polyline")) {
        TiledShape shape{placementOf(object), {}};
        for (const ParsedJson& corner : itemsOf(object[has("polygon") ? "polygon" : "polyline"]))
            shape.corners.push_back({numberIn(corner, "x"), numberIn(corner, "y")});
        if (shape.corners.size() < 3 ||
            (!has("polygon") && (shape.corners.front() - shape.corners.back()).length() > 0))
            return std::nullopt;
        return shape;
    }
    const FlatPoint size{numberIn(object, "width"), numberIn(object, "height")};
    if (has("point") || has("text") || size.x == 0 || size.y == 0) return std::nullopt;
    const Placement box = placementOf(object).after(Placement::scale(size.x, size.y));
    if (has("ellipse")) return TiledShape{box, {}};
    if (!has("capsule")) return TiledShape::square(box);

    constexpr int kCornersOfAnEnd = 32;
    const double radius = std::min(size.x, size.y) / 2;
    TiledShape capsule{placementOf(object), {}};
    for (int corner = 0; corner < 2 * kCornersOfAnEnd; ++corner) {
        const double angle = (corner + 0.5) * std::numbers::pi / kCornersOfAnEnd;
        const FlatPoint out{std::cos(angle), std::sin(angle)};
        capsule.corners.push_back(out * radius + FlatPoint{out.x < 0 ? radius : size.x - radius,
                                                           out.y < 0 ? radius : size.y - radius});
    }
    return capsule;
}

Placement flipsOf(std::uint32_t id) {
    const Placement diagonal = (id >> 29U & 1U) != 0 ? Placement{{}, {0, 1}, {1, 0}} : Placement{};
    return Placement::mirror((id >> 31U) != 0, (id >> 30U & 1U) != 0).after(diagonal);
}

} // namespace pathscope::app
