#include "app/formats/traces/trace_follower.hpp"
#include "support/program.hpp"

#include "pathscope/trace/detail/trace_writer.hpp"
#include "support/random_world.hpp"
#include "support/recording.hpp"
#include <cmath>
#include <fstream>
#include <limits>

namespace pathscope::test {

TEST_SUITE_BEGIN("formats");

namespace {

const std::string kHeader = R"({"pathscope_trace":1,"map":["..#"],"start":[0,0],"goal":[1,0]})"
                            "\n";
const std::string kEvents = R"({"open":[0,0],"parent":null,"g":0,"h":10}
{"expand":[0,0]}
{"open":[1,0],"parent":[0,0],"g":10,"h":0}
)";
const std::string kPath = "{\"path\":[[0,0],[1,0]]}\n";

} // namespace

TEST_CASE("a bad line of a trace is named by its number") {
    const auto errorIn = [](const std::string& text) { return errorOf(app::readTrace(text)); };
    CHECK_CONTAINS(errorIn(kHeader + "\n{\"open\":[0,0],\"g\":1,5,\"h\":0}\n"), "line 3: ");
    CHECK_CONTAINS(errorIn(kHeader + "{\"open\":[0,0],\"h\":0}\n"), "line 2: \"g\" is missing");
    CHECK_CONTAINS(errorIn(kHeader + "{\"expand\":[0]}\n"), "line 2: \"expand\" is not [x, y]");
    CHECK_CONTAINS(errorIn(kHeader + "{\"expand\":[0,\n" + kEvents), "line 2: ");
    CHECK_CONTAINS(errorIn(kEvents), "line 1: a search must begin with a header");
    CHECK_CONTAINS(errorIn(kHeader.substr(0, 30)), "first header is half written");
    CHECK_CONTAINS(errorIn(concat('[', trim(kHeader), ",{\"path\":null}]")), "one JSON array");
    CHECK_CONTAINS(errorIn("game.js:4 {pathscope_trace: 3, start: [0, 0]}\n"), "JSON.stringify");
    CHECK_CONTAINS(errorIn(R"({"pathscope_trace":4})"), "version");
    CHECK_CONTAINS(errorIn(R"({"pathscope_trace":1,"map":[[1,0]],"start":[0,0],"goal":[5,5]})"),
                   "outside the map");
    CHECK_CONTAINS(errorIn(""), "no search");
}

TEST_CASE("a half-written line is ordinary at the end, and before a restarted game's header") {
    const std::string complete = kHeader + kEvents + kPath;
    const std::string cut = kHeader + kEvents + "{\"expa";
    for (const std::string& text : {complete + cut, cut + complete, concat(cut, '\n', complete)}) {
        const app::TraceReader reader = valueOf(app::readTrace(text));
        REQUIRE(reader.searches().size() == 2);
        CHECK(reader.searches()[0]->hasEnded() != reader.searches()[1]->hasEnded());
        CHECK(reader.searches()[0]->grid == reader.searches()[1]->grid);
        CHECK_CONTAINS(reader.notes().at(0), "half written");
    }
}

TEST_CASE("a trace reads the same inside a game's log") {
    const std::string clean = kHeader + kEvents + kPath;
    std::string log = "Loading {level}\n{\"open\":\"door\",\"level\":2}\n";
    LineReader lines(clean);
    while (const auto line = lines.next())
        log += concat("[12:00:01] {main} LOG: ", *line, " (game.js:7)\r\n",
                      R"({"level":"info","path":"save.dat"})", "\nopen the door\n");
    CHECK(app::isTrace(log));
    CHECK(valueOf(app::readTrace(log)).notes().empty());
    CHECK(traceText(*valueOf(app::readTrace(log)).searches().at(0)) ==
          traceText(*valueOf(app::readTrace(clean)).searches().at(0)));
    CHECK_CONTAINS(errorOf(app::readTrace(kHeader + "LOG: {\"open\":[0,0],\"g\":oops}\n")),
                   "line 2: ");
    CHECK_CONTAINS(errorOf(app::readTrace(kHeader + "{'open': [0, 0], 'g': 0}\n")), "json.dumps");
}

