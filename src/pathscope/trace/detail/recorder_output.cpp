// The library always has the real recorder, whatever the game that builds it defines.
#undef PATHSCOPE_RECORDER_OFF
#include "pathscope/trace/detail/recorder_output.hpp"

#include <cmath>
#include <limits>
#include <span>
#include <utility>

namespace pathscope::detail {

namespace {

/// JSON has no infinity or NaN. The largest float stands for them, and the audit then reports it.
double finiteOrLargest(double value) {
    return std::isfinite(value) ? value : std::numeric_limits<float>::max();
}

RecordedEvent unpackEvent(const BufferedEvent& buffered) {
    RecordedEvent event{RecordedEvent::Kind::Expand, buffered.cell};
    if ((buffered.parts & BufferedEvent::kHeading) != 0)
        event.heading = static_cast<Direction>(buffered.parts >> BufferedEvent::kHeadingShift);
    if ((buffered.parts & BufferedEvent::kOpen) == 0) return event;
    event.kind = RecordedEvent::Kind::Open;
    if ((buffered.parts & BufferedEvent::kParent) != 0) event.parent = buffered.parent;
    event.g = finiteOrLargest(buffered.g);
    event.h = finiteOrLargest(buffered.h);
    if ((buffered.parts & BufferedEvent::kF) != 0) event.f = finiteOrLargest(buffered.f);
    return event;
}

template <class Visit> void visitEvents(const RecordingInProgress& recording, const Visit& visit) {
    for (const auto& block : recording.blocks) {
        const std::size_t unused = block == recording.blocks.back() ? recording.unused : 0;
        for (const BufferedEvent& event : std::span(block->data(), block->size() - unused))
            visit(unpackEvent(event));
    }
}

} // namespace

void appendBody(std::string& text, const RecordingInProgress& recording) {
    visitEvents(recording, [&](const RecordedEvent& event) {
        appendEventLine(text, *recording.search.grid, event);
    });
    appendPathLine(text, recording.search, recording.events);
}

void RecorderFile::write(const RecordingInProgress& recording) {
    const MapMoment& map = recording.map;
    const std::size_t written = map_.journal == map.journal ? map_.edits : 0;
    map_ = map;
    text_.clear();
    writer_.appendHeader(text_, recording.search, map.journal->editsBetween(written, map.edits),
                         recording.droppedSearches);
    if (recording.body.empty()) appendBody(text_, recording);
    file_ << text_ << recording.body;
}

bool RecorderFile::flush() { return file_.flush().good(); }

void OverlayFeed::add(const RecordingInProgress& recording, std::size_t keep) {
    const MapMoment& map = recording.map;
    grid_ = map_.journal == map.journal ? map.journal->moved(grid_, map_.edits, map.edits)
                                        : map.journal->moved(map.journal->base(), 0, map.edits);
    map_ = map;
    auto search = std::make_shared<RecordedSearch>(recording.search);
    search->grid = grid_;
    if (!recording.blocks.empty())
        search->events.reserve(recording.blocks.size() * recording.blocks[0]->size() -
                               recording.unused);
    visitEvents(recording, [&](const RecordedEvent& event) { search->add(event); });
    search->expansions = recording.search.expansions;

    const std::scoped_lock lock(log_->mutex);
    log_->searches.push_back(std::move(search));
    if (log_->searches.size() > keep) log_->searches.pop_front();
    ++log_->total;
}

} // namespace pathscope::detail
