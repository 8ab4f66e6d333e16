#include "pathscope/grid/detail/navmesh/mesh_face.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pathscope::detail {

namespace {

/// The share of a side's length by which a point may miss it.
constexpr double kSideSlack = 5e-4;
/// Engines keep coordinates in floats, which are off by up to this share of their size.
constexpr double kFloatError = 2.4e-7;

double turnAt(FlatPoint before, FlatPoint corner, FlatPoint after) {
    return (corner - before).cross(after - corner);
}

bool hasCrossingSides(const MeshFace& face) {
    const auto straddles = [](const FaceSide& a, const FaceSide& b) {
        return turnAt(a.from.flat, a.to.flat, b.from.flat) *
                   turnAt(a.from.flat, a.to.flat, b.to.flat) <
               0;
    };
    for (std::size_t i = 0; i < face.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
            if (straddles(FaceSide::of(face, i), FaceSide::of(face, j)) &&
                straddles(FaceSide::of(face, j), FaceSide::of(face, i)))
                return true;
    return false;
}

/// An ear is a triangle of three corners in a row that holds no other part of the outline.
bool isEar(const MeshFace& face, const MeshFace& triangle) {
    const FlatPoint a = triangle[0].flat;
    const FlatPoint b = triangle[1].flat;
    const FlatPoint c = triangle[2].flat;
    return turnAt(a, b, c) > 0 && std::ranges::none_of(face, [&](const MeshPoint& corner) {
               const FlatPoint p = corner.flat;
               return turnAt(c, a, p) >= 0 && turnAt(a, b, p) >= 0 && turnAt(b, c, p) >= 0 &&
                      std::min({(p - a).length(), (p - b).length(), (p - c).length()}) > 0;
           });
}

} // namespace

void GroundCover::add(std::span<const GraphPoint> polygon) {
    std::array<double, 3> normal{};
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        const GraphPoint a = polygon[i - 1] - polygon[0];
        const GraphPoint b = polygon[i] - polygon[0];
        normal[0] += a.y * b.z - a.z * b.y;
        normal[1] += a.z * b.x - a.x * b.z;
        normal[2] += a.x * b.y - a.y * b.x;
    }
    for (std::size_t axis = 0; axis < normal.size(); ++axis)
        areas_[axis] += std::abs(normal[axis]) / 2;
}

UpAxis GroundCover::likeliestUp() const {
    return std::ranges::max({UpAxis::Y, UpAxis::Z, UpAxis::X}, {},
                            [this](UpAxis axis) { return along(axis); });
}

MeshFace faceOf(std::span<const GraphPoint> polygon, UpAxis up) {
    MeshFace face;
    face.reserve(polygon.size());
    double perimeter = 0;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const FaceSide side{MeshPoint::of(polygon[i], up),
                            MeshPoint::of(polygon[(i + 1) % polygon.size()], up)};
        if (side.length() > 0) face.push_back(side.from);
        perimeter += side.length();
    }
    const double area = areaOf(face);
    if (std::abs(area) <= 5e-10 * perimeter * perimeter) return {};
    if (area < 0) std::ranges::reverse(face);
    return face;
}

MeshPoint middleOf(const MeshFace& face) {
    MeshPoint sum;
    for (const MeshPoint& corner : face) sum = {sum.flat + corner.flat, sum.height + corner.height};
    const auto count = static_cast<double>(face.size());
    return {{sum.flat.x / count, sum.flat.y / count}, sum.height / count};
}

double areaOf(const MeshFace& face) {
    double sum = 0;
    for (std::size_t i = 2; i < face.size(); ++i)
        sum += (face[i - 1].flat - face[0].flat).cross(face[i].flat - face[0].flat);
    return sum / 2;
}

double heightAt(const MeshFace& face, FlatPoint point) {
    // Finds the triangle that holds the point, in a fan around the first corner.
    const FlatPoint offset = point - face[0].flat;
    for (std::size_t i = 2; i < face.size(); ++i) {
        const FlatPoint a = face[i - 1].flat - face[0].flat;
        const FlatPoint b = face[i].flat - face[0].flat;
        if (a.cross(b) <= 0 || (offset.cross(b) < 0 && i + 1 < face.size())) continue;
        const double rise = offset.cross(b) * (face[i - 1].height - face[0].height) +
                            a.cross(offset) * (face[i].height - face[0].height);
        return face[0].height + rise / a.cross(b);
    }
    return face[0].height;
}

