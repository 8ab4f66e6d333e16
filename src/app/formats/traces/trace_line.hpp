#pragma once

#include "app/formats/app_namespace.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pathscope::app {

// Finds what one line of a log has to say. A trace may stand among a game's other output.

/// Whether the text has the key of a header, an event or a path, as JSON or Python writes a key.
bool holdsTraceKey(std::string_view line);
bool holdsHeaderKey(std::string_view text);
/// Whether it has the keys of a position, a stop or an edit.
bool holdsGameKey(std::string_view line);

/// The line from its first JSON object on, without the time or tag before it. Empty if it has none.
std::string_view withoutPrefix(std::string_view line);

/// Returns the trace line that a JSON logger has put into one of its strings, or nothing.
std::string unwrapMessage(std::string_view object);

/// Rewrites what programs print that is not quite JSON: round brackets, trailing commas, bare words
/// for infinity and NaN, and half a character in a text.
std::string repairJson(std::string_view object);
/// Reads the words that languages print for infinity and NaN.
std::optional<double> nonFiniteNumber(std::string_view word);

/// Says why a line with a trace's key cannot be read, and what to print instead.
std::string whyUnreadable(std::string_view line);
/// The id of the search in such a line, which is empty if it has none.
std::string searchIdIn(std::string_view line);

/// An open or expand line.
struct EventLine {
    RecordedEvent event;
    /// Whether the line has a "parent" key. Without one, the parent is the cell last expanded.
    bool namesParent = false;
    /// The id of the search, which is empty if the line has none.
    std::string_view search = {};
    std::optional<GraphPoint> point = {};
};

/// Reads an event on a grid as programs nearly always write one, which is all but every line of a
/// long trace. Returns false for any other line, which is then for the JSON parser to judge.
bool readUsualEvent(std::string_view object, EventLine& line);

/// Reads the points of a line that begins {"path":[[1,2],[3,4]], which a JSON parser takes many
/// times longer over. Returns the line with an empty list in their place, or nothing for any other
/// line.
std::string readUsualPath(std::string_view object, std::vector<GraphPoint>& points);

/// A search's or an agent's name is cut to this many bytes.
inline constexpr std::size_t kLongestName = 1000;

struct PositionLine {
    std::int64_t frame = 0;
    std::string_view agent;
    GraphPoint at;
    /// It has two numbers, not three.
    bool isFlat = true;
};

/// The same for a position.
bool readUsualPosition(std::string_view object, PositionLine& line);

} // namespace pathscope::app
