#pragma once

#include "pathscope/grid/grid.hpp"

namespace pathscope::detail {

enum class Generator : std::uint8_t { Noise, Maze, Rooms, Caves, Hills };

/// Generates a random map. The same arguments give the same map on every platform.
Result<Grid> generate(Generator generator, int width, int height, std::uint32_t seed);

} // namespace pathscope::detail
