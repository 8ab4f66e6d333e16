#pragma once

#include "pathscope/search/detail/spaces/space.hpp"
#include <vector>

namespace pathscope::detail {

/// The nodes and edges of a graph. A node's number is its position in the graph's list.
class GraphSpace final : public Space {
public:
    GraphSpace(const std::shared_ptr<const GridData>& grid, const CostScale& scale);

    std::span<const Arc> edgesFrom(NodeId node, ArcBuffer& /*buffer*/) const override {
        return outgoing_.of(node);
    }
    std::span<const Arc> edgesInto(NodeId node, ArcBuffer& /*buffer*/) const override {
        return incoming_.of(node);
    }
    Judgment judge(NodeId from, Cell to) const override;
    std::vector<Neighbor> neighborsOf(Cell cell) const override;
    Fixed openGroundCost(Cell from, Cell to) const override;

    /// What a search reads of a node when it opens it, within one cache line.
    struct alignas(32) Site {
        GraphPoint at;
        std::uint32_t firstArc = 0;
        std::uint32_t arcCount = 0;
    };
    std::span<const Site> sites() const { return sites_; }
    std::span<const Arc> outgoingArcs() const { return outgoing_.arcs; }

private:
    /// Every node's arcs in one array.
    struct ArcTable {
        std::vector<std::uint32_t> first;
        std::vector<Arc> arcs;
        std::span<const Arc> of(NodeId node) const {
            return {arcs.data() + first[indexOf(node)], arcs.data() + first[indexOf(node) + 1]};
        }
    };

    const Graph& graph_;
    CostScale scale_;
    ArcTable outgoing_;
    ArcTable incoming_;
    std::vector<Site> sites_;
};

} // namespace pathscope::detail
