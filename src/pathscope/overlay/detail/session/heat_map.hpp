#pragma once

#include "pathscope/overlay/detail/canvas/map_pen.hpp"
#include "pathscope/overlay/detail/canvas/map_view.hpp"
#include "pathscope/overlay/detail/ui.hpp"
#include <memory>
#include <vector>

namespace pathscope::detail {

/// Shows where a session's expansions went, on the map as the chosen search had it, with the starts
/// and the goals of the listed searches.
class HeatMap {
public:
    /// Fills the current window.
    void draw(Ui& ui, const SessionListing& listing);

private:
    void chooseMap(const SharedSnapshot& snapshot, const SearchRow& row);
    Color colorOf(const Ui& ui, int level, Cell block) const;
    void drawBlocks(const Ui& ui, const Viewport& viewport, const Lattice& lattice) const;
    void drawShapes(const Ui& ui, const Viewport& viewport) const;
    void drawEnds(const Ui& ui, const SessionListing& listing, const MapPen& pen) const;
    void drawControls(Ui& ui) const;

    SharedSnapshot snapshot_;
    MapVersion version_ = 0;
    std::shared_ptr<const Grid> grid_;
    /// The cells that differ from the level as it began, such as a door that was shut.
    std::vector<Cell> edited_;
    /// Whether the heat was counted on a map of this size. It is of the latest level.
    bool hasHeat_ = false;
    MapViewCache views_;
};

} // namespace pathscope::detail
