#pragma once

// Each panel draws into the current window, and has a source file of its own.

#include "pathscope/overlay/detail/ui.hpp"
#include "pathscope/trace/detail/open_set.hpp"
#include <string_view>

namespace pathscope::detail {

void drawSearchesPanel(Ui& ui);
void drawOptionsPanel(Ui& ui);
/// The section of the options for hexes, terrain rules, turn costs and edges.
void drawWorldPanel(Ui& ui);
/// The section with the unit and the table of tile types.
void drawTilesPanel(Ui& ui);
/// The same table, under a question about the types that are not clear.
void drawTileQuestion(Ui& ui);
void drawViewPanel(Ui& ui);
void drawLegend(Ui& ui);
void drawToolbar(Ui& ui);
void drawPlayOrPause(Ui& ui, float width);
void drawPlayButtons(Ui& ui, float width);
/// "Paused at step 25 · 21 open · 25 closed", or the result.
std::string playbackStatus(const Ui& ui);
void drawMessage(Ui& ui);
void drawLessonCard(Ui& ui);
void drawPlaybackBar(Ui& ui);
void drawTimeline(Ui& ui);

/// The verdict, and under it one of the panels that follow.
void drawInspector(Ui& ui, OpenSet& open);
void drawVerdictPanel(Ui& ui);

void drawStepPanel(Ui& ui);
void drawPseudocodePanel(Ui& ui);
void drawOpenListPanel(Ui& ui, OpenSet& open);
void drawCellPanel(Ui& ui);
void drawPathPanel(Ui& ui);
void drawProfilePanel(Ui& ui);
void drawBreakpointPanel(Ui& ui);
void drawComparePanel(Ui& ui);
void drawTunePanel(Ui& ui);
void drawQueryPanel(Ui& ui);

// These are drawn only in the compact layout.
void drawCompactToolbar(Ui& ui);
/// The row under that bar, if the tool or the map has any choices.
void drawToolOptions(Ui& ui);
/// The heuristic, the diagonal cost and the speed, in one row.
void drawQuickOptions(Ui& ui);
void drawSpeedChip(Ui& ui, float width);
/// The numbers of the selected cell, or else of the one just expanded.
void drawCellReadout(Ui& ui);
/// What the inspector has to say of the chosen run, as far as that is known.
std::span<const Finding> findingsOnShow(const Ui& ui);
/// The headline of the first of those, of which there must be one. It opens the inspector.
void drawVerdictButton(Ui& ui);

// These two are drawn only in a presentation.
void drawSlideTitle(Ui& ui);
void drawCaption(Ui& ui);
/// What a presentation says under the map.
std::string captionOf(const Ui& ui);
/// "120 expanded · 31 open", or the cost once the run has ended.
std::string figuresOf(const Ui& ui, std::size_t run);

/// Draws a cell's F = G + H, beside its true remaining cost with that heading.
void drawCellNumbers(Ui& ui, std::size_t run, Cell cell, Heading heading, const CellInfo& info,
                     bool withTruth = true);
void drawCellTooltip(Ui& ui, std::size_t run, Cell cell);
/// A heading that names a place. On a graph it keeps the letter case of the node's id.
void drawPlaceHeading(Ui& ui, std::string_view title);

} // namespace pathscope::detail
