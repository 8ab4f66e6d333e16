#include "pathscope/trace/detail/open_set.hpp"
#include "support/random_scene.hpp"
#include "support/recording.hpp"
#include "support/reference.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("trace");

TEST_CASE("the trace at any step is what a fresh run to that step gives") {
    forEachSeed(150, [](Dice& dice) {
        Scene scene = randomScene(dice, 9);
        randomizeSearch(dice, scene.options);
        Recording whole(scene);
        const Trace& trace = whole.resume().trace;
        Search fresh;
        fresh.start(prepared(scene), scene.start, scene.goal);
        for (Step step = 0; step <= trace.steps(); ++step, fresh.step()) {
            REQUIRE(trace.openCount(step) == fresh.cellsIn(CellState::Open).size());
            REQUIRE(trace.closedCount(step) == fresh.cellsIn(CellState::Closed).size());
            for (const Cell cell : cellsOf(scene.grid)) {
                const CellInfo recorded = trace.inspect(cell, step);
                const CellInfo live = fresh.inspect(cell);
                const bool same = recorded.state == live.state && recorded.parent == live.parent &&
                                  recorded.g == Approx(live.g) && recorded.f == Approx(live.f);
                REQUIRE_MESSAGE(same, cell, " at step ", step);
            }
        }
    });
}

TEST_CASE("the open list at any step has the next cell first, whichever way the cursor came") {
    forEachSeed(200, [](Dice& dice) {
        Scene scene = randomScene(dice);
        randomizeSearch(dice, scene.options);
        Recording recording(scene);
        const Trace& trace = recording.resume().trace;
        OpenSet open;
        for (int jump = 0; jump < 20 && trace.steps() > 0; ++jump) {
            const auto step = static_cast<Step>(dice.below(static_cast<int>(trace.steps())));
            open.moveTo(trace, step);
            REQUIRE(open.size() == trace.openCount(step));
            REQUIRE(trace.cellOf(open[0]) == trace.takenAt(step + 1));
        }
    });
}

TEST_SUITE_END();

} // namespace pathscope::test
