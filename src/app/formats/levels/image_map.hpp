#pragma once

#include "app/formats/levels/load_options.hpp"

namespace pathscope::app {

/// PNG, BMP or JPEG.
bool isImage(std::string_view bytes);
/// Dark is wall. What is transparent counts as white.
Result<Grid> readImageMap(std::string_view bytes, const LoadOptions& options, Reading& reading);

} // namespace pathscope::app
