// Text packed into letters that fit in an address, a web page or a string of JSON.
#pragma once

#include "app/formats/app_namespace.hpp"
#include <string>
#include <string_view>

namespace pathscope::app {

/// The most that the letters may unpack to. Every build can open this much.
inline constexpr std::size_t kMaxSharedBytes = std::size_t{64} << 20U;

Result<std::string> packText(std::string_view text);
Result<std::string> unpackText(std::string_view packed);

} // namespace pathscope::app
