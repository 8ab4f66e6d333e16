#include "pathscope/overlay/detail/session/frame_chart.hpp"

#include "pathscope/overlay/detail/session/session_panels.hpp"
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

double frameNumberOf(const FrameRow& frame) { return static_cast<double>(frame.frame); }

std::pair<double, double> wholeSpanOf(const SessionProfile& profile) {
    const double first = frameNumberOf(profile.frames.front());
    return {first, std::max(frameNumberOf(profile.frames.back()) + 1,
                            first + 12 + std::abs(first) * 1e-12)};
}

const FrameRow* worstFrameOf(std::span<const FrameRow> frames) {
    const FrameRow* worst = nullptr;
    for (const FrameRow& frame : frames)
        if (worst == nullptr || frame.milliseconds > worst->milliseconds) worst = &frame;
    return worst;
}

void openWorstFrame(Ui& ui, const SharedSnapshot& snapshot) {
    const SessionProfile& profile = snapshot->profile;
    const FrameRow& frame = *worstFrameOf(profile.frames);
    ui.view.session.showFrames(FrameRange{frame.frame, frame.frame});
    openSessionSearch(ui, snapshot,
                      std::ranges::max(profile.searchesIn(frame), {}, [&](std::uint32_t position) {
                          return profile.rows[position].milliseconds;
                      }));
}

void drawWasteKey(Ui& ui, Waste waste) {
    const std::string_view label = !waste ? "Other" : labelOf(waste);
    const float side = std::round(0.7F * Ui::em());
    ImGui::SameLine(0, Ui::em());
    if (ImGui::GetContentRegionAvail().x < textSize(label).x + 2 * side) ImGui::NewLine();
    const Point corner = Point(ImGui::GetCursorScreenPos()) +
                         Point{0, std::round((ImGui::GetFrameHeight() - side) / 2)};
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + Point{side, side},
                                              colorOfWaste(ui, waste), side / 5);
    ImGui::Dummy({side, side});
    ImGui::SameLine(0, side / 2);
    ImGui::AlignTextToFramePadding();
    ui.text(label, ui.colors().text, ui.theme.fonts.footnote);
    ui.describe(label, !waste ? "The searches that have none of the causes."
                              : kWastes[positionOf(waste)].help);
}

void drawChartHeader(Ui& ui, const SharedSnapshot& snapshot) {
    const SessionProfile& profile = snapshot->profile;
    SessionState& state = ui.view.session;
    ImGui::AlignTextToFramePadding();
    const char* title = profile.hasFrames ? "PATHFINDING TIME BY FRAME" : "TIME BY SEARCH";
    ui.text(profile.hasTimes ? title : "NO TIMES WERE RECORDED", ui.colors().dimText,
            ui.theme.fonts.heading);
    for (const WasteKind& waste : kWastes)
        if (std::ranges::count(profile.findings, waste.cause, &Finding::cause) > 0)
            drawWasteKey(ui, waste.cause);
    drawWasteKey(ui, std::nullopt);

    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float field = 3.5F * Ui::em();
    placeAtRight(Ui::buttonWidth("Zoom out") + Ui::buttonWidth("Open worst frame") +
                 textSize("Budget").x + field + textSize("ms").x + 4 * gap);
    ImGui::BeginDisabled(!state.zoom);
    if (ui.button("Zoom out", "Show every frame. The wheel zooms, and the right button pans."))
        state.zoom.reset();
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (ui.button("Open worst frame",
                  "Open the slowest search of the slowest frame in the debugger."))
        openWorstFrame(ui, snapshot);
    ImGui::SameLine();
    ui.text("Budget", ui.colors().dimText);
    ImGui::SameLine();
    ui.numberField("Budget",
                   "The time that the game gives to pathfinding in a frame, in milliseconds.",
                   ui.view.frameBudget, 1e-6, 1e6, field);
    ImGui::SameLine();
    ui.text("ms", ui.colors().dimText);
}

