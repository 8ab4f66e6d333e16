#include "pathscope/grid/detail/navmesh/navmesh_graph.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/navmesh/face_pairs.hpp"
#include "pathscope/grid/detail/navmesh/mesh_face.hpp"
#include <algorithm>
#include <deque>
#include <string>
#include <utility>

namespace pathscope::detail {

namespace {

/// The default climb, as a share of the median side.
constexpr double kClimbPerSide = 0.15;

class NavmeshBuilder {
public:
    explicit NavmeshBuilder(UpAxis up) : up_(up) {}

    Result<void> addFaces(std::span<const NavmeshPolygon> polygons) {
        std::vector<MeshFace> furtherPieces;
        for (std::size_t id = 0; id < polygons.size(); ++id) {
            MeshFace face = faceOf(polygons[id].corners, up_);
            if (face.empty()) {
                ++leftOut_;
            } else if (isConvex(face)) {
                addFace(id, std::move(face));
            } else {
                const std::vector<MeshFace> pieces = cutIntoTriangles(std::move(face));
                if (pieces.empty())
                    return errorAtLine(polygons[id].line,
                                       "the sides of this face cross each other");
                addFace(id, pieces.front());
                furtherPieces.insert(furtherPieces.end(), pieces.begin() + 1, pieces.end());
                ++cut_;
            }
            if (faces_.size() + furtherPieces.size() > kMaxNavmeshFaces)
                return Error{concat(
                    "with its concave faces cut into triangles, the navmesh is past the limit of ",
                    countOf(kMaxNavmeshFaces, "face"))};
        }
        nextId_ = polygons.size();
        for (MeshFace& piece : furtherPieces) addFace(nextId_++, std::move(piece));
        if (faces_.empty())
            return Error{
                concat("no face has any area from above, with ", letterOf(up_), " as the up axis")};
        return {};
    }

    Result<NavmeshGraph> join(const NavmeshOptions& options) && {
        const double climb = options.climb ? *options.climb : usualClimb();
        const auto pairs = findFacePairs(faces_, climb);
        if (!pairs)
            return Error{"too many faces lie on top of each other for this to be a navmesh"};
        if (options.nodes == NavmeshNodes::Centers)
            for (const auto& [first, second] : *pairs) connect(first, second);
        else if (!joinThroughPortals(*pairs))
            return Error{concat("nodes on the shared edges would pass the limit of ",
                                countOf(kMaxGraphEdges, "edge"), "; use --nodes centers")};
        const auto graph = Graph::make(std::move(nodes_), std::move(edges_));
        if (!graph) return graph.error();
        return NavmeshGraph{graph->withUp(up_), climb, pairs->size(), leftOut_, cut_};
    }

private:
    void addFace(std::size_t id, MeshFace face) {
        nodes_.push_back({std::to_string(id), middleOf(face).inSpace(up_), {}, true});
        for (const MeshPoint& corner : face) nodes_.back().polygon.push_back(corner.inSpace(up_));
        faces_.push_back(std::move(face));
    }

    void connect(std::uint32_t a, std::uint32_t b) {
        edges_.push_back({a, b});
        edges_.push_back({b, a});
    }

    double usualClimb() const {
        std::vector<double> lengths;
        for (const MeshFace& face : faces_)
            for (std::size_t side = 0; side < face.size(); ++side)
                lengths.push_back(FaceSide::of(face, side).length());
        const auto median = lengths.begin() + std::ssize(lengths) / 2;
        std::ranges::nth_element(lengths, median);
        return kClimbPerSide * *median;
    }

    /// Returns false if that takes too many edges.
    bool joinThroughPortals(std::span<const FacePair> pairs) {
        std::deque<std::vector<std::uint32_t>> middles(faces_.size());
        for (const auto& [first, second] : pairs) {
            const auto portal = portalBetween(faces_[first], faces_[second]);
            if (!portal) continue;
            const auto node = static_cast<std::uint32_t>(nodes_.size());
            nodes_.push_back({std::to_string(nextId_++),
                              portal->left.toward(portal->right, 0.5).inSpace(up_),
                              {},
                              true});
            for (const std::uint32_t face : {first, second}) {
                for (const std::uint32_t other : middles[face]) connect(other, node);
                connect(face, node);
                middles[face].push_back(node);
            }
            if (edges_.size() > kMaxGraphEdges) return false;
        }
        return true;
    }

    UpAxis up_;
    /// The first nodes are those of these faces, in the same order.
    std::vector<MeshFace> faces_;
    std::vector<GraphNode> nodes_;
    std::vector<GraphEdge> edges_;
    std::size_t nextId_ = 0;
    std::size_t leftOut_ = 0;
    std::size_t cut_ = 0;
};

} // namespace

Result<NavmeshGraph> makeNavmeshGraph(std::span<const NavmeshPolygon> polygons,
                                      const NavmeshOptions& options) {
    GroundCover cover;
    for (const NavmeshPolygon& polygon : polygons) cover.add(polygon.corners);
    NavmeshBuilder builder(options.up.value_or(cover.likeliestUp()));
    if (auto added = builder.addFaces(polygons); !added) return added.error();
    return std::move(builder).join(options);
}

} // namespace pathscope::detail
