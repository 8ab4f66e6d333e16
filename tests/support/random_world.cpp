#include "support/random_world.hpp"

#include "support/testing.hpp"
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

namespace pathscope::test {

namespace {

/// Which of its neighbors `to` is for `from`, as a number that is the same for one direction
/// everywhere. It is -1 for any other cell.
int directionNumber(const Scene& scene, Cell from, Cell to) {
    const MovementRules& rules = scene.options.movement;
    const Cell a = scene.coordinates().toUser(from);
    const Cell b = scene.coordinates().toUser(to);
    Cell step = b - a;
    if (scene.grid.graph() != nullptr || std::max(std::abs(step.x), std::abs(step.y)) != 1)
        return -1;
    if (rules.hex == HexLayout::None)
        return rules.moves == Moves::Four && step.x != 0 && step.y != 0 ? -1
                                                                        : 10 * step.x + step.y + 50;
    if (rules.hex == HexLayout::Axial) return step.x == step.y ? -1 : 10 * step.x + step.y + 50;
    // Positions along a row or column, counted in half cells.
    const bool inRows = rules.hex == HexLayout::OddR || rules.hex == HexLayout::EvenR;
    const bool shiftsOdd = rules.hex == HexLayout::OddR || rules.hex == HexLayout::OddQ;
    const auto along = [&](Cell cell) {
        return 2 * (inRows ? cell.x : cell.y) +
               (((inRows ? cell.y : cell.x) % 2 != 0) == shiftsOdd ? 1 : 0);
    };
    step = {along(b) - along(a), inRows ? step.y : step.x};
    return std::abs(step.x) == (step.y == 0 ? 2 : 1) ? 10 * step.x + step.y + 50 : -1;
}

double graphStep(const Graph& graph, Cell from, Cell to) {
    for (const GraphEdge& edge : graph.edges()) {
        if (Graph::cellOf(edge.from) != from || Graph::cellOf(edge.to) != to) continue;
        const GraphPoint offset = graph.nodeAt(to).at - graph.nodeAt(from).at;
        return edge.cost.value_or(std::hypot(offset.x, offset.y, offset.z));
    }
    return kUnreachable;
}

double worldStep(const Scene& scene, Cell from, Cell to) {
    const Grid& grid = scene.grid;
    if (!grid.isFree(from) || !grid.isFree(to)) return kUnreachable;
    const World names = scene.world();
    // Of two edges with the same ends, the later one counts.
    std::optional<double> given;
    for (const Edge& edge : scene.options.edges)
        if (edge.from == names.placeOf(from) && edge.to == names.placeOf(to))
            given = edge.cost.value_or(kUnreachable);
    if (given) return *given;
    if (grid.graph() != nullptr) return graphStep(*grid.graph(), from, to);

    const MovementRules& rules = scene.options.movement;
    const bool isHex = rules.hex != HexLayout::None;
    if (directionNumber(scene, from, to) < 0 ||
        (!isHex && referenceStep(scene, from, to) == kUnreachable))
        return kUnreachable;
    const double step = isHex || from.x == to.x || from.y == to.y ? rules.straight : rules.diagonal;
    const double left = grid.at(from).cost();
    const double entered = grid.at(to).cost();
    return std::array{step * entered, step * left, step * (left + entered) / 2,
                      step + entered - 1}[static_cast<std::size_t>(rules.terrainRule)];
}

double turnCost(const Scene& scene, int before, int after) {
    return before >= 0 && after >= 0 && before != after ? scene.options.movement.turnCost : 0;
}

Scene randomGraphScene(Dice& dice, int largestSide) {
    std::vector<GraphNode> nodes(static_cast<std::size_t>(2 + dice.below(4 * largestSide)));
    const int count = static_cast<int>(nodes.size());
    const int depth = dice.pick({1, 5});
    for (std::size_t index = 0; index < nodes.size(); ++index)
        nodes[index] = {concat(index % 3 == 0 ? "gate " : "", index),
                        {dice.below(40) / 4.0, dice.below(10) - 5.0, 1.0 * dice.below(depth)},
                        {},
                        index % 3 != 0};
    std::vector<GraphEdge> edges;
    const bool hasCosts = dice.below(2) == 0;
    for (int left = count * dice.pick({1, 2, 3}); left > 0; --left) {
        const auto from = static_cast<std::uint32_t>(dice.below(count));
        const auto to = static_cast<std::uint32_t>(dice.below(count));
        edges.push_back({from, to,
                         hasCosts && dice.below(3) == 0
                             ? std::optional(dice.pick({0.0, 0.5, 3.0, 40.0}))
                             : std::nullopt});
        if (dice.below(4) > 0) edges.push_back({to, from});
    }
    Scene scene;
    scene.grid = Grid::fromGraph(valueOf(Graph::make(std::move(nodes), std::move(edges))));
    scene.start = {dice.below(count), 0};
    scene.goal = {dice.below(count), 0};
    return scene;
}

void addRandomEdges(Dice& dice, Scene& scene) {
    const Grid& grid = scene.grid;
    const auto anyCell = [&] { return Cell{dice.below(grid.width()), dice.below(grid.height())}; };
    for (int left = dice.pick({0, 0, 2, 30}); left > 0; --left) {
        const Cell from = anyCell();
        const bool isNear = grid.graph() == nullptr && dice.below(8) > 0;
        const Cell to =
            isNear ? cellsAround(from)[static_cast<std::size_t>(dice.below(8))] : anyCell();
        if (from == to || !grid.isFree(from) || !grid.isFree(to)) continue;
        const bool blocks = grid.graph() != nullptr
                                ? graphStep(*grid.graph(), from, to) != kUnreachable
                                : isNear && dice.below(4) > 0;
        scene.options.edges.push_back(
            {scene.world().placeOf(from), scene.world().placeOf(to),
             blocks ? std::nullopt : std::optional(dice.pick({0.0, 0.25, 5.0, 300.0}))});
    }
}

} // namespace

Scene randomWorld(Dice& dice, int largestSide) {
    const bool isGraph = dice.below(4) == 0;
    Scene scene = isGraph ? randomGraphScene(dice, largestSide) : randomScene(dice, largestSide);
    if (!isGraph) {
        MovementRules& rules = scene.options.movement;
        rules.hex = static_cast<HexLayout>(dice.below(2) == 0 ? 0 : dice.below(6));
        rules.terrainRule = static_cast<TerrainRule>(dice.below(rules.straight < 1 ? 3 : 4));
        rules.turnCost = dice.pick({0.0, 0.0, 0.5, 15.0});
        scene.options.origin = dice.pick({Origin::TopLeft, Origin::BottomLeft});
        scene.offset = dice.pick({Cell{}, Cell{}, Cell{-3, 5}, Cell{2, -7}});
    }
    addRandomEdges(dice, scene);
    scene.options = scene.onMap(scene.options);
    return scene;
}

double worldPathCost(const Scene& scene, const Path& path) {
    double cost = 0;
    int heading = -1;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const int before = std::exchange(heading, directionNumber(scene, path[i - 1], path[i]));
        cost += worldStep(scene, path[i - 1], path[i]) + turnCost(scene, before, heading);
    }
    return cost;
}

double worldShortestCost(const Scene& scene, Cell start, Cell goal) {
    using State = std::tuple<int, int, int>;
    std::set<std::pair<double, State>> queue{{0, {start.x, start.y, -1}}};
    std::set<State> done;
    std::map<std::pair<int, int>, std::vector<std::pair<Cell, double>>> steps;
    while (!queue.empty()) {
        const auto [cost, state] = queue.extract(queue.begin()).value();
        const auto [x, y, heading] = state;
        if (Cell{x, y} == goal) return cost;
        if (!done.insert(state).second) continue;
        const auto [known, isNew] = steps.try_emplace({x, y});
        if (isNew)
            for (const Cell next : cellsOf(scene.grid))
                if (const double step = worldStep(scene, {x, y}, next); step != kUnreachable)
                    known->second.emplace_back(next, step);
        for (const auto& [next, step] : known->second) {
            const int onward =
                scene.options.movement.turnCost > 0 ? directionNumber(scene, {x, y}, next) : -1;
            queue.emplace(cost + step + turnCost(scene, heading, onward),
                          State{next.x, next.y, onward});
        }
    }
    return kUnreachable;
}

} // namespace pathscope::test
