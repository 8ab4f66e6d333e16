#pragma once

#include "app/formats/json_input.hpp"
#include "app/formats/traces/trace_line.hpp"
#include <memory>
#include <vector>

namespace pathscope::app {

// Reads the JSON objects that a trace's lines hold. The keys are in lower case by now.

/// What holds from one header to the next.
struct TraceWorld {
    std::shared_ptr<const Grid> grid;
    std::vector<Edge> edges;
};

/// Starts a search, and updates the world with the header's map, edits and edges.
Result<RecordedSearch> readTraceHeader(const ParsedJson& json, TraceWorld& world);
/// Reads an open or an expand line of a search on this map.
Result<EventLine> readTraceEvent(const ParsedJson& json, const Grid& grid);
/// Ends the search with a path line.
Result<void> readTracePath(const ParsedJson& json, RecordedSearch& search);

} // namespace pathscope::app
