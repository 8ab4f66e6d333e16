#pragma once

#include "pathscope/grid/grid.hpp"

#include <functional>
#include <span>
#include <string>
#include <utility>

namespace pathscope::benchmark {

/// Runs the example game's A* from each start to its goal, with and without a recorder. Each figure
/// is the ratio of the processor times of the thread that searches.
void raceRecorder(const Grid& grid, std::span<const std::pair<Cell, Cell>> trips, int laps,
                  const std::function<void(const std::string& name, double figure)>& add);

/// Prints what a wrapped call and a position cost the game's thread, with both C++ recorders.
void timeOneCall();

} // namespace pathscope::benchmark
