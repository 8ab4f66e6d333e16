#include "app/window/project/examples.hpp"

#include "pathscope/grid/detail/editing/generators.hpp"
#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/workbench/detail/lessons/built_in_scenes.hpp"

#include "pathscope/trace/detail/trace_writer.hpp"
#include <random>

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

/// Peasants wander, a guard asks the same again and again, a squad charges one goal, and a trader
/// wants into a sealed vault.
Result<Document> exampleSession() {
    // The times are those of a slow device, so that the example is the same everywhere.
    constexpr double kSecondsPerExpansion = 2e-6;
    Grid grid = *generate(Generator::Noise, 48, 36, 3);
    const Cell vault{40, 8};
    CellRect::spanning(vault - Cell{2, 2}, vault + Cell{2, 2}).forEach([&](Cell cell) {
        grid.set(cell, Terrain::wall());
    });
    const Regions regions = findRegions(grid.data(), {});
    const auto mainland =
        static_cast<std::uint32_t>(std::ranges::max_element(regions.sizes) - regions.sizes.begin());
    std::vector<Cell> places;
    grid.data().bounds().forEach([&](Cell cell) {
        if (regions.labels[grid.data().indexOf(cell)] == mainland) places.push_back(cell);
    });
    grid.set(vault, {});
    const auto map = PreparedMap::prepare(grid);
    if (!map) return map.error();

    std::minstd_rand random(1);
    const auto anywhere = [&] { return places[random() % places.size()]; };
    const auto level = std::make_shared<const Grid>(grid);
    TraceWriter writer;
    std::string text;
    const auto ask = [&](int frame, std::string agent, Query query) {
        RecordedSearch search = recordGameSearch(grid, *map, query);
        search.grid = level;
        search.frame = frame;
        search.agent = std::move(agent);
        search.seconds = kSecondsPerExpansion * static_cast<double>(search.expansions + 1);
        writer.append(text, search);
    };
    const Query patrol{anywhere(), anywhere()};
    for (int frame = 0; frame < 180; ++frame) {
        if (frame % 2 == 0) ask(frame, concat("peasant ", frame % 7), {anywhere(), anywhere()});
        if (frame % 6 == 1) ask(frame, "guard", patrol);
        if (frame % 45 == 21) ask(frame, "trader", {anywhere(), vault});
        const Cell target = anywhere();
        for (int knight = 0; knight < 10 && frame % 80 == 51; ++knight)
            ask(frame, concat("knight ", knight), {anywhere(), target});
    }
    return openExampleTrace(std::move(text), "A made-up game");
}

} // namespace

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
