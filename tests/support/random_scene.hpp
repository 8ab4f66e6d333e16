#pragma once

#include "support/testing.hpp"

#include <random>

namespace pathscope::test {

/// Gives the same numbers with every standard library, which its distributions do not.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}
    int below(int count) { return static_cast<int>(engine_() % static_cast<unsigned>(count)); }
    template <class T> T pick(std::initializer_list<T> choices) {
        return *std::next(choices.begin(), below(static_cast<int>(choices.size())));
    }

private:
    std::mt19937 engine_;
};

/// A small map under random movement rules, with a free start and goal and the default heuristic.
Scene randomScene(Dice& dice, int largestSide = 14);
/// Any heuristic, weight, tie rule, neighbor order, stop rule and reopening.
void randomizeSearch(Dice& dice, SearchOptions& options);

#ifdef PATHSCOPE_FEWER_SEEDS
inline constexpr bool kRunsEverySeed = false;
#else
inline constexpr bool kRunsEverySeed = true;
#endif

/// Runs `check` on this many seeds, and names the seed in any failure. Under the sanitizers, which
/// are twenty times as slow, it runs the first 200.
template <class Check> void forEachSeed(unsigned count, const Check& check) {
    for (unsigned seed = 1; seed <= count && (kRunsEverySeed || seed <= 200); ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        check(dice);
    }
}

} // namespace pathscope::test
