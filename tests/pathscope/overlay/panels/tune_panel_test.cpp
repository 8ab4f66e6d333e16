#include "pathscope/grid/detail/editing/generators.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"
#include "support/headless_ui.hpp"

#include <numeric>

namespace pathscope::test {

TEST_SUITE_BEGIN("overlay");

namespace {

Scene roomsScene(int side) {
    Scene scene;
    scene.grid = valueOf(generate(Generator::Rooms, side, side, 2));
    const Query query = suggestQuery(scene.grid.data(), {});
    scene.start = query.start;
    scene.goal = query.goal;
    return scene;
}

} // namespace

TEST_CASE("a formula applies as it is typed, and a fault shows its place") {
    HeadlessUi ui(sceneOf("S...\n...G"));
    ui.choose("Heuristic", "Formula");
    ui.type("Formula", "100 * dx");
    CHECK(ui.bench().mainRun().trace().hOf(0) == 300);
    ImGui::GetIO().AddInputCharactersUTF8(" + q");
    ui.frames(2);
    CHECK_CONTAINS(ui.shown().text, "at character 12");
    CHECK(ui.bench().scene().options.formula == "100 * dx");
    ui.click("Fit");
    CHECK_CONTAINS(ui.shown().text, "Still using 100 * dx");
}

TEST_CASE("a landmark is dragged, and large tables are made off the frame loop") {
    HeadlessUi ui(roomsScene(120));
    ui.choose("Heuristic", "Landmarks");
    ui.settle();
    CHECK_CONTAINS(ui.shown().text, "of tables, made in");
    const auto places = [&] {
        return ui.bench().mainRun().map()->landmarks->cellsAround(ui.bench().scene().start);
    };
    std::vector<Cell> expected = places();
    const Cell from =
        std::exchange(expected[5], ui.bench().diagnoses().diagnosis(0)->shortestPath.at(20));
    ui.drag(ui.centerOf(from), ui.centerOf(expected[5]));
    ui.settle();
    CHECK(places() == expected);
    ui.click("Finish");
    CHECK(ui.bench().mainRun().result().cost == ui.bench().diagnoses().diagnosis(0)->shortestCost);
}

TEST_CASE("before tuning, the setting in use can be had as a heuristic or a whole pathfinder") {
    HeadlessUi ui(roomsScene(20), {1600, 1400});
    ui.click("Tune the level");
    // A host without files copies.
    ui.window().ui().saveCode = {};
    ui.choose("In use/Code", "Python");
    CHECK_CONTAINS(ImGui::GetClipboardText(), "class TunedPathfinder:");
    CHECK_CONTAINS(ui.shown().text, "Copied the Python code for A*");
    ui.click("Code is a whole pathfinder");
    ui.choose("In use/Code", "C#");
    CHECK_CONTAINS(ImGui::GetClipboardText(), "public static double Heuristic(");
}

TEST_CASE("the Tune panel applies a point, opens a worst query and copies the code") {
    HeadlessUi ui(roomsScene(40), {1600, 1400});
    ui.click("Tune the level");
    ui.type("Limit", "5");
    ui.click("Tune");
    ui.settle();
    REQUIRE(ui.bench().tuning().report() != nullptr);
    const TuningReport& report = **ui.bench().tuning().report();
    ui.click("Fastest/Apply");
    CHECK(ui.bench().scene().options.algorithm == report.tried[*report.fastest].algorithm);
    ui.choose("Across", "Table memory");
    CHECK(ui.view().plotAcross == TunedFigure::TableMemory);
    ui.choose("Across", "Worst excess");
    ui.click(report.best == report.fastest ? "Fastest/Apply"
                                           : "Least work with your algorithm/Apply");
    CHECK(ui.bench().scene().options.algorithm == Algorithm::AStar);
    // Which setting wins depends on measured times.
    CHECK((ui.bench().scene().options.heuristic == Heuristic::Landmarks) ==
          (report.tried[*report.best].tableBytes > 0));
    const Query worst = report.tried[*report.best].worstQueries[0].query;
    ui.click(ui.window().ui().nameOf(worst.start));
    CHECK(ui.bench().scene().goal == worst.goal);
    CHECK_CONTAINS(ui.shown().text, "THIS STEP");
    ui.click("Tune the level");
    ui.click("Point/0");
    CHECK(ui.bench().scene().options.heuristic != Heuristic::Landmarks);
    CHECK_CONTAINS(ui.shown().text, "pathscope's own C++ search");

    // A card gives the code of its winner, whatever is applied.
    ui.window().ui().saveCode = {};
    ui.choose(report.best == report.fastest ? "Fastest/Code"
                                            : "Least work with your algorithm/Code",
              "C#");
    CHECK_CONTAINS(ImGui::GetClipboardText(), "class TunedPathfinder");
    CHECK_CONTAINS(ImGui::GetClipboardText(), flagsInComment(*report.tried[*report.best].map));
    std::shared_ptr<const Prepared> saved;
    ui.window().ui().saveCode = [&](std::shared_ptr<const Prepared> map, Language language,
                                    CodeScope scope) {
        CHECK((language == Language::Cpp && scope == CodeScope::Pathfinder));
        saved = std::move(map);
    };
    ui.choose("Fastest/Code", "C++");
    CHECK(saved == report.tried[*report.fastest].map);

    ui.click("Heat map");
    ui.settle();
    const std::vector<std::uint32_t>& heat = *ui.bench().tuning().heat(0);
    const auto queries = valueOf(randomQueries(ui.bench().scene().grid, {}, 300, 1));
    Scene scene = ui.bench().scene();
    std::uint64_t expanded = 0;
    for (const Query query : queries) {
        scene.start = query.start;
        scene.goal = query.goal;
        expanded += solve(scene).expanded;
    }
    CHECK(std::accumulate(heat.begin(), heat.end(), std::uint64_t{0}) == expanded);
    CHECK(ui.view().shading.high == toFloat(std::ranges::max(heat)));
}

TEST_SUITE_END();

} // namespace pathscope::test
