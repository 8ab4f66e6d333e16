#pragma once

#include "pathscope/overlay/detail/canvas/canvas.hpp"
#include "pathscope/overlay/detail/panels/tree_panel.hpp"
#include "pathscope/overlay/detail/session/session_view.hpp"
#include "pathscope/overlay/detail/widgets/region.hpp"
#include "pathscope/trace/detail/open_set.hpp"

namespace pathscope::detail {

/// Lays the canvas and the panels out in the current window.
class WorkbenchView {
public:
    explicit WorkbenchView(Workbench& bench) : bench_(bench), ui_(bench) {}

    /// The host's own panel, such as one about the map's file. It is drawn under the rules.
    std::function<void()> extraPanel;
    /// While this is set, it is drawn in the inspector's place.
    std::function<void()> insteadOfInspector;

    Ui& ui() { return ui_; }
    const Ui& ui() const { return ui_; }
    const Canvas& canvas() const { return canvas_; }

    /// Runs the commands that the last frame posted.
    void applyCommands();
    /// Call once a frame, before draw(). It applies the commands, resumes the searches and starts
    /// the jobs whose results are on show.
    void update(double seconds);
    /// Changes only the view state. What the controls ask for waits for the next update().
    void draw(CellRenderer& renderer);
    /// Whether the picture will change even without input.
    bool needsAnotherFrame() const {
        return ui_.hasCommands() || ui_.bench.isBusy() || canvas_.needsAnotherFrame() ||
               ui_.needsAnotherFrame() ||
               (ui_.showsSession() && (ui_.view.session.isPlaying || session_.needsAnotherFrame()));
    }

private:
    /// Draws the canvas, under `header` and above `footer`.
    void drawCenter(CellRenderer& renderer, Point size, const std::function<void()>& header,
                    const std::function<void()>& footer);
    void drawOptionsSide();
    void drawInspectorSide();
    /// The tuning whose plot is on show, or null.
    const TuningReport* plottedReport() const;
    void drawPanels(CellRenderer& renderer, Point corner, Point size);
    /// The map, with the tree beside it and the tuning plot under it where they are shown.
    void drawMiddle(CellRenderer& renderer, Point corner, Point size);

    // These are in compact_layout.cpp.
    void drawCompact(CellRenderer& renderer, Box whole);
    /// The map and any tree, or the tuning plot in their place.
    void drawCompactMap(CellRenderer& renderer, Box box);

    // These are in slide_layout.cpp.
    void drawSlide(CellRenderer& renderer, Point corner, Point size);
    void drawCompactSlide(CellRenderer& renderer, Box whole);
    /// The pseudocode or the tree.
    void drawSlideAside();

    /// Only applyCommands() and update() use this; drawing goes through `ui_`.
    Workbench& bench_;
    Ui ui_;
    Canvas canvas_;
    SessionView session_;
    TreePanel tree_;
    OpenSet open_;
    std::string note_;
    Revision noteRevision_;
    /// The height of what was under the canvas in the last frame.
    float footerHeight_ = 0;
    SteadyHeight captionHeight_;
    SteadyHeight lessonHeight_;
    /// Whether the last frame had something to show that only the inspector shows.
    bool neededInspector_ = false;
};

} // namespace pathscope::detail
