#pragma once

#include "app/formats/levels/load_options.hpp"

namespace pathscope::app {

/// Whether the bytes begin like a PNG, a BMP or a JPEG.
bool isImage(std::string_view bytes);
/// Refuses an image past the limit on pixels before it takes the memory.
Result<Bitmap> decodeImage(std::string_view bytes);

/// Dark pixels are walls. Transparent pixels count as white. Up to 256 colors are tile types.
Result<Level> readImageMap(std::string_view bytes, const LoadOptions& options, Reading& reading);

} // namespace pathscope::app
