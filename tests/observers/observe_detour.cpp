// Prints a trace of Detour's A*, on navmeshes that Recast builds from seeded floor plans.
//
// The sliced search runs one iteration at a time. Comparing the public node pool before and after
// an iteration shows which polygon was expanded and which were opened. Every G and H is Detour's.
//
// Usage: observe_detour [--points]
// Searches run between the centers of polygons. With --points they run between other points, and
// the trace has version 3 and says where each node stands.

#include "recast_floor.hpp"

#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/DetourNode.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <map>
#include <random>
#include <string_view>
#include <vector>

namespace {

constexpr int maxNodes = 512;
constexpr int queriesPerMesh = 20;

void printPoint(const float* point) {
    std::printf("[%.7g,%.7g,%.7g]", point[0], point[1], point[2]);
}

// Watches searches on a mesh of one tile. The trace calls a polygon by its index in that tile.
class Observer {
public:
    Observer(const dtNavMesh& navMesh, bool withPoints)
        : mesh(navMesh), tile(*navMesh.getTile(0)), points(withPoints) {
        require(dtStatusSucceed(query.init(&mesh, maxNodes)), "make the query");
    }

    int polygonCount() const { return tile.header->polyCount; }

    void traceSearch(int start, int goal, bool withGraph) {
        const Point from = endpointIn(start);
        const Point to = endpointIn(goal);
        printHeader(start, goal, withGraph);

        const dtQueryFilter filter;
        dtStatus status =
            query.initSlicedFindPath(refOf(start), refOf(goal), from.data(), to.data(), &filter);
        printOpen(nodes().at(start));
        while (dtStatusInProgress(status)) {
            const Nodes before = nodes();
            status = query.updateSlicedFindPath(1, nullptr);
            printIteration(before, nodes());
        }
        printPath();
    }

private:
    using Nodes = std::map<int, dtNode>;

    int indexOf(dtPolyRef ref) const { return static_cast<int>(mesh.decodePolyIdPoly(ref)); }
    dtPolyRef refOf(int polygon) const { return mesh.getPolyRefBase(&tile) | polygon; }

    const float* corner(int polygon, int index) const {
        return &tile.verts[std::size_t{3} * tile.polys[polygon].verts[index]];
    }

    Point center(int polygon) const {
        const int count = tile.polys[polygon].vertCount;
        Point sum{};
        for (int index = 0; index < count; ++index) {
            for (int axis = 0; axis < 3; ++axis) sum[axis] += corner(polygon, index)[axis];
        }
        for (float& value : sum) value /= static_cast<float>(count);
        return sum;
    }

    // The center, or with --points the point halfway from there to the first corner.
    Point endpointIn(int polygon) const {
        Point point = center(polygon);
        if (!points) return point;
        for (int axis = 0; axis < 3; ++axis) {
            point[axis] = (point[axis] + corner(polygon, 0)[axis]) / 2;
        }
        return point;
    }

    // In the order in which Detour visits them.
    std::vector<int> neighbors(int polygon) const {
        std::vector<int> result;
        for (unsigned link = tile.polys[polygon].firstLink; link != DT_NULL_LINK;
             link = tile.links[link].next) {
            result.push_back(indexOf(tile.links[link].ref));
        }
        return result;
    }

    Nodes nodes() const {
        const dtNodePool& pool = *query.getNodePool();
        Nodes result;
        for (int index = 1; index <= pool.getNodeCount(); ++index) {
            const dtNode& node = *pool.getNodeAtIdx(index);
            result[indexOf(node.id)] = node;
        }
        return result;
    }

