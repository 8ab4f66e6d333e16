#pragma once

#include "pathscope/grid/grid.hpp"
#include "pathscope/search/options.hpp"

#include <imgui.h>

#include "pathscope/grid/node_name.hpp"
#include <functional>
#include <memory>

namespace pathscope {

namespace detail {
class CellRenderer;
struct RecorderLog;
} // namespace detail

/// Where a point of the map lies on the screen. Cell x,y reaches from (x, y) to (x + 1, y + 1).
/// Shifted rows or columns of hexes lie half a cell further on. On a graph, x and y are the two
/// coordinates that are not up.
using CellToScreen = std::function<ImVec2(float x, float y)>;

/// pathscope's canvas and panels, inside a game's own Dear ImGui. Use it from the thread that runs
/// ImGui. Cells are numbered from the options' origin and offset.
class Overlay {
public:
    Overlay();
    explicit Overlay(Grid grid, const SearchOptions& options = {});
    Overlay(Overlay&& other) noexcept;
    Overlay& operator=(Overlay&& other) noexcept;
    ~Overlay();

    /// Starts over on this map, with a long query across it. The options hold any hex layout and
    /// edges, and Grid::fromGraph makes the map of a graph.
    void setGrid(Grid grid, const SearchOptions& options = {});
    /// A recorded search on show stays, on the map that it ran on, and the change takes effect when
    /// pathscope's own search takes its place. For later recordings, also call Recorder::setMap.
    void setCell(Cell cell, Terrain terrain);
    /// Runs the search to its end.
    void setQuery(Cell start, Cell goal);
    /// The same on a graph. Returns false, and changes nothing, if it lacks one of the ids.
    bool setQuery(NodeName start, NodeName goal);
    /// Lists a Recorder's searches, and shows each as it arrives. Either may outlive the other.
    template <class AnyRecorder> void watch(const AnyRecorder& recorder) {
        watchLog(recorder.log());
    }

    /// Call once a frame, for a window of its own.
    void draw(const char* title = "pathscope", bool* isOpen = nullptr);
    /// Or fill the rest of the current window.
    void drawContents();
    /// Draws the search, and the units that have a finding with their routes, over the game's own
    /// view, with or without the window. Without a draw list it goes behind all of ImGui's windows.
    void drawOver(const CellToScreen& toScreen, ImDrawList* list = nullptr);

    /// For the library's own use.
    void setRenderer(std::unique_ptr<detail::CellRenderer> renderer);
    struct Parts;
    Parts& parts() { return *parts_; }

private:
    void watchLog(std::shared_ptr<detail::RecorderLog> log);

    std::unique_ptr<Parts> parts_;
};

} // namespace pathscope
