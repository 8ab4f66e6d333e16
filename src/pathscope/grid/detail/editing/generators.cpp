#include "pathscope/grid/detail/editing/generators.hpp"

#include "pathscope/grid/detail/editing/line.hpp"
#include "pathscope/grid/detail/editing/reshape.hpp"

#include <random>

namespace pathscope::detail {

namespace {

/// A map being generated: a terrain cost for each cell, where 0 is a wall, and a random source. It
/// uses only integers and the raw engine, because the standard distributions differ between
/// libraries.
class Draft {
public:
    Draft(int width, int height, std::uint32_t seed)
        : bounds{{0, 0}, {width, height}}, costs_(cellCount(width, height)), random_(seed) {}

    const CellRect bounds;

    std::uint8_t& at(Cell cell) {
        return costs_[cellCount(bounds.width(), cell.y) + static_cast<std::size_t>(cell.x)];
    }
    int randomBelow(int count) {
        return static_cast<int>(random_() % static_cast<unsigned>(std::max(count, 1)));
    }
    void scatterWalls(int wallPercent) {
        for (std::uint8_t& cost : costs_) cost = randomBelow(100) < wallPercent ? 0 : 1;
    }

private:
    std::vector<std::uint8_t> costs_;
    std::mt19937 random_;
};

/// Carves a maze by depth-first search with backtracking.
void carveMaze(Draft& draft) {
    Path stack{{0, 0}};
    draft.at(stack.back()) = 1;
    while (!stack.empty()) {
        const Cell here = stack.back();
        std::array<Cell, 4> directions;
        int count = 0;
        for (std::size_t direction = 0; direction < directions.size(); ++direction)
            if (const Cell next = here + kOffsets[direction] + kOffsets[direction];
                draft.bounds.contains(next) && draft.at(next) == 0)
                directions[static_cast<std::size_t>(count++)] = kOffsets[direction];
        if (count == 0) {
            stack.pop_back();
            continue;
        }
        const Cell step = directions[static_cast<std::size_t>(draft.randomBelow(count))];
        stack.push_back(here + step + step);
        draft.at(here + step) = draft.at(stack.back()) = 1;
    }
}

/// Carves a room in each square plot of a coarse grid, and a corridor from it to the room on its
/// left, the room above, or both.
void carveRooms(Draft& draft) {
    constexpr int kPlot = 12;
    const auto carve = [&](Cell cell) { draft.at(cell) = 1; };
    const Cell plots{std::max(1, draft.bounds.width() / kPlot),
                     std::max(1, draft.bounds.height() / kPlot)};
    Path centers;
    CellRect{{0, 0}, plots}.forEach([&](Cell plot) {
        const Cell size{4 + draft.randomBelow(7), 4 + draft.randomBelow(7)};
        const Cell corner{plot.x * kPlot + 1 + draft.randomBelow(kPlot - size.x - 1),
                          plot.y * kPlot + 1 + draft.randomBelow(kPlot - size.y - 1)};
        CellRect{corner, corner + size}.clipped(draft.bounds).forEach(carve);
        const Cell center{std::min(corner.x + size.x / 2, draft.bounds.width() - 1),
                          std::min(corner.y + size.y / 2, draft.bounds.height() - 1)};
        const auto join = [&](Cell other) {
            forEachOnLine(center, {other.x, center.y}, carve);
            forEachOnLine({other.x, center.y}, other, carve);
        };
        const int choice = draft.randomBelow(5);
        if (plot.x > 0 && (plot.y == 0 || choice <= 2)) join(centers.back());
        if (plot.y > 0 && (plot.x == 0 || choice >= 2))
            join(centers[centers.size() - static_cast<std::size_t>(plots.x)]);
        carve(center);
        centers.push_back(center);
    });
}

/// Smooths random walls into caves with a cellular automaton.
void growCaves(Draft& draft) {
    draft.scatterWalls(44);
    for (int round = 0; round < 4; ++round) {
        Draft before = draft;
        draft.bounds.forEach([&](Cell cell) {
            int free = 0;
            CellRect{cell - Cell{1, 1}, cell + Cell{2, 2}}
                .clipped(draft.bounds)
                .forEach([&](Cell other) { free += before.at(other); });
            draft.at(cell) = free >= 5 ? 1 : 0;
        });
    }
}

/// Makes value noise: random heights on a coarse lattice, interpolated between its points. Higher
/// ground costs more, and the highest is wall.
void makeHills(Draft& draft) {
    static constexpr int kSpacing = 8;
    Draft lattice(draft.bounds.width() / kSpacing + 2, draft.bounds.height() / kSpacing + 2, 0);
    lattice.bounds.forEach(
        [&](Cell point) { lattice.at(point) = static_cast<std::uint8_t>(draft.randomBelow(16)); });
    draft.bounds.forEach([&](Cell cell) {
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
        draft.at(cell) = static_cast<std::uint8_t>(cost > 9 ? 0 : cost);
    });
}

} // namespace

Result<Grid> generate(Generator generator, int width, int height, std::uint32_t seed) {
    if (auto size = checkGridSize(width, height); !size) return size.error();
    Draft draft(width, height, seed);
    switch (generator) {
    case Generator::Noise: draft.scatterWalls(25); break;
    case Generator::Maze: carveMaze(draft); break;
    case Generator::Rooms: carveRooms(draft); break;
    case Generator::Caves: growCaves(draft); break;
    case Generator::Hills: makeHills(draft); break;
    }
    return makeGrid(width, height, [&](Cell cell) {
        return Terrain::withCost(draft.at(cell)).value_or(Terrain{});
    });
}

} // namespace pathscope::detail
