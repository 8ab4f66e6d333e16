#include "app/formats/traces/trace_reader.hpp"
#include "pathscope/trace/detail/history.hpp"
#include "support/headless_ui.hpp"
#include "support/program.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("overlay");

TEST_CASE(
    "one click runs the corrected search beside the recorded one, at the first step that differs") {
    const auto text = valueOf(app::readFile(testData("cases/searches/wrong/order-by-h.jsonl")));
    HeadlessUi ui(sceneOfRecording(valueOf(app::readTrace(text)).searches().front()));
    ui.settle();
    ui.click("Compare with the fix");
    ui.settle();
    const Runs& runs = ui.bench().runs();
    REQUIRE(runs.size() == 2);
    CHECK(runs[0].isRecorded());
    CHECK(ui.cursor() > 1);
    CHECK(firstDifference(runs[0].trace(), runs[1].trace(), 0, ui.cursor()) == ui.cursor());
    CHECK(runs[0].trace().fTaken(ui.cursor()) >= runs[1].trace().fTaken(ui.cursor()));
}

TEST_CASE("a trace that declares nothing is shown in the world that its events show") {
    const auto text =
        valueOf(app::readFile(testData("cases/searches/correct/undeclared-hexes.jsonl")));
    HeadlessUi ui(sceneOfRecording(valueOf(app::readTrace(text)).searches().front()));
    ui.settle();
    CHECK(ui.bench().scene().options.movement.hex == HexLayout::OddR);
    CHECK(ui.bench().mainRun().result().cost == 6);
}

TEST_SUITE_END();

} // namespace pathscope::test
