#pragma once

#include "examples/siege/pathfinder.hpp"
#include "examples/siege/world.hpp"
#include "pathscope/trace/recorder.hpp"

#include <array>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace siege {

struct Unit {
    std::string name;
    /// Where it wanders when it has no orders.
    Area home;
    Cell at;
    /// The cells that it has still to walk, the next one last.
    Path route = {};
};

/// Gives units their routes, and records every search. Each way to ask has a wasteful form, and
/// the form that `pathscope profile` advises.
class Navigation {
public:
    /// With `wholeMaps`, a door is recorded as a new map, which a reader of version 1 needs.
    Navigation(pathscope::Grid grid, pathscope::Recorder& recorder, bool isFixed, bool wholeMaps);

    bool isFree(Cell cell) const { return finder_.isFree(cell); }
    void setDoor(const Area& door, bool isOpen);

    /// The fixes are a region check and a cache.
    void send(Unit& unit, Cell goal, std::string_view order);
    /// The fix is one flow field.
    void sendAll(std::span<Unit* const> units, Cell goal);
    /// This older code makes a node for every cell first. The fix is not to.
    void sendEngine(Unit& unit, Cell goal);
    /// The fix is a budget for each frame.
    void sendFar(Unit& unit, Cell goal);
    /// Spends this frame's budget on the search that sendFar() began.
    void resume();

private:
    void labelRegions();

    pathscope::Grid grid_;
    pathscope::Recorder& recorder_;
    Pathfinder finder_;
    CellArray<int> regions_{kSide, kSide};
    std::map<std::array<int, 4>, Path> cache_;
    /// A search that lasts for several frames needs arrays of its own.
    Pathfinder farFinder_;
    Unit* farUnit_ = nullptr;
    Cell farGoal_;
    bool isFixed_;
    bool wholeMaps_;
};

} // namespace siege
