#pragma once

// Navmeshes that Recast builds from seeded floor plans.

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>
#include <random>
#include <vector>

constexpr float voxelSize = 0.25F;
constexpr int agentHeight = 8; // In voxels, as are the next two.
constexpr int agentClimb = 2;
constexpr int agentRadius = 1;

using Point = std::array<float, 3>;

inline void require(bool succeeded, const char* action) {
    if (succeeded) return;
    std::cerr << "Could not " << action << ".\n";
    std::exit(1);
}

// The standard fixes the numbers of mt19937, but not those of its distributions.
inline int randomBelow(std::mt19937& random, int limit) {
    return static_cast<int>(random() % limit);
}

// Lays a flat floor with pillars. A gap cuts off a strip at one end, where goals have no route.
inline void layFloor(rcContext& context, rcHeightfield& field, std::mt19937& random) {
    struct Pillar {
        int x, z, width, depth;
    };
    std::vector<Pillar> pillars{{field.width - 12, 0, 2, field.height}};
    for (int count = 0; count < 14; ++count) {
        pillars.push_back({randomBelow(random, field.width), randomBelow(random, field.height),
                           3 + randomBelow(random, 14), 3 + randomBelow(random, 14)});
    }
    for (int z = 0; z < field.height; ++z) {
        for (int x = 0; x < field.width; ++x) {
            const bool blocked = std::ranges::any_of(pillars, [&](const Pillar& pillar) {
                return x >= pillar.x && x < pillar.x + pillar.width && z >= pillar.z &&
                       z < pillar.z + pillar.depth;
            });
            if (!blocked) rcAddSpan(&context, field, x, z, 0, 1, RC_WALKABLE_AREA, 1);
        }
    }
}

inline void buildPolygons(rcPolyMesh& polygons, std::mt19937& random, int width, int depth) {
    constexpr int minRegionArea = 8;
    constexpr float maxContourError = 1.3F;
    constexpr int maxEdgeLength = 48;
    const Point low{0, 0, 0};
    const Point high{static_cast<float>(width) * voxelSize, 4,
                     static_cast<float>(depth) * voxelSize};

    rcContext context(false);
    rcHeightfield field;
    rcCompactHeightfield compact;
    rcContourSet contours;
    require(rcCreateHeightfield(&context, field, width, depth, low.data(), high.data(), voxelSize,
                                voxelSize),
            "make the heightfield");
    layFloor(context, field, random);
    require(rcBuildCompactHeightfield(&context, agentHeight, agentClimb, field, compact) &&
                rcErodeWalkableArea(&context, agentRadius, compact) &&
                rcBuildDistanceField(&context, compact) &&
                rcBuildRegions(&context, compact, 0, minRegionArea, 0) &&
                rcBuildContours(&context, compact, maxContourError, maxEdgeLength, contours) &&
                rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, polygons),
            "build the polygons");
}

// A link is the six numbers of the two ends of an off-mesh connection.
inline void buildNavMesh(dtNavMesh& mesh, const rcPolyMesh& polygons, const float* link = nullptr) {
    const std::vector<unsigned short> walkable(polygons.npolys, 1);
    dtNavMeshCreateParams params{};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyAreas = polygons.areas;
    params.polyFlags = walkable.data();
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.cs = polygons.cs;
    params.ch = polygons.ch;
    std::ranges::copy(polygons.bmin, params.bmin);
    std::ranges::copy(polygons.bmax, params.bmax);
    const float radius = 1;
    const unsigned char area = RC_WALKABLE_AREA;
    const unsigned char direction = DT_OFFMESH_CON_BIDIR;
    if (link != nullptr) {
        params.walkableClimb = 1;
        params.offMeshConCount = 1;
        params.offMeshConVerts = link;
        params.offMeshConRad = &radius;
        params.offMeshConFlags = walkable.data();
        params.offMeshConAreas = &area;
        params.offMeshConDir = &direction;
    }

    unsigned char* data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&params, &data, &size) &&
                dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)),
            "build the navmesh");
}
