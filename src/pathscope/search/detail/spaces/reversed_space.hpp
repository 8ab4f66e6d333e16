#pragma once

#include "pathscope/search/detail/spaces/space.hpp"
#include <memory>
#include <utility>
#include <vector>

namespace pathscope::detail {

/// Another space with every step turned around, as a search from the goal walks it.
class ReversedSpace final : public Space {
public:
    /// The inner space has one node a cell.
    explicit ReversedSpace(std::shared_ptr<const Space> inner)
        : Space(inner->sharedGrid()), inner_(std::move(inner)) {
        shortcuts_ = inner_->shortcuts();
        const std::vector<Shortcut> links(shortcuts_.listed().begin(), shortcuts_.listed().end());
        shortcuts_.removeIf([](const Shortcut& /*link*/) { return true; });
        for (const Shortcut& link : links)
            shortcuts_.offer(link.to, link.from, link.cost, openGroundCost(link.from, link.to));
    }

    std::span<const Arc> edgesFrom(NodeId node, ArcBuffer& buffer) const override {
        return inner_->edgesInto(node, buffer);
    }
    std::span<const Arc> edgesInto(NodeId node, ArcBuffer& buffer) const override {
        return inner_->edgesFrom(node, buffer);
    }

    Judgment judge(NodeId from, Cell to) const override {
        if (!grid().isFree(to)) return inner_->judge(from, to);
        Judgment step = inner_->judge(nodeAt(to), cellOf(from));
        step.arc.node = nodeAt(to);
        return step;
    }

    std::vector<Neighbor> neighborsOf(Cell cell) const override {
        return inner_->neighborsOf(cell);
    }
    Fixed openGroundCost(Cell from, Cell to) const override {
        return inner_->openGroundCost(from, to);
    }

private:
    std::shared_ptr<const Space> inner_;
};

} // namespace pathscope::detail
