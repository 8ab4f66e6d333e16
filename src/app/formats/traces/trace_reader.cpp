#include "app/formats/traces/trace_reader.hpp"

#include "app/formats/file_io.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <array>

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
    constexpr std::array<std::string_view, 13> kKeys = {
        "dropped", "open",    "expand", "path",   "parent",  "g",       "h",
        "f",       "heading", "search", "status", "seconds", "expanded"};
    return !json.contains("g") &&
           std::ranges::any_of(
               json.get_ref<const ParsedJson::object_t&>(),
               [&](const auto& member) { return std::ranges::count(kKeys, member.first) == 0; });
}

Error noHeaderFor(std::string_view id) {
    return {concat("a search must begin with a header, such as {\"pathscope_trace\":2,...}",
                   id.empty() ? ""
                              : concat(", and none that is still open has the id ", inQuotes(id)))};
}

} // namespace

bool isTrace(std::string_view text) {
    // Only the start of a large file is searched in every letter case.
    const std::size_t key = text.find("pathscope_trace");
    return holdsHeaderKey(text.substr(0, 1U << 16U)) ||
           (key != std::string_view::npos && key > 0 && holdsHeaderKey(text.substr(key - 1, 100)));
}

TraceReader TraceReader::forOneSearch(TraceWorld world) {
    TraceReader reader;
    reader.world_ = std::move(world);
    reader.readsOneSearch_ = true;
    return reader;
}

