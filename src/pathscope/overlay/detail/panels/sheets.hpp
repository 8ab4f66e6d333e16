#pragma once

// What the debugger, the replay and a presentation share of the compact layout.

#include "pathscope/overlay/detail/ui.hpp"

#include <initializer_list>

namespace pathscope::detail {

/// The parts of a phone's screen. Upright, they stand from top to bottom in this order. Sideways,
/// the map is on the left and the others are in a column on the right.
struct CompactParts {
    /// One row of tools. It is empty where a sheet needs its room.
    Box bar;
    Box map;
    /// A sheet, or else a caption or a chart.
    Box body;
    /// The rows of buttons that are under the thumb.
    Box dock;
};

/// The width of the parts other than the map.
float columnWidth(const Ui& ui, Box whole);
/// `bodyHeight` holds for an upright screen. Without one, the body is a sheet.
CompactParts splitCompactScreen(const Ui& ui, Box whole, int dockRows,
                                std::optional<float> bodyHeight);

struct SheetTab {
    Sheet sheet;
    const char* label;
    const char* help;
};

/// A row with a tab for the map alone, and one for each sheet. A second tap closes a sheet.
void drawSheetTabs(Ui& ui, Sheet& shown, std::initializer_list<SheetTab> tabs);
/// Starts a row with the button for the host's menus, if it has any.
void drawMenuButton(Ui& ui);
/// The scene's name over a line of detail. It fills the bar, but for a last button of this width.
void drawBarTitle(Ui& ui, std::string_view detail, float buttonWidth);

} // namespace pathscope::detail
