#include "app/formats/pictures/gif_writer.hpp"
#include "pathscope/grid/detail/cell_rect.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <gif_lib.h>
#include <map>

namespace pathscope::app {

namespace {

/// The palette's last index marks a pixel that is as in the frame before.
constexpr std::uint8_t kUnchanged = 255;

std::uint32_t colorAt(const Picture& picture, std::size_t pixel) {
    const std::uint8_t* rgb = &picture.rgb[3 * pixel];
    return std::uint32_t{rgb[0]} << 16U | std::uint32_t{rgb[1]} << 8U | rgb[2];
}

int distanceBetween(std::uint32_t a, std::uint32_t b) {
    int sum = 0;
    for (const unsigned shift : {0U, 8U, 16U}) {
        const int apart = static_cast<int>(a >> shift & 255U) - static_cast<int>(b >> shift & 255U);
        sum += apart * apart;
    }
    return sum;
}

/// Repeatedly adds the color that is farthest from the palette, weighted by how common it is. Flat
/// areas keep their exact color. There is no dithering, which would enlarge the file.
std::vector<std::uint32_t> choosePalette(std::span<const Picture> samples) {
    std::unordered_map<std::uint32_t, double> counts;
    for (const Picture& picture : samples)
        for (std::size_t pixel = 0; pixel < picture.rgb.size() / 3; ++pixel)
            ++counts[colorAt(picture, pixel)];
    struct Candidate {
        std::uint32_t color;
        double weight;
        int distance;
    };
    std::vector<Candidate> candidates;
    for (const auto& [color, count] : std::map(counts.begin(), counts.end()))
        candidates.push_back({color, std::pow(count, 0.75), 3 * 255 * 255});

    std::vector<std::uint32_t> palette;
    while (palette.size() < std::min<std::size_t>(kUnchanged, candidates.size())) {
        palette.push_back(std::ranges::max(candidates, {}, [](const Candidate& candidate) {
                              return candidate.weight * candidate.distance;
                          }).color);
        for (Candidate& candidate : candidates)
            candidate.distance =
                std::min(candidate.distance, distanceBetween(candidate.color, palette.back()));
    }
    return palette;
}

} // namespace

GifWriter::GifWriter(std::span<const Picture> samples)
    : width_(samples.front().width), height_(samples.front().height),
      palette_(choosePalette(samples)) {
    const auto append = [](GifFileType* gif, const GifByteType* data, int size) {
        static_cast<std::string*>(gif->UserData)->append(data, data + size);
        return size;
    };
    gif_ = EGifOpen(&bytes_, append, nullptr);
}

GifWriter::~GifWriter() {
    if (gif_ != nullptr) EGifCloseFile(gif_, nullptr);
}

bool GifWriter::writeHeader() {
    std::array<GifColorType, 256> colors{};
    std::ranges::transform(palette_, colors.begin(), [](std::uint32_t color) {
        return GifColorType{static_cast<GifByteType>(color >> 16U),
                            static_cast<GifByteType>(color >> 8U), static_cast<GifByteType>(color)};
    });
    const ColorMapObject table{static_cast<int>(colors.size()), 8, false, colors.data()};
    constexpr std::string_view kLoopExtension = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> kLoopForever = {1, 0, 0};
    EGifSetGifVersion(gif_, true);
    return EGifPutScreenDesc(gif_, width_, height_, 8, 0, &table) == GIF_OK &&
           EGifPutExtensionLeader(gif_, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
           EGifPutExtensionBlock(gif_, static_cast<int>(kLoopExtension.size()),
                                 kLoopExtension.data()) == GIF_OK &&
           EGifPutExtensionBlock(gif_, static_cast<int>(kLoopForever.size()),
                                 kLoopForever.data()) == GIF_OK &&
           EGifPutExtensionTrailer(gif_) == GIF_OK;
}

bool GifWriter::writeFrame(const std::vector<std::uint8_t>& pixels, int centiseconds) {
    const auto change = [&](Cell pixel) {
        const auto index = static_cast<std::size_t>(std::ptrdiff_t{pixel.y} * width_ + pixel.x);
        return !shown_.empty() && shown_[index] == pixels[index] ? kUnchanged : pixels[index];
    };
    CellRect changed;
    CellRect{{0, 0}, {width_, height_}}.forEach([&](Cell pixel) {
        if (change(pixel) != kUnchanged) changed = changed.joined(CellRect::around(pixel));
    });
    if (changed.width() == 0) changed = CellRect::around({0, 0});
    std::vector<GifPixelType> patch;
    changed.forEach([&](Cell pixel) { patch.push_back(change(pixel)); });

    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, centiseconds, kUnchanged};
    std::array<GifByteType, 4> extension{};
    const auto size = static_cast<int>(EGifGCBToExtension(&control, extension.data()));
    return EGifPutExtension(gif_, GRAPHICS_EXT_FUNC_CODE, size, extension.data()) == GIF_OK &&
           EGifPutImageDesc(gif_, changed.min.x, changed.min.y, changed.width(), changed.height(),
                            false, nullptr) == GIF_OK &&
           EGifPutLine(gif_, patch.data(), static_cast<int>(patch.size())) == GIF_OK;
}

std::uint8_t GifWriter::nearest(std::uint32_t color) {
    const auto [place, isNew] = indexes_.try_emplace(color);
    if (isNew)
        place->second = static_cast<std::uint8_t>(
            std::ranges::min_element(
                palette_, {},
                [color](std::uint32_t other) { return distanceBetween(color, other); }) -
            palette_.begin());
    return place->second;
}

Result<void> GifWriter::add(const Picture& picture, int centiseconds) {
    if (picture.width != width_ || picture.height != height_)
        return Error{"the window changed its size during the recording"};
    std::vector<std::uint8_t> pixels(picture.rgb.size() / 3);
    for (std::size_t pixel = 0; pixel < pixels.size(); ++pixel)
        pixels[pixel] = pixel > 0 && colorAt(picture, pixel) == colorAt(picture, pixel - 1)
                            ? pixels[pixel - 1]
                            : nearest(colorAt(picture, pixel));
    if (gif_ == nullptr || (shown_.empty() && !writeHeader()) || !writeFrame(pixels, centiseconds))
        return Error{"the GIF could not be encoded"};
    shown_ = std::move(pixels);
    return {};
}

Result<std::string> GifWriter::finish() {
    if (gif_ == nullptr || EGifCloseFile(std::exchange(gif_, nullptr), nullptr) != GIF_OK)
        return Error{"the GIF could not be encoded"};
    return std::move(bytes_);
}

} // namespace pathscope::app
