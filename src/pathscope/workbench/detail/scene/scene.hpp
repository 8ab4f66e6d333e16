#pragma once

#include "pathscope/grid/detail/editing/reshape.hpp"
#include "pathscope/grid/detail/regions.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/grid/grid.hpp"
#include "pathscope/search/detail/options/settings.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"
#include "pathscope/workbench/detail/playback/breakpoint.hpp"
#include "pathscope/workbench/detail/playback/speed.hpp"

#include "pathscope/grid/detail/tiles/tile_map.hpp"
#include "pathscope/grid/detail/worlds/world.hpp"
#include "pathscope/search/detail/heuristics/safe_heuristic.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/workbench/detail/scene/level_art.hpp"
#include <string>

namespace pathscope::detail {

struct Lesson;
/// A scene that differs from both of its lesson's own has no captions, since they might be untrue.
enum class LessonStage : std::uint8_t { Captions, Experiment, Changed };

struct ListedQuery {
    Query query;
    /// The length that the scenario gives. Between different cells, 0 means that there is no path.
    double publishedLength = 0;
    /// Whether it joins a start and a goal that the level marks, and so has no length.
    bool isMarked = false;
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
    /// The queries of a scenario, which the user can pick from.
    std::vector<ListedQuery> queries;
    /// What has been done to the map since it was read, so that reading it again can do the same.
    std::vector<Reorientation> reorientations;
    /// A search that a game recorded. It is shown in place of the main run until the map, the query
    /// or the rules change.
    SharedRecording recording;
    /// Which search of the trace the scene was made from. It outlasts the recording.
    std::optional<std::uint64_t> searchNumber;
    /// The lesson that this scene was made from.
    const Lesson* lesson = nullptr;
    LessonStage lessonStage = LessonStage::Captions;
    /// How fast it plays where it has no captions, until the user chooses a speed.
    Speed pace;
    /// The level's tile types, if its file has any. They cover the grid cell for cell.
    std::shared_ptr<const TileMap> tiles;
    LevelArt art;

    /// Whether there is a list of queries that stands for the whole level, as a few marks do not.
    bool listsQueries() const { return !queries.empty() && !queries.front().isMarked; }
};

/// A map, a query on it, and the search options to run it with.
struct Scene : SceneSetup {
    Grid grid;

    Coordinates coordinates() const { return grid.data().coordinates(options.origin, offset); }
    World world() const { return {grid.data(), options.origin, offset, options.movement.hex}; }
    /// Some options of this scene, with what they need to know of its map.
    SearchOptions onMap(SearchOptions settings) const {
        settings.offset = offset;
        return withMapDefaults(std::move(settings), grid.data());
    }
    Query userQuery() const { return {coordinates().toUser(start), coordinates().toUser(goal)}; }
};

} // namespace pathscope::detail
