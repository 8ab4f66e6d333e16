#include "pathscope/grid/detail/navmesh/stacked_meshes.hpp"

#include "pathscope/grid/detail/navmesh/point_tree.hpp"
#include <cmath>
#include <optional>
#include <utility>

namespace pathscope::detail {

namespace {

/// Faces lie on each other if their heights differ by at most this share of the median side.
constexpr double kSameHeight = 0.025;
/// On a slope, two meshes cut the ground differently. This share of a face's rise from its middle
/// is allowed too.
constexpr double kSlopeError = 0.5;
/// Two copies of one mesh overlap in half of all the area. Regions that were placed carelessly
/// overlap in much less than this share.
constexpr double kLeastStackedArea = 0.2;

/// The middle of a sliver may lie within the slack of its neighbor's side, which is no overlap.
bool coversWellInside(const MeshFace& face, FlatPoint point) {
    for (std::size_t index = 0; index < face.size(); ++index) {
        const FaceSide side = FaceSide::of(face, index);
        if ((side.to.flat - side.from.flat).cross(point - side.from.flat) <=
            side.slack() * side.length())
            return false;
    }
    return true;
}

/// For each face, the last one before it that it lies on: one of the two holds the other's middle.
std::vector<std::optional<std::uint32_t>> findFacesBeneath(std::span<const MeshFace> faces) {
    std::vector<PointTree::Point> middles;
    for (std::uint32_t index = 0; index < faces.size(); ++index)
        if (!faces[index].empty()) middles.push_back({tripleOf(middleOf(faces[index])), index});
    PointTree tree(std::move(middles));
    const double tolerance = kSameHeight * medianSideOf(faces);

    std::vector<std::optional<std::uint32_t>> beneath(faces.size());
    std::vector<std::uint32_t> nearby;
    for (std::uint32_t index = 0; index < faces.size() && !tree.isOverworked(); ++index) {
        const MeshFace& face = faces[index];
        if (face.empty()) continue;
        const MeshPoint middle = middleOf(face);
        Triple reach{};
        for (const MeshPoint& corner : face)
            for (std::size_t axis = 0; axis < reach.size(); ++axis)
                reach[axis] =
                    std::max(reach[axis],
                             std::abs(tripleOf(corner)[axis] - tripleOf(middle)[axis]) + tolerance);
        const double sameHeight = tolerance + kSlopeError * (reach[2] - tolerance);
        reach[2] += sameHeight;
        tree.findNear(middle, middle, reach, nearby);
        for (const std::uint32_t other : nearby) {
            const MeshPoint point = middleOf(faces[other]);
            if (other == index || !coversWellInside(face, point.flat) ||
                std::abs(heightAt(face, point.flat) - point.height) > sameHeight)
                continue;
            std::optional<std::uint32_t>& known = beneath[std::max(index, other)];
            known = std::max(known.value_or(0), std::min(index, other));
        }
    }
    return beneath;
}

} // namespace

// A new mesh begins with the first face that lies on one of the current mesh. The faces just before
// that one belong to it too if they share an edge with it, as at a rim that the current mesh lacks.
StackedMeshes findStackedMeshes(std::span<const MeshFace> faces, std::span<const Seam> seams) {
    const auto beneath = findFacesBeneath(faces);
    std::vector<bool> isStacked(faces.size());
    StackedMeshes meshes;
    double area = 0;
    double stackedArea = 0;
    for (std::size_t face = 0; face < faces.size(); ++face) {
        area += areaOf(faces[face]);
        if (!beneath[face]) continue;
        ++meshes.overlaps;
        isStacked[face] = true;
        isStacked[*beneath[face]] = true;
        stackedArea += std::min(areaOf(faces[face]), areaOf(faces[*beneath[face]]));
    }
    if (stackedArea < kLeastStackedArea * area) return meshes;

    std::vector<std::uint32_t> lastNeighbor(faces.size());
    for (const Seam& seam : seams)
        if (seam.portal.isSharedEdge() && seam.second < faces.size())
            lastNeighbor[seam.first] = seam.second;
    for (std::uint32_t face = 0, start = 0; face < faces.size(); ++face) {
        if (!beneath[face] || *beneath[face] < start) continue;
        start = face;
        for (std::uint32_t before = face - 1; !isStacked[before]; --before)
            if (lastNeighbor[before] >= start) start = before;
        meshes.starts.push_back(start);
    }
    return meshes;
}

} // namespace pathscope::detail
