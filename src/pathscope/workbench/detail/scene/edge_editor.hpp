#pragma once

#include "pathscope/grid/detail/worlds/world.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"
#include <array>
#include <map>
#include <utility>
#include <vector>

namespace pathscope::detail {

/// Two cells in order, as a key for the step from the first to the second.
using StepKey = std::pair<std::pair<int, int>, std::pair<int, int>>;
constexpr StepKey stepKey(Cell from, Cell to) { return {{from.y, from.x}, {to.y, to.x}}; }

/// Whether the map itself has this step, whatever walls and edges there are.
bool isUsualStep(const GridData& grid, const SearchOptions& options, Cell from, Cell to);

/// The four straight steps whose borders a diagonal step on squares touches, each in the direction
/// in which the diagonal crosses it.
std::array<Query, 4> stepsCrossedBy(Cell from, Cell to);

/// Changes a list of edges as the edge tools do. Cells are in grid coordinates. A request that
/// makes no sense, such as a wall between cells that are not neighbors, changes nothing.
class EdgeEditor {
public:
    /// Edges that have no place on the map are dropped. The grid and the options must outlive the
    /// editor.
    EdgeEditor(const GridData& grid, const SearchOptions& options);

    /// Blocks both directions, and the diagonal steps that would cross the border.
    void addThinWall(Cell a, Cell b);
    /// Blocks the step back, and the diagonal steps that would cross the border that way.
    void makeOneWay(Cell from, Cell to);
    /// Adds a link or, between neighbors, gives the step this cost. Both cells must be free.
    void addLink(Cell from, Cell to, double cost);
    /// Gives both directions back to the map's own rules.
    void erase(Cell a, Cell b);

    std::vector<Edge> edges() const;

private:
    struct Entry {
        Edge edge;
        /// The edges keep their order, since a search examines links in it.
        std::size_t order;
    };

    bool canJoin(Cell a, Cell b) const;
    bool isBlocked(Cell from, Cell to) const;
    void set(Cell from, Cell to, std::optional<double> cost);
    void block(Cell from, Cell to);
    void unblock(Cell from, Cell to);
    /// The diagonal steps on the map that cross the border of a straight step on squares.
    std::vector<Query> diagonalsAcross(Cell from, Cell to) const;

    const GridData& grid_;
    const SearchOptions& options_;
    World names_;
    std::map<StepKey, Entry> entries_;
    std::size_t nextOrder_ = 0;
};

} // namespace pathscope::detail
