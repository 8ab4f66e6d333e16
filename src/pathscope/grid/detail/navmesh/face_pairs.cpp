#include "pathscope/grid/detail/navmesh/face_pairs.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

namespace pathscope::detail {

namespace {

struct OwnedSide {
    FaceSide side;
    std::uint32_t face;
};

using Triple = std::array<double, 3>;

Triple tripleOf(MeshPoint point) { return {point.flat.x, point.flat.y, point.height}; }

/// A tree of boxes around the ends of sides, which finds the ends that lie along another side.
class SideEndTree {
public:
    explicit SideEndTree(std::span<const OwnedSide> sides) {
        for (std::uint32_t index = 0; index < sides.size(); ++index)
            for (const MeshPoint& end : {sides[index].side.from, sides[index].side.to})
                ends_.push_back({tripleOf(end), index});
        branches_.push_back({0, ends_.size()});
        for (std::size_t index = 0; index < branches_.size(); ++index) divide(index);
    }

    /// Replaces `found` with the sides that may have an end on this one. Returns the work done.
    std::size_t findAlong(const FaceSide& side, double climb, std::vector<std::uint32_t>& found) {
        const Triple from = tripleOf(side.from);
        const Triple to = tripleOf(side.to);
        const Triple reach = {2 * side.slack(), 2 * side.slack(), climb + 2 * side.slack()};
        std::size_t work = 0;
        found.clear();
        for (waiting_.assign(1, 0); !waiting_.empty(); ++work) {
            const Branch& branch = branches_[waiting_.back()];
            waiting_.pop_back();
            if (!passesNear(from, to, reach, branch.low, branch.high)) continue;
            if (branch.children != 0) {
                waiting_.insert(waiting_.end(), {branch.children, branch.children + 1});
                continue;
            }
            for (const End& end : std::span(ends_).subspan(branch.first, branch.count))
                if (passesNear(from, to, reach, end.at, end.at)) found.push_back(end.side);
        }
        return work + found.size();
    }

private:
    struct End {
        Triple at;
        std::uint32_t side;
    };
    struct Branch {
        std::size_t first;
        std::size_t count;
        /// The position of the first of two children, or 0 for a leaf.
        std::size_t children = 0;
        Triple low = {};
        Triple high = {};
    };

    static bool passesNear(const Triple& from, const Triple& to, const Triple& reach,
                           const Triple& low, const Triple& high) {
        double enters = 0;
        double leaves = 1;
        for (std::size_t axis = 0; axis < from.size(); ++axis) {
            const double run = to[axis] - from[axis];
            const double least = low[axis] - reach[axis] - from[axis];
            const double most = high[axis] + reach[axis] - from[axis];
            if (least > std::max(run, 0.0) || most < std::min(run, 0.0)) return false;
            if (run == 0) continue;
            enters = std::max(enters, (run > 0 ? least : most) / run);
            leaves = std::min(leaves, (run > 0 ? most : least) / run);
        }
        return enters <= leaves;
    }

    void divide(std::size_t index) {
        Branch& branch = branches_[index];
        const std::size_t first = branch.first;
        const std::span<End> ends = std::span(ends_).subspan(first, branch.count);
        if (ends.empty()) return;
        std::size_t widest = 0;
        for (std::size_t axis = 0; axis < branch.low.size(); ++axis) {
            const auto [least, most] =
                std::ranges::minmax(ends, {}, [axis](const End& end) { return end.at[axis]; });
            branch.low[axis] = least.at[axis];
            branch.high[axis] = most.at[axis];
            if (most.at[axis] - least.at[axis] > branch.high[widest] - branch.low[widest])
                widest = axis;
        }
        if (ends.size() <= 8) return;
        std::ranges::nth_element(ends, ends.begin() + std::ssize(ends) / 2, {},
                                 [widest](const End& end) { return end.at[widest]; });
        branch.children = branches_.size();
        branches_.push_back({first, ends.size() / 2});
        branches_.push_back({first + ends.size() / 2, ends.size() - ends.size() / 2});
    }

    std::vector<End> ends_;
    std::vector<Branch> branches_;
    std::vector<std::size_t> waiting_;
};

/// Pairs the sides that have the same two ends, as most do, and returns the other sides.
std::vector<OwnedSide> pairEqualSides(std::span<const MeshFace> faces,
                                      std::vector<FacePair>& pairs) {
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
        if (equal.size() == 2 && equal[0].isReversed != equal[1].isReversed)
            pairs.emplace_back(std::minmax(equal[0].face, equal[1].face));
        else
            for (const SortedSide& side : equal)
                others.push_back({FaceSide::of(faces[side.face], side.index), side.face});
    }
    return others;
}

} // namespace

std::optional<std::vector<FacePair>> findFacePairs(std::span<const MeshFace> faces, double climb) {
    std::vector<FacePair> pairs;
    const std::vector<OwnedSide> loose = pairEqualSides(faces, pairs);
    // Of two sides that overlap, at least one has an end on the other.
    SideEndTree tree(loose);
    const std::size_t mostPairs = pairs.size() + 32 * loose.size();
    const std::uint64_t mostWork = 1'000'000 + std::uint64_t{400} * loose.size();
    std::uint64_t work = 0;
    std::vector<std::uint32_t> nearby;
    for (const auto& [side, face] : loose) {
        work += tree.findAlong(side, climb, nearby);
        for (const std::uint32_t other : nearby) {
            const auto portal = portalBetween(side, loose[other].side);
            if (portal && portal->step <= climb + portal->slack && face != loose[other].face)
                pairs.emplace_back(std::minmax(face, loose[other].face));
        }
        if (work > mostWork || pairs.size() > mostPairs) return std::nullopt;
    }
    std::ranges::sort(pairs);
    pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
    return pairs;
}

} // namespace pathscope::detail
