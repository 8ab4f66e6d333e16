#pragma once

#include "app/formats/file_io.hpp"

namespace pathscope::app {

/// An RGB image, with three bytes for each pixel and the top row first.
struct Picture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgb;
};

Result<std::string> encodePng(const Picture& picture);
/// Errors name the file.
Result<void> savePng(const FilePath& path, const Picture& picture);

} // namespace pathscope::app
