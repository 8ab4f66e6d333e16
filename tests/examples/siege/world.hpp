#pragma once

// A keep with two doors, on a rocky plain that a long ridge divides.

#include "pathscope/grid/cell.hpp"
#include "pathscope/grid/grid.hpp"

#include <array>
#include <random>

namespace siege {

using pathscope::Cell;

inline constexpr int kSide = 256;

/// A rectangle of cells.
struct Area {
    Cell corner;
    Cell size;

    template <class Visit> void forEach(const Visit& visit) const {
        for (int y = 0; y < size.y; ++y)
            for (int x = 0; x < size.x; ++x) visit(corner + Cell{x, y});
    }
};

inline constexpr Area kWholeMap{{0, 0}, {kSide, kSide}};
inline constexpr Area kYard{{89, 89}, {78, 78}};
inline constexpr Area kCamp{{8, 96}, {64, 64}};
inline constexpr Area kNorthField{{8, 8}, {160, 64}};
inline constexpr Area kSouthField{{8, 184}, {160, 64}};
inline constexpr Area kBeforeRidge{{190, 8}, {16, 16}};
inline constexpr Area kBehindRidge{{226, 8}, {16, 16}};
/// The gate and the postern.
inline constexpr std::array<Area, 2> kDoors = {{{{124, 167}, {8, 1}}, {{88, 126}, {1, 3}}}};

/// The standard distributions differ between libraries, and a seed should give one game.
inline int below(std::mt19937& random, int limit) {
    return static_cast<int>(random() % static_cast<unsigned>(limit));
}

/// The doors are open, and every free cell is then connected to every other.
pathscope::Grid makeMap(std::mt19937& random);

} // namespace siege
