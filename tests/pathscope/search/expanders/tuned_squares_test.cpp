#include "pathscope/search/detail/expanders/improving_directions.hpp"
#include "pathscope/search/detail/expanders/line_of_sight.hpp"
#include "support/random_scene.hpp"
#include "support/recording.hpp"
#include "support/reference.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("search");

namespace {

/// Mostly open ground, so that jumps and lines of sight are long.
Scene sparseScene(Dice& dice, std::string_view flags) {
    Scene scene = sceneOf("SG", flags);
    const Cell size = dice.pick({Cell{300, 9}, Cell{7, 290}, Cell{70, 60}, Cell{12, 12}});
    scene.grid = valueOf(Grid::filled(size.x, size.y));
    for (int walls = dice.pick({0, 3, 20, size.x * size.y / 4}); walls > 0; --walls)
        scene.grid.set({dice.below(size.x), dice.below(size.y)}, Terrain::wall());
    scene.options.movement.cornerCutting = static_cast<CornerCutting>(dice.below(3));
    for (Cell* end : {&scene.start, &scene.goal}) {
        *end = {dice.below(size.x), dice.below(size.y)};
        scene.grid.set(*end, Terrain{});
    }
    return scene;
}

} // namespace

TEST_CASE("neighbors compare the same with and without vector instructions") {
    forEachSeed(500, [](Dice& dice) {
        std::array<std::uint64_t, 9> words{};
        const NodeView nodes{words.data(), 3, Node::open(50, Direction::N).bits()};
        for (std::uint64_t& word : words) word = static_cast<std::uint64_t>(dice.below(16 * 70));
        const Fixed g = dice.below(18);
        const auto costVia = [&](Direction direction) {
            return g + (isDiagonal(direction) ? 2 : 1);
        };
        for (const std::uint64_t mask : {std::uint64_t{0}, Node::kClosedBit})
            CHECK(improvingDirections(nodes, &words[4], costVia, mask) ==
                  improvingDirectionsPortably(nodes, &words[4], costVia, mask));
    });
}

TEST_CASE("long jumps, with 4 or 8 moves, find paths as short as Dijkstra's") {
    forEachSeed(300, [](Dice& dice) {
        Scene scene =
            sparseScene(dice, dice.pick({"--algorithm jps", "--algorithm jps --moves 4"}));
        scene.options.ties = static_cast<TieRule>(dice.below(5));
        const SearchResult result = solve(scene);
        const double shortest = ReferenceDistances(scene, scene.goal).from(scene.start);
        REQUIRE(result.found() == (shortest != kUnreachable));
        if (result.found()) CHECK(referencePathCost(scene, result.path) == Approx(shortest));
    });
}

TEST_CASE("a weighted search that falls far, and must climb back, takes cells as a heap does") {
    forEachSeed(60, [](Dice& dice) {
        Scene scene = sceneOf("SG", dice.pick({"--costs 1,sqrt2", "", "--algorithm jps"}));
        scene.options.weight = dice.pick({1.2, 1.5, 3.0, 20.0});
        scene.grid = valueOf(Grid::filled(700, 12));
        for (int walls = 0; walls < 900; ++walls)
            scene.grid.set({dice.below(700), dice.below(12)}, Terrain::wall());
        // The straight way is a dead end, and the only door out of it is far back.
        const int door = dice.below(400);
        for (int x = 0; x < 690; ++x)
            scene.grid.set({x, 8}, x == door ? Terrain{} : Terrain::wall());
        for (int y = 0; y < 8; ++y) scene.grid.set({689, y}, Terrain::wall());
        scene.start = {0, 3};
        scene.goal = {699, 3};
        for (const Cell end : {scene.start, scene.goal}) scene.grid.set(end, Terrain{});
        const PreparedMap plain(valueOf(prepare(scene.grid, scene.options, {Tuning::Plain})));
        REQUIRE(Recording(scene).resume().events() == Recording(scene, plain).resume().events());
    });
}

TEST_CASE("a line of sight that leaps sees what one that walks does") {
    forEachSeed(100, [](Dice& dice) {
        const Scene scene = sparseScene(dice, "--algorithm theta");
        const auto leaping = valueOf(prepare(scene.grid, scene.options));
        const auto walking = valueOf(prepare(scene.grid, scene.options, {Tuning::Plain}));
        for (int line = 0; line < 100; ++line) {
            const Cell to{dice.below(scene.grid.width()), dice.below(scene.grid.height())};
            REQUIRE(hasLineOfSight(*leaping, scene.start, to) ==
                    hasLineOfSight(*walking, scene.start, to));
        }
    });
}

TEST_SUITE_END();

} // namespace pathscope::test
