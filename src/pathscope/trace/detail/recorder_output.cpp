// The library always has the real recorder, whatever the game that builds it defines.
#undef PATHSCOPE_RECORDER_OFF
#include "pathscope/trace/detail/recorder_output.hpp"

#include <utility>

namespace pathscope::detail {

namespace {

RecordedEvent unpackEvent(const BufferedEvent& buffered, std::uint32_t state) {
    RecordedEvent event{RecordedEvent::Kind::Expand, buffered.cell};
    event.state = state;
    if ((buffered.parts & BufferedEvent::kHeading) != 0)
        event.heading = static_cast<Direction>(buffered.parts >> BufferedEvent::kHeadingShift);
    if ((buffered.parts & BufferedEvent::kOpen) == 0) return event;
    event.kind = RecordedEvent::Kind::Open;
    if ((buffered.parts & BufferedEvent::kParent) != 0) event.parent = buffered.parent;
    event.g = buffered.g;
    event.h = buffered.h;
    if ((buffered.parts & BufferedEvent::kF) != 0) event.f = buffered.f;
    return event;
}

/// Calls `visit` with each event from `first` on, and its point.
template <class Visit>
void visitEvents(const RecordingInProgress& recording, std::size_t first, const Visit& visit) {
    std::uint32_t state = 0;
    std::optional<GraphPoint> point;
    for (std::size_t i = 0; i < recording.eventCount; ++i) {
        const BufferedEvent& buffered = (*recording.blocks[i / kEventsInBlock])[i % kEventsInBlock];
        if (buffered.parts == BufferedEvent::kSetsState) {
            state = static_cast<std::uint32_t>(buffered.cell.x);
        } else if (buffered.parts == BufferedEvent::kSetsPoint) {
            point = GraphPoint{buffered.g, buffered.h, buffered.f};
        } else {
            const bool opens = (buffered.parts & BufferedEvent::kOpen) != 0;
            if (i >= first) visit(unpackEvent(buffered, state), opens ? point : std::nullopt);
            if (opens) point.reset();
        }
    }
}

} // namespace

void RecordingInProgress::countEvents() {
    eventCount = blocks.empty() ? 0
                                : (blocks.size() - 1) * kEventsInBlock +
                                      static_cast<std::size_t>(*next - blocks.back()->data());
}

void appendEvents(std::string& text, const RecordingInProgress& recording,
                  const LineContext& context, std::size_t first) {
    visitEvents(recording, first,
                [&](const RecordedEvent& event, const std::optional<GraphPoint>& point) {
                    appendEventLine(text, context, event, recording.names.states(), point);
                });
}

void appendEnding(std::string& text, const RecordingInProgress& recording) {
    appendEvents(text, recording, recording.lineContext(), recording.earlyEvents);
    appendPathLine(text, recording.lineContext(), recording.search, recording.events);
}

std::vector<MapEdit> RecorderFile::moveTo(const MapMoment& map) {
    const std::size_t written = map_.journal == map.journal ? map_.edits : 0;
    map_ = map;
    return map.journal ? map.journal->editsBetween(written, map.edits) : std::vector<MapEdit>();
}

void RecorderFile::writeReport(const GameEvent& event, const MapChange& map) {
    text_.clear();
    if (map.grid && map_ != map.pendingEdits) {
        const std::vector<MapEdit> edits = moveTo(map.pendingEdits);
        writer_.appendMapChange(text_, map, event.frame,
                                {edits, 0, !std::exchange(hasHeader_, true)});
    }
    appendAgentLine(text_, event);
    write(text_);
}

void RecorderFile::writeHeader(const RecordingInProgress& recording, std::uint32_t id,
                               std::uint64_t droppedSearches) {
    const std::vector<MapEdit> edits = moveTo(recording.map);
    text_.clear();
    writer_.appendHeader(text_, recording.search,
                         {recording.search.grid.get(), &recording.headerNames, id},
                         {edits, droppedSearches, !std::exchange(hasHeader_, true)});
    write(text_);
}

void RecorderFile::writeWhole(const RecordingInProgress& recording) {
    writeHeader(recording, 0, 0);
    const LineContext context{recording.search.grid.get(), &recording.names};
    text_.clear();
    appendEvents(text_, recording, context, 0);
    appendPathLine(text_, context, recording.search, recording.events);
    write(text_);
}

SharedRecording copyForOverlay(const RecordingInProgress& recording) {
    auto search = std::make_shared<RecordedSearch>(recording.search);
    search->pendingEdits = recording.map;
    search->events.reserve(recording.eventCount);
    visitEvents(recording, 0,
                [&](const RecordedEvent& event, const std::optional<GraphPoint>& point) {
                    search->add(event, point);
                });
    search->expansions = recording.search.expansions;
    return recording.names.complete(*search) ? search : nullptr;
}

} // namespace pathscope::detail
