#pragma once

#include "pathscope/grid/detail/navmesh/box_tree.hpp"
#include "pathscope/grid/detail/navmesh/flat_point.hpp"
#include "pathscope/grid/graph.hpp"
#include <cstddef>
#include <cstdint>
#include <vector>

namespace pathscope::detail {

/// Finds the polygons of a graph that lie at a point, in a time that hardly grows with the mesh.
class FaceLookup {
public:
    /// Made when it is first asked for, and kept with the graph. Any thread may ask.
    static const FaceLookup& of(const Graph& graph, UpAxis up);
    FaceLookup(const GraphData& graph, UpAxis up);

    /// How far rounding may have moved a point off its face.
    double slack() const { return slack_; }
    /// The median length of the polygons' sides, which tells the scale of the mesh.
    double typicalSide() const { return typicalSide_; }

    struct NearFace {
        std::size_t node;
        /// The face's nearest point from above, how far that is, and how far the point is above or
        /// below all of the face.
        FlatPoint nearest;
        double distance;
        double heightGap;
    };
    /// The face nearest to a point, and then those at most `margin` farther from above. There are
    /// several on a side or a corner, and where floors lie above each other. There are none if the
    /// graph has no polygons. A height that is NaN is not known.
    std::vector<NearFace> facesAt(MeshPoint point, double margin) const;
    /// Whether a leg comes within the slack of a node's polygon. The leg may be a single point.
    bool touches(std::size_t node, FlatPoint from, FlatPoint to) const;

private:
    NearFace measure(std::size_t node, MeshPoint point) const;

    const GraphData* graph_;
    UpAxis up_;
    /// The nodes that have a polygon, in the order of the tree's boxes.
    std::vector<std::uint32_t> nodes_;
    BoxTree tree_;
    double slack_ = 0;
    double typicalSide_ = 0;
};

} // namespace pathscope::detail
