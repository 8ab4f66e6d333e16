#pragma once

#include "pathscope/overlay/detail/ui.hpp"
#include <optional>
#include <string>
#include <vector>

namespace pathscope::detail {

/// What every part of the replay is handed in one frame.
struct Replay {
    Replay(const SessionListing& shown, const SessionState& state);

    const SessionListing& listing;
    const SessionSnapshot& snapshot;
    const SessionProfile& profile;
    ReplayFocus focus;
    std::vector<UnitAtFrame> units;
    /// The unit or the search in focus. Its search is always that of the focus.
    UnitAtFrame picked;
};

/// "2.81 ms"
std::string millisecondsText(double milliseconds);
/// "Frame 1,240", or "Search 12" in a session without frames.
std::string momentText(const SessionProfile& profile, std::int64_t frame);
/// "archer 5", "unit 7", or the name or number of a search that has no unit.
std::string titleOf(const SessionSnapshot& snapshot, const UnitAtFrame& unit);
/// What a search took, as far as that is known: "13 expansions in 2 ms".
std::string effortOf(const SearchRow& row);

/// The reason that is given for a search that was paused.
inline constexpr std::string_view kPauseReason =
    "That looks like a pause of the game, as to compile or to collect garbage.";

struct SearchVerdict {
    std::string text;
    Color color;
};
/// What came of a search, in two or three words.
SearchVerdict verdictOn(const Ui& ui, const SessionSnapshot& snapshot, std::uint32_t search);

/// Makes the next item end at the right edge, on the last one's line if it fits there.
void placeAtRight(float width);
/// Shows what the last field is for while it is empty.
void drawFieldHint(const Ui& ui, bool isEmpty, std::string_view hint);

/// The switches for routes, trails and heat, and Fit.
void drawLayerButtons(Ui& ui, const Replay& replay);
/// The next three in one row.
void drawTransportBar(Ui& ui, const Replay& replay);
void drawReplayButtons(Ui& ui, const Replay& replay, float width);
void drawListChoice(Ui& ui, const Replay& replay, float filterWidth);
void drawFrameStatus(Ui& ui, const Replay& replay);
void drawSearchTable(Ui& ui, const Replay& replay);
/// Returns the height on the screen at which the cards on what is slow begin, if there are any.
std::optional<float> drawFindingCards(Ui& ui, const Replay& replay);
/// One line that stands in for those cards while they are out of view, and opens the first.
void drawSlowCardsLink(Ui& ui, const Replay& replay);
/// The picked unit's search, and all its searches in order.
void drawUnitPanel(Ui& ui, const Replay& replay);
/// In the debugger: the way back to the replay, and which of its searches is on show.
void drawSessionBanner(Ui& ui);
/// Asks about unsaved edits, in a host that has no dialogs.
void drawEditsQuestion(Ui& ui);

} // namespace pathscope::detail