    void printGraph() const {
        std::printf(",\"graph\":{\"up\":\"y\",\"nodes\":[");
        for (int polygon = 0; polygon < polygonCount(); ++polygon) {
            std::printf("%s{\"id\":%d,\"at\":", polygon == 0 ? "" : ",", polygon);
            printPoint(center(polygon).data());
            std::printf(",\"polygon\":[");
            for (int index = 0; index < tile.polys[polygon].vertCount; ++index) {
                if (index > 0) std::printf(",");
                printPoint(corner(polygon, index));
            }
            std::printf("]}");
        }
        std::printf("],\"edges\":[");
        const char* separator = "";
        for (int polygon = 0; polygon < polygonCount(); ++polygon) {
            for (const int neighbor : neighbors(polygon)) {
                std::printf("%s[%d,%d]", separator, polygon, neighbor);
                separator = ",";
            }
        }
        std::printf("]}");
    }

    void printHeader(int start, int goal, bool withGraph) const {
        if (points) {
            std::printf("{\"pathscope_trace\":3,\"start\":");
            printPoint(endpointIn(start).data());
            std::printf(",\"goal\":");
            printPoint(endpointIn(goal).data());
        } else {
            std::printf("{\"pathscope_trace\":2,\"start\":%d,\"goal\":%d", start, goal);
        }
        if (withGraph) printGraph();
        std::puts("}");
    }

    void printOpen(const dtNode& node) const {
        std::printf("{\"open\":%d,\"parent\":", indexOf(node.id));
        if (const dtNode* parent = query.getNodePool()->getNodeAtIdx(node.pidx)) {
            std::printf("%d", indexOf(parent->id));
        } else {
            std::printf("null");
        }
        std::printf(",\"g\":%.7g,\"h\":%.7g", node.cost, node.total - node.cost);
        if (points) {
            std::printf(",\"point\":");
            printPoint(node.pos);
        }
        std::puts("}");
    }

    // An iteration closes one open node, and opens or improves some of its neighbors.
    void printIteration(const Nodes& before, const Nodes& after) const {
        for (const auto& [polygon, node] : before) {
            const bool wasOpen = (node.flags & DT_NODE_OPEN) != 0;
            const bool isClosed = (after.at(polygon).flags & DT_NODE_CLOSED) != 0;
            if (!wasOpen || !isClosed) continue;
            std::printf("{\"expand\":%d}\n", polygon);
            for (const int next : neighbors(polygon)) {
                if (!after.contains(next)) continue;
                if (!before.contains(next) || after.at(next).total < before.at(next).total) {
                    printOpen(after.at(next));
                }
            }
        }
    }

    // Where there is no route, Detour returns a path to the polygon nearest to the goal.
    void printPath() {
        std::array<dtPolyRef, maxNodes> path{};
        int length = 0;
        const dtStatus status = query.finalizeSlicedFindPath(path.data(), &length, maxNodes);
        require(dtStatusSucceed(status), "finish the search");
        std::printf("{\"path\":[");
        for (int index = 0; index < length; ++index) {
            std::printf("%s%d", index == 0 ? "" : ",", indexOf(path[index]));
        }
        std::puts(dtStatusDetail(status, DT_PARTIAL_RESULT) ? "],\"status\":\"partial\"}" : "]}");
    }

    const dtNavMesh& mesh;
    const dtMeshTile& tile;
    bool points;
    dtNavMeshQuery query;
};

} // namespace

int main(int argc, char** argv) {
    const bool withPoints = argc > 1 && std::string_view(argv[1]) == "--points";
    std::mt19937 random(1);
    for (const auto& [width, depth] : {std::pair{110, 60}, {70, 120}, {140, 80}}) {
        rcPolyMesh polygons;
        buildPolygons(polygons, random, width, depth);
        dtNavMesh mesh;
        buildNavMesh(mesh, polygons);

        Observer observer(mesh, withPoints);
        for (int query = 0; query < queriesPerMesh; ++query) {
            const int start = randomBelow(random, observer.polygonCount());
            int goal = start;
            while (goal == start) goal = randomBelow(random, observer.polygonCount());
            observer.traceSearch(start, goal, query == 0);
        }
    }
}
