#pragma once

#include "app/formats/app_namespace.hpp"

#include <functional>

namespace pathscope::app {

Result<std::string> decodeBase64(std::string_view text);
/// Base64 with - and _ as its last two digits and no padding, which an address can hold as it is.
std::string encodeBase64Url(std::string_view bytes);
Result<std::string> decodeBase64Url(std::string_view text);

/// Unpacks zlib, gzip or zstd data a block at a time, and gives up as soon as there is more than
/// `declaredSize` bytes. Returns the unpacked size.
Result<std::size_t> decompress(std::string_view packed, std::string_view method,
                               std::size_t declaredSize,
                               const std::function<void(std::string_view)>& sink);

} // namespace pathscope::app
