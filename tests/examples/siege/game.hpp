#pragma once

#include "examples/siege/blunders.hpp"
#include "examples/siege/navigation.hpp"

#include <random>
#include <span>
#include <vector>

namespace siege {

/// The units, the doors, and the orders that waste time unless the game is fixed.
class Game {
public:
    /// Those with parts of their own, and two of each other kind.
    static constexpr int kFewestUnits = 19;

    Game(pathscope::Recorder& recorder, int unitCount, int seed, bool isFixed);

    void playFrame(int frame);

private:
    Point freePointIn(const Area& area);
    void moveDoors(int time);
    void giveOrders(int time);
    void wander(Unit& unit, int frame);
    void walk(Unit& unit, int frame);

    pathscope::Recorder& recorder_;
    std::mt19937 random_;
    Navigation navigation_;
    /// The blunderers come first, then one unit for each order, and the soldiers last.
    std::vector<Unit> units_;
    std::span<Unit> soldiers_;
    Point sighting_;
    bool isFixed_;
};

} // namespace siege
