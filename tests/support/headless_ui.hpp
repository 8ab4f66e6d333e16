#pragma once

#include "app/window/actions/actions.hpp"
#include "app/window/main_window.hpp"
#include "pathscope/overlay/detail/canvas/draw_list_renderer.hpp"
#include "support/testing.hpp"

namespace pathscope::test {

/// The whole interface without a window, driven by injected input.
class HeadlessUi {
public:
    explicit HeadlessUi(Scene scene, Point size = {1440, 1400}, float scale = 1);
    HeadlessUi(const HeadlessUi&) = delete;
    HeadlessUi& operator=(const HeadlessUi&) = delete;
    ~HeadlessUi();

    app::MainWindow& window() { return window_; }
    Workbench& bench() { return window_.bench(); }
    ViewState& view() { return window_.ui().view; }
    const Probe& shown() const { return probe_; }
    /// Calls `onItem` for each control and text of one frame, just after it has been drawn.
    void visitItems(std::function<void(std::string_view)> onItem);
    Step cursor() { return bench().playback().cursor(); }

    void resize(Point size, float scale);
    void frames(int count);
    /// Until nothing is playing or being worked out.
    void settle();
    Box box(std::string_view control) const;
    Point centerOf(Cell cell) { return window_.view().canvas().viewport().centerOf(cell); }
    void moveTo(Point point);
    void drag(Point from, Point to, int button = 0);
    void click(Point point) { drag(point, point); }
    void click(std::string_view control) { click(box(control).center()); }
    /// Clicks a control, after dragging its sheet up until it is in view.
    void tap(std::string_view control);
    void choose(std::string_view list, std::string_view choice);
    void type(std::string_view field, const char* text);

    /// A GLFW key.
    void press(int key, int modifiers = 0);
    /// Esc as Dear ImGui sees it, which closes dialogs and menus.
    void escape();

    /// The color that the canvas gave a cell.
    Color colorOf(Cell cell, std::size_t pane = 0) const;

private:
    struct LastFrames final : CellRenderer {
        std::array<std::optional<CellFrame>, kMaxPanes> frames;
        double smallestTexel(Point /*paneSize*/) const override { return 1; }
        void draw(ImDrawList& list, const CellFrame& frame) override {
            frames[frame.pane].emplace(frame);
            DrawListRenderer().draw(list, frame);
        }
    };

    app::MainWindow window_;
    Probe probe_;
    std::optional<app::KeyPress> key_;
    LastFrames renderer_;
    float scale_ = 0;
    /// Null if there was a context already, such as that of a real window.
    ImGuiContext* context_ = nullptr;
};

} // namespace pathscope::test
