#include "app/formats/json_input.hpp"

#include "pathscope/grid/detail/text/text_literal.hpp"

#include <algorithm>
#include <cmath>

namespace pathscope::app {

namespace {

/// This limit allows a layer of 4096x4096 written as an array, in about half a gigabyte.
constexpr std::size_t kMaxJsonValues = 20'000'000;
constexpr std::size_t kMaxJsonContainers = 4'000'000;

Result<void> checkJsonLimits(std::string_view text) {
    std::size_t line = 1;
    std::size_t values = 0;
    std::size_t containers = 0;
    int depth = 0;
    bool inString = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '"') {
            inString = !inString;
        } else if (inString) {
            i += c == '\\' ? 1 : 0;
        } else if (c == '\n') {
            ++line;
        } else if (c == ',' && ++values > kMaxJsonValues) {
            return errorAtLine(line,
                               concat("the JSON is past the limit of ", formatCount(kMaxJsonValues),
                                      " values; in Tiled, choose a compressed layer format"));
        } else if (c == '[' || c == '{') {
            if (++depth > kMaxNesting)
                return errorAtLine(line,
                                   concat("the JSON is nested past the limit of ", kMaxNesting));
            if (++containers > kMaxJsonContainers)
                return errorAtLine(line,
                                   concat("the JSON is past the limit of ",
                                          formatCount(kMaxJsonContainers), " arrays and objects"));
        } else if (c == ']' || c == '}') {
            depth = std::max(0, depth - 1);
        }
    }
    return {};
}

/// The library's message, without its prefix. That is "[id]", or "[id] position:" for a syntax
/// error.
std::string invalidJsonMessage(const ParsedJson::exception& error, char endOfPrefix) {
    const std::string_view message = error.what();
    return concat(trim(message.substr(message.find(endOfPrefix) + 1, 140)),
                  " (this is not valid JSON)");
}

} // namespace

Result<ParsedJson> parseJson(std::string_view text) {
    if (auto allowed = checkJsonLimits(text); !allowed) return allowed.error();
    try {
        return ParsedJson::parse(text);
    } catch (const ParsedJson::parse_error& error) {
        const std::string_view before = text.substr(0, error.byte);
        const std::size_t column = error.byte - (before.rfind('\n') + 1);
        return Error{concat("line ", std::ranges::count(before, '\n') + 1, ", column ", column,
                            ": ", invalidJsonMessage(error, ':'))};
    } catch (const ParsedJson::exception& error) {
        return Error{invalidJsonMessage(error, ']')};
    }
}

const ParsedJson& memberOf(const ParsedJson& object, const char* key) {
    static const ParsedJson kAbsent;
    const auto found = object.find(key);
    return found == object.end() ? kAbsent : *found;
}

std::span<const ParsedJson> itemsOf(const ParsedJson& array) {
    if (!array.is_array()) return {};
    return array.get_ref<const ParsedJson::array_t&>();
}

std::string textOf(const ParsedJson& value) {
    if (value.is_string()) return value.get<std::string>();
    return value.is_number() || value.is_boolean() ? value.dump() : "";
}

std::optional<std::int64_t> integerOf(const ParsedJson& value) {
    if (value.is_number_integer()) return value.get<std::int64_t>();
    // Some exporters write 3 as 3.0, or as "3".
    const auto number = parseNumber(textOf(value));
    if (!number || std::abs(*number) > 1e15 || *number != std::floor(*number)) return std::nullopt;
    return static_cast<std::int64_t>(*number);
}

} // namespace pathscope::app
