#pragma once

#include <string>
#include <string_view>

namespace pathscope::detail {

#ifdef __EMSCRIPTEN__
inline constexpr bool kHasCommandLine = false;
#else
inline constexpr bool kHasCommandLine = true;
#endif

/// The part of a message that names a flag. A browser takes no flags, so it gets other words.
inline std::string flagAdvice(std::string_view advice, std::string_view inBrowser = {}) {
    return std::string(kHasCommandLine ? advice : inBrowser);
}

} // namespace pathscope::detail
