#pragma once

#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"

namespace pathscope::detail {

/// Whether x and y were exchanged in the cells that were written, or in the map.
enum class Swap : std::uint8_t { Nothing, Cells, Map };

/// The rules that a recorded search is held to: those it declares, or a guess at its real ones.
/// Cells are in the trace's own numbers.
class AuditRules {
public:
    /// `map` has the movement rules.
    AuditRules(std::shared_ptr<const Prepared> map, Algorithm algorithm, Coordinates coordinates,
               Swap swap)
        : map_(std::move(map)), algorithm_(algorithm), coordinates_(coordinates), swap_(swap) {
        if (swap == Swap::Map) coordinates_.height = map_->grid->width();
    }

    const Prepared& map() const { return *map_; }
    Cell toGrid(Cell cell) const {
        return swapped(Swap::Map, coordinates_.toGrid(swapped(Swap::Cells, cell)));
    }
    /// Whether sums of costs are whole numbers, which floats hold exactly.
    bool addsExactly() const;

    /// Judges a leg as the search's algorithm may take it.
    Judgment judge(Cell from, Cell to) const;
    double costOf(const Judgment& leg) const { return map_->scale.toCost(leg.arc.cost); }

    template <class Visit> void forEachNeighbor(Cell cell, const Visit& visit) const {
        if (!map_->grid->contains(toGrid(cell))) return;
        const Space& space = *map_->space;
        for (const Arc& arc : space.edgesFrom(space.nodeAt(toGrid(cell)), arcs_))
            visit(swapped(Swap::Cells,
                          coordinates_.toUser(swapped(Swap::Map, space.cellOf(arc.node)))),
                  map_->scale.toCost(arc.cost));
    }

private:
    Cell swapped(Swap when, Cell cell) const { return swap_ == when ? Cell{cell.y, cell.x} : cell; }

    std::shared_ptr<const Prepared> map_;
    Algorithm algorithm_;
    Coordinates coordinates_;
    Swap swap_;
    mutable ArcBuffer arcs_;
};

} // namespace pathscope::detail
