#include "app/formats/traces/trace_line.hpp"

#include "app/formats/json.hpp"
#include "app/formats/json_input.hpp"
#include "pathscope/base/detail/read_number.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <charconv>
#include <cstring>
#include <limits>

namespace pathscope::app {

namespace {

bool holdsKey(std::string_view text, std::string_view key) {
    const auto isQuote = [&](std::size_t at) {
        return at < text.size() && (text[at] == '"' || text[at] == '\'');
    };
    for (std::size_t colon = text.find(':'); colon != std::string_view::npos;
         colon = text.find(':', colon + 1)) {
        const std::size_t end = colon == 0 ? 0 : text.find_last_not_of(" \t", colon - 1);
        if (end != std::string_view::npos && end > key.size() && isQuote(end) &&
            isQuote(end - key.size() - 1) &&
            lowercase(text.substr(end - key.size(), key.size())) == key)
            return true;
    }
    return false;
}

/// Steps through the members of an event line.
class EventScanner {
public:
    explicit EventScanner(std::string_view text)
        : at_(text.data()), end_(text.data() + text.size()) {}

    std::string_view rest() const { return {at_, end_}; }
    bool isAtEnd() const { return at_ == end_; }

    /// The word's size is a constant, so that comparing it needs no call.
    template <std::size_t kSize> bool take(const char (&word)[kSize]) {
        constexpr std::ptrdiff_t kLength = kSize - 1;
        skipSpaces();
        if (end_ - at_ < kLength || std::memcmp(at_, word, kLength) != 0) return false;
        at_ += kLength;
        return true;
    }

    template <class Number> bool number(Number& value) {
        skipSpaces();
        // from_chars would also take "nan" and "inf", which JSON does not have.
        if (at_ == end_ || !isDigit(at_[*at_ == '-' && at_ + 1 != end_ ? 1 : 0])) return false;
        // Most numbers are small and whole.
        int whole = 0;
        const char* digit = at_;
        for (; digit != end_ && isDigit(*digit) && digit - at_ < 9; ++digit)
            whole = 10 * whole + (*digit - '0');
        if (digit != at_ && digit != end_ && (*digit == ',' || *digit == ']' || *digit == '}')) {
            value = whole;
            at_ = digit;
            return true;
        }
        const auto [next, error] = readNumber(at_, end_, value);
        at_ = next;
        return error == std::errc{};
    }

    bool cell(Cell& value) {
        constexpr int kFarthest = 1'000'000'000;
        return take("[") && number(value.x) && take(",") && number(value.y) && take("]") &&
               std::min(value.x, value.y) >= -kFarthest && std::max(value.x, value.y) <= kFarthest;
    }

    bool digits(std::string_view& value) {
        skipSpaces();
        const char* first = at_;
        while (at_ != end_ && isDigit(*at_)) ++at_;
        value = {first, at_};
        return !value.empty();
    }

    /// A number, or a text of plain ASCII without escapes.
    bool name(std::string_view& value) {
        if (!take("\"")) return digits(value);
        const char* first = at_;
        while (at_ != end_ && *at_ != '"' && *at_ != '\\' && *at_ >= ' ' && *at_ <= '~') ++at_;
        value = {first, at_};
        return !value.empty() && value.size() <= kLongestName && take("\"");
    }

private:
    void skipSpaces() {
        while (at_ != end_ && *at_ == ' ') ++at_;
    }

