#include "app/cli/navmesh_report.hpp"

#include "app/formats/levels/graph_json.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/navmesh/flat_point.hpp"
#include <string_view>

namespace pathscope::app {

namespace {

Json pulledPathJson(const PulledPath& path, const World& names) {
    Json corners = Json::array();
    for (const GraphPoint& corner : path.corners)
        corners.push_back({jsonNumber(corner.x), jsonNumber(corner.y), jsonNumber(corner.z)});
    return {{"length", jsonNumber(path.length)},
            {"corners", corners},
            {"faces", cellsJson(names, path.corridor)},
            {"links", path.links}};
}

void printCorners(std::string_view title, const PulledPath& path, std::ostream& out) {
    out << title << ':';
    for (const GraphPoint& corner : path.corners)
        out << concat(' ', corner.x, ',', corner.y, ',', corner.z);
    out << '\n';
}

} // namespace

void addNavmeshJson(Json& json, const std::optional<MeshPaths>& paths, const World& names) {
    if (!paths) return;
    json["navmesh"] = {
        {"up", lowercase(concat(letterOf(paths->up)))},
        {"graph_length", jsonNumber(paths->graphLength)},
        {"pulled", pulledPathJson(paths->pulled, names)},
        {"shorter", paths->shorter ? pulledPathJson(*paths->shorter, names) : Json()},
        {"best_known", paths->isBestKnown}};
}

void printNavmeshPaths(const std::optional<MeshPaths>& paths, std::ostream& out) {
    if (!paths) return;
    out << paths->describe() << ' ' << letterOf(paths->up) << " is up.\n";
    printCorners("Pulled", paths->pulled, out);
    if (paths->shorter)
        printCorners(concat("Another corridor is shorter, at ", paths->shorter->length),
                     *paths->shorter, out);
}

} // namespace pathscope::app
