#include "app/formats/traces/trace_navmesh.hpp"

#include "app/formats/traces/trace_world.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/navmesh/navmesh_graph.hpp"

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pathscope::app {

namespace {

/// Returns nothing unless the member is left out, or is a number from 0 to a million.
std::optional<double> meshAmount(const ParsedJson& object, const char* key, double usual) {
    const ParsedJson& member = memberOf(object, key);
    if (member.is_null()) return usual;
    const double value = member.is_number() ? member.get<double>() : -1;
    return value >= 0 && value <= 1e6 ? std::optional(value) : std::nullopt;
}

std::optional<NavmeshPolygon> asNavmeshFace(const ParsedJson& face) {
    constexpr std::size_t kMostCorners = 256;
    const auto corners = itemsOf(memberOf(face, "polygon"));
    const auto cost = meshAmount(face, "cost", 1);
    const auto region = meshAmount(face, "region", 0);
    if (corners.size() < 3 || corners.size() > kMostCorners || !cost || !region) return {};
    NavmeshPolygon polygon{{}, 0, static_cast<std::uint32_t>(*region), *cost};
    for (const ParsedJson& corner : corners) {
        const auto point = asLoggedPoint(corner);
        if (!point || std::hypot(point->x, point->y, point->z) > kMaxGraphCoordinate) return {};
        polygon.corners.push_back(*point);
    }
    return polygon;
}

} // namespace

Result<Graph> readNavmeshFaces(const ParsedJson& object) {
    const auto faces = itemsOf(memberOf(object, "faces"));
    if (faces.size() > kMaxNavmeshFaces)
        return Error{"\"faces\" is past the limit of " + countOf(kMaxNavmeshFaces, "face")};
    std::vector<NavmeshPolygon> polygons;
    for (const ParsedJson& face : faces) {
        auto polygon = asNavmeshFace(face);
        if (!polygon)
            return Error{concat("face ", polygons.size(),
                                R"( needs a "polygon" of 3 to 256 points, and any "cost" or )"
                                R"("region" must be from 0 to a million)")};
        polygons.push_back(*std::move(polygon));
    }

    const auto choice = [&](const char* key, std::string_view usual) {
        const ParsedJson& member = memberOf(object, key);
        return member.is_null() ? std::string(usual) : std::string(textOf(member));
    };
    const std::string up = choice("up", "z");
    const std::string join = choice("join", "sides");
    const auto climb = meshAmount(object, "climb", 0);
    const auto gap = meshAmount(object, "gap", 0);
    if (up != "x" && up != "y" && up != "z") return Error{R"("up" must be "x", "y" or "z")"};
    if (join != "sides" && join != "godot") return Error{R"("join" must be "sides" or "godot")"};
    if (!climb || !gap) return Error{R"("climb" and "gap" must be from 0 to a million)"};
    auto mesh = makeNavmeshGraph(polygons,
                                 {.up = static_cast<UpAxis>(up[0] - 'x'),
                                  .join = join == "godot" ? NavmeshJoin::Godot : NavmeshJoin::Sides,
                                  .climb = *climb,
                                  .gap = memberOf(object, "gap").is_null() ? std::nullopt : gap});
    if (!mesh) return mesh.error();
    return std::move(mesh->graph);
}

} // namespace pathscope::app
