#pragma once

#include "app/formats/app_namespace.hpp"

#include <nlohmann/json.hpp>

#include <span>

namespace pathscope::app {

using Json = nlohmann::ordered_json;

/// Twelve digits, which hides the last bit of a division; whole numbers have no decimal point.
Json jsonNumber(double value);
Json jsonNumber(std::optional<double> value);
Json jsonCell(Cell cell);
Json jsonCells(std::span<const Cell> cells, const Coordinates& coordinates);
/// On one line. Bytes that are not UTF-8, as a file's name may have, are replaced.
std::string jsonText(const Json& value);

} // namespace pathscope::app