    const char* at_;
    const char* end_;
};

bool readOpenMembers(EventScanner& scanner, EventLine& line) {
    RecordedEvent& event = line.event;
    if (!scanner.cell(event.cell) || !scanner.take(",")) return false;
    line.namesParent = scanner.take("\"parent\":");
    if (line.namesParent &&
        !((scanner.take("null") || scanner.cell(event.parent.emplace())) && scanner.take(",")))
        return false;
    return scanner.take("\"g\":") && scanner.number(event.g) && scanner.take(",") &&
           scanner.take("\"h\":") && scanner.number(event.h);
}

/// Whether the text begins with an escape such as \ud83d, whose second digit is one of `digits`.
bool startsWithSurrogate(std::string_view text, std::string_view digits) {
    return text.size() >= 6 && text.starts_with("\\u") && (text[2] == 'd' || text[2] == 'D') &&
           digits.find(text[3]) != std::string_view::npos;
}

/// Moves the string that `rest` begins with to `repaired`. Half a surrogate pair becomes U+FFFD.
void moveString(std::string_view& rest, std::string& repaired) {
    constexpr std::string_view kHigh = "89abAB";
    constexpr std::string_view kLow = "cdefCDEF";
    const auto move = [&](std::size_t count) {
        repaired += rest.substr(0, count);
        rest.remove_prefix(std::min(count, rest.size()));
    };
    for (move(1); !rest.empty() && rest.front() != '"';) {
        const bool isHigh = startsWithSurrogate(rest, kHigh);
        if (isHigh && startsWithSurrogate(rest.substr(6), kLow)) {
            move(12);
        } else if (isHigh || startsWithSurrogate(rest, kLow)) {
            repaired += "\\ufffd";
            rest.remove_prefix(6);
        } else {
            move(rest.front() == '\\' ? 2 : 1);
        }
    }
    move(1);
}

/// Whether a comma between these texts follows the last value of a list or an object.
bool isTrailingComma(std::string_view before, std::string_view after) {
    before = trim(before);
    const std::size_t next = after.find_first_not_of(" \t");
    return next != std::string_view::npos &&
           (after[next] == '}' || after[next] == ']' || after[next] == ')') && !before.empty() &&
           std::string_view(",:[{").find(before.back()) == std::string_view::npos;
}

/// A browser's console, or Node.js, shows an object's keys without quotes.
bool isConsoleHeader(std::string_view text) {
    return text.find("{pathscope_trace:") != std::string_view::npos ||
           text.find("  pathscope_trace:") != std::string_view::npos ||
           text.find("{ pathscope_trace:") != std::string_view::npos;
}

} // namespace

bool holdsHeaderKey(std::string_view text) {
    return holdsKey(text, "pathscope_trace") || isConsoleHeader(text);
}

bool holdsTraceKey(std::string_view line) {
    return holdsKey(line, "open") || holdsKey(line, "expand") || holdsKey(line, "path") ||
           holdsHeaderKey(line);
}

bool holdsGameKey(std::string_view line) {
    return holdsKey(line, "edits") ||
           (holdsKey(line, "agent") && (holdsKey(line, "at") || holdsKey(line, "idle")));
}

std::string_view withoutPrefix(std::string_view line) {
    for (std::size_t brace = line.find('{'); brace != std::string_view::npos;
         brace = line.find('{', brace + 1))
        if (const std::size_t next = line.find_first_not_of(" \t", brace + 1);
            next == std::string_view::npos || line[next] == '"' || line[next] == '\'')
            return line.substr(brace);
    return {};
}

std::string unwrapMessage(std::string_view object) {
    if (object.find("{\\\"") == std::string_view::npos || holdsHeaderKey(object)) return {};
    const auto entry = parseJson(object.substr(0, object.rfind('}') + 1));
    if (!entry) return {};
    for (const ParsedJson& value : *entry)
        if (std::string message = textOf(value); holdsTraceKey(message) || holdsGameKey(message))
            return message;
    return {};
}

std::optional<double> nonFiniteNumber(std::string_view word) {
    const double sign = word.starts_with('-') ? -1 : 1;
    const std::string name = lowercase(trim(word, "+-"));
    if (name == "nan") return std::numeric_limits<double>::quiet_NaN();
    if (name != "inf" && name != "infinity" && name != "\xE2\x88\x9E") return std::nullopt;
    return sign * std::numeric_limits<double>::infinity();
}

std::string repairJson(std::string_view object) {
    // Writing the line as a JSON string replaces any bytes that are not UTF-8.
    const std::string text = Json::parse(jsonText(Json(object))).get<std::string>();
    std::string repaired;
    for (std::string_view rest = text; !rest.empty();) {
        if (rest.front() == '"') {
            moveString(rest, repaired);
            continue;
        }
        const std::string_view word =
            rest.substr(0, std::max<std::size_t>(1, rest.find_first_of("\"{}[]():, \t")));
        rest.remove_prefix(word.size());
        if (word == "," && isTrailingComma(repaired, rest)) continue;
        if (word == "(" || word == ")")
            repaired += word == "(" ? '[' : ']';
        else
            repaired += nonFiniteNumber(word) ? concat('"', word, '"') : std::string(word);
    }
    return repaired;
}

std::string whyUnreadable(std::string_view line) {
    const std::string_view object = withoutPrefix(line);
    if (isConsoleHeader(line))
        return "this is how a console shows an object, which is not JSON; print "
               "JSON.stringify(object)";
    if (trim(line).starts_with("[{"))
        return "this is one JSON array; print each of its objects on a line of its own";
    if (object.starts_with("{'"))
        return inQuotes(object) +
               " is not JSON, which has double quotes; in Python, print json.dumps(...)";
    if (object.empty() || object == "{")
        return inQuotes(trim(line)) + " is a part of an object; print each object on one line";
    if (!object.ends_with('}'))
        return inQuotes(object) + " stops short; each object must be whole on its line";
    return inQuotes(object) +
           " is not one JSON object; look for a decimal comma or a comma too many";
}

std::string searchIdIn(std::string_view line) {
    constexpr std::string_view kKey = "\"search\":";
    const std::size_t key = line.find(kKey);
    if (key == std::string_view::npos) return {};
    line.remove_prefix(key + kKey.size());
    return std::string(trim(line.substr(0, line.find_first_of(",}")), " \""));
}

std::string readUsualPath(std::string_view object, std::vector<GraphPoint>& points) {
    EventScanner scanner(object);
    if (!scanner.take("{") || !scanner.take("\"path\":") || !scanner.take("[")) return {};
    points.reserve(object.size() / 8);
    for (bool hasMore = true; hasMore; hasMore = scanner.take(",")) {
        GraphPoint& point = points.emplace_back();
        if (!(scanner.take("[") && scanner.number(point.x) && scanner.take(",") &&
              scanner.number(point.y) && scanner.take("]")))
            return {};
    }
    return scanner.take("]") ? concat(R"({"path":[])", scanner.rest()) : "";
}

bool readUsualPosition(std::string_view object, PositionLine& line) {
    EventScanner scanner(object);
    if (!(scanner.take("{") && scanner.take("\"frame\":") && scanner.number(line.frame) &&
          scanner.take(",") && scanner.take("\"agent\":") && scanner.name(line.agent) &&
          scanner.take(",") && scanner.take("\"at\":") && scanner.take("[") &&
          scanner.number(line.at.x) && scanner.take(",") && scanner.number(line.at.y)))
        return false;
    line.isFlat = !scanner.take(",");
    return (line.isFlat || scanner.number(line.at.z)) && scanner.take("]") && scanner.take("}") &&
           scanner.isAtEnd();
}

bool readUsualEvent(std::string_view object, EventLine& line) {
    EventScanner scanner(object);
    line = {};
    if (!scanner.take("{") ||
        (scanner.take("\"search\":") && !(scanner.digits(line.search) && scanner.take(","))))
        return false;
    if (scanner.take("\"open\":")) {
        if (!readOpenMembers(scanner, line)) return false;
    } else {
        line.event.kind = RecordedEvent::Kind::Expand;
        if (!scanner.take("\"expand\":") || !scanner.cell(line.event.cell)) return false;
    }
    while (scanner.take(",")) {
        const bool isRead = scanner.take("\"f\":")
                                ? scanner.number(line.event.f.emplace())
                                : scanner.take("\"search\":") && scanner.digits(line.search);
        if (!isRead) return false;
    }
    return scanner.take("}") && scanner.isAtEnd();
}

} // namespace pathscope::app
