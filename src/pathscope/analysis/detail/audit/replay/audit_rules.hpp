#pragma once

#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"
#include <deque>
#include <memory>

namespace pathscope::detail {

/// One reading of a search's rules: those that it declares, filled in with a guess at the others.
struct RuleGuess {
    MovementRules movement;
    /// The search runs from the goal, and takes each step against its direction.
    bool reversesSteps = false;

    friend bool operator==(const RuleGuess&, const RuleGuess&) = default;
};

/// The rules that a recorded search is held to. Cells are in the trace's own numbers.
class AuditRules {
public:
    AuditRules(std::shared_ptr<const Prepared> map, Algorithm algorithm)
        : map_(std::move(map)), algorithm_(algorithm), names_(map_->world()) {}

    const Prepared& map() const { return *map_; }
    const std::shared_ptr<const Prepared>& sharedMap() const { return map_; }
    const MovementRules& movement() const { return map_->options.movement; }
    Cell toGrid(Cell cell) const { return names_.coordinates().toGrid(cell); }
    Cell toUser(Cell cell) const { return names_.coordinates().toUser(cell); }
    std::string name(Cell cell) const { return names_.ofUser(cell); }
    bool isFree(Cell cell) const { return map_->grid->isFree(toGrid(cell)); }
    /// The terrain cost, which is 0 for a wall and off the map.
    double terrainAt(Cell cell) const {
        return isFree(cell) ? map_->grid->at(toGrid(cell)).cost() : 0;
    }

    /// Judges a leg as the search's algorithm may take it. A turn is priced only if the cell before
    /// `from` is given.
    Judgment judge(Cell from, Cell to, std::optional<Cell> before = {}) const;
    double costOf(const Judgment& leg) const { return map_->scale.toCost(leg.arc.cost); }

    /// Calls visit(neighbor, cost) for each legal step, without any turn cost.
    template <class Visit> void forEachNeighbor(Cell cell, const Visit& visit) const {
        if (!map_->grid->contains(toGrid(cell))) return;
        const Space& space = *map_->ground;
        for (const Arc& arc : space.edgesFrom(space.nodeAt(toGrid(cell)), arcs_))
            visit(toUser(space.cellOf(arc.node)), map_->scale.toCost(arc.cost));
    }

private:
    std::shared_ptr<const Prepared> map_;
    Algorithm algorithm_;
    World names_;
    mutable ArcBuffer arcs_;
};

/// Prepares the maps for guesses at the rules, and keeps the last few.
class RuleMaps {
public:
    /// `grid` is the search's own, or another reading of it. The map has the strongest safe
    /// heuristic.
    Result<AuditRules> rulesFor(const RecordedSearch& search, const Grid& grid,
                                const RuleGuess& guess);

private:
    struct Kept {
        std::shared_ptr<const Prepared> map;
        bool reversesSteps;
    };
    std::deque<Kept> kept_;
};

} // namespace pathscope::detail
