#include "pathscope/workbench/detail/lessons/navmesh_scene.hpp"

#include "pathscope/grid/detail/navmesh/navmesh_graph.hpp"
#include <vector>

namespace pathscope::detail {

void buildNavmeshScene(Scene& scene) {
    // On one side of the hole lies one large face, whose center is far from the line that an agent
    // walks. On the other are small ones, whose centers follow the longer way closely.
    const std::vector<std::vector<GraphPoint>> outlines = {{{0, 9}, {6, 9}, {6, 15}, {0, 15}},
                                                           {{30, 9}, {36, 9}, {36, 15}, {30, 15}},
                                                           {{0, 15}, {36, 15}, {30, 42}, {6, 42}},
                                                           {{0, 9}, {3, 3}, {6, 9}},
                                                           {{3, 3}, {11, 5}, {6, 9}},
                                                           {{3, 3}, {11, 0}, {11, 5}},
                                                           {{11, 0}, {18, 0}, {18, 5}, {11, 5}},
                                                           {{18, 0}, {25, 0}, {25, 5}, {18, 5}},
                                                           {{25, 0}, {33, 3}, {25, 5}},
                                                           {{25, 5}, {33, 3}, {30, 9}},
                                                           {{30, 9}, {33, 3}, {36, 9}}};
    std::vector<NavmeshPolygon> polygons;
    polygons.reserve(outlines.size());
    for (const std::vector<GraphPoint>& outline : outlines) polygons.push_back({outline});

    scene.grid = Grid::fromGraph(makeNavmeshGraph(polygons, {})->graph);
    scene.start = Graph::cellOf(0);
    scene.goal = Graph::cellOf(1);
}

} // namespace pathscope::detail
