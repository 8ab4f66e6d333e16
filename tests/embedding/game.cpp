// A small game with a pathfinder of its own, and pathscope inside it. docs/embedding.md quotes it.
// With --test it draws a few frames, and fails if the overlay has left anything changed.

#include "host.hpp"

#include <pathscope/overlay/overlay.hpp>
#include <pathscope/trace/recorder.hpp>
#ifdef GAME_USES_SHADER
#include <pathscope/gl/shader_cells.hpp>
#endif

#include <algorithm>
#include <cstdlib>
#include <queue>
#include <thread>

namespace {

using pathscope::Cell;

constexpr int kWidth = 40;
constexpr int kHeight = 24;
constexpr float kTile = 32;

std::size_t indexOf(Cell cell) { return static_cast<std::size_t>(cell.y * kWidth + cell.x); }

std::vector<int> makeTiles() {
    std::vector<int> tiles;
    for (int y = 0; y < kHeight; ++y)
        for (int x = 0; x < kWidth; ++x) {
            const bool isBorder = x == 0 || y == 0 || x == kWidth - 1 || y == kHeight - 1;
            tiles.push_back(isBorder || (x % 8 == 4 && (y + x) % 13 > 2) ? 0 : 1);
        }
    return tiles;
}

/// The game's own A*, in four directions.
void findPath(const std::vector<int>& tiles, Cell start, Cell goal, pathscope::Recorder& recorder) {
    const auto estimate = [&](Cell cell) {
        return 10 * (std::abs(cell.x - goal.x) + std::abs(cell.y - goal.y));
    };
    std::vector<int> costs(tiles.size(), 1'000'000);
    std::vector<Cell> parents(tiles.size());
    std::priority_queue<std::array<int, 3>, std::vector<std::array<int, 3>>, std::greater<>> open;
    costs[indexOf(start)] = 0;
    open.push({estimate(start), start.x, start.y});

    pathscope::SearchRecording search = recorder.begin(start, goal, "patrol", "guard 7");
    search.open(start, {}, 0, estimate(start));
    while (!open.empty()) {
        const auto [f, x, y] = open.top();
        const Cell cell{x, y};
        open.pop();
        if (f > costs[indexOf(cell)] + estimate(cell)) continue;
        if (cell == goal) {
            std::vector<Cell> path{goal};
            while (path.back() != start) path.push_back(parents[indexOf(path.back())]);
            std::reverse(path.begin(), path.end());
            search.path(path);
            return;
        }
        search.expand(cell);
        for (const Cell next : {Cell{x, y - 1}, Cell{x + 1, y}, Cell{x, y + 1}, Cell{x - 1, y}}) {
            const int g = costs[indexOf(cell)] + 10;
            if (tiles[indexOf(next)] == 0 || g >= costs[indexOf(next)]) continue;
            costs[indexOf(next)] = g;
            parents[indexOf(next)] = cell;
            open.push({g + estimate(next), next.x, next.y});
            search.open(next, cell, g, estimate(next));
        }
    }
    search.path({});
}

void drawWorld(const std::vector<int>& tiles) {
    for (int y = 0; y < kHeight; ++y)
        for (int x = 0; x < kWidth; ++x) {
            const ImVec2 corner(static_cast<float>(x) * kTile, static_cast<float>(y) * kTile);
            ImGui::GetBackgroundDrawList()->AddRectFilled(
                corner, {corner.x + kTile, corner.y + kTile},
                tiles[indexOf({x, y})] == 0 ? IM_COL32(70, 60, 55, 255)
                                            : IM_COL32(120, 150, 100, 255));
        }
}

} // namespace

int main(int argc, char** argv) {
    Host host(argc, argv);
    std::vector<int> tiles = makeTiles();

    pathscope::SearchOptions rules;
    rules.movement.moves = pathscope::Moves::Four;
    const pathscope::Grid grid = *pathscope::Grid::fromNumbers(kWidth, kHeight, tiles);
    pathscope::Overlay overlay(grid, rules);
#ifdef GAME_USES_SHADER
    if (!pathscope::useShaderCells(overlay)) return 1;
#endif

    pathscope::Recorder recorder({.summary = true, .backgroundThread = true});
    recorder.setMap(grid, rules);
    recorder.streamTo("game.jsonl");
    overlay.watch(recorder);

    const Cell door{4, 9};
    for (int frame = 0; host.beginFrame(); ++frame) {
        recorder.setFrame(frame);
        if (frame == 2) {
            tiles[indexOf(door)] = 0;
            recorder.setCell(door, pathscope::Terrain::wall());
        }
        if (frame % 120 == 0)
            std::thread([&] {
                findPath(tiles, {2, 2 + frame / 120 % 20}, {37, 20}, recorder);
            }).join();
        drawWorld(tiles);
        overlay.draw();
        overlay.drawOver([](float x, float y) { return ImVec2(x * kTile, y * kTile); });
        host.endFrame();
    }
    return host.exitStatus();
}
