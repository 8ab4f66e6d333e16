#include "app/formats/document.hpp"
#include "pathscope/grid/detail/navmesh/navmesh_graph.hpp"
#include "support/program.hpp"
#include "support/testing.hpp"
#include <cmath>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace pathscope::test {

namespace {

constexpr std::string_view kTwoSquaresObj =
    "v 0 0 0\nv 2 0 0\nv 2 0 2\nv 0 0 2\nv 4.5 0 0\nv 4.5 0 2\nf 1 2 3 4\nf 2 5 6 3\n";

Result<Graph> graphOfObj(std::string_view text, const app::LoadOptions& options = {}) {
    app::Reading reading;
    const auto document = app::readDocument(text, {}, options, reading);
    return document ? Result(*document->scene.grid.graph()) : document.error();
}

/// Each node's id and position, and then the pairs that are joined.
std::string outlineOfObj(std::string_view text, const app::LoadOptions& options = {}) {
    const Graph graph = valueOf(graphOfObj(text, options));
    std::string outline;
    for (const GraphNode& node : graph.nodes())
        outline += concat(node.id, '@', node.at.x, ',', node.at.y, ',', node.at.z, ' ');
    outline += '|';
    for (const GraphEdge& edge : graph.edges())
        if (edge.from < edge.to)
            outline += concat(' ', graph.nodes()[edge.from].id, '-', graph.nodes()[edge.to].id);
    return outline;
}

/// A level rectangle with vertices of its own.
std::string objRectangle(double x, double z, double width, double depth, double height = 0) {
    return concat("v ", x, ' ', height, ' ', z, "\nv ", x + width, ' ', height, ' ', z, "\nv ",
                  x + width, ' ', height, ' ', z + depth, "\nv ", x, ' ', height, ' ', z + depth,
                  "\nf -4 -3 -2 -1\n");
}

} // namespace

