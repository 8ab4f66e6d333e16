#include "support/faulty_search.hpp"

#include "pathscope/grid/detail/editing/reshape.hpp"
#include "pathscope/grid/detail/worlds/distance.hpp"
#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/search/smoothing.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"
#include "support/random_scene.hpp"
#include "support/testing.hpp"
#include <cmath>
#include <map>
#include <set>

namespace pathscope::test {

namespace {

using OpenListHabit = SearchHabits::OpenList;
using PathForm = SearchHabits::PathForm;

class GameSearch {
public:
    GameSearch(const Scene& scene, std::optional<Cause> bug, const SearchHabits& habits)
        : scene_(scene), bug_(bug), habits_(habits), dice_(habits.ties), map_(believedMap()) {}

    std::string run(Cell start, Cell goal) {
        record_ = {};
        record_.grid = std::make_shared<Grid>(scene_.grid);
        record_.options = scene_.options;
        if (habits_.declaresNothing) forgetRules();
        record_.start = user(start);
        record_.goal = user(goal);
        source_ = habits_.fromGoal ? goal : start;
        target_ = habits_.fromGoal ? start : goal;
        for (const auto& [key, state] : std::exchange(states_, {}))
            if (has(Cause::StaleState) && state.isClosed) stale_.insert(key);
        open_.clear();
        push(map_->space->nodeAt(source_), std::nullopt, 0);
        const std::optional<NodeId> end = search();
        if (!has(Cause::NeverEnded) && !open_.empty() && !end && record_.expansions >= kMostSteps)
            return traceText(record_);
        if (!has(Cause::NeverEnded)) record_.end(end ? writtenPath(*end) : Path{}, "");
        return traceText(record_);
    }

private:
    static constexpr std::uint64_t kMostSteps = 1500;

    struct State {
        float g = 0;
        float h = 0;
        std::optional<NodeId> parent;
        bool isClosed = false;
    };
    struct Waiting {
        NodeId node;
        float g;
        float key;
        std::optional<NodeId> parent;
    };

    bool has(Cause bug) const { return bug_ == bug; }
    Cell user(Cell cell) const { return scene_.coordinates().toUser(cell); }
    Cell cellOf(NodeId node) const { return map_->space->cellOf(node); }
    double printed(double value) const {
        return parseNumber(formatDigits(value, habits_.digits)).value_or(value);
    }
    NodeId keyOf(NodeId node) const {
        return habits_.statesHaveHeadings ? node : map_->space->withoutHeading(node);
    }

    void forgetRules() {
        record_.options.movement = {};
        record_.declared = {};
    }

    std::shared_ptr<const Prepared> believedMap() const {
        SearchOptions options = worldOf(scene_.options);
        if (has(Cause::CutsCorners)) options.movement.cornerCutting = CornerCutting::Always;
        if (has(Cause::DiagonalAsStraight)) options.movement.diagonal = options.movement.straight;
        const Grid& real = scene_.grid;
        if (real.graph() != nullptr) return valueOf(prepare(real, options));
        return valueOf(prepare(
            makeGrid(real.width(), real.height(),
                     [&](Cell cell) {
                         if (has(Cause::SwappedAxes)) return real.at({cell.y, cell.x});
                         if (has(Cause::FlippedY))
                             return real.at({cell.x, real.height() - 1 - cell.y});
                         return (has(Cause::TerrainIgnored) || has(Cause::TerrainOnWholeG)) &&
                                        real.isFree(cell)
                                    ? Terrain{}
                                    : real.at(cell);
                     }),
            options));
    }

    /// Cells are in the user's coordinates.
    double distance(Cell from, Cell to) const {
        const MovementRules& rules = scene_.options.movement;
        if (const Graph* graph = scene_.grid.graph())
            return lengthOf(graph->nodeAt(from).at - graph->nodeAt(to).at,
                            has(Cause::HFormula) ? Metric::Manhattan : Metric::Euclidean);
        const double dx = has(Cause::HNoAbs) ? from.x - to.x : std::abs(from.x - to.x);
        const double dy = has(Cause::HNoAbs) ? from.y - to.y : std::abs(from.y - to.y);
        if (has(Cause::HRounded)) return std::floor(rules.straight * std::hypot(dx, dy));
        if (rules.hex != HexLayout::None && !has(Cause::HFormula))
            return rules.straight * hexDistance(rules.hex, from, to);
        if (has(Cause::HFormula) || rules.moves == Moves::Four) return rules.straight * (dx + dy);
        return rules.straight * std::max(dx, dy) +
               (rules.diagonal - rules.straight) * std::min(dx, dy);
    }

    float estimate(NodeId node, std::optional<NodeId> parent) const {
        const Cell from = user(cellOf(has(Cause::HOfParent) ? parent.value_or(node) : node));
        const Cell to = user(has(Cause::HToStart) ? source_ : target_);
        const double weight = has(Cause::HScale) ? 2.5 : habits_.weight * scene_.options.weight;
        return static_cast<float>(weight *
                                  distance(from, has(Cause::HSwappedAxes) ? Cell{to.y, to.x} : to));
    }

