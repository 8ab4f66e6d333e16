#pragma once

#include "pathscope/analysis/detail/audit/answers/hidden_walls.hpp"
#include <optional>

namespace pathscope::detail {

/// Fewer different queries than this can fit a belief by chance.
inline constexpr std::size_t kLeastQueries = 3;

/// The belief that explains the most of these wrong answers, if there is one that chance does not
/// account for. Beliefs are drawn up and compared on a sample, and the best is verified on all.
std::optional<Belief> findBelief(BeliefTester& tester, Answers wrong);

} // namespace pathscope::detail
