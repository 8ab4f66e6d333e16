#include "pathscope/analysis/detail/audit/model/rule_evidence.hpp"

#include "pathscope/analysis/detail/audit/model/path_habits.hpp"
#include "pathscope/grid/detail/editing/reshape.hpp"
#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include <algorithm>
#include <functional>
#include <limits>

namespace pathscope::detail {

namespace {

constexpr std::size_t kMostSamples = 1500;

std::size_t parityOf(Cell cell) {
    return static_cast<std::size_t>(cell.x & 1) + 2 * static_cast<std::size_t>(cell.y & 1);
}

bool allowsStep(const MovementRules& rules, Cell from, Direction direction, int wallsBeside) {
    if (rules.hex != HexLayout::None)
        return hexDistance(rules.hex, from, from + offsetOf(direction)) == 1;
    return !isDiagonal(direction) ||
           (rules.moves == Moves::Eight && wallsBeside <= static_cast<int>(rules.cornerCutting));
}

} // namespace

/// Tells which steps are those of an edge, and so say nothing of the rules.
class EdgeSet {
public:
    explicit EdgeSet(std::span<const Edge> edges) {
        for (const Edge& edge : edges)
            if (edge.from.cell && edge.to.cell) {
                keys_.push_back(keyOf(*edge.from.cell, *edge.to.cell));
                keys_.push_back(keyOf(*edge.to.cell, *edge.from.cell));
            }
        std::ranges::sort(keys_);
    }
    bool has(Cell from, Cell to) const {
        return std::ranges::binary_search(keys_, keyOf(from, to));
    }

private:
    static std::array<int, 4> keyOf(Cell from, Cell to) { return {from.x, from.y, to.x, to.y}; }
    std::vector<std::array<int, 4>> keys_;
};

/// Reads one search into the evidence.
class RuleEvidence::Reader {
public:
    Reader(RuleEvidence& evidence, const RecordedSearch& search, const SearchHistory& history,
           const Grid& grid)
        : evidence_(evidence), search_(search), history_(history), grid_(grid),
          edges_(search.options.edges),
          coordinates_(grid.data().coordinates(search.options.origin, search.options.offset)),
          firstSeen_(history.cells.size(), kNever) {
        for (const Entry& entry : history.entries)
            firstSeen_[entry.cellId] = std::min(firstSeen_[entry.cellId], entry.step);
    }

    void run(Trust trust) {
        if (trust == Trust::PathAlone) readStraightRuns();
        if (!history_.hasOpens() || trust == Trust::PathAlone) {
            readPath();
            return;
        }
        evidence_.hasEvents_ = true;
        skipsSource_ = trust == Trust::NotOddSource && areSourceStepsDear();
        const Algorithm algorithm = search_.options.algorithm;
        const bool opensAll = algorithm <= Algorithm::BreadthFirst && !history_.isTwoSided &&
                              search_.otherAlgorithm.empty();
        for (Step step = 1; step <= history_.lastStep(); ++step) {
            const Expansion& expansion = history_.expansions[step - 1];
            if (expansion.repeat > 0 || expansion.entry == kNoId) continue;
            readOpens(expansion);
            // The last steps may be cut short by the goal.
            const bool isWhole = step + (search_.claimsPath() ? 1 : 0) < history_.lastStep() ||
                                 search_.ending == Ending::NoPath;
            if (opensAll && isWhole && expansion.cell != history_.target)
                readSkips(expansion.cell, step);
        }
    }

private:
    double terrainAt(Cell cell) const { return grid_.at(coordinates_.toGrid(cell)).cost(); }

    /// Returns null for a step that no rule of movement decides.
    StepCounts* tallyFor(Cell from, Cell to) {
        const auto direction = directionOf(to - from);
        if (!direction || terrainAt(to) == 0 || edges_.has(from, to)) return nullptr;
        // With 4 moves, a jump that bends can end on a diagonal neighbor.
        if (isDiagonal(*direction) && search_.options.algorithm == Algorithm::JumpPoints &&
            search_.options.movement.moves == Moves::Four)
            return nullptr;
        const std::size_t walls = isDiagonal(*direction)
                                      ? (terrainAt({from.x, to.y}) == 0 ? 1U : 0U) +
                                            (terrainAt({to.x, from.y}) == 0 ? 1U : 0U)
                                      : 0;
        return &evidence_.tallies_[parityOf(from)][indexOf(*direction)][walls];
    }

