#include "support/reference.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace pathscope::test {

namespace {

std::pair<int, int> keyOf(Cell cell) { return {cell.x, cell.y}; }

bool clearlyLess(double a, double b) { return a < b - 1e-9 * std::max(1.0, std::abs(a)); }

struct ListEntry {
    Cell cell;
    double g;
};

/// `open` is in the order of addition.
std::size_t bestEntry(const Scene& scene, const std::vector<ListEntry>& open) {
    const TieRule ties = scene.options.ties;
    const auto f = [&](const ListEntry& entry) {
        return entry.g + scene.options.weight * referenceEstimate(scene, entry.cell);
    };
    const auto rank = [&](const ListEntry& entry) -> double {
        const Cell along = scene.goal - scene.start;
        const Cell out = entry.cell - scene.start;
        if (ties == TieRule::Straight) return std::abs(along.x * out.y - along.y * out.x);
        if (ties == TieRule::HighG) return -entry.g;
        return ties == TieRule::LowG ? entry.g : 0;
    };
    std::size_t best = 0;
    for (std::size_t i = 1; i < open.size(); ++i) {
        const bool winsTie =
            ties != TieRule::Oldest && !clearlyLess(rank(open[best]), rank(open[i]));
        if (clearlyLess(f(open[i]), f(open[best])) ||
            (!clearlyLess(f(open[best]), f(open[i])) && winsTie))
            best = i;
    }
    return best;
}

} // namespace

std::vector<Cell> cellsOf(const Grid& grid) {
    std::vector<Cell> cells;
    for (int y = 0; y < grid.height(); ++y)
        for (int x = 0; x < grid.width(); ++x) cells.push_back({x, y});
    return cells;
}

std::vector<Cell> cellsAround(Cell cell) {
    std::vector<Cell> cells = {{0, -1}, {1, 0}, {0, 1},  {-1, 0},
                               {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    for (Cell& neighbor : cells) neighbor = neighbor + cell;
    return cells;
}

double referenceStep(const Scene& scene, Cell from, Cell to) {
    const MovementRules& rules = scene.options.movement;
    const Grid& grid = scene.grid;
    const int dx = std::abs(to.x - from.x);
    const int dy = std::abs(to.y - from.y);
    if (std::max(dx, dy) != 1 || !grid.isFree(from) || !grid.isFree(to)) return kUnreachable;
    if (dx + dy == 1) return rules.straight * grid.at(to).cost();
    const bool first = grid.isFree({from.x, to.y});
    const bool second = grid.isFree({to.x, from.y});
    if (rules.moves == Moves::Four ||
        (rules.cornerCutting == CornerCutting::Never && !(first && second)) ||
        (rules.cornerCutting == CornerCutting::OneWall && !first && !second))
        return kUnreachable;
    return rules.diagonal * grid.at(to).cost();
}

double referencePathCost(const Scene& scene, const Path& path) {
    double cost = 0;
    for (std::size_t i = 1; i < path.size(); ++i)
        cost += referenceStep(scene, path[i - 1], path[i]);
    return cost;
}

double referenceEstimate(const Scene& scene, Cell cell) {
    const double s = scene.options.movement.straight;
    const double lo = std::min(std::abs(cell.x - scene.goal.x), std::abs(cell.y - scene.goal.y));
    const double hi = std::max(std::abs(cell.x - scene.goal.x), std::abs(cell.y - scene.goal.y));
    switch (scene.options.chosenHeuristic()) {
    case Heuristic::Octile: return s * (hi - lo) + scene.options.movement.diagonal * lo;
    case Heuristic::Manhattan: return s * (lo + hi);
    case Heuristic::Chebyshev: return s * hi;
    case Heuristic::Euclidean: return s * std::hypot(lo, hi);
    case Heuristic::EuclideanSquared: return s * (lo * lo + hi * hi);
    default: return 0;
    }
}

ReferenceDistances::ReferenceDistances(const Scene& scene, Cell target) {
    std::set<std::pair<double, std::pair<int, int>>> queue{{0, keyOf(target)}};
    while (!queue.empty()) {
        const auto [cost, key] = queue.extract(queue.begin()).value();
        if (!costs_.emplace(key, cost).second) continue;
        const Cell cell{key.first, key.second};
        for (const Cell neighbor : cellsAround(cell))
            if (const double step = referenceStep(scene, neighbor, cell); step != kUnreachable)
                queue.emplace(cost + step, keyOf(neighbor));
    }
}

double ReferenceDistances::from(Cell cell) const {
    const auto found = costs_.find(keyOf(cell));
    if (found == costs_.end()) return kUnreachable;
    return found->second;
}

Path referenceOrder(const Scene& scene) {
    std::vector<ListEntry> open{{scene.start, 0}};
    std::map<std::pair<int, int>, double> known{{keyOf(scene.start), 0}};
    Path order;
    while (!open.empty() &&
           !(scene.options.stop == StopRule::Opened && known.contains(keyOf(scene.goal)))) {
        const auto best = open.begin() + static_cast<std::ptrdiff_t>(bestEntry(scene, open));
        const ListEntry current = *best;
        open.erase(best);
        order.push_back(current.cell);
        if (current.cell == scene.goal) break;
        for (const Direction direction : scene.options.neighbors) {
            const Cell next = cellsAround(current.cell)[static_cast<std::size_t>(direction)];
            const double g = current.g + referenceStep(scene, current.cell, next);
            const bool seen = known.contains(keyOf(next));
            if (g == kUnreachable || (seen && !clearlyLess(g, known[keyOf(next)]))) continue;
            const bool wasOpen =
                std::erase_if(open, [&](const ListEntry& entry) { return entry.cell == next; }) > 0;
            if (seen && !wasOpen && !scene.options.reopen) continue;
            known[keyOf(next)] = g;
            open.push_back({next, g});
        }
    }
    return order;
}

} // namespace pathscope::test
