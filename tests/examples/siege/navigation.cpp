#include "examples/siege/navigation.hpp"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

namespace siege {

namespace {

constexpr std::uint64_t kExpansionsEachFrame = 3000;

void follow(Unit& unit, const Path& path) { unit.route.assign(path.rbegin(), path.rend()); }

} // namespace

Navigation::Navigation(pathscope::Grid grid, pathscope::Recorder& recorder, bool isFixed,
                       bool wholeMaps)
    : grid_(std::move(grid)), recorder_(recorder), finder_(grid_), farFinder_(grid_),
      isFixed_(isFixed), wholeMaps_(wholeMaps) {
    recorder_.setMap(grid_);
    if (isFixed_) labelRegions();
}

void Navigation::setDoor(const Area& door, bool isOpen) {
    const auto terrain = isOpen ? pathscope::Terrain{} : pathscope::Terrain::wall();
    door.forEach([&](Cell cell) {
        grid_.set(cell, terrain);
        finder_.setFree(cell, isOpen);
        farFinder_.setFree(cell, isOpen);
        if (!wholeMaps_) recorder_.setCell(cell, terrain);
    });
    if (wholeMaps_) recorder_.setMap(grid_);
    if (!isFixed_) return;
    cache_.clear();
    labelRegions();
}

void Navigation::labelRegions() {
    regions_ = {kSide, kSide};
    int count = 0;
    Path stack;
    const auto label = [&](Cell cell) {
        if (!isFree(cell) || regions_[cell] != 0) return;
        regions_[cell] = count;
        stack.push_back(cell);
    };
    kWholeMap.forEach([&](Cell seed) {
        ++count;
        label(seed);
        while (!stack.empty()) {
            const Cell cell = stack.back();
            stack.pop_back();
            // No step cuts a corner, so the four straight ones connect as much as all eight.
            for (const Cell step : std::span(kSteps).first<4>()) label(cell + step);
        }
    });
}

void Navigation::send(Unit& unit, Cell goal, std::string_view order) {
    const std::array key{unit.at.x, unit.at.y, goal.x, goal.y};
    if (isFixed_) {
        if (regions_[unit.at] != regions_[goal]) return follow(unit, {});
        if (const auto known = cache_.find(key); known != cache_.end())
            return follow(unit, known->second);
    }
    pathscope::SearchRecording search = recorder_.begin(unit.at, goal, order, unit.name);
    Path path = finder_.find(unit.at, goal, search);
    search.path(path);
    follow(unit, path);
    if (isFixed_) cache_[key] = std::move(path);
}

void Navigation::sendAll(std::span<Unit* const> units, Cell goal) {
    if (!isFixed_) {
        for (Unit* unit : units) send(*unit, goal, "rally");
        return;
    }
    // The field is recorded as one search from the goal, with its count and no events.
    const Cell first = units.front()->at;
    pathscope::SearchRecording search = recorder_.begin(goal, first, "flow field", "army");
    Unrecorded events;
    finder_.start(goal, {}, events);
    for (Unit* unit : units) {
        finder_.run(unit->at, events);
        unit->route = finder_.pathTo(unit->at);
    }
    search.addExpansions(finder_.expansions());
    search.path(units.front()->route);
}

void Navigation::sendEngine(Unit& unit, Cell goal) {
    if (isFixed_) return send(unit, goal, "haul");
    pathscope::SearchRecording search = recorder_.begin(unit.at, goal, "haul", unit.name);
    Path path;
    {
        CellArray<std::unique_ptr<Path>> neighbors(kSide, kSide);
        kWholeMap.forEach([&](Cell cell) {
            neighbors[cell] = std::make_unique<Path>(kSteps.begin(), kSteps.end());
        });
        path = finder_.find(unit.at, goal, search);
    }
    search.path(path);
    follow(unit, path);
}

void Navigation::sendFar(Unit& unit, Cell goal) {
    if (!isFixed_) return send(unit, goal, "scout");
    farUnit_ = &unit;
    farGoal_ = goal;
    unit.route.clear();
    Unrecorded events;
    farFinder_.start(unit.at, goal, events);
}

void Navigation::resume() {
    if (farUnit_ == nullptr) return;
    // Each frame's share is recorded from where the search stands, with its count and no events.
    pathscope::SearchRecording search =
        recorder_.begin(farFinder_.frontier(), farGoal_, "scout, in part", farUnit_->name);
    const std::uint64_t before = farFinder_.expansions();
    Unrecorded events;
    farFinder_.run(farGoal_, events, kExpansionsEachFrame);
    search.addExpansions(farFinder_.expansions() - before);
    if (farFinder_.isOver(farGoal_))
        follow(*std::exchange(farUnit_, nullptr), farFinder_.pathTo(farGoal_));
    search.path({}, "budget-spent");
}

} // namespace siege
