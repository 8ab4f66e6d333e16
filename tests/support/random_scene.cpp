#include "support/random_scene.hpp"

namespace pathscope::test {

Scene randomScene(Dice& dice, int largestSide) {
    Scene scene;
    const int width = 1 + dice.below(largestSide);
    const int height = 1 + dice.below(largestSide);
    const int wallPercent = dice.pick({0, 10, 25, 40});
    const int terrainKind = dice.below(4);
    scene.grid = valueOf(Grid::filled(width, height));
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            double cost = 1;
            if (terrainKind == 2) cost = dice.pick({1, 1, 2, 5});
            if (terrainKind == 3) cost = dice.pick({0.1, 0.2, 0.3, 1.0, 2.5, 50.0});
            scene.grid.set(
                {x, y},
                Terrain::withCost(dice.below(100) < wallPercent ? 0 : cost).value_or(Terrain{}));
        }
    }
    for (Cell* endpoint : {&scene.start, &scene.goal}) {
        *endpoint = {dice.below(width), dice.below(height)};
        scene.grid.set(*endpoint, {});
    }
    const char* moves = dice.pick({"8", "8", "4"});
    const char* corners = dice.pick({"never", "one-wall", "always"});
    const char* costs = dice.pick(
        {"10,14", "10,14", "1,sqrt2", "1,sqrt2", "1,1", "1,1.41", "2,5", "3,2", "0.1,0.15"});
    scene.options =
        optionsOf(concat("--moves ", moves, " --corner-cutting ", corners, " --costs ", costs));
    return scene;
}

void randomizeSearch(Dice& dice, SearchOptions& options) {
    options.heuristic = static_cast<Heuristic>(dice.pick({0, 0, 0, 1, 2, 3, 4, 5}));
    options.weight = dice.pick({1.0, 1.0, 1.0, 0.0, 0.5, 1.2, 3.0});
    options.ties = static_cast<TieRule>(dice.pick({0, 0, 1, 2, 3, 4}));
    options.stop = dice.pick({StopRule::Expanded, StopRule::Expanded, StopRule::Opened});
    options.reopen = dice.below(2) == 0;
    for (int i = 7; i > 0; --i)
        std::swap(options.neighbors[static_cast<std::size_t>(i)],
                  options.neighbors[static_cast<std::size_t>(dice.below(i + 1))]);
}

} // namespace pathscope::test
