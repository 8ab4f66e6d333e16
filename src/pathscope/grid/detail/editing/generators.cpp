#include "pathscope/grid/detail/editing/generators.hpp"

#include "pathscope/grid/detail/editing/line.hpp"
#include "pathscope/grid/detail/editing/reshape.hpp"

#include <random>

namespace pathscope::detail {

namespace {

/// A number for each cell, 0 being a wall. Only integers and the raw engine are used, because
/// the standard's distributions differ between libraries.
class Sketch {
public:
    Sketch(int width, int height, std::uint32_t seed)
        : bounds{{0, 0}, {width, height}}, costs_(cellCount(width, height)), random_(seed) {}

    const CellRect bounds;

    std::uint8_t& at(Cell cell) {
        return costs_[cellCount(bounds.width(), cell.y) + static_cast<std::size_t>(cell.x)];
    }
    int below(int count) {
        return static_cast<int>(random_() % static_cast<unsigned>(std::max(count, 1)));
    }
    void scatter(int wallPercent) {
        for (std::uint8_t& cost : costs_) cost = below(100) < wallPercent ? 0 : 1;
    }

private:
    std::vector<std::uint8_t> costs_;
    std::mt19937 random_;
};

void carveMaze(Sketch& sketch) {
    Path trail{{0, 0}};
    sketch.at(trail.back()) = 1;
    while (!trail.empty()) {
        const Cell here = trail.back();
        std::array<Cell, 4> ways;
        int count = 0;
        for (std::size_t direction = 0; direction < ways.size(); ++direction)
            if (const Cell next = here + kOffsets[direction] + kOffsets[direction];
                sketch.bounds.contains(next) && sketch.at(next) == 0)
                ways[static_cast<std::size_t>(count++)] = kOffsets[direction];
        if (count == 0) {
            trail.pop_back();
            continue;
        }
        const Cell way = ways[static_cast<std::size_t>(sketch.below(count))];
        trail.push_back(here + way + way);
        sketch.at(here + way) = sketch.at(trail.back()) = 1;
    }
}

/// A room in each square of a coarse grid, joined to the one on its left or above, or both.
void carveRooms(Sketch& sketch) {
    constexpr int kPlot = 12;
    const auto carve = [&](Cell cell) { sketch.at(cell) = 1; };
    const Cell plots{std::max(1, sketch.bounds.width() / kPlot),
                     std::max(1, sketch.bounds.height() / kPlot)};
    Path doors;
    CellRect{{0, 0}, plots}.forEach([&](Cell plot) {
        const Cell size{4 + sketch.below(7), 4 + sketch.below(7)};
        const Cell corner{plot.x * kPlot + 1 + sketch.below(kPlot - size.x - 1),
                          plot.y * kPlot + 1 + sketch.below(kPlot - size.y - 1)};
        CellRect{corner, corner + size}.clipped(sketch.bounds).forEach(carve);
        const Cell door{std::min(corner.x + size.x / 2, sketch.bounds.width() - 1),
                        std::min(corner.y + size.y / 2, sketch.bounds.height() - 1)};
        const auto join = [&](Cell other) {
            forEachOnLine(door, {other.x, door.y}, carve);
            forEachOnLine({other.x, door.y}, other, carve);
        };
        const int choice = sketch.below(5);
        if (plot.x > 0 && (plot.y == 0 || choice <= 2)) join(doors.back());
        if (plot.y > 0 && (plot.x == 0 || choice >= 2))
            join(doors[doors.size() - static_cast<std::size_t>(plots.x)]);
        carve(door);
        doors.push_back(door);
    });
}

void growCaves(Sketch& sketch) {
    sketch.scatter(44);
    for (int round = 0; round < 4; ++round) {
        Sketch before = sketch;
        sketch.bounds.forEach([&](Cell cell) {
            int free = 0;
            CellRect{cell - Cell{1, 1}, cell + Cell{2, 2}}
                .clipped(sketch.bounds)
                .forEach([&](Cell other) { free += before.at(other); });
            sketch.at(cell) = free >= 5 ? 1 : 0;
        });
    }
}

/// Random heights on a coarse lattice, blended between; the highest ground is impassable.
void raiseHills(Sketch& sketch) {
    static constexpr int kSpacing = 8;
    Sketch lattice(sketch.bounds.width() / kSpacing + 2, sketch.bounds.height() / kSpacing + 2, 0);
    lattice.bounds.forEach(
        [&](Cell point) { lattice.at(point) = static_cast<std::uint8_t>(sketch.below(16)); });
    sketch.bounds.forEach([&](Cell cell) {
        const Cell point{cell.x / kSpacing, cell.y / kSpacing};
        const auto blend = [](int from, int to, int position) {
            return from * (kSpacing - position % kSpacing) + to * (position % kSpacing);
        };
        const auto across = [&](int down) {
            return blend(lattice.at(point + Cell{0, down}), lattice.at(point + Cell{1, down}),
                         cell.x);
        };
        const int cost =
            std::max(1, blend(across(0), across(1), cell.y) / (kSpacing * kSpacing) - 3);
        sketch.at(cell) = static_cast<std::uint8_t>(cost > 9 ? 0 : cost);
    });
}

} // namespace

Result<Grid> generate(Generator generator, int width, int height, std::uint32_t seed) {
    if (auto size = checkGridSize(width, height); !size) return size.error();
    Sketch sketch(width, height, seed);
    switch (generator) {
    case Generator::Noise: sketch.scatter(25); break;
    case Generator::Maze: carveMaze(sketch); break;
    case Generator::Rooms: carveRooms(sketch); break;
    case Generator::Caves: growCaves(sketch); break;
    case Generator::Hills: raiseHills(sketch); break;
    }
    return makeGrid(width, height, [&](Cell cell) {
        return Terrain::withCost(sketch.at(cell)).value_or(Terrain{});
    });
}

} // namespace pathscope::detail
