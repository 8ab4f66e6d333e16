#pragma once

#include "app/formats/file_io.hpp"
#include "pathscope/workbench/detail/scene/level_art.hpp"

#include <map>

namespace pathscope::app {

/// A part of an image file.
struct Sprite {
    FilePath file;
    /// In pixels. An empty area stands for the whole image.
    CellRect area = {};
    /// Pixels of this color, as 0xRRGGBB, are left out.
    std::optional<std::uint32_t> clearColor = {};
};

/// Reads "#rrggbb" or "#aarrggbb", with or without the "#", and drops the alpha.
std::optional<std::uint32_t> parseColor(std::string_view text);

/// Puts a level's art together from its tiles. An image that cannot be read leaves a gap.
class ArtCanvas {
public:
    /// The picture reaches from `corner` over `size`, in the level's pixels. A large one is shrunk.
    ArtCanvas(FlatPoint corner, FlatPoint size);

    /// `place` carries the square from 0,0 to 1,1 to where the sprite lies in the level.
    void draw(const Sprite& sprite, const Placement& place, double opacity);
    /// The size of a whole image, or 0,0.
    Cell sizeOf(const FilePath& file);
    /// The mean color of a sprite, unless it is missing or clear.
    std::optional<std::uint32_t> colorOf(const Sprite& sprite);
    /// `cellsToLevel` carries the grid's columns and rows to the level's pixels.
    LevelArt finish(const Placement& cellsToLevel, std::optional<std::uint32_t> background) &&;

private:
    const Bitmap& imageIn(const FilePath& file);

    Bitmap picture_;
    Placement levelToPicture_;
    std::map<FilePath, Bitmap> images_;
    /// The pixels that may still be loaded, and drawn. Past either, the rest of the art is left
    /// out.
    std::int64_t pixelsToLoad_ = std::int64_t{1} << 26U;
    std::int64_t pixelsToDraw_ = std::int64_t{1} << 29U;
    bool hasDrawn_ = false;
};

} // namespace pathscope::app
