#pragma once

#include "app/formats/app_namespace.hpp"
#include "pathscope/grid/grid.hpp"
#include <memory>
#include <string>
#include <vector>

namespace pathscope::app {

/// A query with its map. The map's costs are whole numbers up to 9.
struct Question {
    std::shared_ptr<const Grid> grid;
    Cell start;
    Cell goal;

    Question() = default;
    Question(Grid map, Cell from, Cell to)
        : grid(std::make_shared<const Grid>(std::move(map))), start(from), goal(to) {}

    int cells() const { return grid->width() * grid->height(); }
    /// The map as rows such as "..#2".
    std::vector<std::string> rows() const;
    /// The members of a JSON object: "map": [...], "start": [0, 0], "goal": [2, 1]
    std::string jsonMembers() const;
    /// The line that a program gets.
    std::string header() const;
};

/// The map with every free cell at cost 1.
Grid withoutTerrain(const Grid& grid);

/// Questions that are asked in this order of a program that has just started. The answer to the
/// last one is judged.
using Sequence = std::vector<Question>;

} // namespace pathscope::app
