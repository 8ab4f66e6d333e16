#include "pathscope/overlay/detail/canvas/pane_layout.hpp"

#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"

#include <algorithm>
#include <cmath>

namespace pathscope::detail {
namespace {

/// Draws a run's name and figures in large type, and returns their
/// height.
float drawSlidePaneTitle(Ui& ui, Box pane, std::size_t index) {
    float top = 0;
    const float room = pane.size().x - Ui::em();
    pushFont(ui.theme.fonts.caption);
    const float line = std::round(1.15F * Ui::em());
    const bool figuresFit = textSize("0,000 expanded  ·  cost 000").x <= room;
    ImGui::PopFont();
    const auto centered = [&](const std::string& text, Color color, ImFont* font) {
        pushFont(font);
        const std::string shown = fitText(text, room);
        ImGui::SetCursorScreenPos(
            {std::round(pane.center().x - textSize(shown).x / 2), pane.min.y + top});
        ui.text(shown, color);
        ImGui::PopFont();
        top += line;
    };
    centered(ui.paneTitle(index), index == ui.focus() ? ui.colors().goodText : ui.colors().text,
             ui.theme.fonts.caption);
    centered(figuresOf(ui, index), ui.colors().dimText,
             figuresFit ? ui.theme.fonts.caption : ui.theme.fonts.bold);
    return top;
}

/// Draws them in small type, on as many lines as the pane's width needs whatever the figures are.
float drawCompactPaneTitle(Ui& ui, Box pane, std::size_t index) {
    pushFont(ui.theme.fonts.heading);
    const float em = Ui::em();
    const float room = pane.size().x - em / 2;
    const std::string title = ui.paneTitle(index);
    const std::string figures = figuresOf(ui, index);
    const Color titleColor = index == ui.focus() ? ui.colors().goodText : ui.colors().text;
    const auto place = [&](std::string_view text, float across, float line, Color color) {
        const std::string shown = fitText(text, room);
        ImGui::SetCursorScreenPos(pane.min +
                                  Point{std::round(em / 4 + across * (room - textSize(shown).x)),
                                        std::round(1.1F * em * line)});
        ui.text(shown, color);
    };
    float lines = 1;
    if (room >= 24 * em) {
        place(fitText(title, 0.8F * (room - textSize(figures).x)), 0.15F, 0, titleColor);
        place(figures, 0.85F, 0, ui.colors().dimText);
    } else {
        place(title, 0.5F, 0, titleColor);
        constexpr std::string_view kDot = "  ·  ";
        const std::size_t dot = room >= 12 * em ? std::string::npos : figures.find(kDot);
        place(figures.substr(0, dot), 0.5F, lines++, ui.colors().dimText);
        if (dot != std::string::npos)
            place(figures.substr(dot + kDot.size()), 0.5F, lines++, ui.colors().dimText);
    }
    ImGui::PopFont();
    return std::round(1.1F * em * lines);
}

} // namespace

Box paneBox(Box whole, std::size_t index, std::size_t count, MapPoint mapExtent, bool isSlide) {
    const auto sizeWith = [&](std::size_t columns) {
        const std::size_t rows = (count + columns - 1) / columns;
        return Point{std::floor(whole.size().x / toFloat(columns)),
                     std::floor(whole.size().y / toFloat(rows))};
    };
    const std::size_t columns =
        std::ranges::max({count, std::size_t{2}, std::size_t{1}}, {}, [&](std::size_t tried) {
            return std::min(sizeWith(tried).x / toFloat(mapExtent.x),
                            (sizeWith(tried).y - 3 * Ui::em()) / toFloat(mapExtent.y));
        });
    const std::size_t row = index / columns;
    // The panes of a last row that is not full share its whole width. On a slide they stay as wide
    // as the others, so that all titles are laid out alike.
    const float inRow = toFloat(std::min(columns, count - row * columns));
    const Point size{isSlide ? sizeWith(columns).x : std::floor(whole.size().x / inRow),
                     sizeWith(columns).y};
    const float left = isSlide ? std::floor((toFloat(columns) - inRow) * size.x / 2) : 0;
    // On a slide, a title stays close above its map.
    const float spare =
        isSlide
            ? std::max(0.0F, size.y -
                                 sizeWith(columns).x * toFloat(mapExtent.y) / toFloat(mapExtent.x) -
                                 5 * Ui::em())
            : 0;
    return Box::at(whole.min + Point{left + toFloat(index % columns) * size.x,
                                     toFloat(row) * size.y + std::floor(spare / 2)},
                   {size.x, size.y - std::floor(spare)});
}

Box drawPaneDivider(const Ui& ui, Box whole, Box pane) {
    const float width = std::max(2.0F, std::round(Ui::em() / 6));
    const Color color = ui.view.camera.fitted ? ui.colors().backdrop : ui.colors().dimText;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (pane.min.x > whole.min.x) {
        list.AddRectFilled(pane.min, {pane.min.x + width, pane.max.y}, color);
        pane.min.x = std::min(pane.min.x + width, pane.max.x - 1);
    }
    return pane;
}

Box drawPaneTitle(Ui& ui, Box pane, std::size_t index) {
    float height = ImGui::GetFrameHeight();
    if (ui.isCompact()) {
        height = drawCompactPaneTitle(ui, pane, index);
    } else if (ui.view.isPresenting) {
        height = drawSlidePaneTitle(ui, pane, index);
    } else {
        const float margin = Ui::em() / 2;
        ImGui::SetCursorScreenPos(pane.min + Point{margin, 0});
        const std::string title = fitText(concat(Ui::runLetter(index), ":  ", ui.paneTitle(index)),
                                          pane.size().x - 4 * margin);
        if (ui.toggle(title.c_str(),
                      "The controls and the panels speak of the chosen configuration. (V)",
                      ui.focus() == index, pane.size().x - 2 * margin))
            ui.view.focus = index;
    }
    return {pane.min + Point{0, std::min(height + 2, pane.size().y - 1)}, pane.max};
}

} // namespace pathscope::detail
