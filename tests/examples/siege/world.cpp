#include "examples/siege/world.hpp"

namespace siege {

namespace {

using pathscope::Grid;
using pathscope::Terrain;

constexpr std::array<Area, 2> kRoads = {{{{0, 8}, {56, 2}}, {{0, 50}, {76, 2}}}};

void fill(Grid& grid, Area area, Terrain terrain) {
    area.forEach([&](Cell cell) { grid.set(cell, terrain); });
}

void addRiverAndWoods(Grid& grid, std::mt19937& random) {
    constexpr std::array kBends = {-1, 0, 1, 2, 2, 2, 1, 0, -1, 0, 0, 0, 1, 2, 2, 1, 0, -1, -2, -2};
    int y = 0;
    for (const int bend : kBends) {
        fill(grid, {{30 + bend, y}, {4, 3}}, *Terrain::withCost(9));
        y += 3;
    }
    for (const Area& area : {kWoods, kWoods, kWoods, kMarsh, kMarsh, kNorthField, kSouthField}) {
        const Cell middle = area.corner + Cell{4 + below(random, area.size.x - 8),
                                               4 + below(random, area.size.y - 8)};
        area.forEach([&](Cell cell) {
            const Cell offset = cell - middle;
            if (offset.x * offset.x + 2 * offset.y * offset.y < 34)
                grid.set(cell, *Terrain::withCost(3));
        });
    }
}

void addRocks(Grid& grid, std::mt19937& random) {
    for (const Area& area : {kWoods, kMarsh, kNorthField, kSouthField}) {
        for (int count = 0; count < 14; ++count) {
            const Area rock{
                area.corner + Cell{below(random, area.size.x - 2), below(random, area.size.y - 2)},
                {1 + below(random, 3), 1 + below(random, 2)}};
            // A rock that touches nothing cannot wall anything in.
            bool isClear = true;
            rock.withBorder().forEach([&](Cell cell) { isClear = isClear && grid.isFree(cell); });
            if (isClear) fill(grid, rock, Terrain::wall());
        }
    }
}

void addBuildings(Grid& grid) {
    constexpr Area kInsideKeep{{56, 14}, {32, 32}};
    for (const Area& room : {kInsideKeep, kVault}) {
        fill(grid, room.withBorder(), Terrain::wall());
        fill(grid, room, {});
    }
    for (const Cell tower : {Cell{54, 12}, Cell{86, 12}, Cell{54, 44}, Cell{86, 44}})
        fill(grid, {tower, {4, 4}}, Terrain::wall());
    for (const Cell house : {Cell{60, 18}, Cell{68, 17}, Cell{60, 37}, Cell{77, 37}})
        fill(grid, {house, {5, 4}}, Terrain::wall());
    Area{{}, {3, 3}}.forEach([&](Cell tent) {
        fill(grid, {{6 + 6 * tent.x + tent.y % 2, 22 + 7 * tent.y}, {3, 2}}, Terrain::wall());
    });
}

} // namespace

Grid makeMap(std::mt19937& random) {
    Grid grid = *Grid::filled(kWholeMap.size.x, kWholeMap.size.y);
    addRiverAndWoods(grid, random);
    addBuildings(grid);
    addRocks(grid, random);
    for (const Area& road : kRoads) fill(grid, road, {});
    for (const Door& door : kDoors)
        fill(grid, door.area, door.shuts == 0 ? Terrain::wall() : Terrain{});
    return grid;
}

} // namespace siege
