#include "pathscope/analysis/detail/navmesh/corridor_search.hpp"
#include "pathscope/analysis/detail/navmesh/pulled_path.hpp"
#include "pathscope/analysis/detail/verdict/diagnosis.hpp"
#include "pathscope/grid/detail/navmesh/flat_point.hpp"
#include "pathscope/grid/detail/navmesh/navmesh_graph.hpp"
#include "pathscope/grid/detail/worlds/distance.hpp"
#include "pathscope/workbench/detail/lessons/built_in_scenes.hpp"
#include "support/random_scene.hpp"
#include "support/testing.hpp"
#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>
#include <utility>
#include <vector>

namespace pathscope::test {

namespace {

/// An upright box on the unit lattice from which a test mesh is made.
struct LatticeBox {
    double left, top, right, bottom;

    LatticeBox grown(double by) const { return {left - by, top - by, right + by, bottom + by}; }
    std::vector<FlatPoint> corners() const {
        return {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
    }
    bool isHitBy(FlatPoint a, FlatPoint b) const {
        if (std::max(a.x, b.x) < left || std::min(a.x, b.x) > right || std::max(a.y, b.y) < top ||
            std::min(a.y, b.y) > bottom)
            return false;
        return std::ranges::count_if(
                   corners(), [&](FlatPoint corner) { return (b - a).cross(corner - a) > 0; }) %
                   4 !=
               0;
    }
};

/// Rectangles of many sizes and their halves, around holes, stretched and sheared.
struct RandomMesh {
    explicit RandomMesh(Dice& dice) {
        const int side = 3 + dice.below(7);
        const int largest = dice.pick({1, 2, 4});
        const int holeOdds = dice.pick({3, 5, 9});
        stretch = dice.pick({1.0, 1.37, 3.1});
        shear = dice.pick({0.0, 0.0, 0.31});
        std::set<std::pair<int, int>> used;
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                int width = 0;
                for (const int most = 1 + dice.below(largest);
                     width < most && x + width < side && !used.contains({x + width, y});)
                    ++width;
                const int height = std::min(1 + dice.below(largest), side - y);
                for (int index = 0; index < width * height; ++index)
                    used.emplace(x + index % width, y + index / width);
                const LatticeBox box{1.0 * x, 1.0 * y, 1.0 * (x + width), 1.0 * (y + height)};
                if (width > 0 && !polygons.empty() && dice.below(holeOdds) == 0)
                    obstacles.push_back(box);
                else if (width > 0)
                    addFaces(dice, box);
            }
        }
        const double end = side;
        obstacles.insert(obstacles.end(), {{-1, -1, 0, end + 1},
                                           {end, -1, end + 1, end + 1},
                                           {-1, -1, end + 1, 0},
                                           {-1, end, end + 1, end + 1}});
    }

    void addFaces(Dice& dice, const LatticeBox& box) {
        std::vector<GraphPoint> corners;
        for (const FlatPoint corner : box.corners()) corners.push_back(inWorld(corner));
        if (dice.below(2) == 0) std::ranges::reverse(corners);
        if (dice.below(3) == 0) {
            polygons.push_back({{corners[0], corners[1], corners[2]}});
            polygons.push_back({{corners[0], corners[2], corners[3]}});
            return;
        }
        wholeBoxes.emplace_back(polygons.size(), box);
        polygons.push_back({corners});
    }

    /// Blocks some portals in both directions, which makes walls of no thickness.
    std::vector<Edge> addThinWalls(Dice& dice) {
        std::vector<Edge> edges;
        for (const auto& [first, a] : wholeBoxes) {
            for (const auto& [second, b] : wholeBoxes) {
                const LatticeBox shared{std::max(a.left, b.left), std::max(a.top, b.top),
                                        std::min(a.right, b.right), std::min(a.bottom, b.bottom)};
                const double width = shared.right - shared.left;
                const double height = shared.bottom - shared.top;
                if (first >= second || std::min(width, height) < 0 || width + height == 0 ||
                    dice.below(3) != 0)
                    continue;
                obstacles.push_back(shared);
                edges.push_back({EdgeEnd(concat(first)), EdgeEnd(concat(second)), {}});
                edges.push_back({EdgeEnd(concat(second)), EdgeEnd(concat(first)), {}});
            }
        }
        return edges;
    }

