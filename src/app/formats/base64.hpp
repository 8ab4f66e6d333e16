#pragma once

#include "app/formats/app_namespace.hpp"

namespace pathscope::app {

/// Reads the usual alphabet, and that of encodeBase64Url.
Result<std::string> decodeBase64(std::string_view text);
/// Base64 with - and _ as its last two digits and no padding, which an address can hold as it is.
std::string encodeBase64Url(std::string_view bytes);

} // namespace pathscope::app
