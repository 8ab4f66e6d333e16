#include "app/formats/traces/trace_reader.hpp"
#include "pathscope/workbench/detail/wording.hpp"
#include "pathscope/workbench/detail/workbench.hpp"
#include "support/testing.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("workbench");

TEST_CASE("a recorded search is never said to prove more than it reported") {
    const auto endOf = [](const char* lastLine) {
        const std::string text =
            concat(R"({"pathscope_trace":1,"map":["...."],"start":[0,0],"goal":[3,0]})",
                   "\n{\"expand\":[0,0]}\n", lastLine);
        const Workbench bench(sceneOfRecording(valueOf(app::readTrace(text)).searches().front()));
        CHECK(bench.mainRun().hasEnded());
        return concat(headlineOf(bench.mainRun()), ". ",
                      describeEnd(bench.mainRun(), bench.scene()));
    };
    CHECK(endOf("") ==
          "No result. The recording stops after expanding 1 cell, without a path line.");
    CHECK(endOf(R"({"path":null,"status":"Timed_Out"})") ==
          "Gave up. The search stopped with the status \"Timed_Out\" after expanding 1 cell. A "
          "path may still exist.");
    CHECK(endOf(R"({"path":null})") ==
          "No path. The search reported that it has no path, after expanding 1 cell.");
    CHECK_CONTAINS(endOf(R"({"path":[[0,0],[1,0],[2,0],[3,0]]})"), "Path found. Cost 30");
}

TEST_SUITE_END();

} // namespace pathscope::test
