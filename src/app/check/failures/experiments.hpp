#pragma once

#include "app/check/failures/failure.hpp"
#include <optional>
#include <span>
#include <string>

namespace pathscope::app {

/// A cause that an experiment has shown.
struct Explanation {
    Cause cause;
    /// What was tried and what came of it, as sentences.
    std::string evidence;
    /// Empty for the cause's usual ones.
    std::string fix = {};
    std::string headline = {};
};

/// Asks the failing questions again, changed in ways that each hide one bug. A bug is named only if
/// hiding it makes every one of the answers right. `taken` has the directions in which the program
/// has been seen to step.
std::optional<Explanation> explainByExperiment(std::span<const Question> failing,
                                               DirectionSet taken, Interview& interview,
                                               Judge& judge);

} // namespace pathscope::app
