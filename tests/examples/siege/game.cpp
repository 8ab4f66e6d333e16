#include "examples/siege/game.hpp"

#include <algorithm>
#include <span>
#include <string>

namespace siege {

Game::Game(Navigation& navigation, std::mt19937& random)
    : navigation_(navigation), random_(random), soldiers_(recruit("soldier", 120, kCamp)),
      guards_(recruit("guard", 80, kYard)), foragers_(recruit("forager", 90, kNorthField)),
      sentries_(recruit("sentry", 4, kSouthField)), engines_(recruit("catapult", 5, kSouthField)),
      scouts_(recruit("scout", 1, kBeforeRidge)), sightings_(sentries_.size()) {}

std::vector<Unit> Game::recruit(std::string_view kind, int count, const Area& home) {
    std::vector<Unit> units;
    units.reserve(static_cast<std::size_t>(count));
    for (int number = 1; number <= count; ++number)
        units.push_back(
            {std::string(kind).append(" ").append(std::to_string(number)), home, freeCellIn(home)});
    return units;
}

Cell Game::freeCellIn(const Area& area) {
    while (true) {
        const Cell cell =
            area.corner + Cell{below(random_, area.size.x), below(random_, area.size.y)};
        if (navigation_.isFree(cell)) return cell;
    }
}

bool Game::isNewTrip(Cell start, Cell goal) {
    return trips_.insert({start.x, start.y, goal.x, goal.y}).second;
}

Cell Game::goalNear(const Unit& unit) {
    constexpr int kReach = 48;
    const Area& home = unit.home;
    const Cell last = home.corner + home.size - Cell{kReach, kReach};
    const Area near{{std::clamp(unit.at.x - kReach / 2, home.corner.x, last.x),
                     std::clamp(unit.at.y - kReach / 2, home.corner.y, last.y)},
                    {kReach, kReach}};
    Cell goal = freeCellIn(near);
    for (int tries = 0; tries < 100 && !isNewTrip(unit.at, goal); ++tries) goal = freeCellIn(near);
    return goal;
}

void Game::wander(std::vector<Unit>& units, int frame) {
    int turn = frame;
    for (Unit& unit : units) {
        ++turn;
        if (unit.route.empty()) {
            if (turn % 60 == 0) navigation_.send(unit, goalNear(unit), "wander");
        } else if (turn % 4 == 0 && navigation_.isFree(unit.route.back())) {
            unit.at = unit.route.back();
            unit.route.pop_back();
        }
    }
}

/// A sentry stays at its post, and asks again and again for the way to what it has seen.
void Game::keepWatch(int frame) {
    if (frame % 5 != 0) return;
    const bool isNews = frame % 50 == 0;
    for (std::size_t i = 0; i < sentries_.size(); ++i) {
        if (isNews) {
            sentries_[i].at = goalNear(sentries_[i]);
            sightings_[i] = goalNear(sentries_[i]);
        }
        navigation_.send(sentries_[i], sightings_[i], "watch");
        planted_.repeatedQueries += isNews ? 0 : 1;
    }
}

void Game::rally() {
    const Cell goal = freeCellIn(kCamp);
    std::vector<Unit*> called;
    for (Unit& soldier : soldiers_)
        if (isNewTrip(soldier.at, goal)) called.push_back(&soldier);
    if (called.empty()) return;
    navigation_.sendAll(called, goal);
    planted_.sharedGoals += static_cast<int>(called.size());
}

void Game::giveOrders(int time) {
    if (time % 300 == 110) rally();
    if (time == 330) {
        // Both doors are shut by now.
        for (Unit& guard : std::span(guards_).first(6)) {
            navigation_.send(guard, freeCellIn(kSouthField), "sally");
            ++planted_.unreachableGoals;
        }
    }
    if (time % 200 == 60) {
        Unit& engine =
            engines_[static_cast<std::size_t>(planted_.wholeMapSetups++) % engines_.size()];
        navigation_.sendEngine(engine, goalNear(engine));
    }
    if (time == 520) {
        scouts_[0].at = freeCellIn(kBeforeRidge);
        navigation_.sendFar(scouts_[0], freeCellIn(kBehindRidge));
        ++planted_.longSearches;
    }
}

void Game::playFrame(int frame) {
    const int time = frame % 600;
    if (time == 150 || time == 450) navigation_.setDoor(kDoors[1], time == 450);
    if (time == 300 || time == 400) navigation_.setDoor(kDoors[0], time == 400);
    giveOrders(time);
    keepWatch(frame);
    for (std::vector<Unit>* units : {&soldiers_, &guards_, &foragers_}) wander(*units, frame);
    navigation_.resume();
}

} // namespace siege
