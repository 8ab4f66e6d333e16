// record_detour TRACE records 40 of Detour's searches through the adapter. After 20, some polygons
// are switched off, as a game shuts doors.

#include "pathscope_detour.hpp"
#include "recast_floor.hpp"

#include <array>
#include <random>

int main(int argc, char** argv) {
    require(argc == 2, "find the name of the trace");
    std::mt19937 random(1);
    rcPolyMesh polygons;
    buildPolygons(polygons, random, 110, 60);
    dtNavMesh mesh;
    // It crosses the gap to the strip at the end of the floor.
    const std::array<float, 6> link{23.5F, 0.25F, 7, 26, 0.25F, 7};
    buildNavMesh(mesh, polygons, link.data());
    dtNavMeshQuery query;
    require(dtStatusSucceed(query.init(&mesh, 512)), "make the query");
    const dtQueryFilter filter;

    const auto pick = [&](Point& point) {
        const Point wanted{static_cast<float>(randomBelow(random, 270)) / 10, 0,
                           static_cast<float>(randomBelow(random, 150)) / 10};
        const Point reach{8, 2, 8};
        dtPolyRef polygon = 0;
        query.findNearestPoly(wanted.data(), reach.data(), &filter, &polygon, point.data());
        return polygon;
    };
    pathscope::PathRecorder recorder(argv[1]);
    pathscope::DetourRecorder detour(recorder);
    for (int frame = 0; frame < 40; ++frame) {
        recorder.setFrame(frame);
        Point start{};
        Point goal{};
        for (int door = 0; door < 3 && frame == 20; ++door) mesh.setPolyFlags(pick(start), 0);
        const dtPolyRef from = pick(start);
        const dtPolyRef to = pick(goal);
        std::array<dtPolyRef, 256> path{};
        int count = 0;
        recorder.position(frame, start);
        const dtStatus status = detour.findPath(query, from, to, start.data(), goal.data(), &filter,
                                                path.data(), &count, path.size(), frame);
        require(dtStatusSucceed(status) && path[0] == from, "find a path");
    }
    return recorder.flush() ? 0 : 1;
}
