// Records Detour's paths and navmesh for pathscope. It needs pathscope_recorder.hpp beside it.
//
//     pathscope::PathRecorder recorder("game.jsonl");
//     pathscope::DetourRecorder detour(recorder);
//
//     // In place of query.findPath(...):
//     detour.findPath(query, startRef, endRef, start, end, &filter, path, &count, most, unit.id);
//     recorder.position(unit.id, unit.position);    // in each frame
#pragma once

#include "pathscope_recorder.hpp"

#if __has_include(<DetourNavMeshQuery.h>)
#include <DetourNavMeshQuery.h>
#else
#include <recastnavigation/DetourNavMeshQuery.h>
#endif

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <unordered_map>
#include <utility>
#include <vector>

namespace pathscope {

/// Use it from one thread at a time. It writes the mesh again whenever a tile, a polygon's flags or
/// the filter has changed it. It reads a filter's flags and costs, and not a subclass's own rules.
class DetourRecorder {
public:
    explicit DetourRecorder(PathRecorder& recorder) : recorder_(recorder) {}

    /// Records the corners of the straight path through the polygons, and the time of findPath
    /// alone.
    dtStatus findPath(const dtNavMeshQuery& query, dtPolyRef startRef, dtPolyRef endRef,
                      const float* startPos, const float* endPos, const dtQueryFilter* filter,
                      dtPolyRef* polygons, int* count, int most, const PathAgent& agent = {}) {
        const auto find = [&] {
            return query.findPath(startRef, endRef, startPos, endPos, filter, polygons, count,
                                  most);
        };
        // Detour refuses a query that has no place on the mesh, so there is no search to record.
        float start[3] = {}, goal[3] = {};
        if (filter == nullptr || startPos == nullptr || endPos == nullptr ||
            query.getAttachedNavMesh() == nullptr ||
            dtStatusFailed(query.closestPointOnPoly(startRef, startPos, start, nullptr)) ||
            dtStatusFailed(query.closestPointOnPoly(endRef, endPos, goal, nullptr))) {
            recorder_.idle(agent);
            return find();
        }
        readMesh(*query.getAttachedNavMesh(), *filter);
        const PathRecorder::Search search = recorder_.begin(start, goal, agent);
        const dtStatus status = find();
        const double seconds = PathRecorder::secondsOf(search);
        std::vector<PathPoint> corners;
        if (dtStatusSucceed(status) && *count > 0)
            corners = pullTight(query, start, goal, polygons, *count);
        const bool isWhole = !corners.empty() && polygons[*count - 1] == endRef;
        recorder_.end(search, corners, isWhole ? "" : "partial", seconds);
        return status;
    }

    /// findPath calls this. Call it yourself to show a change of the mesh before the next search.
    void readMesh(const dtNavMesh& mesh, const dtQueryFilter& filter) {
        std::uint64_t hash = 1;
        const auto mix = [&](std::uint64_t value) { hash = (hash ^ value) * 0x100000001b3U; };
        forEachPolygon(mesh, [&](dtPolyRef ref, const dtMeshTile& tile, const dtPoly& polygon) {
            // A reference changes with every version of its tile. A corner tells two meshes apart.
            const float cost = passes(filter, polygon) ? filter.getAreaCost(polygon.getArea()) : -1;
            mix(static_cast<std::uint64_t>(ref));
            mix(bitsOf(cost));
            mix(bitsOf(tile.verts[std::size_t{3} * polygon.verts[0]]));
        });
        if (std::exchange(meshHash_, hash) != hash) recorder_.setGraph(graphOf(mesh, filter));
    }

private:
    static std::uint32_t bitsOf(float value) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, &value, sizeof bits);
        return bits;
    }
    static PathPoint cornerOf(const dtMeshTile& tile, const dtPoly& polygon, int index) {
        return path_recording::pointOf(&tile.verts[std::size_t{3} * polygon.verts[index]]);
    }
    static bool passes(const dtQueryFilter& filter, const dtPoly& polygon) {
        return (polygon.flags & filter.getIncludeFlags()) != 0 &&
               (polygon.flags & filter.getExcludeFlags()) == 0;
    }

    template <class Visit> static void forEachPolygon(const dtNavMesh& mesh, const Visit& visit) {
        for (int number = 0; number < mesh.getMaxTiles(); ++number) {
            const dtMeshTile* tile = mesh.getTile(number);
            if (tile->header == nullptr) continue;
            const dtPolyRef base = mesh.getPolyRefBase(tile);
            for (int i = 0; i < tile->header->polyCount; ++i)
                visit(base | static_cast<dtPolyRef>(i), *tile, tile->polys[i]);
        }
    }

    /// A node for each polygon, and an edge for each of Detour's links into one that passes the
    /// filter. An off-mesh connection is a node without a polygon.
    static PathGraph graphOf(const dtNavMesh& mesh, const dtQueryFilter& filter) {
        struct Known {
            std::size_t node;
            const dtPoly* polygon;
        };
        PathGraph graph;
        std::unordered_map<dtPolyRef, Known> known;
        forEachPolygon(mesh, [&](dtPolyRef ref, const dtMeshTile& tile, const dtPoly& polygon) {
            known[ref] = {graph.nodes.size(), &polygon};
            PathGraph::Node& node = graph.nodes.emplace_back();
            const double count = polygon.vertCount;
            for (int i = 0; i < polygon.vertCount; ++i) {
                const PathPoint corner = cornerOf(tile, polygon, i);
                node.at = {node.at.x + corner.x / count, node.at.y + corner.y / count,
                           node.at.z + corner.z / count};
                if (polygon.getType() == DT_POLYTYPE_GROUND) node.polygon.push_back(corner);
            }
        });
        forEachPolygon(mesh, [&](dtPolyRef ref, const dtMeshTile& tile, const dtPoly& polygon) {
            for (unsigned link = polygon.firstLink; link != DT_NULL_LINK;
                 link = tile.links[link].next) {
                const auto next = known.find(tile.links[link].ref);
                if (next == known.end() || !passes(filter, *next->second.polygon)) continue;
                const std::size_t from = known[ref].node, to = next->second.node;
                const PathPoint a = graph.nodes[from].at, b = graph.nodes[to].at;
                const double price =
                    static_cast<double>(filter.getAreaCost(polygon.getArea()) +
                                        filter.getAreaCost(next->second.polygon->getArea())) /
                    2;
                graph.edges.push_back(
                    {from, to,
                     price == 1 ? -1 : price * std::hypot(a.x - b.x, a.y - b.y, a.z - b.z)});
            }
        });
        return graph;
    }

    static std::vector<PathPoint> pullTight(const dtNavMeshQuery& query, const float* start,
                                            const float* goal, const dtPolyRef* polygons,
                                            int count) {
        // Each polygon adds at most two corners.
        const int most = 2 * count + 2;
        std::vector<float> numbers(3 * static_cast<std::size_t>(most));
        int found = 0;
        query.findStraightPath(start, goal, polygons, count, numbers.data(), nullptr, nullptr,
                               &found, most);
        std::vector<PathPoint> corners(static_cast<std::size_t>(found));
        for (std::size_t i = 0; i < corners.size(); ++i)
            corners[i] = path_recording::pointOf(&numbers[3 * i]);
        return corners;
    }

    PathRecorder& recorder_;
    std::uint64_t meshHash_ = 0;
};

} // namespace pathscope
