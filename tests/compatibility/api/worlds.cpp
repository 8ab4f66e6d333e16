// The public names of hexes, edges, terrain rules, turn costs and graphs. This program is built
// twice, with and without PATHSCOPE_RECORDER_OFF.

#include "expect.hpp"

#include <pathscope/grid/edge.hpp>
#include <pathscope/grid/graph.hpp>
#include <pathscope/grid/node_name.hpp>
#include <pathscope/overlay/overlay.hpp>
#include <pathscope/search/pathfinder.hpp>
#include <pathscope/trace/recorder.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace {

using namespace pathscope;

static_assert(kMaxEdges >= 1'000'000 && kMaxEdgeCost >= 1e12 && kMaxTurnCost >= 1e6);
static_assert(kMaxGraphNodes >= 1'000'000 && kMaxGraphEdges >= 10'000'000 &&
              kMaxGraphCoordinate >= 1e12);

Graph makeGraph() {
    return *Graph::make(
        {{"gate", {0, 0}}, {"7", {3, 4}, {{2, 3}, {4, 3}, {3, 5}}, true}, {"tower", {3, 4, 12}}},
        {{0, 1}, {1, 2, 20}});
}

SearchOptions hexRules() {
    SearchOptions rules;
    rules.movement.hex = HexLayout::OddR;
    rules.movement.terrainRule = TerrainRule::Mean;
    rules.movement.turnCost = 4;
    rules.turnState = TurnState::Heading;
    return rules;
}

void searchGrids() {
    SearchOptions rules = hexRules();
    const auto costTo = [&](Cell goal) {
        return Pathfinder::fromText(".#.\n.3.", rules)->findPath({0, 0}, goal).cost;
    };
    EXPECT(costTo({1, 1}) == 34);
    rules.heuristic = Heuristic::Links;
    rules.edges = {Edge{{0, 0}, {0, 1}, std::nullopt}, Edge{EdgeEnd(0, 0), Cell{2, 0}, 5}};
    EXPECT(costTo({1, 1}) == 25);
}

void searchGraph() {
    const Graph graph = makeGraph();
    const Cell gate = *graph.find("gate");
    const Cell tower = Graph::cellOf(2);
    EXPECT(graph.nodes().size() == 3 && graph.costOf(graph.edges()[0]) == 5);
    EXPECT(graph.contains(tower) && Graph::indexOf(tower) == 2);
    EXPECT(graph.nodeAt(tower).at == GraphPoint{3, 4, 12});
    EXPECT(graph.withUp(UpAxis::Y).up() == UpAxis::Y);
    const Grid grid = Grid::fromGraph(graph);
    EXPECT(*grid.graph() == graph);
    EXPECT(Pathfinder::fromGrid(grid)->findPath(gate, tower).cost == 25);

    SearchOptions options;
    options.edges = {{EdgeEnd("gate"), EdgeEnd("tower"), 13}};
    options.customHeuristic = [](const HeuristicInput& in) {
        EXPECT(in.startNode->id == "gate");
        return in.goalNode->at.z - in.node->at.z;
    };
    EXPECT(Pathfinder::fromGrid(grid, options)->findPath(gate, tower).cost == 13);
}

void recordSearches(Recorder& recorder) {
    const Grid grid = *Grid::filled(3, 2);
    recorder.setMapWithoutRules(grid);
    recorder.setMapWithoutRules(grid, Origin::BottomLeft, {-4, 7});
    recorder.setMap(grid, hexRules());
    recorder.setEdges({{{0, 0}, {2, 1}, 50}});
    SearchRecording onHexes = recorder.begin({0, 0}, {1, 0});
    onHexes.open({0, 0}, {}, 0, 10);
    onHexes.expand({0, 0});
    onHexes.open({1, 0}, Cell{0, 0}, 10, 0, {}, Direction::E);
    onHexes.expand({1, 0}, Direction::E);
    onHexes.path(Path{{0, 0}, {1, 0}});

    recorder.setMap(Grid::fromGraph(makeGraph()));
    SearchRecording onGraph = recorder.begin("gate", 7, "guard");
    onGraph.open(std::string("gate"), {}, 0, 5);
    onGraph.expand("gate");
    onGraph.open(7, "gate", 5, 0);
    onGraph.path(std::vector<std::string>{"gate", "7"});
    recorder.begin(7, 7).path(std::vector<int>{7});
    recorder.begin(7, "gate").path({}, "budget-spent");
    EXPECT(NodeName(7).id() == NodeName("7").id());
}

void draw(Overlay& overlay) {
    for (int frame = 0; frame < 3; ++frame) {
        ImGui::NewFrame();
        overlay.draw();
        overlay.drawOver([](float x, float y) { return ImVec2(32 * x, 32 * y); });
        ImGui::Render();
    }
    EXPECT(ImGui::GetBackgroundDrawList()->VtxBuffer.Size > 0);
}

void useOverlay(const Recorder& recorder) {
    SearchOptions rules = hexRules();
    rules.edges = {{{0, 0}, {5, 5}, 5}};
    Overlay overlay(*Grid::filled(8, 6), rules);
    overlay.setQuery({0, 0}, {7, 5});
    EXPECT(!overlay.setQuery("gate", 7));
    draw(overlay);
    overlay.setGrid(Grid::fromGraph(makeGraph()));
    EXPECT(overlay.setQuery("gate", 7));
    EXPECT(!overlay.setQuery("gate", "moat"));
    draw(overlay);
    overlay.watch(recorder);
    draw(overlay);
}

} // namespace

int main(int argc, char** argv) {
    EXPECT(argc == 2);
    searchGrids();
    searchGraph();
    Recorder recorder;
    recordSearches(recorder);
    const bool wasSaved = recorder.save(argv[1]);
    EXPECT(std::filesystem::remove(argv[1]) == wasSaved);

    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {1280, 800};
    io.Fonts->Build();
    useOverlay(recorder);
    ImGui::DestroyContext();
}
