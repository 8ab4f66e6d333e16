#include "app/formats/traces/posthoc.hpp"

#include "app/formats/json.hpp"
#include "app/formats/levels/graph_json.hpp"
#include "app/formats/levels/map_export.hpp"
#include "app/formats/output_checks.hpp"
#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include "pathscope/trace/detail/history.hpp"
#include <cmath>

namespace pathscope::app {

namespace {

/// Where the unit square of a cell lies. Hexes lie like bricks, each touching its six neighbors.
GraphPoint posthocPlace(const Scene& scene, Cell cell) {
    if (const Graph* graph = scene.grid.graph()) {
        const GraphData& data = graph->data();
        const GraphPoint extent = data.high - data.low;
        const double side = std::max({extent.x, extent.y, extent.z});
        // Nodes that are spread evenly are then about three squares apart.
        const double scale =
            side > 1e-100 ? 3 * std::sqrt(static_cast<double>(data.nodes.size())) / side : 1;
        const GraphPoint at = graph->nodeAt(cell).at - data.low;
        return {scale * (graph->up() == UpAxis::X ? at.y : at.x),
                scale * (graph->up() == UpAxis::Z ? at.y : at.z)};
    }
    GraphPoint at{static_cast<double>(cell.x), static_cast<double>(cell.y)};
    const HexGeometry hexes{scene.options.movement.hex, scene.coordinates()};
    if (hexes.layout == HexLayout::None) return at;
    const Cell axial = hexes.axialOf(cell) - hexes.axialOf({});
    if (!isFlatTopped(hexes.layout))
        at.x = axial.x + axial.y / 2.0;
    else
        at.y = (scene.options.origin == Origin::TopLeft ? 1 : -1) * (axial.y + axial.x / 2.0);
    return at;
}

constexpr std::string_view kPreamble = R"({"version":"1.4.0",
"views":{"main":[{"$":"rect","x":"${{$.x}}","y":"${{$.y}}","width":1,"height":1,"alpha":1,
"fill":"${{ ({source:'#2fa869',destination:'#e8564f',generating:'#d9ab2b',updating:'#e08a2e',expanding:'#8fc4f5',closing:'#3472b0',end:'#e8564f'})[$.type] }}"}]},
"pivot":{"x":"${{$.x + 0.5}}","y":"${{$.y + 0.5}}","scale":1},
"events":[
)";

/// `open` is the cell's entry in the trace, or kNoOpen.
Json posthocEvent(const Scene& scene, const Trace& trace, const char* type, Cell cell,
                  OpenId open) {
    const GridData& grid = scene.grid.data();
    const World names = scene.world();
    // Ids start at 1, since Posthoc reads 0 as no id. Each heading of a cell has its own.
    const auto idOf = [&](Cell place, OpenId entry) {
        const std::size_t layer = entry != kNoOpen ? layerOf(trace.headingOf(entry)) : 0;
        return layer * grid.size() + grid.indexOf(place) + 1;
    };
    const GraphPoint at = posthocPlace(scene, cell);
    Json event = {
        {"type", type}, {"id", idOf(cell, open)}, {"x", jsonNumber(at.x)}, {"y", jsonNumber(at.y)}};
    if (!posthocHasMap(scene)) event[std::string(names.noun())] = cellJson(names, cell);
    if (open == kNoOpen) return event;
    if (const Heading heading = trace.headingOf(open))
        event["heading"] = kDirectionNames[indexOf(*heading)];
    const Visit visit = trace.visit(open);
    if (visit.parent)
        event["pId"] = idOf(*visit.parent, visit.step > 0 ? trace.takenEntry(visit.step) : kNoOpen);
    event.update(
        {{"g", jsonNumber(visit.g)}, {"h", jsonNumber(visit.h)}, {"f", jsonNumber(visit.f)}});
    return event;
}

} // namespace

bool posthocHasMap(const Scene& scene) { return scene.world().hasSquares(); }

std::string posthocText(const Scene& scene, const Trace& trace, const SearchResult& result) {
    const Grid& grid = scene.grid;

    std::string text(kPreamble);
    if (!posthocHasMap(scene)) text.insert(text.find("source:"), "wall:'#555555',node:'#aaaaaa',");
    const std::size_t preambleSize = text.size();
    const auto add = [&](const char* type, Cell cell, OpenId open) {
        text += concat(text.size() == preambleSize ? "" : ",\n",
                       jsonText(posthocEvent(scene, trace, type, cell, open)));
    };
    if (const bool isGraph = grid.graph() != nullptr; !posthocHasMap(scene))
        grid.data().bounds().forEach([&](Cell cell) {
            if (grid.isFree(cell) == isGraph) add(isGraph ? "node" : "wall", cell, kNoOpen);
        });
    const Cell goal = trace.header().ties.goal;
    add("source", trace.header().ties.start, kNoOpen);
    add("destination", goal, kNoOpen);
    OpenId id = 0;
    for (Step step = 0; step <= result.expanded; ++step) {
        if (step > 0) add("expanding", trace.takenAt(step), trace.takenEntry(step));
        for (; id < trace.opensThrough(step); ++id)
            add(touchOf(trace, id) == Touch::Opened ? "generating" : "updating", trace.cellOf(id),
                id);
        if (step > 0) add("closing", trace.takenAt(step), trace.takenEntry(step));
    }
    if (result.found()) add("end", goal, trace.shownOpen(goal, id));
    return text + "\n]}\n";
}

FilePath posthocMapPath(const FilePath& tracePath) {
    return tracePath.parent_path() / (tracePath.stem().stem().string() + ".map");
}

Result<std::optional<FileContents>> posthocMapFile(const FilePath& tracePath, const Grid& grid) {
    const FilePath path = posthocMapPath(tracePath);
    const Grid walls = makeGrid(grid.width(), grid.height(), [&](Cell cell) {
        return grid.isFree(cell) ? Terrain{} : Terrain::wall();
    });
    if (!isNameTaken(path))
        return std::optional(FileContents{path, *exportMap(walls, ".map", {}, {})});
    std::error_code ignored;
    if (std::filesystem::is_regular_file(path, ignored))
        if (const auto existing = loadMap(path, {}); existing && existing->scene.grid == walls)
            return std::optional<FileContents>();
    return sideFileIsInTheWay(path, "this map's walls", tracePath);
}

} // namespace pathscope::app
