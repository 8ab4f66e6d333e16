#pragma once

#include "pathscope/grid/detail/editing/reshape.hpp"
#include "pathscope/grid/detail/regions.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/grid/grid.hpp"
#include "pathscope/search/detail/options/settings.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"
#include "pathscope/workbench/detail/playback/breakpoint.hpp"

#include <string>

namespace pathscope::detail {

struct Lesson;

struct ListedQuery {
    Query query;
    /// 0 between different cells means that there is no path.
    double publishedLength = 0;
};

/// All of a scene but its map, which is too large to copy at every change.
struct SceneSetup {
    std::string name;
    /// What the user calls the cell at the origin.
    Cell offset;
    Cell start;
    Cell goal;
    SearchOptions options;
    /// Other configurations, each as settings over `options`.
    std::vector<Settings> comparisons;
    std::vector<Breakpoint> breakpoints;
    /// To pick from.
    std::vector<ListedQuery> queries;
    /// What has been done to the map since it was read, so that reading it again can do the same.
    std::vector<Reorientation> reorientations;
    /// Somebody else's search, shown in place of the main run until the map, query or rules change.
    SharedRecording recording;
    /// Until the scene is changed, since its caption may then be untrue.
    const Lesson* lesson = nullptr;
};

/// What is being worked on.
struct Scene : SceneSetup {
    Grid grid;

    Coordinates coordinates() const { return {options.origin, grid.height(), offset}; }
    Query userQuery() const { return {coordinates().toUser(start), coordinates().toUser(goal)}; }
};

} // namespace pathscope::detail
