#include "pathscope/base/detail/read_number.hpp"

#include "pathscope/base/detail/text.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>

namespace pathscope::detail {

namespace {

/// Reads an exponent such as "e-3" if one is at `at`, and moves past it.
std::int64_t takeExponent(const char*& at, const char* last) {
    if (at == last || (*at != 'e' && *at != 'E')) return 0;
    const char* digit = at + 1;
    const bool isNegative = digit != last && *digit == '-';
    if (isNegative || (digit != last && *digit == '+')) ++digit;
    std::int64_t exponent = 0;
    for (; digit != last && isDigit(*digit); at = ++digit)
        exponent = std::min<std::int64_t>(10 * exponent + (*digit - '0'), 1'000'000'000);
    return isNegative ? -exponent : exponent;
}

} // namespace

std::from_chars_result readDecimal(const char* first, const char* last, double& value) {
    const bool isNegative = first != last && *first == '-';
    const char* whole = isNegative ? first + 1 : first;
    const char* at = std::find_if_not(whole, last, isDigit);
    std::string digits(whole, at);
    std::int64_t exponent = 0;
    if (at != last && *at == '.') {
        const char* fraction = at + 1;
        at = std::find_if_not(fraction, last, isDigit);
        digits.append(fraction, at);
        exponent = fraction - at;
    }
    if (digits.empty()) return {first, std::errc::invalid_argument};
    exponent += takeExponent(at, last);

    // Without a decimal point, the text means the same to strtod in every locale.
    const double size = std::strtod(concat(digits, 'e', exponent).c_str(), nullptr);
    if (std::isinf(size) || (size == 0 && digits.find_first_not_of('0') != std::string::npos))
        return {at, std::errc::result_out_of_range};
    value = isNegative ? -size : size;
    return {at, std::errc{}};
}

} // namespace pathscope::detail