double medianSideOf(std::span<const MeshFace> faces) {
    std::vector<double> lengths;
    for (const MeshFace& face : faces)
        for (std::size_t side = 0; side < face.size(); ++side)
            lengths.push_back(FaceSide::of(face, side).length());
    if (lengths.empty()) return 0;
    const auto median = lengths.begin() + std::ssize(lengths) / 2;
    std::ranges::nth_element(lengths, median);
    return *median;
}

bool isConvex(const MeshFace& face) {
    return face.size() == 3 || std::ranges::all_of(face, [&](const MeshPoint& corner) {
               return covers(face, corner.flat);
           });
}

bool covers(const MeshFace& face, FlatPoint point) {
    for (std::size_t i = 0; i < face.size(); ++i) {
        const FaceSide side = FaceSide::of(face, i);
        const double turn = turnAt(side.from.flat, side.to.flat, point);
        if (turn < 0 && -turn > side.slack() * side.length()) return false;
    }
    return true;
}

std::vector<MeshFace> cutIntoTriangles(MeshFace face) {
    if (hasCrossingSides(face)) return {};
    std::vector<MeshFace> triangles;
    std::size_t index = 0;
    for (std::size_t misses = 0; face.size() >= 3 && misses < face.size();) {
        index = (index + 1) % face.size();
        MeshFace triangle = {face[(index + face.size() - 1) % face.size()], face[index],
                             face[(index + 1) % face.size()]};
        ++misses;
        if (!isEar(face, triangle)) continue;
        triangles.push_back(std::move(triangle));
        face.erase(face.begin() + static_cast<std::ptrdiff_t>(index));
        misses = 0;
    }
    return triangles;
}

double FaceSide::slack() const {
    const double size = std::max(std::abs(from.flat.x), std::abs(from.flat.y));
    return kSideSlack * length() + std::min(kFloatError * size, 0.01 * length());
}

std::optional<Portal> portalBetween(const FaceSide& leaving, const FaceSide& entering, double gap) {
    // The longer side gives the line, since rounding tilts it less.
    const bool leavingIsLonger = leaving.length() >= entering.length();
    const FaceSide& longer = leavingIsLonger ? leaving : entering;
    const FaceSide& shorter = leavingIsLonger ? entering : leaving;
    const double length = longer.length();
    const FlatPoint along = (longer.to.flat - longer.from.flat) * (1 / length);
    const double low = along.dot(shorter.to.flat - longer.from.flat);
    const double high = along.dot(shorter.from.flat - longer.from.flat);
    const double slack = std::min(longer.slack(), 10 * shorter.slack());
    if (std::min(high, length) - std::max(low, 0.0) <= 2 * slack) return std::nullopt;

    Portal portal{{}, {}, slack};
    portal.isWholeSide = std::abs(low) <= slack && std::abs(high - length) <= slack;
    for (const bool isHigh : {false, true}) {
        const double place = std::clamp(isHigh ? high : low, 0.0, length);
        const MeshPoint onLonger = longer.from.toward(longer.to, place / length);
        const MeshPoint onShorter = shorter.to.toward(shorter.from, (place - low) / (high - low));
        const double apart = (onShorter.flat - onLonger.flat).cross(along);
        if (std::abs(apart) > gap + slack) return std::nullopt;
        if (std::abs(apart) > std::abs(portal.gap)) portal.gap = apart;
        portal.step = std::max(portal.step, std::abs(onLonger.height - onShorter.height));
        (isHigh == leavingIsLonger ? portal.left : portal.right) = onLonger.toward(onShorter, 0.5);
    }
    return portal;
}

std::optional<Portal> portalBetween(const MeshFace& leaving, const MeshFace& entering) {
    std::optional<Portal> whole;
    for (std::size_t i = 0; i < leaving.size(); ++i) {
        for (std::size_t j = 0; j < entering.size(); ++j) {
            const auto part = portalBetween(FaceSide::of(leaving, i), FaceSide::of(entering, j), 0);
            if (!part) continue;
            if (!whole) whole = part;
            const FlatPoint leftward = whole->left.flat - whole->right.flat;
            if (leftward.dot(part->left.flat - whole->left.flat) > 0) whole->left = part->left;
            if (leftward.dot(part->right.flat - whole->right.flat) < 0) whole->right = part->right;
            whole->step = std::max(whole->step, part->step);
        }
    }
    return whole;
}

} // namespace pathscope::detail
