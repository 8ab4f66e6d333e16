#pragma once

#include "pathscope/trace/detail/recorded_search.hpp"
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace pathscope::detail {

/// The newest version of the trace format. A header says 1 unless a reader of version 1 would
/// misread it.
inline constexpr int kTraceVersion = 2;

/// A change to one cell, which is in the user's coordinates.
struct MapEdit {
    Cell cell;
    Terrain terrain;
};

/// Turns searches into the lines of one trace file. The map and the edges are written only when
/// they change.
class TraceWriter {
public:
    void append(std::string& text, const RecordedSearch& search);
    /// The edits apply to the map as the trace has it so far, which is the search's grid if that is
    /// new to the trace.
    void appendHeader(std::string& text, const RecordedSearch& search,
                      std::span<const MapEdit> edits = {}, std::uint64_t droppedSearches = 0);

private:
    std::shared_ptr<const Grid> grid_;
    std::vector<Edge> edges_;
    /// Whether the map has had edits, which a reader of version 1 would miss.
    bool isEdited_ = false;
};

void appendEventLine(std::string& text, const Grid& grid, const RecordedEvent& event);

/// Whether the trace has a search's events. If not, its last line counts the expansions.
enum class EventLines : std::uint8_t { Written, LeftOut, Dropped };

/// Appends nothing for a search that has not ended.
void appendPathLine(std::string& text, const RecordedSearch& search, EventLines events);

/// One search as a whole trace file.
std::string traceText(const RecordedSearch& search);

} // namespace pathscope::detail
