#pragma once

// Reading JSON that may hold anything: a missing or mistyped member reads as empty.

#include "app/formats/app_namespace.hpp"

#include <nlohmann/json.hpp>

#include <functional>
#include <span>

namespace pathscope::app {

/// The type for input. Json keeps its keys in order, but takes quadratic time to parse a large
/// object.
using ParsedJson = nlohmann::json;

/// Refuses a text past the limits on nesting and values.
Result<ParsedJson> parseJson(std::string_view text);

using JsonItemSink = std::function<Result<void>(const ParsedJson&)>;
/// Given the keys that lead to a list, returns the sink for its items, or an empty one.
using JsonSinkChooser = std::function<JsonItemSink(std::span<const std::string>)>;

/// Hands the items of some lists to sinks as they are read, and leaves those lists empty. The limit
/// on values then counts only what is kept. The first error of a sink ends the reading.
Result<ParsedJson> parseJson(std::string_view text, const JsonSinkChooser& sinkFor);

const ParsedJson& memberOf(const ParsedJson& object, const char* key);
std::span<const ParsedJson> itemsOf(const ParsedJson& array);
/// The text of a string, a number or a boolean. Any other value gives an empty string.
std::string textOf(const ParsedJson& value);
/// The value, if it is a whole number.
std::optional<std::int64_t> integerOf(const ParsedJson& value);
/// A member that is a number, or the text of one, up to a billion. Any other gives `otherwise`.
double numberIn(const ParsedJson& object, const char* key, double otherwise = 0);
/// The same, without its fraction.
inline int wholeIn(const ParsedJson& object, const char* key, int otherwise = 0) {
    return static_cast<int>(numberIn(object, key, otherwise));
}
inline std::string textIn(const ParsedJson& object, const char* key) {
    return textOf(memberOf(object, key));
}

} // namespace pathscope::app