    GraphPoint inWorld(FlatPoint p) const {
        return {stretch * p.x + shear * p.y, 5, p.y + shear * p.x};
    }
    FlatPoint onLattice(GraphPoint p) const {
        return FlatPoint{p.x - shear * p.z, stretch * p.z - shear * p.x} *
               (1 / (stretch - shear * shear));
    }
    bool isClear(FlatPoint a, FlatPoint b, double margin) const {
        return std::ranges::none_of(obstacles, [&](const LatticeBox& box) {
            const LatticeBox solid = box.grown(margin);
            return solid.left < solid.right && solid.top < solid.bottom && solid.isHitBy(a, b);
        });
    }

    /// Dijkstra's algorithm on the visibility graph of the obstacles. It knows nothing of faces.
    double shortestLength(GraphPoint start, GraphPoint goal) const {
        std::vector<FlatPoint> points = {onLattice(start), onLattice(goal)};
        for (const LatticeBox& box : obstacles)
            std::ranges::copy(box.grown(2e-7).corners(), std::back_inserter(points));
        std::vector<bool> isDone(points.size());
        std::set<std::pair<double, std::size_t>> open = {{0, 0}};
        while (!open.empty()) {
            const auto [length, from] = open.extract(open.begin()).value();
            if (from == 1) return length;
            if (isDone[from]) continue;
            isDone[from] = true;
            for (std::size_t to = 0; to < points.size(); ++to)
                if (!isDone[to] && isClear(points[from], points[to], 1e-7))
                    open.emplace(length + lengthOf(inWorld(points[to]) - inWorld(points[from])),
                                 to);
        }
        return -1;
    }

    double stretch = 1;
    double shear = 0;
    std::vector<NavmeshPolygon> polygons;
    std::vector<std::pair<std::size_t, LatticeBox>> wholeBoxes;
    std::vector<LatticeBox> obstacles;
};

Diagnosis diagnoseMesh(const Scene& scene) {
    Progress progress;
    return valueOf(
        diagnose(scene.grid, scene.onMap(scene.options), {scene.start, scene.goal}, progress));
}

Scene meshScene(const std::vector<NavmeshPolygon>& polygons, std::size_t start, std::size_t goal,
                NavmeshNodes nodes = NavmeshNodes::Centers) {
    Scene scene;
    scene.grid = Grid::fromGraph(valueOf(makeNavmeshGraph(polygons, {nodes})).graph);
    scene.start = Graph::cellOf(start);
    scene.goal = Graph::cellOf(goal);
    return scene;
}

Edge edgeBetween(const char* from, const char* to, std::optional<double> cost) {
    return {EdgeEnd(from), EdgeEnd(to), cost};
}

} // namespace

