#include "app/formats/traces/trace_reader.hpp"
#include "pathscope/analysis/detail/navmesh/shortest_line.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"
#include "support/program.hpp"

#include <cmath>

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

namespace {

/// Squares of 10 in three rows, with y up: a ring around a hole from 10,10 to 20,20, and an island
/// from 40,0 to 50,10. A square's id is 10 times its row plus its column.
std::string ringMesh(std::string_view moreEdges = "", double costOfSouth = 1) {
    std::vector<std::string> nodes;
    for (const int id : {0, 1, 2, 10, 12, 20, 21, 22, 4}) {
        const int x = id % 10 * 10;
        const int z = id / 10 * 10;
        nodes.push_back(concat(R"({"id":)", id, R"(,"at":[)", x + 5, ",0,", z + 5,
                               R"(],"polygon":[[)", x, ",0,", z, "],[", x + 10, ",0,", z, "],[",
                               x + 10, ",0,", z + 10, "],[", x, ",0,", z + 10, "]]}"));
    }
    std::vector<std::string> edges;
    for (const auto& [a, b] :
         {std::pair(0, 1), {1, 2}, {2, 12}, {12, 22}, {22, 21}, {21, 20}, {20, 10}, {10, 0}}) {
        const double cost = a == 1 || b == 1 ? 10 * costOfSouth : 10;
        edges.push_back(concat('[', a, ',', b, ',', cost, "],[", b, ',', a, ',', cost, ']'));
    }
    return concat(R"("graph":{"up":"y","nodes":[)", join(nodes, ","), R"(],"edges":[)",
                  join(edges, ","), moreEdges, "]}");
}

std::string lineTrace(std::string_view start, std::string_view goal, std::string_view path,
                      const std::string& mesh = ringMesh()) {
    return concat(R"({"pathscope_trace":3,"start":)", start, R"(,"goal":)", goal, ',', mesh,
                  "}\n{\"path\":", path, "}\n");
}

Json auditOfLine(const std::string& trace, std::string_view flags = "") {
    const ScratchFolder folder;
    return runProgram({"audit", folder.write("game.jsonl", trace), "--json"}, flags).json();
}

/// The kind and severity of each finding.
std::string verdictOnLine(const std::string& trace, std::string_view flags = "") {
    const Json audit = auditOfLine(trace, flags);
    std::vector<std::string> words;
    for (const Json& finding : audit["findings"])
        words.push_back(concat(finding["severity"].get<std::string>(), ' ',
                               finding["kind"].get<std::string>()));
    return join(words, ", ");
}

const double kSouthLength = 10 + 2 * std::hypot(5, 2);
constexpr auto kNorthLine = "[[5,12],[10,20],[20,20],[25,12]]";

} // namespace

TEST_CASE("a navmesh path costs the length of its line, however its ends are written") {
    for (const char* path :
         {"[[5,0,12],[10,0,10],[20,0,10],[25,0,12]]", "[[25,12],[20,10],[10,10],[5,12]]",
          "[[10,10],[20,10]]", "[[5,12],[10.004,10.004],[15,10.004],[20,10],[25,12]]"}) {
        const Json audit = auditOfLine(lineTrace("[5,0,12]", "[25,0,12]", path));
        CHECK_MESSAGE(audit["findings"].empty(), path);
        CHECK(audit["searches"][0]["cost"].get<double>() == Approx(kSouthLength).epsilon(1e-3));
        CHECK(audit["searches"][0]["optimal_cost"].get<double>() ==
              Approx(kSouthLength).epsilon(1e-3));
    }
}

TEST_CASE("a leg that leaves the navmesh is an error, even between neighboring faces") {
    for (const char* path : {"[[5,12],[25,12]]", "[[5,12],[14,9],[20,10],[25,12]]",
                             "[[5,12],[10,10],[19,13],[25,12]]"})
        CHECK_MESSAGE(verdictOnLine(lineTrace("[5,12]", "[25,12]", path)) == "error illegal-move",
                      path);
    CHECK(verdictOnLine(lineTrace("[5,12]", "[25,12]", "[[5,12],[5,15]]")) == "error broken-path");
    CHECK(verdictOnLine(lineTrace("[5,12]", "[25,12]", "null")) == "error false-no-path");
    CHECK(verdictOnLine(lineTrace("[25,5]", "[45,5]", "[[25,5],[45,5]]")) == "error illegal-move");
}

TEST_CASE(
    "a longer line is advice with its excess, unless it avoids dear ground or passes a limit") {
    const std::string trace = lineTrace("[5,12]", "[25,12]", kNorthLine);
    CHECK(verdictOnLine(trace) == "advice longer-path");
    CHECK_CONTAINS(auditOfLine(trace)["findings"][0]["message"].get<std::string>(), "39% longer");
    CHECK(verdictOnLine(trace, "--max-excess 10") == "error longer-path");
    CHECK(verdictOnLine(trace, "--max-excess 50").empty());
    CHECK(
        verdictOnLine(lineTrace("[5,12]", "[25,12]", kNorthLine, ringMesh("", 5)), "--max-excess 0")
            .empty());
}

TEST_CASE("links, ends off the mesh and partial paths are no errors") {
    constexpr auto kJump = "[[22,5],[29,5],[41,5],[45,5]]";
    CHECK(verdictOnLine(lineTrace("[22,5]", "[45,5]", kJump, ringMesh(",[2,4]"))).empty());
    CHECK(verdictOnLine(lineTrace("[22,5]", "[45,5]", kJump)) == "advice mesh-seam");
    CHECK(verdictOnLine(lineTrace("[22,5]", "[45,5]", "[[22,5],[30,5]]")).empty());
    CHECK(verdictOnLine(lineTrace("[5,12]", "[25,12]", R"([[5,12],[5,15]],"status":"partial")"))
              .empty());
    for (const char* path :
         {"[[11,15],[10,10],[20,10],[19.5,12]]", "[[10,15],[10,10],[20,10],[20,12]]"})
        CHECK_MESSAGE(verdictOnLine(lineTrace("[11,1,15]", "[19.5,12]", path)).empty(), path);
    CHECK(verdictOnLine(lineTrace("[5,5]", "[15,15]", "null")).empty());
}

TEST_CASE("a navmesh search keeps its points when it is written again") {
    const SharedRecording search =
        valueOf(app::readTrace(lineTrace("[5,12]", "[25,0,12]", kNorthLine))).searches().front();
    const SharedRecording again = valueOf(app::readTrace(traceText(*search))).searches().front();
    CHECK(again->corners ==
          std::vector<GraphPoint>{{5, 0, 12}, {10, 0, 20}, {20, 0, 20}, {25, 0, 12}});
    CHECK(again->startPoint == GraphPoint{5, 0, 12});
    CHECK(shortestLineOf(*again).value_or(PulledPath{}).length == Approx(kSouthLength));
}

TEST_SUITE_END();

} // namespace pathscope::test