TEST_SUITE("formats") {

    TEST_CASE("an .obj gives the same graph however it is written") {
        for (const std::string& text :
             {std::string(kTwoSquaresObj), objRectangle(0, 0, 2, 2) + objRectangle(2, 0, 2.5, 2),
              std::string("# made by hand\r\nmtllib a.mtl\r\no Nav\r\nv 0 0 0 1\r\nv\t2  0 0\r\nv "
                          "2e0 0 2 # a corner\r\nv -0 0 2\r\n"
                          "v 4,5 0,0 0\r\nv 4,5 0 2\r\nvt 0 0\r\nvn 0 1 0\r\ng a\r\ns off\r\nf 4/1 "
                          "3/1 2/1 1/1\r\ng b\r\nf 2//1 5/1/1 \\\r\n 6 3")})
            CHECK(outlineOfObj(text) == "0@1,0,1 1@3.25,0,1 | 0-1");
        app::LoadOptions options;
        options.navmesh.nodes = NavmeshNodes::Edges;
        CHECK(outlineOfObj(kTwoSquaresObj, options) == "0@1,0,1 1@3.25,0,1 2@2,0,1 | 0-2 1-2");
    }

    TEST_CASE("the up axis of a navmesh follows its normals, unless it is given") {
        CHECK(valueOf(graphOfObj(kTwoSquaresObj)).up() == UpAxis::Y);
        CHECK(valueOf(graphOfObj("v 0 0 0\nv 1 0 0\nv 0 1 0.5\nf 1 2 3")).up() == UpAxis::Z);
        app::LoadOptions options;
        options.up = UpAxis::Z;
        CHECK_CONTAINS(errorOf(graphOfObj(kTwoSquaresObj, options)), "with Z as the up axis");
    }

    TEST_CASE(
        "faces join at T-junctions and climbable steps, and not at points or between floors") {
        const std::string tiles = objRectangle(0, 0, 4, 4) + objRectangle(4, -1, 4, 3, 0.2) +
                                  objRectangle(4, 2, 4, 5) + objRectangle(-4, 4, 4, 4) +
                                  objRectangle(0, 0, 4, 4, 3) + objRectangle(4, 0, 4, 4, 3);
        CHECK(outlineOfObj(tiles).ends_with("| 0-2 4-5"));
        app::LoadOptions options;
        options.navmesh.climb = 0.2;
        CHECK(outlineOfObj(tiles, options).ends_with("| 0-1 0-2 1-2 4-5"));
    }

    TEST_CASE("Godot joins whole edges, and other sides only between regions") {
        const std::string square = objRectangle(0, 0, 4, 4);
        app::LoadOptions options;
        options.navmesh.join = NavmeshJoin::Godot;
        const auto joins = [&](const std::string& rest) {
            return outlineOfObj(square + rest, options).ends_with("0-1");
        };
        CHECK(joins(objRectangle(4, 0, 4, 4)));
        for (const std::string& other : {objRectangle(4, 1, 4, 2), objRectangle(4.2, 0, 4, 4),
                                         objRectangle(4, 0, 4, 4, 0.2)}) {
            CHECK_FALSE(joins(other));
            CHECK(joins("o second\n" + other));
        }
        CHECK_FALSE(joins("o second\n" + objRectangle(4.2, 0, 4, 4, 0.2)));
        options.navmesh.gap = 0.3;
        CHECK(joins(objRectangle(4.2, 0, 4, 4, 0.2)));
    }

    TEST_CASE("a material can give an area its cost") {
        const std::string text =
            objRectangle(0, 0, 2, 2) + "usemtl cost_3\n" + objRectangle(2, 0, 6, 2);
        const Graph graph = valueOf(graphOfObj(text));
        CHECK(graph.costOf(graph.edges()[0]) == Approx(1 + 3 * 3));
        CHECK_CONTAINS(errorOf(graphOfObj(text + "usemtl cost_high")), "does not end in a cost");
    }

    TEST_CASE("faces keep their numbers when one is concave or has no area") {
        const Graph graph = valueOf(graphOfObj(
            "v 0 0 0\nv 4 0 0\nv 1 0 1\nv 0 0 4\nv 0 3 0\nv 2 0 -2\nf 1 2 5\nf 1 2 3 4\nf 1 2 6"));
        CHECK_FALSE(graph.find("0"));
        CHECK(graph.nodeAt(*graph.find("2")).at.z < 0);
        CHECK(graph.nodes().size() == 3);
        CHECK(graph.find("3"));
        CHECK(graph.edges().size() == 4);
    }

    TEST_CASE("a bad .obj is refused with its line") {
        for (const auto& [line, error] :
             std::initializer_list<std::pair<std::string_view, std::string_view>>{
                 {"f 1 2 7", "line 9: the face names vertex 7"},
                 {"f 1 2 -7", "line 9: the face names vertex -7"},
                 {"f 0 1 2", "line 9: \"0\""},
                 {"f 1 2", "line 9: a face has 3 to 256"},
                 {"v 1 2", "line 9: a vertex needs"},
                 {"v 1 nan 2", "line 9: \"nan\""},
                 {"rd_agh 144", "collision geometry"},
                 {"curv 0 1", "line 9: \"curv\""},
                 {"f 1 5 4 3", "line 9: the sides of this face cross"}})
            CHECK_CONTAINS(errorOf(graphOfObj(concat(kTwoSquaresObj, line))), error);
        CHECK_CONTAINS(errorOf(graphOfObj("v 0 0 0")), "no faces");
        std::string heap(kTwoSquaresObj);
        for (int count = 0; count < 2000; ++count) heap += "f 1 2 3 4\nf 2 5 6 3\n";
        CHECK_CONTAINS(errorOf(graphOfObj(heap)), "on top of each other");
    }
}

