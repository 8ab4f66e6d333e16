#include "pathscope/search/detail/options/settings.hpp"
#include "pathscope/search/pathfinder.hpp"
#include "support/testing.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("search");

TEST_CASE("each way for a query to end has a name") {
    Pathfinder finder = valueOf(Pathfinder::fromText("..#."));
    const SearchResult same = finder.findPath({1, 0}, {1, 0});
    CHECK(same.found());
    CHECK(same.path == Path{{1, 0}});
    CHECK(same.cost == 0);
    CHECK(same.expanded == 0);
    CHECK(finder.findPath({2, 0}, {0, 0}).status == Status::StartBlocked);
    CHECK(finder.findPath({0, 0}, {2, 0}).status == Status::GoalBlocked);
    CHECK(finder.findPath({0, 0}, {3, 0}).status == Status::NoPath);
    CHECK(finder.findPath({0, 0}, {0, -1}).status == Status::OutsideMap);
}

TEST_CASE("maps of one row, one column and unequal sides") {
    CHECK(solve(sceneOf("S...G")).cost == 40);
    CHECK(solve(sceneOf("G\n.\n3\nS")).cost == 50);
    CHECK(solve(sceneOf("S....\n....G")).cost == 44);
}

TEST_CASE("a pathfinder numbers cells from its origin") {
    const std::array numbers = {0, 1, 1, 1};
    Pathfinder finder =
        valueOf(Pathfinder::fromNumbers(2, 2, numbers, optionsOf("--origin bottom-left")));
    CHECK(finder.findPath({0, 0}, {1, 1}).path == Path{{0, 0}, {1, 0}, {1, 1}});
    CHECK_CONTAINS(errorOf(Pathfinder::fromNumbers(3, 2, numbers)), "4 cells");
}

TEST_CASE("a search can be read between steps") {
    const Scene scene = sceneOf("S..G");
    Search search;
    search.start(prepared(scene), scene.start, scene.goal);
    CHECK(search.resume(2) == Status::Running);
    CHECK(search.current() == Cell{1, 0});
    CHECK(search.cellsIn(CellState::Closed) == Path{{0, 0}, {1, 0}});
    CHECK(search.cellsIn(CellState::Open) == Path{{2, 0}});
    const CellInfo next = search.inspect({2, 0});
    CHECK(std::array{next.g, next.h, next.f} == std::array{20.0, 10.0, 30.0});
    CHECK(next.parent == Cell{1, 0});
    CHECK(search.pathTo({2, 0}).size() == 3);
}

TEST_CASE("a search notices that its grid was edited or replaced, and outlives it") {
    auto scene = std::make_unique<Scene>(sceneOf("S...G"));
    Search search;
    search.start(prepared(*scene), scene->start, scene->goal);
    search.step();
    Status expected = Status::MapChanged;
    SUBCASE("edited") { scene->grid.set({3, 0}, Terrain::wall()); }
    SUBCASE("replaced") { scene->grid = Grid(); }
    SUBCASE("destroyed") {
        scene.reset();
        expected = Status::Found;
    }
    CHECK(search.finish() == expected);
    CHECK(search.inspect({1, 0}).g == 10);
}

TEST_CASE("extreme costs are exact, or refused where they could overflow") {
    CHECK(solve(sceneOf("S,0.001,10000,G", "--costs 10000,0.001")).cost ==
          Approx(100'010'010).epsilon(1e-12));
    const Grid large =
        valueOf(Grid::filled(600, 600, Terrain::withCost(10'000).value_or(Terrain{})));
    CHECK_CONTAINS(errorOf(PreparedMap::prepare(large, optionsOf("--costs 0.001,10000"))),
                   "overflow");
}

TEST_CASE("options survive a trip through their flags") {
    for (const Choice& preset : presetChoices()) {
        const SearchOptions options = optionsOf(concat("--preset ", preset.name));
        CHECK(matchingPreset(optionsOf(formatFlags(differences({}, options)))) ==
              matchingPreset(options));
        CHECK(matchingPreset(options)->name == preset.name);
    }
    CHECK(optionsOf("--weight 2 --preset tutorial-8way").weight == 2);
    CHECK(optionsOf("--moves 4").chosenHeuristic() == Heuristic::Manhattan);
}

TEST_SUITE_END();

} // namespace pathscope::test
