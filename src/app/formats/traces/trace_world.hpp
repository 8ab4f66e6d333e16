#pragma once

#include "app/formats/json_input.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

namespace pathscope::app {

/// What holds from one header of a trace to the next.
struct TraceWorld {
    /// It is null until a header has a map or a graph.
    std::shared_ptr<const Grid> grid;
    std::vector<Edge> edges;
    std::optional<CellSize> cellSize = {};
    /// The edits since the last whole map, which `grid` lacks.
    MapMoment edits = {};
    /// The last map could not be read, so no search can be until another comes.
    bool isLost = false;
    /// A sentence for each kind of value that could not be taken as it was written.
    std::set<std::string_view> notes = {};
};

/// Updates the world with a header's map, edits, edges and units, and gives it to the search, whose
/// options must have been read.
Result<void> readTraceWorld(ParsedJson& header, TraceWorld& world, RecordedSearch& search);

/// A number, or the text of one, which may be "Infinity" or "NaN".
std::optional<double> asLoggedNumber(const ParsedJson& value);
/// A list of two or three numbers.
std::optional<GraphPoint> asLoggedPoint(const ParsedJson& value);

} // namespace pathscope::app
