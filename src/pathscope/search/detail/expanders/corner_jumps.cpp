#include "pathscope/search/detail/expanders/jump_table.hpp"
#include "pathscope/search/detail/expanders/tuned_searches.hpp"
#include "pathscope/search/detail/heuristics/landmark_estimate.hpp"
#include "pathscope/search/detail/search_loop.hpp"

namespace pathscope::detail {
namespace {

/// Jump point search with landmarks. It opens only corners and the goal, which a jump reaches with
/// one bend at most, so that only corners need a row of landmark costs.
///
/// The corners in sight lie far apart in memory. So they are all listed first, then compared, and
/// then opened, and each pass starts to load what the next one reads.
class CornerExpander {
public:
    explicit CornerExpander(SearchState& state)
        : state_(state), map_(*state.map), table_(*map_.jumps), landmarks_(*map_.landmarks),
          estimate_(map_, state.estimator), freeNeighbors_(map_.grid->freeNeighbors().data()),
          branchingStep_(map_.options.movement.moves == Moves::Four ? map_.scale.straight()
                                                                    : map_.scale.diagonal()) {}

    template <class Open, class Listener>
    void expand(const NodeView& nodes, PackedCell cell, std::uint64_t* /*slot*/, Node node,
                Open& open, Listener& listener) const {
        std::vector<Successor>& successors = state_.successors;
        listSuccessors(nodes, cell, node, successors);
        std::size_t kept = 0;
        for (const Successor& successor : successors) {
            const Node known = nodes.at(successor.cell);
            successors[kept] = successor;
            kept +=
                known.isImprovedBy(successor.g) && (map_.options.reopen || !known.isSeenAndClosed())
                    ? 1U
                    : 0U;
        }
        const std::span improved(successors.data(), kept);
        for (const Successor& successor : improved) {
            const Cell to = unpack(successor.cell);
            landmarks_.expectRow(to);
            table_.expectScanFrom(to);
            prefetch(freeNeighbors_ + map_.grid->indexOf(to));
        }
        for (const auto& [g, key] : improved) {
            const Cell to = unpack(key);
            const Cell bend = bendOfJump(unpack(cell), to, map_.options.movement.moves);
            const Fixed h = estimate_(to);
            nodes.write(nodes.slot(key),
                        Node::open(g, directionAlong(to - (bend == to ? unpack(cell) : bend))));
            state_.parents[map_.grid->indexOf(to)] = cell;
            state_.farthestG = std::max(state_.farthestG, g);
            open.push(key, to, g, g + h);
            listener.open(key, static_cast<double>(g), static_cast<double>(h));
        }
    }

private:
    void listSuccessors(const NodeView& nodes, PackedCell cell, Node node,
                        std::vector<Successor>& successors) const {
        const Cell here = unpack(cell);
        const DirectionSet free = freeNeighbors_[map_.grid->indexOf(here)];
        const auto add = [&](const JumpTable::Jump& jump) {
            prefetch(nodes.slot(pack(jump.to)));
            landmarks_.expectRowNumber(jump.to);
            Successor& successor = successors.emplace_back();
            successor.g = node.g() + jump.branchingSteps * branchingStep_ +
                          jump.otherSteps * map_.scale.straight();
            successor.cell = pack(jump.to);
        };
        successors.clear();
        const JumpTable::Reach reach = table_.forEachCorner(
            here, cell == state_.startKey ? map_.moves[free] : table_.onward(node.arrival(), free),
            [&](std::size_t index, Direction arrival) {
                return table_.isForced(arrival, freeNeighbors_[index]);
            },
            add);
        // The goal comes last, so that it wins a tie as the newest.
        if (const auto jump = table_.jumpTo(here, reach, state_.goal)) {
            std::erase_if(successors,
                          [&](const Successor& other) { return other.cell == state_.goalKey; });
            add(*jump);
        }
    }

    SearchState& state_;
    const Prepared& map_;
    const JumpTable& table_;
    const Landmarks& landmarks_;
    LandmarkEstimate estimate_;
    const DirectionSet* freeNeighbors_;
    Fixed branchingStep_;
};

template <class Listener>
Status resumeByCornersWith(SearchState& state, Listener& listener, std::uint64_t budget) {
    return state.map->openList == OpenListKind::Ring
               ? runSearchLoop(state, state.ring, CornerExpander(state), listener, budget)
               : runSearchLoop(state, state.open, CornerExpander(state), listener, budget);
}

} // namespace

Status resumeByCorners(SearchState& state, std::uint64_t budget) {
    NoEvents nobody;
    return state.log != nullptr ? resumeByCornersWith(state, *state.log, budget)
                                : resumeByCornersWith(state, nobody, budget);
}

} // namespace pathscope::detail
