#include "app/formats/json.hpp"

#include <cmath>

namespace pathscope::app {

Json jsonNumber(double value) {
    const double rounded = parseNumber(formatDigits(value, 12)).value_or(value);
    if (rounded == std::floor(rounded) && std::abs(rounded) < 1e15)
        return static_cast<std::int64_t>(rounded);
    return rounded;
}

Json jsonNumber(std::optional<double> value) { return value ? jsonNumber(*value) : Json(); }

Json jsonCell(Cell cell) { return Json::array({cell.x, cell.y}); }

std::string jsonText(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace pathscope::app
