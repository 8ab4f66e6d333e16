#pragma once

#include "app/formats/file_io.hpp"
#include <span>

namespace pathscope::app {

/// An RGB image, with three bytes for each pixel and the top row first.
struct Picture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgb;
};

/// Each pixel has three bytes, or four with alpha.
Result<std::string> encodePng(int width, int height, std::span<const std::uint8_t> pixels);
inline Result<std::string> encodePng(const Picture& picture) {
    return encodePng(picture.width, picture.height, picture.rgb);
}
/// Errors name the file.
Result<void> savePng(const FilePath& path, const Picture& picture);

} // namespace pathscope::app
