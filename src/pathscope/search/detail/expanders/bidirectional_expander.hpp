#pragma once

#include "pathscope/search/detail/expanders/opener.hpp"

namespace pathscope::detail {

/// Examines a cell's neighbors for one half of a bidirectional search, and keeps the cheapest
/// meeting with the other.
class BidirectionalExpander {
public:
    BidirectionalExpander(SearchState& state, SearchSide side)
        : map_(*state.map), isForward_(side == SearchSide::Forward),
          other_((isForward_ ? *state.backward : state).nodes.view()), meeting_(state.meeting),
          opener_(isForward_ ? state : *state.backward) {}

    template <class Listener>
    void expand(const NodeView& /*nodes*/, PackedCell cell, std::uint64_t* /*slot*/, Node node,
                OpenList& /*open*/, Listener& listener) const {
        const Cell here = unpack(cell);
        map_.forEachMove(here, [&](Direction direction, Cell neighbor) {
            const Fixed g =
                node.g() + map_.scale.step(direction, map_.grid->at(isForward_ ? neighbor : here));
            const Node met = other_.at(pack(neighbor));
            if (met.isSeen() && (!meeting_ || g + met.g() < meeting_->cost))
                meeting_ = isForward_ ? Meeting{g + met.g(), cell, pack(neighbor)}
                                      : Meeting{g + met.g(), pack(neighbor), cell};
            // The other half already knows the best way on from a cell that it has closed.
            if (opener_.accepts(neighbor, g) && (map_.options.reopen || !met.isSeenAndClosed()))
                opener_.open(neighbor, Node::open(g, direction), cell, listener);
        });
    }

private:
    const Prepared& map_;
    bool isForward_;
    const NodeView& other_;
    std::optional<Meeting>& meeting_;
    Opener opener_;
};

} // namespace pathscope::detail
