#pragma once

// Reading JSON that may hold anything: a missing or mistyped member reads as empty.

#include "app/formats/app_namespace.hpp"

#include <nlohmann/json.hpp>

#include <span>

namespace pathscope::app {

/// Its objects are trees, where those of Json are lists that take quadratic time to fill.
using ParsedJson = nlohmann::json;

/// Refuses a text past the limits on nesting and values before it builds anything.
Result<ParsedJson> parseJson(std::string_view text);

const ParsedJson& memberOf(const ParsedJson& object, const char* key);
std::span<const ParsedJson> itemsOf(const ParsedJson& array);
/// A string as it is, and a number or a boolean as it is written.
std::string textOf(const ParsedJson& value);
/// Nothing unless it is a whole number.
std::optional<std::int64_t> integerOf(const ParsedJson& value);

} // namespace pathscope::app
