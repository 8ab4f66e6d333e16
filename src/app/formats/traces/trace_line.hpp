#pragma once

#include "app/formats/app_namespace.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"
#include <string_view>

namespace pathscope::app {

// Finds what one line of a log has to say. A trace may stand among a game's other output.

/// Whether the text has the key of a header, an event or a path, as JSON or Python writes a key.
bool holdsTraceKey(std::string_view line);
bool holdsHeaderKey(std::string_view text);

/// The line from its first JSON object on, without the time or tag before it. Empty if it has none.
std::string_view withoutPrefix(std::string_view line);

/// An open or expand line.
struct EventLine {
    RecordedEvent event;
    /// Whether the line has a "parent" key. Without one, the parent is the cell last expanded.
    bool namesParent = false;
    /// The id of the search, which is empty if the line has none.
    std::string_view search;
};

/// Reads an event on a grid as programs nearly always write one, which is all but every line of a
/// long trace. Returns false for any other line, which is then for the JSON parser to judge.
bool readUsualEvent(std::string_view object, EventLine& line);

} // namespace pathscope::app
