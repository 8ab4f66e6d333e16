#include "pathscope/grid/detail/editing/reshape.hpp"
#include "support/headless_ui.hpp"
#include "support/random_world.hpp"
#include "support/reference.hpp"
#include <cstdint>
#include <utility>
#include <vector>

namespace pathscope::test {

namespace {

/// Three nodes in a row, joined both ways, and a fourth in an L-shaped polygon below them.
Scene smallGraphScene() {
    Scene scene;
    scene.grid = Grid::fromGraph(valueOf(Graph::make(
        {{"a", {0, 0}},
         {"b", {10, 0}},
         {"c", {20, 0}},
         {"%s##", {2, 12, 5}, {{0, 10}, {0, 30}, {4, 30}, {4, 14}, {20, 14}, {20, 10}}}},
        {{0, 1}, {1, 0}, {1, 2}, {2, 1}, {0, 3}})));
    scene.goal = Graph::cellOf(2);
    return scene;
}

Point pointBetween(HeadlessUi& ui, Cell a, Cell b) {
    return (ui.centerOf(a) + ui.centerOf(b)) * 0.5F;
}

double shortestCostIn(HeadlessUi& ui) {
    const Scene& scene = ui.bench().scene();
    return worldShortestCost(scene, scene.start, scene.goal);
}

} // namespace

TEST_SUITE_BEGIN("overlay");

TEST_CASE("a thin wall stops diagonals too, and erasing one piece leaves the rest tight") {
    HeadlessUi ui(sceneOf("S.G\n...\n..."));
    const auto& edges = ui.bench().scene().options.edges;
    CHECK(!ui.shown().controls.contains("Edge tool"));
    ui.click("Edges");
    ui.drag(pointBetween(ui, {0, 0}, {1, 0}), pointBetween(ui, {0, 2}, {1, 2}));
    CHECK(shortestCostIn(ui) == kUnreachable);
    CHECK(ui.window().ui().edgesOf(0).marks().size() == 3);
    CHECK_CONTAINS(ui.shown().text, "Thin wall");
    CHECK(ui.window().project().hasUnsavedEdits());

    const std::vector<Edge> wall = edges;
    ui.choose("Edge tool", "Erase edge");
    ui.click(pointBetween(ui, {0, 1}, {1, 1}));
    CHECK(shortestCostIn(ui) == 34);
    ui.bench().undo();
    CHECK(edges == wall);
    ui.bench().undo();
    CHECK(edges.empty());
}

TEST_CASE("one-way steps and links are drawn on squares and hexes") {
    for (const char* flags : {"", "--hex odd-r --origin bottom-left", "--hex even-q"}) {
        HeadlessUi ui(sceneOf("S...G", flags));
        ui.click("Edges");
        ui.choose("Edge tool", "One-way");
        ui.drag(ui.centerOf({3, 0}), ui.centerOf({2, 0}));
        CHECK(shortestCostIn(ui) == kUnreachable);
        CHECK(worldShortestCost(ui.bench().scene(), {4, 0}, {0, 0}) == 40);

        ui.choose("Edge tool", "Link");
        ui.type("Edge cost", "3");
        ui.click("Both ways");
        ui.drag(ui.centerOf({0, 0}), ui.centerOf({3, 0}));
        CHECK(shortestCostIn(ui) == 13);
        CHECK(worldShortestCost(ui.bench().scene(), {4, 0}, {0, 0}) == 40);
        CHECK(ui.window().ui().edgesOf(0).lineThrough(Path{{0, 0}, {3, 0}}).size() > 10);

        ui.bench().paint({CellRect::around({3, 0})}, Terrain::wall());
        ui.frames(2);
        CHECK_CONTAINS(ui.shown().text, "Closed by a wall");
    }
}

TEST_CASE("filling hexes follows their six neighbors") {
    HeadlessUi ui(sceneOf("#.#S\n.###\n###G", "--hex odd-r"));
    ui.click("Terrain");
    ui.choose("Stroke", "Fill");
    ui.click(ui.centerOf({1, 0}));
    CHECK(ui.bench().scene().grid == sceneOf("#3#.\n3###\n###.").grid);
}

TEST_CASE("on a graph, nodes are picked and dragged, and edges blocked, added and restored") {
    HeadlessUi ui(smallGraphScene());
    const auto node = [&](std::size_t index) { return ui.centerOf(Graph::cellOf(index)); };
    const auto cost = [&] {
        ui.bench().playback().finish();
        ui.settle();
        const SearchResult& result = ui.bench().mainRun().result();
        return result.path.empty() ? -1 : result.cost;
    };
    for (const char* control : {"Wall", "Terrain", "Smoothed"})
        CHECK(!ui.shown().controls.contains(control));
    const auto map = ui.window().ui().mapView(0);
    CHECK(map->pick(map->toMap({2, 28})) == Graph::cellOf(3));
    CHECK(!map->pick(map->toMap({15, 25})));
    ui.click(node(1));
    CHECK(ui.view().selected == Graph::cellOf(1));
    ui.drag(node(2), node(1));
    CHECK(cost() == Approx(10));

    ui.click("Edges");
    ui.click(pointBetween(ui, Graph::cellOf(0), Graph::cellOf(1)));
    CHECK(cost() == -1);
    ui.choose("Edge tool", "Restore");
    ui.click(pointBetween(ui, Graph::cellOf(0), Graph::cellOf(1)));
    CHECK(ui.bench().scene().options.edges.empty());
    ui.choose("Edge tool", "Add or reprice");
    ui.type("Edge cost", "25");
    ui.drag(node(0), node(1));
    CHECK(cost() == Approx(25));

    ui.choose("Up axis", "Y");
    CHECK(ui.bench().scene().grid.graph()->up() == UpAxis::Y);
    ui.bench().undo();
    CHECK(ui.bench().scene().grid.graph()->up() == UpAxis::Z);
}

TEST_CASE("flipping, transposing and changing the origin keep every world's costs") {
    forEachSeed(60, [](Dice& dice) {
        Scene scene = randomWorld(dice);
        if (scene.options.movement.hex == HexLayout::Axial || scene.options.agentSize > 1) return;
        const double cost = worldShortestCost(scene, scene.start, scene.goal);
        Workbench bench(std::move(scene));
        for (int change = 0; change < 4; ++change) {
            if (dice.below(2) == 0)
                bench.reorient(dice.pick({Reorientation::FlipY, Reorientation::Transpose}));
            else
                REQUIRE(bench.apply({{"origin", dice.pick({"top-left", "bottom-left"})}}));
            const Scene& now = bench.scene();
            const double after = worldShortestCost(now, now.start, now.goal);
            CHECK((after == cost || after == Approx(cost)));
        }
    });
}

TEST_CASE("resizing drops the edges that leave the map, in comparisons too, and says so") {
    Scene scene = sceneOf("SG..\n....", "--edges '0,0 2,1 5; 0,0 3,0 5'");
    scene.comparisons = {{{"edge", "1,0 3,1 2"}}};
    HeadlessUi ui(scene);
    ui.bench().replaceMap(valueOf(resized(scene.grid, 3, 2)), {});
    ui.frames(2);
    CHECK_CONTAINS(ui.view().message, "Dropped 2 edges");
    for (const Run& run : ui.bench().runs())
        CHECK(run.options().edges == std::vector<Edge>{{{0, 0}, {2, 1}, 5}});
}

TEST_CASE("large graphs and hex maps fit 16-bit indices at every zoom") {
    std::vector<GraphNode> nodes;
    std::vector<GraphEdge> edges;
    CellRect{{0, 0}, {150, 150}}.forEach([&](Cell at) {
        const auto index = static_cast<std::uint32_t>(nodes.size());
        nodes.push_back({concat(index), {1.0 * at.x, 1.0 * at.y}});
        if (at.x > 0) edges.push_back({index - 1, index});
        if (at.y > 0) edges.push_back({index - 150, index});
    });
    Scene graph;
    graph.grid = Grid::fromGraph(valueOf(Graph::make(nodes, edges)));
    Scene hexes = sceneOf("SG", "--hex axial");
    hexes.grid = valueOf(Grid::filled(300, 300));
    for (const Scene& scene : {graph, hexes}) {
        HeadlessUi ui(scene);
        ImGui::GetIO().BackendFlags &= ~ImGuiBackendFlags_RendererHasVtxOffset;
        for (int zoom = 0; zoom < 12; ++zoom) {
            ui.frames(2);
            const ImDrawData& drawn = *ImGui::GetDrawData();
            for (int list = 0; list < drawn.CmdListsCount; ++list)
                CHECK(drawn.CmdLists[list]->VtxBuffer.Size < 65'536);
            ui.view().camera.zoom(1.5, {});
        }
    }
}

TEST_SUITE_END();

} // namespace pathscope::test