    /// A path of nothing but corners stands for the steps between them.
    void readPath() {
        const Path& path = search_.path;
        const auto isOnMap = [&](Cell cell) { return grid_.contains(coordinates_.toGrid(cell)); };
        const bool hasOnlyRuns = search_.events.empty() && search_.world().hasSquares() &&
                                 std::ranges::all_of(path, isOnMap) &&
                                 std::ranges::adjacent_find(path, [](Cell a, Cell b) {
                                     return !isStraightRun(b - a);
                                 }) == path.end();
        Cell before;
        for (std::size_t i = 1; i < path.size(); ++i) {
            const Cell leg = path[i] - path[i - 1];
            const Cell step = hasOnlyRuns && !edges_.has(path[i - 1], path[i])
                                  ? Cell{std::clamp(leg.x, -1, 1), std::clamp(leg.y, -1, 1)}
                                  : leg;
            for (Cell cell = path[i - 1]; cell != path[i]; cell = cell + step) {
                if (StepCounts* tally = tallyFor(cell, cell + step)) ++tally->taken;
                if (hasOnlyRuns && step.x * before.x + step.y * before.y == 0 &&
                    std::abs(step.x + before.x) * std::abs(step.y + before.y) == 1)
                    ++evidence_.turnsAround_[terrainAt(cell - before + step) == 0 ? 1 : 0];
                before = step;
            }
        }
    }

    /// Whether the cheapest step from the source costs more than twice the cheapest elsewhere.
    bool areSourceStepsDear() const {
        double fromSource = std::numeric_limits<double>::infinity();
        double elsewhere = fromSource;
        for (const Entry& entry : history_.entries) {
            if (entry.parentEntry == kNoId) continue;
            double& least = entry.parentEntry == 0 ? fromSource : elsewhere;
            least = std::min(least, history_.stepCostOf(entry));
        }
        return history_.baseG == 0 && elsewhere > 0 && fromSource > 2 * elsewhere;
    }

    /// A long step may go around walls, so the cheapest straight run and the cheapest diagonal one
    /// show the prices.
    void readStraightRuns() {
        std::array<std::optional<StepSample>, 2> cheapest;
        for (const Entry& entry : history_.entries) {
            const Cell run = entry.cell - entry.parent.value_or(entry.cell);
            const int length = std::max(std::abs(run.x), std::abs(run.y));
            const bool isDiagonalRun = std::abs(run.x) == std::abs(run.y);
            if (entry.parentEntry == kNoId || length == 0 ||
                (run.x != 0 && run.y != 0 && !isDiagonalRun) || terrainAt(entry.cell) != 1)
                continue;
            const double price = history_.stepCostOf(entry) / length;
            const double error = Precision::kShare * std::abs(entry.g);
            if (std::optional<StepSample>& known = cheapest[isDiagonalRun ? 1 : 0];
                !known || price < known->cost - known->error)
                known = {*entry.parent,
                         entry.cell,
                         {},
                         false,
                         1,
                         1,
                         price,
                         error + history_.precision.slack,
                         error};
        }
        if (!cheapest[0]) return;
        evidence_.addSample(*cheapest[0]);
        if (cheapest[1] && cheapest[1]->cost <= 1.5 * cheapest[0]->cost)
            evidence_.addSample(*cheapest[1]);
    }

    bool hasRivalHeading(const Expansion& expansion) const {
        const Entry& best = history_.entries[expansion.entry];
        int tried = 0;
        for (EntryId id = history_.cells[expansion.cellId].latest; id != kNoId && ++tried < 32;
             id = history_.entries[id].previous)
            if (id != expansion.entry && id < expansion.firstEntry &&
                history_.precision.isEqual(history_.entries[id].g, best.g))
                return true;
        return false;
    }

    void readOpens(const Expansion& expansion) {
        const Entry& from = history_.entries[expansion.entry];
        unsigned earlier = 0;
        for (EntryId id = expansion.firstEntry; id < expansion.endEntry; ++id) {
            const Entry& entry = history_.entries[id];
            StepCounts* tally =
                entry.parent == from.cell ? tallyFor(from.cell, entry.cell) : nullptr;
            if (tally == nullptr) continue;
            ++tally->taken;
            const unsigned direction =
                indexOf(directionOf(entry.cell - from.cell).value_or(Direction::N));
            for (unsigned other = 0; other < kDirectionCount; ++other)
                evidence_.precedes_[other][direction] += earlier >> other & 1U;
            earlier |= 1U << direction;
            const double error = Precision::kShare * std::abs(entry.g);
            // In a search from both ends, a step's direction and a second entry's side are not
            // known.
            const bool isSure =
                !history_.isTwoSided ||
                (from.previous == kNoId && history_.cells[from.cellId].entries == 1 &&
                 terrainAt(from.cell) == terrainAt(entry.cell));
            if (terrainAt(from.cell) > 0 && isSure && !(skipsSource_ && expansion.entry == 0))
                evidence_.addSample({from.cell, entry.cell, from.parent, hasRivalHeading(expansion),
                                     terrainAt(from.cell), terrainAt(entry.cell), entry.g - from.g,
                                     error + history_.precision.slack, error});
        }
    }

