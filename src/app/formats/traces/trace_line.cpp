#include "app/formats/traces/trace_line.hpp"

#include "pathscope/base/detail/read_number.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <charconv>
#include <cstring>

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

} // namespace

bool holdsHeaderKey(std::string_view text) { return holdsKey(text, "pathscope_trace"); }

bool holdsTraceKey(std::string_view line) {
    return holdsKey(line, "open") || holdsKey(line, "expand") || holdsKey(line, "path") ||
           holdsHeaderKey(line);
}

std::string_view withoutPrefix(std::string_view line) {
    for (std::size_t brace = line.find('{'); brace != std::string_view::npos;
         brace = line.find('{', brace + 1))
        if (const std::size_t next = line.find_first_not_of(" \t", brace + 1);
            next == std::string_view::npos || line[next] == '"' || line[next] == '\'')
            return line.substr(brace);
    return {};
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
