// The part of TraceReader that cuts the bytes into lines, and finds what each line holds.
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
    constexpr std::array<std::string_view, 15> kKeys = {
        "dropped", "open",   "expand", "path",    "parent",   "g",     "h",    "f",
        "heading", "search", "status", "seconds", "expanded", "state", "point"};
    return !json.contains("g") &&
           std::ranges::any_of(
               json.get_ref<const ParsedJson::object_t&>(),
               [&](const auto& member) { return std::ranges::count(kKeys, member.first) == 0; });
}

/// Some loggers put a source position or a color code after the object.
Result<ParsedJson> parseObject(std::string_view text) {
    text = text.substr(0, text.rfind('}') + 1);
    auto json = parseJson(text);
    if (json) return json;
    return parseJson(repairJson(text));
}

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
    endOpenSearches();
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
    if (!world_.grid || world_.grid->graph() != nullptr) return false;
    std::vector<GraphPoint> points;
    const std::string rest = readUsualPath(object, points);
    auto json = rest.empty() ? Error{} : parseJson(rest);
    if (json) readObject(*json, points);
    return static_cast<bool>(json);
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
    ++badSearchLines_;
    if (notes_.size() < kMostLineNotes)
        notes_.push_back(concat("Line ", cut->number, " is half written, and was left out."));
}

void TraceReader::readObject(ParsedJson& json, std::span<const GraphPoint> pathPoints) {
    lowercaseKeys(json);
    const bool isHeader = json.contains("pathscope_trace");
    const char* key = json.contains("open") ? "open" : "expand";
    if (json.contains("path")) key = "path";
    const bool namesNodes = world_.grid ? world_.grid->graph() != nullptr : headerCount_ > 0;
    if (!isHeader && (!json.contains(key) || isOtherLogEntry(json, key, namesNodes))) return;
    settleCutLine(isHeader);
    const std::string id = textIn(json, "search");
    if (!isHeader && skipped_.contains(id)) return;
    if (const auto read = isHeader ? beginSearch(json, id) : continueSearch(json, pathPoints, id);
        !read)
        skipSearch({line_, id, read.error().message, isHeader});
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
