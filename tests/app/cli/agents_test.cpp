#include "support/program.hpp"
#include "support/scripted_game.hpp"
#include <cmath>

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

namespace {

Json auditOfGame(const std::string& text, std::string_view flags = "") {
    const ScratchFolder folder;
    const Outcome outcome =
        runProgram({"audit", folder.write("game.jsonl", text), "--json"}, flags);
    const Json json = outcome.json();
    CHECK(outcome.status ==
          (json["findings"].dump().find("\"error\"") == std::string::npos ? 0 : 1));
    return json;
}

/// The errors of the agents, such as "stuck ann 41; ".
std::string errorsOfGame(const ScriptedGame& game, std::string_view flags = "") {
    std::string text;
    const Json audit = auditOfGame(game.text, flags);
    for (const Json& finding : audit["findings"])
        if (finding["kind"] == "wrong-movement")
            text +=
                concat(finding["cause"].get<std::string>(), ' ',
                       finding["agent"].get<std::string>(), ' ', finding["frame"].get<int>(), "; ");
    return text;
}

/// Ann has a path from 1,1 to 20,1, and has come to 5,1 in frame 39.
ScriptedGame annUnderway(ScriptedGame::Units units = {}) {
    ScriptedGame game(units);
    game.place("ann", {1, 1}).search("ann", {{1, 1}, {20, 1}}).walk("ann", {5, 1});
    return game;
}

} // namespace

TEST_CASE("each error of an agent is named once, with its frame, in any units") {
    for (const ScriptedGame::Units units : {ScriptedGame::Units{}, {16}, {1, {-0.5, -0.5}}}) {
        CAPTURE(units.cellSize);
        CAPTURE(units.shift.x);
        const auto ann = [&] { return annUnderway(units); };
        CHECK(errorsOfGame(ann().wait(125)) == "stuck ann 39; ");
        CHECK(errorsOfGame(ann().wait(125).walk("ann", {20, 1})) == "stuck ann 39; ");
        CHECK(errorsOfGame(ann().walk("ann", {5, 8}).wait(200)).starts_with("left-path ann 6"));
        CHECK(errorsOfGame(ann().walk("ann", {5, 5}).walk("ann", {6, 1}))
                  .starts_with("left-path ann 6"));
        CHECK(errorsOfGame(ann().edit({9, 1}, 0).walk("ann", {8, 1}).wait(200))
                  .starts_with("path-blocked ann 6"));
        CHECK(errorsOfGame(ann().edit({9, 1}, 0).walk("ann", {20, 1}))
                  .starts_with("path-blocked ann 7"));
        CHECK(errorsOfGame(ann().search("ann", {{9, 4}, {20, 4}}).wait(200)) ==
              "start-mismatch ann 40; ");

        CHECK(errorsOfGame(ann().wait(30).search("ann", {{9, 4}, {20, 4}})) ==
              "start-mismatch ann 70; ");

        ScriptedGame wall(units);
        wall.place("bob", {11, 3})
            .search("bob", {{11, 3}, {11, 11}})
            .walk("bob", {11, 7})
            .walk("bob", {12, 7})
            .wait(200);
        CHECK(errorsOfGame(wall).starts_with("inside-wall bob 4"));
        CHECK(std::ranges::count(errorsOfGame(wall), ';') == 1);
    }
}

TEST_CASE("a trailing comma in a position hides no error") {
    ScriptedGame game = annUnderway().wait(125);
    for (std::size_t end = game.text.find("]}\n"); end != std::string::npos;
         end = game.text.find("]}\n", end))
        game.text.replace(end, 2, ",],}");
    REQUIRE(game.text.find(",],}") != std::string::npos);
    CHECK(errorsOfGame(game) == "stuck ann 39; ");
    CHECK(auditOfGame(game.text)["notes"].empty());
}

TEST_CASE("the summary is no all clear for agents that could not be judged") {
    const auto summaryOf = [](const ScriptedGame& game) {
        return auditOfGame(game.text)["summary"].get<std::string>();
    };
    CHECK(summaryOf(ScriptedGame().search("ann", {{1, 1}, {20, 1}})) ==
          "Audited 1 search: no errors. No agent's movement was checked.");
    CHECK_CONTAINS(
        summaryOf(ScriptedGame().place("bob", {1, 1}).search("ann", {{1, 1}, {20, 1}}).wait(200)),
        "no errors in what could be checked.");

    ScriptedGame frozen;
    std::map<std::string, Cell> stops;
    for (int row = 0; row < 5; ++row) {
        frozen.place(concat("unit ", row), {1, row})
            .search(concat("unit ", row), {{1, row}, {20, row}});
        stops[concat("unit ", row)] = {5, row};
    }
    frozen.walkAll(stops).wait(300);
    CHECK_CONTAINS(summaryOf(frozen), "no errors in what could be checked.");
    CHECK_CONTAINS(auditOfGame(frozen.text)["notes"].dump(), "5 are stuck with a path");
}

