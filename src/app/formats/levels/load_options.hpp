#pragma once

#include "app/formats/file_io.hpp"
#include "pathscope/grid/detail/editing/reshape.hpp"
#include "pathscope/grid/detail/navmesh/navmesh_graph.hpp"
#include "pathscope/grid/graph.hpp"
#include "pathscope/grid/movement.hpp"
#include "pathscope/grid/text_map.hpp"
#include "pathscope/trace/detail/cell_size.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"

namespace pathscope::app {

struct TraceLevel;

/// How to read a file that can be read in several ways.
struct LoadOptions {
    TextMapOptions text;
    /// The wall layers. If there are none, the file says which they are.
    std::vector<std::string> layers;
    std::string level;
    int pixelsPerCell = 1;
    /// The cost of the darkest gray that is not a wall. With 0, a cell is wall or free.
    double grayCost = 0;
    /// These are applied in order, after reading.
    std::vector<Reorientation> reorientations;
    /// Replaces a graph's own up axis.
    std::optional<UpAxis> up = {};
    /// Its `up` is taken from the one above.
    NavmeshOptions navmesh = {};
    /// Whether to put the level's art together, which only the window shows.
    bool wantsArt = false;
    /// The level that a trace is given. The options above were then for that level.
    std::shared_ptr<const TraceLevel> traceLevel = {};
};

/// None is a built-in scene, or a file that could not be opened.
enum class FileFormat : std::uint8_t {
    None,
    Text,
    MovingAi,
    Image,
    Tiled,
    Ldtk,
    Scene,
    Trace,
    Graph,
    Navmesh
};

/// How a file was understood. The levels and layers are listed even if reading fails.
struct Reading {
    std::string summary;
    std::vector<std::string> layers;
    std::vector<std::string> levels;
    std::string layer;
    std::string level;
    /// Why no level or layer could be chosen, without the error's hint about flags.
    std::string question;
    /// The file that was opened, then those that it refers to, such as tilesets, external levels
    /// and a scenario's map. No output may replace one of them.
    std::vector<FilePath> files;
    /// The start and the goal that the file marks, by its own names for them. Empty without a mark.
    std::string start;
    std::string goal;
    /// For a scenario, the format of its map.
    FileFormat format = FileFormat::None;
    /// Whether a text map reads the same without the wall number that was given.
    bool ignoresWallNumber = false;
    /// Whether the scene or trace came out of a link or a web page, which Save must not replace.
    bool isShared = false;
    /// The name that a link gave after #lesson=.
    std::string lesson = {};
    /// Whether the summary tells of a choice or an omission, so that a command prints it too.
    bool isWorthTelling = false;
    /// The layout that a Tiled map states.
    HexLayout hex = HexLayout::None;

    /// The size of a cell in the level's pixels, if its cells are rectangles.
    std::optional<CellSize> cellSize = {};

    /// Whether a file that failed to load might load once the user chooses a level or a layer.
    bool leavesAChoice(const LoadOptions& options) const {
        return (levels.size() > 1 && level.empty()) ||
               (layers.size() > 1 && layer.empty() && options.layers.empty());
    }
};

/// A level in its editor's own coordinates.
struct Level {
    /// What the file itself says of walls and costs.
    Grid grid;
    /// Nothing if there are too many types for a table.
    std::optional<TileMap> tiles;
    Cell offset = {};
    /// The layout with the origin at the top left.
    HexLayout hex = HexLayout::None;
    /// The cells of the objects that are named like a start or a goal.
    std::vector<Cell> starts = {};
    std::vector<Cell> goals = {};
    LevelArt art = {};

    static Level of(TileMap tiles) { return {tiles.gridWith({}), std::move(tiles)}; }
};

/// "1", "1 and 2", "1, 2 and 3"; a long list is cut short.
std::string listOf(std::span<const std::string> items);
/// Numbers the names that occur twice, as "Layer #1" and "Layer #2", so that each can be chosen.
void numberRepeats(std::vector<std::string>& names);

/// The index in `reading.levels` of the level that the options name, or else of the only one.
/// A failure sets `reading.question`, and its error lists the names.
Result<std::size_t> chooseLevel(const LoadOptions& options, Reading& reading);
/// The same for the layers that the options name, where the name of a group stands for its layers.
Result<std::vector<std::size_t>> findNamedLayers(const LoadOptions& options, Reading& reading);
/// The error that asks for one of `reading.layers`.
Error askForLayer(Reading& reading);

} // namespace pathscope::app
