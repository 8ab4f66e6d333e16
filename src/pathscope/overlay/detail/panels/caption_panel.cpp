#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include "pathscope/workbench/detail/lessons/lessons.hpp"
#include "pathscope/workbench/detail/wording.hpp"

#include <algorithm>
#include <cmath>

namespace pathscope::detail {

namespace {

/// Draws a caption with room for the longest, so that the map keeps its size from one to the next.
void drawPageText(const Ui& ui, const CaptionPage& page, bool keepsRoomForInvitation = false) {
    constexpr float kLetterWidth = 0.45F;
    const float gap = ImGui::GetStyle().ItemSpacing.y;
    const float lines = std::ceil(toFloat(kLongestCaption) * kLetterWidth * Ui::em() /
                                  std::max(Ui::em(), Ui::roomLeft()));
    const float bottom =
        ImGui::GetCursorPosY() + lines * Ui::em() + (keepsRoomForInvitation ? gap + Ui::em() : 0);
    ui.paragraph(page.text);
    if (!page.invitation.empty()) ui.paragraph(page.invitation, ui.colors().goodText);
    if (ImGui::GetCursorPosY() >= bottom + gap) return;
    ImGui::SetCursorPosY(bottom);
    ImGui::Dummy({0, 0});
}

/// Goes on in the same row, if a button with this label fits there.
void makeRoomFor(const char* label) { Ui::sameLineIfFits(Ui::buttonWidth(label)); }

// The buttons above a caption have no tooltips, which would cover it.

void drawNextLessonButton(Ui& ui, bool isPrimary) {
    if (!ui.openLessonBeside) return;
    const char* label = ui.showsTour() ? "All lessons" : "Next lesson";
    makeRoomFor(label);
    if (isPrimary ? ui.primaryButton(label, nullptr) : ui.button(label, nullptr))
        ui.post([&ui](Workbench& /*bench*/) { ui.openLessonBeside(1); });
}

/// Draws the buttons that lead on from a caption, in the row that has been begun.
void drawOnwardButtons(Ui& ui, const CaptionPage& page) {
    if (page.count == 0 && ui.bench.playback().isAtEnd()) return drawNextLessonButton(ui, true);
    const bool invites = !page.invitation.empty();
    const char* label = invites ? "Try it" : "Next";
    makeRoomFor(label);
    if (ui.primaryButton(label, nullptr, Ui::buttonWidth("Try it") + Ui::em() / 2))
        ui.nextCaption();
    if (invites) drawNextLessonButton(ui, false);
}

std::string placeOf(const CaptionPage& page) {
    return page.count == 0 ? "Experiment" : concat(page.index + 1, " of ", page.count);
}

void drawCaptionPage(Ui& ui, const CaptionPage& page) {
    // The buttons stand first, so that they stay under the pointer.
    ImGui::BeginDisabled(page.count > 0 && page.index == 0 &&
                         (ui.showsTour() || ui.bench.playback().cursor() == 0));
    if (ui.button("Previous", nullptr)) ui.previousCaption();
    ImGui::EndDisabled();
    drawOnwardButtons(ui, page);
    if (ui.showsTour()) {
        makeRoomFor("Close");
        if (ui.button("Close", "Put the captions away."))
            ui.post([&ui](Workbench& /*bench*/) { ui.view.session.tour = nullptr; });
    }
    ImGui::SameLine();
    if (Ui::roomLeft() > textSize(placeOf(page)).x)
        ui.rightAligned(placeOf(page), ui.colors().dimText);
    else
        ImGui::NewLine();
    drawPageText(ui, page);
}

/// Draws the ways on from a lesson that the user has changed.
void drawChangedLessonButtons(Ui& ui) {
    if (ui.button("Start over", "Bring back the lesson's own scene and its captions."))
        ui.post([](Workbench& bench) { bench.setLessonStage(LessonStage::Captions); });
    drawNextLessonButton(ui, false);
    makeRoomFor("Close");
    if (ui.button("Close", "Keep this scene as your own.")) ui.post(&Workbench::leaveLesson);
}

} // namespace

std::string figuresOf(const Ui& ui, std::size_t run) {
    const Run& own = ui.bench.runs()[run];
    const Step cursor = ui.bench.playback().cursor();
    if (!own.hasEnded() || cursor < own.steps())
        return concat(formatCount(std::min(cursor, own.steps())), " expanded  ·  ",
                      formatCount(own.trace().openCount(cursor)), " open");
    return concat(formatCount(own.result().expanded), " expanded  ·  ",
                  own.result().found() ? "cost " + formatPathCost(own.result().cost, 1)
                                       : lowercase(headlineOf(own)));
}

void drawSlideTitle(Ui& ui) {
    pushFont(ui.theme.fonts.large);
    const std::string figures = ui.bench.runs().size() == 1
                                    ? figuresOf(ui, 0)
                                    : "Step " + formatCount(ui.bench.playback().cursor());
    ui.text(fitText(ui.scene().name, Ui::roomLeft() - textSize(figures).x - Ui::em()));
    ImGui::SameLine();
    ui.rightAligned(figures, ui.colors().goodText);
    ImGui::PopFont();
}

std::string captionOf(const Ui& ui) {
    const Playback& playback = ui.bench.playback();
    if (const auto page = ui.captionPage(); page && !ui.part()) {
        const bool isAtCaption =
            std::ranges::count(captionsOf(ui.scene()), playback.cursor(), &Caption::step) > 0;
        if (isAtCaption || ui.view.holdsCaptions || playback.isPlaying() || playback.isSeeking())
            return std::string(page->text);
    }
    const Step step = ui.view.holdsCaptions && !playback.isAtEnd() ? 0 : ui.step();
    std::string caption = narrate(ui.run(), step, ui.part(), ui.scene());
    if (ui.bench.runs().size() > 1) caption = concat(ui.paneTitle(ui.focus()), ":  ", caption);
    if (playback.cursor() == 0 && !playback.allEnded() && !ui.view.holdsCaptions && !ui.hasFinger())
        caption += "  Page Down steps, Space plays, F1 lists the keys.";
    return caption;
}

void drawLessonCard(Ui& ui) {
    const auto page = ui.captionPage();
    if (!page && ui.scene().lesson == nullptr) return;
    ImGui::PushID("lesson");
    ui.card(ui.colors().goodText, [&] {
        if (page) return drawCaptionPage(ui, *page);
        drawChangedLessonButtons(ui);
        const std::string text = concat("You have changed the scene, so the captions are put away.",
                                        ui.bench.runs().size() == 1 && ui.bench.playback().isAtEnd()
                                            ? " Now: " + figuresOf(ui, 0)
                                            : "");
        drawPageText(ui, {text, ui.scene().lesson->experiment.captions[0].text});
    });
    ImGui::PopID();
}

void drawCaption(Ui& ui) {
    const std::string caption = captionOf(ui);
    const auto page = ui.view.holdsCaptions ? std::nullopt : ui.captionPage();
    pushFont(ui.theme.fonts.caption);
    drawPageText(ui, {caption, page ? page->invitation : ""}, page && !ui.isCompact());
    ImGui::PopFont();
    const bool hasRow = ui.scene().lesson != nullptr && !ui.view.holdsCaptions;
    if (page) {
        ImGui::AlignTextToFramePadding();
        ui.text(placeOf(*page), ui.colors().dimText);
        if (ui.bench.playback().isAtEnd()) drawOnwardButtons(ui, *page);
    } else if (hasRow) {
        drawChangedLessonButtons(ui);
    }
    if (ui.view.message.empty()) return;
    if (hasRow) Ui::sameLineIfFits(textSize(ui.view.message).x, Ui::em());
    ui.paragraph(ui.view.message,
                 ui.view.messageIsError ? ui.colors().errorText : ui.colors().goodText);
}

} // namespace pathscope::detail
