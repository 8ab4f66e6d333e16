#pragma once

#include "pathscope/trace/detail/cell_size.hpp"
#include "pathscope/trace/detail/trace.hpp"

#include "pathscope/grid/detail/worlds/world.hpp"
#include "pathscope/grid/graph.hpp"
#include <string>
#include <string_view>

namespace pathscope::detail {

struct RecordedEvent {
    enum class Kind : std::uint8_t { Open, Expand };

    Kind kind = Kind::Open;
    Cell cell;
    std::optional<Cell> parent = {};
    /// G, H and F are as they were logged, so they may be infinite or NaN.
    double g = 0;
    double h = 0;
    /// F is kept only where the trace gave it.
    std::optional<double> f = {};
    /// The heading of the state, in a search that has a G for each.
    Heading heading = {};
    /// Tells apart the entries at one place. 0 is none, and any other is `states[state - 1]` of the
    /// search. The parent is the entry that was last expanded at the parent's place.
    std::uint32_t state = 0;
};

/// How a recorded search says that it ended.
enum class Ending : std::uint8_t {
    /// It has no last line: it is still being written, or it was cut off.
    Unfinished,
    Found,
    NoPath,
    StartBlocked,
    GoalBlocked,
    /// It stopped without deciding, as at a time limit. Any path that it gives is partial.
    GaveUp
};

/// Which of the rules a trace states. The audit works the others out from the events.
struct DeclaredRules {
    bool moves = false;
    bool cornerCutting = false;
    bool costs = false;
    bool terrainRule = false;
    bool hex = false;
    bool turnCost = false;

    static constexpr DeclaredRules all() { return {true, true, true, true, true, true}; }
    /// The moves, the corner rule and the costs, and any other rule that is not the default.
    static constexpr DeclaredRules usual(const MovementRules& rules) {
        return {true,
                true,
                true,
                rules.terrainRule != TerrainRule::Entered,
                rules.hex != HexLayout::None,
                rules.turnCost > 0};
    }
    friend bool operator==(const DeclaredRules&, const DeclaredRules&) = default;
};

/// Where the program made a search's first call of each kind, such as "Pathfinding.cs:42". One that
/// is not known is empty.
struct SourceLines {
    std::string begin;
    /// The first that has a parent, since the start is usually opened outside the loop.
    std::string open;
    std::string expand;
    std::string path;
};

/// Drops the folders from a file's path, and the beginning of a name that is too long to show.
std::string_view shortSource(std::string_view source);

/// What `pathscope check` found out by asking the program again, which one search cannot show.
struct CheckedCause {
    /// As JSON names it.
    std::string cause;
    std::string headline;
    std::string message;
    std::string fix;
};

class MapJournal;

/// A map as it was at one time.
struct MapMoment {
    std::shared_ptr<MapJournal> journal;
    std::size_t edits = 0;

    friend bool operator==(const MapMoment&, const MapMoment&) = default;
};

/// Somebody's search as they reported it, right or wrong. Cells are in their own numbers, and may
/// lie outside the map.
struct RecordedSearch {
    std::string name;
    std::shared_ptr<const Grid> grid;
    /// The edits that `grid` still lacks. A search is read and kept
    /// this way, so that it needs no map of its own. EditedMaps applies them.
    MapMoment pendingEdits;
    /// The edits that EditedMaps has applied, by which a copy of the map can follow it.
    MapMoment appliedEdits;
    /// The rules that it declares, and the defaults for the others.
    SearchOptions options;
    /// A rule in `options` that is not the default counts as declared too.
    DeclaredRules declared = DeclaredRules::usual({});
    /// The algorithm's name, if it is none that pathscope knows.
    std::string otherAlgorithm;
    Cell start;
    Cell goal;
    /// On a navmesh, the points that the game gave for them. They may lie off the mesh.
    std::optional<GraphPoint> startPoint;
    std::optional<GraphPoint> goalPoint;
    /// If this is not empty, the search may end at any of these. `goal` is then the one at which
    /// its path ends, or else the first.
    std::vector<Cell> goals;
    /// It may end within this straight distance of a goal: in cells, or in a graph's units.
    double goalRadius = 0;
    /// The trace declared no world. The grid is a graph of what the events show: a node for each
    /// place and state, and an edge for each parent and child. Other nodes and edges may exist.
    bool isWorldFromEvents = false;
    /// The places of that graph were ids, so its positions are only for drawing.
    bool hasMadeUpPositions = false;
    std::vector<RecordedEvent> events;
    /// The text of each state that the events name.
    std::vector<std::string> states;
    /// Where entries stand on their navmesh faces, by the number of the event. It may be shorter.
    std::vector<std::optional<GraphPoint>> points;
    /// For a search that was written without its events, the count that its last line gives.
    std::uint64_t expansions = 0;
    /// Whether any event has a heading.
    bool hasHeadings = false;

    Ending ending = Ending::Unfinished;
    /// The path is empty on failure.
    Path path;
    /// On a navmesh, the points that the game gave as its path. `path` has the faces under them.
    std::vector<GraphPoint> corners;
    /// On a grid, the path's points if they are not the middles of cells. Cell 3 reaches from 3
    /// to 4.
    std::vector<GraphPoint> pointsInCells;
    /// The word that the program gave for its ending, if any.
    std::string status;
    std::optional<double> seconds;
    /// It has no last line, and the trace went on without it.
    bool wasAbandoned = false;
    /// It has no last line yet, in a trace that is being followed.
    bool isStillRunning = false;
    /// The game's frame number, and who asked for the path.
    std::optional<std::int64_t> frame;
    std::string agent;
    SourceLines source;
    std::shared_ptr<const CheckedCause> checked;
    /// Counts the runs of the game that came before it in the same file. Each has its own frames.
    std::uint32_t run = 0;
    /// The units that the trace gave its places in. They have been turned into cells.
    std::optional<CellSize> cellSize;
    /// Where its header begins among the bytes of the trace, after any decompression.
    std::uint64_t fileOffset = 0;

    Coordinates coordinates() const {
        return grid->data().coordinates(options.origin, options.offset);
    }
    World world() const {
        return {grid->data(), options.origin, options.offset, options.movement.hex};
    }
    DeclaredRules stated() const;
    std::optional<GraphPoint> pointOf(std::size_t event) const {
        return event < points.size() ? points[event] : std::nullopt;
    }
    bool hasEnded() const { return ending != Ending::Unfinished; }
    bool gaveUp() const { return ending == Ending::GaveUp; }
    bool claimsPath() const { return ending == Ending::Found; }
    bool deniesPath() const { return hasEnded() && !gaveUp() && !claimsPath(); }

    /// Ends the search. A status that is unknown says nothing, and the path then decides.
    void end(Path cells, std::string_view word);
    void add(const RecordedEvent& event, const std::optional<GraphPoint>& point = {}) {
        if (point) {
            points.resize(events.size());
            points.push_back(point);
        }
        events.push_back(event);
        hasHeadings = hasHeadings || event.heading;
        expansions += event.kind == RecordedEvent::Kind::Expand ? 1 : 0;
    }
    /// The nearest cell of the grid.
    Cell onGrid(Cell user) const;
};

using SharedRecording = std::shared_ptr<const RecordedSearch>;

/// Turns one of pathscope's own searches into a recording.
RecordedSearch recordingOf(const Trace& trace, const Grid& grid, const SearchOptions& options,
                           const SearchResult& result);
/// Fills the trace, with a step for each expansion. Returns false if the memory is not there.
bool replay(const RecordedSearch& search, Trace& trace);

} // namespace pathscope::detail
