#pragma once

#include "pathscope/search/detail/spaces/space.hpp"
#include <memory>
#include <vector>

namespace pathscope::detail {

/// Another space with a cost for each change of direction. A node is a cell and the heading of the
/// step that reached it; the start, and the end of a link, have no heading.
class TurnSpace final : public Space {
public:
    TurnSpace(std::shared_ptr<const Space> inner, Fixed turnCost);

    std::span<const Arc> edgesFrom(NodeId node, ArcBuffer& buffer) const override;
    std::span<const Arc> edgesInto(NodeId node, ArcBuffer& buffer) const override;
    Judgment judge(NodeId from, Cell to) const override;
    std::vector<Neighbor> neighborsOf(Cell cell) const override {
        return inner_->neighborsOf(cell);
    }
    Fixed openGroundCost(Cell from, Cell to) const override {
        return inner_->openGroundCost(from, to);
    }

private:
    Fixed costOfTurn(Heading before, Heading after) const {
        return before && after && before != after ? turnCost_ : 0;
    }
    NodeId withHeading(NodeId node, Heading heading) const {
        return nodeNumbered(layerOf(heading) * grid().size() + indexOf(node));
    }
    Arc turned(Arc arc, Heading before) const {
        return {withHeading(arc.node, arc.heading), arc.heading,
                arc.cost + costOfTurn(before, arc.heading)};
    }

    std::shared_ptr<const Space> inner_;
    Fixed turnCost_;
    /// No heading, and each one that a step can have.
    std::vector<Heading> headings_{std::nullopt};
};

} // namespace pathscope::detail
