#include "pathscope/grid/detail/text/text_literal.hpp"

#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/grid/detail/text/text_level.hpp"

#include <algorithm>

namespace pathscope::detail {

namespace {

/// No row within the limit on cells needs more characters, however its numbers are written.
constexpr std::size_t kLongestRowText = std::size_t{64} * kMaxGridSide;

constexpr bool isOneOf(char c, std::string_view set) {
    return set.find(c) != std::string_view::npos;
}
constexpr bool isNameCharacter(char c) { return isLetter(c) || isDigit(c) || c == '_' || c == '.'; }

/// Scans source code token by token, and collects the cells of its map as rows of plain text.
class LiteralReader {
public:
    LiteralReader(std::string_view text, const TextReading& how)
        : how_(how), rest_(text), maxRows_(maxRowsFor(how.options)),
          maxRowText_(how.options.width == 0 ? kLongestRowText : SIZE_MAX) {}

    Result<TextLevel> read() {
        while (!rest_.empty()) {
            if (auto step = readToken(); !step) return errorAtLine(line_, step.error().message);
            if (cells_.size() - rowBegin_ > maxRowText_)
                return errorAtLine(line_, rowTooLong().message);
            if (rows_.size() > maxRows_)
                return errorAtLine(line_,
                                   concat("the map is past the limit of ", maxRows_, " rows"));
        }
        if (depth_ > 0) return errorAtLine(line_, "a bracket is not closed");
        endRow();
        std::vector<TextRow> rows;
        rows.reserve(rows_.size());
        for (const Row& row : rows_)
            rows.push_back(
                {std::string_view(cells_).substr(row.begin, row.end - row.begin), row.line});
        if (!hasElements_ && how_.tiles == TileReading::Any && how_.options.width == 0)
            return readRowsWithTypes(rows);
        return readMapRows(rows, hasElements_ ? RowSplitter(',') : RowSplitter(rows), how_);
    }

private:
    struct Row {
        std::size_t begin;
        std::size_t end;
        std::size_t line;
    };

    std::string_view take(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        line_ += static_cast<std::size_t>(std::ranges::count(taken, '\n'));
        return taken;
    }
    void skipPast(std::string_view end) {
        const std::size_t found = rest_.find(end);
        take(found == std::string_view::npos ? found : found + end.size());
    }
    std::string_view takeWord() {
        std::size_t length = 1;
        while (length < rest_.size() && (isNameCharacter(rest_[length]) ||
                                         (isOneOf(rest_[length], "+-") &&
                                          isOneOf(rest_[length - 1], "eE") && !isLetter(rest_[0]))))
            ++length;
        return take(length);
    }
    char nextVisible() const {
        const std::size_t found = rest_.find_first_not_of(" \t");
        return found == std::string_view::npos ? '\n' : rest_[found];
    }

    void endRow() {
        if (!trim(std::string_view(cells_).substr(rowBegin_)).empty())
            rows_.push_back({rowBegin_, cells_.size(), rowLine_});
        rowBegin_ = cells_.size();
    }
    void append(std::string_view text) {
        if (rowBegin_ == cells_.size()) rowLine_ = line_;
        cells_ += text;
    }
    void addElement(std::string_view text) {
        if (rowBegin_ != cells_.size()) cells_ += ',';
        append(text);
        hasElements_ = true;
    }

