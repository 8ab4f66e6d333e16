#include "app/formats/traces/trace_reader.hpp"

#include "app/formats/levels/json_grid.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"

namespace pathscope::app {

namespace {

constexpr std::string_view kHeaderKey = "\"pathscope_trace\"";

Result<double> numberFrom(const ParsedJson& json, const char* key) {
    const ParsedJson& value = memberOf(json, key);
    const auto number = value.is_number() ? value.get<double>() : parseNumber(textOf(value));
    if (!number)
        return Error{concat('"', key, value.is_null() ? "\" is missing" : "\" is not a number")};
    return *number;
}

Result<SearchOptions> rulesFrom(const ParsedJson& json, std::string& otherAlgorithm) {
    SearchOptions options;
    for (const char* key : {"moves", "corner_cutting", "costs", "origin", "algorithm", "agent_size",
                            "weight", "stop"}) {
        const ParsedJson& value = memberOf(json, key);
        if (value.is_null()) continue;
        std::string name = key;
        std::ranges::replace(name, '_', '-');
        std::vector<std::string> parts;
        for (const ParsedJson& item : value.is_array() ? itemsOf(value) : std::span(&value, 1))
            parts.push_back(item.is_number() ? formatExact(item.get<double>()) : textOf(item));
        const std::string text = lowercase(join(parts, ","));
        const auto set = findOption(name)->set(options, text == "a*" ? "astar" : text);
        if (!set && name == "algorithm")
            otherAlgorithm = text;
        else if (!set)
            return Error{concat('"', key, "\": ", set.error().message)};
    }
    const auto offset = json.contains("offset") ? cellFrom(json, "offset") : Cell{};
    if (!offset) return offset.error();
    options.offset = *offset;
    return options;
}

void lowercaseKeys(ParsedJson& json) {
    auto& members = json.get_ref<ParsedJson::object_t&>();
    if (std::ranges::all_of(
            members, [](const auto& member) { return member.first == lowercase(member.first); }))
        return;
    ParsedJson::object_t lowered;
    for (auto& [key, value] : members) lowered.emplace(lowercase(key), std::move(value));
    members = std::move(lowered);
}

} // namespace

bool isTrace(std::string_view text) {
    LineReader lines(text);
    for (auto line = lines.next(); line && lines.number() < 100; line = lines.next())
        if (trim(*line).starts_with('{'))
            return line->find(kHeaderKey) != std::string_view::npos ||
                   lowercase(line->substr(0, 100)).find(kHeaderKey) != std::string::npos;
    return false;
}

Result<void> TraceReader::feed(std::string_view bytes) {
    pending_ += bytes;
    const auto text = asText(pending_);
    if (!text) return text.error();
    std::string_view rest = *text;
    // A lone CR ends lines only in a file without any LF.
    const char terminator =
        line_ == 0 && rest.find('\n') == std::string_view::npos && !rest.ends_with('\r') ? '\r'
                                                                                         : '\n';
    Result<void> read;
    for (std::size_t end = rest.find(terminator); read && end != std::string_view::npos;
         end = rest.find(terminator)) {
        read = readLine(rest.substr(0, end));
        rest.remove_prefix(end + 1);
    }
    pending_ = std::string(rest);
    return read;
}

Result<void> TraceReader::finish() {
    std::ranges::replace(pending_, '\r', '\n');
    if (auto read = feed({}); !read) return read;
    if (truncatedLine_) return truncatedLine_->second;
    if (auto read = feed("\n"); !read) return read;
    if (truncatedLine_) noteTruncatedLine(std::exchange(truncatedLine_, {})->first);
    endSearch();
    return {};
}

void TraceReader::noteTruncatedLine(std::size_t line) {
    if (notes_.size() < 100)
        notes_.push_back(concat("Line ", line, " is half written, and was left out."));
}

Result<void> TraceReader::readLine(std::string_view line) {
    ++line_;
    line = trim(line);
    // Text above the first header is skipped as a title.
    if (line.empty() || (!grid_ && !line.starts_with('{'))) return {};
    auto json = parseJson(line);
    if (const std::size_t key = json ? std::string_view::npos : line.rfind(kHeaderKey);
        key != std::string_view::npos)
        if (const std::size_t brace = line.rfind('{', key);
            brace != 0 && brace != std::string_view::npos) {
            noteTruncatedLine(line_);
            line.remove_prefix(brace);
            json = parseJson(line);
        }
    if (json && json->is_object()) lowercaseKeys(*json);
    const bool isHeader = json && json->contains("pathscope_trace");
    if (const auto cut = std::exchange(truncatedLine_, {})) {
        if (!isHeader) return cut->second;
        noteTruncatedLine(cut->first);
    }

    Result<void> read;
    if (!json || !json->is_object()) {
        const Error error =
            errorAtLine(line_, concat(inQuotes(line), " is not one JSON object; look for a decimal "
                                                      "comma, NaN, Infinity or a comma too many"));
        if (!line.starts_with('{') || line.ends_with('}')) return error;
        truncatedLine_ = {
            line_, errorAtLine(line_, inQuotes(line) +
                                          " stops short; each object must be whole on its line")};
    } else if (isHeader) {
        read = readHeader(*json);
    } else if (json->contains("open") || json->contains("expand") || json->contains("path")) {
        if (!current_)
            return errorAtLine(
                line_, R"(a search must begin with a header, such as {"pathscope_trace":1,...})");
        read = json->contains("path") ? readPath(*json) : readEvent(*json);
    }
    return read ? read : errorAtLine(line_, read.error().message);
}

Result<void> TraceReader::readHeader(const ParsedJson& json) {
    endSearch();
    if (integerOf(json["pathscope_trace"]) != kTraceVersion)
        return Error{concat("the trace is of version ", inQuotes(textOf(json["pathscope_trace"])),
                            ", and this pathscope reads version ", kTraceVersion)};
    if (!memberOf(json, "map").is_null()) {
        auto grid = gridFrom(json["map"]);
        if (!grid) return grid.error();
        if (!grid_ || *grid_ != *grid) grid_ = std::make_shared<Grid>(*std::move(grid));
    }
    if (!grid_) return Error{"the first header needs a \"map\""};

    RecordedSearch search;
    const auto options = rulesFrom(json, search.otherAlgorithm);
    const auto start = cellFrom(json, "start");
    const auto goal = cellFrom(json, "goal");
    if (!options) return options.error();
    if (!start || !goal) return start ? goal.error() : start.error();
    search.name = textOf(memberOf(json, "name")).substr(0, 1000);
    search.grid = grid_;
    search.options = *options;
    search.start = *start;
    search.goal = *goal;
    // Cells that fit only with x and y swapped are accepted, so that the audit can report the swap.
    const auto isInside = [&](Cell cell) {
        return grid_->contains(search.coordinates().toGrid(cell));
    };
    if (!(isInside(*start) && isInside(*goal)) &&
        !(isInside({start->y, start->x}) && isInside({goal->y, goal->x})))
        return Error{
            concat(isInside(*start) ? concat("the goal, ", *goal) : concat("the start, ", *start),
                   ", is outside the map of ", grid_->width(), 'x', grid_->height())};
    current_ = std::move(search);
    lastExpanded_.reset();
    return {};
}

Result<void> TraceReader::readEvent(const ParsedJson& json) {
    const bool expands = json.contains("expand");
    const auto cell = cellFrom(json, expands ? "expand" : "open");
    if (!cell) return cell.error();
    if (expands) {
        current_->add({RecordedEvent::Kind::Expand, *(lastExpanded_ = *cell)});
        return {};
    }
    RecordedEvent event{RecordedEvent::Kind::Open, *cell,
                        json.contains("parent") ? std::nullopt : lastExpanded_};
    if (!memberOf(json, "parent").is_null()) {
        const auto parent = cellFrom(json, "parent");
        if (!parent) return parent.error();
        event.parent = *parent;
    }
    const auto g = numberFrom(json, "g");
    const auto h = json.contains("h") ? numberFrom(json, "h") : 0.0;
    if (!g || !h) return g ? h.error() : g.error();
    event.g = *g;
    event.h = *h;
    if (!memberOf(json, "f").is_null()) {
        const auto f = numberFrom(json, "f");
        if (!f) return f.error();
        event.f = *f;
    }
    current_->add(event);
    return {};
}

Result<void> TraceReader::readPath(const ParsedJson& json) {
    const ParsedJson& path = json["path"];
    if (!path.is_array() && !path.is_null())
        return Error{"\"path\" is not a list of cells, or null"};
    for (const ParsedJson& item : itemsOf(path)) {
        const auto cell = asCell(item);
        if (!cell) return Error{"a cell of \"path\" is not [x, y]"};
        current_->path.push_back(*cell);
    }
    // An empty path is a found path if the start is the goal.
    if (path.is_array() && path.empty() && current_->start == current_->goal)
        current_->path = {current_->start};
    current_->end(std::move(current_->path), textOf(memberOf(json, "status")));
    if (const auto seconds = numberFrom(json, "seconds")) current_->seconds = *seconds;
    endSearch();
    return {};
}

void TraceReader::endSearch() {
    if (current_) ended_.push_back(std::make_shared<RecordedSearch>(*std::exchange(current_, {})));
}

std::vector<SharedRecording> TraceReader::searches() const {
    std::vector<SharedRecording> all = ended_;
    if (current_) all.push_back(std::make_shared<RecordedSearch>(*current_));
    return all;
}

Result<TraceReader> readTrace(std::string_view text) {
    TraceReader reader;
    if (auto read = reader.feed(text); !read) return read.error();
    if (auto read = reader.finish(); !read) return read.error();
    if (reader.searches().empty())
        return Error{R"(there is no search in it; a trace begins with {"pathscope_trace":1,...})"};
    return reader;
}

} // namespace pathscope::app
