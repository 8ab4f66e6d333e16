#pragma once

// The way into another release's library, which is compiled beside this one under another
// namespace. Only standard types cross.

#include <array>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace release_race {

struct Course {
    int width = 0;
    int height = 0;
    /// Row by row, with 0 for a wall.
    std::vector<double> costs;
    /// Each option's name and value.
    std::vector<std::pair<std::string, std::string>> settings;
    /// The x and y of each start and goal.
    std::vector<std::array<int, 4>> queries;
};

struct Totals {
    double expanded = 0;
    double cost = 0;
};

/// Prepares the map, and returns a function that runs every query once. It is empty if the release
/// refuses the settings.
std::function<Totals()> prepareLap(const Course& course);

} // namespace release_race
