#pragma once

#include "pathscope/search/detail/options/option_table.hpp"

namespace pathscope::detail {

enum class Coloring : std::uint8_t {
    State,
    G,
    H,
    F,
    Order,
    Touches,
    Remaining,
    Error,
    Region,
    Clearance,
    Work,
    Difference,
    Load
};

inline constexpr std::array<Choice, 13> kColorings = {{
    {"state", "Search state", "Open and closed cells."},
    {"g", "G", "The cost from the start."},
    {"h", "H", "The estimate of the cost to the goal."},
    {"f", "F", "G + H, by which cells are taken."},
    {"order", "Order", "The step at which each cell was expanded."},
    {"touches", "Times touched", "How often each cell was opened, improved or expanded."},
    {"remaining", "True remaining", "The exact cost to the goal."},
    {"error", "Heuristic error",
     "How far H is below the true remaining cost, and where it is above."},
    {"region", "Region", "Cells of one color can reach one another."},
    {"clearance", "Clearance",
     "The largest square agent that can stand with its top left on each cell."},
    {"work", "Kind of work", "Expansions that the heuristic forces, ties, and the rest."},
    {"difference", "Difference", "The cells that only one of two configurations expanded."},
    {"load", "All queries",
     "Expansions summed over the level's queries: where the level is expensive."},
}};

constexpr bool needsGroundTruth(Coloring coloring) {
    return coloring >= Coloring::Remaining && coloring <= Coloring::Work;
}

} // namespace pathscope::detail
