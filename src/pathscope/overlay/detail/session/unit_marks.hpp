#pragma once

#include "pathscope/overlay/detail/canvas/map_pen.hpp"
#include "pathscope/overlay/detail/session/session_panels.hpp"
#include "pathscope/overlay/overlay.hpp"

namespace pathscope::detail {

/// Where a unit is drawn: at its position or, if that is not known, at the start of its search.
std::optional<GraphPoint> placeOf(const SessionProfile& profile, const UnitAtFrame& unit);
/// The unit that a click at this point would pick, or null.
const UnitAtFrame* unitNear(const Replay& replay, const MapPen& pen, Point point, float reach);

/// Draws all that lies over the replay's map: routes, trails, units and their labels.
void drawUnitMarks(Ui& ui, const Replay& replay, const MapPen& pen, const UnitAtFrame* pointed);
/// Marks the units that have a finding in the newest frame, over a host game's own view.
void drawFindingsOver(const Ui& ui, ImDrawList& list, const CellToScreen& toScreen);

} // namespace pathscope::detail
