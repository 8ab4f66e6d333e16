#include "support/headless_ui.hpp"

#include "pathscope/search/detail/heuristics/landmarks.hpp"
#include "pathscope/search/detail/options/option_table.hpp"

#include <map>

namespace pathscope::test {

TEST_SUITE_BEGIN("overlay");

TEST_CASE("every option has a control that sets it") {
    // A value for each option that is typed, and the heuristic that brings its field into view.
    struct Typed {
        const char* field;
        const char* text;
        const char* value;
        const char* heuristic = nullptr;
    };
    const std::map<std::string_view, Typed> typed = {
        {"costs", {"Straight", "12", "12,14"}},
        {"formula", {"Formula", "3 * dx", "3 * dx", "Formula"}},
        {"landmarks", {"Landmarks", "3", "3", "Landmarks"}},
        {"weight", {"Weight value", "1.25", "1.25"}},
        {"neighbors", {"Neighbors", "w,s,e,n", "W,S,E,N,NE,SE,SW,NW"}},
        {"agent-size", {"Agent size", "2", "2"}},
        {"turn-cost", {"Turn cost", "2.5", "2.5"}},
        {"max-expansions", {"Give up at", "7", "7"}}};
    for (const OptionSpec& spec : optionTable()) {
        INFO("option: ", std::string(spec.name));
        if (spec.name == "edge" || spec.name == "edges") continue; // The next test has these.
        if (isInGroup(spec.name, OptionGroup::Tiles))
            continue; // They need a level, which tile_table_test.cpp opens.
        // Some choices are offered only in a world that they apply to.
        const std::map<std::string_view, const char*> worlds = {
            {"heuristic", "--hex odd-r --edge '0,0 5,2 1'"}, {"turn-state", "--turn-cost 1"}};
        HeadlessUi ui(sceneOf("......\n.S..G.\n......",
                              worlds.contains(spec.name) ? worlds.at(spec.name) : ""));
        if (!worlds.contains(spec.name)) ui.click("World");
        const auto value = [&] { return spec.get(ui.bench().scene().options); };
        ui.click("More rules");
        if (spec.kind == OptionKind::Choice) {
            for (const Choice& choice : spec.choices) {
                ui.choose(spec.label, choice.label);
                CHECK(spec.stated(ui.bench().scene().options) == choice.name);
            }
        } else if (spec.kind == OptionKind::Switch) {
            const std::string before = value();
            ui.click(spec.label);
            CHECK(value() != before);
        } else if (spec.name == "landmark-cells") {
            // Its control is the landmark on the map.
            ui.choose("Heuristic", "Landmarks");
            ui.type("Landmarks", "1");
            const Cell landmark = ui.bench().mainRun().map()->landmarks->cellsAround({1, 1}).at(0);
            ui.drag(ui.centerOf(landmark), ui.centerOf({2, 2}));
            CHECK(value() == "2,2");
            ui.click("Place automatically");
            CHECK(value() == "auto");
        } else {
            REQUIRE(typed.contains(spec.name));
            const Typed& entry = typed.at(spec.name);
            if (entry.heuristic != nullptr) ui.choose("Heuristic", entry.heuristic);
            ui.type(entry.field, entry.text);
            CHECK(value() == entry.value);
        }
    }
}

TEST_CASE("edges are typed, listed and removed") {
    HeadlessUi ui(sceneOf("S.#\n..G", "--edge '0,0 1,0 blocked' --edge '1,0 0,0 blocked'"));
    const auto edges = [&] { return optionValue(ui.bench().scene().options, "edges"); };
    ui.type("New edge", "0,0 2,0 3");
    ui.click("Add the edge");
    CHECK_CONTAINS(ui.shown().text, "leads into the wall at 2,0");
    ui.type("New edge", "0,0 2,1 3");
    ui.click("Add the edge");
    ui.click("1,0 0,0 blocked");
    CHECK(edges() == "0,0 1,0 blocked; 0,0 2,1 3");
    ui.click("Remove all");
    CHECK(edges() == "none");
    CHECK(ui.shown().controls.contains("New edge"));
}

TEST_CASE("a control shows only in a world that it applies to") {
    HeadlessUi ui(sceneOf("S..\n..G", "--preset default"));
    const auto shows = [&](const char* control) { return ui.shown().controls.contains(control); };
    CHECK((!shows("Cells") && !shows("Turn cost") && !shows("New edge")));
    ui.click("World");
    CHECK((shows("Turn cost") && !shows("One G for")));

    ui.choose("Cells", "Hexes, odd rows");
    CHECK(ui.bench().scene().options.namedHeuristic() == Heuristic::Hex);
    CHECK((!shows("Directions") && !shows("Diagonal") && !shows("Corners") && !shows("Preset")));
    ui.choose("Cells", "Squares");
    CHECK(ui.bench().scene().options.namedHeuristic() == Heuristic::Octile);
    ui.choose("Heuristic", "Hex distance");
    CHECK(!ui.bench().scene().options.heuristic);
}

TEST_CASE("an algorithm that cannot honor the world cannot be chosen") {
    HeadlessUi ui(sceneOf("S..\n..G", "--hex axial"));
    ui.choose("Algorithm", "Jump point search");
    CHECK(ui.bench().scene().options.algorithm == Algorithm::AStar);
    ui.frames(60);
    CHECK_CONTAINS(ui.shown().text, "needs square cells, and these are hexes");
}

TEST_CASE("the diagonal cost has a field of its own") {
    HeadlessUi ui(sceneOf("S.\n.G"));
    ui.type("Diagonal", "15");
    CHECK(ui.bench().scene().options.movement.diagonal == 15);
}

TEST_CASE("a value that is out of range is explained and not applied") {
    HeadlessUi ui(sceneOf("SG"));
    ui.type("Straight", "0");
    CHECK_CONTAINS(ui.shown().text, "between 0.001 and 10000");
    CHECK(!contains(ui.shown().text, "--costs"));
    CHECK(ui.bench().scene().options.movement.straight == 10);
}

TEST_CASE("a typed number is in force whole or not at all") {
    const auto weightAfter = [](const char* keys, std::string_view message) {
        HeadlessUi ui(sceneOf("S.\n.G", "--weight 1.5"));
        ui.click("Weight value");
        for (const char key : std::string_view(keys)) {
            ImGui::GetIO().AddInputCharacter(static_cast<unsigned char>(key));
            ui.frames(2);
        }
        ui.click("Straight");
        CHECK_CONTAINS(ui.view().message, message);
        CHECK(ui.view().message.empty() == message.empty());
        return ui.bench().scene().options.weight;
    };
    CHECK(weightAfter("2,5", "") == 2.5);
    CHECK(weightAfter("0,125", "") == 0.125);
    CHECK(weightAfter("2x", "is not a number between 0 and 1000") == 1.5);
    CHECK(weightAfter("2000", "is not a number between 0 and 1000") == 1.5);
    CHECK(weightAfter("1,000", "could be 1000 or 1.000") == 1.5);

    HeadlessUi ui(sceneOf("S.\n.G"));
    ui.type("Diagonal", "14,5");
    CHECK(optionValue(ui.bench().scene().options, "costs") == "10,14.5");
}

TEST_CASE("the H and G keys go round every choice that can run") {
    HeadlessUi ui(sceneOf("S5\n.G"));
    const auto round = [&](char key, std::string_view option, int presses) {
        std::vector<std::string> values;
        for (int press = 0; press < presses; ++press) {
            ui.press(key);
            ui.frames(2);
            values.push_back(findOption(option)->stated(ui.bench().scene().options));
        }
        return join(values, " ");
    };
    CHECK(round('H', "heuristic", 9) ==
          "manhattan chebyshev euclidean euclidean-squared zero landmarks perfect links auto");
    CHECK(round('G', "algorithm", 6) == "dijkstra greedy bfs bidirectional astar dijkstra");
    CHECK(round('H', "heuristic", 1) == "auto");
    CHECK_CONTAINS(ui.view().message, "use no heuristic");
}

TEST_CASE("a change to the first pane leaves the others as they were") {
    Workbench bench(sceneOf("S...\n...G", "--landmarks 2"));
    REQUIRE(bench.setComparisons({{}, {{"heuristic", "auto"}, {"weight", "2"}}}));
    const auto flagsOf = [&](std::size_t run) {
        return formatFlags(differences({}, bench.runs()[run].options()));
    };
    for (const char* flags : {"--landmarks 3", "--heuristic manhattan", "--preset godot",
                              "--hex odd-r", "--algorithm greedy --weight 3", "--preset default"}) {
        CAPTURE(flags);
        REQUIRE(bench.apply(valueOf(parseFlags(flags))));
        CHECK(flagsOf(1) == "--landmarks 2");
        CHECK(flagsOf(2) == "--weight 2");
    }
    REQUIRE(bench.apply({{"edge", "0,0 3,1 5"}}));
    CHECK(bench.runs()[2].options().edges.size() == 1);
    CHECK(bench.runs()[2].options().chosenHeuristic() == Heuristic::Links);
}

TEST_CASE("a second unit leaves the first alone, and both keep their ground after a resize") {
    HeadlessUi ui(sceneOf("S2G\n.2.\n...", "--moves 4"));
    Workbench& bench = ui.bench();
    REQUIRE(bench.apply({{"tile", "2=wall"}}));
    REQUIRE(bench.saveUnit(0, "infantry"));
    REQUIRE(bench.apply({{"tile", "2=1"}}));
    REQUIRE(bench.saveUnit(0, "boat"));
    bench.resize(5, 4);
    const auto costFor = [&](const char* unit) {
        REQUIRE(bench.apply({{"unit", unit}}));
        return solve(bench.scene()).cost;
    };
    CHECK(costFor("infantry") == 60);
    CHECK(costFor("boat") == 20);
    CHECK(bench.scene().grid.isFree({4, 3}));

    REQUIRE(bench.apply({{"tile", "2=3"}}));
    ui.frames(3);
    ui.click("Update the unit");
    CHECK(costFor("infantry") == 60);
    CHECK(costFor("boat") == 40);
}

TEST_SUITE_END();

} // namespace pathscope::test
