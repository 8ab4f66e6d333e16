// record_libtcod TRACE plays a roguelike that records through the adapter. Monsters cross a door
// that shuts in turn 5, and monster 2 falls asleep on its way without saying so.
// Without a trace, it answers `pathscope check`.

// Unreal and <windows.h> define these.
#define check(condition) static_assert(false)
#define verify(condition) static_assert(false)
#define ensure(condition) static_assert(false)
#define TEXT(words) static_assert(false)
#define near static_assert(false)
#define far static_assert(false)

#include "pathscope_libtcod.hpp"

#include <libtcod/fov.hpp>
#include <libtcod/path.hpp>

#include <array>
#include <vector>

namespace {

struct Monster {
    int x = 0;
    int y = 0;
    TCOD_path_t path = nullptr;
};

constexpr int kWidth = 30;
constexpr int kHeight = 12;

bool play(const char* trace) {
    const TCODMap level(kWidth, kHeight);
    TCOD_Map* map = level.data;
    TCOD_map_clear(map, true, true);
    for (int y = 1; y < kHeight; ++y) TCOD_map_set_properties(map, 15, y, true, y == 6);
    std::array<Monster, 3> monsters = {{{1, 4}, {2, 7}, {3, 10}}};
    for (Monster& monster : monsters) monster.path = TCOD_path_new_using_map(map, 1.41F);

    pathscope::PathRecorder recorder(trace);
    pathscope::TcodRecorder tcod(recorder, map, 1.41F);
    for (int turn = 0; turn < 200; ++turn) {
        recorder.setFrame(turn);
        if (turn == 5) TCOD_map_set_properties(map, 15, 6, true, false);
        int id = 0;
        for (Monster& monster : monsters) {
            if (turn == 0 || turn == 5)
                tcod.compute(monster.path, monster.x, monster.y, 28, 6 + id, id);
            if (id != 2 || turn < 8) TCOD_path_walk(monster.path, &monster.x, &monster.y, false);
            recorder.position(id++, monster);
        }
    }
    for (const Monster& monster : monsters) TCOD_path_delete(monster.path);
    TCODPath path(&level);
    return tcod.compute(path, 1, 1, 28, 10) && recorder.flush();
}

std::vector<Monster> findPath(const pathscope::CheckMap& rows, pathscope::PathCell start,
                              pathscope::PathCell goal) {
    const int width = static_cast<int>(rows[0].size());
    const int height = static_cast<int>(rows.size());
    TCOD_Map* map = TCOD_map_new(width, height);
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x) TCOD_map_set_properties(map, x, y, true, rows[y][x] != 0);
    Monster walker{start.x, start.y, TCOD_path_new_using_map(map, 0)};
    std::vector<Monster> steps;
    if (TCOD_path_compute(walker.path, start.x, start.y, goal.x, goal.y)) steps.push_back(walker);
    while (TCOD_path_walk(walker.path, &walker.x, &walker.y, false)) steps.push_back(walker);
    TCOD_path_delete(walker.path);
    TCOD_map_delete(map);
    return steps;
}

} // namespace

int main(int argc, char** argv) {
    if (argc > 1) return play(argv[1]) ? 0 : 1;
    pathscope::answerCheck(findPath);
}
