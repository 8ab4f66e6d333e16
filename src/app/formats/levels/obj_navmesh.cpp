#include "app/formats/levels/obj_navmesh.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/navmesh/mesh_face.hpp"
#include "pathscope/grid/detail/navmesh/navmesh_graph.hpp"
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace pathscope::app {

namespace {

constexpr std::size_t kMaxObjVertices = 3'000'000;
constexpr std::size_t kMaxObjCorners = 3'000'000;
constexpr std::size_t kMaxObjLine = 100'000;

std::string_view withoutObjComment(std::string_view line) {
    return trim(line.substr(0, line.find('#')));
}

/// An exporter that runs in a European locale writes decimal commas.
std::optional<double> parseObjNumber(std::string_view word) {
    std::string text(word);
    std::ranges::replace(text, ',', '.');
    return parseNumber(text);
}

/// Whether a statement says nothing about the walkable ground.
bool isSkippedInObj(std::string_view keyword) {
    constexpr std::array<std::string_view, 11> kSkipped = {
        "vt", "vn", "vp", "s", "l", "p", "mg", "lod", "mtllib", "maplib", "usemap"};
    return std::ranges::count(kSkipped, keyword) > 0;
}

class ObjReader {
public:
    Result<std::vector<NavmeshPolygon>> read(std::string_view text) && {
        LineReader lines(text);
        std::string statement;
        while (const auto line = lines.next()) {
            if (statement.empty()) line_ = lines.number();
            const std::string_view part = withoutObjComment(*line);
            if (statement.size() + part.size() > kMaxObjLine)
                return errorAtLine(line_, concat("the line is past the limit of ",
                                                 countOf(kMaxObjLine, "character")));
            statement += part;
            // Only these two are continued, since a name or a folder may end in a backslash too.
            if (statement.ends_with('\\') &&
                (statement.starts_with("v ") || statement.starts_with("f "))) {
                statement.back() = ' ';
                continue;
            }
            if (auto done = readStatement(split(statement, " \t")); !done)
                return errorAtLine(line_, done.error().message);
            statement.clear();
        }
        if (!statement.empty())
            return errorAtLine(line_, "the file ends in the middle of this line");
        if (polygons_.empty())
            return Error{"the .obj has no faces, which are the lines that start with f"};
        // A face may come before its vertices.
        auto vertex = cornerVertices_.begin();
        for (NavmeshPolygon& polygon : polygons_) {
            for (GraphPoint& corner : polygon.corners) {
                if (*vertex >= std::ssize(vertices_))
                    return errorAtLine(polygon.line,
                                       concat("the face names vertex ", *vertex + 1,
                                              ", and the file has only ", vertices_.size()));
                corner = vertices_[static_cast<std::size_t>(*vertex++)];
            }
        }
        return std::move(polygons_);
    }

private:
    using Words = std::span<const std::string_view>;

    Result<void> readStatement(Words words) {
        if (words.empty()) return {};
        const std::string keyword = lowercase(words.front());
        if (keyword == "v") return readVertex(words.subspan(1));
        if (keyword == "f") return readFace(words.subspan(1));
        if (keyword == "usemtl") return readMaterial(words.back());
        if (keyword == "o" || keyword == "g") {
            const auto next = static_cast<std::uint32_t>(regions_.size() + 1);
            region_ = regions_.try_emplace(join(words, " "), next).first->second;
            return {};
        }
        if (keyword.starts_with("rd_"))
            return Error{
                inQuotes(keyword) +
                " shows that this is the collision geometry that Unreal exports for RecastDemo. A "
                "navmesh is built from it; export the navmesh's own polygons"};
        if (isSkippedInObj(keyword)) return {};
        return Error{inQuotes(words.front()) +
                     " is not a statement of a polygon mesh, such as v or f"};
    }

    /// A material that is named like cost_2.5 gives the faces after it that cost.
    Result<void> readMaterial(std::string_view name) {
        constexpr std::string_view kPrefix = "cost_";
        const bool namesCost = name.starts_with(kPrefix);
        cost_ = namesCost ? parseObjNumber(name.substr(kPrefix.size())).value_or(0) : 1;
        if (cost_ > 0 && cost_ <= 1e6) return {};
        return Error{inQuotes(name) + " does not end in a cost above 0 and up to a million"};
    }

    /// A weight or a color may follow the three coordinates.
    Result<void> readVertex(Words words) {
        if (vertices_.size() == kMaxObjVertices)
            return Error{concat("the navmesh is past the limit of ", formatCount(kMaxObjVertices),
                                " vertices")};
        std::array<double, 3> point{};
        if (words.size() < point.size())
            return Error{
                concat("a vertex needs x, y and z with spaces between them, and this one has ",
                       countOf(words.size(), "value"))};
        for (std::size_t index = 0; index < words.size(); ++index) {
            const auto number = parseObjNumber(words[index]);
            if (!number || std::abs(*number) > kMaxGraphCoordinate)
                return Error{inQuotes(words[index]) + " is not a number between -1e12 and 1e12"};
            if (index < point.size()) point[index] = *number;
        }
        vertices_.push_back({point[0], point[1], point[2]});
        return {};
    }

    Result<void> readFace(Words words) {
        if (polygons_.size() == kMaxNavmeshFaces ||
            cornerVertices_.size() + words.size() > kMaxObjCorners)
            return Error{concat("the navmesh is past the limit of ",
                                countOf(kMaxNavmeshFaces, "face"), " with ",
                                countOf(kMaxObjCorners, "corner"), " in all")};
        if (words.size() < 3 || words.size() > kMaxFaceCorners)
            return Error{concat("a face has 3 to ", kMaxFaceCorners, " corners, and this one has ",
                                words.size())};
        for (const std::string_view word : words) {
            const auto number = parseInteger(word.substr(0, word.find('/')));
            if (!number || *number == 0)
                return Error{inQuotes(word) + " is not the number of a vertex; they count from 1"};
            if (*number < -std::ssize(vertices_))
                return Error{concat("the face names vertex ", *number, ", and only ",
                                    vertices_.size(), " come before it")};
            cornerVertices_.push_back(*number < 0 ? std::ssize(vertices_) + *number : *number - 1);
        }
        polygons_.push_back({std::vector<GraphPoint>(words.size()), line_, region_, cost_});
        return {};
    }

    std::vector<GraphPoint> vertices_;
    std::vector<NavmeshPolygon> polygons_;
    /// The position in `vertices_` of each corner of each polygon.
    std::vector<std::int64_t> cornerVertices_;
    /// The number of each object and group.
    std::map<std::string, std::uint32_t> regions_;
    std::uint32_t region_ = 0;
    double cost_ = 1;
    std::size_t line_ = 0;
};

std::string describeJoining(const NavmeshOptions& options) {
    const double gap = options.widestGap();
    const bool isGodot = options.join == NavmeshJoin::Godot;
    return concat(
        isGodot ? " Faces join where they share a whole edge"
                : " Faces join where their sides meet",
        options.climb > 0 ? concat(", across steps of up to ", options.climb) : "",
        gap > 0 ? concat(", and across gaps of up to ", gap, isGodot ? " between regions" : "")
                : "",
        '.');
}

std::string describeOverlaps(const NavmeshGraph& mesh) {
    const StackedMeshes& stacked = mesh.stacked;
    if (stacked.overlaps == 0) return {};
    if (stacked.starts.empty())
        return concat(" Lying on another face: ", countOf(stacked.overlaps, "face"),
                      ". A path may cross between such faces.");
    std::vector<std::string> firsts{mesh.graph.nodes().front().id};
    for (const std::uint32_t start : stacked.starts) firsts.push_back(mesh.graph.nodes()[start].id);
    return concat(" In it, ", firsts.size() == 2 ? "two" : formatCount(firsts.size()),
                  " meshes lie on each other, as when Unity exports that of every agent type. They "
                  "begin at the faces ",
                  listOf(firsts), ", and are not joined.");
}

} // namespace

Result<double> parseLength(std::string_view text) {
    if (const auto length = parseObjNumber(text); length && *length >= 0) return *length;
    return Error{inQuotes(text) + " is not a length of 0 or more"};
}

bool isObj(std::string_view text) {
    LineReader lines(text);
    for (int statements = 0; statements < 100;) {
        const auto line = lines.next();
        if (!line) break;
        const auto words = split(withoutObjComment(line->substr(0, 200)), " \t");
        if (words.empty()) continue;
        ++statements;
        if (words.size() > 1 && lowercase(words[0]) == "v" &&
            std::ranges::any_of(words[1], isDigit))
            return true;
    }
    return false;
}

Result<Grid> readObjNavmesh(std::string_view text, const LoadOptions& options, Reading& reading) {
    reading.format = FileFormat::Navmesh;
    const auto polygons = ObjReader().read(text);
    NavmeshOptions joining = options.navmesh;
    joining.up = options.up;
    const auto mesh = polygons ? makeNavmeshGraph(*polygons, joining) : polygons.error();
    if (!mesh) return mesh.error();
    reading.summary =
        concat("A navmesh of ", countOf(polygons->size(), "face"), " and ",
               countOf(mesh->portals, "shared edge"), ". ", letterOf(mesh->graph.up()),
               options.up ? " is up." : " is up, going by the faces' normals.",
               describeJoining(joining), describeOverlaps(*mesh));
    reading.isWorthTelling = mesh->stacked.overlaps > 0;
    if (mesh->cut > 0)
        reading.summary += concat(" Cut into triangles: ", countOf(mesh->cut, "concave face"), '.');
    if (mesh->leftOut > 0)
        reading.summary +=
            concat(" Left out: ", countOf(mesh->leftOut, "face"), " with no area from above.");
    return Grid::fromGraph(mesh->graph);
}

} // namespace pathscope::app
