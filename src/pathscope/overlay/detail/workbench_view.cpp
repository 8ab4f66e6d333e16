#include "pathscope/overlay/detail/workbench_view.hpp"

#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/overlay/detail/panels/splitter.hpp"
#include "pathscope/overlay/detail/panels/tune_plot.hpp"
#include "pathscope/overlay/detail/session/session_panels.hpp"

namespace pathscope::detail {

void WorkbenchView::drawCenter(CellRenderer& renderer, Point size,
                               const std::function<void()>& header,
                               const std::function<void()>& footer) {
    const Point corner = ImGui::GetWindowPos();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    ImDrawListSplitter layers;
    layers.Split(&list, 2);
    layers.SetCurrentChannel(&list, 1);
    header();
    // The backdrop stops where the canvas begins: filling twice is slow without a GPU.
    const float top = ImGui::GetCursorScreenPos().y;
    const float bottom = std::max(top + 1, corner.y + size.y - footerHeight_);
    layers.SetCurrentChannel(&list, 0);
    list.PushClipRect(corner, corner + size);
    list.AddRectFilled(corner, {corner.x + size.x, top}, ui_.colors().backdrop);
    list.AddRectFilled({corner.x, bottom}, corner + size, ui_.colors().backdrop);
    layers.Merge(&list);
    list.PopClipRect();

    ImGui::SetCursorScreenPos({corner.x, top});
    // The canvas reaches into the padding.
    ImGui::PushClipRect(corner, corner + size, false);
    if (ImGui::BeginChild("canvas", {size.x, bottom - top}, 0, kFixedRegion))
        canvas_.draw(ui_, renderer, Box::at(corner, size));
    ImGui::EndChild();
    ImGui::PopClipRect();

    ImGui::SetCursorScreenPos({ImGui::GetCursorScreenPos().x, bottom + std::round(Ui::em() / 4)});
    ImGui::Dummy({0, 0});
    ImGui::SameLine(0, 0);
    footer();
    footerHeight_ = ImGui::GetItemRectMax().y - bottom + std::round(Ui::em() / 2);
}

void WorkbenchView::applyCommands() {
    ui_.applyCommands(bench_);
    // One drag, or one visit to a text field, is one step to undo.
    if (!ImGui::IsAnyItemActive() || ImGui::IsMouseClicked(ImGuiMouseButton_Left))
        bench_.endGesture();
}

void WorkbenchView::update(double seconds) {
    applyCommands();

    if (SessionState& session = ui_.view.session; session.isPlaying)
        session.advance(*bench_.searches().snapshot(), seconds, bench_.searches().isLive());
    ui_.updateSearches(bench_);
    // A note is about the scene as it was, so it goes when the scene changes. An error waits to be
    // dismissed.
    const Revision revision = ui_.bench.revision();
    if (std::exchange(noteRevision_, revision) != revision && ui_.view.message == note_ &&
        !ui_.view.messageIsError)
        ui_.view.message.clear();
    note_ = ui_.view.message;

    if (ui_.view.selected && ui_.view.tab == Tab::OneCell)
        bench_.diagnoses().askForDetour(ui_.focus(), *ui_.view.selected);
    bench_.advance(seconds);
    if (ui_.view.coloring == Coloring::Load)
        bench_.tuning().wantHeat(bench_.scene(), bench_.runs(), ui_.view.randomQueries,
                                 bench_.revision().map, bench_.memory());
}

void WorkbenchView::draw(CellRenderer& renderer) {
    if ((ImGui::IsAnyMouseDown() || ImGui::GetIO().MouseWheel != 0) &&
        !ui_.bench.searches().isLive())
        ui_.view.session.isUntouched = false;
    const Point corner = ImGui::GetCursorScreenPos();
    const Point size = ImGui::GetContentRegionAvail();
    const Fonts fonts = ui_.theme.fonts;
    // A caption's type is for the back of a room, and a phone is at arm's length.
    if (ui_.isCompact()) ui_.theme.fonts.caption = nullptr;
    if (ui_.view.isPresenting && ui_.isCompact())
        drawCompactSlide(renderer, Box::at(corner, size));
    else if (ui_.view.isPresenting)
        drawSlide(renderer, corner, size);
    else if (ui_.showsSession())
        session_.draw(ui_, renderer, corner, size);
    else if (ui_.isCompact())
        drawCompact(renderer, Box::at(corner, size));
    else
        drawPanels(renderer, corner, size);
    ui_.theme.fonts = fonts;
    canvas_.endFrame(ui_);
}

void WorkbenchView::drawOptionsSide() {
    if (ui_.offersSession() &&
        ui_.button("Replay", "The whole session: its units, its findings and its times. (S)",
                   ImGui::GetContentRegionAvail().x))
        ui_.view.session.isShown = true;
    if (ui_.bench.searches().count() > 0) drawSearchesPanel(ui_);
    drawOptionsPanel(ui_);
    if (extraPanel) extraPanel();
    drawViewPanel(ui_);
}

void WorkbenchView::drawInspectorSide() {
    if (insteadOfInspector)
        insteadOfInspector();
    else
        drawInspector(ui_, open_);
}

const TuningReport* WorkbenchView::plottedReport() const {
    return ui_.view.showsTuning && !ui_.view.asksForTiles ? reportOf(ui_) : nullptr;
}

void WorkbenchView::drawMiddle(CellRenderer& renderer, Point corner, Point size) {
    const TuningReport* report = plottedReport();
    const bool showsTree = ui_.view.showsTree && report == nullptr;
    const Point center{showsTree ? std::round(0.58F * size.x) : size.x,
                       report != nullptr ? std::round(0.46F * size.y) : size.y};
    if (report != nullptr)
        region("plot", corner + Point{0, center.y}, {size.x, size.y - center.y}, kFixedRegion,
               [&] { drawTunePlot(ui_, *report); });
    region("center", corner, center, kFixedRegion, [&] {
        drawCenter(
            renderer, center,
            [this] {
                drawSessionBanner(ui_);
                drawToolbar(ui_);
                drawLessonCard(ui_);
                drawMessage(ui_);
            },
            [this] { drawLegend(ui_); });
    });
    if (showsTree)
        region("tree", corner + Point{center.x, 0}, {size.x - center.x, size.y}, kFixedRegion,
               [&] { tree_.draw(ui_); });
}

void WorkbenchView::drawPanels(CellRenderer& renderer, Point corner, Point size) {
    const float em = Ui::em();
    SidePanels& panels = ui_.view.panels;
    // A question about the tiles has to be answered.
    panels.inspector.isHidden = panels.inspector.isHidden && !ui_.view.asksForTiles;
    const float left = widthOf(panels.options, PanelSide::Left, size.x);
    const float right = widthOf(panels.inspector, PanelSide::Right, size.x);
    const float bottom =
        std::round(ImGui::GetFrameHeight() + (size.y > 48 * em ? 5.4F : 4.4F) * em);
    const float height = std::floor(size.y - bottom);

    if (left > 0) region("left", corner, {left, height}, 0, [this] { drawOptionsSide(); });
    const float before = left + splitterWidth(panels.options);
    drawMiddle(renderer, corner + Point{before, 0},
               {size.x - before - right - splitterWidth(panels.inspector), height});
    if (right > 0)
        region("right", corner + Point{size.x - right, 0}, {right, height}, 0,
               [this] { drawInspectorSide(); });
    const Box whole = Box::at(corner, {size.x, height});
    drawSplitter(ui_, "Edge of the options", panels.options, PanelSide::Left, left, whole);
    drawSplitter(ui_, "Edge of the inspector", panels.inspector, PanelSide::Right, right, whole);
    ImGui::GetWindowDrawList()->AddRectFilled(
        corner + Point{0, height}, corner + Point{size.x, height + 1}, ui_.colors().backdrop);
    region("bottom", corner + Point{0, height}, {size.x, bottom}, kFixedRegion, [&] {
        drawPlaybackBar(ui_);
        drawTimeline(ui_);
    });
}

} // namespace pathscope::detail
