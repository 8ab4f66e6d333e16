#include "app/formats/pictures/picture.hpp"
#include "pathscope/grid/detail/grid_data.hpp"

#include <stb_image_write.h>

namespace pathscope::app {

Result<std::string> encodePng(int width, int height, std::span<const std::uint8_t> pixels) {
    std::string bytes;
    const auto append = [](void* context, void* data, int size) {
        static_cast<std::string*>(context)->append(static_cast<const char*>(data),
                                                   static_cast<std::size_t>(size));
    };
    if (stbi_write_png_to_func(append, &bytes, width, height,
                               static_cast<int>(pixels.size() / cellCount(width, height)),
                               pixels.data(), 0) == 0)
        return Error{"there is not enough memory to encode the picture"};
    return bytes;
}

Result<void> savePng(const FilePath& path, const Picture& picture) {
    const auto bytes = encodePng(picture);
    const auto written = bytes ? writeFile(path, *bytes) : bytes.error();
    if (!written) return errorInFile(path, written.error());
    return {};
}

} // namespace pathscope::app
