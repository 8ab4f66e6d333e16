#pragma once

#include "pathscope/search/detail/expanders/opener.hpp"

namespace pathscope::detail {

/// For the two searches that do not rank cells by G + H: greedy best-first, whose F is H, and
/// breadth-first, whose F counts every move as one straight step and which never improves a cell.
class RankingExpander {
public:
    explicit RankingExpander(SearchState& state) : map_(*state.map), opener_(state) {}

    template <class Listener>
    void expand(const NodeView& nodes, PackedCell cell, std::uint64_t* /*slot*/, Node node,
                OpenList& open, Listener& listener) const {
        const bool countsMoves = map_.options.algorithm == Algorithm::BreadthFirst;
        const Fixed moves = countsMoves ? open.takenF() + map_.scale.straight() : 0;
        map_.forEachMove(unpack(cell), [&](Direction direction, Cell neighbor) {
            const Fixed g = node.g() + map_.stepCost(unpack(cell), direction);
            if (countsMoves ? !nodes.at(pack(neighbor)).isSeen() : opener_.accepts(neighbor, g))
                opener_.open(neighbor, Node::open(g, direction), cell, listener, moves);
        });
    }

private:
    const Prepared& map_;
    Opener opener_;
};

} // namespace pathscope::detail
