#pragma once

#include "pathscope/search/detail/search_state.hpp"
#include <algorithm>
#include <cstdint>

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

/// Gives the nodes of a Space their G, for the tuned expanders of hexes and graphs.
class NodeOpener {
public:
    explicit NodeOpener(SearchState& state)
        : state_(state), parents_(state.parents.data()), reopens_(state.map->options.reopen) {}

    /// Returns 1 if this G is less than the node's, and 0 if not. The expanders gather these
    /// without a branch, because which steps pass is unpredictable.
    static unsigned improves(const NodeView& nodes, std::size_t node, Fixed g) {
        return nodes.read(nodes.words + node).isImprovedBy(g) ? 1U : 0U;
    }

    bool isFinal(const NodeView& nodes, std::size_t node) const {
        return nodes.read(nodes.words + node).isSeenAndClosed() && !reopens_;
    }

    void store(const NodeView& nodes, std::size_t node, PackedCell parent, Fixed g) const {
        nodes.write(nodes.words + node, Node::open(g, Direction::N));
        parents_[node] = parent;
        state_.farthestG = std::max(state_.farthestG, g);
    }

private:
    SearchState& state_;
    PackedCell* parents_;
    bool reopens_;
};

} // namespace pathscope::detail
