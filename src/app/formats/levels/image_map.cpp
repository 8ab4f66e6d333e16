#include "app/formats/levels/image_map.hpp"

#include "app/formats/levels/decode.hpp"

#include <stb_image.h>

#include <cmath>

namespace pathscope::app {

namespace {

bool isPng(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }

std::size_t bigEndianAt(std::string_view bytes, std::size_t offset) {
    std::size_t value = 0;
    for (const char byte : bytes.substr(std::min(offset, bytes.size()), 4))
        value = value << 8U | static_cast<unsigned char>(byte);
    return value;
}

/// stb unpacks a PNG's data however large it turns out to be, so it is measured first.
Result<void> checkPngData(std::string_view bytes, int width, int height) {
    std::string packed;
    for (std::size_t at = 8; at + 8 <= bytes.size() && bytes.substr(at + 4, 4) != "IEND";
         at += 12 + bigEndianAt(bytes, at)) {
        if (bigEndianAt(bytes, at) > bytes.size()) return Error{"the image is cut short"};
        if (bytes.substr(at + 4, 4) == "IDAT")
            packed += bytes.substr(at + 8, bigEndianAt(bytes, at));
    }
    // The channels are indexed by color type. The size allows for interlacing, which adds filter
    // bytes and padding to each row.
    constexpr std::array<std::size_t, 8> kChannels = {1, 4, 3, 1, 2, 4, 4, 4};
    const std::size_t header = bigEndianAt(bytes, 22);
    const std::size_t bitsPerPixel =
        std::min<std::size_t>(header >> 8U & 0xFFU, 16) * kChannels[header & 7U];
    const std::size_t declared = (static_cast<std::size_t>(width) * bitsPerPixel / 8 + 6) *
                                     static_cast<std::size_t>(height) +
                                 64;
    const auto size = decompress(packed, "zlib", declared, [](std::string_view /*block*/) {});
    return size ? Result<void>() : size.error();
}

Terrain terrainOfGray(double gray, double darkestCost) {
    if (darkestCost == 0) return gray < 127.5 ? Terrain::wall() : Terrain{};
    constexpr double kDarkestGround = 32;
    if (gray < kDarkestGround) return Terrain::wall();
    return Terrain::withCost(
               std::round(100 * (1 + (darkestCost - 1) * (255 - gray) / (255 - kDarkestGround))) /
               100)
        .value_or(Terrain{});
}

} // namespace

bool isImage(std::string_view bytes) {
    return isPng(bytes) || bytes.starts_with("\xFF\xD8\xFF") ||
           (bytes.starts_with("BM") && bytes.substr(0, 20).find('\0') != std::string_view::npos);
}

Result<Grid> readImageMap(std::string_view bytes, const LoadOptions& options, Reading& reading) {
    reading.format = FileFormat::Image;
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(data, size, &width, &height, &channels) == 0)
        return Error{"the image is damaged, too large or of a kind that cannot be read"};
    // A BMP that is stored top row first has a negative height.
    const std::int64_t rows = std::abs(std::int64_t{height});
    if (width < 1 || rows < 1 || width * rows > std::int64_t{kMaxGridSide} * kMaxGridSide)
        return Error{concat("an image of ", width, 'x', rows,
                            " is empty or past the limit of 8192x8192 pixels")};
    const int side = options.pixelsPerCell;
    if (auto allowed = checkGridSize((width + side - 1) / side, (rows + side - 1) / side); !allowed)
        return allowed.error();
    if (auto allowed = isPng(bytes) ? checkPngData(bytes, width, height) : Result<void>(); !allowed)
        return allowed.error();
    // stb pads a short BMP with black, which would read as walls.
    const auto bitsPerPixel =
        static_cast<std::int64_t>(bytes.starts_with("BM") && bigEndianAt(bytes, 14) >> 24U != 12
                                      ? bigEndianAt(bytes, 28) >> 24U
                                      : 0);
    if (width * rows * bitsPerPixel / 8 > size) return Error{"the image is cut short"};

    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(data, size, &width, &height, &channels, 2), stbi_image_free);
    if (!pixels) return Error{"the image is damaged or of a kind that cannot be read"};
    reading.summary = concat("An image, with ", countOf(static_cast<unsigned>(side), "pixel"),
                             " to a cell's side. ",
                             options.grayCost == 0 ? "Dark is wall."
                                                   : concat("Black is wall, and gray costs up to ",
                                                            options.grayCost, '.'));
    return makeGrid((width + side - 1) / side, (height + side - 1) / side, [&](Cell cell) {
        const Cell corner{cell.x * side, cell.y * side};
        const CellRect block =
            CellRect{corner, corner + Cell{side, side}}.clipped({{0, 0}, {width, height}});
        double darkness = 0;
        block.forEach([&](Cell pixel) {
            const stbi_uc* grayAndAlpha =
                pixels.get() + 2 * (cellCount(width, pixel.y) + static_cast<std::size_t>(pixel.x));
            darkness += (255 - grayAndAlpha[0]) * grayAndAlpha[1];
        });
        return terrainOfGray(255 - darkness / (255.0 * block.width() * block.height()),
                             options.grayCost);
    });
}

} // namespace pathscope::app
