#pragma once

#include "pathscope/grid/detail/worlds/distance.hpp"
#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include "pathscope/search/detail/expanders/opener.hpp"
#include "pathscope/search/detail/spaces/graph_space.hpp"
#include <algorithm>
#include <bit>
#include <span>

// GCC drops the call of a function that does nothing but prefetch, so this is a macro.
#ifdef __GNUC__
#define PATHSCOPE_PREFETCH(address) __builtin_prefetch(address)
#else
#define PATHSCOPE_PREFETCH(address) static_cast<void>(address)
#endif

namespace pathscope::detail {

/// Examines the edges of a graph's node, for any heuristic and tie rule. Neighbors can lie anywhere
/// in memory, so a node's arcs are fetched while it waits in the open list.
class GraphExpander {
public:
    explicit GraphExpander(SearchState& state)
        : GraphExpander(state, static_cast<const GraphSpace&>(*state.map->space)) {}

    GraphExpander(SearchState& state, const GraphSpace& space)
        : estimator_(state.estimator), opener_(state), sites_(space.sites().data()),
          arcs_(space.outgoingArcs().data()), unitsPerCost_(state.map->scale.unitsPerCost()),
          weight_(state.map->options.weight),
          // A partial path may be sought toward a cell that stands for no node.
          isEuclidean_(state.map->options.chosenHeuristic() == Heuristic::Euclidean &&
                       state.map->grid->isFree(state.goal)),
          goal_(sites_[isEuclidean_ ? Graph::indexOf(state.goal) : 0].at) {}

    template <class Open, class Listener>
    void expand(const NodeView& nodes, PackedCell key, std::uint64_t* /*slot*/, Node node,
                Open& open, Listener& listener) const {
        const std::span<const Arc> arcs = arcsOf(nodeOf(key));
        // No two arcs lead to one node, so a batch can be tested before any of it is opened.
        for (std::size_t first = 0; first < arcs.size(); first += kBatch) {
            const Arc* batch = arcs.data() + first;
            std::uint64_t set = 0;
            for (std::size_t i = std::min(kBatch, arcs.size() - first); i-- > 0;) {
                PATHSCOPE_PREFETCH(sites_ + indexOf(batch[i].node));
                set += set + NodeOpener::improves(nodes, indexOf(batch[i].node),
                                                  node.g() + batch[i].cost);
            }
            for (; set != 0; set &= set - 1) {
                const Arc& arc = batch[std::countr_zero(set)];
                if (opener_.isFinal(nodes, indexOf(arc.node))) continue;
                const Fixed g = node.g() + arc.cost;
                const Fixed h = estimate(arc.node);
                const std::span<const Arc> onward = arcsOf(arc.node);
                PATHSCOPE_PREFETCH(onward.data());
                PATHSCOPE_PREFETCH(onward.data() + onward.size() / 2);
                PATHSCOPE_PREFETCH(onward.data() + onward.size());
                opener_.store(nodes, indexOf(arc.node), key, g);
                open.push(keyOf(arc.node), Graph::cellOf(indexOf(arc.node)), g, g + h);
                listener.open(keyOf(arc.node), g, h, key, g + h);
            }
        }
    }

private:
    static constexpr std::size_t kBatch = 64;

    Fixed estimate(NodeId node) const {
        return isEuclidean_ ? roundToFixed(weight_ * (unitsPerCost_ *
                                                      lengthOf(sites_[indexOf(node)].at - goal_)))
                            : estimator_(Graph::cellOf(indexOf(node)));
    }

    std::span<const Arc> arcsOf(NodeId node) const {
        return {arcs_ + sites_[indexOf(node)].firstArc, sites_[indexOf(node)].arcCount};
    }

    const Estimator& estimator_;
    NodeOpener opener_;
    const GraphSpace::Site* sites_;
    const Arc* arcs_;
    double unitsPerCost_;
    double weight_;
    bool isEuclidean_;
    GraphPoint goal_;
};

} // namespace pathscope::detail
