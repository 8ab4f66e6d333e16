// Records libtcod's A* for pathscope. It needs pathscope_recorder.hpp beside it.
//
//     pathscope::PathRecorder recorder("game.jsonl");
//     pathscope::TcodRecorder tcod(recorder, map, 1.41f);    // as for TCOD_path_new_using_map
//
//     tcod.compute(path, x, y, goalX, goalY, monster.id);    // in place of TCOD_path_compute
//     recorder.position(monster.id, monster);                // in each turn
#pragma once

#include "pathscope_recorder.hpp"

#include <libtcod/fov.h>
#include <libtcod/path.h>

#include <vector>

namespace pathscope {

/// For paths that were made from a map. It reads the map before each search, so doors need no call.
class TcodRecorder {
public:
    /// Of a TCODMap, pass `map.data`. A diagonal cost of 0 means four moves, as in libtcod.
    TcodRecorder(PathRecorder& recorder, TCOD_Map* map, float diagonalCost)
        : recorder_(recorder), map_(map) {
        const double diagonal = diagonalCost > 0 ? static_cast<double>(diagonalCost) : 1;
        recorder_.declare("moves", diagonalCost > 0 ? "8" : "4");
        recorder_.declare("corner_cutting", "\"always\"");
        recorder_.declare("costs", path_recording::Lines().point({1, diagonal}).format());
        readMap();
    }

    /// Call this after a change of the map, if the replay should show it before the next search.
    void readMap() {
        recorder_.setMap(TCOD_map_get_width(map_), TCOD_map_get_height(map_),
                         [&](int x, int y) { return TCOD_map_is_walkable(map_, x, y) ? 1 : 0; });
    }

    /// The path is a TCOD_path_t or a TCODPath.
    template <class Path>
    bool compute(Path&& path, int x, int y, int goalX, int goalY, const PathAgent& agent = {}) {
        readMap();
        // libtcod's path leaves out the start.
        std::vector<PathCell> cells{{x, y}};
        const PathRecorder::Search search =
            recorder_.begin(cells[0], PathCell{goalX, goalY}, agent);
        auto&& finder = asClass(path);
        const bool isFound = finder.compute(x, y, goalX, goalY);
        const double seconds = PathRecorder::secondsOf(search);
        for (int i = 0; i < finder.size(); ++i) {
            finder.get(i, &x, &y);
            cells.push_back({x, y});
        }
        recorder_.end(search, isFound ? &cells : nullptr, {}, seconds);
        return isFound;
    }

private:
    /// Gives the C functions the names that TCODPath has.
    struct CPath {
        bool compute(int x, int y, int goalX, int goalY) const {
            return TCOD_path_compute(path, x, y, goalX, goalY);
        }
        int size() const { return TCOD_path_size(path); }
        void get(int index, int* x, int* y) const { TCOD_path_get(path, index, x, y); }

        TCOD_path_t path;
    };
    static CPath asClass(TCOD_path_t path) { return {path}; }
    template <class Path> static Path& asClass(Path& path) { return path; }

    PathRecorder& recorder_;
    TCOD_Map* map_;
};

} // namespace pathscope