void drawFrameTooltip(Ui& ui, const FrameRow& frame) {
    ImGui::BeginTooltip();
    {
        const Ui::Tight tight;
        ui.text(concat("Frame ", frameText(frame.frame), ": ", millisecondsText(frame.milliseconds),
                       " in ", formatCount(frame.searches),
                       frame.searches == 1 ? " search" : " searches"));
        for (std::size_t index = 0; index < kWastes.size(); ++index)
            if (frame.timeByWaste[index] > 0)
                ui.text(
                    concat(kWastes[index].label, ": ", millisecondsText(frame.timeByWaste[index])),
                    ui.colors().waste[index]);
        ui.text("Click to list its searches, or drag for a range.", ui.colors().dimText);
    }
    ImGui::EndTooltip();
}

} // namespace

float FrameChart::Axes::xOf(double frame) const {
    return box.min.x + box.size().x * toFloat(std::clamp((frame - from) / (to - from), -1.0, 2.0));
}

float FrameChart::Axes::yOf(double milliseconds) const {
    return box.max.y - box.size().y * toFloat(std::min(1.0, milliseconds / top));
}

double FrameChart::Axes::frameAt(float x) const {
    return from + (to - from) * (x - box.min.x) / box.size().x;
}

std::span<const FrameRow> FrameChart::Axes::framesBetween(const SessionProfile& profile, float left,
                                                          float right) const {
    const auto first =
        std::ranges::lower_bound(profile.frames, std::floor(frameAt(left)), {}, frameNumberOf);
    return {first, std::ranges::upper_bound(first, profile.frames.end(), frameAt(right), {},
                                            frameNumberOf)};
}

Box FrameChart::Axes::barOf(const FrameRow& frame, float leastWidth) const {
    const float left = std::floor(xOf(frameNumberOf(frame)));
    const float width = std::floor(xOf(frameNumberOf(frame) + 1)) - left;
    return {{left, std::min(yOf(frame.milliseconds), box.max.y - 1)},
            {left + std::max(leastWidth, width >= 4 ? width - 1 : width), box.max.y}};
}

void FrameChart::mergeColumns(const SharedSnapshot& snapshot, const Axes& axes) {
    const std::tuple key{axes.from, axes.to, axes.box.size().x};
    if (snapshot_ == snapshot && mergedFor_ == key) return;
    snapshot_ = snapshot;
    mergedFor_ = key;
    columns_.clear();
    worstInView_ = nullptr;
    for (int pixel = 0; toFloat(pixel) < axes.box.size().x; ++pixel) {
        const float left = axes.box.min.x + toFloat(pixel);
        const FrameRow* worst =
            worstFrameOf(axes.framesBetween(snapshot->profile, left, left + 0.999F));
        if (worst == nullptr || (!columns_.empty() && columns_.back() == worst)) continue;
        columns_.push_back(worst);
        if (worstInView_ == nullptr || worst->milliseconds > worstInView_->milliseconds)
            worstInView_ = worst;
    }
}

const FrameRow* FrameChart::frameNear(const SessionProfile& profile, const Axes& axes, float x) {
    // A thin bar is hard to hit, so the worst one nearby is taken.
    const float reach = axes.box.size().x / (axes.to - axes.from) >= 6 ? 0 : Ui::em() / 4;
    return worstFrameOf(axes.framesBetween(profile, x - reach, x + reach));
}

