#pragma once

// The rules written out again, slowly and in doubles, sharing no code with the library's searches.

#include "support/testing.hpp"

#include <limits>
#include <map>

namespace pathscope::test {

inline constexpr double kUnreachable = std::numeric_limits<double>::infinity();

/// kUnreachable if the step is not legal.
double referenceStep(const Scene& scene, Cell from, Cell to);
double referencePathCost(const Scene& scene, const Path& path);
/// Without the weight.
double referenceEstimate(const Scene& scene, Cell cell);
std::vector<Cell> cellsOf(const Grid& grid);
std::vector<Cell> cellsAround(Cell cell);

/// Dijkstra's algorithm: the cost from every cell to `target`.
class ReferenceDistances {
public:
    ReferenceDistances(const Scene& scene, Cell target);
    double from(Cell cell) const;

private:
    std::map<std::pair<int, int>, double> costs_;
};

/// The cells that a textbook A* with a list for its open set takes, in order.
Path referenceOrder(const Scene& scene);

} // namespace pathscope::test
