#pragma once

#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/workbench/detail/scene/carry_world.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"

namespace pathscope::detail {

/// The flag, label and help of each Reorientation.
inline constexpr std::array<Choice, 3> kReorientationChoices = {
    {{"swap-walls", "Swap wall and free", "For a map in which 1 means wall, or light does."},
     {"flip-y", "Flip y", "For a map that was written bottom row first."},
     {"transpose", "Transpose", "For a map that was written column by column, as map[x][y]."}}};

/// Reorients the map, with the endpoints, breakpoints, edges and hexes on it. A graph stays as it
/// is.
WorldLosses reorient(Scene& scene, Reorientation how);

/// The ways to reorient the map that would put both these cells, in the user's numbers, on free
/// ground. Empty if they already are.
std::vector<Reorientation> findOrientationsThatFit(const Scene& scene, Query user);
/// A sentence that suggests those reorientations, with a space before it. Empty if there are none.
std::string suggestOrientations(const Scene& scene, Query user);

} // namespace pathscope::detail
