#pragma once

#include "pathscope/analysis/detail/audit/replay/search_history.hpp"
#include <array>
#include <span>
#include <unordered_map>
#include <vector>

namespace pathscope::detail {

/// What one step added to G. Offsets are in the trace's own numbers.
struct StepSample {
    Cell from;
    Cell to;
    /// The cell before `from`, if there is one.
    std::optional<Cell> before;
    /// Several entries of `from` had its G, so the heading is not known.
    bool isHeadingUnknown = false;
    double terrainLeft = 1;
    double terrainEntered = 1;
    double cost = 0;
    /// How far the cost can be off, with and without the slack of printing.
    double error = 0;
    double tightError = 0;
};

/// What searches on a grid show of their movement rules. It adds up over a trace.
class RuleEvidence {
public:
    /// Which of a search's steps count.
    enum class Trust : std::uint8_t {
        Every,
        /// Those from the source do not, if they look as if it kept an old G.
        NotOddSource,
        /// They are not the map's own. The path shows the moves, and straight runs what a step
        /// costs.
        PathAlone
    };

    /// Reads `grid` for the walls and terrain, which is the search's own or another reading of it.
    void add(const RecordedSearch& search, const SearchHistory& history, const Grid& grid,
             Trust trust = Trust::Every);

    /// How badly some rules fit, with the steps that they forbid weighing most.
    struct Misfit {
        std::uint64_t forbidden = 0;
        std::uint64_t skipped = 0;
        friend auto operator<=>(const Misfit&, const Misfit&) = default;
    };
    Misfit neighborMisfit(const MovementRules& rules) const;

    std::span<const StepSample> samples() const { return samples_; }
    bool hasEvents() const { return hasEvents_; }
    bool showsDiagonalCost() const;
    /// Whether any search took a step with this offset, of the eight on squares.
    bool hasTaken(Cell offset) const;
    /// The eight offsets, in the order in which they are examined as far as that shows.
    std::array<Cell, kDirectionCount> offsetOrder() const;

private:
    struct StepCounts {
        std::uint64_t taken = 0;
        std::uint64_t skipped = 0;
    };

    class Reader;

    void addSample(const StepSample& sample);
    /// Whether paths alone go around far more often than they take a diagonal beside this many
    /// walls. The few that do may have had another map, and do not decide the rule for the rest.
    bool isOutvoted(std::size_t walls) const;

    /// By the parity of x and y, the offset, and the number of walls beside a diagonal.
    std::array<std::array<std::array<StepCounts, 3>, kDirectionCount>, 4> tallies_{};
    /// How often a path without events took two straight steps in place of a diagonal, by the
    /// number of walls beside that.
    std::array<std::uint64_t, 2> turnsAround_{};
    /// How often one offset was opened before another in one expansion.
    std::array<std::array<std::uint32_t, kDirectionCount>, kDirectionCount> precedes_{};
    std::vector<StepSample> samples_;
    /// How many samples of each kind are kept.
    std::unordered_map<std::uint64_t, int> kinds_;
    bool hasEvents_ = false;
};

} // namespace pathscope::detail
