#pragma once

#include "app/formats/levels/load_options.hpp"

namespace pathscope::app {

/// Whether the bytes begin like a PNG, a BMP or a JPEG.
bool isImage(std::string_view bytes);
/// Dark pixels are walls. Transparent pixels count as white.
Result<Grid> readImageMap(std::string_view bytes, const LoadOptions& options, Reading& reading);

} // namespace pathscope::app
