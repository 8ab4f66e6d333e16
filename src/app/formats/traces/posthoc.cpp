#include "app/formats/traces/posthoc.hpp"

#include "app/formats/json.hpp"
#include "app/formats/levels/map_export.hpp"
#include "app/formats/output_checks.hpp"
#include "pathscope/trace/detail/history.hpp"

namespace pathscope::app {

namespace {

constexpr std::string_view kPreamble = R"({"version":"1.4.0",
"views":{"main":[{"$":"rect","x":"${{$.x}}","y":"${{$.y}}","width":1,"height":1,"alpha":1,
"fill":"${{ ({source:'#2fa869',destination:'#e8564f',generating:'#d9ab2b',updating:'#e08a2e',expanding:'#8fc4f5',closing:'#3472b0',end:'#e8564f'})[$.type] }}"}]},
"pivot":{"x":"${{$.x + 0.5}}","y":"${{$.y + 0.5}}","scale":1},
"events":[
)";

} // namespace

std::string posthocText(const Grid& grid, const Trace& trace, const SearchResult& result) {
    // Ids start at 1, since Posthoc reads 0 as no id.
    const auto idOf = [&](Cell cell) { return grid.data().indexOf(cell) + 1; };
    std::string text(kPreamble);
    const auto add = [&](const char* type, Cell cell, OpenId open) {
        Json event = {{"type", type}, {"id", idOf(cell)}, {"x", cell.x}, {"y", cell.y}};
        if (open != kNoOpen) {
            const Visit visit = trace.visit(open);
            if (visit.parent) event["pId"] = idOf(*visit.parent);
            event.update({{"g", jsonNumber(visit.g)},
                          {"h", jsonNumber(visit.h)},
                          {"f", jsonNumber(visit.f)}});
        }
        text += concat(text.size() == kPreamble.size() ? "" : ",\n", jsonText(event));
    };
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
    if (result.found()) add("end", goal, trace.latestOpen(goal, id));
    return text + "\n]}\n";
}

FilePath posthocMapPath(const FilePath& tracePath) {
    const FilePath stem = tracePath.stem();
    return tracePath.parent_path() /
           ((extensionOf(stem) == ".trace" ? stem.stem() : stem).string() + ".map");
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
