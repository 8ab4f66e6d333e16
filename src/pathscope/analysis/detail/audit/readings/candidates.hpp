#pragma once

#include "pathscope/analysis/detail/audit/readings/reading.hpp"
#include <optional>
#include <span>
#include <vector>

namespace pathscope::detail {

// The readings that some searches of a trace could have.

/// The other worlds in which these searches keep off the walls, the simplest first. `rules` are
/// those that fit the plain reading.
std::vector<Reading> plausibleWorlds(std::span<const RecordedSearch* const> searches,
                                     const MovementRules& rules);

/// The kind of steps that these searches take, if they show one that is not the map's own.
std::optional<StepRules> stepsShownBy(std::span<const RecordedSearch* const> searches);

} // namespace pathscope::detail
