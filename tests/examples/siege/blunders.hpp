#pragma once

// Six units that each make one of the errors of an agent on the first day, unless the game is
// fixed.

#include "examples/siege/navigation.hpp"

#include <span>
#include <vector>

namespace siege {

inline constexpr int kBlunderers = 6;

std::vector<Unit> makeBlunderers();
/// They are the first of the units.
void playBlunders(std::span<Unit> units, Navigation& navigation, int frame, bool isFixed);

} // namespace siege
