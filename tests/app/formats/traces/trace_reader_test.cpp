#include "app/formats/traces/trace_follower.hpp"
#include "support/program.hpp"

#include "pathscope/trace/detail/trace_writer.hpp"
#include "support/random_world.hpp"
#include "support/recording.hpp"
#include <fstream>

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
    CHECK_CONTAINS(errorIn(kHeader + kEvents + kPath + kEvents),
                   "line 6: a search must begin with a header");
    CHECK_CONTAINS(errorIn(R"({"pathscope_trace":3})"), "version");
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
    std::string log = "Loading {level}\n";
    LineReader lines(clean);
    while (const auto line = lines.next())
        log += concat("[12:00:01] {main} LOG: ", *line, " (game.js:7)\r\n",
                      R"({"level":"info","path":"save.dat"})", "\nopen the door\n");
    CHECK(app::isTrace(log));
    CHECK(traceText(*valueOf(app::readTrace(log)).searches().at(0)) ==
          traceText(*valueOf(app::readTrace(clean)).searches().at(0)));
    CHECK_CONTAINS(errorOf(app::readTrace(kHeader + "LOG: {\"open\":[0,0],\"g\":NaN}\n")),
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
    app::TraceFollower follower(folder.path("game.jsonl"));
    CHECK(!follower.poll().hasChanged);
    const std::string text = concat(kHeader, kEvents, kPath,
                                    "{\"pathscope_trace\":1,\"start\":[1,0],\"goal\":[0,0]}\r\n");
    for (const char c : text) {
        std::ofstream(folder.path("game.jsonl"), std::ios::app | std::ios::binary) << c;
        REQUIRE(!follower.poll().error);
    }
    REQUIRE(follower.searches().size() == 2);
    CHECK(follower.searches()[0]->path.size() == 2);
    CHECK(!follower.poll().hasChanged);

    folder.write("game.jsonl", concat("\n", text, "{\"open\":oops}\n", text));
    CHECK_CONTAINS(follower.poll().error.value_or(Error{}).message, "line 8");
    CHECK(follower.searches().size() == 4);
}

TEST_SUITE_END();

} // namespace pathscope::test
