#include "app/formats/pictures/art_canvas.hpp"

#include "app/formats/levels/image_map.hpp"

#include <algorithm>
#include <charconv>

namespace pathscope::app {

namespace {

/// Every graphics card that runs the window takes a texture of this side.
constexpr double kLargestArtSide = 4096;

std::size_t byteOf(const Bitmap& bitmap, Cell pixel) {
    return 4 * (cellCount(bitmap.width, pixel.y) + static_cast<std::size_t>(pixel.x));
}

CellRect areaIn(const Bitmap& image, const Sprite& sprite) {
    const CellRect whole{{0, 0}, {image.width, image.height}};
    return sprite.area.empty() ? whole : sprite.area.clipped(whole);
}

/// The picture's colors are kept multiplied by their alpha until it is finished.
void blend(std::uint8_t* under, const std::uint8_t* over, unsigned alpha) {
    for (std::size_t channel = 0; channel < 4; ++channel)
        under[channel] = static_cast<std::uint8_t>(
            ((channel == 3 ? 255U : over[channel]) * alpha + under[channel] * (255 - alpha)) / 255);
}

} // namespace

std::optional<std::uint32_t> parseColor(std::string_view text) {
    text = trim(text, "# ");
    std::uint32_t color = 0;
    const char* first = text.data();
    const char* last = first + text.size();
    if ((text.size() != 6 && text.size() != 8) ||
        std::from_chars(first, last, color, 16).ptr != last)
        return std::nullopt;
    return color & 0xFFFFFFU;
}

ArtCanvas::ArtCanvas(FlatPoint corner, FlatPoint size) {
    const double scale = std::min(1.0, kLargestArtSide / std::max({size.x, size.y, 1.0}));
    levelToPicture_ = Placement::scale(scale, scale).after(Placement::shift(corner * -1));
    picture_.width = std::max(1, static_cast<int>(size.x * scale));
    picture_.height = std::max(1, static_cast<int>(size.y * scale));
}

const Bitmap& ArtCanvas::imageIn(const FilePath& file) {
    const auto [entry, isNew] = images_.try_emplace(file);
    if (std::error_code ignored;
        !isNew || pixelsToLoad_ <= 0 || !std::filesystem::is_regular_file(file, ignored))
        return entry->second;
    const auto bytes = readFile(file);
    if (auto image = bytes && isImage(*bytes) ? decodeImage(*bytes) : Error{})
        entry->second = *std::move(image);
    pixelsToLoad_ -= std::int64_t{entry->second.width} * entry->second.height;
    return entry->second;
}

Cell ArtCanvas::sizeOf(const FilePath& file) {
    const Bitmap& image = imageIn(file);
    return {image.width, image.height};
}

std::optional<std::uint32_t> ArtCanvas::colorOf(const Sprite& sprite) {
    const Bitmap& image = imageIn(sprite.file);
    const CellRect area = areaIn(image, sprite);
    if (area.empty()) return std::nullopt;
    pixelsToDraw_ -= std::int64_t{area.width()} * area.height();
    if (pixelsToDraw_ < 0) return std::nullopt;
    std::array<std::uint64_t, 4> sums{};
    area.forEach([&](Cell pixel) {
        const std::uint8_t* rgba = &image.rgba[byteOf(image, pixel)];
        for (std::size_t channel = 0; channel < 4; ++channel)
            sums[channel] += std::uint64_t{rgba[3]} * (channel == 3 ? 1U : rgba[channel]);
    });
    if (sums[3] == 0) return std::nullopt;
    return static_cast<std::uint32_t>((sums[0] / sums[3]) << 16U | (sums[1] / sums[3]) << 8U |
                                      sums[2] / sums[3]);
}

void ArtCanvas::draw(const Sprite& sprite, const Placement& place, double opacity) {
    const Bitmap& image = imageIn(sprite.file);
    const CellRect area = areaIn(image, sprite);
    const Placement onPicture = levelToPicture_.after(place);
    if (area.empty() || onPicture.isFlat() || pixelsToDraw_ < 0) return;
    CellRect covered;
    for (const FlatPoint corner : {FlatPoint{0, 0}, {1, 0}, {0, 1}, {1, 1}})
        covered = covered.joined(CellRect::around(cellUnder(onPicture(corner))));
    covered = covered.clipped({{0, 0}, {picture_.width, picture_.height}});
    if (covered.empty()) return;
    pixelsToDraw_ -= std::int64_t{covered.width()} * covered.height();
    picture_.rgba.resize(4 * cellCount(picture_.width, picture_.height));
    hasDrawn_ = true;

    const Placement toSprite =
        Placement::scale(area.width(), area.height()).after(onPicture.inverse());
    const auto strength = static_cast<unsigned>(std::clamp(opacity, 0.0, 1.0) * 255);
    covered.forEach([&](Cell pixel) {
        const Cell source = area.min + cellUnder(toSprite({pixel.x + 0.5, pixel.y + 0.5}));
        if (!area.contains(source)) return;
        const std::uint8_t* rgba = &image.rgba[byteOf(image, source)];
        if (rgba[3] != 0 && sprite.clearColor != packedColor(rgba))
            blend(&picture_.rgba[byteOf(picture_, pixel)], rgba, rgba[3] * strength / 255);
    });
    allowPause();
}

LevelArt ArtCanvas::finish(const Placement& cellsToLevel,
                           std::optional<std::uint32_t> background) && {
    if (!hasDrawn_) return {};
    for (std::size_t at = 0; at < picture_.rgba.size(); at += 4) {
        std::uint8_t* rgba = &picture_.rgba[at];
        const unsigned alpha = rgba[3];
        for (unsigned channel = 0; channel < 3 && alpha < 255; ++channel)
            rgba[channel] = static_cast<std::uint8_t>(
                background ? rgba[channel] +
                                 (*background >> (16 - 8 * channel) & 255U) * (255 - alpha) / 255
                           : rgba[channel] * 255U / std::max(alpha, 1U));
        if (background) rgba[3] = 255;
    }
    return {std::make_shared<Bitmap>(std::move(picture_)), levelToPicture_.after(cellsToLevel)};
}

} // namespace pathscope::app
