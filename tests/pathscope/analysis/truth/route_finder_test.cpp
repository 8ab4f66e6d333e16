#include "pathscope/analysis/detail/truth/route_finder.hpp"
#include "pathscope/grid/detail/editing/generators.hpp"
#include "support/testing.hpp"

#include <random>

namespace pathscope::test {

TEST_SUITE_BEGIN("analysis");

namespace {

/// Edits the map between queries, and holds each cost against Dijkstra's on a map made anew.
void checkRoutesWhileEditing(Generator generator, std::string_view flags, bool opensWalls) {
    constexpr int kSide = 24;
    const Grid original = valueOf(generate(generator, kSide, kSide, 3));
    RouteFinder routes(original);
    Scene scene;
    scene.options = optionsOf(concat(flags, " --algorithm dijkstra"));
    std::mt19937 random(5);
    const auto anyCell = [&] {
        return Cell{static_cast<int>(random() % kSide), static_cast<int>(random() % kSide)};
    };
    std::vector<Cell> doors;
    const Progress progress;
    for (int query = 0; query < 400; ++query) {
        if (query % 2 == 0) {
            const Cell cell = doors.emplace_back(anyCell());
            routes.set(cell, opensWalls && !original.isFree(cell) ? Terrain{} : Terrain::wall());
        } else if (doors.size() > 10) {
            routes.set(doors.front(), original.at(doors.front()));
            doors.erase(doors.begin());
        }
        scene.grid = routes.grid();
        scene.start = anyCell();
        scene.goal = anyCell();
        const SearchResult expected = solve(scene);
        const SearchResult found = routes.find(scene.options, {scene.start, scene.goal}, progress);
        REQUIRE(found.status == expected.status);
        REQUIRE(found.cost == Approx(expected.cost));
    }
    CHECK(routes.isQuick(scene.options) == original.data().summary().isUniform());
}

} // namespace

TEST_CASE("a jump table that is mended after each edit keeps its routes shortest") {
    for (const char* flags : {"--moves 4", "--corner-cutting never", "--corner-cutting one-wall",
                              "--corner-cutting always --costs 1,sqrt2"})
        for (const Generator generator : {Generator::Noise, Generator::Rooms})
            checkRoutesWhileEditing(generator, flags, true);
}

TEST_CASE("landmarks keep routes over terrain shortest while doors shut and open") {
    checkRoutesWhileEditing(Generator::Hills, "--moves 8", false);
    checkRoutesWhileEditing(Generator::Hills, "--moves 4", true);
    for (const char* flags :
         {"--hex odd-r", "--terrain-rule left", "--terrain-rule added", "--turn-cost 5"})
        checkRoutesWhileEditing(Generator::Hills, flags, false);
}

TEST_SUITE_END();

} // namespace pathscope::test
