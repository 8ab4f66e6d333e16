#include "app/window/project/examples.hpp"

#include "pathscope/grid/detail/editing/generators.hpp"
#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/workbench/detail/lessons/built_in_scenes.hpp"
#include "pathscope/workbench/detail/scene/recorded_searches.hpp"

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

Document documentOfSearches(std::vector<SharedRecording> searches, const char* name) {
    Document document{
        sceneOfRecording(searches.front()), true, true, true, {}, std::move(searches)};
    document.scene.name = name;
    document.view.emplace().step = kNever;
    return document;
}

Result<Document> exampleAudit() {
    const Scene scene = findBuiltInScene("keep")->make();
    SearchOptions buggy;
    buggy.heuristic = Heuristic::Manhattan;
    const auto map = PreparedMap::prepare(scene.grid, buggy);
    if (!map) return map.error();
    return documentOfSearches({std::make_shared<RecordedSearch>(
                                  recordGameSearch(scene.grid, *map, {scene.start, {23, 9}}))},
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
    std::vector<SharedRecording> searches;
    const auto ask = [&](int frame, std::string agent, Query query) {
        RecordedSearch search = recordGameSearch(grid, *map, query);
        if (!searches.empty()) search.grid = searches.front()->grid;
        search.frame = frame;
        search.agent = std::move(agent);
        search.seconds = kSecondsPerExpansion * static_cast<double>(search.expansions + 1);
        searches.push_back(std::make_shared<RecordedSearch>(std::move(search)));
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
    Document document = documentOfSearches(std::move(searches), "A made-up game");
    document.showsSession = true;
    return document;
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
