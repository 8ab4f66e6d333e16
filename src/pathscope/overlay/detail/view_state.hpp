#pragma once

#include "pathscope/grid/detail/editing/shapes.hpp"
#include "pathscope/overlay/detail/canvas/camera.hpp"
#include "pathscope/overlay/detail/canvas/cell_painter.hpp"
#include "pathscope/workbench/detail/jobs/tuning_jobs.hpp"

#include "pathscope/overlay/detail/canvas/edge_sketch.hpp"
#include "pathscope/overlay/detail/session/session_state.hpp"
#include <optional>
#include <string>
#include <utility>

namespace pathscope::detail {

enum class Tool : std::uint8_t { Inspect, Wall, Erase, Ground, Edges };
enum class EdgeTool : std::uint8_t { ThinWall, OneWay, Link, Erase };
constexpr bool paintsCells(Tool tool) { return tool != Tool::Inspect && tool != Tool::Edges; }

enum class Stroke : std::uint8_t { Brush, Line, Rectangle, Fill };
/// What an axis of the tuning plot shows.
enum class TunedFigure : std::uint8_t {
    Time,
    SlowestQuery,
    Expansions,
    Excess,
    TableMemory,
    BuildTime
};

enum class Tab : std::uint8_t {
    ThisStep,
    OneCell,
    PathCosts,
    WorkDone,
    Breakpoints,
    Compare,
    Queries
};

/// What the compact layout shows under the map, or beside it. The last three are the replay's.
enum class Sheet : std::uint8_t { None, Options, Inspector, Findings, Unit, Searches };

/// A moment inside a step, while the user goes through it one neighbor at a time.
struct Substep {
    std::size_t run;
    std::uint64_t generation;
    Step step;
    std::size_t part;
    OpenId opensDone;
    Cell cell;
};

/// The floor or the state that the user has chosen, which holds for one step of one trace.
struct ChosenLayer {
    std::uint64_t generation;
    Step step;
    std::size_t layer;
};

/// A recorded search that the user has asked to see.
struct PickedSearch {
    std::uint64_t number = 0;
    /// Whether later searches are to be shown as they arrive.
    bool follows = false;
    /// Whether it opens at its first step, with a rerun beside it if it has no events.
    bool stepsThrough = false;
};

struct SidePanel {
    /// In lines of text. 0 stands for the usual width.
    float width = 0;
    bool isHidden = false;

    friend bool operator==(SidePanel, SidePanel) = default;
};

struct SidePanels {
    SidePanel options;
    SidePanel inspector;

    friend bool operator==(SidePanels, SidePanels) = default;
};

/// What the user has chosen to see, as opposed to the scene itself.
struct ViewState {
    Camera camera;
    Tool tool = Tool::Inspect;
    Stroke stroke = Stroke::Brush;
    int brushSize = 1;
    double brushCost = 3;
    /// The line or rectangle being dragged out.
    Shape preview;
    double linkCost = 10;
    /// What the edge tool is about to change, and the run in whose pane it is.
    std::optional<std::pair<std::size_t, EdgeMark>> edgePreview;
    std::optional<Cell> hovered;
    std::optional<Cell> hoveredInTree;
    SidePanels panels;
    std::optional<Cell> selected;
    std::optional<Substep> substep;
    std::optional<ChosenLayer> chosenLayer;
    TuningRequest tuningRequest{.maxExcess = 2};
    TunedFigure plotUp = TunedFigure::Time;
    TunedFigure plotAcross = TunedFigure::Excess;
    bool exportsWholePathfinder = true;
    /// How many random queries tuning and its heat map run, if the scene lists none.
    int randomQueries = 300;
    int stepToBreakAt = 100;
    /// The run that the controls and the panels are about.
    std::size_t focus = 0;
    /// This search waits until the user has decided to discard or keep their edits.
    std::optional<PickedSearch> waitingSearch;
    /// The time that the game gives to pathfinding in a frame, in milliseconds.
    double frameBudget = 1;
    SessionState session;

    /// The color scale and the cells in view, as the canvas last drew them.
    Shading shading;
    MapBox visibleArea;

    /// The edge that is being typed, until it is added.
    std::string typedEdge;
    /// A formula that could not be read. It stays in its field for as long as `inForce` does.
    struct FaultyFormula {
        std::string text;
        std::string error;
        std::string inForce;
    };
    FaultyFormula faultyFormula;
    /// A note or an error, shown over the map until it is dismissed.
    std::string message;
    bool messageIsError = false;

    /// The name for a new unit profile, while it is being typed.
    std::string typedUnit;
    /// How strongly the level's art shows, from 0 to 1.
    float artShare = 0.7F;
    /// The tile type whose row is open, and the one that is marked on the map in this frame.
    std::optional<TypeIndex> selectedType;
    std::optional<TypeIndex> markedType;

    // The small fields stand together, so that they need no padding.
    EdgeTool edgeTool = EdgeTool::ThinWall;
    bool linksBothWays = true;
    bool showLabels = true;
    bool showArrows = true;
    bool showShortest = false;
    bool showSmoothed = false;
    bool showsPseudocode = false;
    bool showsTree = false;
    /// Whether a GIF is being recorded, in which a caption for each step could not be read.
    bool holdsCaptions = false;
    bool stepsByNeighbor = false;
    bool isPresenting = false;
    Coloring coloring = Coloring::State;
    Tab tab = Tab::ThisStep;
    Sheet sheet = Sheet::None;
    Sheet replaySheet = Sheet::Findings;
    /// Whether the inspector shows the tuning of the whole level, and not one query.
    bool showsTuning = false;
    bool followsSearches = true;
    /// Whether the table of tile types takes the inspector's place, until the user has answered.
    bool asksForTiles = false;
    /// The finding that is told in full, if not the first.
    std::optional<std::uint8_t> shownFinding;

    void showPseudocode(bool on) {
        showsPseudocode = on;
        if (!on) return;
        tab = Tab::ThisStep;
        showsTuning = false;
    }
    void showError(std::string text) {
        message = std::move(text);
        messageIsError = true;
    }
    void showNote(std::string text) {
        message = std::move(text);
        messageIsError = false;
    }
};

} // namespace pathscope::detail
