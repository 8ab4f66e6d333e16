#include "pathscope/overlay/detail/panels/panels.hpp"

namespace pathscope::detail {

void drawPseudocodePanel(Ui& ui) {
    const auto marked = static_cast<std::size_t>(lineAt(ui.run(), ui.step(), ui.part()));
    const std::vector<std::string> lines =
        pseudocodeOf(ui.run().options().algorithm, ui.scene().names().noun());
    const float em = Ui::em();
    const Widgets::Tight tight;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const std::size_t depth = lines[index].find_first_not_of(' ');
        const Box row =
            Box::at(ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x, em});
        if (index == marked)
            ImGui::GetWindowDrawList()->AddRectFilled(row.grown(em / 8).min, row.grown(em / 8).max,
                                                      ui.colors().selected, em / 5);
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + (0.3F + 0.9F * toFloat(depth)) * em);
        ui.text(fitText(lines[index].substr(depth), ImGui::GetContentRegionAvail().x),
                index == marked ? ui.colors().text : ui.colors().dimText);
        if (index == marked) ui.describe("Line/" + lines[index].substr(depth), nullptr);
    }
}

} // namespace pathscope::detail
