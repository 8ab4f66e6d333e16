#pragma once

#include "pathscope/search/detail/search_state.hpp"
#include <algorithm>
#include <cstdint>

namespace pathscope::detail {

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
