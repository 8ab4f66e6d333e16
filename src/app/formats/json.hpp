#pragma once

#include "app/formats/app_namespace.hpp"

#include <nlohmann/json.hpp>

namespace pathscope::app {

using Json = nlohmann::ordered_json;

/// Rounds to twelve digits to hide floating-point noise. Whole numbers get no decimal point.
Json jsonNumber(double value);
Json jsonNumber(std::optional<double> value);
Json jsonCell(Cell cell);
/// Serializes a value on one line. Bytes that are not UTF-8, as a file's name may have, are
/// replaced.
std::string jsonText(const Json& value);

} // namespace pathscope::app
