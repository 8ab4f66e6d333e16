#include "examples/siege/navigation.hpp"

#include <algorithm>
#include <ranges>

namespace siege {

namespace {

Route inPixels(const Path& path) {
    Route route(path.size());
    std::ranges::transform(path, route.begin(), middleOf);
    return route;
}

} // namespace

Navigation::Navigation(const pathscope::Grid& grid, pathscope::Recorder& recorder, bool isFixed)
    : recorder_(recorder), recordedFindPath_(recorder.wrap(
                               std::function([this](Point start, Point goal, Planner planner) {
                                   return findPath(start, goal, planner);
                               }))),
      finder_(grid), staleFinder_(grid), isFixed_(isFixed) {
    // The default rules are this game's: eight moves at 10 and 14, and no cut corners.
    recorder_.setMap(grid, {});
    recorder_.setCellSize(kTile, kTile);
}

bool Navigation::isOpen(const Unit& unit) const {
    Cell from = cellAt(unit.at);
    for (const Point point : std::views::reverse(unit.route)) {
        const Cell to = cellAt(point);
        if (!isFree(to) || !isFree({from.x, to.y}) || !isFree({to.x, from.y})) return false;
        from = to;
    }
    return true;
}

void Navigation::setDoor(const Area& door, bool isOpen) {
    const auto terrain = isOpen ? pathscope::Terrain{} : pathscope::Terrain::wall();
    door.forEach([&](Cell cell) {
        finder_.setTerrain(cell, terrain);
        recorder_.setCell(cell, terrain);
    });
}

Route Navigation::findPath(Point start, Point goal, Planner planner) {
    constexpr std::uint64_t kPatience = 50;
    Pathfinder& finder = planner == Planner::StaleMap ? staleFinder_ : finder_;
    Unrecorded events;
    finder.start(cellAt(start), cellAt(goal), events);
    finder.run(cellAt(goal), events,
               planner == Planner::Impatient ? kPatience : Pathfinder::kNoLimit);
    return inPixels(finder.pathTo(cellAt(goal)));
}

Route Navigation::findPathForEngine(const Unit& unit, Point goal) {
    pathscope::SearchRecording search =
        recorder_.begin(cellAt(unit.at), cellAt(goal), "haul", unit.name);
    if (!isFixed_) {
        kWholeMap.forEach([&](Cell cell) {
            room_[cell] = 0;
            Area{cell - Cell{10, 10}, {21, 21}}.forEach(
                [&](Cell near) { room_[cell] += isFree(near) ? 1 : 0; });
        });
    }
    const Path path = finder_.find(cellAt(unit.at), cellAt(goal), search);
    search.path(path);
    return inPixels(path);
}

void Navigation::send(Unit& unit, Point start, Point goal) {
    // The fix for a goal without a route is to compare regions, of which this level has two.
    if (isFixed_ && kVault.contains(cellAt(start)) != kVault.contains(cellAt(goal)))
        return stop(unit);
    int doors = 0;
    for (const Door& door : kDoors) doors = 2 * doors + (isFree(door.area.corner) ? 1 : 0);
    const std::array query{cellAt(start).x, cellAt(start).y, cellAt(goal).x, cellAt(goal).y, doors};
    if (const auto known = cache_.find(query); known != cache_.end()) {
        // The trace has no search for this route, so the unit leaves its last path.
        stop(unit);
        unit.route = known->second;
        return;
    }
    if (unit.planner == Planner::WholeMapSetup) {
        unit.route = findPathForEngine(unit, goal);
    } else {
        const Planner planner = isFixed_ ? Planner::Usual : unit.planner;
        unit.route = recordedFindPath_.forAgent(unit.name)(start, goal, planner);
    }
    std::ranges::reverse(unit.route);
    if (isFixed_) cache_[query] = unit.route;
}

void Navigation::sendAll(std::span<Unit> units, Point goal) {
    if (!isFixed_) {
        for (Unit& unit : units) send(unit, goal);
        return;
    }
    // The field spreads from the goal. It is no unit's own search, so each leaves its last path.
    Unrecorded events;
    finder_.start(cellAt(goal), {}, events);
    for (Unit& unit : units) {
        stop(unit);
        finder_.run(cellAt(unit.at), events);
        unit.route = inPixels(finder_.pathTo(cellAt(unit.at)));
    }
}

void Navigation::stop(Unit& unit) {
    unit.route.clear();
    recorder_.idle(unit.name);
}

} // namespace siege
