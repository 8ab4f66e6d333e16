#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include "pathscope/workbench/detail/wording.hpp"

namespace pathscope::detail {

std::string figuresOf(const Ui& ui, std::size_t run) {
    const Run& own = ui.bench.runs()[run];
    const Step cursor = ui.bench.playback().cursor();
    if (!own.hasEnded() || cursor < own.steps())
        return concat(formatCount(std::min(cursor, own.steps())), " expanded  ·  ",
                      formatCount(own.trace().openCount(cursor)), " open");
    return concat(formatCount(own.result().expanded), " expanded  ·  ",
                  own.result().found() ? "cost " + formatNumber(own.result().cost, 1)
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

void drawCaption(Ui& ui) {
    const Playback& playback = ui.bench.playback();
    const std::string lesson = ui.lessonCaption();
    std::string caption = narrate(ui.run(), ui.step(), ui.part(), ui.scene());
    if (ui.bench.runs().size() > 1)
        caption = concat(titleOf(ui.bench.runs(), ui.focus()), ":  ", caption);
    if (playback.isAtEnd() && !ui.part() && !lesson.empty()) caption = lesson;
    if (playback.cursor() == 0 && !playback.allEnded())
        caption += "  Page Down steps, Space plays, F1 lists the keys.";
    if (!ui.view.message.empty()) caption = ui.view.message;
    ui.paragraph(caption,
                 ui.view.message.empty() || !ui.view.messageIsError ? ui.colors().text
                                                                    : ui.colors().errorText,
                 ui.theme.fonts.caption);
}

} // namespace pathscope::detail
