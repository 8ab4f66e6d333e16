#pragma once

#include "examples/siege/navigation.hpp"

#include <array>
#include <random>
#include <set>
#include <string_view>
#include <vector>

namespace siege {

/// How many orders of each wasteful kind the game has given.
struct Planted {
    int unreachableGoals = 0;
    int repeatedQueries = 0;
    int sharedGoals = 0;
    int wholeMapSetups = 0;
    int longSearches = 0;
};

/// Three hundred units and their orders, which repeat every 600 frames.
class Game {
public:
    Game(Navigation& navigation, std::mt19937& random);

    void playFrame(int frame);
    const Planted& planted() const { return planted_; }

private:
    std::vector<Unit> recruit(std::string_view kind, int count, const Area& home);
    Cell freeCellIn(const Area& area);
    /// Only the sentries are meant to repeat a query, so other orders are checked with this.
    bool isNewTrip(Cell start, Cell goal);
    Cell goalNear(const Unit& unit);
    void wander(std::vector<Unit>& units, int frame);
    void keepWatch(int frame);
    void rally();
    void giveOrders(int time);

    Navigation& navigation_;
    std::mt19937& random_;
    std::vector<Unit> soldiers_;
    std::vector<Unit> guards_;
    std::vector<Unit> foragers_;
    std::vector<Unit> sentries_;
    std::vector<Unit> engines_;
    std::vector<Unit> scouts_;
    /// Where each sentry has seen an enemy.
    Path sightings_;
    std::set<std::array<int, 4>> trips_;
    Planted planted_;
};

} // namespace siege
