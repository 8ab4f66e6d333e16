#pragma once

#include "pathscope/search/detail/cost_scale.hpp"
#include "pathscope/search/detail/level_plan.hpp"
#include "pathscope/search/detail/open_list.hpp"
#include "pathscope/search/options.hpp"

#include <memory>

namespace pathscope::detail {

/// A set of directions in the order in which they are examined, four bits each, first in the
/// lowest. The high bit of each four is set, so the list ends when it is zero.
using DirectionList = std::uint32_t;

constexpr Direction firstOf(DirectionList list) { return static_cast<Direction>(list & 7U); }
constexpr DirectionList restOf(DirectionList list) { return list >> 4U; }

/// What all the queries on one map under one set of options share. Never changes once made.
struct Prepared {
    /// Where the agent can stand: `source` itself, for an agent of one cell.
    std::shared_ptr<const GridData> grid;
    std::shared_ptr<const GridData> source;
    std::uint64_t revision = 0;
    SearchOptions options;
    TerrainSummary terrain;
    CostScale scale;
    MoveTable moves{};
    std::array<DirectionList, 256> inOrder{};
    /// Where the quickest open list applies.
    std::optional<LevelPlan> levels;
    BucketPlan buckets;

    bool isCurrent() const { return source->revision() == revision; }
    DirectionSet movesFrom(Cell cell) const { return moves[grid->freeNeighbors(cell)]; }
    Fixed stepCost(Cell from, Direction direction) const {
        return scale.step(direction, grid->at(from + offsetOf(direction)));
    }
};

/// Plain uses a heap and nothing else. Tests hold the tuned open lists to its events.
enum class Tuning : std::uint8_t { Tuned, Plain };

Result<std::shared_ptr<const Prepared>> prepare(const Grid& grid, const SearchOptions& options,
                                                Tuning tuning = Tuning::Tuned);

} // namespace pathscope::detail
