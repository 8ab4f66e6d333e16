#include "app/formats/traces/trace_follower.hpp"
#include "support/program.hpp"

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
    CHECK_CONTAINS(errorIn(R"({"pathscope_trace":2})"), "version");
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

    folder.write("game.jsonl", concat("\n", text, "oops\n", text));
    CHECK_CONTAINS(follower.poll().error.value_or(Error{}).message, "line 8");
    CHECK(follower.searches().size() == 4);
}

TEST_SUITE_END();

} // namespace pathscope::test