TEST_CASE("searches in cells under a cell_size are refused, and not accused") {
    std::string text;
    for (int search = 0; search < 3; ++search)
        text +=
            R"({"pathscope_trace":3,"map":["#...","...."],"cell_size":32,"start":[1,0],"goal":[3,0]}
{"path":[[1,0],[2,0],[3,0]]}
)";
    const ScratchFolder folder;
    const Outcome outcome = runProgram({"audit", folder.write("game.jsonl", text)});
    CHECK(outcome.status == 2);
    CHECK_CONTAINS(outcome.errors, "seem to be in cells already");

    // A game in pixels may well stay in the corner of a large map.
    text.clear();
    for (int search = 0; search < 3; ++search)
        text += concat(R"({"pathscope_trace":3,"map":[")", std::string(64, '.'),
                       R"("],"cell_size":8,"start":[1,1],"goal":[17,1]})", '\n',
                       R"({"path":[[1,1],[9,1],[17,1]]})", '\n');
    CHECK(runProgram({"audit", folder.write("game.jsonl", text)}).status == 0);
}

TEST_CASE("an idle agent in frame 0 does not put every search in that frame") {
    std::string text;
    for (int search = 0; search < 3; ++search)
        text += R"({"pathscope_trace":3,"map":["...."],"agent":"ann","start":[1,0],"goal":[2,0]}
{"path":[[1,0],[2,0]],"seconds":0.0006}
{"frame":0,"agent":"ann","idle":true}
)";
    const ScratchFolder folder;
    CHECK(!contains(runProgram({"profile", folder.write("game.jsonl", text)}).out, "in 1 frame"));
}

TEST_CASE("the summary is no all clear if a line could not be read") {
    const std::string whole = annUnderway().walk("ann", {20, 1}).text;
    CHECK(auditOfGame(whole)["summary"] ==
          "Audited 1 search: no errors. Followed 1 agent: no errors.");
    for (const char* line :
         {R"({"frame":900,"agent":"ann","at":[5,5,1,5]})",
          R"({"frame":900,"agent":"ann",,"idle":true})", R"({"frame":900,"edits":[[1,1,)",
          R"({"path":[7]})", R"({"pathscope_trace":3,"start":[1,)"}) {
        CAPTURE(line);
        CHECK(auditOfGame(concat(whole, line, '\n'))["summary"] ==
              "Not all was checked: 1 line could not be read. Audited 1 search: no errors in what "
              "could be read. Followed 1 agent: no errors in what could be read.");
    }
}

TEST_CASE("an agent is stuck though it trembles, circles or searches again where it stands") {
    ScriptedGame circling = annUnderway();
    for (int frame = 0; frame < 300; ++frame)
        circling.moveBy("ann", {0.08 * std::cos(frame / 8.0), 0.08 * std::sin(frame / 8.0)});
    CHECK(errorsOfGame(circling).starts_with("stuck ann"));

    ScriptedGame asking = annUnderway();
    for (int time = 0; time < 20; ++time) asking.search("ann", {{5, 1}, {20, 1}}).wait(10);
    CHECK(errorsOfGame(asking) == "stuck ann 39; ");

    CHECK(errorsOfGame(annUnderway().wait(50), "--stuck-frames 40") == "stuck ann 39; ");
    CHECK(errorsOfGame(annUnderway().wait(200), "--stuck-frames 400").empty());
}

TEST_CASE("an agent that waits at a door until it opens, and sticks further on, has both errors") {
    ScriptedGame game = annUnderway();
    game.edit({9, 1}, 0).walk("ann", {8, 1}).wait(200).edit({9, 1}, 1).wait(20);
    const std::string errors = errorsOfGame(game.walk("ann", {14, 1}).wait(200));
    CHECK(errors.starts_with("path-blocked ann 6"));
    CHECK(errors.ends_with("; stuck ann 349; "));
}

TEST_CASE("two agents that face each other to the end are stuck") {
    ScriptedGame game = annUnderway();
    game.place("bob", {9, 1}).search("bob", {{9, 1}, {0, 1}}).walk("bob", {6, 1}).wait(400);
    CHECK(errorsOfGame(game) == "stuck ann 39; stuck bob 69; ");
}

