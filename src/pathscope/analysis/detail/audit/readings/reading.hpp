#pragma once

#include "pathscope/trace/detail/recorded_search.hpp"
#include <array>
#include <numbers>
#include <string>
#include <vector>

namespace pathscope::detail {

/// What the steps of a search are held against.
enum class StepRules : std::uint8_t {
    /// The map's own steps and costs. Under any other value, a step costs what the trace logs.
    Map,
    /// Steps reach past the neighbors, as between the entrances of a hierarchy.
    Abstract,
    /// A node of a navmesh stands somewhere on its face, not at its center.
    MeshPoints,
    /// One place has several entries, told apart by their states.
    States,
    /// The trace has no world but what its events show.
    Events,
    /// The entries cannot be told apart, so only the path is judged.
    PathOnly,
    /// Many searches fit nothing.
    Unknown
};

/// What games charge for a diagonal, in straight steps. The first is the most common.
inline constexpr std::array kDiagonalRatios = {1.4, std::numbers::sqrt2, 1.0, 1.5, 2.0};

/// What steps cost, where neither a header nor an event says so.
struct StepPrices {
    double diagonalRatio = kDiagonalRatios.front();
    TerrainRule terrainRule = TerrainRule::Entered;
};

/// One way to understand what a trace does not declare. A correct program may have any of these
/// habits, so they are tried before any bug.
struct Reading {
    bool countsFromOne = false;
    /// Above 1, the side of the agent. Its position is then `anchor` cells from its top left one,
    /// in the trace's own numbers.
    int agentSize = 1;
    Cell anchor = {};
    bool wrapsX = false;
    bool wrapsY = false;
    /// The rules by which steps cross the seam of a map that wraps.
    MovementRules seamRules = {};
    /// Units mark their cells as walls, and the search exempts its two ends.
    bool freesEnds = false;
    StepRules steps = StepRules::Map;
    /// A sentence on what else fits or, for unknown rules, on what does not.
    std::string remark = {};
    /// Those that the paths fit best.
    StepPrices prices = {};

    bool changesWorld() const {
        return countsFromOne || agentSize > 1 || wrapsX || wrapsY || freesEnds;
    }
    /// The search with the world that this reading gives it. Its events are not changed.
    RecordedSearch appliedTo(RecordedSearch search) const;
    /// `steps`, unless the search itself says otherwise.
    StepRules stepsOf(const RecordedSearch& search) const;
    /// A sentence for each habit.
    std::vector<std::string> describe(StepRules used) const;
};

} // namespace pathscope::detail
