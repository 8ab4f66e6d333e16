#include "examples/siege/blunders.hpp"

namespace siege {

namespace {

constexpr Cell kScoutPost{44, 50};

struct Script {
    Navigation& navigation;
    int frame;
    bool isFixed;

    void sendAt(int when, Unit& unit, Cell goal) const {
        if (frame == when) navigation.send(unit, middleOf(goal));
    }

    /// `stuck`: it catches on the rail of the north bridge.
    void playRam(Unit& ram) const {
        sendAt(30, ram, {50, 9});
        if (frame == 170 && !isFixed) ram.haltsUntil = 1100;
    }

    /// `left-path`: it rides at something that it has seen, without a search.
    void playKnight(Unit& knight) const {
        constexpr Cell kLure{44, 31};
        sendAt(200, knight, {51, 38});
        if (isFixed)
            sendAt(280, knight, kLure);
        else if (frame == 280)
            knight.route.push_back(middleOf(kLure));
    }

    /// `start-mismatch`: its code still has the tile size of an earlier version.
    void playCrossbowman(Unit& unit) const {
        if (frame != 420) return;
        const float scale = isFixed ? 1 : kTile / 17;
        navigation.send(unit, {unit.at.x * scale, unit.at.y * scale}, middleOf({66, 27}));
    }

    /// `path-blocked`: nobody tells it that the gate has shut.
    void playTrader(Unit& trader) const {
        trader.hearsOfDoors = isFixed || frame > kGate.opens;
        sendAt(kGate.shuts - 40, trader, {66, 30});
    }

    /// `oscillates`: one rule sends it ahead, and another calls it back to its post.
    void playScout(Unit& scout) const {
        constexpr int kFirst = 810;
        constexpr int kTurn = 18;
        const int turn = (frame - kFirst) / kTurn;
        if (frame < kFirst || (frame - kFirst) % kTurn != 0 || turn > (isFixed ? 0 : 16)) return;
        navigation.send(scout, middleOf({66, 50}));
        if (turn % 2 == 1) scout.route = {middleOf(kScoutPost)};
    }

    /// `inside-wall`: the postern shuts on it.
    void playPorter(Unit& porter) const {
        porter.hearsOfDoors = isFixed || frame > kPostern.opens;
        sendAt(kPostern.shuts - 200, porter, kPostern.area.corner);
        sendAt(isFixed ? kPostern.shuts + 20 : kPostern.opens + 20, porter, {68, 34});
    }
};

} // namespace

std::vector<Unit> makeBlunderers() {
    return {{"ram 1", middleOf({22, 9})},          {"knight 2", middleOf({38, 38})},
            {"crossbowman 3", middleOf({84, 31})}, {"trader 4", middleOf({37, 30})},
            {"scout 5", middleOf(kScoutPost)},     {"porter 6", middleOf({70, 40})}};
}

void playBlunders(std::span<Unit> units, Navigation& navigation, int frame, bool isFixed) {
    const Script script{navigation, frame, isFixed};
    script.playRam(units[0]);
    script.playKnight(units[1]);
    script.playCrossbowman(units[2]);
    script.playTrader(units[3]);
    script.playScout(units[4]);
    script.playPorter(units[5]);
}

} // namespace siege
