#pragma once

#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include "pathscope/search/detail/expanders/opener.hpp"
#include "pathscope/search/detail/spaces/hex_space.hpp"
#include <algorithm>
#include <array>
#include <bit>

namespace pathscope::detail {

/// The six steps of a hex, as offsets into the search's tables.
class HexSteps {
public:
    struct Step {
        std::ptrdiff_t distance = 0;
        Cell onGrid;
        Cell axial;
    };
    using Steps = std::array<Step, kAxialSteps.size()>;

    explicit HexSteps(const SearchState& state)
        : space_(static_cast<const HexSpace&>(*state.map->space)),
          geometry_{state.map->options.movement.hex, state.map->coordinates()},
          goal_(geometry_.axialOf(state.goal)),
          width_(static_cast<std::uint32_t>(state.map->grid->width())),
          size_(state.map->grid->size()), freeNeighbors_(state.map->grid->freeNeighbors().data()) {

        for (std::size_t parity = 0; parity < steps_.size(); ++parity) {
            const Cell cell{static_cast<int>(parity), static_cast<int>(parity)};
            std::ranges::transform(
                space_.movesFrom(cell), steps_[parity].begin(), [&](HexSpace::Move move) {
                    const Cell offset = offsetOf(move.onGrid);
                    return Step{offset.y * static_cast<std::ptrdiff_t>(width_) + offset.x, offset,
                                geometry_.axialOf(cell + offset) - geometry_.axialOf(cell)};
                });
        }
    }

    Cell cellOf(PackedCell key) const {
        const auto index = static_cast<std::uint32_t>(key);
        return {static_cast<int>(index % width_), static_cast<int>(index / width_)};
    }
    /// The offset from the goal, in axial coordinates.
    Cell fromGoal(Cell cell) const { return geometry_.axialOf(cell) - goal_; }
    const Steps& from(Cell cell) const {
        return steps_[static_cast<unsigned>(isFlatTopped(geometry_.layout) ? cell.x : cell.y) % 2];
    }

    /// Returns a bit for each legal step that passes test(position, node), which returns 0 or 1.
    template <class Test> unsigned select(PackedCell key, Cell cell, const Test& test) const {
        const Steps& steps = from(cell);
        const std::size_t node = indexOf(nodeOf(key));
        const unsigned legal = space_.legalMoves(cell, freeNeighbors_[node]);
        unsigned set = 0;
        // Away from the first and last rows, every step lands inside the tables, legal or not.
        if (node > width_ && node + width_ + 1 < size_) [[likely]] {
            for (std::size_t i = steps.size(); i-- > 0;) set += set + test(i, after(key, steps[i]));
            return set & legal;
        }
        for (std::size_t i = 0; i < steps.size(); ++i)
            if ((legal >> i & 1U) != 0) set |= test(i, after(key, steps[i])) << i;
        return set;
    }