    Result<void> readToken() {
        const char c = rest_[0];
        if (c == '#' || rest_.starts_with("//"))
            take(rest_.find('\n'));
        else if (rest_.starts_with("/*"))
            skipPast("*/");
        else if (isOneOf(c, "\"'`"))
            return readString(
                take(rest_.starts_with(R"(""")") || rest_.starts_with("'''") ? 3 : 1));
        else if (rest_.starts_with("...") || rest_.starts_with("…"))
            noteFault(concat(inQuotes(take(3)),
                             " stands for cells that were left out; print the whole "
                             "array, as NumPy's savetxt does"));
        else if (isLetter(c) || c == '_')
            return readName();
        else if (isDigit(c) || (isOneOf(c, "-.") && rest_.size() > 1 && isDigit(rest_[1])))
            readNumber();
        else
            return readPunctuation(take(1)[0]);
        return {};
    }

    void readNumber() {
        const std::string_view number = takeWord();
        // Outside the brackets, numbers are sizes and other constants.
        if (depth_ == 0 || isMapComplete_) return;
        addElement(number.substr(0, number.find_last_not_of("fFdDmMuUlL") + 1));
        if (rest_.size() > 1 && isOneOf(rest_[0], ":-/") && isDigit(rest_[1]))
            noteFault(concat(inQuotes(concat(number, rest_.substr(0, 3))),
                             " looks like a time or a date from a log; keep only the map"));
    }

    /// A fault counts only if its brackets turn out to hold the map.
    void noteFault(std::string message) {
        if (depth_ > 0 && !isMapComplete_ && !fault_) fault_ = Error{std::move(message)};
    }

    Result<void> readName() {
        const std::string_view name = takeWord();
        if (name == "R" && rest_.starts_with("\"(")) {
            take(2);
            return readString(")\"");
        }
        if (name == "return") return {};
        // What follows a name directly is part of a type or a call: int[3, 4], List<int>, array(.
        const bool isType = std::exchange(followsNew_, name == "new") || name == "new" ||
                            isOneOf(nextVisible(), "<[({:");
        if (rest_.starts_with('<')) skipPast(">");
        while (nextVisible() == '[') skipPast("]");
        if (nextVisible() == '(') {
            skipPast("(");
            brackets_.push_back(false);
        }
        followsNew_ = followsNew_ && isLetter(nextVisible());
        if (!isType && how_.tiles != TileReading::Any)
            noteFault(inQuotes(name) +
                      " is a name, not a cell; write the number that it stands for");
        else if (!isType && (name == "for" || name == "in"))
            noteFault(
                "this is a loop, which pathscope does not run; print the array, and open that");
        else if (!isType && depth_ > 0 && !isMapComplete_)
            addElement(name);
        return brackets_.size() > kMaxNesting ? tooDeep() : Result<void>();
    }

    Result<void> readString(std::string_view closing) {
        std::string content;
        const std::size_t firstLine = line_;
        for (std::size_t rowText = 0; !rest_.starts_with(closing);) {
            if (rest_.empty()) {
                line_ = firstLine;
                return Error{"a quote is not closed"};
            }
            const char c = take(1)[0];
            const std::string_view escaped = c == '\\' ? take(1) : "";
            if (c != '\\')
                content += c;
            else if (escaped == "n" || escaped == "t")
                content += escaped == "n" ? '\n' : '\t';
            rowText = content.ends_with('\n') ? 0 : rowText + 1;
            if (rowText > maxRowText_) return rowTooLong();
        }
        take(closing.size());
        if (isMapComplete_ || trim(content).empty()) return {};
        if (depth_ > 1 || (depth_ == 1 && content.size() == 1)) {
            addElement(content);
            return {};
        }
        LineReader lines(content);
        while (const auto line = lines.next()) {
            endRow();
            append(*line);
            rowLine_ = std::min(line_, firstLine + lines.number() - 1);
            if (rows_.size() > maxRows_) break;
        }
        endRow();
        return {};
    }

    static Error repetition() {
        return {
            "\"*\" repeats cells, and pathscope does not run code; print the array, and open that"};
    }

    static Result<void> tooDeep() {
        return Error{concat("the brackets are nested past the limit of ", kMaxNesting)};
    }

    /// Handles "=". What was collected before it is dropped unless it looks like a map: earlier
    /// braces belong to a class or a function, and earlier words to another string.
    Result<void> beginDeclaration() {
        if (isMapComplete_)
            return isOneOf(nextVisible(), "[{") ? Error{"this is a second array; keep only the map"}
                                                : Result<void>();
        if (hasElements_ || std::ranges::any_of(cells_.substr(0, 200), [](char c) {
                return isLetter(c) && !isMapSymbol({&c, 1});
            })) {
            cells_.clear();
            rows_.clear();
            rowBegin_ = 0;
            hasElements_ = false;
        }
        brackets_.clear();
        depth_ = 0;
        fault_.reset();
        return {};
    }

    Result<void> closeBracket() {
        const bool wasData = brackets_.back();
        brackets_.pop_back();
        if (!wasData) return {};
        if (fault_) return *fault_;
        endRow();
        // Rows printed one after another have no brackets around them all.
        const std::string_view next =
            rest_.substr(std::min(rest_.size(), rest_.find_first_not_of(" \t\r\n,")), 1);
        if (--depth_ > 0 || rows_.empty()) return {};
        const char beside = nextVisible();
        if (beside == '*') return repetition();
        if (isDigit(beside) || (isLetter(beside) && !trim(rest_.substr(0, 20)).starts_with("as ")))
            return Error{
                "more text follows the brackets, as in a line of a log; keep only the map"};
        isMapComplete_ = next.empty() || !isOneOf(next[0], "[{(/#");
        return {};
    }

    Result<void> readPunctuation(char c) {
        if (c == '=') return beginDeclaration();
        if (c == '*') noteFault(repetition().message);
        if (isOneOf(c, "]})") && !brackets_.empty()) return closeBracket();
        // In a flat array, the lines are the rows.
        if (c == '\n' && depth_ <= 1) endRow();
        if (c == ';' && depth_ == 0 && hasElements_) isMapComplete_ = true;
        if (!isOneOf(c, "[{(")) return {};
        brackets_.push_back(!isMapComplete_);
        depth_ += isMapComplete_ ? 0 : 1;
        return brackets_.size() > kMaxNesting ? tooDeep() : Result<void>();
    }

    TextReading how_;
    std::string_view rest_;
    std::size_t maxRows_;
    std::size_t maxRowText_;
    std::size_t line_ = 1;
    /// For each open bracket, whether it holds cells rather than a call's arguments.
    std::vector<bool> brackets_;
    int depth_ = 0;
    bool followsNew_ = false;
    bool hasElements_ = false;
    bool isMapComplete_ = false;
    std::optional<Error> fault_;
    std::string cells_;
    std::vector<Row> rows_;
    std::size_t rowBegin_ = 0;
    std::size_t rowLine_ = 1;
};

} // namespace

bool mayBeLiteral(std::string_view text) {
    const std::string_view head = text.substr(0, 10'000);
    return head.find_first_of("[{\"`") != std::string_view::npos ||
           std::ranges::count(head, '\'') > 1 || head.find("((") != std::string_view::npos ||
           head.find("= (") != std::string_view::npos;
}

bool endsLikeCode(std::string_view line) {
    const std::string_view end = line.substr(line.size() - std::min<std::size_t>(line.size(), 200));
    // A spreadsheet may quote every cell of a row.
    const bool isQuotedCells =
        line.starts_with('"') && (end.find("\",\"") != std::string_view::npos ||
                                  end.find("\";\"") != std::string_view::npos);
    return end.find_first_of(isQuotedCells ? "]})" : "]})`'\"") != std::string_view::npos;
}

Result<TextLevel> readLiteralMap(std::string_view text, const TextReading& how) {
    return LiteralReader(text, how).read();
}

} // namespace pathscope::detail
