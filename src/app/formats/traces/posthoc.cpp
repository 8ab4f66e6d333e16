#include "app/formats/traces/posthoc.hpp"

#include "app/formats/json.hpp"
#include "app/formats/levels/map_export.hpp"
#include "pathscope/trace/detail/history.hpp"

namespace pathscope::app {

namespace {

constexpr std::string_view kPreamble = R"({"version":"1.4.0",
"views":{"main":[{"$":"rect","x":"${{$.x}}","y":"${{$.y}}","width":1,"height":1,"alpha":1,
"fill":"${{ ({source:'#2fa869',destination:'#e8564f',generating:'#d9ab2b',updating:'#e08a2e',expanding:'#8fc4f5',closing:'#3472b0',end:'#e8564f'})[$.type] }}"}]},
"pivot":{"x":"${{$.x + 0.5}}","y":"${{$.y + 0.5}}","scale":1},
"events":[
)";

std::string posthocText(const Grid& grid, const Trace& trace, const SearchResult& result) {
    // Posthoc takes an id of 0 for none.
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

} // namespace

Result<void> savePosthoc(const FilePath& path, const Grid& grid, const Trace& trace,
                         const SearchResult& result) {
    const FilePath stem = extensionOf(path.stem()) == ".trace" ? path.stem().stem() : path.stem();
    const FilePath mapPath = path.parent_path() / (stem.string() + ".map");
    const Grid walls = makeGrid(grid.width(), grid.height(), [&](Cell cell) {
        return grid.isFree(cell) ? Terrain{} : Terrain::wall();
    });
    std::error_code ignored;
    const auto existing = loadMap(mapPath, {});
    if (!existing || existing->scene.grid != walls) {
        // One that has no trace beside it is the user's own.
        if (std::filesystem::exists(mapPath, ignored) && !std::filesystem::exists(path, ignored))
            return errorInFile(
                mapPath, {"this other map is in the way; give the Posthoc trace another name"});
        if (auto written = writeFile(mapPath, *exportMap(walls, ".map", {}, {})); !written)
            return errorInFile(mapPath, written.error());
    }
    if (auto written = writeFile(path, posthocText(grid, trace, result)); !written)
        return errorInFile(path, written.error());
    return {};
}

} // namespace pathscope::app
