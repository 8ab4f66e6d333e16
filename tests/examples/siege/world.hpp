#pragma once

// A camp and a keep, with a river between them.

#include "pathscope/grid/cell.hpp"
#include "pathscope/grid/grid.hpp"

#include <array>
#include <random>

namespace siege {

using pathscope::Cell;

/// A point in pixels, which is how the game keeps every place.
struct Point {
    float x = 0;
    float y = 0;
};

inline constexpr float kTile = 16;

inline Cell cellAt(Point point) {
    return {static_cast<int>(point.x / kTile), static_cast<int>(point.y / kTile)};
}
inline Point middleOf(Cell cell) {
    return {(static_cast<float>(cell.x) + 0.5F) * kTile,
            (static_cast<float>(cell.y) + 0.5F) * kTile};
}

/// A rectangle of cells.
struct Area {
    Cell corner;
    Cell size;

    bool contains(Cell cell) const {
        const Cell offset = cell - corner;
        return offset.x >= 0 && offset.y >= 0 && offset.x < size.x && offset.y < size.y;
    }
    Area withBorder() const { return {corner - Cell{1, 1}, size + Cell{2, 2}}; }
    template <class Visit> void forEach(const Visit& visit) const {
        for (int y = 0; y < size.y; ++y)
            for (int x = 0; x < size.x; ++x) visit(corner + Cell{x, y});
    }
};

inline constexpr Area kWholeMap{{0, 0}, {96, 60}};
inline constexpr Area kCamp{{4, 20}, {20, 20}};
inline constexpr Area kMeadow{{37, 20}, {15, 20}};
inline constexpr Area kYard{{58, 26}, {28, 18}};
inline constexpr Area kVault{{77, 19}, {5, 4}};
inline constexpr Area kNorthField{{38, 1}, {56, 10}};
inline constexpr Area kSouthField{{38, 49}, {56, 10}};
inline constexpr Area kWoods{{1, 1}, {25, 16}};
inline constexpr Area kMarsh{{1, 43}, {25, 16}};

/// The game's orders repeat after this many frames, which is half a minute.
inline constexpr int kFramesInDay = 1800;

struct Door {
    Area area;
    /// The frames of the day between which it should be shut.
    int shuts = 0;
    int opens = 0;
};
inline constexpr Door kDrawbridge{{{30, 29}, {4, 2}}, 0, 90};
inline constexpr Door kGate{{{55, 28}, {1, 4}}, 600, 1000};
inline constexpr Door kPostern{{{70, 46}, {2, 1}}, 1200, 1600};
inline constexpr std::array<Door, 3> kDoors = {kDrawbridge, kGate, kPostern};

/// The standard distributions differ between libraries, and a seed should give one game.
inline int below(std::mt19937& random, int limit) {
    return static_cast<int>(random() % static_cast<unsigned>(limit));
}

/// The drawbridge is up. Every free cell outside the vault is connected to every other.
pathscope::Grid makeMap(std::mt19937& random);

} // namespace siege
