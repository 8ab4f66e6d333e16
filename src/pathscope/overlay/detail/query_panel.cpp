#include "pathscope/overlay/detail/panels.hpp"

namespace pathscope::detail {

void drawQueryPanel(Ui& ui) {
    const Scene& scene = ui.scene();
    ui.heading(concat("Queries: ", formatCount(scene.queries.size())));
    if (ImGui::BeginChild("queries",
                          {0, std::max(ImGui::GetContentRegionAvail().y, 8 * Ui::em())})) {
        Ui::longList(scene.queries.size(), [&](std::size_t index) {
            const ListedQuery& listed = scene.queries[index];
            const std::string row = concat(index, ":  ", ui.nameOf(listed.query.start), " to ",
                                           ui.nameOf(listed.query.goal));
            if (ui.listRow(row, listed.query == Query{scene.start, scene.goal},
                           "Search this query. The number is its published length."))
                ui.bench.setQuery(listed.query);
            ImGui::SameLine();
            ui.rightAligned(formatNumber(listed.publishedLength, 1), ui.colors().dimText);
        });
    }
    ImGui::EndChild();
}

} // namespace pathscope::detail
