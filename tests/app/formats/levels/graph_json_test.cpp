#include "app/formats/document.hpp"
#include "app/formats/levels/graph_json.hpp"
#include "pathscope/search/detail/options/world_options.hpp"
#include "support/testing.hpp"
#include <string>

namespace pathscope::test {

namespace {

TEST_SUITE_BEGIN("formats");

Result<app::Document> openGraphText(std::string_view members) {
    app::Reading reading;
    return app::readDocument(concat(R"({"pathscope_graph": 1, )", members, '}'), {}, {}, reading);
}

TEST_CASE("a graph file keeps its ids, points, polygons and costs, with the edges first or last") {
    const std::string nodes = R"("nodes": [{"id": "gate", "at": [0, 0], "note": {"nodes": [1]}},
        {"id": 7, "at": [3, 4], "polygon": [[2,3],[4,3],[3,5]]},
        {"id": 18446744073709551615, "at": [0.1, 0, -2]}])";
    const std::string edges = R"("edges": [["gate", 7, 12.5], [7.0, "gate"]])";
    const Scene scene =
        valueOf(openGraphText(concat(nodes, ',', edges, R"(, "up": "Y", "goal": 7)"))).scene;
    const Graph& graph = *scene.grid.graph();
    CHECK(graph.up() == UpAxis::Y);
    CHECK(graph.nodes()[1].polygon.size() == 3);
    CHECK(graph.costOf(graph.edges()[0]) == 12.5);
    CHECK(graph.costOf(graph.edges()[1]) == 5);
    CHECK(scene.goal == Graph::cellOf(1));
    CHECK(app::jsonText(app::cellsJson(scene.world(), Path{{0, 0}, {1, 0}, {2, 0}})) ==
          R"(["gate",7,18446744073709551615])");
    CHECK(valueOf(openGraphText(concat(edges, ',', nodes, R"(, "up": "y")"))).scene.grid ==
          scene.grid);
    CHECK(valueOf(app::readGraph(valueOf(app::parseJson(valueOf(app::writeGraphFile(graph)))))) ==
          graph);
}

TEST_CASE("a mistake in a graph file is named with its place") {
    const auto refusal = [](std::string_view node, std::string_view edge) {
        return errorOf(openGraphText(concat(R"("nodes": [{"id": "a", "at": [0, 0]}, )", node,
                                            R"(], "edges": [["a", "b"], )", edge, ']')));
    };
    const char* node = R"({"id": "b", "at": [1, 0]})";
    const char* edge = R"(["b", "a"])";
    CHECK(refusal(node, edge) == "no error");
    CHECK_CONTAINS(refusal(node, R"(["b", "c"])"), R"(edge 2 names the unknown id "c")");
    CHECK_CONTAINS(refusal(node, R"(["b", "a", -2])"),
                   R"(edge 2, from "b" to "a", has the negative cost -2)");
    CHECK_CONTAINS(refusal(node, R"(["b", "a", null])"), "a cost that is not a number");
    CHECK_CONTAINS(refusal(node, R"({"from": "b", "to": "a"})"), "edge 2 is not [from, to]");
    CHECK_CONTAINS(refusal(R"({"id": "a", "at": [1, 0]})", edge),
                   R"(node 2 repeats the id "a" of node 1)");
    CHECK_CONTAINS(refusal(R"({"id": 1.5, "at": [1, 0]})", edge), R"(node 2 has no "id")");
    CHECK_CONTAINS(refusal(R"({"id": "b", "at": [1]})", edge), R"(node 2 ("b") has no "at")");
    CHECK_CONTAINS(refusal(R"({"id": "b", "at": [1, 0], "polygon": [[0, 0], [1, 1], 3]})", edge),
                   "\"polygon\"");
    CHECK_CONTAINS(refusal(node, "\n[oops]"), "line 2");
    CHECK_CONTAINS(refusal(node, std::string(100, '[')), "nested past the limit");
    app::Reading reading;
    CHECK_CONTAINS(errorOf(app::readDocument("Town\n{\"pathscope_graph\": 1}", {}, {}, reading)),
                   "remove the text");
    CHECK_CONTAINS(errorOf(openGraphText(R"("nodes": [], "edges": [])")), "no nodes");
    CHECK_CONTAINS(errorOf(openGraphText(concat(R"("nodes": [)", node, ']'))),
                   R"(no list of "edges")");
}

TEST_CASE("a list of edges has cells or ids, and null for a blocked step") {
    const auto read = [](std::string_view text) {
        return app::readEdges(valueOf(app::parseJson(text)));
    };
    CHECK(formatEdges(valueOf(read(R"([[[3,1],[4,1],null], ["gate", 7, 0.5]])"))) ==
          "3,1 4,1 blocked; gate 7 0.5");
    CHECK_CONTAINS(errorOf(read("[[1, 2, 3], [1, 2, -3]]")), "edge 2 has the negative cost -3");
    CHECK_CONTAINS(errorOf(read("[[[1, 1], [2, 2]]]")), "edge 1 is not [from, to, cost]");
}

TEST_SUITE_END();

} // namespace

} // namespace pathscope::test
