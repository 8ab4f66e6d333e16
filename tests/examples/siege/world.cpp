#include "examples/siege/world.hpp"

namespace siege {

pathscope::Grid makeMap(std::mt19937& random) {
    using pathscope::Terrain;
    pathscope::Grid grid = *pathscope::Grid::filled(kSide, kSide);
    const auto fill = [&](Area area, Terrain terrain) {
        area.forEach([&](Cell cell) { grid.set(cell, terrain); });
    };
    fill({kYard.corner - Cell{1, 1}, kYard.size + Cell{2, 2}}, Terrain::wall());
    fill(kYard, {});
    fill({{214, 0}, {3, 220}}, Terrain::wall());
    for (int y = 1; y < kSide; y += 7) {
        for (int x = 1; x < kSide; x += 7) {
            const Area rock{{x + below(random, 3), y + below(random, 3)},
                            {1 + below(random, 5), 1 + below(random, 5)}};
            // A rock that touches nothing cannot wall anything in.
            bool isClear = true;
            Area{rock.corner - Cell{1, 1}, rock.size + Cell{2, 2}}.forEach(
                [&](Cell cell) { isClear = isClear && grid.isFree(cell); });
            if (isClear) fill(rock, Terrain::wall());
        }
    }
    for (const Area& door : kDoors) fill(door, {});
    return grid;
}

} // namespace siege
