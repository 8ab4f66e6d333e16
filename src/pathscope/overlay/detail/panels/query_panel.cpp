#include "pathscope/overlay/detail/panels/panels.hpp"

namespace pathscope::detail {

void drawQueryPanel(Ui& ui) {
    const Scene& scene = ui.scene();
    const auto shown =
        std::ranges::find(scene.queries, Query{scene.start, scene.goal}, &ListedQuery::query);
    ui.table(
        "queries", {"Query", "Start", "Goal", "Length"}, scene.queries.size(),
        [&](std::size_t index) {
            const auto [query, length, isMarked] = scene.queries[index];
            if (ui.tableRow(std::to_string(index),
                            {ui.nameOf(query.start), ui.nameOf(query.goal),
                             isMarked ? "-" : formatNumber(length, 1)},
                            query == Query{scene.start, scene.goal}))
                ui.post([chosen = query](Workbench& bench) { bench.setQuery(chosen); });
        },
        shown == scene.queries.end()
            ? std::nullopt
            : std::optional(static_cast<std::size_t>(shown - scene.queries.begin())));
}

} // namespace pathscope::detail
