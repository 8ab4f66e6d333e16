#include "pathscope/overlay/detail/session/frame_chart.hpp"

#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include "pathscope/overlay/detail/widgets/text_layout.hpp"
#include <algorithm>
#include <cmath>
#include <utility>

namespace pathscope::detail {

namespace {

/// The least of 1, 2, 5, 10, 20 and so on that is at least this.
double chartStepFor(double least) {
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1.0, 2.0, 5.0})
        if (factor * power >= least) return factor * power;
    return 10 * power;
}

std::pair<double, double> wholeSpanOf(const SessionProfile& profile) {
    const auto first = static_cast<double>(profile.firstFrame);
    return {first, std::max(static_cast<double>(profile.lastFrame) + 1,
                            first + 12 + std::abs(first) * 1e-12)};
}

void zoomChart(SessionState& state, const SessionProfile& profile, double from, double length) {
    const auto [low, high] = wholeSpanOf(profile);
    from = std::max(low, std::min(from, high - length));
    state.zoom = length >= high - low || from + length <= from
                     ? std::nullopt
                     : std::optional(std::pair(from, from + length));
}

void drawFrameTooltip(Ui& ui, const SessionProfile& profile, const FrameRow& frame) {
    ImGui::BeginTooltip();
    {
        const Ui::Tight tight;
        ui.text(concat(momentText(profile, frame.frame), ": ",
                       profile.hasTimes ? millisecondsText(frame.milliseconds) + " in " : "",
                       searchesIn(frame.searches)));
        for (std::size_t index = 0; index < kWastes.size(); ++index)
            if (frame.timeByWaste[index] > 0)
                ui.text(
                    concat(kWastes[index].label, ": ", millisecondsText(frame.timeByWaste[index])),
                    ui.colors().warningText);
        if (profile.rows[slowestSearchIn(profile, frame)].wasPaused)
            ui.text(kPauseReason, ui.colors().warningText);
        ui.text("Drag to scrub, or with Shift to list a range. The wheel zooms.",
                ui.colors().dimText);
    }
    ImGui::EndTooltip();
}

void drawFrameNumbers(const Ui& ui, const TimeAxis& axis, float top) {
    pushFont(ui.theme.fonts.footnote);
    const double run =
        chartStepFor(std::max(1.0, (axis.to - axis.from) * 9 * Ui::em() / axis.width));
    for (int tick = 0; tick < 100; ++tick) {
        const double frame = (std::ceil(axis.from / run) + tick) * run;
        if (frame >= axis.to || std::abs(frame) > 9e18) break;
        const std::string label = frameText(static_cast<std::int64_t>(frame));
        const Point corner{std::round(axis.xOf(frame)), top};
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(corner, corner + Point{1, Ui::em()}, ui.colors().dimText.withAlpha(70));
        list.AddText(corner + Point{4, 0}, ui.colors().dimText.withAlpha(190), label.c_str());
    }
    ImGui::PopFont();
}

/// Shades the range that is listed, and marks where each incident begins.
void drawChartMarks(const Ui& ui, const Replay& replay, const TimeAxis& axis, Box box) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (const auto& range = ui.view.session.list.frames) {
        const float left = axis.startOf(range->first);
        list.AddRectFilled(
            {left, box.min.y},
            {std::max(left + 1, axis.xOf(static_cast<double>(range->last) + 1)), box.max.y},
            ui.colors().text.withAlpha(28));
    }
    axis.forEachInView(
        replay.profile.incidents, [](const Incident& incident) { return incident.frame; },
        [&](auto incident) {
            const float x = axis.middleOf(incident->frame);
            if (hasRoom(list, 4))
                list.AddRectFilled({x - 1, box.min.y}, {x + 1, box.min.y + Ui::em() / 5},
                                   ui.colors().errorText);
        });
}

} // namespace

void FrameChart::mergeColumns(const SharedSnapshot& snapshot, const TimeAxis& axis) {
    const std::tuple key{axis.from, axis.to, axis.width};
    if (snapshot_ == snapshot && mergedFor_ == key) return;
    snapshot_ = snapshot;
    mergedFor_ = key;
    columns_.clear();
    top_ = snapshot->profile.frameBudget;
    for (int pixel = 0; toFloat(pixel) < axis.width; ++pixel) {
        const float left = axis.left + toFloat(pixel);
        const auto frames =
            framesIn(snapshot->profile, {axis.frameAt(left), axis.frameAt(left + 0.999F)});
        if (frames.empty()) continue;
        const FrameRow* worst = &*std::ranges::max_element(frames, {}, &FrameRow::milliseconds);
        if (columns_.empty() || columns_.back() != worst) columns_.push_back(worst);
        top_ = std::max(top_, worst->milliseconds);
    }
    top_ = std::min(top_, 1e15);
}

const FrameRow* FrameChart::frameNear(const TimeAxis& axis, float x) const {
    const float reach = axis.width / (axis.to - axis.from) >= 6 ? 0 : Ui::em() / 4;
    const FrameRow* worst = nullptr;
    for (const FrameRow* frame : columns_)
        if (frame->frame >= axis.frameAt(x - reach) && frame->frame <= axis.frameAt(x + reach) &&
            (worst == nullptr || frame->milliseconds > worst->milliseconds))
            worst = frame;
    return worst;
}

