#pragma once

#include "pathscope/base/detail/zeroed_array.hpp"
#include "pathscope/grid/detail/regions.hpp"
#include "pathscope/search/detail/open_lists/radix_queue.hpp"
#include "pathscope/search/detail/spaces/space.hpp"

#include <functional>

namespace pathscope::detail {

/// A backward search runs from the goal, and takes each step against its direction.
enum class SearchSide : std::uint8_t { Forward, Backward };

/// Long work calls this with the number of nodes done since the last call, and stops if it returns
/// false. It may be empty.
using KeepGoing = std::function<bool(std::uint64_t)>;

/// The ground truth: the exact cost from each node to a target. It is Dijkstra's algorithm from the
/// target, which runs only as far as it is asked to, and can be resumed.
class TrueCosts {
public:
    static constexpr Fixed kExactSteps = ~Fixed{0};

    /// Works out every node's cost to the nearest target or, for the backward side, from it.
    /// Returns nothing if it was told to stop, or the memory is not there. Only the bits of
    /// `stepMask`
    /// count in each step's cost.
    static std::optional<TrueCosts> flood(std::shared_ptr<const Space> space,
                                          std::span<const Cell> targets, SearchSide side,
                                          const KeepGoing& keepGoing, Fixed stepMask = kExactSteps);

    /// Forgets the last query, and works nothing out yet. Nodes between the goal and the start are
    /// then the first to be settled, so that a short query on a large map is quick. Both cells are
    /// inside the map. Returns false if the memory is not there.
    bool aim(std::shared_ptr<const Space> space, Query query);
    /// The same for routes that pass through `query.goal` and go on. Each of its nodes starts at
    /// the cost that `onward` has for it.
    bool aimThrough(std::shared_ptr<const Space> space, Query query, const TrueCosts& onward);

    /// Resumes until this cell's cost is known. Returns nothing if it cannot reach the target, or
    /// the work was told to stop.
    std::optional<Fixed> settle(Cell cell, const KeepGoing& keepGoing = {});

    /// These return nothing for a node that is not settled. After a flood, that means no route.
    std::optional<Fixed> from(NodeId node) const {
        const Fixed word = words_[indexOf(node)];
        return (word & kSettled) == 0 ? std::nullopt : std::optional(costIn(word));
    }
    std::optional<Fixed> from(Cell cell) const {
        return space_->grid().contains(cell) ? from(space_->nodeAt(cell)) : std::nullopt;
    }

    /// The largest cost that has been settled.
    Fixed largest() const { return largest_; }

    /// A shortest path from a settled node to the target, which goes straight on where it can. It
    /// is empty for any other node.
    Path pathFrom(NodeId node) const;

private:
    // A node's word is 0 until it is reached, and then holds its cost plus 1, above a flag.
    static constexpr Fixed kSettled = 1;
    static constexpr Fixed wordFor(Fixed cost) { return (cost + 1) * 2; }
    static constexpr Fixed costIn(Fixed word) { return word / 2 - 1; }

    void reach(NodeId node, Fixed cost);
    void reachTarget(Cell target);
    bool restart(std::shared_ptr<const Space> space, Query query);
    void settleNext();
    /// Returns false if it was told to stop before `isDone` held or the queue ran out.
    template <class IsDone> bool resume(const IsDone& isDone, const KeepGoing& keepGoing);

    std::shared_ptr<const Space> space_;
    SearchSide side_ = SearchSide::Forward;
    /// The start of the query that was aimed at.
    std::optional<Cell> guide_;
    ZeroedArray<Fixed> words_;
    /// The nodes to clear before the next query. A flood keeps none.
    std::vector<NodeId> reached_;
    RadixQueue queue_;
    ArcBuffer arcs_;
    std::vector<Cell> targets_;
    Fixed largest_ = 0;
    Fixed stepMask_ = kExactSteps;
};

} // namespace pathscope::detail
