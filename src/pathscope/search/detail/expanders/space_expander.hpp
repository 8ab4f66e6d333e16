#pragma once

#include "pathscope/search/detail/search_state.hpp"
#include <algorithm>
#include <type_traits>
#include <utility>

namespace pathscope::detail {

/// Passes the events of a search of a Space on to a listener, as cells and headings.
template <class Listener> class SpaceListener {
public:
    SpaceListener(const Prepared& map, Listener& listener)
        : space_(*map.space), hasHeadings_(map.hasHeadings()), listener_(listener) {}

    void take(PackedCell key) {
        if constexpr (kRecords) {
            listener_.take(cellOf(key));
            if (hasHeadings_) listener_.takeLayers.push(space_.layerOfNode(nodeOf(key)));
        }
    }

    void open(PackedCell key, Fixed g, Fixed h, PackedCell parent, Fixed f) {
        if constexpr (kRecords) {
            const auto [cost, estimate] = std::pair(static_cast<double>(g), static_cast<double>(h));
            listener_.open(cellOf(key), cost, estimate, cellOf(parent),
                           f == g + h ? cost + estimate : static_cast<double>(f));
            if (hasHeadings_) listener_.openLayers.push(space_.layerOfNode(nodeOf(key)));
        }
    }

private:
    static constexpr bool kRecords = std::is_same_v<Listener, EventLog>;

    PackedCell cellOf(PackedCell key) const { return pack(space_.cellOf(nodeOf(key))); }

    const Space& space_;
    bool hasHeadings_;
    Listener& listener_;
};

/// Examines the steps of a node in any Space, for every algorithm that takes one step at a time.
class SpaceExpander {
public:
    /// `state` is the whole search, and `side` the half that is to take a step.
    SpaceExpander(SearchState& state, SearchSide side)
        : map_(*state.map), space_(*map_.space), isForward_(side == SearchSide::Forward),
          half_(isForward_ ? state : *state.backward),
          other_(state.isTwoSided() ? &(isForward_ ? *state.backward : state).nodes.view()
                                    : nullptr),
          meeting_(state.meeting) {}

    template <class Listener>
    void expand(const NodeView& nodes, PackedCell key, std::uint64_t* /*slot*/, Node node,
                OpenList& open, Listener& listener) const {
        if (isForward_)
            return follow(space_.edgesFrom(arrivalAt(key), half_.arcs), nodes, key, node, open,
                          listener);
        // The goal's one node stands for an arrival with any heading.
        for (std::size_t layer = 0; layer < (key == half_.startKey ? space_.layers() : 1U);
             ++layer) {
            const NodeId into =
                key == half_.startKey ? space_.nodeAt(half_.start, layer) : nodeOf(key);
            follow(space_.edgesInto(into, half_.arcs), nodes, key, node, open, listener);
        }
    }

private:
    /// The node that the parent's step reached. With one state a cell, the key has lost its
    /// heading.
    NodeId arrivalAt(PackedCell key) const {
        if (space_.layers() == 1 || map_.hasHeadings() || key == half_.startKey) return nodeOf(key);
        return space_.judge(nodeOf(half_.parents[indexOf(nodeOf(key))]), space_.cellOf(nodeOf(key)))
            .arc.node;
    }

    /// Headings make no difference at the start and the goal, which have one node each.
    PackedCell keyFor(NodeId node) const {
        const PackedCell plain = keyOf(space_.withoutHeading(node));
        return map_.hasHeadings() && plain != half_.startKey && plain != half_.goalKey ? keyOf(node)
                                                                                       : plain;
    }

    /// Keeps the cheapest meeting with the other half. Returns false if that half already knows the
    /// best way on.
    bool meet(PackedCell here, PackedCell next, Fixed g) const {
        const Node met = other_->at(next);
        if (met.isSeen() && (!meeting_ || g + met.g() < meeting_->cost))
            meeting_ =
                isForward_ ? Meeting{g + met.g(), here, next} : Meeting{g + met.g(), next, here};
        return map_.options.reopen || !met.isSeenAndClosed();
    }

    template <class Listener>
    void follow(std::span<const Arc> arcs, const NodeView& nodes, PackedCell key, Node node,
                OpenList& open, Listener& listener) const {
        const Algorithm algorithm = map_.options.algorithm;
        for (const Arc& arc : arcs) {
            const PackedCell next = keyFor(arc.node);
            const Fixed g = node.g() + arc.cost;
            if (other_ != nullptr && !meet(key, next, g)) continue;
            const Node known = nodes.at(next);
            if (algorithm == Algorithm::BreadthFirst
                    ? known.isSeen()
                    : !known.isImprovedBy(g) || (!map_.options.reopen && known.isSeenAndClosed()))
                continue;

            const Fixed h = half_.estimator(nodeOf(next));
            Fixed f = algorithm == Algorithm::Greedy ? h : g + h;
            if (algorithm == Algorithm::BreadthFirst) f = open.takenF() + map_.scale.straight();
            nodes.write(nodes.slot(next), Node::open(g, Direction::N));
            half_.parents[indexOf(nodeOf(next))] = key;
            half_.farthestG = std::max(half_.farthestG, g);
            open.push(next, space_.cellOf(nodeOf(next)), g, f);
            listener.open(next, g, h, key, f);
        }
    }

    const Prepared& map_;
    const Space& space_;
    bool isForward_;
    SearchState& half_;
    /// The nodes of the other half of a bidirectional search, or null.
    const NodeView* other_;
    std::optional<Meeting>& meeting_;
};

} // namespace pathscope::detail
