#include "pathscope/base/detail/text.hpp"
#include "pathscope/base/detail/background.hpp"
#include "pathscope/base/detail/read_number.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace pathscope::detail {

namespace {

template <class... Format> std::string toChars(double value, Format... format) {
    std::array<char, 400> buffer{};
    // Adding zero turns -0 into 0.
    return {
        buffer.data(),
        std::to_chars(buffer.data(), buffer.data() + buffer.size(), value + 0.0, format...).ptr};
}

template <class Number> std::optional<Number> fromChars(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    Number value{};
    const char* end = text.data() + text.size();
    const auto result = readNumber(text.data(), end, value);
    if (result.ec != std::errc{} || result.ptr != end) return std::nullopt;
    return value;
}

} // namespace

std::string formatNumber(double value, int decimals) {
    if (value != 0 && decimals >= 3 && std::abs(value) < 0.01) return formatDigits(value, decimals);
    std::string text = toChars(value, std::chars_format::fixed, decimals);
    if (text.find('.') != std::string::npos) {
        text.erase(text.find_last_not_of('0') + 1);
        if (text.back() == '.') text.pop_back();
    }
    return text == "-0" ? "0" : text;
}

std::string formatDigits(double value, int digits) {
    return toChars(value, std::chars_format::general, digits);
}

std::string formatExact(double value) { return toChars(value, std::chars_format::fixed); }

std::string formatCount(std::uint64_t count) {
    std::string text = std::to_string(count);
    for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
    return text;
}

std::string countOf(std::uint64_t count, std::string_view noun) {
    return concat(formatCount(count), ' ', noun, count == 1 ? "" : "s");
}

std::string formatBytes(std::uint64_t bytes) {
    auto amount = static_cast<double>(bytes);
    for (const std::string_view unit : {" bytes", " KiB", " MiB"}) {
        if (amount < 1024) return concat(formatNumber(amount, 1), unit);
        amount /= 1024;
    }
    return formatNumber(amount, 1) + " GiB";
}

std::string inQuotes(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 48);
    const auto continuesCharacter = [](char c) {
        return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
    };
    while (length > 0 && length < text.size() && continuesCharacter(text[length])) --length;
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(shown, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
    return concat('"', shown, length < text.size() ? "..." : "", '"');
}

std::string_view trim(std::string_view text, std::string_view characters) {
    const std::size_t first = text.find_first_not_of(characters);
    if (first == std::string_view::npos) return text.substr(text.size());
    return text.substr(first, text.find_last_not_of(characters) - first + 1);
}

std::string lowercase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    return lower;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (std::size_t first = text.find_first_not_of(separators); first != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(separators, first);
        pieces.push_back(text.substr(first, end - first));
        first = text.find_first_not_of(separators, end);
    }
    return pieces;
}

std::optional<double> parseNumber(std::string_view text) {
    const auto value = fromChars<double>(text);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
    return fromChars<std::int64_t>(text);
}

Result<std::string> withDecimalPoint(std::string_view text) {
    std::string number(text);
    const std::size_t comma = number.find(',');
    if (comma == std::string::npos) return number;
    number[comma] = '.';
    if (!parseNumber(number)) return std::string(text);
    const std::string_view whole = trim(text.substr(0, comma), "+-");
    const std::string_view fraction = text.substr(comma + 1);
    if (!whole.empty() && whole.size() <= 3 && whole[0] != '0' && fraction.size() == 3)
        return Error{concat(inQuotes(text), " could be ", text.substr(0, comma), fraction, " or ",
                            number, "; write one of those")};
    return number;
}

Error errorAtLine(std::size_t line, std::string_view cause) {
    return {concat("line ", line, ": ", cause)};
}

LineReader::LineReader(std::string_view text)
    : rest_(text), terminator_(text.find('\n') == std::string_view::npos ? '\r' : '\n') {}

std::optional<std::string_view> LineReader::next() {
    if (number_ % 64 == 0) allowPause();
    if (rest_.empty()) return std::nullopt;
    std::string_view line = rest_.substr(0, rest_.find(terminator_));
    rest_.remove_prefix(std::min(rest_.size(), line.size() + 1));
    while (line.ends_with('\r')) line.remove_suffix(1);
    ++number_;
    return line;
}

} // namespace pathscope::detail