    void readSkips(Cell cell, Step step) {
        for (const Cell offset : kOffsets) {
            const CellId id = history_.find(cell + offset);
            if (id != kNoId && firstSeen_[id] <= step) continue;
            if (StepCounts* tally = tallyFor(cell, cell + offset)) ++tally->skipped;
        }
    }

    RuleEvidence& evidence_;
    const RecordedSearch& search_;
    const SearchHistory& history_;
    const Grid& grid_;
    EdgeSet edges_;
    Coordinates coordinates_;
    std::vector<Step> firstSeen_;
    bool skipsSource_ = false;
};

void RuleEvidence::add(const RecordedSearch& search, const SearchHistory& history, const Grid& grid,
                       Trust trust) {
    if (grid.graph() != nullptr) return;
    const int size = search.options.agentSize;
    const Grid forAgent = size > 1 ? gridForAgent(grid, size) : Grid();
    Reader(*this, search, history, size > 1 ? forAgent : grid).run(trust);
}

void RuleEvidence::addSample(const StepSample& sample) {
    // A few samples of each kind of step are enough, and the earliest have the least rounding
    // error.
    const Cell step = sample.to - sample.from;
    const Cell before = sample.from - sample.before.value_or(sample.from);
    const int shape = (step.x != 0 && step.y != 0 ? 1 : 0) + (before == step ? 2 : 0) +
                      (sample.before ? 4 : 0) + (sample.isHeadingUnknown ? 8 : 0);
    const std::uint64_t kind =
        std::hash<double>()(sample.terrainLeft * 7919 + sample.terrainEntered) * 16 +
        static_cast<std::uint64_t>(shape);
    constexpr int kMostOfAKind = 6;
    if (samples_.size() < kMostSamples && ++kinds_[kind] <= kMostOfAKind)
        samples_.push_back(sample);
}

bool RuleEvidence::isOutvoted(std::size_t walls) const {
    if (hasEvents_) return false;
    std::uint64_t taken = 0;
    for (const auto& ofParity : tallies_)
        for (const Direction direction : kDirections)
            if (isDiagonal(direction)) taken += ofParity[indexOf(direction)][walls].taken;
    return 5 * taken <= turnsAround_[std::min<std::size_t>(walls, 1)];
}

RuleEvidence::Misfit RuleEvidence::neighborMisfit(const MovementRules& rules) const {
    const std::array outvoted = {isOutvoted(0), isOutvoted(1), isOutvoted(2)};
    Misfit misfit;
    for (int parity = 0; parity < 4; ++parity)
        for (const Direction direction : kDirections)
            for (int walls = 0; walls < 3; ++walls) {
                const StepCounts& tally =
                    tallies_[static_cast<std::size_t>(parity)][indexOf(direction)]
                            [static_cast<std::size_t>(walls)];
                if (allowsStep(rules, {parity % 2, parity / 2}, direction, walls))
                    misfit.skipped += tally.skipped;
                else if (!isDiagonal(direction) || rules.hex != HexLayout::None ||
                         !outvoted[static_cast<std::size_t>(walls)])
                    misfit.forbidden += tally.taken;
            }
    return misfit;
}

bool RuleEvidence::showsDiagonalCost() const {
    return hasEvents_ || std::ranges::any_of(samples_, [](const StepSample& sample) {
               return sample.from.x != sample.to.x && sample.from.y != sample.to.y;
           });
}

bool RuleEvidence::hasTaken(Cell offset) const {
    const auto direction = directionOf(offset);
    return direction && std::ranges::any_of(tallies_, [&](const auto& ofParity) {
               return std::ranges::any_of(ofParity[indexOf(*direction)],
                                          [](const StepCounts& tally) { return tally.taken > 0; });
           });
}

std::array<Cell, kDirectionCount> RuleEvidence::offsetOrder() const {
    std::vector<std::size_t> waiting{0, 1, 2, 3, 4, 5, 6, 7};
    std::array<Cell, kDirectionCount> order{};
    for (Cell& offset : order) {
        const auto first = std::ranges::min_element(waiting, {}, [&](std::size_t direction) {
            std::uint64_t ahead = 0;
            for (const std::size_t other : waiting) ahead += precedes_[other][direction];
            return ahead;
        });
        offset = kOffsets[*first];
        waiting.erase(first);
    }
    return order;
}

} // namespace pathscope::detail
