#pragma once

#include "pathscope/trace/detail/event_names.hpp"
#include "pathscope/trace/detail/game_event.hpp"
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace pathscope::detail {

/// The version of the trace format that is written. Every earlier one is read too.
inline constexpr int kTraceVersion = 3;

/// A change to one cell, which is in the user's coordinates.
struct MapEdit {
    Cell cell;
    Terrain terrain;
};

/// What each line of a search is written with.
struct LineContext {
    const Grid* grid = nullptr;
    /// Names the places where there is no grid.
    const EventNames* names = nullptr;
    /// Joins the line to its header, where searches interleave. 0 writes none.
    std::uint32_t searchId = 0;
};

/// What a recorder adds to a header.
struct HeaderExtras {
    /// They apply to the map as the trace has it so far, which is the search's grid if that is new
    /// to the trace.
    std::span<const MapEdit> edits = {};
    std::uint64_t droppedSearches = 0;
    bool beginsRun = false;
};

/// Turns searches into the lines of one trace file. The map and the edges are written only when
/// they change.
class TraceWriter {
public:
    void append(std::string& text, const RecordedSearch& search);
    void appendHeader(std::string& text, const RecordedSearch& search, const LineContext& context,
                      const HeaderExtras& extras);
    /// A line of edits, or a header without a query if the map is new to the trace.
    void appendMapChange(std::string& text, const MapChange& change, std::int64_t frame,
                         const HeaderExtras& extras);

private:
    std::shared_ptr<const Grid> grid_;
    std::vector<Edge> edges_;
    std::optional<std::uint32_t> run_;
};

void appendEventLine(std::string& text, const LineContext& context, const RecordedEvent& event,
                     std::span<const std::string> states, const std::optional<GraphPoint>& point);

/// A position or an idle. Appends nothing for another event.
void appendAgentLine(std::string& text, const GameEvent& event);

/// Whether the trace has a search's events. If not, its last line counts the expansions.
enum class EventLines : std::uint8_t { Written, LeftOut, Dropped };

/// Appends nothing for a search that has not ended.
void appendPathLine(std::string& text, const LineContext& context, const RecordedSearch& search,
                    EventLines events);

/// One search as a whole trace file.
std::string traceText(const RecordedSearch& search);

} // namespace pathscope::detail
