#include "pathscope/overlay/detail/panels/panels.hpp"

namespace pathscope::detail {

void drawQueryPanel(Ui& ui) {
    const Scene& scene = ui.scene();
    ui.table("queries", {"Query", "Start", "Goal", "Length"}, scene.queries.size(),
             [&](std::size_t index) {
                 const auto [query, length, isMarked] = scene.queries[index];
                 if (ui.tableRow(std::to_string(index),
                                 {ui.nameOf(query.start), ui.nameOf(query.goal),
                                  isMarked ? "-" : formatNumber(length, 1)},
                                 query == Query{scene.start, scene.goal}))
                     ui.post([chosen = query](Workbench& bench) { bench.setQuery(chosen); });
             });
}

} // namespace pathscope::detail
