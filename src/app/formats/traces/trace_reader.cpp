#include "app/formats/traces/trace_reader.hpp"

#include "app/formats/file_io.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/trace/detail/edited_maps.hpp"
#include <algorithm>
#include <array>
#include <numeric>

namespace pathscope::app {

namespace {

void lowercaseKeys(ParsedJson& json) {
    auto& members = json.get_ref<ParsedJson::object_t&>();
    if (std::ranges::all_of(
            members, [](const auto& member) { return member.first == lowercase(member.first); }))
        return;
    ParsedJson::object_t lowered;
    for (auto& [key, value] : members) lowered.emplace(lowercase(key), std::move(value));
    members = std::move(lowered);
}

/// A game's own JSON log may use the same words, as in {"level":"info","path":"save.dat"}.
bool isOtherLogEntry(const ParsedJson& json, const char* key, bool namesNodes) {
    const ParsedJson& value = json[key];
    if (value.is_array() || value.is_null() ||
        (namesNodes && std::string_view(key) != "path" && !value.is_boolean()))
        return false;
    constexpr std::array<std::string_view, 15> kKeys = {
        "dropped", "open",   "expand", "path",    "parent",   "g",     "h",    "f",
        "heading", "search", "status", "seconds", "expanded", "state", "point"};
    return !json.contains("g") &&
           std::ranges::any_of(
               json.get_ref<const ParsedJson::object_t&>(),
               [&](const auto& member) { return std::ranges::count(kKeys, member.first) == 0; });
}

Error noHeaderFor(std::string_view id) {
    return {concat("a search must begin with a header, such as {\"pathscope_trace\":3,...}",
                   id.empty() ? ""
                              : concat(", and none that is still open has the id ", inQuotes(id)))};
}

/// Some loggers put a source position or a color code after the object.
Result<ParsedJson> parseObject(std::string_view text) {
    text = text.substr(0, text.rfind('}') + 1);
    auto json = parseJson(text);
    if (json) return json;
    return parseJson(repairJson(text));
}

/// How many notes may name a line.
constexpr std::size_t kMostLineNotes = 5;

} // namespace

bool isTrace(std::string_view text) {
    // Only the start of a large file is searched in every letter case.
    if (holdsHeaderKey(text.substr(0, 1U << 16U))) return true;
    const std::size_t key = text.find("pathscope_trace");
    return key != std::string_view::npos && key > 0 &&
           (holdsHeaderKey(text.substr(key - 1, 100)) ||
            text.substr(key).starts_with(R"(pathscope_trace\":)"));
}

TraceReader TraceReader::forOneSearch(TraceWorld world) {
    TraceReader reader(std::move(world));
    reader.readsOneSearch_ = true;
    return reader;
}

Result<void> TraceReader::feed(std::string_view bytes) {
    pending_ += bytes;
    if (bytes.find_first_of("\r\n") == std::string_view::npos) {
        if (pending_.size() <= kMaxFileBytes) return {};
        pending_.clear();
        return errorAtLine(line_ + 1,
                           concat("the line is past the limit of ", formatBytes(kMaxFileBytes)));
    }
    const auto text = asText(pending_);
    if (!text) return text.error();
    std::string_view rest = *text;
    // A lone CR ends lines only in a file without any LF.
    const char terminator =
        rest.find('\n') == std::string_view::npos && !rest.ends_with('\r') ? '\r' : '\n';
    for (std::size_t end = rest.find(terminator); end != std::string_view::npos;
         end = rest.find(terminator)) {
        lineOffset_ = pendingOffset_ + pending_.size() - rest.size();
        readLine(rest.substr(0, end));
        rest.remove_prefix(end + 1);
    }
    pendingOffset_ += pending_.size() - rest.size();
    pending_.erase(0, pending_.size() - rest.size());
    return {};
}

Result<void> TraceReader::finish() {
    std::ranges::replace(pending_, '\r', '\n');
    if (auto read = feed("\n"); !read) return read;
    if (cutLine_ && cutLine_->isHeader && headerCount_ == 0 && !firstError_)
        return errorAtLine(cutLine_->number,
                           "the first header is half written, and nothing follows");
    settleCutLine(true);
    for (const auto* entry : openInOrder()) {
        const auto open = open_.find(entry->first);
        open->second.search.wasAbandoned =
            latestEndedBegan_ > open->second.lastLine || open->second.search.run < run_;
        endSearch(open);
    }
    if (endedCount_ == 0) return firstError_.value_or(noSearchInTrace());
    return {};
}

void TraceReader::readLine(std::string_view line) {
    ++line_;
    while (!line.empty() && (line.back() == '\r' || line.back() == ' ')) line.remove_suffix(1);
    std::string_view object = line.starts_with("{\"") ? line : withoutPrefix(line);
    if (EventLine event; !cutLine_ && readUsualEvent(object, event)) {
        if (skipped_.contains(event.search)) return;
        if (const auto open = findSearch(event.search);
            open != open_.end() && open->second.hasPlainCells())
            return addEvent(open->second, event);
    }
    if (!readsOneSearch_ && gameLines_.readUsual(object, world_, place())) return;
    if (readPathQuickly(object)) return;
    const std::string message = unwrapMessage(object);
    if (!message.empty()) {
        line = trim(message);
        object = withoutPrefix(line);
    }
    // A line may have been cut off before its first key was whole.
    const bool isStump = object.size() == trim(line).size() && !object.empty() &&
                         object.find_first_of(":}") == std::string_view::npos;
    if (!isStump && !holdsTraceKey(object.empty() ? line : object)) return readGameLine(line);
    if (auto json = parseObject(object); json && json->is_object()) return readObject(*json);
    readDamagedLine(line);
}

bool TraceReader::readPathQuickly(std::string_view object) {
    if (cutLine_ || open_.size() != 1) return false;
    std::vector<GraphPoint> points;
    const std::string rest = readUsualPath(object, points);
    auto json = rest.empty() ? Error{} : parseJson(rest);
    if (!json || !takeGridPath(points, open_.begin()->second)) return false;
    readObject(*json);
    // The line may have been another search's.
    if (!open_.empty()) open_.begin()->second.search.path.clear();
    return true;
}

void TraceReader::readGameLine(std::string_view line) {
    const std::string_view object = withoutPrefix(line);
    if (readsOneSearch_ || !holdsGameKey(object)) return;
    auto json = parseObject(object);
    Result<void> read = Error{whyUnreadable(line)};
    if (json && json->is_object()) {
        lowercaseKeys(*json);
        read = gameLines_.read(*json, world_, place());
    }
    if (!read && badGameLines_++ == 0)
        notes_.push_back(concat("Line ", line_, ": ", read.error().message, '.'));
}

void TraceReader::readDamagedLine(std::string_view line) {
    // A game that crashed in the middle of a line may have written its next header on the same one.
    const std::string_view object = withoutPrefix(line);
    const std::size_t brace = object.rfind('{', object.rfind("\"pathscope_trace\""));
    const bool mayHoldNextHeader = brace != 0 && brace != std::string_view::npos &&
                                   holdsHeaderKey(object) && !trim(line).starts_with("[{");
    auto nextHeader = mayHoldNextHeader ? parseObject(object.substr(brace)) : Error{};
    if (nextHeader && !nextHeader->contains("pathscope_trace")) nextHeader = Error{};
    const std::string_view damaged = nextHeader ? object.substr(0, brace) : line;

    settleCutLine(false);
    cutLine_ = {line_, searchIdIn(damaged), whyUnreadable(damaged), holdsHeaderKey(damaged)};
    if (cutLine_->isHeader) {
        const auto has = [&](const char* key) {
            return damaged.find(key) != std::string_view::npos;
        };
        world_.isLost = world_.isLost || headerCount_ == 0 || has("\"map\"") || has("\"graph\"");
        if (has("\"edits\"") || has("\"edges\""))
            world_.notes.insert("A header with edits or edges could not be read, so later "
                                "searches may be judged on the wrong map.");
    }
    if (nextHeader) return readObject(*nextHeader);
    if (object.empty() || object.ends_with('}') || trim(line).ends_with("}]")) settleCutLine(false);
}

void TraceReader::settleCutLine(bool isForgiven) {
    const auto cut = std::exchange(cutLine_, {});
    if (!cut) return;
    if (!isForgiven) return skipSearch(*cut);
    if (notes_.size() < kMostLineNotes)
        notes_.push_back(concat("Line ", cut->number, " is half written, and was left out."));
}

void TraceReader::skipSearch(const BadLine& line) {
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

void TraceReader::readObject(ParsedJson& json) {
    lowercaseKeys(json);
    const bool isHeader = json.contains("pathscope_trace");
    const char* key = json.contains("open") ? "open" : "expand";
    if (json.contains("path")) key = "path";
    const bool namesNodes = world_.grid ? world_.grid->graph() != nullptr : headerCount_ > 0;
    if (!isHeader && (!json.contains(key) || isOtherLogEntry(json, key, namesNodes))) return;
    settleCutLine(isHeader);
    const std::string id = textIn(json, "search");
    if (!isHeader && skipped_.contains(id)) return;
    if (const auto read = isHeader ? beginSearch(json, id) : continueSearch(json, id); !read)
        skipSearch({line_, id, read.error().message, isHeader});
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

Result<void> TraceReader::continueSearch(const ParsedJson& json, const std::string& id) {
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
    if (auto read = readTracePath(json, open->second); !read) return read;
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
        noteSkipped({open->second.firstLine, open->first, completed.error().message});
    }
    open_.erase(open);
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

std::vector<std::string> TraceReader::notes() const {
    std::vector<std::string> notes = notes_;
    if (skippedSearches_ > 0)
        notes.push_back(concat("Bad lines cost ", formatCount(skippedSearches_),
                               " of the searches, which no total here includes."));
    if (badGameLines_ > 0)
        notes.push_back(concat("Lines of positions or edits that could not be read: ",
                               formatCount(badGameLines_), '.'));
    notes.insert(notes.end(), world_.notes.begin(), world_.notes.end());
    if (run_ > 0)
        notes.push_back(
            concat("The file holds ", formatCount(run_ + 1),
                   " runs of the game. Each run's frames are numbered on from the run before."));
    if (searchesWithoutDetails_ > 0)
        notes.push_back(concat("The recorder fell behind, and dropped the events of ",
                               formatCount(searchesWithoutDetails_), " of the searches."));
    if (droppedSearches_ > 0)
        notes.push_back(concat("The recorder fell behind, and left out ",
                               formatCount(droppedSearches_),
                               " of the searches, which no total here includes."));
    return notes;
}

Error noSearchInTrace() {
    return {R"(there is no search in it; a trace begins with {"pathscope_trace":3,...})"};
}

Result<TraceReader> readTrace(std::string_view text) {
    TraceReader reader;
    if (auto read = reader.feed(text); !read) return read.error();
    if (auto read = reader.finish(); !read) return read.error();
    return reader;
}

} // namespace pathscope::app
