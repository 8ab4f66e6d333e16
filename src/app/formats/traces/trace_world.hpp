#pragma once

#include "app/formats/json_input.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace pathscope::app {

struct TraceLevel;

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
    std::set<std::string> notes = {};
    /// The level of --map, which outlasts a run of the game, and whether places are its pixels.
    std::shared_ptr<const TraceLevel> level = {};
    bool isInLevelPixels = false;
    /// Whether `grid` came from a header, and not from the level.
    bool hasOwnMap = false;

    /// The world before the first header of a run. The level may be null.
    static TraceWorld on(std::shared_ptr<const TraceLevel> level, bool isInLevelPixels);
};

/// Updates the world with a header's map, edits, edges and units, and gives it to the search, whose
/// options must have been read.
Result<void> readTraceWorld(ParsedJson& header, TraceWorld& world, RecordedSearch& search);

/// Applies a list of [x, y, terrain], whose cells are numbered as the options say.
Result<void> readTraceEdits(const ParsedJson& edits, const SearchOptions& options,
                            TraceWorld& world);

/// Updates the units with an object's "cell_size" and "world_origin", if it has either.
Result<void> readCellSize(const ParsedJson& json, std::optional<CellSize>& cellSize);

/// A number, or the text of one, which may be "Infinity" or "NaN".
std::optional<double> asLoggedNumber(const ParsedJson& value);
/// A list of two or three numbers.
std::optional<GraphPoint> asLoggedPoint(const ParsedJson& value);

} // namespace pathscope::app
