#include "pathscope/grid/detail/editing/shapes.hpp"

#include "pathscope/grid/detail/editing/line.hpp"
#include "pathscope/grid/detail/grid_data.hpp"
#include <utility>

namespace pathscope::detail {

Shape strokeShape(Cell from, Cell to, int size) {
    Shape shape;
    forEachOnLine(from, to, [&](Cell cell) {
        const Cell corner = cell - Cell{(size - 1) / 2, (size - 1) / 2};
        shape.push_back({corner, corner + Cell{size, size}});
    });
    return shape;
}

Shape fillShape(const Grid& grid, Cell seed, const std::function<bool(Cell, Cell)>& joins) {
    const GridData& data = grid.data();
    const Terrain terrain = grid.at(seed);
    std::vector<bool> filled(data.size());
    const auto needsFill = [&](Cell cell) {
        return data.contains(cell) && data.at(cell) == terrain && !filled[data.indexOf(cell)];
    };
    Shape runs;
    for (Path seeds{seed}; !seeds.empty();) {
        CellRect run = CellRect::around(seeds.back());
        seeds.pop_back();
        if (!needsFill(run.min)) continue;
        while (needsFill(run.min - Cell{1, 0})) --run.min.x;
        while (needsFill({run.end.x, run.min.y})) ++run.end.x;
        run.forEach([&](Cell cell) {
            filled[data.indexOf(cell)] = true;
            for (const Cell next : {cell - Cell{0, 1}, cell + Cell{0, 1}})
                if (needsFill(next) && (cell == run.min || !needsFill(next - Cell{1, 0})))
                    seeds.push_back(next);
        });
        const Cell last = run.end - Cell{1, 1};
        for (const int down : {-1, 1})
            for (const auto& [end, next] :
                 {std::pair(run.min, run.min + Cell{-1, down}), {last, last + Cell{1, down}}})
                if (joins && needsFill(next) && joins(end, next)) seeds.push_back(next);
        runs.push_back(run);
    }
    return runs;
}

} // namespace pathscope::detail
