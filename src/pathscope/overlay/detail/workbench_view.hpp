#pragma once

#include "pathscope/overlay/detail/canvas/canvas.hpp"
#include "pathscope/trace/detail/open_set.hpp"

namespace pathscope::detail {

/// Lays the canvas and the panels out in the current window.
class WorkbenchView {
public:
    explicit WorkbenchView(Workbench& bench) : ui_(bench) {}

    /// Drawn under the rules, for what the host knows of the map's file.
    std::function<void()> extraPanel;

    Ui& ui() { return ui_; }
    const Canvas& canvas() const { return canvas_; }

    /// Also resumes the searches, so call it once a frame.
    void draw(CellRenderer& renderer);
    /// Whether the picture will change even without input.
    bool needsAnotherFrame() const {
        return ui_.bench.isBusy() || canvas_.needsAnotherFrame() || ui_.needsAnotherFrame();
    }

private:
    /// The canvas, under `header` and above the legend.
    void drawCenter(CellRenderer& renderer, Point size, const std::function<void()>& header);
    void drawPanels(CellRenderer& renderer, Point corner, Point size);
    void drawSlide(CellRenderer& renderer, Point corner, Point size);

    Ui ui_;
    Canvas canvas_;
    OpenSet open_;
    std::string note_;
    Revision noteRevision_;
    /// As it was in the last frame.
    float legendHeight_ = 0;
};

} // namespace pathscope::detail
