#pragma once

#include "app/check/judging/judge.hpp"
#include "pathscope/grid/detail/neighbors.hpp"
#include <cstdint>
#include <string_view>
#include <vector>

namespace pathscope::app {

/// The queries that failed with the same first finding, and were all harmful or all not.
struct FailureGroup {
    std::uint64_t count = 0;
    /// The first of them after the questions that the same process had been asked, and its ruling.
    Sequence first;
    Ruling firstRuling;
    /// The smallest few, in order.
    std::vector<Question> examples;

    const Finding& finding() const { return firstRuling.errors.front(); }
    bool hasSameFinding(const Ruling& ruling) const {
        return ruling.isWrong() && ruling.answer.mishap == firstRuling.answer.mishap &&
               causeOrKindOf(ruling.errors.front()) == causeOrKindOf(finding());
    }
    /// Whether a ruling is one of this group.
    bool matches(const Ruling& ruling) const {
        return hasSameFinding(ruling) && ruling.isHarmful == firstRuling.isHarmful;
    }
};

/// A failure as it is reported.
struct Failure {
    /// Its smallest case, and the ruling on each answer there. The last is the one that is wrong.
    Sequence smallest;
    std::vector<Ruling> rulings;
    /// The finding and its effects.
    std::vector<Finding> findings;
    /// How many queries failed in this way, and how many of those got a wrong path or none.
    std::uint64_t count = 0;
    std::uint64_t harmfulCount = 0;
    bool isFlaky = false;

    const Answer& answer() const { return rulings.back().answer; }
};

} // namespace pathscope::app