void FrameChart::handleMouse(Ui& ui, const Replay& replay, const TimeAxis& axis) {
    SessionState& state = ui.view.session;
    const ImGuiIO& io = ImGui::GetIO();
    const float x = io.MousePos.x;
    const double length = axis.to - axis.from;
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        const double zoomed =
            std::max(8 + std::abs(axis.from) * 1e-12, length * std::pow(0.7, io.MouseWheel));
        zoomChart(state, replay.profile,
                  axis.timeAt(x) - (axis.timeAt(x) - axis.from) * zoomed / length, zoomed);
    }
    if (ImGui::IsItemActivated()) {
        pressedAt_ = x;
        isDragging_ = false;
    }
    if (!ImGui::IsItemActive()) return;
    if (!io.MouseDown[ImGuiMouseButton_Left])
        return zoomChart(state, replay.profile, axis.from - io.MouseDelta.x * length / axis.width,
                         length);
    isDragging_ = isDragging_ || std::abs(x - pressedAt_) > Ui::em() / 4;
    const FrameRow* clicked = isDragging_ ? nullptr : frameNear(axis, pressedAt_);
    if (io.KeyShift) {
        state.list.frames = {axis.frameAt(std::min(x, pressedAt_)),
                             axis.frameAt(std::max(x, pressedAt_))};
        if (clicked != nullptr) state.list.frames = {clicked->frame, clicked->frame};
        state.listsSearches = true;
    } else if (clicked != nullptr && clicked->milliseconds > replay.profile.frameBudget) {
        state.showSearch(replay.snapshot, slowestSearchIn(replay.profile, *clicked));
    } else {
        state.seek(replay.snapshot, clicked != nullptr ? clicked->frame : axis.frameAt(x));
    }
}

void FrameChart::drawBars(const Ui& ui, const TimeAxis& axis, Box box) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const double budget = snapshot_->profile.frameBudget;
    // On a linear scale, one hitch would flatten the budget and every other frame.
    const auto yOf = [&](double milliseconds) {
        return std::round(box.max.y -
                          box.size().y *
                              toFloat(0.85 * std::sqrt(std::min(1.0, milliseconds / top_))));
    };
    for (int dash = 0; snapshot_->profile.hasTimes && toFloat(8 * dash + 4) < axis.width; ++dash) {
        const Point corner{axis.left + toFloat(8 * dash), yOf(budget)};
        list.AddRectFilled(corner, corner + Point{4, 1}, ui.colors().dimText.withAlpha(130));
    }
    for (const FrameRow* frame : columns_) {
        if (!hasRoom(list, 4)) break;
        const bool isOver = frame->milliseconds > budget;
        const float left = axis.startOf(frame->frame);
        const float width = axis.startOf(frame->frame + 1) - left;
        list.AddRectFilled(
            {left, std::min(yOf(frame->milliseconds), box.max.y - 2)},
            {left + std::max(isOver ? 2.0F : 1.0F, width >= 4 ? width - 1 : width), box.max.y},
            isOver ? ui.colors().warningText : ui.colors().lane);
    }
}

TimeAxis FrameChart::draw(Ui& ui, const Replay& replay, float height) {
    SessionState& state = ui.view.session;
    const Point corner = ImGui::GetCursorScreenPos();
    const float margin = std::round((ui.isCompact() ? 4.4F : 6.2F) * Ui::em());
    // The lanes below need room for their scroll bar.
    const float width = ImGui::GetContentRegionAvail().x - margin - ImGui::GetStyle().ScrollbarSize;
    const Box box = Box::at(corner + Point{margin, 0}, {std::max(width, 4.0F), height});
    const auto whole = wholeSpanOf(replay.profile);
    if (state.zoom && (state.zoom->second <= whole.first || state.zoom->first >= whole.second))
        state.zoom.reset();
    // A chart that is zoomed in turns the page when the playhead leaves it.
    if (const auto now = static_cast<double>(replay.focus.frame);
        std::exchange(playhead_, replay.focus.frame) != replay.focus.frame && state.zoom &&
        snapshot_ && !ImGui::IsAnyItemActive() &&
        (now + 1 < state.zoom->first || now > state.zoom->second)) {
        const double length = state.zoom->second - state.zoom->first;
        zoomChart(state, replay.profile, now - length / 4, length);
    }
    const auto axisNow = [&] {
        const auto [from, to] = state.zoom.value_or(whole);
        return TimeAxis{box.min.x, box.size().x, from, to};
    };

    ImGui::SetCursorScreenPos(box.min);
    ImGui::InvisibleButton("chart", box.size(),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    ui.describe("Chart", nullptr);
    const bool isPointedAt = ImGui::IsItemHovered() && !ImGui::IsItemActive();
    mergeColumns(replay.listing.snapshot, axisNow());
    handleMouse(ui, replay, axisNow());
    const TimeAxis axis = axisNow();
    mergeColumns(replay.listing.snapshot, axis);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(box.min, box.max, ui.colors().backdrop);
    list.PushClipRect(box.min, box.max, true);
    drawFrameNumbers(ui, axis, box.min.y + std::round(Ui::em() / 4));
    drawBars(ui, axis, box);
    drawChartMarks(ui, replay, axis, box);
    list.PopClipRect();
    axis.drawPlayhead(replay.focus.frame, box.min.y - 2,
                      box.max.y + ImGui::GetStyle().ItemSpacing.y, ui.colors().current);
    pushFont(ui.theme.fonts.footnote);
    list.AddText({corner.x, std::round(box.center().y - Ui::em())}, ui.colors().dimText,
                 replay.profile.hasTimes
                     ? concat("Time\n", fitText("to " + millisecondsText(top_), margin - 4)).c_str()
                     : "No times");
    ImGui::PopFont();
    if (const FrameRow* frame = isPointedAt ? frameNear(axis, ImGui::GetIO().MousePos.x) : nullptr)
        drawFrameTooltip(ui, replay.profile, *frame);
    return axis;
}

} // namespace pathscope::detail
