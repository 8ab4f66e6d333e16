#pragma once

#include "pathscope/search/detail/spaces/space.hpp"

namespace pathscope::detail {

/// Completes "The step from here to there ...".
constexpr const char* describeObstacle(Obstacle obstacle) {
    switch (obstacle) {
    case Obstacle::OffMap: return "leaves the map";
    case Obstacle::Wall: return "enters a wall";
    case Obstacle::TooTight: return "enters a cell that is too tight for the agent";
    case Obstacle::SameCell: return "stays on one cell";
    case Obstacle::NotNeighbors: return "skips cells";
    case Obstacle::DiagonalWithFourMoves: return "is diagonal, with only 4 directions";
    case Obstacle::CutsCorner: return "cuts a forbidden corner";
    case Obstacle::NoLineOfSight: return "crosses a wall";
    case Obstacle::Blocked: return "is blocked by a thin wall";
    case Obstacle::NoEdge: return "follows no edge of the graph";
    }
    return "";
}

/// The same in a few words, for a list of neighbors.
constexpr const char* nameObstacle(Obstacle obstacle) {
    switch (obstacle) {
    case Obstacle::OffMap: return "off the map";
    case Obstacle::Wall: return "wall";
    case Obstacle::TooTight: return "too tight for the agent";
    case Obstacle::CutsCorner: return "would cut a corner";
    case Obstacle::Blocked: return "blocked in this direction";
    default: return describeObstacle(obstacle);
    }
}

} // namespace pathscope::detail
