#include "app/formats/levels/map_export.hpp"
#include "app/formats/scene_file.hpp"
#include "app/formats/world_rules.hpp"
#include "pathscope/workbench/detail/workbench.hpp"
#include "support/random_scene.hpp"
#include "support/random_world.hpp"
#include "support/testing.hpp"
#include <string>
#include <tuple>

namespace pathscope::test {

namespace {

TEST_SUITE_BEGIN("formats");

app::Document openWorldText(std::string_view bytes,
                            std::vector<Reorientation> reorientations = {}) {
    app::LoadOptions options;
    options.reorientations = std::move(reorientations);
    app::Reading reading;
    return valueOf(app::readDocument(bytes, {}, options, reading));
}

double shortestIn(const Scene& scene) { return worldShortestCost(scene, scene.start, scene.goal); }

bool isSameShortest(const Scene& a, const Scene& b) {
    return shortestIn(a) == shortestIn(b) || shortestIn(a) == Approx(shortestIn(b));
}

TEST_CASE("a scene gives back every world") {
    forEachSeed(200, [](Dice& dice) {
        Scene scene = randomWorld(dice);
        scene.breakpoints = {{BreakOn::Improved, scene.goal}};
        scene.queries = {{{scene.goal, scene.start}}};
        if (const Graph* graph = scene.grid.graph()) {
            scene.grid =
                Grid::fromGraph(graph->withUp(dice.pick({UpAxis::X, UpAxis::Y, UpAxis::Z})));
            scene.comparisons = {{{"landmark-cells", concat(scene.start, ' ', scene.goal)}}};
        }
        const std::string text = valueOf(app::writeSceneFile(scene, {}));
        const Scene reopened = openWorldText(text).scene;
        CHECK(reopened.grid == scene.grid);
        CHECK(reopened.options.movement == scene.options.movement);
        CHECK(reopened.options.edges == scene.options.edges);
        CHECK(reopened.comparisons == scene.comparisons);
        CHECK(reopened.breakpoints == scene.breakpoints);
        CHECK(solve(reopened).path == solve(scene).path);
        CHECK(valueOf(app::writeSceneFile(reopened, {})) == text);
        const bool isPlain = scene.grid.graph() == nullptr && app::worldSettings(scene).empty();
        CHECK((!isPlain || !contains(text, "\"hex\"")));
        if (scene.grid.graph() != nullptr)
            CHECK(openWorldText(valueOf(app::exportMap(scene.grid, app::kGraphExtension, {}, {})))
                      .scene.grid == scene.grid);
    });
}

TEST_CASE("a comparison keeps each of its edges") {
    for (const char* flags : {"--edge '0,0 3,1 1' --edge '1,0 2,0 blocked'", "--heuristic links",
                              "--formula 'hex_axial(x, y, 0, 0)'"}) {
        Scene scene = sceneOf("S...\n...G");
        scene.comparisons = {valueOf(parseFlags(flags))};
        const std::string text = valueOf(app::writeSceneFile(scene, {}));
        CHECK(openWorldText(text).scene.comparisons == scene.comparisons);
    }
}

TEST_CASE("a file's world stays the same from the other origin, flipped and transposed") {
    forEachSeed(150, [](Dice& dice) {
        const Scene scene = randomWorld(dice, 6);
        if (scene.grid.graph() != nullptr) return;
        const std::string text = valueOf(app::writeSceneFile(scene, {}));
        CHECK(isSameShortest(openWorldText(text, {Reorientation::Transpose}).scene, scene));
        if (scene.options.movement.hex == HexLayout::Axial) return;
        CHECK(isSameShortest(openWorldText(text, {Reorientation::FlipY}).scene, scene));
        for (const char* origin : {"top-left", "bottom-left"}) {
            app::Document document = openWorldText(text);
            REQUIRE(errorOf(app::applyOverrides(document, {{{"origin", origin}}, {}, {}})) ==
                    "no error");
            CHECK(isSameShortest(document.scene, scene));
        }
    });
}

TEST_CASE("a hexagonal Tiled map opens with its layout, in Tiled's own coordinates") {
    for (const auto& [axis, index, layout] : {std::tuple("y", "odd", HexLayout::OddR),
                                              {"y", "even", HexLayout::EvenR},
                                              {"x", "odd", HexLayout::OddQ},
                                              {"x", "even", HexLayout::EvenQ}}) {
        const std::string xml =
            concat("<map orientation='hexagonal' infinite='1' staggeraxis='", axis,
                   "' staggerindex='", index,
                   "'><layer name='a'><data encoding='csv'><chunk x='-3' y='-1' width='2' "
                   "height='2'>0,0,0,0</chunk></data></layer></map>");
        const std::string json = concat(
            R"({"orientation": "hexagonal", "infinite": true, "staggeraxis": ")", axis,
            R"(", "staggerindex": ")", index,
            R"(", "layers": [{"type": "tilelayer", "chunks": [{"x": -3, "y": -1, "width": 2, "height": 2, "data": [0,0,0,0]}]}]})");
        for (const std::string& text : {xml, json}) {
            for (const char* origin : {"top-left", "bottom-left"}) {
                app::Document document = openWorldText(text);
                CHECK(document.scene.options.movement.hex == layout);
                REQUIRE(errorOf(app::applyOverrides(document, {{{"origin", origin}}, {}, {}})) ==
                        "no error");
                // The first row and column are odd. Shifted, the first hex touches the last.
                document.scene.goal = {1, 1};
                CHECK(solve(document.scene).cost == (std::string_view(index) == "odd" ? 10 : 20));
            }
        }
    }
    app::Reading reading;
    CHECK_CONTAINS(errorOf(app::readDocument("<map orientation='hexagonal' staggeraxis='z'/>", {},
                                             {}, reading)),
                   "staggeraxis");
}

TEST_CASE("a graph that is read again keeps its places by id") {
    const auto graphOf = [](std::string_view ids) {
        std::vector<GraphNode> nodes;
        for (const char id : ids) nodes.push_back({{id}, {}});
        return Grid::fromGraph(valueOf(Graph::make(std::move(nodes), {})));
    };
    Scene scene;
    scene.grid = graphOf("abcd");
    scene.goal = Graph::cellOf(3);
    scene.breakpoints = {{BreakOn::Improved, Graph::cellOf(1)},
                         {BreakOn::Improved, Graph::cellOf(2)}};
    scene.options = optionsOf("--edge 'a b 1' --edge 'a c 1'");
    Workbench bench(scene);
    bench.replaceMap(graphOf("dca"), {});
    const Scene& now = bench.scene();
    CHECK(now.world()(now.start) == "a");
    CHECK(now.world()(now.goal) == "d");
    CHECK(now.breakpoints == std::vector<Breakpoint>{{BreakOn::Improved, Graph::cellOf(1)}});
    CHECK(optionValue(now.options, "edges") == "a c 1");
}

TEST_SUITE_END();

} // namespace

} // namespace pathscope::test
