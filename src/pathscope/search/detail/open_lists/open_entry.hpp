#pragma once

#include "pathscope/search/detail/cost_scale.hpp"
#include "pathscope/search/detail/packed_cell.hpp"
#include "pathscope/search/options.hpp"

#include "pathscope/grid/detail/grid_data.hpp"
#include <cstdlib>
#include <optional>

namespace pathscope::detail {

/// Breadth-first search is a queue, whatever the options say.
inline TieRule tieRuleOf(const SearchOptions& options) {
    return options.algorithm == Algorithm::BreadthFirst ? TieRule::Oldest : options.ties;
}

/// Turns a tie rule into numbers of which the least is taken first.
struct TieBreaker {
    TieRule rule = TieRule::Newest;
    Cell start;
    Cell goal;
    /// The positions of the nodes, on a graph.
    std::optional<Graph> graph = {};

    template <class Cost> Cost rank(Cell cell, Cost g) const {
        if (rule == TieRule::HighG) return -g;
        if (rule == TieRule::LowG) return g;
        if (rule != TieRule::Straight) return 0;
        if (graph) return static_cast<Cost>(strayOnGraph(cell));
        const Cell line = start - goal;
        const Cell offset = cell - goal;
        return static_cast<Cost>(std::abs(offset.x * line.y - line.x * offset.y));
    }
    /// How far a node is from the line through the start and the goal, in billionths of their
    /// distance.
    Fixed strayOnGraph(Cell cell) const;

    std::uint32_t age(std::uint32_t sequence) const {
        return rule == TieRule::Oldest ? sequence : ~sequence;
    }
};

inline TieBreaker tieBreakerFor(const SearchOptions& options, const GridData& grid, Cell start,
                                Cell goal) {
    return {tieRuleOf(options), start, goal,
            grid.graph() != nullptr ? std::optional(*grid.graph()) : std::nullopt};
}

/// An improved cell gets a new entry; the old one is dropped when its G is seen to be outdated.
struct OpenEntry {
    Fixed f;
    Fixed rank;
    Fixed g;
    std::uint32_t age;
    PackedCell cell;

    bool comesBefore(const OpenEntry& other) const {
        // Sums in place of branches: with many ties, each branch here is a coin toss.
        const Fixed olderOrRanked = rank - (age < other.age ? 1 : 0) < other.rank ? 1 : 0;
        return f - olderOrRanked < other.f;
    }
};

} // namespace pathscope::detail
