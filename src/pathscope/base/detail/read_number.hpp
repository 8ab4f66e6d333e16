#pragma once

#include <charconv>
#include <concepts>

namespace pathscope::detail {

/// Does what std::from_chars does for a decimal number, which libc++ before version 20 lacks.
std::from_chars_result readDecimal(const char* first, const char* last, double& value);

/// std::from_chars, on every standard library.
std::from_chars_result readNumber(const char* first, const char* last, std::integral auto& value) {
    return std::from_chars(first, last, value);
}

inline std::from_chars_result readNumber(const char* first, const char* last, double& value) {
#ifdef __cpp_lib_to_chars
    return std::from_chars(first, last, value);
#else
    return readDecimal(first, last, value);
#endif
}

} // namespace pathscope::detail
