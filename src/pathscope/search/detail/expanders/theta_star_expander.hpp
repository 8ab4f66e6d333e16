#pragma once

#include "pathscope/search/detail/expanders/line_of_sight.hpp"
#include "pathscope/search/detail/expanders/opener.hpp"

namespace pathscope::detail {

/// Theta*: a neighbor that the cell's parent can see gets that parent instead of the cell.
class ThetaStarExpander {
public:
    explicit ThetaStarExpander(SearchState& state)
        : map_(*state.map), parents_(state.parents.data()), start_(state.start), opener_(state) {}

    template <class Listener>
    void expand(const NodeView& nodes, PackedCell cell, std::uint64_t* /*slot*/, Node /*node*/,
                OpenList& /*open*/, Listener& listener) const {
        const Cell here = unpack(cell);
        const Cell earlier = here == start_ ? here : unpack(parents_[map_.grid->indexOf(here)]);
        map_.forEachMove(here, [&](Direction direction, Cell neighbor) {
            const auto costVia = [&](Cell parent) {
                return nodes.at(pack(parent)).g() + lineCost(map_.scale, neighbor - parent);
            };
            // Looking is the slow part, and is left out where neither way would be taken.
            if (!opener_.accepts(neighbor, std::min(costVia(earlier), costVia(here)))) return;
            const Cell parent = hasLineOfSight(map_, earlier, neighbor) ? earlier : here;
            if (!opener_.accepts(neighbor, costVia(parent))) return;
            parents_[map_.grid->indexOf(neighbor)] = pack(parent);
            opener_.open(neighbor, Node::open(costVia(parent), direction), pack(parent), listener);
        });
    }

private:
    const Prepared& map_;
    PackedCell* parents_;
    Cell start_;
    Opener opener_;
};

} // namespace pathscope::detail
