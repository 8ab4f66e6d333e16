#pragma once

#include "pathscope/search/detail/spaces/space.hpp"
#include <array>
#include <memory>
#include <vector>

namespace pathscope::detail {

struct Prepared;

/// Another space, with some steps blocked, repriced or added.
class EdgeSpace final : public Space {
public:
    EdgeSpace(std::shared_ptr<const Space> inner, const Prepared& map);

    std::span<const Arc> edgesFrom(NodeId node, ArcBuffer& buffer) const override;
    std::span<const Arc> edgesInto(NodeId node, ArcBuffer& buffer) const override;
    Judgment judge(NodeId from, Cell to) const override;
    std::vector<Neighbor> neighborsOf(Cell cell) const override;
    Fixed openGroundCost(Cell from, Cell to) const override {
        return inner_->openGroundCost(from, to);
    }

private:
    /// An edge as one of its ends sees it. The arc names the other end.
    struct Change {
        NodeId node;
        Arc arc;
        bool blocks;
    };

    /// The changes of every node, sorted by node and then by the other end.
    struct ChangeTable {
        std::vector<Change> changes;
        /// Whether each node has any, so that most nodes need no lookup.
        std::vector<bool> isChanged;

        void index(std::size_t nodeCount);
        std::span<const Change> of(NodeId node) const;
    };

    static const Change* changeTo(std::span<const Change> changes, NodeId other);
    std::span<const Arc> applyChanges(std::span<const Arc> arcs, std::span<const Change> changes,
                                      ArcBuffer& buffer) const;

    std::shared_ptr<const Space> inner_;
    ChangeTable outgoing_;
    ChangeTable incoming_;
    /// Where each heading comes in the order in which neighbors are examined. Links come last.
    std::array<std::size_t, kHeadingLayers> order_{};
};

} // namespace pathscope::detail
