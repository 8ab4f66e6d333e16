#include "support/program.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

TEST_CASE("a scenario gives the same figures in every dialect") {
    const ScratchFolder folder;
    folder.write("my map.map", "type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n");
    for (const char* text : {"version 1\n0\told/my map.map\t4\t2\t0\t0\t1\t1\t1.41421\n0\told/my "
                             "map.map\t4\t2\t0\t0\t3\t0\t0\n0\told/my map.map\t4\t2\t2\t0\t0\t0\t2",
                             "Version 1.0\r\n\r\n0 a\\my map.map 4 2 0 0 1 1 1.41\r\n0 a\\my "
                             "map.map 4 2 0 0 3 0 0\r\n0 a\\my map.map 4 2 2 0 0 0 2\r\n",
                             "0;my map.map;4;2;0;0;1;1;1,41\n0;my map.map;4;2;0;0;3;0;0\n0;my "
                             "map.map;4;2;2;0;0;0;2"}) {
        const std::string file = folder.write("q.scen", text);
        const Json figures = runProgram({"bench", file, "--json"}).json();
        CHECK(std::array{figures["queries"], figures["skipped"], figures["mismatches"],
                         figures["expanded"]} == std::array<Json, 4>{3, 1, 0, 5});
        CHECK(runProgram({"bench", file}, "--json --every 2").json()["queries"] == 2);
        CHECK(runProgram({"bench", file}, "--json --moves 4").json()["mismatches"].is_null());
        CHECK(runProgram({"bench", file}, "--json --origin bottom-left").json()["expanded"] == 5);
    }
}

TEST_CASE("a mismatch fails the run unless a gate is given, and a gate fails on the worst query") {
    const ScratchFolder folder;
    folder.write("m.map", "....");
    const std::string file = folder.write("=q.scen", "version 1\n0 m.map 4 1 0 0 3 0 9\n");
    CHECK(runProgram({"bench", file}).status == 1);
    CHECK(runProgram({"bench", file, "--csv", folder.path("out.csv")}, "--max-expanded 3").status ==
          0);
    CHECK_CONTAINS(folder.read("out.csv"), "\n'=q.scen,0,0,0,3,0,found,3,9,0,3,");
    CHECK_CONTAINS(runProgram({"bench", file}, "--max-expanded 2").out,
                   "--max-expanded failed: query 0");
    CHECK(runProgram({"bench", testData("cases/wall.txt")}, "--weight 5 --max-excess 0").status ==
          1);
    CHECK_CONTAINS(
        runProgram({"bench", folder.write("bad.scen", "version 1\n0 m.map 4 1 0 0 4 0 9")}).errors,
        "bad.scen: line 2: 4,0 is outside");
}

TEST_CASE("random queries give the same results on any number of threads") {
    const auto figures = [](std::string_view flags) {
        const Json json =
            runProgram({"bench", testData("cases/wall.txt"), "--json", "--weight", "3"}, flags)
                .json();
        return Json{json["expanded"], json["excess"]};
    };
    CHECK(figures("--threads 1") == figures("--threads 5"));
    CHECK(figures("--seed 1") != figures("--seed 2"));
}

TEST_SUITE_END();

} // namespace pathscope::test
