#pragma once

#include "pathscope/search/detail/search_state.hpp"

namespace pathscope::detail {

/// Gives cells their G, for the expanders that treat each successor alone.
class Opener {
public:
    explicit Opener(SearchState& state) : state_(state), reopens_(state.map->options.reopen) {}

    bool accepts(Cell cell, Fixed g) const {
        const Node known = state_.nodes.view().at(pack(cell));
        return known.isImprovedBy(g) && (reopens_ || !known.isSeenAndClosed());
    }

    /// F is G + H, unless the algorithm ranks by H or by `moves`.
    template <class Listener>
    void open(Cell cell, Node node, PackedCell parent, Listener& listener, Fixed moves = 0) const {
        const NodeView& nodes = state_.nodes.view();
        const Fixed h = state_.estimator(cell);
        const Algorithm algorithm = state_.map->options.algorithm;
        const bool adds = algorithm != Algorithm::Greedy && algorithm != Algorithm::BreadthFirst;
        const Fixed f = h + (adds ? node.g() : moves);
        nodes.write(nodes.slot(pack(cell)), node);
        state_.farthestG = std::max(state_.farthestG, node.g());
        state_.open.push(pack(cell), node.g(), f);
        const auto g = static_cast<double>(node.g());
        listener.open(pack(cell), g, static_cast<double>(h), parent,
                      adds ? g + static_cast<double>(h) : static_cast<double>(f));
    }

private:
    SearchState& state_;
    bool reopens_;
};

} // namespace pathscope::detail
