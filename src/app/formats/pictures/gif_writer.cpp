#include "app/formats/pictures/gif_writer.hpp"

#include <algorithm>
#include <cgif.h>
#include <cmath>
#include <map>

namespace pathscope::app {

namespace {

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

    // One palette index is reserved for pixels that are unchanged from the previous frame.
    std::vector<std::uint32_t> palette;
    while (palette.size() < std::min<std::size_t>(255, candidates.size())) {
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
    std::vector<std::uint8_t> table;
    for (const std::uint32_t color : palette_)
        for (const unsigned shift : {16U, 8U, 0U})
            table.push_back(static_cast<std::uint8_t>(color >> shift));
    CGIF_Config config{};
    config.pGlobalPalette = table.data();
    config.numGlobalPaletteEntries = static_cast<std::uint16_t>(palette_.size());
    config.attrFlags = CGIF_ATTR_IS_ANIMATED;
    config.width = static_cast<std::uint16_t>(width_);
    config.height = static_cast<std::uint16_t>(height_);
    config.pContext = &bytes_;
    config.pWriteFn = [](void* bytes, const std::uint8_t* data, std::size_t size) {
        static_cast<std::string*>(bytes)->append(data, data + size);
        return 0;
    };
    gif_ = cgif_newgif(&config);
}

GifWriter::~GifWriter() {
    if (gif_ != nullptr) cgif_close(gif_);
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
    CGIF_FrameConfig frame{};
    frame.pImageData = pixels.data();
    frame.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
    frame.delay = static_cast<std::uint16_t>(centiseconds);
    if (gif_ == nullptr || cgif_addframe(gif_, &frame) != CGIF_OK)
        return Error{"the GIF could not be encoded"};
    return {};
}

Result<std::string> GifWriter::finish() {
    if (gif_ == nullptr || cgif_close(std::exchange(gif_, nullptr)) != CGIF_OK)
        return Error{"the GIF could not be encoded"};
    return std::move(bytes_);
}

} // namespace pathscope::app