    void push(NodeId node, std::optional<NodeId> parent, float g) {
        const auto [place, isNew] = states_.try_emplace(keyOf(node));
        State& state = place->second;
        const float h = estimate(node, parent) + (has(Cause::HAccumulates) ? state.h : 0);
        if (!isNew && has(Cause::ParentNotUpdated)) parent = state.parent;
        if (isNew || g < state.g || habits_.openList != OpenListHabit::PushesEveryNeighbor)
            state = {g, h, parent, false};
        float key = has(Cause::OrderByH) ? h : g + (has(Cause::OrderByG) ? 0 : h);
        if (has(Cause::OrderInverted)) key = -key;
        const auto waiting = std::ranges::find_if(
            open_, [&](const Waiting& entry) { return keyOf(entry.node) == keyOf(node); });
        if (waiting != open_.end() && habits_.openList == OpenListHabit::Updates)
            *waiting = {node, g, has(Cause::HeapNotUpdated) ? waiting->key : key, parent};
        else
            open_.push_back({node, g, key, parent});
        if (parent || habits_.logsStart)
            record_.add({RecordedEvent::Kind::Open, user(cellOf(node)),
                         parent ? std::optional(user(cellOf(*parent))) : std::nullopt, printed(g),
                         printed(h)});
    }

    bool isEnd(Cell cell) const {
        if (has(Cause::GoalTestOneAxis)) return cell.x == target_.x || cell.y == target_.y;
        return cell == target_ || (habits_.pathForm == PathForm::BesideGoal &&
                                   map_->ground->judge(map_->ground->nodeAt(cell), target_));
    }

    std::optional<NodeId> search() {
        while (!open_.empty() && record_.expansions < kMostSteps) {
            std::ranges::rotate(open_, open_.begin() + dice_.below(static_cast<int>(open_.size())));
            const auto best = std::ranges::min_element(open_, {}, &Waiting::key);
            const Waiting taken = *best;
            open_.erase(best);
            const bool isStale = std::exchange(states_[keyOf(taken.node)].isClosed, true) &&
                                 !has(Cause::ClosedSetBroken);
            const bool logsStale = habits_.openList == OpenListHabit::LogsStaleEntries ||
                                   habits_.openList == OpenListHabit::ExpandsStaleEntries;
            if (isStale ? logsStale : cellOf(taken.node) != target_ || habits_.logsGoal)
                record_.add({RecordedEvent::Kind::Expand, user(cellOf(taken.node))});
            if (isEnd(cellOf(taken.node))) return taken.node;
            if (isStale && habits_.openList != OpenListHabit::ExpandsStaleEntries) continue;
            if (const auto seen = expand(taken)) return seen;
        }
        return std::nullopt;
    }

    bool overlooks(const Arc& arc) const {
        const Cell cell = cellOf(arc.node);
        return (has(Cause::BoundsOffByOne) &&
                (cell.x == scene_.grid.width() - 1 || cell.y == scene_.grid.height() - 1)) ||
               (has(Cause::MissingDirection) && arc.heading == missingHeading()) ||
               stale_.contains(keyOf(arc.node));
    }

    Direction missingHeading() const {
        return scene_.options.movement.hex == HexLayout::None ? Direction::W : Direction::SW;
    }

    bool updates(NodeId node, float g) {
        const auto known = states_.find(keyOf(node));
        if (known == states_.end()) return true;
        if (known->second.isClosed) return has(Cause::ClosedSetBroken);
        return has(Cause::AlwaysOverwrites) ||
               habits_.openList == OpenListHabit::PushesEveryNeighbor ||
               (g < known->second.g && !has(Cause::NeverImproves));
    }

    /// Returns the goal, if the search stops on seeing it.
    std::optional<NodeId> expand(const Waiting& taken) {
        ArcBuffer buffer;
        const Space& space = *map_->space;
        for (const Arc& arc : habits_.fromGoal&& space.layers() == 1
                                  ? space.edgesInto(taken.node, buffer)
                                  : space.edgesFrom(taken.node, buffer)) {
            float g = taken.g + static_cast<float>(map_->scale.toCost(arc.cost));
            if (has(Cause::TerrainOnWholeG))
                g *= static_cast<float>(scene_.grid.at(cellOf(arc.node)).cost());
            if (overlooks(arc) || !updates(arc.node, g)) continue;
            push(arc.node, taken.node, g);
            if (has(Cause::StopsOnSight) && cellOf(arc.node) == target_) return arc.node;
        }
        return std::nullopt;
    }

    Path writtenPath(NodeId end) {
        Path path;
        for (std::optional<NodeId> node = end; node && path.size() <= states_.size();
             node = states_[keyOf(*node)].parent)
            path.push_back(cellOf(*node));
        if (!habits_.fromGoal) std::ranges::reverse(path);
        if (habits_.pathForm == PathForm::Reversed) std::ranges::reverse(path);
        if (habits_.pathForm == PathForm::WithoutStart && path.size() > 1) path.erase(path.begin());
        if (habits_.pathForm == PathForm::Smoothed) path = smoothPath(PreparedMap(map_), path);
        const Path whole = path;
        const auto headingAt = [&](std::size_t i) {
            return headingBetween(scene_.grid.data(), scene_.options, whole[i], whole[i + 1]);
        };
        for (std::size_t i = whole.size() - 1; habits_.pathForm == PathForm::Corners && i-- > 1;)
            if (headingAt(i) && headingAt(i) == headingAt(i - 1))
                path.erase(path.begin() + static_cast<std::ptrdiff_t>(i));
        for (Cell& cell : path) cell = user(cell);
        return path;
    }

    const Scene& scene_;
    std::optional<Cause> bug_;
    SearchHabits habits_;
    Dice dice_;
    std::shared_ptr<const Prepared> map_;
    RecordedSearch record_;
    Cell source_;
    Cell target_;
    std::map<NodeId, State> states_;
    std::set<NodeId> stale_;
    std::vector<Waiting> open_;
};

} // namespace

std::string traceOfGameSearch(const Scene& scene, std::optional<Cause> bug,
                              const SearchHabits& habits) {
    GameSearch search(scene, bug, habits);
    const std::string before = bug == Cause::StaleState ? search.run(scene.goal, scene.start) : "";
    return before + search.run(scene.start, scene.goal);
}

} // namespace pathscope::test
