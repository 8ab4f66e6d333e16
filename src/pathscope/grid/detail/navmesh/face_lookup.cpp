#include "pathscope/grid/detail/navmesh/face_lookup.hpp"

#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include <algorithm>
#include <cmath>
#include <limits>

namespace pathscope::detail {

namespace {

FlatPoint nearestOnSegment(FlatPoint point, FlatPoint from, FlatPoint to) {
    const FlatPoint along = to - from;
    const double share = along.dot(along) > 0 ? along.dot(point - from) / along.dot(along) : 0;
    return from + along * std::clamp(share, 0.0, 1.0);
}

/// A unit's position is often well above its floor, so height counts for less.
double remotenessOf(const FaceLookup::NearFace& face) {
    return FlatPoint{face.distance, face.heightGap / 2}.length();
}

} // namespace

const FaceLookup& FaceLookup::of(const Graph& graph, UpAxis up) {
    const GraphData& data = graph.data();
    const std::scoped_lock lock(data.faceLookupMutex);
    auto& lookup = data.faceLookups[static_cast<std::size_t>(up)];
    if (!lookup) lookup = std::make_shared<FaceLookup>(data, up);
    return *lookup;
}

FaceLookup::FaceLookup(const GraphData& graph, UpAxis up) : graph_(&graph), up_(up) {
    std::vector<FlatBox> boxes;
    std::vector<double> sides;
    for (std::uint32_t node = 0; node < graph.nodes.size(); ++node) {
        const std::vector<GraphPoint>& polygon = graph.nodes[node].polygon;
        if (polygon.empty()) continue;
        FlatPoint before = MeshPoint::of(polygon.back(), up).flat;
        FlatBox box = FlatBox::around(before);
        for (const GraphPoint& corner : polygon) {
            const FlatPoint point = MeshPoint::of(corner, up).flat;
            box = box.joined(FlatBox::around(point));
            sides.push_back((point - before).length());
            before = point;
        }
        nodes_.push_back(node);
        boxes.push_back(box);
    }
    if (boxes.empty()) return;
    tree_ = BoxTree(boxes);
    const auto median = sides.begin() + std::ssize(sides) / 2;
    std::ranges::nth_element(sides, median);
    typicalSide_ = *median;
    const GraphPoint size = graph.high - graph.low;
    slack_ = std::max(1e-9, 1e-4 * std::max({size.x, size.y, size.z}));
}

FaceLookup::NearFace FaceLookup::measure(std::size_t node, MeshPoint point) const {
    const std::vector<GraphPoint>& polygon = graph_->nodes[node].polygon;
    MeshPoint before = MeshPoint::of(polygon.back(), up_);
    NearFace face{node, before.flat, (before.flat - point.flat).length(), 0};
    double lowest = before.height;
    double highest = before.height;
    bool isInside = false;
    for (const GraphPoint& corner : polygon) {
        const MeshPoint next = MeshPoint::of(corner, up_);
        const FlatPoint a = before.flat;
        const FlatPoint b = next.flat;
        if ((a.y > point.flat.y) != (b.y > point.flat.y) &&
            ((b - a).cross(point.flat - a) > 0) == (b.y > point.flat.y))
            isInside = !isInside;
        const FlatPoint nearest = nearestOnSegment(point.flat, a, b);
        if (const double distance = (nearest - point.flat).length(); distance < face.distance)
            face = {node, nearest, distance, 0};
        lowest = std::min(lowest, next.height);
        highest = std::max(highest, next.height);
        before = next;
    }
    if (isInside) face = {node, point.flat, 0, 0};
    if (!std::isnan(point.height))
        face.heightGap = std::max({0.0, lowest - point.height, point.height - highest});
    return face;
}

std::vector<FaceLookup::NearFace> FaceLookup::facesAt(MeshPoint point, double margin) const {
    // The box around the point grows until it holds a face that nothing outside it can beat.
    std::vector<NearFace> faces;
    for (double reach = slack_; !nodes_.empty() && std::isfinite(reach);) {
        faces.clear();
        tree_.forEachIn(FlatBox::around(point.flat).grown(reach + margin), [&](std::size_t box) {
            faces.push_back(measure(nodes_[box], point));
            return true;
        });
        const double least =
            faces.empty() ? 4 * reach : remotenessOf(std::ranges::min(faces, {}, remotenessOf));
        if (least <= reach) break;
        reach = least;
    }
    if (faces.empty()) return faces;
    std::ranges::sort(
        faces, {}, [](const NearFace& face) { return std::pair(remotenessOf(face), face.node); });
    std::erase_if(faces, [most = faces.front().distance + margin](const NearFace& face) {
        return face.distance > most;
    });
    return faces;
}

bool FaceLookup::touches(std::size_t node, FlatPoint from, FlatPoint to) const {
    const std::vector<GraphPoint>& polygon = graph_->nodes[node].polygon;
    if (polygon.empty()) return false;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const FlatPoint a = MeshPoint::of(polygon[i], up_).flat;
        const FlatPoint b = MeshPoint::of(polygon[(i + 1) % polygon.size()], up_).flat;
        const bool crossesSide = (b - a).cross(from - a) * (b - a).cross(to - a) < 0 &&
                                 (to - from).cross(a - from) * (to - from).cross(b - from) < 0;
        if (crossesSide || (nearestOnSegment(a, from, to) - a).length() <= slack_) return true;
    }
    return measure(node, {from}).distance <= slack_ || measure(node, {to}).distance <= slack_;
}

} // namespace pathscope::detail
