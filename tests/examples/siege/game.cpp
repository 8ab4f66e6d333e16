#include "examples/siege/game.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>

namespace siege {

namespace {

enum Role : std::uint8_t { Sentry = kBlunderers, Hound, Raider, Messenger, Catapult };

} // namespace

Game::Game(pathscope::Recorder& recorder, int unitCount, int seed, bool isFixed)
    : recorder_(recorder), random_(static_cast<unsigned>(seed)),
      navigation_(makeMap(random_), recorder, isFixed), units_(makeBlunderers()),
      isFixed_(isFixed) {
    const auto recruit = [&](std::string_view kind, int count, const std::vector<Area>& haunts,
                             Planner planner = Planner::Usual) {
        for (int i = 0; i < count; ++i) {
            std::string name = std::string(kind) + ' ' + std::to_string(units_.size() + 1);
            units_.push_back({std::move(name), freePointIn(haunts.back()), haunts, planner});
            units_.back().restsUntil = 1 + below(random_, 120);
        }
    };
    recruit("sentry", 1, {kNorthField});
    recruit("hound", 1, {kSouthField});
    recruit("raider", 1, {kMeadow});
    recruit("messenger", 1, {kYard, kCamp}, Planner::Impatient);
    recruit("catapult", 1, {kMeadow}, Planner::WholeMapSetup);
    units_[Sentry].haunts = units_[Hound].haunts = {};

    const int foragers = std::max(2, (unitCount - Catapult) / 8);
    const int squad = std::max(2, (unitCount - Catapult) / 5);
    recruit("forager", foragers, {kMeadow, kCamp}, Planner::StaleMap);
    recruit("archer", squad, {kWoods, kNorthField});
    recruit("guard", squad, {kSouthField, kYard, kMeadow, kYard});
    const std::size_t others = units_.size();
    recruit("soldier", unitCount - static_cast<int>(others), {kCamp, kMarsh, kCamp});
    soldiers_ = std::span(units_).subspan(others);
}

Point Game::freePointIn(const Area& area) {
    while (true) {
        const Cell cell =
            area.corner + Cell{below(random_, area.size.x), below(random_, area.size.y)};
        if (navigation_.isFree(cell)) return middleOf(cell);
    }
}

/// A door waits until nobody is in its way. Those whose route it cuts then look for another.
void Game::moveDoors(int time) {
    for (const Door& door : kDoors) {
        const bool shouldBeOpen = time < door.shuts || time >= door.opens;
        if (shouldBeOpen == navigation_.isFree(door.area.corner)) continue;
        const auto isInTheWay = [&](const Unit& unit) {
            return unit.hearsOfDoors && door.area.withBorder().contains(cellAt(unit.at));
        };
        if (!shouldBeOpen && std::ranges::any_of(units_, isInTheWay)) continue;
        navigation_.setDoor(door.area, shouldBeOpen);
        for (Unit& unit : units_)
            if (unit.hearsOfDoors && !unit.route.empty() && !navigation_.isOpen(unit))
                navigation_.send(unit, unit.route.front());
    }
}

void Game::giveOrders(int time) {
    if (time % 900 == 330) navigation_.sendAll(soldiers_, freePointIn(kMeadow));
    if (time % 300 == 140) navigation_.send(units_[Raider], freePointIn(kVault));

    // The sentry keeps its post, and asks again and again for the way to what it has seen.
    const bool isNews = time % 300 == 10;
    if (isNews) sighting_ = freePointIn(kWoods);
    if (isNews || (!isFixed_ && time % 30 == 10)) {
        navigation_.send(units_[Sentry], sighting_);
        navigation_.stop(units_[Sentry]);
    }

    // The hound asks again every few steps, though nothing has changed.
    Unit& hound = units_[Hound];
    if (time % 900 == 20)
        navigation_.send(hound, freePointIn(time < 900 ? kMarsh : kSouthField));
    else if (!isFixed_ && time % 40 == 0 && hound.route.size() > 2)
        navigation_.send(hound, hound.route.front());
}

void Game::wander(Unit& unit, int frame) {
    if (unit.haunts.empty() || frame < unit.restsUntil) return;
    if (!unit.route.empty()) {
        // Now and then a unit thinks better of it.
        if (unit.route.size() > 4 && below(random_, 3000) != 0) return;
        if (unit.route.size() > 4) navigation_.stop(unit);
        unit.restsUntil = frame + 100 + below(random_, 200);
        return;
    }
    navigation_.send(unit, freePointIn(unit.haunts.front()));
    if (unit.route.empty())
        unit.restsUntil = frame + 300;
    else
        std::ranges::rotate(unit.haunts, unit.haunts.begin() + 1);
}

void Game::walk(Unit& unit, int frame) {
    if (unit.route.empty() || frame < unit.haltsUntil) return;
    const Point next = unit.route.back();
    if (!navigation_.isFree(cellAt(next))) return;
    constexpr float kSpeed = 0.07F * kTile;
    const float distance = std::hypot(next.x - unit.at.x, next.y - unit.at.y);
    if (distance <= kSpeed) {
        unit.at = next;
        unit.route.pop_back();
    } else {
        unit.at.x += (next.x - unit.at.x) * kSpeed / distance;
        unit.at.y += (next.y - unit.at.y) * kSpeed / distance;
    }
}

void Game::playFrame(int frame) {
    recorder_.setFrame(frame);
    moveDoors(frame % kFramesInDay);
    giveOrders(frame % kFramesInDay);
    playBlunders(units_, navigation_, frame, isFixed_);
    for (Unit& unit : units_) {
        wander(unit, frame);
        walk(unit, frame);
        recorder_.position(unit.name, unit.at);
    }
}

} // namespace siege
