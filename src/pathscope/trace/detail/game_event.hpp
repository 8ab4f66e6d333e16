#pragma once

#include "pathscope/trace/detail/recorded_search.hpp"
#include <cstdint>
#include <string>
#include <variant>

namespace pathscope::detail {

/// Where an agent is. On a grid, `at` is in the trace's own cell numbers, and cell 3 reaches from
/// 3 to 4. On a graph, it is a point in the graph's space.
struct AgentPosition {
    std::string agent;
    GraphPoint at;
};

/// The agent has stopped following its path on purpose, until its next search.
struct AgentIdle {
    std::string agent;
};

/// The game has edited its map or replaced it, between two searches.
struct MapChange {
    std::shared_ptr<const Grid> grid;
    /// The edits that `grid` still lacks.
    MapMoment pendingEdits;
    /// How the game numbers the cells of this map, for a writer.
    Origin origin = Origin::TopLeft;
    Cell offset = {};
};

/// Some searches are missing from the record, so it is not known which path each agent has.
struct SearchesLost {};

/// What a game reports besides its searches.
struct GameEvent {
    std::variant<AgentPosition, AgentIdle, MapChange, SearchesLost> what;
    std::int64_t frame = 0;
    /// As in RecordedSearch.
    std::uint32_t run = 0;
    /// How many of the searches that are handed over with it had ended before it.
    std::size_t searchesBefore = 0;
};

} // namespace pathscope::detail