TEST_SUITE("cli") {

    TEST_CASE("the verdict names the seam that decides the answer") {
        const ScratchFolder folder;
        const auto verdict = [&](const std::string& rest, std::string_view flags) {
            const std::string mesh = folder.write("mesh.obj", objRectangle(0, 0, 4, 4) + rest);
            return runProgram({"diagnose", mesh, "--start", "0", "--goal", "1"}, flags).out;
        };
        const std::string cliff = objRectangle(4, 0, 4, 4, 3);
        const std::string junction = objRectangle(4, 1, 4, 2);
        const std::string gap = objRectangle(4.2, 0, 4, 4);
        // A way around that gap, across shared edges.
        const std::string around = objRectangle(0, 4, 4, 4) + objRectangle(0, 8, 4, 4) +
                                   objRectangle(4, 8, 0.2, 4) + objRectangle(4.2, 8, 4, 4) +
                                   objRectangle(4.2, 4, 4, 4);
        for (const std::string nodes : {"--nodes centers", "--nodes edges"}) {
            CHECK_CONTAINS(verdict(cliff, nodes),
                           "would be a path across a step of 3 between faces 0 and 1");
            CHECK_CONTAINS(verdict(cliff, nodes), "--climb 3,");
            CHECK_CONTAINS(
                verdict(objRectangle(8, 0, 4, 4, 3) + objRectangle(4, 0, 4, 4, 1), nodes),
                "--climb 2,");
            CHECK_CONTAINS(verdict(cliff, nodes + " --climb 3"), "It crosses a step of 3");
            CHECK_CONTAINS(verdict(junction, nodes), "It crosses a T-junction");
            CHECK_CONTAINS(verdict(junction, nodes + " --join godot"),
                           "would be a path across a T-junction");
            CHECK_CONTAINS(verdict(gap, nodes), "--gap 0.2,");
            CHECK_CONTAINS(verdict(gap, nodes + " --gap 0.2"), "It crosses a gap of 0.2");
            CHECK_CONTAINS(verdict(gap + around, nodes), "goes around a gap of 0.2");
            CHECK_FALSE(contains(verdict(objRectangle(4, 0, 4, 4), nodes), "seam"));
            CHECK_FALSE(contains(verdict(objRectangle(6, 0, 4, 4), nodes), "seam"));
        }
    }

    TEST_CASE("no path crosses between the meshes of two agent types") {
        const std::string mesh = testData("cases/files/two-agent-types.obj");
        const Outcome large = runProgram({"solve", mesh}, "--start 0 --goal 7");
        CHECK(large.status == 1);
        CHECK_CONTAINS(large.out + large.errors, "two meshes lie on each other");
        CHECK_CONTAINS(large.out + large.errors, "faces 0 and 8");
        CHECK(runProgram({"solve", mesh}, "--start 8 --goal 13").status == 0);
        CHECK_CONTAINS(runProgram({"diagnose", mesh}, "--start 0 --goal 13").out,
                       "different meshes");
        CHECK_FALSE(contains(runProgram({"diagnose", mesh}, "--start 0 --goal 7").out, "seam"));
    }

    TEST_CASE("a navmesh keeps its pulled path in a saved scene") {
        const ScratchFolder folder;
        const std::string mesh =
            folder.write("bend.obj", objRectangle(0, 0, 2, 8) + objRectangle(0, 8, 2, 2) +
                                         objRectangle(2, 8, 8, 2));
        for (const std::string_view nodes : {"centers", "edges"}) {
            const std::string flags = concat("--start 0 --goal 2 --nodes ", nodes);
            const Json direct = runProgram({"solve", mesh, "--json"}, flags).json()["navmesh"];
            CHECK(direct["pulled"]["corners"] == Json::parse("[[1,0,4],[2,0,8],[6,0,9]]"));
            CHECK(direct["pulled"]["faces"] == Json::parse("[0,1,2]"));
            CHECK(direct["graph_length"].get<double>() ==
                  Approx(nodes == "centers" ? 10 : 8 + std::hypot(1, 1)));
            const std::string scene = folder.path(concat(nodes, ".json"));
            REQUIRE(runProgram({"convert", mesh, scene}, flags).status == 0);
            CHECK(runProgram({"diagnose", scene, "--json"}).json()["navmesh"] == direct);
            CHECK_CONTAINS(runProgram({"solve", scene}).out, "8.246 pulled tight");
        }
    }
}

} // namespace pathscope::test
