#include "pathscope/search/detail/spaces/turn_space.hpp"

#include <utility>

namespace pathscope::detail {

TurnSpace::TurnSpace(std::shared_ptr<const Space> inner, Fixed turnCost)
    : Space(inner->sharedGrid(), kHeadingLayers), inner_(std::move(inner)), turnCost_(turnCost) {
    shortcuts_ = inner_->shortcuts();
    for (const Neighbor& neighbor : inner_->neighborsOf({}))
        if (neighbor.heading) headings_.push_back(neighbor.heading);
}

// The inner space is a grid, whose arcs are always at the front of the buffer.

std::span<const Arc> TurnSpace::edgesFrom(NodeId node, ArcBuffer& buffer) const {
    const std::size_t count = inner_->edgesFrom(withoutHeading(node), buffer).size();
    const Heading heading = headingOfLayer(layerOfNode(node));
    for (std::size_t i = 0; i < count; ++i) buffer[i] = turned(buffer[i], heading);
    return {buffer.data(), count};
}

std::span<const Arc> TurnSpace::edgesInto(NodeId node, ArcBuffer& buffer) const {
    const std::size_t count = inner_->edgesInto(withoutHeading(node), buffer).size();
    const Heading heading = headingOfLayer(layerOfNode(node));
    buffer.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Arc arc = buffer[i];
        if (arc.heading != heading) continue;
        for (const Heading before : headings_)
            buffer.push_back(
                {withHeading(arc.node, before), heading, arc.cost + costOfTurn(before, heading)});
    }
    return std::span(buffer).subspan(count);
}

Judgment TurnSpace::judge(NodeId from, Cell to) const {
    Judgment step = inner_->judge(withoutHeading(from), to);
    if (step) step.arc = turned(step.arc, headingOfLayer(layerOfNode(from)));
    return step;
}

} // namespace pathscope::detail