void FrameChart::handleMouse(Ui& ui, const SessionProfile& profile, const Axes& axes) {
    SessionState& state = ui.view.session;
    const ImGuiIO& io = ImGui::GetIO();
    const float x = std::clamp(io.MousePos.x, axes.box.min.x, axes.box.max.x);
    const auto [first, end] = wholeSpanOf(profile);
    const auto zoomTo = [&state, low = first, high = end](double from, double length) {
        from = std::max(low, std::min(from, high - length));
        state.zoom =
            length >= high - low ? std::nullopt : std::optional(std::pair(from, from + length));
    };
    const double length = axes.to - axes.from;
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        const double zoomed =
            std::max(8 + std::abs(axes.from) * 1e-12, length * std::pow(0.7, io.MouseWheel));
        zoomTo(axes.frameAt(x) - (axes.frameAt(x) - axes.from) * zoomed / length, zoomed);
    }
    if (ImGui::IsItemActivated()) {
        pressedAt_ = axes.frameAt(x);
        isDragging_ = false;
    }
    if (ImGui::IsItemActive() && !io.MouseDown[ImGuiMouseButton_Left]) {
        zoomTo(axes.from - io.MouseDelta.x * length / axes.box.size().x, length);
    } else if (ImGui::IsItemActive()) {
        const float pressed = axes.xOf(pressedAt_);
        isDragging_ = isDragging_ || std::abs(x - pressed) > Ui::em() / 3;
        const auto frames = axes.framesBetween(profile, std::min(x, pressed), std::max(x, pressed));
        if (isDragging_ && !frames.empty()) {
            state.list.frames = {frames.front().frame, frames.back().frame};
            state.selected.reset();
        }
    } else if (ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
               !isDragging_) {
        const FrameRow* frame = frameNear(profile, axes, x);
        state.showFrames(frame != nullptr ? std::optional(FrameRange{frame->frame, frame->frame})
                                          : std::nullopt);
    }
}

void FrameChart::drawScales(const Ui& ui, const Axes& axes, double budget) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Color color = ui.colors().dimText;
    pushFont(ui.theme.fonts.footnote);
    const float em = Ui::em();
    const double rise = chartStepFor(axes.top * 1.5 * em / std::max(axes.box.size().y, 1.5F * em));
    for (int tick = 0; tick < 20 && tick * rise <= axes.top; ++tick) {
        const std::string label =
            concat(formatNumber(tick * rise), (tick + 1) * rise > axes.top ? " ms" : "");
        list.AddText({axes.box.min.x - textSize(label).x - em / 2,
                      std::round(axes.yOf(tick * rise) - em / 2)},
                     color, label.c_str());
    }
    const double run =
        chartStepFor(std::max(1.0, (axes.to - axes.from) * 8 * em / axes.box.size().x));
    for (int tick = 0; tick < 100; ++tick) {
        const double frame = (std::ceil(axes.from / run) + tick) * run;
        if (frame >= axes.to || std::abs(frame) > 9e18) break;
        const std::string label = frameText(static_cast<std::int64_t>(frame));
        const float x = std::round(axes.xOf(frame));
        list.AddRectFilled({x, axes.box.max.y}, {x + 1, axes.box.max.y + em / 4}, color);
        if (x + textSize(label).x < axes.box.max.x)
            list.AddText({x, axes.box.max.y + std::round(em / 4)}, color, label.c_str());
    }
    ImGui::PopFont();
    const float y = std::round(axes.yOf(budget));
    for (int dash = 0; toFloat(8 * dash + 4) < axes.box.size().x; ++dash) {
        const float x = axes.box.min.x + toFloat(8 * dash);
        list.AddRectFilled({x, y}, {x + 4, y + 1}, color);
    }
}

void FrameChart::drawBars(const Ui& ui, const Axes& axes) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const FrameRow* frame : columns_) {
        if (!hasRoom(list, 32)) break;
        const Box bar =
            axes.barOf(*frame, frame->milliseconds > snapshot_->profile.frameBudget ? 2.0F : 1.0F);
        if (bar.size().y <= 1) {
            list.AddRectFilled(bar.min, bar.max, colorOfWaste(ui, frame->mainWaste()));
            continue;
        }
        // The searches without a cause are at the bottom.
        double below = 0;
        for (std::size_t index = kWastes.size() + 1; index-- > 0;) {
            const float bottom = std::round(axes.yOf(below));
            below += frame->timeByWaste[index];
            if (const float top = std::round(axes.yOf(below)); top < bottom)
                list.AddRectFilled({bar.min.x, top}, {bar.max.x, bottom}, ui.colors().waste[index]);
        }
    }
}

