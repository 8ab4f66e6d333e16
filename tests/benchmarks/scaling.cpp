#include "benchmarks/allocation_count.hpp"
#include "benchmarks/racer.hpp"
#include "pathscope/analysis/detail/memory_budget.hpp"
#include "pathscope/overlay/detail/canvas/cell_picture.hpp"
#include "pathscope/trace/detail/open_set.hpp"

#include <fmt/format.h>

namespace pathscope::benchmark {

namespace {

/// The goal is walled in, so a search for it expands every other cell.
Grid gridToFlood(int side) {
    Grid grid = orThrow(Grid::filled(side, side));
    for (const Cell cell : {Cell{0, 1}, Cell{1, 1}, Cell{1, 0}}) grid.set(cell, Terrain::wall());
    return grid;
}

void measureShortQueries() {
    const Grid small = orThrow(Grid::filled(64, 64));
    const Grid large = orThrow(Grid::filled(4096, 4096));
    const auto racerOn = [](const Grid& grid) {
        std::vector<Query> queries;
        for (int i = 0; i < 20'000; ++i) {
            const Cell start{grid.width() / 2 - i % 29, grid.height() / 2 - i % 31};
            queries.push_back({start, start + Cell{10, i % 11}});
        }
        return pathscopeRacer({grid, {}, queries}, false);
    };
    const auto laps = race({racerOn(small), racerOn(large)}, 5);
    fmt::print("Ten-step query, 4096x4096 over 64x64: {:.2f}\n", laps[1].seconds / laps[0].seconds);
}

void countAllocations() {
    const Grid grid = gridToFlood(512);
    for (const double weight : {1.0, 1.5}) {
        SearchOptions options;
        options.weight = weight;
        const PreparedMap map = orThrow(PreparedMap::prepare(grid, options));
        Search search;
        std::size_t before = 0;
        for (int pass = 0; pass < 3; ++pass) {
            before = allocationCount();
            search.start(map, {300, 200}, {0, 0});
            while (search.step() == Status::Running) {
            }
        }
        fmt::print("Allocations in {} warm steps at weight {}: {}\n", search.steps(), weight,
                   allocationCount() - before);
    }
}

/// A seek is what the next frame must redo: the colors of a fitted map, and the sorted open list.
void measureSeeking() {
    Scene scene;
    scene.grid = gridToFlood(1024);
    scene.start = {1023, 512};
    const Lap plain =
        race({pathscopeRacer({scene.grid, {}, {{scene.start, scene.goal}}}, false)}, 3)[0];
    Workbench bench(scene);
    bench.playback().finish();
    bench.playback().pursue(Deadline::never());
    const Palette colors;
    ValueRange range;
    CellPicture picture;
    OpenSet open;
    const auto seek = [&](Step step) {
        bench.playback().seek(step);
        const CellPainter painter(bench, 0, Coloring::State, colors, range);
        picture.update(bench, painter);
        picture.refresh(1, picture.tilesOver(1, scene.grid.data().bounds()), painter,
                        Deadline::never());
        open.moveTo(bench.mainRun().trace(), step);
    };
    seek(bench.playback().length());
    double worst = 0;
    for (const Step step : {1U, 1'000'000U, 500'000U, 520'000U, 30'000U, 900'000U})
        worst = std::max(worst, secondsFor([&] { seek(step); }));
    fmt::print("The slowest seek in {} steps, over the unrecorded search: {:.2f}\n",
               bench.playback().length(), worst / plain.seconds);
}

void measureGrowth() {
    for (const int side : {1024, 2048, 4096, 8192}) {
        const Grid grid = gridToFlood(side);
        const PreparedMap map = orThrow(PreparedMap::prepare(grid));
        Search search;
        const double seconds = secondsFor([&] {
            search.start(map, {side - 1, side / 2}, {0, 0});
            search.finish();
        });
        const auto cells = static_cast<double>(grid.data().size());
        fmt::print("Flooding {0}x{0}: {1:.1f} ns and {2:.1f} bytes a cell\n", side,
                   1e9 * seconds / cells,
                   static_cast<double>(search.memoryBytes()) / cells + MemoryBudget::kGrid);
    }
}

void measureCorridors() {
    const auto racerOn = [](const Grid& grid) {
        SearchOptions options;
        options.algorithm = Algorithm::ThetaStar;
        return pathscopeRacer({grid, options, {{{0, 0}, {grid.width() - 1, 2}}}}, false);
    };
    const auto laps =
        race({racerOn(orThrow(Grid::filled(1024, 3))), racerOn(orThrow(Grid::filled(8192, 3)))}, 5);
    fmt::print("Theta* along a corridor 8 times as long, times the time: {:.1f}\n",
               laps[1].seconds / laps[0].seconds);
}

} // namespace

void measureScaling() {
    measureShortQueries();
    countAllocations();
    measureSeeking();
    measureCorridors();
    measureGrowth();
}

} // namespace pathscope::benchmark