TEST_CASE("interleaved searches are told apart by their ids, and edits and edges are kept") {
    const auto searches =
        valueOf(
            app::readTrace(
                R"({"pathscope_trace":2,"search":"a","map":["..."],"start":[0,0],"goal":[2,0],"edges":[[[0,0],[2,0],5]],"frame":7,"agent":12}
{"pathscope_trace":2,"search":8,"start":[1,0],"goal":[0,0],"edits":[[2,0,0]]}
{"search":8,"expand":[1,0]}
{"expand":[0,0],"search":"a"}
{"search":8,"open":[0,0],"g":1,"h":0}
{"search":8,"path":null}
{"pathscope_trace":2,"search":8,"start":[1,0],"goal":[0,0],"edges":[]}
{"search":8,"path":null,"expanded":40}
)"))
            .searches();
    REQUIRE(searches.size() == 3);
    CHECK(searches[0]->events.at(1).parent == Cell{1, 0});
    CHECK(searches[0]->options.edges.size() == 1);
    CHECK(searches[1]->options.edges.empty());
    CHECK(searches[1]->expansions == 40);
    CHECK(!searches[1]->grid->isFree({2, 0}));
    CHECK(searches[2]->grid->isFree({2, 0}));
    CHECK(searches[2]->wasAbandoned);
    CHECK(searches[2]->frame == 7);
    CHECK(searches[2]->agent == "12");
    CHECK(searches[2]->declared == DeclaredRules{});
}

TEST_CASE("a path line gives its points to its own search and to no other") {
    const auto searches =
        valueOf(
            app::readTrace(
                R"({"pathscope_trace":3,"map":["..."],"cell_size":8,"start":[4,4],"goal":[20,4],"search":1}
{"path":[[1,1],[9,1]],"search":2}
{"path":null,"search":1}
{"pathscope_trace":3,"start":[4,4],"goal":[12,4],"search":3}
{"pathscope_trace":3,"start":[12,4],"goal":[20,4],"search":4}
{"path":[[12,4],[20,4]],"search":4}
{"path":[[4,4],[12,4]],"search":3})"))
            .searches();
    REQUIRE(searches.size() == 3);
    CHECK(searches[0]->path.empty());
    CHECK(searches[0]->pointsInCells.empty());
    CHECK(searches[1]->path == Path{{1, 0}, {2, 0}});
    CHECK(searches[2]->path == Path{{0, 0}, {1, 0}});
}

TEST_CASE("a bad line costs its search and no other, and the notes say so") {
    const std::string good = kHeader + kEvents + kPath;
    for (const std::string& bad :
         {concat(kHeader, "{\"open\":[0,0],\"g\":1,5}\n", kEvents, kPath),
          concat(kHeader, "{\"expand\":[0,\n", kEvents, kPath), kHeader + "{\"path\":[7]}\n",
          concat(R"({"pathscope_trace":3,"start":[0,0],"goal":[9,9]})", '\n', kEvents, kPath),
          concat(R"({"pathscope_trace":3,"start":[0,0],,})", '\n', kEvents, kPath),
          kEvents + kPath}) {
        INFO(bad);
        const app::TraceReader reader = valueOf(app::readTrace(concat(good, bad, good)));
        REQUIRE(reader.searches().size() == 2);
        CHECK(traceText(*reader.searches()[0]) == traceText(*reader.searches()[1]));
        CHECK(reader.skippedSearches() == 1);
        CHECK_CONTAINS(reader.notes().at(1), "cost 1 of the searches");
    }
    const auto interleaved = valueOf(app::readTrace(
        R"({"pathscope_trace":3,"map":["..."],"start":[0,0],"goal":[2,0],"search":1}
{"pathscope_trace":3,"start":[1,0],"goal":[0,0],"search":2}
{"expand":[0,0,"search":1}
{"expand":[1,0],"search":2}
{"expand":[0,0],"search":1}
{"path":null,"search":2})"));
    REQUIRE(interleaved.searches().size() == 1);
    CHECK(interleaved.searches()[0]->events.size() == 1);
}

TEST_CASE("no search is read on an old map when the new one is bad") {
    const app::TraceReader reader = valueOf(app::readTrace(
        concat(kHeader, kPath, R"({"pathscope_trace":3,"map":[[1],[]],"start":[0,0],"goal":[0,0]})",
               '\n', R"({"pathscope_trace":3,"start":[0,0],"goal":[0,0]})", '\n', kHeader, kPath)));
    CHECK(reader.searches().size() == 2);
    CHECK(reader.skippedSearches() == 2);
}

TEST_CASE("what programs print for JSON is read") {
    const auto firstOf = [](const std::string& text) {
        return valueOf(app::readTrace(text)).searches().at(0);
    };
    const std::string clean = kHeader + kEvents + kPath;
    std::string wrapped;
    for (const std::string_view line : split(clean, "\n"))
        wrapped += Json{{"level", "info"}, {"msg", line}}.dump() + '\n';
    CHECK(app::isTrace(wrapped));
    CHECK(traceText(*firstOf(wrapped)) == traceText(*firstOf(clean)));
    CHECK(firstOf(kHeader + kEvents + "{\"path\": [(0, 0), (1, 0)]}")->path.size() == 2);

    const auto odd = firstOf(
        R"~({"pathscope_trace":3,"name":"(\ud83d \ud83d\ude00)","map":[[1,1,Infinity,99999,null,-1]],)~"
        R"("edges":[[[2,0],[0,0],5],[[0,0],[5,0],Infinity]],"start":[0,0],"goal":[1,0]}
{"open":[0,0],"g":-inf,"h":NaN})");
    CHECK(odd->name == "(\xEF\xBF\xBD \xF0\x9F\x98\x80)");
    CHECK(*odd->grid == sceneOf("..####").grid);
    CHECK(odd->options.edges.size() == 1);
    CHECK(odd->events.at(0).g == -std::numeric_limits<double>::infinity());
    CHECK(std::isnan(odd->events.at(0).h));
}

TEST_CASE("runs that were appended to one file are told apart") {
    const auto runsOf = [](std::initializer_list<const char*> headers) {
        std::string text;
        for (const char* keys : headers)
            text +=
                concat(R"({"pathscope_trace":3,"start":[0,0],"goal":[1,0],)", keys, "}\n", kPath);
        std::string runs;
        for (const SharedRecording& search : valueOf(app::readTrace(text)).searches())
            runs += concat(search->run, search->options.edges.empty() ? "" : "e");
        return runs;
    };
    CHECK(runsOf({R"("new_run":true,"map":["..."],"edges":[[[0,0],[2,0],1]])", R"("frame":1)",
                  R"("new_run":true,"map":["..."])"}) == "0e0e1");
    CHECK(runsOf({R"("new_run":true,"frame":1,"map":["..."],"edges":[[[0,0],[2,0],1]])",
                  R"("frame":9)", R"("frame":1,"map":["...."])"}) == "0e0e1e");
    CHECK(runsOf({R"("frame":3,"map":[".."])", R"("frame":90)", R"("frame":89,"map":[".."])",
                  R"("frame":5,"map":[".."])", R"("frame":6)"}) == "00011");
}

TEST_CASE("places in the game's units become cells, until the units are replaced") {
    const auto searches =
        valueOf(
            app::readTrace(
                R"({"pathscope_trace":3,"map":["...."],"cell_size":[0.1,2],"world_origin":[0,-1],"start":[0.05,0],"goals":[[0.1,0],[0.3,0.9]],"goal_radius":0.2}
{"expand":[0,0]}
{"path":[[0.01,0],[0.05,0],[0.3,0]]}
{"pathscope_trace":3,"start":[0.25,-1],"goal":[0,0],"edits":[[3,0,0]]}
{"pathscope_trace":3,"cell_size":1,"start":[2.5,-1],"goal":[0,-1]})"))
            .searches();
    REQUIRE(searches.size() == 3);
    CHECK(searches[0]->goals == Path{{1, 0}, {3, 0}});
    CHECK(searches[0]->goal == Cell{3, 0});
    CHECK(searches[0]->goalRadius == Approx(2));
    CHECK(searches[0]->path == Path{{0, 0}, {3, 0}});
    CHECK(searches[1]->start == Cell{2, 0});
    CHECK(!searches[1]->grid->isFree({3, 0}));
    CHECK(searches[2]->start == Cell{2, 0});
}

TEST_CASE("points on a navmesh become the faces that the search used") {
    // Three squares in an L: 0 and 1 side by side, and 2 above 1.
    const auto searches =
        valueOf(
            app::readTrace(
                R"({"pathscope_trace":3,"start":[1,0.5],"goal":[1.5,1],"graph":{"nodes":[)"
                R"({"id":0,"at":[0.5,0.5],"polygon":[[0,0],[1,0],[1,1],[0,1]]},)"
                R"({"id":1,"at":[1.5,0.5],"polygon":[[1,0],[2,0],[2,1],[1,1]]},)"
                R"({"id":2,"at":[1.5,1.5],"polygon":[[1,1],[2,1],[2,2],[1,2]]}],"edges":[[0,1],[1,2]]}}
{"open":1,"parent":null,"g":0,"h":0}
{"path":[1,2]}
{"pathscope_trace":3,"start":[0.1,0.5],"goal":[1.5,1.9]}
{"path":[[0.1,0.5],[1,1],[1.5,1.9]]}
{"pathscope_trace":3,"start":[0.1,0.5],"goal":[1.5,1.9]}
{"path":[[0.1,0.5],[1.5,1.9]]})"))
            .searches();
    REQUIRE(searches.size() == 3);
    CHECK(searches[0]->start == Graph::cellOf(1));
    CHECK(searches[0]->goal == Graph::cellOf(2));
    CHECK(searches[1]->path == Path{Graph::cellOf(0), Graph::cellOf(1), Graph::cellOf(2)});
    // The straight line cuts across the missing square.
    CHECK(searches[2]->path == Path{Graph::cellOf(0), Graph::cellOf(2)});
}

TEST_CASE("without a map or a graph, the world is what the events show") {
    const auto searches = valueOf(app::readTrace(R"({"pathscope_trace":3,"start":[0,0],"goal":[1,0]}
{"open":[0,0],"parent":null,"g":0,"h":1,"state":0}
{"expand":[0,0],"state":0}
{"open":[0,0],"parent":[0,0],"g":1,"h":1,"state":1}
{"expand":[0,0],"state":1}
{"open":[1,0],"parent":[0,0],"g":3.5,"h":0,"state":2}
{"path":[[0,0],[0,0],[1,0]]}
{"pathscope_trace":3,"start":"hall","goal":7}
{"open":"hall","parent":null,"g":0,"h":0}
{"expand":"hall"}
{"open":7,"g":2,"h":0}
{"path":["hall",7]})"))
                              .searches();
    REQUIRE(searches.size() == 2);
    const Graph& graph = *searches[0]->grid->graph();
    std::vector<std::string> path;
    for (const Cell cell : searches[0]->path) path.push_back(graph.nodeAt(cell).id);
    CHECK(join(path, " ") == "0,0@0 0,0@1 1,0@2");
    CHECK(graph.nodeAt(searches[0]->goal).at == GraphPoint{1, 0});
    REQUIRE(graph.edges().size() == 2);
    CHECK((graph.edges()[1].from == 1 && graph.edges()[1].cost == 2.5));
    CHECK(searches[1]->grid->graph()->edges().size() == 1);
    for (const SharedRecording& search : searches) {
        const SharedRecording again = valueOf(app::readTrace(traceText(*search))).searches().at(0);
        CHECK(again->isWorldFromEvents);
        CHECK(again->hasMadeUpPositions == (search == searches[1]));
        CHECK(traceText(*again) == traceText(*search));
    }
}

TEST_CASE("what a recorder dropped is noted") {
    const auto notes =
        valueOf(
            app::readTrace(
                R"({"pathscope_trace":2,"map":[".."],"start":[0,0],"goal":[1,0],"dropped_searches":7}
{"path":null,"expanded":1,"dropped":true})"))
            .notes();
    CHECK_CONTAINS(notes.at(0), "dropped the events of 1 of");
    CHECK_CONTAINS(notes.at(1), "left out 7 of");
}

TEST_CASE("every trace that pathscope writes reads back whole, in every world") {
    forEachSeed(600, [](Dice& dice) {
        const Scene scene = randomWorld(dice, dice.pick({2, 4, 20}));
        Recording own(scene);
        const std::string text = traceText(
            recordingOf(own.resume(30).trace, scene.grid, scene.options, own.search.result()));
        const SharedRecording read = valueOf(app::readTrace(text)).searches().at(0);
        REQUIRE(*read->grid == scene.grid);
        REQUIRE(traceText(*read) == text);
    });
}

TEST_CASE("a followed trace is read as it grows, byte by byte, and anew after a restart") {
    const ScratchFolder folder;
    app::TraceFollower follower({folder.path("game.jsonl")});
    Progress progress;
    CHECK(!follower.hasNews());
    const std::string text = concat(kHeader, kEvents, kPath,
                                    "{\"pathscope_trace\":1,\"start\":[1,0],\"goal\":[0,0]}\r\n");
    std::vector<SharedRecording> ended;
    SearchBatch batch;
    for (const char c : text) {
        std::ofstream(folder.path("game.jsonl"), std::ios::app | std::ios::binary) << c;
        REQUIRE(follower.hasNews());
        batch = follower.read(progress);
        REQUIRE((!batch.error && !batch.restartsAt));
        ended.insert(ended.end(), batch.ended.begin(), batch.ended.end());
    }
    REQUIRE(ended.size() == 1);
    CHECK(ended[0]->path.size() == 2);
    CHECK(batch.running.size() == 1);
    CHECK(!follower.hasNews());

    folder.write("game.jsonl", concat("\n", text, "{\"open\":oops}\n", text));
    batch = follower.read(progress);
    CHECK(batch.restartsAt == 0);
    CHECK_CONTAINS(batch.notes.at(0), "Line 8");
    CHECK(batch.ended.size() == 2);
}

TEST_SUITE_END();

} // namespace pathscope::test
