#pragma once

#include "app/formats/traces/trace_line.hpp"
#include "app/formats/traces/trace_world.hpp"
#include "pathscope/trace/detail/event_names.hpp"
#include <span>

namespace pathscope::app {

// Reads the JSON objects that a trace's lines hold. The keys are in lower case by now.

/// A search whose lines are being read. It has no grid yet if the trace declares no world.
struct SearchBeingRead {
    RecordedSearch search;
    EventNames names;
    /// The faces that a start or a goal may be, if it is a point on a navmesh. What the search then
    /// does decides.
    std::vector<Cell> startFaces;
    std::vector<Cell> goalFaces;

    /// Whether [3, 4] is simply the cell 3,4.
    bool hasPlainCells() const {
        return !search.grid || (search.grid->graph() == nullptr && !search.cellSize);
    }
};

/// Whether a header has no query, and only sets the world for the positions that follow.
bool setsOnlyWorld(const ParsedJson& header);

/// Starts a search, and updates the world with the header's map, edits and edges.
Result<SearchBeingRead> readTraceHeader(ParsedJson& json, TraceWorld& world);
/// Reads an open or an expand line.
Result<EventLine> readTraceEvent(const ParsedJson& json, SearchBeingRead& read);
/// Ends the search with a path line. If there are `points`, they stand in for its empty list.
Result<void> readTracePath(const ParsedJson& json, std::span<const GraphPoint> points,
                           SearchBeingRead& read);

} // namespace pathscope::app
