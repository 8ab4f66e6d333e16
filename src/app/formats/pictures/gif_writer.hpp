#pragma once

#include "app/formats/pictures/picture.hpp"

#include <memory>
#include <span>
#include <unordered_map>

struct GifFileType;

namespace pathscope::app {

/// Makes a looping GIF of pictures of one size, a frame at a time.
class GifWriter {
public:
    /// The 255 colors are chosen to suit `samples`, of which there is at least one.
    explicit GifWriter(std::span<const Picture> samples);
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;
    ~GifWriter();

    Result<void> add(const Picture& picture, int centiseconds);
    Result<std::string> finish();

private:
    bool writeHeader();
    bool writeFrame(const std::vector<std::uint8_t>& pixels, int centiseconds);
    std::uint8_t nearest(std::uint32_t color);

    int width_;
    int height_;
    std::vector<std::uint32_t> palette_;
    std::unordered_map<std::uint32_t, std::uint8_t> indexes_;
    std::string bytes_;
    /// The palette indexes of the last frame.
    std::vector<std::uint8_t> shown_;
    GifFileType* gif_ = nullptr;
};

} // namespace pathscope::app
