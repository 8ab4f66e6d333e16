#pragma once

#include "examples/siege/pathfinder.hpp"
#include "examples/siege/world.hpp"
#include "pathscope/trace/recorder.hpp"

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace siege {

using Route = std::vector<Point>;

/// The game has grown several ways to ask for a path. All but the first have a fault.
enum class Planner : std::uint8_t {
    Usual,
    /// It has its own copy of the map, which hears of no door.
    StaleMap,
    /// It stops after fifty cells, and says that there is no path.
    Impatient,
    /// It measures the room around every cell of the map first.
    WholeMapSetup
};

struct Unit {
    std::string name;
    Point at;
    /// Where it wanders when it has no orders, in turns.
    std::vector<Area> haunts = {};
    Planner planner = Planner::Usual;
    /// The points that it has still to walk, the next one last.
    Route route = {};
    int restsUntil = 0;
    int haltsUntil = 0;
    bool hearsOfDoors = true;
};

/// Gives units their routes, and records every search.
class Navigation {
public:
    Navigation(const pathscope::Grid& grid, pathscope::Recorder& recorder, bool isFixed);
    Navigation(const Navigation&) = delete;
    Navigation& operator=(const Navigation&) = delete;

    bool isFree(Cell cell) const { return finder_.isFree(cell); }
    bool isOpen(const Unit& unit) const;
    void setDoor(const Area& door, bool isOpen);

    void send(Unit& unit, Point goal) { send(unit, unit.at, goal); }
    void send(Unit& unit, Point start, Point goal);
    /// The fix is one flow field.
    void sendAll(std::span<Unit> units, Point goal);
    void stop(Unit& unit);

private:
    Route findPath(Point start, Point goal, Planner planner);
    /// This one records its events too.
    Route findPathForEngine(const Unit& unit, Point goal);

    pathscope::Recorder& recorder_;
    pathscope::RecordedFunction<std::function<Route(Point, Point, Planner)>> recordedFindPath_;
    Pathfinder finder_;
    Pathfinder staleFinder_;
    CellArray<int> room_{kWholeMap.size.x, kWholeMap.size.y};
    /// The fix for a repeated query: routes by their two cells and the doors that were open.
    std::map<std::array<int, 5>, Route> cache_;
    bool isFixed_;
};

} // namespace siege