/// Shades the selected range, and labels its worst frame, or that of the whole chart.
void FrameChart::drawMarks(const Ui& ui, const Axes& axes) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const FrameRow* marked = worstInView_;
    if (const auto& range = ui.view.session.list.frames) {
        const float left = axes.xOf(static_cast<double>(range->first));
        list.AddRectFilled(
            {left, axes.box.min.y},
            {std::max(left + 1, axes.xOf(static_cast<double>(range->last) + 1)), axes.box.max.y},
            ui.colors().text.withAlpha(28));
        marked = range->first == range->last ? worstFrameOf(framesIn(snapshot_->profile, *range))
                                             : nullptr;
        for (const FrameRow* frame : columns_)
            if (frame->frame >= range->first && frame->frame <= range->last &&
                (marked == nullptr || frame->milliseconds > marked->milliseconds))
                marked = frame;
    }
    if (marked == nullptr) return;
    const Box bar = axes.barOf(*marked, 2).grown(2);
    if (!bar.overlaps(axes.box)) return;
    strokeRect(list, bar.min, bar.max, ui.colors().text, 1, 1);
    const std::string label =
        concat("frame ", frameText(marked->frame), " · ", millisecondsText(marked->milliseconds));
    const Point size = textSize(label);
    const float gap = Ui::em() / 2;
    const Point corner{bar.max.x + gap + size.x < axes.box.max.x ? bar.max.x + gap
                                                                 : bar.min.x - gap - size.x,
                       axes.box.min.y + 2};
    list.AddRectFilled(corner - Point{2, 0}, corner + size + Point{2, 0},
                       ui.colors().backdrop.withAlpha(200), 3);
    list.AddText(corner, ui.colors().text, label.c_str());
}

void FrameChart::draw(Ui& ui, const SessionListing& listing) {
    const SessionProfile& profile = listing.snapshot->profile;
    drawChartHeader(ui, listing.snapshot);
    const float em = Ui::em();
    const Point margin{std::round(2.8F * em), 0};
    const Point room =
        Point(ImGui::GetContentRegionAvail()) - margin - Point{0, std::round(0.7F * em)};
    Axes axes{Box::at(Point(ImGui::GetCursorScreenPos()) + margin,
                      {std::max(room.x, 4.0F), std::max(room.y, 4.0F)})};
    auto& zoom = ui.view.session.zoom;
    const auto whole = wholeSpanOf(profile);
    if (zoom && (zoom->second <= whole.first || zoom->first >= whole.second)) zoom.reset();
    std::tie(axes.from, axes.to) = zoom.value_or(whole);

    ImGui::SetCursorScreenPos(axes.box.min);
    ImGui::InvisibleButton("chart", axes.box.size(),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    ui.describe("Chart", nullptr);
    const bool isPointedAt = ImGui::IsItemHovered() && !ImGui::IsItemActive();
    handleMouse(ui, profile, axes);
    std::tie(axes.from, axes.to) = zoom.value_or(whole);
    mergeColumns(listing.snapshot, axes);
    axes.top = 1.15 * std::clamp(worstInView_ != nullptr ? worstInView_->milliseconds : 0,
                                 profile.frameBudget, 1e15);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(axes.box.min, axes.box.max, ui.colors().backdrop);
    list.PushClipRect(axes.box.min, axes.box.max, true);
    drawBars(ui, axes);
    drawMarks(ui, axes);
    list.PopClipRect();
    drawScales(ui, axes, profile.frameBudget);
    if (const FrameRow* frame =
            isPointedAt ? frameNear(profile, axes, ImGui::GetIO().MousePos.x) : nullptr)
        drawFrameTooltip(ui, *frame);
}

} // namespace pathscope::detail
