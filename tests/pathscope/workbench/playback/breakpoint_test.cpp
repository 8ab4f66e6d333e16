#include "pathscope/workbench/detail/workbench.hpp"
#include "support/random_scene.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("workbench");

namespace {

/// The steps that meet a breakpoint, found by watching a plain search.
std::vector<Step> stepsMeeting(const Scene& scene, const Breakpoint& breakpoint) {
    Search search;
    search.start(prepared(scene), scene.start, scene.goal);
    std::vector<Step> steps;
    for (double lastF = 0; search.status() == Status::Running;) {
        const CellInfo before = search.inspect(breakpoint.cell);
        const std::size_t closedBefore = search.cellsIn(CellState::Closed).size();
        search.step();
        const CellInfo after = search.inspect(breakpoint.cell);
        const Cell taken = search.current().value_or(Cell{});
        const double f = search.inspect(taken).f;
        const std::array met = {before.state != CellState::Open && after.state == CellState::Open,
                                before.state != CellState::Unseen && after.g < before.g,
                                taken == breakpoint.cell,
                                search.cellsIn(CellState::Closed).size() <= closedBefore,
                                f < lastF * (1 - 1e-6),
                                search.steps() == breakpoint.step};
        if (met[static_cast<std::size_t>(breakpoint.event)])
            steps.push_back(static_cast<Step>(search.steps()));
        lastF = f;
    }
    return steps;
}

} // namespace

TEST_CASE("breakpoints stop at the exact step at any speed") {
    std::size_t stops = 0;
    forEachSeed(1200, [&](Dice& dice) {
        Scene scene = randomScene(dice, 10);
        randomizeSearch(dice, scene.options);
        const Cell cell{dice.below(scene.grid.width()), dice.below(scene.grid.height())};
        scene.breakpoints = {{static_cast<BreakOn>(dice.below(6)), cell, 7}};
        Workbench bench(scene);
        Playback& playback = bench.playback();
        playback.setSpeed({dice.pick({1.0, 3.0, Speed::kAtOnce})});
        std::vector<Step> stopped;
        while (!playback.isAtEnd()) {
            for (playback.play(); playback.isPlaying() && !playback.isAtEnd();)
                playback.advance(0, Deadline::never());
            if (playback.hit()) stopped.push_back(playback.cursor());
        }
        REQUIRE(stopped == stepsMeeting(scene, scene.breakpoints[0]));
        stops += stopped.size();
    });
    if (!kRunsEverySeed) return;
    CHECK(stops > 300);
}

TEST_SUITE_END();

} // namespace pathscope::test
