#include "pathscope/grid/detail/navmesh/seams.hpp"

#include "pathscope/grid/detail/navmesh/point_tree.hpp"
#include <algorithm>
#include <cstddef>
#include <utility>

namespace pathscope::detail {

namespace {

struct OwnedSide {
    FaceSide side;
    std::uint32_t face;
};

std::optional<Seam> seamBetween(OwnedSide a, OwnedSide b, double gap) {
    if (a.face > b.face) std::swap(a, b);
    const auto portal = a.face != b.face ? portalBetween(a.side, b.side, gap) : std::nullopt;
    return portal ? std::optional(Seam{a.face, b.face, *portal}) : std::nullopt;
}

/// Pairs the sides that have the same two ends, as most do, and returns the other sides.
std::vector<OwnedSide> pairEqualSides(std::span<const MeshFace> faces, std::vector<Seam>& seams) {
    struct SortedSide {
        std::pair<Triple, Triple> ends;
        std::uint32_t face;
        std::uint16_t index;
        bool isReversed;
    };
    std::vector<SortedSide> sides;
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
        for (std::size_t index = 0; index < faces[face].size(); ++index) {
            const FaceSide side = FaceSide::of(faces[face], index);
            const Triple from = tripleOf(side.from);
            const Triple to = tripleOf(side.to);
            sides.push_back(
                {std::minmax(from, to), face, static_cast<std::uint16_t>(index), to < from});
        }
    }
    std::ranges::sort(sides,
                      [](const SortedSide& a, const SortedSide& b) { return a.ends < b.ends; });
    std::vector<OwnedSide> others;
    for (std::size_t first = 0, end = 0; first < sides.size(); first = end) {
        while (end < sides.size() && sides[end].ends == sides[first].ends) ++end;
        const auto equal = std::span(sides).subspan(first, end - first);
        for (const SortedSide& side : equal)
            others.push_back({FaceSide::of(faces[side.face], side.index), side.face});
        if (equal.size() != 2 || equal[0].isReversed == equal[1].isReversed) continue;
        if (const auto seam = seamBetween(others.end()[-2], others.back(), 0))
            seams.push_back(*seam);
        others.resize(others.size() - 2);
    }
    return others;
}

} // namespace

std::optional<std::vector<Seam>> findSeams(std::span<const MeshFace> faces, double climb,
                                           double gap) {
    std::vector<Seam> seams;
    const std::vector<OwnedSide> loose = pairEqualSides(faces, seams);
    // Of two sides that overlap, at least one has an end on the other.
    std::vector<PointTree::Point> ends;
    for (std::uint32_t index = 0; index < loose.size(); ++index)
        for (const MeshPoint& end : {loose[index].side.from, loose[index].side.to})
            ends.push_back({tripleOf(end), index});
    PointTree tree(std::move(ends));
    const std::size_t mostSeams = seams.size() + 32 * loose.size();
    std::vector<std::uint32_t> nearby;
    for (const OwnedSide& own : loose) {
        const double slack = 2 * own.side.slack();
        tree.findNear(own.side.from, own.side.to, {gap + slack, gap + slack, climb + slack},
                      nearby);
        for (const std::uint32_t other : nearby)
            if (const auto seam = seamBetween(own, loose[other], gap);
                seam && seam->portal.step <= climb + seam->portal.slack)
                seams.push_back(*seam);
        if (tree.isOverworked() || seams.size() > mostSeams) return std::nullopt;
    }
    std::ranges::stable_sort(seams, {},
                             [](const Seam& seam) { return std::pair(seam.first, seam.second); });
    return seams;
}

} // namespace pathscope::detail
