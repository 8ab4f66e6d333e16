#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include "pathscope/workbench/detail/lessons/lessons.hpp"
#include "pathscope/workbench/detail/wording.hpp"

namespace pathscope::detail {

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
    ui.text(fitText(ui.scene().name,
                    ImGui::GetContentRegionAvail().x - textSize(figures).x - Ui::em()));
    ImGui::SameLine();
    ui.rightAligned(figures, ui.colors().goodText);
    ImGui::PopFont();
}

std::string captionOf(const Ui& ui) {
    const Playback& playback = ui.bench.playback();
    const Lesson* lesson = ui.scene().lesson;
    if (lesson != nullptr && !ui.part() &&
        (ui.view.holdsCaptions || playback.isAtEnd() || playback.isPlaying() ||
         lesson->slideAt(playback.cursor()).step == playback.cursor()))
        return ui.lessonCaption();
    const Step step = ui.view.holdsCaptions && !playback.isAtEnd() ? 0 : ui.step();
    std::string caption = narrate(ui.run(), step, ui.part(), ui.scene());
    if (ui.bench.runs().size() > 1)
        caption = concat(titleOf(ui.bench.runs(), ui.focus()), ":  ", caption);
    if (playback.cursor() == 0 && !playback.allEnded() && !ui.view.holdsCaptions)
        caption += "  Page Down steps, Space plays, F1 lists the keys.";
    return caption;
}

void drawLessonCard(Ui& ui) {
    if (ui.scene().lesson == nullptr) return;
    ui.card(ui.colors().goodText, [&] {
        // The buttons stand first, and the card is as high as most captions, so that neither moves.
        const float top = ImGui::GetCursorPosY();
        const bool isAtEnd = ui.bench.playback().isAtEnd();
        ImGui::BeginDisabled(ui.bench.playback().cursor() == 0);
        if (ui.button("Previous", "The caption before. (Page Up)")) ui.previousCaption();
        ImGui::EndDisabled();
        ImGui::SameLine();
        ImGui::BeginDisabled(isAtEnd);
        if (ui.primaryButton("Next", "Play on to the next caption. (Page Down)")) ui.nextCaption();
        ImGui::EndDisabled();
        ImGui::SameLine(0, Ui::em());
        ImGui::BeginGroup();
        ui.paragraph(ui.lessonCaption());
        ImGui::EndGroup();
        ImGui::SameLine();
        ImGui::SetCursorPosY(top);
        ImGui::Dummy({0, 2.4F * Ui::em()});
    });
}

void drawCaption(Ui& ui) {
    const std::string caption = ui.view.message.empty() ? captionOf(ui) : ui.view.message;
    ui.paragraph(caption,
                 ui.view.message.empty() || !ui.view.messageIsError ? ui.colors().text
                                                                    : ui.colors().errorText,
                 ui.theme.fonts.caption);
}

} // namespace pathscope::detail
