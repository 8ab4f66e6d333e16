// The part of TraceReader that puts searches together from the objects of their lines.
#include "app/formats/traces/trace_reader.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/trace/detail/edited_maps.hpp"
#include <algorithm>
#include <numeric>

namespace pathscope::app {

namespace {

Error noHeaderFor(std::string_view id) {
    return {concat("a search must begin with a header, such as {\"pathscope_trace\":3,...}",
                   id.empty() ? ""
                              : concat(", and none that is still open has the id ", inQuotes(id)))};
}

} // namespace

void TraceReader::skipSearch(const BadLine& line) {
    ++badSearchLines_;
    if (!line.isHeader && skipped_.contains(line.searchId)) return;
    if (line.isHeader) {
        abandonSearch(line.searchId);
    } else if (const auto open = findSearch(line.searchId); open != open_.end()) {
        skipped_.insert(open->first);
        open_.erase(open);
    } else if (readsOneSearch_) {
        return;
    } else if (line.searchId.empty() && !open_.empty()) {
        // The line may be any open search's, and one that lacks a line would be accused.
        for (const auto& [id, search] : std::exchange(open_, {})) {
            skipped_.insert(id);
            noteSkipped(line);
        }
        return;
    }
    skipped_.insert(line.searchId);
    noteSkipped(line);
}

void TraceReader::noteSkipped(const BadLine& line) {
    ++skippedSearches_;
    gameLines_.noteLostSearches(place());
    if (!firstError_) firstError_ = errorAtLine(line.number, line.cause);
    std::string note = concat("Line ", line.number, ": ", line.cause, '.');
    if (notes_.size() < kMostLineNotes && (notes_.empty() || notes_.back() != note))
        notes_.push_back(std::move(note));
}

bool TraceReader::restartsFrames(const ParsedJson& header) const {
    // A game that starts again writes its map again, and counts its frames from the beginning. A
    // search that is written late is only a few frames behind.
    const auto frame = integerOf(memberOf(header, "frame"));
    const bool bringsWorld =
        (!world_.hasOwnMap && !marksRuns_) || header.contains("map") || header.contains("graph");
    return bringsWorld && frame && firstFrame_ && *frame < latestFrame_ &&
           *frame <= std::midpoint(*firstFrame_, latestFrame_);
}

Result<void> TraceReader::beginSearch(ParsedJson& json, const std::string& id) {
    followsWorld_ = setsOnlyWorld(json);
    if (!followsWorld_) {
        abandonSearch(id);
        skipped_.erase(id);
        skipped_.erase("");
    }
    if (readsOneSearch_ && headerCount_ > 0) return {};
    const bool isMarked = memberOf(json, "new_run") == true;
    if (headerCount_++ > 0 && (isMarked || restartsFrames(json))) {
        ++run_;
        firstFrame_.reset();
        // A recorder that marks its runs still counts on its world when the game restarts its
        // frames.
        if (isMarked || !marksRuns_) {
            TraceWorld fresh = TraceWorld::on(world_.level, world_.isInLevelPixels);
            fresh.notes = std::move(world_.notes);
            world_ = std::move(fresh);
        }
    }
    marksRuns_ = marksRuns_ || isMarked;
    if (const auto dropped = integerOf(memberOf(json, "dropped_searches")); dropped > 0) {
        droppedSearches_ += static_cast<std::uint64_t>(*dropped);
        gameLines_.noteLostSearches(place());
    }
    auto read = readTraceHeader(json, world_);
    if (!read) return read.error();
    RecordedSearch& search = read->search;
    search.fileOffset = lineOffset_;
    search.run = run_;
    if (!firstFrame_) firstFrame_ = search.frame;
    latestFrame_ = search.frame.value_or(latestFrame_);
    gameLines_.noteHeader(search, world_, place());
    if (followsWorld_) {
        gameLines_.noteNewWorld(world_, place());
        return {};
    }
    // Most searches of a trace are of a like size, and growing the list costs as much as reading
    // it.
    search.events.reserve(std::min<std::size_t>(lastEventCount_, 4096));
    open_[id] = {*std::move(read), std::nullopt, line_, line_};
    return {};
}

Result<void> TraceReader::continueSearch(const ParsedJson& json,
                                         std::span<const GraphPoint> pathPoints,
                                         const std::string& id) {
    const auto open = findSearch(id);
    if (open == open_.end() && id.empty() && open_.size() > 1)
        return Error{"several searches are open, so the line needs a \"search\" id"};
    if (open == open_.end() && followsWorld_ && id.empty())
        return Error{R"(the header before it has no "start" and "goal")"};
    if (open == open_.end()) return noHeaderFor(id);
    if (!json.contains("path")) {
        auto event = readTraceEvent(json, open->second);
        if (!event) return event.error();
        addEvent(open->second, *event);
        return {};
    }
    if (auto read = readTracePath(json, pathPoints, open->second); !read) return read;
    searchesWithoutDetails_ += memberOf(json, "dropped") == true ? 1U : 0U;
    latestEndedBegan_ = std::max(latestEndedBegan_, open->second.firstLine);
    endSearch(open);
    return {};
}

TraceReader::OpenSearches::iterator TraceReader::findSearch(std::string_view id) {
    // While only one search is open, its lines need no id, and its header needed none.
    if (open_.size() == 1 && !readsOneSearch_ && (id.empty() || open_.begin()->first.empty()))
        return open_.begin();
    if (open_.size() == 1 && id.empty()) return open_.begin();
    return open_.find(id);
}

void TraceReader::addEvent(OpenSearch& open, EventLine& line) const {
    if (line.event.kind == RecordedEvent::Kind::Expand)
        open.lastExpanded = line.event.cell;
    else if (!line.namesParent)
        line.event.parent = open.lastExpanded;
    open.search.add(line.event, line.point);
    open.lastLine = line_;
}

void TraceReader::abandonSearch(const std::string& id) {
    const auto open = open_.find(id);
    if (open == open_.end()) return;
    open->second.search.wasAbandoned = true;
    endSearch(open);
}

void TraceReader::endSearch(OpenSearches::iterator open) {
    RecordedSearch& search = open->second.search;
    lastEventCount_ = search.events.size();
    if (search.events.capacity() > 2 * search.events.size()) search.events.shrink_to_fit();
    if (const auto completed = open->second.names.complete(search); completed) {
        ended_.push_back(std::make_shared<RecordedSearch>(std::move(search)));
        ++endedCount_;
    } else {
        ++badSearchLines_;
        noteSkipped({open->second.firstLine, open->first, completed.error().message});
    }
    open_.erase(open);
}

void TraceReader::endOpenSearches() {
    for (const auto* entry : openInOrder()) {
        const auto open = open_.find(entry->first);
        open->second.search.wasAbandoned =
            latestEndedBegan_ > open->second.lastLine || open->second.search.run < run_;
        endSearch(open);
    }
}

std::vector<const TraceReader::OpenSearches::value_type*> TraceReader::openInOrder() const {
    std::vector<const OpenSearches::value_type*> entries;
    entries.reserve(open_.size());
    for (const auto& entry : open_) entries.push_back(&entry);
    std::ranges::sort(entries, {}, [](const auto* entry) { return entry->second.firstLine; });
    return entries;
}

std::vector<SharedRecording> TraceReader::searches() const {
    std::vector<SharedRecording> all = ended_;
    for (const auto* entry : openInOrder()) {
        auto search = std::make_shared<RecordedSearch>(entry->second.search);
        search->isStillRunning = true;
        if (entry->second.names.complete(*search)) all.push_back(std::move(search));
    }
    EditedMaps maps;
    for (SharedRecording& search : all) search = maps.apply(search);
    return all;
}

} // namespace pathscope::app
