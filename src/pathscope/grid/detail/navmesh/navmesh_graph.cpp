#include "pathscope/grid/detail/navmesh/navmesh_graph.hpp"

#include "pathscope/base/detail/flag_advice.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/navmesh/mesh_face.hpp"
#include "pathscope/grid/detail/worlds/distance.hpp"
#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>
#include <string>
#include <utility>

namespace pathscope::detail {

namespace {

/// Labels each face with the lowest one that it reaches across shared edges.
std::vector<std::uint32_t> labelPieces(std::size_t faces, std::span<const Seam> seams) {
    std::vector<std::uint32_t> labels(faces);
    std::iota(labels.begin(), labels.end(), 0U);
    const auto lowestOf = [&](std::uint32_t face) {
        while (labels[face] != face) face = labels[face] = labels[labels[face]];
        return face;
    };
    for (const Seam& seam : seams) {
        const std::uint32_t a = lowestOf(seam.first);
        const std::uint32_t b = lowestOf(seam.second);
        if (seam.portal.isSharedEdge()) labels[std::max(a, b)] = std::min(a, b);
    }
    for (std::uint32_t face = 0; face < faces; ++face) labels[face] = lowestOf(face);
    return labels;
}

class NavmeshBuilder {
public:
    NavmeshBuilder(std::span<const NavmeshPolygon> polygons, const NavmeshOptions& options,
                   UpAxis up)
        : polygons_(polygons), options_(options), up_(up), gap_(options.widestGap()) {}

    Result<void> addFaces() {
        std::vector<std::pair<std::size_t, MeshFace>> furtherPieces;
        for (std::size_t id = 0; id < polygons_.size(); ++id) {
            MeshFace face = faceOf(polygons_[id].corners, up_);
            if (face.empty()) {
                ++leftOut_;
            } else if (isConvex(face)) {
                addFace(id, id, std::move(face));
            } else {
                const std::vector<MeshFace> pieces = cutIntoTriangles(std::move(face));
                if (pieces.empty())
                    return errorAtLine(polygons_[id].line,
                                       "the sides of this face cross each other");
                addFace(id, id, pieces.front());
                for (const MeshFace& piece : std::span(pieces).subspan(1))
                    furtherPieces.emplace_back(id, piece);
                ++cut_;
            }
            if (faces_.size() + furtherPieces.size() > kMaxNavmeshFaces)
                return Error{concat(
                    "with its concave faces cut into triangles, the navmesh is past the limit of ",
                    countOf(kMaxNavmeshFaces, "face"))};
        }
        nextId_ = polygons_.size();
        facesInFileOrder_ = faces_.size();
        for (auto& [polygon, piece] : furtherPieces) addFace(nextId_++, polygon, std::move(piece));
        if (faces_.empty())
            return Error{
                concat("no face has any area from above, with ", letterOf(up_), " as the up axis")};
        return {};
    }

    Result<NavmeshGraph> join() && {
        auto seams = findSeams(faces_, options_.climb + gap_, gap_);
        if (!seams)
            return Error{"too many faces lie on top of each other for this to be a navmesh"};
        StackedMeshes stacked =
            findStackedMeshes(std::span(faces_).first(facesInFileOrder_), *seams);
        keepJoined(*seams, stacked);
        if (options_.nodes == NavmeshNodes::Centers)
            for (const Seam& seam : *seams) connect(seam.first, seam.second, meanCostAcross(seam));
        else if (!joinThroughPortals(*seams))
            return Error{
                concat("nodes on the shared edges would pass the limit of ",
                       countOf(kMaxGraphEdges, "edge"),
                       flagAdvice("; use --nodes centers", "; put the nodes at the centers"))};
        const auto graph = Graph::make(std::move(nodes_), std::move(edges_));
        if (!graph) return graph.error();
        return NavmeshGraph{graph->withUp(up_), seams->size(), leftOut_, cut_, std::move(stacked)};
    }

private:
    void addFace(std::size_t id, std::size_t polygon, MeshFace face) {
        nodes_.push_back({std::to_string(id), middleOf(face).inSpace(up_), {}, true});
        for (const MeshPoint& corner : face) nodes_.back().polygon.push_back(corner.inSpace(up_));
        faces_.push_back(std::move(face));
        polygonOf_.push_back(polygon);
    }

    const NavmeshPolygon& polygonOf(std::uint32_t face) const {
        return polygons_[polygonOf_[face]];
    }

