#pragma once

#include "pathscope/trace/detail/trace.hpp"

#include "pathscope/grid/detail/text/cell_names.hpp"
#include <string>

namespace pathscope::detail {

struct RecordedEvent {
    enum class Kind : std::uint8_t { Open, Expand };

    Kind kind = Kind::Open;
    Cell cell;
    std::optional<Cell> parent = {};
    double g = 0;
    double h = 0;
    /// F is kept only where the trace gave it.
    std::optional<double> f = {};
    /// The heading of the state, in a search that has a G for each.
    Heading heading = {};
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

/// Somebody's search as they reported it, right or wrong. Cells are in their own numbers, and may
/// lie outside the map.
struct RecordedSearch {
    std::string name;
    std::shared_ptr<const Grid> grid;
    /// The rules that it declares.
    SearchOptions options;
    /// The algorithm's name, if it is none that pathscope knows.
    std::string otherAlgorithm;
    Cell start;
    Cell goal;
    std::vector<RecordedEvent> events;
    std::uint64_t expansions = 0;
    /// Whether any event has a heading.
    bool hasHeadings = false;

    Ending ending = Ending::Unfinished;
    /// The path is empty on failure.
    Path path;
    /// The word that the program gave for its ending, if any.
    std::string status;
    std::optional<double> seconds;

    Coordinates coordinates() const {
        return grid->data().coordinates(options.origin, options.offset);
    }
    CellNames names() const { return {grid->data(), options.origin, options.offset}; }
    bool hasEnded() const { return ending != Ending::Unfinished; }
    bool gaveUp() const { return ending == Ending::GaveUp; }
    bool claimsPath() const { return ending == Ending::Found; }
    bool deniesPath() const { return hasEnded() && !gaveUp() && !claimsPath(); }

    /// Ends the search. A status that is unknown says nothing, and the path then decides.
    void end(Path cells, std::string_view word);
    void add(const RecordedEvent& event) {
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
