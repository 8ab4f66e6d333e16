#include "app/formats/scene_file.hpp"
#include "pathscope/workbench/detail/workbench.hpp"
#include "support/random_scene.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("workbench");

namespace {

void editAtRandom(Workbench& bench, Dice& dice) {
    const Grid& grid = bench.scene().grid;
    const Cell a{dice.below(grid.width()), dice.below(grid.height())};
    const Cell b{dice.below(grid.width()), dice.below(grid.height())};
    const Terrain terrain = Terrain::withCost(dice.pick({0.0, 1.0, 2.5})).value_or(Terrain{});
    switch (dice.below(8)) {
    case 0: bench.paint(strokeShape(a, b, 1 + dice.below(3)), terrain); break;
    case 1: bench.paint(fillShape(grid, a), terrain); break;
    case 2: bench.setQuery({a, b}); break;
    case 3: bench.reorient(static_cast<Reorientation>(dice.below(3))); break;
    case 4:
        bench.replaceMap(valueOf(resized(grid, 1 + dice.below(9), 1 + dice.below(9))), {});
        break;
    case 5: bench.toggleBreakpoint({BreakOn::Opened, a}); break;
    case 6: REQUIRE(bench.setComparisons({{{"weight", concat(dice.below(9))}}})); break;
    default: REQUIRE(bench.apply({{"weight", concat(dice.below(9))}}));
    }
}

} // namespace

TEST_CASE("undo and redo walk through every earlier scene") {
    forEachSeed(150, [](Dice& dice) {
        Workbench bench(randomScene(dice, 8));
        const auto text = [&] { return valueOf(app::writeSceneFile(bench.scene(), {})); };
        std::vector<std::string> states{text()};
        for (int gesture = 0; gesture < 8; ++gesture) {
            const Revision before = bench.revision();
            for (int edits = 1 + dice.below(3); edits > 0; --edits) editAtRandom(bench, dice);
            bench.advance(0);
            bench.endGesture();
            if (bench.revision() != before) states.push_back(text());
        }
        for (int round = 0; round < 2; ++round) {
            for (std::size_t i = states.size() - 1; i > 0; --i) {
                bench.undo();
                REQUIRE(text() == states[i - 1]);
            }
            CHECK(!bench.history().canUndo());
            for (std::size_t i = 1; i < states.size(); ++i) {
                bench.redo();
                REQUIRE(text() == states[i]);
            }
        }
    });
}

TEST_SUITE_END();

} // namespace pathscope::test