    /// The face that has the id of this one's polygon, and so its place in the file.
    std::uint32_t firstPieceOf(std::uint32_t face) const {
        const auto inOrder = std::span(polygonOf_).first(facesInFileOrder_);
        return static_cast<std::uint32_t>(std::ranges::lower_bound(inOrder, polygonOf_[face]) -
                                          inOrder.begin());
    }

    std::vector<std::uint32_t> regionsOfFaces(std::span<const Seam> seams) const {
        std::vector<std::uint32_t> regions(faces_.size());
        for (std::uint32_t face = 0; face < regions.size(); ++face)
            regions[face] = polygonOf(face).region;
        // Somebody who gives a gap for a file of one region means it for the pieces of the mesh.
        const bool isOne = std::ranges::count(regions, regions.front()) == std::ssize(regions);
        return isOne && options_.gap > 0 ? labelPieces(faces_.size(), seams) : regions;
    }

    /// Leaves one seam for each pair of faces that the options join.
    void keepJoined(std::vector<Seam>& seams, const StackedMeshes& stacked) const {
        const bool isGodot = options_.join == NavmeshJoin::Godot;
        const std::vector<std::uint32_t> regions = regionsOfFaces(seams);
        std::erase_if(seams, [&](const Seam& seam) {
            if (stacked.meshOf(firstPieceOf(seam.first)) !=
                stacked.meshOf(firstPieceOf(seam.second)))
                return true;
            const Portal& portal = seam.portal;
            const double unclimbed = std::max(0.0, portal.step - options_.climb);
            const bool touches = !portal.hasGap() && unclimbed <= portal.slack;
            if (touches && (!isGodot || portal.isWholeSide)) return false;
            if (isGodot && regions[seam.first] == regions[seam.second]) return true;
            return std::hypot(portal.gap, unclimbed) > gap_ + portal.slack;
        });
        const auto facesOf = [](const Seam& seam) { return std::pair(seam.first, seam.second); };
        seams.erase(std::ranges::unique(seams, {}, facesOf).begin(), seams.end());
    }

    MeshPoint middleOfSeam(const Seam& seam) const {
        const Portal portal =
            portalBetween(faces_[seam.first], faces_[seam.second]).value_or(seam.portal);
        return portal.left.toward(portal.right, 0.5);
    }

    /// The cost of a unit of length from one center to the other. Each face counts for its share.
    double meanCostAcross(const Seam& seam) const {
        const double a = polygonOf(seam.first).cost;
        const double b = polygonOf(seam.second).cost;
        if (a == b) return a;
        const GraphPoint middle = middleOfSeam(seam).inSpace(up_);
        const double onA = lengthOf(nodes_[seam.first].at - middle);
        const double onB = lengthOf(nodes_[seam.second].at - middle);
        return (a * onA + b * onB) / (onA + onB);
    }

    void connect(std::uint32_t a, std::uint32_t b, double costPerLength) {
        std::optional<double> cost;
        if (costPerLength != 1) cost = costPerLength * lengthOf(nodes_[a].at - nodes_[b].at);
        edges_.push_back({a, b, cost});
        edges_.push_back({b, a, cost});
    }

    /// Returns false if that takes too many edges.
    bool joinThroughPortals(std::span<const Seam> seams) {
        std::deque<std::vector<std::uint32_t>> middles(faces_.size());
        for (const Seam& seam : seams) {
            const auto node = static_cast<std::uint32_t>(nodes_.size());
            nodes_.push_back(
                {std::to_string(nextId_++), middleOfSeam(seam).inSpace(up_), {}, true});
            for (const std::uint32_t face : {seam.first, seam.second}) {
                for (const std::uint32_t other : middles[face])
                    connect(other, node, polygonOf(face).cost);
                connect(face, node, polygonOf(face).cost);
                middles[face].push_back(node);
            }
            if (edges_.size() > kMaxGraphEdges) return false;
        }
        return true;
    }

    std::span<const NavmeshPolygon> polygons_;
    NavmeshOptions options_;
    UpAxis up_;
    double gap_;
    /// The first nodes are those of these faces, in the same order.
    std::vector<MeshFace> faces_;
    std::vector<std::size_t> polygonOf_;
    /// The faces after these are the further triangles of concave ones.
    std::size_t facesInFileOrder_ = 0;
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
    NavmeshBuilder builder(polygons, options, options.up.value_or(cover.likeliestUp()));
    if (auto added = builder.addFaces(); !added) return added.error();
    return std::move(builder).join();
}

} // namespace pathscope::detail
