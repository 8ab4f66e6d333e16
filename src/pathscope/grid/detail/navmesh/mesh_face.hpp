#pragma once

#include "pathscope/grid/detail/navmesh/flat_point.hpp"
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace pathscope::detail {

inline constexpr std::size_t kMaxFaceCorners = 256;

/// The corners of a face, counterclockwise from above.
using MeshFace = std::vector<MeshPoint>;

/// Adds up how much ground the polygons cover when each axis is taken for up.
class GroundCover {
public:
    void add(std::span<const GraphPoint> polygon);
    double along(UpAxis axis) const { return areas_[static_cast<std::size_t>(axis)]; }
    /// The axis that the faces' normals favor.
    UpAxis likeliestUp() const;

private:
    std::array<double, 3> areas_{};
};

/// Takes a polygon in either winding. The face is empty if it has no area from above.
MeshFace faceOf(std::span<const GraphPoint> polygon, UpAxis up);
/// The mean of the corners.
MeshPoint middleOf(const MeshFace& face);
double areaOf(const MeshFace& face);
/// The height of a convex face at a point that it covers.
double heightAt(const MeshFace& face, FlatPoint point);
/// The median length of the sides, which tells the scale of a mesh.
double medianSideOf(std::span<const MeshFace> faces);
bool isConvex(const MeshFace& face);
/// The face must be convex. Its sides count as inside.
bool covers(const MeshFace& face, FlatPoint point);
/// Cuts a concave face into triangles. There are none if its sides cross each other.
std::vector<MeshFace> cutIntoTriangles(MeshFace face);

/// A side of a face, which lies to the left of it.
struct FaceSide {
    MeshPoint from;
    MeshPoint to;

    static FaceSide of(const MeshFace& face, std::size_t index) {
        return {face[index], face[(index + 1) % face.size()]};
    }
    double length() const { return (to.flat - from.flat).length(); }
    /// How far the rounding in a file may have moved a point off this side.
    double slack() const;
};

/// The stretch that two faces share, as someone sees it who walks from the first to the second.
struct Portal {
    MeshPoint left;
    MeshPoint right;
    /// Points that are this near to each other count as one.
    double slack = 0;
    /// The most that the two faces differ in height along it.
    double step = 0;
    /// The most that they lie apart from above. It is negative where they overlap.
    double gap = 0;
    /// Whether both sides end where it does. Otherwise it is a T-junction.
    bool isWholeSide = false;

    bool hasStep() const { return step > slack; }
    bool hasGap() const { return std::abs(gap) > slack; }
    /// Whether the faces have an edge in common, across which every engine joins them.
    bool isSharedEdge() const { return isWholeSide && !hasStep() && !hasGap(); }
};

/// Where two sides run along each other from above, with their faces on opposite hands, and
/// at most `gap` apart.
std::optional<Portal> portalBetween(const FaceSide& leaving, const FaceSide& entering, double gap);
/// The same for all the sides of two convex faces.
std::optional<Portal> portalBetween(const MeshFace& leaving, const MeshFace& entering);

} // namespace pathscope::detail
