#pragma once

#include "pathscope/analysis/detail/verdict/inquiry.hpp"
#include <cstdint>
#include <optional>

namespace pathscope::detail {

// Each check of the verdict raises at most one finding. None is run on a blocked start or goal.

using Suspicion = std::optional<Finding>;

/// A change that saves fewer expansions than this is not worth advice.
inline constexpr std::uint64_t kWorthSaving = 10;

Suspicion suspectUnreachableGoal(const Inquiry& inquiry);
Suspicion suspectAlgorithm(const Inquiry& inquiry);

// These are for an algorithm that seeks the shortest path.
Suspicion suspectHexFormula(const Inquiry& inquiry);
Suspicion suspectScale(const Inquiry& inquiry);
Suspicion suspectLink(const Inquiry& inquiry);
Suspicion suspectCheapTerrain(const Inquiry& inquiry);
Suspicion suspectOverestimate(const Inquiry& inquiry);
Suspicion suspectStopRule(const Inquiry& inquiry);
Suspicion suspectInconsistency(const Inquiry& inquiry);
Suspicion suspectTurnState(const Inquiry& inquiry);

/// `hasFault` says whether an error has been found, which a weight or an algorithm cannot excuse.
Suspicion suspectLongerPath(const Inquiry& inquiry, bool hasFault);
Suspicion suspectSqueeze(const Inquiry& inquiry);

// These are for a search that found a path.
Suspicion suspectWeakness(const Inquiry& inquiry);
Suspicion suspectTies(const Inquiry& inquiry);

// These are for a path that is right, and looks odd.
Suspicion suspectCostlyGoal(const Inquiry& inquiry);
Suspicion suspectZigzag(const Inquiry& inquiry);

} // namespace pathscope::detail
