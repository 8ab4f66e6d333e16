#include "pathscope/gl/detail/tile_ring.hpp"

#include "pathscope/grid/detail/grid_data.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace pathscope::detail {

TileRing::~TileRing() {
    if (textures_[0] != 0) glDeleteTextures(2, textures_.data());
}

void TileRing::bind(Cell tilesNeeded) {
    if (textures_[0] == 0) glGenTextures(2, textures_.data());
    const bool grows = tilesNeeded.x > size_.x || tilesNeeded.y > size_.y;
    if (grows) {
        const auto enough = [](int had, int needed) {
            return static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(had, needed))));
        };
        size_ = {enough(size_.x, tilesNeeded.x), enough(size_.y, tilesNeeded.y)};
        versions_.assign(cellCount(size_.x, size_.y), 0);
    }
    for (GLuint unit = 0; unit < 2; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, textures_[unit]);
        glBindSampler(unit, 0);
        if (!grows) continue;
        const GLint filter = unit == 0 || kFiltersFloats ? GL_LINEAR : GL_NEAREST;
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
        // The texture starts as zeros: filtering may weigh an unused texel by 0, and 0 * NaN is
        // NaN.
        const std::vector<float> zeros(versions_.size() * Tile::kTexels);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
        glTexImage2D(GL_TEXTURE_2D, 0, unit == 0 ? GL_RGBA8 : GL_R32F, size_.x * Tile::kSide,
                     size_.y * Tile::kSide, 0, unit == 0 ? GL_RGBA : GL_RED,
                     unit == 0 ? GL_UNSIGNED_BYTE : GL_FLOAT, zeros.data());
    }
}

std::size_t TileRing::bindAndUpdate(const CellFrame& frame) {
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 0);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    bind({std::max(1, frame.tiles.width()), std::max(1, frame.tiles.height())});
    glPixelStorei(GL_UNPACK_ROW_LENGTH, Tile::kSide);

    if (std::exchange(picture_, &frame.picture) != &frame.picture) std::ranges::fill(versions_, 0U);

    std::size_t uploaded = 0;
    frame.tiles.forEach([&](Cell position) {
        const Tile& tile = frame.picture.tile(frame.level, position);
        const Cell place{position.x % size_.x, position.y % size_.y};
        const std::uint64_t uploadedVersion = std::exchange(
            versions_[indexIn(pack(place), static_cast<std::size_t>(size_.x))], tile.version);
        if (uploadedVersion == tile.version) return;
        const CellRect area = uploadedVersion != 0 && uploadedVersion == tile.previousVersion
                                  ? tile.changed
                                  : CellRect{{0, 0}, {Tile::kSide, Tile::kSide}};
        const Cell corner = Cell{place.x * Tile::kSide, place.y * Tile::kSide} + area.min;
        const std::size_t first = Tile::indexOf(area.min);
        glActiveTexture(GL_TEXTURE0);
        glTexSubImage2D(GL_TEXTURE_2D, 0, corner.x, corner.y, area.width(), area.height(), GL_RGBA,
                        GL_UNSIGNED_BYTE, &tile.fixed[first]);
        glActiveTexture(GL_TEXTURE1);
        glTexSubImage2D(GL_TEXTURE_2D, 0, corner.x, corner.y, area.width(), area.height(), GL_RED,
                        GL_FLOAT, &tile.values[first]);
        uploaded += cellCount(area.width(), area.height());
    });
    return uploaded;
}

} // namespace pathscope::detail
