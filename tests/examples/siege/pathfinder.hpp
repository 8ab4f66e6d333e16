#pragma once

// A* as games write it: a binary heap, flat arrays and eight moves at 10 and 14. The benchmark
// measures the recorder on this search too.

#include "pathscope/grid/cell.hpp"
#include "pathscope/grid/grid.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

namespace siege {

using pathscope::Cell;
using pathscope::Path;

/// A value for each cell of a map.
template <class T> class CellArray {
public:
    CellArray(int width, int height)
        : width_(width), height_(height),
          values_(static_cast<std::size_t>(width) * static_cast<std::size_t>(height)) {}

    bool contains(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_;
    }
    T& operator[](Cell cell) { return values_[indexOf(cell)]; }
    const T& operator[](Cell cell) const { return values_[indexOf(cell)]; }

private:
    std::size_t indexOf(Cell cell) const {
        return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(width_) +
               static_cast<std::size_t>(cell.x);
    }

    int width_;
    int height_;
    std::vector<T> values_;
};

/// Stands in for a SearchRecording where nothing is recorded.
struct Unrecorded {
    void open(Cell /*cell*/, std::optional<Cell> /*parent*/, double /*g*/, double /*h*/) {}
    void expand(Cell /*cell*/) {}
};

inline constexpr std::array<Cell, 8> kSteps = {
    {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};

class Pathfinder {
public:
    static constexpr std::uint64_t kNoLimit = std::numeric_limits<std::uint64_t>::max();

    explicit Pathfinder(const pathscope::Grid& grid) : nodes_(grid.width(), grid.height()) {
        for (int y = 0; y < grid.height(); ++y)
            for (int x = 0; x < grid.width(); ++x) setTerrain({x, y}, grid.at({x, y}));
    }

    void setTerrain(Cell cell, pathscope::Terrain terrain) {
        nodes_[cell].cost = static_cast<std::uint8_t>(terrain.cost());
    }
    bool isFree(Cell cell) const { return nodes_.contains(cell) && nodes_[cell].cost > 0; }

    /// Without a goal to aim for, the search spreads evenly, as a flow field needs.
    template <class Recording>
    void start(Cell from, std::optional<Cell> aim, Recording& recording) {
        ++stamp_;
        heap_.clear();
        expansions_ = 0;
        aim_ = aim;
        const int h = push(from, from, 0);
        recording.open(from, {}, 0, h);
    }

    /// Goes on until the goal is closed, the heap is empty, or it has made `limit` more expansions.
    template <class Recording>
    void run(Cell goal, Recording& recording, std::uint64_t limit = kNoLimit) {
        while (limit > 0 && !isOver(goal)) {
            std::ranges::pop_heap(heap_, std::greater{}, &Entry::rank);
            const Cell cell = heap_.back().cell;
            heap_.pop_back();
            if (nodes_[cell].isClosed) continue;
            nodes_[cell].isClosed = true;
            ++expansions_;
            --limit;
            recording.expand(cell);
            if (cell != aim_) openNeighbors(cell, recording);
        }
    }

    bool isOver(Cell goal) const { return heap_.empty() || hasReached(goal); }
    bool hasReached(Cell cell) const {
        return nodes_[cell].stamp == stamp_ && nodes_[cell].isClosed;
    }
    std::uint64_t expansions() const { return expansions_; }

    /// The path is empty if the search has not reached the cell.
    Path pathTo(Cell cell) const {
        if (!hasReached(cell)) return {};
        Path path{cell};
        while (nodes_[path.back()].parent != path.back())
            path.push_back(nodes_[path.back()].parent);
        std::ranges::reverse(path);
        return path;
    }

    template <class Recording> Path find(Cell from, Cell goal, Recording& recording) {
        start(from, goal, recording);
        run(goal, recording);
        return pathTo(goal);
    }

private:
    struct Node {
        /// The node's other fields count only in the search that has this number.
        std::uint32_t stamp = 0;
        int g = 0;
        Cell parent;
        bool isClosed = false;
        /// 0 is a wall.
        std::uint8_t cost = 0;
    };
    struct Entry {
        /// F, and then H to break ties.
        std::uint64_t rank = 0;
        Cell cell;
    };

    /// Returns the cell's H.
    int push(Cell cell, Cell parent, int g) {
        const Cell offset = cell - aim_.value_or(cell);
        const int dx = std::abs(offset.x);
        const int dy = std::abs(offset.y);
        const int h = 10 * std::max(dx, dy) + 4 * std::min(dx, dy);
        nodes_[cell] = {stamp_, g, parent, false, nodes_[cell].cost};
        heap_.push_back(
            {static_cast<std::uint64_t>(g + h) << 32U | static_cast<std::uint64_t>(h), cell});
        std::ranges::push_heap(heap_, std::greater{}, &Entry::rank);
        return h;
    }

    template <class Recording> void openNeighbors(Cell cell, Recording& recording) {
        for (const Cell step : kSteps) {
            const Cell next = cell + step;
            const bool isDiagonal = step.x != 0 && step.y != 0;
            if (!isFree(next)) continue;
            if (isDiagonal && !(isFree({next.x, cell.y}) && isFree({cell.x, next.y}))) continue;
            const int g = nodes_[cell].g + (isDiagonal ? 14 : 10) * nodes_[next].cost;
            if (nodes_[next].stamp == stamp_ && nodes_[next].g <= g) continue;
            const int h = push(next, cell, g);
            recording.open(next, cell, g, h);
        }
    }

    CellArray<Node> nodes_;
    std::vector<Entry> heap_;
    std::optional<Cell> aim_;
    std::uint32_t stamp_ = 0;
    std::uint64_t expansions_ = 0;
};

} // namespace siege