Result<void> TraceReader::feed(std::string_view bytes) {
    pending_ += bytes;
    if (!hasBacklog_ && bytes.find_first_of("\r\n") == std::string_view::npos) {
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
    Result<void> read;
    for (std::size_t end = rest.find(terminator); read && end != std::string_view::npos;
         end = rest.find(terminator)) {
        lineOffset_ = pendingOffset_ + pending_.size() - rest.size();
        read = readLine(rest.substr(0, end));
        rest.remove_prefix(end + 1);
    }
    pendingOffset_ += pending_.size() - rest.size();
    pending_.erase(0, pending_.size() - rest.size());
    hasBacklog_ = !read;
    return read;
}

Result<void> TraceReader::finish() {
    std::ranges::replace(pending_, '\r', '\n');
    hasBacklog_ = true;
    if (auto read = feed({}); !read) return read;
    if (truncatedLine_) return truncatedLine_->second;
    if (auto read = feed("\n"); !read) return read;
    if (truncatedLine_) noteTruncatedLine(std::exchange(truncatedLine_, {})->first);
    for (const OpenSearch* open : openInOrder()) {
        auto search = std::make_shared<RecordedSearch>(open->search);
        search->wasAbandoned = latestEndedBegan_ > open->lastLine;
        ended_.push_back(std::move(search));
    }
    open_.clear();
    return {};
}

void TraceReader::noteTruncatedLine(std::size_t line) {
    if (notes_.size() < 100)
        notes_.push_back(concat("Line ", line, " is half written, and was left out."));
}

Result<void> TraceReader::readLine(std::string_view line) {
    ++line_;
    while (!line.empty() && (line.back() == '\r' || line.back() == ' ')) line.remove_suffix(1);
    const std::string_view object = line.starts_with("{\"") ? line : withoutPrefix(line);
    if (EventLine event; !truncatedLine_ && readUsualEvent(object, event))
        if (const auto open = findSearch(event.search);
            open != open_.end() && open->second.search.grid->graph() == nullptr) {
            addEvent(open->second, event);
            return {};
        }
    // A line may have been cut off before its first key was whole.
    const bool isStump = object.size() == trim(line).size() && !object.empty() &&
                         object.find_first_of(":}") == std::string_view::npos;
    if (!isStump && !holdsTraceKey(object.empty() ? line : object)) return {};
    // Some loggers put a source position or a color code after the text.
    auto json = parseJson(object.substr(0, object.rfind('}') + 1));
    if (!json || !json->is_object()) return readDamagedLine(object.empty() ? trim(line) : object);
    return readObject(*json);
}

Result<void> TraceReader::readDamagedLine(std::string_view object) {
    // A game that crashed in the middle of a line may have written its next header on the same one.
    if (const std::size_t brace = object.rfind('{', object.rfind("\"pathscope_trace\""));
        holdsHeaderKey(object) && brace != 0 && brace != std::string_view::npos)
        if (auto header = parseJson(object.substr(brace));
            header && header->contains("pathscope_trace")) {
            noteTruncatedLine(line_);
            return readObject(*header);
        }
    if (const auto cut = std::exchange(truncatedLine_, {})) return cut->second;
    if (object.starts_with("{'"))
        return errorAtLine(
            line_, inQuotes(object) +
                       " is not JSON, which has double quotes; in Python, print json.dumps(...)");
    if (!object.starts_with('{') || object.ends_with('}'))
        return errorAtLine(line_, inQuotes(object) + " is not one JSON object; look for a decimal "
                                                     "comma, NaN, Infinity or a comma too many");
    truncatedLine_ = {
        line_, errorAtLine(line_, inQuotes(object) +
                                      " stops short; each object must be whole on its line")};
    return {};
}

Result<void> TraceReader::readObject(ParsedJson& json) {
    lowercaseKeys(json);
    const bool isHeader = json.contains("pathscope_trace");
    const char* key = json.contains("open") ? "open" : "expand";
    if (json.contains("path")) key = "path";
    if (!isHeader && (!json.contains(key) ||
                      isOtherLogEntry(json, key, world_.grid && world_.grid->graph() != nullptr)))
        return {};
    if (const auto cut = std::exchange(truncatedLine_, {})) {
        if (!isHeader) return cut->second;
        noteTruncatedLine(cut->first);
    }
    const auto atLine = [this](const Result<void>& read) {
        return read ? read : errorAtLine(line_, read.error().message);
    };
    const std::string id = textOf(memberOf(json, "search"));
    if (isHeader) return atLine(beginSearch(json, id));

    const auto open = findSearch(id);
    if (open == open_.end() && readsOneSearch_) return {};
    if (open == open_.end())
        return atLine(id.empty() && open_.size() > 1
                          ? Error{"several searches are open, so the line needs a \"search\" id"}
                          : noHeaderFor(id));
    if (!json.contains("path")) {
        auto event = readTraceEvent(json, *open->second.search.grid);
        if (!event) return atLine(event.error());
        addEvent(open->second, *event);
        return {};
    }
    if (auto read = readTracePath(json, open->second.search); !read) return atLine(read);
    searchesWithoutDetails_ += memberOf(json, "dropped") == true ? 1U : 0U;
    latestEndedBegan_ = std::max(latestEndedBegan_, open->second.firstLine);
    endSearch(open);
    return {};
}

Result<void> TraceReader::beginSearch(const ParsedJson& json, const std::string& id) {
    if (const auto earlier = open_.find(id); earlier != open_.end()) {
        earlier->second.search.wasAbandoned = true;
        endSearch(earlier);
    }
    if (readsOneSearch_ && searchCount_ > 0) return {};
    auto search = readTraceHeader(json, world_);
    if (!search) return search.error();
    search->fileOffset = lineOffset_;
    // Most searches of a trace are of a like size, and growing the list costs as much as reading
    // it.
    search->events.reserve(std::min<std::size_t>(lastEventCount_, 4096));
    open_[id] = {*std::move(search), std::nullopt, line_, line_};
    droppedSearches_ += static_cast<std::uint64_t>(
        std::max<std::int64_t>(0, integerOf(memberOf(json, "dropped_searches")).value_or(0)));
    ++searchCount_;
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
    open.search.add(line.event);
    open.lastLine = line_;
}

void TraceReader::endSearch(OpenSearches::iterator search) {
    std::vector<RecordedEvent>& events = search->second.search.events;
    lastEventCount_ = events.size();
    if (events.capacity() > 2 * events.size()) events.shrink_to_fit();
    ended_.push_back(std::make_shared<RecordedSearch>(std::move(search->second.search)));
    open_.erase(search);
}

std::vector<const TraceReader::OpenSearch*> TraceReader::openInOrder() const {
    std::vector<const OpenSearch*> searches;
    searches.reserve(open_.size());
    for (const auto& [id, search] : open_) searches.push_back(&search);
    std::ranges::sort(searches, {}, &OpenSearch::firstLine);
    return searches;
}

std::vector<SharedRecording> TraceReader::searches() const {
    std::vector<SharedRecording> all = ended_;
    for (const OpenSearch* open : openInOrder()) {
        auto search = std::make_shared<RecordedSearch>(open->search);
        search->isStillRunning = true;
        all.push_back(std::move(search));
    }
    return all;
}

std::vector<std::string> TraceReader::notes() const {
    std::vector<std::string> notes = notes_;
    if (searchesWithoutDetails_ > 0)
        notes.push_back(concat("The recorder fell behind, and dropped the events of ",
                               formatCount(searchesWithoutDetails_), " of the searches."));
    if (droppedSearches_ > 0)
        notes.push_back(concat("The recorder fell behind, and left out ",
                               formatCount(droppedSearches_),
                               " of the searches, which no total here includes."));
    return notes;
}

Error noSearchInTrace(const std::vector<std::string>& notes) {
    if (!notes.empty()) return {"there is no whole search in it. " + join(notes, " ")};
    return {R"(there is no search in it; a trace begins with {"pathscope_trace":2,...})"};
}

Result<TraceReader> readTrace(std::string_view text) {
    TraceReader reader;
    if (auto read = reader.feed(text); !read) return read.error();
    if (auto read = reader.finish(); !read) return read.error();
    if (reader.searchCount() == 0) return noSearchInTrace(reader.notes());
    return reader;
}

} // namespace pathscope::app
