#include "app/window/project/examples.hpp"

#include "app/formats/compression.hpp"
#include "pathscope/workbench/detail/lessons/built_in_scenes.hpp"

#include "pathscope/trace/detail/trace_writer.hpp"

namespace pathscope::app {

namespace {

constexpr std::string_view kRiverLevel = R"(TTT.......~~........TT
TT........~~....mm...T
T...S.....~~...mmmm...
..........~~~..mmm....
...TT......~~.........
..TTTT.....~~...####..
...TT......~~...#G....
...........~~...#..#..
....mmm...~~~...####..
...mmmmm..~~..........
....mmm...==..........
T.........~~.......TTT
TT........~~......TTTT)";

Result<Document> exampleLevel(Reading& reading) {
    auto document = readDocument(kRiverLevel, {}, {}, reading);
    if (!document) return document;
    document->scene.name = "River crossing";
    document->hasRules = true;
    document->view.emplace().step = kNever;
    Overrides table;
    table.settings = {{"tile", "T=wall"}, {"tile", "~=8"}, {"tile", "m=2"}, {"tile", "other=1"}};
    if (auto applied = applyOverrides(*document, table); !applied) return applied.error();
    return document;
}

/// A search as a game would record it, which does not say what its heuristic is.
RecordedSearch recordGameSearch(const Grid& grid, const PreparedMap& map, Query query) {
    Trace trace;
    Search search;
    trace.reset(traceHeader(map, query.start, query.goal));
    search.start(map, query.start, query.goal, &trace.log());
    search.finish();
    trace.catchUp();
    return recordingOf(trace, grid, {}, search.result());
}

Result<Document> openExampleTrace(std::string text, const char* name) {
    Reading reading;
    auto document = openTrace({{}, std::make_shared<std::string>(std::move(text))}, reading);
    if (document) document->scene.name = name;
    return document;
}

Result<Document> exampleAudit() {
    const Scene scene = findBuiltInScene("keep")->make();
    SearchOptions buggy;
    buggy.heuristic = Heuristic::Manhattan;
    const auto map = PreparedMap::prepare(scene.grid, buggy);
    if (!map) return map.error();
    return openExampleTrace(traceText(recordGameSearch(scene.grid, *map, {scene.start, {23, 9}})),
                            "An A* with a bug");
}

Result<Document> exampleSession() {
    constexpr std::size_t kMostBytes = std::size_t{16} << 20U;
    const std::string packed(siegeTrace().begin(), siegeTrace().end());
    std::string text;
    if (const auto unpacked = decompress(packed, Compression::Zstd, kMostBytes,
                                         [&](std::string_view block) { text += block; });
        !unpacked)
        return unpacked.error();
    return openExampleTrace(std::move(text), "The siege");
}

} // namespace

const Tour& siegeTour() {
    static constexpr std::array<Tour::Stop, 3> kStops = {
        {{Cause::MapDiffers,
          "This is a recorded game with 48 units. A finding is a fault that the recording proves: "
          "here, the route of forager 14 costs 1.9 times the shortest."},
         {Cause::Stuck, "A frame is one tick of the game. From frame 168, ram 1 is stuck: it has a "
                        "path and gets no further. The finding's card says what to look for."},
         {Cause::TimeOutsideLoop,
          "The budget is the time that searches may take in a frame. Here one search takes several "
          "times the budget, and spends it outside its loop."}}};
    static constexpr Tour kTour{
        kStops, "Try it: play the game from its start, and pick any unit to see its route."};
    return kTour;
}

Result<Document> loadBuiltIn(std::string_view name, Reading& reading) {
    if (name == kExampleLevel) return exampleLevel(reading);
    if (name == kExampleAudit) return exampleAudit();
    if (name == kExampleSession) return exampleSession();
    auto scene = makeBuiltIn(name);
    if (!scene)
        return Error{join(std::array<std::string_view, 4>{scene.error().message, kExampleLevel,
                                                          kExampleAudit, kExampleSession},
                          ", ")};
    return Document{*std::move(scene), true, true, true};
}

} // namespace pathscope::app