    static std::size_t after(PackedCell key, const Step& step) {
        return static_cast<std::size_t>(static_cast<std::ptrdiff_t>(key) + step.distance);
    }

private:
    const HexSpace& space_;
    HexGeometry geometry_;
    Cell goal_;
    std::uint32_t width_;
    std::size_t size_;
    const DirectionSet* freeNeighbors_;
    /// For the even and the odd rows, or columns.
    std::array<Steps, 2> steps_{};
};

/// Examines a hex's neighbors, for any heuristic. Without kAnyRule the terrain rule is Entered.
template <bool kAnyRule> class HexExpander {
public:
    explicit HexExpander(SearchState& state)
        : map_(*state.map), estimator_(state.estimator), opener_(state), steps_(state),
          terrain_(map_.grid->cells().data()),
          straight_(static_cast<double>(map_.scale.straight())), weight_(map_.options.weight),
          countsSteps_(map_.options.chosenHeuristic() == Heuristic::Hex) {}

    template <class Open, class Listener>
    void expand(const NodeView& nodes, PackedCell key, std::uint64_t* /*slot*/, Node node,
                Open& open, Listener& listener) const {
        const Cell cell = steps_.cellOf(key);
        const HexSteps::Steps& steps = steps_.from(cell);
        const Cell fromGoal = steps_.fromGoal(cell);
        const Terrain left = terrain_[indexOf(nodeOf(key))];
        const TerrainRule rule =
            kAnyRule ? map_.options.movement.terrainRule : TerrainRule::Entered;
        std::array<Fixed, kAxialSteps.size()> offered{};
        const auto isImproved = [&](std::size_t i, std::size_t next) {
            offered[i] = node.g() + (map_.scale.step(Direction::E, rule, left, terrain_[next]));
            return NodeOpener::improves(nodes, next, offered[i]);
        };
        for (unsigned set = steps_.select(key, cell, isImproved); set != 0; set &= set - 1) {
            const auto i = static_cast<std::size_t>(std::countr_zero(set));
            const std::size_t next = HexSteps::after(key, steps[i]);
            if (opener_.isFinal(nodes, next)) continue;
            const Cell neighbor = cell + steps[i].onGrid;
            const Fixed g = offered[i];
            const Fixed h =
                countsSteps_
                    ? roundToFixed(weight_ * (straight_ * axialDistance(fromGoal + steps[i].axial)))
                    : estimator_(neighbor);
            opener_.store(nodes, next, key, g);
            open.push(keyOf(nodeNumbered(next)), neighbor, g, g + h);
            listener.open(keyOf(nodeNumbered(next)), g, h, key, g + h);
        }
    }

private:
    const Prepared& map_;
    const Estimator& estimator_;
    NodeOpener opener_;
    HexSteps steps_;
    const Terrain* terrain_;
    double straight_;
    double weight_;
    bool countsSteps_;
};

/// Examines a hex's neighbors for a LevelQueue. On uniform ground, with H at zero or at the
/// unweighted hex distance, a step raises F by 0, 1 or 2 steps, and never improves a closed cell.
class HexLevelExpander {
public:
    static constexpr std::size_t kLanes = 3;

    explicit HexLevelExpander(SearchState& state)
        : opener_(state), steps_(state), straight_(state.map->scale.straight()),
          weight_(state.map->options.chosenHeuristic() == Heuristic::Hex ? 1 : 0) {}

    template <class Listener>
    void expand(const NodeView& nodes, PackedCell key, std::uint64_t* /*slot*/, Node node,
                LevelQueue& open, Listener& listener) const {
        const Cell cell = steps_.cellOf(key);
        const HexSteps::Steps& steps = steps_.from(cell);
        const Cell fromGoal = steps_.fromGoal(cell);
        const int stepsLeft = weight_ * axialDistance(fromGoal);
        const Fixed g = node.g() + straight_;
        const auto isImproved = [&](std::size_t /*i*/, std::size_t next) {
            return NodeOpener::improves(nodes, next, g);
        };
        for (unsigned set = steps_.select(key, cell, isImproved); set != 0; set &= set - 1) {
            const HexSteps::Step& step = steps[static_cast<std::size_t>(std::countr_zero(set))];
            const PackedCell next = keyOf(nodeNumbered(HexSteps::after(key, step)));
            const int onward = weight_ * axialDistance(fromGoal + step.axial);
            const auto rise = static_cast<std::size_t>(1 + onward - stepsLeft);
            opener_.store(nodes, indexOf(nodeOf(next)), key, g);
            open.push(kLaneOfRise[rise], open.entryFor(next) + (LevelQueue::Entry{rise} << 32U));
            listener.open(next, g, straight_ * onward, key, g + straight_ * onward);
        }
    }

private:
    static constexpr std::array<std::size_t, kLanes> kLaneOfRise = {0, 2, 1};

    NodeOpener opener_;
    HexSteps steps_;
    Fixed straight_;
    int weight_;
};

} // namespace pathscope::detail
