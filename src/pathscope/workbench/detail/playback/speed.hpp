#pragma once

#include "pathscope/base/detail/text.hpp"

#include <limits>

namespace pathscope::detail {

struct Speed {
    static constexpr double kAtOnce = std::numeric_limits<double>::infinity();

    double steps = 1;
    /// Whether `steps` is a rate per second, as for slow speeds, and not per frame.
    bool perSecond = false;

    double stepsInFrame(double seconds) const { return perSecond ? steps * seconds : steps; }
    std::string label() const {
        if (steps == kAtOnce) return "All at once";
        return concat(steps, steps == 1 ? " step per " : " steps per ",
                      perSecond ? "second" : "frame");
    }

    friend bool operator==(Speed, Speed) = default;
};

/// The stops of the speed slider.
inline constexpr std::array<Speed, 16> kSpeeds = {{{1, true},
                                                   {2, true},
                                                   {5, true},
                                                   {10, true},
                                                   {30, true},
                                                   {1},
                                                   {2},
                                                   {5},
                                                   {10},
                                                   {20},
                                                   {50},
                                                   {200},
                                                   {1000},
                                                   {5000},
                                                   {50'000},
                                                   {Speed::kAtOnce}}};

/// The first stop that is at least this fast, at 60 frames a second.
inline std::size_t speedIndex(Speed speed) {
    std::size_t index = 0;
    while (kSpeeds[index].stepsInFrame(1.0 / 60) < speed.stepsInFrame(1.0 / 60)) ++index;
    return index;
}

} // namespace pathscope::detail
