#pragma once

#include "app/formats/file_io.hpp"
#include "pathscope/grid/detail/editing/reshape.hpp"
#include "pathscope/grid/text_map.hpp"

namespace pathscope::app {

/// How to read a file that can be read in several ways.
struct LoadOptions {
    TextMapOptions text;
    std::string layer;
    std::string level;
    int pixelsPerCell = 1;
    /// The cost of the darkest gray that is not a wall. With 0, a cell is wall or free.
    double grayCost = 0;
    /// Applied in order, after reading.
    std::vector<Reorientation> reorientations;
};

/// How a file was understood. What there is to choose from is filled in even if reading fails.
struct Reading {
    std::string summary;
    std::vector<std::string> layers;
    std::vector<std::string> levels;
    std::string layer;
    std::string level;
    bool isImage = false;
    bool isText = false;

    /// After a failure: whether choosing a level or a layer could get further.
    bool leavesAChoice(const LoadOptions& options) const {
        return (levels.size() > 1 && level.empty()) ||
               (layers.size() > 1 && layer.empty() && options.layer.empty());
    }
};

/// A grid in a level editor's own coordinates.
struct PlacedGrid {
    Grid grid;
    Cell offset;
};

/// The one that is `wanted`, or else the only one. `flag` is "layer" or "level"; among layers, one
/// that is plainly named for collision is chosen too. The error lists the names.
Result<std::size_t> chooseByName(const std::vector<std::string>& names, std::string_view wanted,
                                 std::string_view flag);
std::optional<std::size_t> findCollisionLayer(const std::vector<std::string>& names);

} // namespace pathscope::app