TEST_SUITE("analysis") {

    TEST_CASE("the best corridor of a navmesh is as short as a visibility graph's path") {
        int detours = 0;
        forEachSeed(400, [&](Dice& dice) {
            RandomMesh mesh(dice);
            const NavmeshNodes nodes = dice.pick({NavmeshNodes::Centers, NavmeshNodes::Edges});
            Scene scene = meshScene(mesh.polygons, 0, 0, nodes);
            const Graph& graph = *scene.grid.graph();
            if (nodes == NavmeshNodes::Centers && dice.below(2) == 0)
                scene.options.edges = mesh.addThinWalls(dice);
            for (Cell* end : {&scene.start, &scene.goal})
                *end = Graph::cellOf(
                    static_cast<std::size_t>(dice.below(static_cast<int>(graph.nodes().size()))));
            if (scene.start == scene.goal) return;
            scene.options.algorithm = dice.pick({Algorithm::AStar, Algorithm::Greedy});
            const Diagnosis diagnosis = diagnoseMesh(scene);
            const double shortest =
                mesh.shortestLength(graph.nodeAt(scene.start).at, graph.nodeAt(scene.goal).at);
            REQUIRE(diagnosis.result.found() == (shortest >= 0));
            if (shortest < 0) return;
            REQUIRE(diagnosis.mesh);
            const MeshPaths& paths = *diagnosis.mesh;
            const PulledPath& best = paths.shorter ? *paths.shorter : paths.pulled;
            CHECK(best.length == Approx(shortest).epsilon(2e-4));
            CHECK(paths.isBestKnown);
            for (const PulledPath* path : {&paths.pulled, &best})
                for (std::size_t index = 1; index < path->corners.size(); ++index)
                    CHECK(mesh.isClear(mesh.onLattice(path->corners[index - 1]),
                                       mesh.onLattice(path->corners[index]), -1e-6));
            detours += paths.shorter ? 1 : 0;
        });
        CHECK(detours > (kRunsEverySeed ? 40 : 0));
    }

    TEST_CASE("the navmesh scene takes a detour, unless the other corridor is closed or costly") {
        Scene scene = valueOf(makeBuiltIn("navmesh"));
        const Diagnosis plain = diagnoseMesh(scene);
        REQUIRE(plain.findings.size() == 1);
        CHECK(plain.findings[0].kind == FindingKind::ShorterCorridor);
        CHECK(plain.findings[0].cell == scene.start);
        CHECK(plain.mesh->shorter->length == Approx(24 + 2 * std::hypot(3, 3)));
        CHECK(plain.mesh->pulled.length ==
              Approx(14 + 2 * std::hypot(3, 3) + 2 * std::hypot(5, 4)));

        for (const Edge& edge :
             {edgeBetween("2", "1", {}), edgeBetween("0", "2", 100), edgeBetween("6", "7", 6.5)}) {
            scene.options.edges = {edge};
            CHECK_FALSE(diagnoseMesh(scene).mesh->shorter);
        }
        scene.options.edges = {edgeBetween("1", "2", {})};
        CHECK(diagnoseMesh(scene).mesh->shorter);
    }

    TEST_CASE("a link on a navmesh is left as it is") {
        Scene scene = valueOf(makeBuiltIn("navmesh"));
        scene.options.edges = {edgeBetween("3", "10", 1)};
        scene.options.algorithm = Algorithm::Dijkstra;
        const MeshPaths paths = *diagnoseMesh(scene).mesh;
        CHECK(paths.pulled.links == 1);
        CHECK(paths.pulled.corners.size() == 4);
        CHECK(paths.pulled.length == Approx(5 + 30 + 5));
        CHECK_FALSE(paths.shorter);
    }

    TEST_CASE("a pulled path is measured over the hill that it crosses") {
        const Scene scene = meshScene({{{{0, 0, 0}, {8, 6, 0}, {8, 6, 2}, {0, 0, 2}}},
                                       {{{8, 6, 0}, {16, 0, 0}, {16, 0, 2}, {8, 6, 2}}}},
                                      0, 1);
        const MeshPaths paths = *diagnoseMesh(scene).mesh;
        CHECK(paths.graphLength == Approx(8));
        CHECK(paths.pulled.length == Approx(10));
    }

    TEST_CASE("a corridor search that is canceled or out of room claims nothing") {
        const Diagnosis diagnosis = diagnoseMesh(valueOf(makeBuiltIn("navmesh")));
        GraphMesh mesh = *GraphMesh::of(*diagnosis.map);
        Progress progress;
        CHECK(findShortestCorridor(
                  mesh, {mesh.placeOf(nodeNumbered(0)), mesh.placeOf(nodeNumbered(1)), 1, 100},
                  progress)
                  .faces.size() == 3);
        CHECK_FALSE(findShortestCorridor(
                        mesh,
                        {mesh.placeOf(nodeNumbered(0)), mesh.placeOf(nodeNumbered(1)), 1, 100, 2},
                        progress)
                        .isCertain);
        progress.cancel();
        const auto paths = findShorterCorridor(*diagnosis.map, diagnosis.result.path, progress);
        CHECK_FALSE(paths->shorter);
        CHECK_FALSE(paths->isBestKnown);
    }
}

} // namespace pathscope::test