TEST_CASE("an agent oscillates only while it gets no nearer") {
    const auto shuttle = [](Cell goalFromLeft, Cell goalFromRight) {
        ScriptedGame game;
        game.place("ann", {4, 1});
        for (int time = 0; time < 3; ++time) {
            game.search("ann", {{4, 1}, {7, 1}, goalFromLeft}).walk("ann", {7, 1});
            game.search("ann", {{7, 1}, {4, 1}, goalFromRight}).walk("ann", {4, 1});
        }
        return errorsOfGame(game, "--max-excess 1000");
    };
    CHECK(shuttle({5, 11}, {5, 11}) == "oscillates ann 0; ");
    CHECK(shuttle({7, 1}, {4, 1}).empty());
}

TEST_CASE("correct agents are not accused") {
    const auto isClear = [](const ScriptedGame& game) { return errorsOfGame(game).empty(); };
    SUBCASE("it waits a little, arrives, stops on purpose or is gone") {
        CHECK(isClear(annUnderway().wait(115).walk("ann", {20, 1}).wait(300)));
        CHECK(isClear(annUnderway().walk("ann", {19, 1}).wait(200).walk("ann", {19, 9})));
        CHECK(isClear(annUnderway().idle("ann").wait(200).walk("ann", {5, 9})));
        CHECK(isClear(annUnderway().remove("ann").place("bob", {0, 0}).wait(300)));
        CHECK(isClear(annUnderway().remove("ann").wait(300).place("ann", {2, 10}).wait(200)));
    }
    SUBCASE("it is respawned, or only shows where it could go") {
        CHECK(isClear(annUnderway()
                          .place("ann", {2, 9})
                          .wait(90)
                          .search("ann", {{2, 9}, {8, 9}})
                          .walk("ann", {8, 9})));
        ScriptedGame game;
        game.place("ann", {1, 1});
        for (int x = 4; x < 24; x += 3) game.search("ann", {{1, 1}, {x, 1}}).wait(40);
        CHECK(isClear(game));
    }
    SUBCASE("the agents take turns") {
        ScriptedGame game;
        for (int y = 0; y < 12; y += 3)
            game.place(concat(y), {0, y}).search(concat(y), {{0, y}, {11, y}});
        for (int x = 5; x <= 10; x += 5)
            for (int y = 0; y < 12; y += 3) game.walk(concat(y), {x, y});
        CHECK(isClear(game));
    }
    SUBCASE("the positions count from another corner, or in other units") {
        for (const double shift : {1.0, 200.0}) {
            ScriptedGame game({1, {shift, shift}});
            for (int y = 0; y < 3; ++y)
                game.place("ann", {11, 4})
                    .search("ann", {{11, 4}, {11, 10}, {4, 10}})
                    .walk("ann", {11, 10})
                    .walk("ann", {4, 10});
            CHECK(isClear(game));
            CHECK_CONTAINS(auditOfGame(game.text)["notes"].dump(),
                           shift == 1 ? "cell 3 is at 4.5" : "off the map");
        }
    }
    SUBCASE("it is slow") {
        ScriptedGame game = annUnderway();
        for (int frame = 0; frame < 600; ++frame) game.moveBy("ann", {0.001, 0});
        CHECK(isClear(game));
    }
    SUBCASE("it smooths its path, or doubles back along a wall") {
        ScriptedGame game;
        game.place("ann", {0, 0}).search("ann", {{0, 0}, {10, 0}, {10, 10}}).walk("ann", {5, 5});
        CHECK(isClear(game));
        CHECK(isClear(game.walk("ann", {10, 10})));
        game.place("bob", {11, 8}).search("bob", {{11, 8}, {11, 10}, {13, 10}, {13, 8}});
        CHECK(isClear(
            game.walk("bob", {11, 10}).walk("bob", {13, 10}).walk("bob", {13, 8}).wait(200)));
    }
    SUBCASE("it asks for paths that it does not take, or plans ahead") {
        CHECK(isClear(annUnderway().search("ann", {{5, 1}, {5, 11}}).walk("ann", {20, 1})));
        CHECK(isClear(annUnderway()
                          .search("ann", {{5, 1}, {5, 11}})
                          .search("ann", {{5, 1}, {0, 1}})
                          .walk("ann", {5, 11})
                          .wait(200)));
        CHECK(isClear(annUnderway()
                          .search("ann", {{20, 1}, {20, 9}})
                          .walk("ann", {20, 1})
                          .walk("ann", {20, 9})));
        CHECK(
            isClear(annUnderway().search("ann", {{5, 11}, {5, 1}}).walk("ann", {5, 11}).wait(200)));
        CHECK(isClear(annUnderway()
                          .place("ann", {2, 9})
                          .search("ann", {{2, 9}, {8, 9}})
                          .walk("ann", {8, 9})));
    }
    SUBCASE("it meets a door") {
        const auto atDoor = [] { return annUnderway().edit({9, 1}, 0).walk("ann", {8, 1}); };
        CHECK(isClear(atDoor().wait(100).edit({9, 1}, 1).walk("ann", {20, 1})));
        CHECK(isClear(atDoor().wait(20).search("ann", {{8, 1}, {8, 5}}).walk("ann", {8, 5})));
        CHECK(isClear(atDoor().walk("ann", {9, 2}).walk("ann", {10, 1}).walk("ann", {20, 1})));
        CHECK(isClear(annUnderway().edit({6, 1}, 0).walk("ann", {20, 1})));
        CHECK(isClear(annUnderway().edit({3, 1}, 0).walk("ann", {20, 1})));
    }
    SUBCASE("it queues, or gathers with others") {
        ScriptedGame game = annUnderway();
        game.place("bob", {6, 1}).wait(300);
        CHECK(isClear(game.walk("bob", {6, 4}).walk("ann", {20, 1})));
        game.place("cy", {15, 1}).search("cy", {{15, 1}, {20, 1}}).walk("cy", {19, 1});
        CHECK(isClear(game.place("di", {14, 1})
                          .search("di", {{14, 1}, {20, 1}})
                          .walk("di", {18, 1})
                          .wait(400)));
    }
    SUBCASE("the game is paused") {
        ScriptedGame game = annUnderway();
        game.place("bob", {1, 4})
            .search("bob", {{1, 4}, {20, 4}})
            .walkAll({{"ann", {8, 1}}, {"bob", {4, 4}}});
        CHECK(isClear(game.wait(600).walkAll({{"ann", {20, 1}}, {"bob", {20, 4}}})));
    }
    SUBCASE("the game marks the cell that it stands on") {
        ScriptedGame game = annUnderway();
        for (int x = 6; x <= 20; ++x) game.edit({x, 1}, 0).walk("ann", {x, 1}).edit({x - 1, 1}, 1);
        CHECK(isClear(game.wait(300)));
    }
}

