#pragma once

#include "pathscope/overlay/detail/ui.hpp"
#include <optional>
#include <string>

namespace pathscope::detail {

inline Color colorOfWaste(const Ui& ui, Waste waste) {
    return ui.colors().waste[positionOf(waste)];
}
/// "2.81 ms"
std::string millisecondsText(double milliseconds);
/// The position among the profile's rows of the search that stands out, if any is listed.
std::optional<std::uint32_t> chosenRow(const Ui& ui, const SessionListing& listing);
/// Makes the next item end at the right edge, on the last one's line if it fits there.
void placeAtRight(float width);

/// Opens a search in the debugger, but asks first if that would lose unsaved edits.
void openSessionSearch(Ui& ui, const SharedSnapshot& snapshot, std::uint32_t position);

void drawSearchTable(Ui& ui, const SessionListing& listing);
void drawWasteCards(Ui& ui, const SessionListing& listing);
/// In the debugger: the way back to the session, and which of its searches is on show.
void drawSessionBanner(Ui& ui);
/// Asks about unsaved edits, in a host that has no dialogs.
void drawEditsQuestion(Ui& ui);

} // namespace pathscope::detail
