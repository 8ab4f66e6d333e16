#include "pathscope/workbench/detail/lessons/built_in_scenes.hpp"

#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/grid/graph.hpp"
#include "pathscope/grid/text_map.hpp"
#include "pathscope/workbench/detail/lessons/lessons.hpp"
#include "pathscope/workbench/detail/lessons/navmesh_scene.hpp"
#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace pathscope::detail {

namespace {

void buildWaypoints(Scene& scene) {
    std::vector<GraphNode> nodes{{"camp", {0, 30}},   {"ford", {18, 40}},   {"mill", {16, 18}},
                                 {"farm", {8, 4}},    {"market", {34, 26}}, {"chapel", {30, 6}},
                                 {"docks", {38, 48}}, {"bridge", {52, 32}}, {"quarry", {50, 10}},
                                 {"marsh", {60, 48}}, {"gate", {68, 24}},   {"tower", {72, 4}},
                                 {"keep", {84, 34}}};
    const auto numberOf = [&](std::string_view id) {
        return static_cast<std::uint32_t>(std::ranges::find(nodes, id, &GraphNode::id) -
                                          nodes.begin());
    };
    std::vector<GraphEdge> edges;
    for (const std::string_view road :
         {"camp ford docks marsh keep", "camp mill market bridge gate keep",
          "camp farm chapel quarry tower keep", "ford market chapel", "mill farm",
          "docks bridge quarry"}) {
        const auto stops = split(road, " ");
        for (std::size_t index = 1; index < stops.size(); ++index) {
            const std::uint32_t from = numberOf(stops[index - 1]);
            const std::uint32_t to = numberOf(stops[index]);
            // Wading costs more than the distance.
            const auto cost = stops[index] == "marsh" ? std::optional(60.0) : std::nullopt;
            edges.push_back({from, to, cost});
            edges.push_back({to, from, cost});
        }
    }
    edges.push_back({numberOf("tower"), numberOf("gate")});
    scene.start = Graph::cellOf(numberOf("camp"));
    scene.goal = Graph::cellOf(numberOf("keep"));
    scene.grid = Grid::fromGraph(*Graph::make(std::move(nodes), std::move(edges)));
}

constexpr std::array kScenes = {
    BuiltInScene{"Keep", "Walls to go around, a marsh to avoid, and a gate on the far side.", R"(
........................
.........#..............
.........#....#######...
...###...#....#.....#...
.....#...#....#.....#...
.....#........#..G......
.....#........#.........
.....#...#....#.....#...
.....#...#....#######...
.....#...#..............
..S..#...#...333........
.....#...#..34443..##...
.....#...#..346643.##...
..####...#..346643......
.........#...3443.......
......####....33...#....
...................#....
...................#....
........................)",
                 ""},
    BuiltInScene{"Corridors", "Four directions through narrow passages, by a tutorial's rules.", R"(
######....
####..G###
#####..#.#
##.....#.#
#..#.#.#.#
.S.....###)",
                 "--preset tutorial-4way"},
    BuiltInScene{"Hook", "The smallest map on which the search must first move away from the goal.",
                 R"(
#....
S.#..
.###G)",
                 "--preset tutorial-4way"},
    BuiltInScene{"Wall", "Eight directions around a wall, by a tutorial's rules.", R"(
..........
..#.......
..#.......
..#.......
S.#.G.....
..#.......
..#.......
..........
..........
..........)",
                 "--preset tutorial-8way"},
    BuiltInScene{"Hexes", "Six neighbors a cell, in rows whose odd ones are shifted.", R"(
..................
.......#..........
..333..#....###...
.3553..#......#...
.3553..##...G.#...
..33....#.....#...
........#..####...
...###..#.........
.....#......33....
.S...#.....3553...
.....#..#...333...
........#.........
........#.........)",
                 "--hex odd-r"},
    BuiltInScene{
        "Ledges", "Thin walls between cells, and a ledge that can only be jumped down.", R"(
..........
.S......G.
..........
..........
..........
..........)",
        "--moves 4 --ties oldest --edges '"
        "4,0 5,0 blocked; 5,0 4,0 blocked; 4,1 5,1 blocked; 5,1 4,1 blocked; "
        "4,2 5,2 blocked; 5,2 4,2 blocked; 4,3 5,3 blocked; 5,3 4,3 blocked; "
        "0,3 0,2 blocked; 1,3 1,2 blocked; 2,3 2,2 blocked; 3,3 3,2 blocked; 4,3 4,2 blocked; "
        "5,3 5,2 blocked; 6,3 6,2 blocked; 7,3 7,2 blocked; 8,3 8,2 blocked'"},
    BuiltInScene{
        "Portals",
        "A portal behind the start, which octile overlooks and a heuristic that knows it takes.",
        R"(
....................
.........#..........
.........#..........
.........#......G...
....S....#..........
.........#..........
.........#....###...
.........#..........
....................
....................)",
        "--heuristic octile --edges '1,7 18,1 20; 18,1 1,7 20'", "--heuristic links"},
    BuiltInScene{
        "Turns",
        "A cost for each turn: a G for each heading finds a cheaper path than a G for each cell.",
        R"(
##...........G
.##.....#...##
........###...
........#.....
........#.....
..............
...........##.
.###.......##.
.....#......#.
S....#........)",
        "--moves 4 --turn-cost 30", "--turn-state cell"},
    BuiltInScene{"Waypoints", "A graph of named places, with a costly marsh and a one-way drop.",
                 "", "", "", buildWaypoints},
    BuiltInScene{"Navmesh", "The cheapest path between the centers of faces takes a detour.", "",
                 "", "", buildNavmeshScene},
    BuiltInScene{"Yard",
                 "The opening scene, which is small enough to show every number.",
                 R"(
.............
....#........
....#..####..
....#.....#..
....#.....#G.
.S..#.....#..
.......#.....
.###...#..33.
.......#..33.)",
                 "",
                 "",
                 nullptr,
                 {5, true}}};

} // namespace

Scene BuiltInScene::make() const {
    Scene scene;
    scene.name = title;
    scene.pace = pace;
    if (build != nullptr) {
        build(scene);
    } else {
        TextMap text = *readTextMap(map);
        scene.grid = std::move(text.grid);
        scene.start = text.start.value_or(Cell{});
        scene.goal = text.goal.value_or(Cell{});
    }
    scene.options = *withSettings({}, *parseFlags(flags));
    if (!comparison.empty()) scene.comparisons.push_back(*parseFlags(comparison));
    return scene;
}

std::span<const BuiltInScene> builtInScenes() { return kScenes; }

const BuiltInScene* findBuiltInScene(std::string_view name) {
    for (const BuiltInScene& scene : kScenes)
        if (name == lowercase(scene.title)) return &scene;
    return nullptr;
}

Result<Scene> makeBuiltIn(std::string_view name) {
    std::vector<std::string> names;
    for (const Lesson& lesson : lessons()) {
        if (lowercase(name) == lesson.name || name == concat(names.size())) return lesson.make();
        names.emplace_back(lesson.name);
    }
    if (const BuiltInScene* scene = findBuiltInScene(lowercase(name))) return scene->make();
    for (const BuiltInScene& scene : kScenes) names.push_back(lowercase(scene.title));
    return Error{concat(inQuotes(name), " is not one of ", join(names, ", "))};
}

} // namespace pathscope::detail
