#pragma once

#include "app/formats/levels/load_options.hpp"
#include "pathscope/base/result.hpp"
#include "pathscope/grid/grid.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include <array>
#include <string_view>

namespace pathscope::app {

/// In the order of NavmeshNodes.
inline constexpr std::array kNavmeshNodeChoices = {
    Choice{"centers", "Face centers",
           "The path goes from the center of one face to that of the next."},
    Choice{"edges", "Shared edges",
           "The path goes between the middles of shared edges, as in Detour."}};

/// In the order of NavmeshJoin.
inline constexpr std::array kNavmeshJoinChoices = {
    Choice{"sides", "Sides that meet",
           "Any sides that run along each other are joined, as in Detour."},
    Choice{"godot", "As Godot 4 does",
           "Sides with the same two ends are joined, and others only between regions."}};

/// Reads a climb or a gap.
Result<double> parseLength(std::string_view text);

/// Whether the text begins like a Wavefront .obj.
bool isObj(std::string_view text);

/// Reads the faces of a Wavefront .obj as a navmesh, and makes a map of its graph.
Result<Grid> readObjNavmesh(std::string_view text, const LoadOptions& options, Reading& reading);

} // namespace pathscope::app
