#include "app/formats/levels/image_map.hpp"

#include "app/formats/compression.hpp"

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
    return decompress(packed, Compression::Zlib, declared, [](std::string_view /*block*/) {});
}

struct Shade {
    double gray;
    std::uint32_t color;
};

/// The mean of a block of pixels, over white.
Shade shadeOf(const Bitmap& image, CellRect block) {
    block = block.clipped({{0, 0}, {image.width, image.height}});
    std::array<std::uint64_t, 4> darkness{};
    block.forEach([&](Cell pixel) {
        const std::uint8_t* rgba =
            &image.rgba[4 * (cellCount(image.width, pixel.y) + static_cast<std::size_t>(pixel.x))];
        const unsigned gray = (rgba[0] * 77U + rgba[1] * 150U + rgba[2] * 29U) >> 8U;
        for (std::size_t channel = 0; channel < 4; ++channel)
            darkness[channel] +=
                std::uint64_t{255U - (channel == 3 ? gray : rgba[channel])} * rgba[3];
    });
    const std::uint64_t whole = 255 * std::uint64_t{cellCount(block.width(), block.height())};
    std::array<std::uint8_t, 3> mean{};
    for (std::size_t channel = 0; channel < mean.size(); ++channel)
        mean[channel] = static_cast<std::uint8_t>(255 - darkness[channel] / whole);
    return {255 - static_cast<double>(darkness[3]) / static_cast<double>(whole),
            packedColor(mean.data())};
}

/// Makes a tile type of each color, for as long as there are few enough to list.
class ColorTypes {
public:
    void append(std::uint32_t color, Terrain terrain) {
        constexpr std::size_t kMostColors = 256;
        if (!builder_) return;
        const auto [entry, isNew] = stacks_.try_emplace(color);
        if (isNew) entry->second = builder_->addValue(typeOf(color, terrain));
        builder_->append(entry->second);
        if (stacks_.size() > kMostColors) builder_.reset();
    }

    std::optional<TileMap> finish(Cell size) && {
        if (!builder_) return std::nullopt;
        return std::move(*builder_).finish(size.x, size.y);
    }

private:
    static TileType typeOf(std::uint32_t color, Terrain terrain) {
        constexpr std::string_view kHexDigits = "0123456789abcdef";
        TileType type{"#", TileKind::Value, terrain};
        for (unsigned digit = 0; digit < 6; ++digit)
            type.name += kHexDigits[color >> (20 - 4 * digit) & 15U];
        type.aliases = {type.name.substr(1)};
        if (color == 0 || color == 0xFFFFFF)
            type.aliases.emplace_back(color == 0 ? "black" : "white");
        type.color = color;
        return type;
    }

    std::optional<TileMapBuilder> builder_{std::in_place};
    std::unordered_map<std::uint32_t, StackIndex> stacks_;
};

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

Result<Bitmap> decodeImage(std::string_view bytes) {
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
    if (auto allowed = isPng(bytes) ? checkPngData(bytes, width, height) : Result<void>(); !allowed)
        return allowed.error();
    // stb pads a short BMP with black, which would read as walls.
    const auto bitsPerPixel =
        static_cast<std::int64_t>(bytes.starts_with("BM") && bigEndianAt(bytes, 14) >> 24U != 12
                                      ? bigEndianAt(bytes, 28) >> 24U
                                      : 0);
    if (width * rows * bitsPerPixel / 8 > size) return Error{"the image is cut short"};

    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(data, size, &width, &height, &channels, 4), stbi_image_free);
    if (!pixels) return Error{"the image is damaged or of a kind that cannot be read"};
    return Bitmap{width, height, {pixels.get(), pixels.get() + 4 * cellCount(width, height)}};
}

Result<Level> readImageMap(std::string_view bytes, const LoadOptions& options, Reading& reading) {
    reading.format = FileFormat::Image;
    const auto image = decodeImage(bytes);
    if (!image) return image.error();
    const int side = options.pixelsPerCell;
    const Cell size{(image->width + side - 1) / side, (image->height + side - 1) / side};
    if (auto allowed = checkGridSize(size.x, size.y); !allowed) return allowed.error();
    reading.summary = concat("An image, with ", countOf(static_cast<unsigned>(side), "pixel"),
                             " to a cell's side. ",
                             options.grayCost == 0 ? "Dark is wall."
                                                   : concat("Black is wall, and gray costs up to ",
                                                            options.grayCost, '.'));
    reading.isWorthTelling = true;

    ColorTypes types;
    Level level{makeGrid(size.x, size.y,
                         [&](Cell cell) {
                             const Cell corner{cell.x * side, cell.y * side};
                             const auto [gray, color] =
                                 shadeOf(*image, {corner, corner + Cell{side, side}});
                             const Terrain terrain = terrainOfGray(gray, options.grayCost);
                             types.append(color, terrain);
                             return terrain;
                         }),
                {}};
    level.tiles = std::move(types).finish(size);
    if (level.tiles && std::ranges::any_of(level.tiles->types, [](const TileType& type) {
            return type.color.value_or(0) % 0x010101 != 0;
        }))
        reading.summary += " Colors count by their brightness, unless the table names them.";
    return level;
}

} // namespace pathscope::app
