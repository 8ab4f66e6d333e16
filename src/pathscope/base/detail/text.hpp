#pragma once

// Helpers that format and parse text. None of them depends on the locale.

#include "pathscope/base/result.hpp"

#include <array>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pathscope::detail {

inline constexpr std::array<double, 16> kPowersOfTen = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

constexpr double powerOfTen(std::uint32_t exponent) { return kPowersOfTen[exponent]; }
constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// Writes a number with at most `decimals` decimals and no trailing zeros: "14", "355.362". With 3
/// or more decimals, a value under 0.01 gets that many significant digits instead.
std::string formatNumber(double value, int decimals = 3);
/// Writes a number with at most `digits` significant digits.
std::string formatDigits(double value, int digits);
/// Writes the shortest text that reads back as the same number.
std::string formatExact(double value);
/// Writes a count with thousands separators: "1,234,567".
std::string formatCount(std::uint64_t count);
/// Writes a count with its noun in the singular or plural: "1 cell", "2 cells".
std::string countOf(std::uint64_t count, std::string_view noun);
/// Writes a size in the unit that suits it: "512 bytes", "1.5 MiB".
std::string formatBytes(std::uint64_t bytes);
/// Quotes a user's text for a message, cutting it short and blanking control characters.
std::string inQuotes(std::string_view text);

/// concat and join write each part with appendText. Overload it to let them write another type.
inline void appendText(std::string& out, std::string_view text) { out += text; }
inline void appendText(std::string& out, char character) { out += character; }
inline void appendText(std::string& out, double value) { out += formatNumber(value); }
void appendText(std::string& out, std::integral auto value) { out += std::to_string(value); }

template <class... Parts> std::string concat(const Parts&... parts) {
    std::string out;
    (appendText(out, parts), ...);
    return out;
}

template <class Range> std::string join(const Range& parts, std::string_view separator) {
    std::string out;
    bool first = true;
    for (const auto& part : parts) {
        if (!std::exchange(first, false)) out += separator;
        appendText(out, part);
    }
    return out;
}

inline constexpr std::string_view kBlanks = " \t\r\n";

std::string_view trim(std::string_view text, std::string_view characters = kBlanks);
std::string lowercase(std::string_view text);
/// Cuts a text at each of the `separators` characters, and drops the empty pieces.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// Reads a finite number. Fails if the text holds anything else but blanks around it.
std::optional<double> parseNumber(std::string_view text);
std::optional<std::int64_t> parseInteger(std::string_view text);

/// Turns a typed number's decimal comma into a point, and leaves any other text alone. It fails
/// where the comma could also separate thousands, as in "1,500".
Result<std::string> withDecimalPoint(std::string_view text);

Error errorAtLine(std::size_t line, std::string_view cause);

/// Reads a text line by line. Lines may end in LF, CRLF or CR.
class LineReader {
public:
    explicit LineReader(std::string_view text);
    std::optional<std::string_view> next();
    /// The number of the line that next() last returned, counted from 1.
    std::size_t number() const { return number_; }

private:
    std::string_view rest_;
    char terminator_;
    std::size_t number_ = 0;
};

} // namespace pathscope::detail