TEST_CASE("positions are read as people write them, and a bad one costs only itself") {
    const std::string plain = annUnderway().wait(200).text;
    const auto causesOf = [](const std::string& text) {
        return auditOfGame(text)["causes"].dump();
    };
    std::string varied;
    for (const std::string_view line : split(plain, "\n")) {
        const Json json = Json::parse(line);
        varied += json.contains("at")
                      ? concat("[info] {\"At\": ", json["at"].dump(),
                               R"(, "Agent": "ann", "Frame": )", json["frame"].dump(), "}\r\n")
                      : concat(line, "\r\n");
    }
    CHECK_CONTAINS(causesOf(plain), "stuck");
    CHECK(causesOf(varied) == causesOf(plain));
    CHECK(causesOf("{\"frame\":0,\"agent\":\"bob\",\"at\":[9.5,9.5]}\n" + plain) ==
          causesOf(plain));

    const Json damaged = auditOfGame(plain + "{\"frame\":300,\"agent\":\"ann\",\"at\":[1,2,3,4]}\n{"
                                             "\"frame\":3,\"agent\":\"ann\",\"at\":[1,2]}\n");
    CHECK(damaged["causes"].dump() == causesOf(plain));
    CHECK_CONTAINS(damaged["notes"].dump(), "is not [x, y]");
    CHECK_CONTAINS(damaged["notes"].dump(), "after a later one");
}

TEST_CASE("without positions, an edit on a path is advice, and searching back and forth an error") {
    const auto firstCause = [](const char* name) {
        return runProgram({"audit", testData(concat("cases/sessions/", name, ".jsonl")), "--json"})
            .json()["findings"]
            .at(0);
    };
    const Json outlived = firstCause("path-outlives-map-edit");
    CHECK(outlived["cause"] == "path-blocked");
    CHECK(outlived["severity"] == "advice");
    CHECK(outlived["agent"] == "nurse");
    CHECK(firstCause("replanning-oscillates")["cause"] == "oscillates");
}

TEST_SUITE_END();

} // namespace pathscope::test
