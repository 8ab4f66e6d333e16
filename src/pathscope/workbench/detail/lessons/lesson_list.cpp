// The lessons' maps and words. Each can be opened alone, so each explains the terms that it uses.

#include "pathscope/grid/detail/editing/generators.hpp"
#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/workbench/detail/lessons/built_in_scenes.hpp"
#include "pathscope/workbench/detail/lessons/lessons.hpp"

namespace pathscope::detail {

namespace {

Scene sceneOn(Grid grid, Query query) {
    Scene scene;
    scene.grid = std::move(grid);
    scene.start = query.start;
    scene.goal = query.goal;
    return scene;
}

/// Free ground with these rectangles of wall, each as left, top, right and bottom.
Grid walled(int width, int height, std::initializer_list<std::array<int, 4>> walls) {
    Grid grid = *Grid::filled(width, height);
    for (const auto [left, top, right, bottom] : walls)
        CellRect::spanning({left, top}, {right, bottom}).forEach([&](Cell cell) {
            grid.set(cell, Terrain::wall());
        });
    return grid;
}

Scene tinyYard() { return sceneOn(walled(7, 5, {{3, 1, 3, 3}}), {{1, 2}, {5, 2}}); }
Scene courtyard() {
    return sceneOn(walled(30, 26,
                          {{8, 4, 8, 15},
                           {4, 15, 8, 15},
                           {15, 9, 15, 22},
                           {15, 9, 21, 9},
                           {22, 14, 22, 20},
                           {22, 14, 27, 14}}),
                   {{3, 9}, {26, 19}});
}
Scene cup() {
    return sceneOn(walled(36, 28, {{22, 5, 22, 22}, {11, 5, 22, 5}, {11, 22, 22, 22}}),
                   {{4, 13}, {31, 14}});
}
Scene field() { return sceneOn(walled(36, 28, {}), {{2, 3}, {33, 20}}); }
Scene pillars() {
    return sceneOn(
        walled(30, 24, {{12, 4, 12, 19}, {12, 19, 16, 19}, {20, 0, 20, 9}, {6, 9, 6, 12}}),
        {{8, 14}, {24, 3}});
}
Scene maze() { return sceneOn(*generate(Generator::Maze, 41, 35, 4), {{20, 0}, {20, 34}}); }

Scene rubble() {
    Grid grid = *generate(Generator::Noise, 34, 40, 7);
    grid.data().bounds().forEach([&](Cell cell) {
        if ((cell.x + cell.y) % 2 == 0) grid.set(cell, {});
    });
    return sceneOn(std::move(grid), {{1, 1}, {32, 38}});
}

Scene fieldWithRoad() {
    Grid grid = field().grid;
    for (const CellRect road :
         {CellRect::spanning({5, 7}, {5, 17}), CellRect::spanning({5, 7}, {30, 7}),
          CellRect::spanning({30, 7}, {30, 17})})
        road.forEach([&](Cell cell) { grid.set(cell, *Terrain::withCost(0.3)); });
    return sceneOn(std::move(grid), {{6, 19}, {29, 19}});
}

constexpr std::array<Lesson, 13> kLessons = {{
    {"basics",
     "G, H and F",
     tinyYard,
     {{{""}}},
     {{{0, "A* looks for the cheapest path from S to the red goal. A straight move costs 10, and a "
           "diagonal one 14."},
       {1, "It expands S, which opens its neighbors (amber): they wait for a turn. G, at a cell's "
           "bottom left, is the cost so far: 10 or 14."},
       {2, "H, at the bottom right, is the heuristic: a guess at the cost from there to the goal. "
           "It ignores the wall, so it is never too high."},
       {3, "F, at the top, is G plus H. Each step expands the open cell of least F, which is then "
           "closed (blue)."},
       {7, "The wall is in the way, so the least F has risen from 40 to 60. A* now even tries the "
           "cell behind S."},
       {10, "Each arrow points to the cell's parent: the neighbor that gave it its lowest G."},
       {14, "When A* reaches the goal, the parents lead back along the cheapest path. It costs 68, "
            "and took 13 expansions to find."}}},
     {{{{0, "Try it: set the heuristic to Zero. What was the guess worth?"},
        {30, "With no guess, the search spreads evenly: 29 expansions instead of 13, for the same "
             "cost. That is Dijkstra's algorithm."}}},
      {},
      0,
      {"--heuristic zero"}}},
    {"three-searches",
     "Dijkstra, A* and greedy",
     courtyard,
     {{{"--algorithm dijkstra"}, {"--algorithm astar"}, {"--algorithm greedy"}}},
     {{{0, "Each search expands (turns blue) one cell a step. Dijkstra picks the least G, the cost "
           "so far. Greedy picks the least H, a guess at the rest."},
       {30, "Dijkstra spreads in every direction, and greedy search presses toward the goal. A* "
            "picks the least G plus H, and does some of both."},
       {69, "Greedy search is done after 68 expansions, with a path that costs 400. Is that the "
            "cheapest?"},
       {243, "It is not: A* finds one that costs 344, after 242 expansions. Dijkstra is still "
             "searching."},
       {689, "Dijkstra needs 688 expansions for a path as cheap as A*'s. Greedy search was the "
             "quickest, but its path costs 16% more."}}},
     {{{{0, "Try it: drag the goal straight below S, where no wall is in the way."},
        {249, "In the open the guess is right, so A* and greedy search both walk straight there in "
              "15 expansions. Dijkstra needs 248."}}},
      Cell{3, 24}}},
    {"concave-trap",
     "The concave trap",
     cup,
     {{{""}, {"--heuristic perfect"}}},
     {{{0, "H is a guess at the cost to the goal. Octile, the usual guess, knows no walls. Perfect "
           "is the true cost, which a game rarely knows."},
       {33, "With the perfect H, A* expands (turns blue) only 32 cells, all on its path. Octile "
            "has led the other search into the cup."},
       {300, "Every cell in the cup looks closer to the goal than it is. A* has tried them all, "
             "and is still not around the wall."},
       {382, "A concave wall, one shaped like a cup, is a trap: 381 expansions against 32, for "
             "paths that both cost 376."}}},
     {{{{0, "Try it: drag the goal into the cup. Is the usual guess still worse?"},
        {17, "With no wall between S and the goal, octile is the true cost, and both searches need "
             "16 expansions."}}},
      Cell{20, 13}}},
    {"ties",
     "Ties on open ground",
     field,
     {{{"--ties oldest"}, {"--ties high-g"}}},
     {{{0, "A* expands (turns blue) the cell of least F, which is G, the cost so far, plus a guess "
           "at the rest. A tie is when several have the same F."},
       {12, "Every blue cell here has an F of 378. Of such cells, the first search takes the "
            "oldest, and the second the one of highest G."},
       {32, "The highest G is the farthest along, so the second search follows one path to its "
            "end, in 31 expansions."},
       {270, "Many paths cost 378, and the first search tries them all, in 269 expansions. The "
             "rule for ties changed the work, but not the cost."}}},
     {{{{0, "Try it: drag the goal into the same row as S."},
        {32, "Now only one path is the cheapest, so there is no tie to break. Both searches need "
             "31 expansions."}}},
      Cell{33, 3}}},
    {"manhattan",
     "Manhattan with diagonals",
     pillars,
     {{{"--heuristic manhattan"}, {"--heuristic octile"}}},
     {{{0, "H is a guess at the cost to the goal. Manhattan counts only straight moves, of 10 "
           "each. Octile also counts on diagonal moves, of 14."},
       {60, "Manhattan prices a diagonal at 20, so it overestimates: it can guess more than the "
            "true cost. A good route may then look bad."},
       {226, "Manhattan is done first, with a path that costs 338. Can octile do better?"},
       {277, "Octile never overestimates, so its path is the cheapest: 330. An H that "
             "overestimates gives up that promise."}}},
     {{{{0, "Try it: make a diagonal move cost 20, in both searches."},
        {256, "A diagonal now saves nothing, so Manhattan no longer overestimates. Both paths are "
              "the cheapest, at 390."}}},
      {},
      0,
      {"--heuristic manhattan --costs 10,20"}}},
    {"wrong-units",
     "H in the wrong units",
     courtyard,
     {{{"--weight 0.1", "H in cells"},
       {"--weight 1", "H in move costs"},
       {"--weight 3.2", "H in pixels"}}},
     {{{0, "A* adds G, the cost so far, to H, a guess at the rest, so they need the same units. "
           "One cell is 10 in move costs, and 32 in pixels."},
       {79, "H in pixels is 3.2 times too large, and drowns out G. That search expands (turns "
            "blue) only 78 cells, but pays 366."},
       {243, "In move costs, H is in the units of G. That search finds the cheapest path, at 344, "
             "in 242 expansions."},
       {684, "H in cells is 10 times too small, and hardly steers. Its path is the cheapest too, "
             "but takes 683 expansions."}}},
     {{{{0, "Try it: multiply H in cells by the cost of a move, which is a Weight of 1 here."},
        {243,
         "That one multiplication mends it: 242 expansions instead of 683, for the same cost."}}},
      {},
      0,
      {"--weight 1", "H in cells, times 10"}}},
    {"weight",
     "What weight buys",
     rubble,
     {{{""}, {"--weight 1.5"}, {"--weight 3"}}},
     {{{0, "H is a guess at the cost to the goal. A weight multiplies it: the larger the weight, "
           "the harder A* presses toward the goal."},
       {63, "Weight 3 expands (turns blue) only 62 cells, for a path that costs 602."},
       {79, "Weight 1.5 needs 78 expansions, and pays 586. A path never costs more than the weight "
            "times the cheapest."},
       {343, "Weight 1 needs 342 expansions for the cheapest path, at 562. So weight 1.5 saved 77% "
             "of the work, for 4% more cost."}}},
     {{{{0, "Try it: give the second search a weight of only 1.1."},
        {343, "Weight 1.1 needs 223 expansions instead of 342. On this map its path is still the "
              "cheapest, though that is not promised."}}},
      {},
      1,
      {"--weight 1.1"}}},
    {"roads",
     "Roads cheaper than 1",
     fieldWithRoad,
     {{{"--heuristic octile", "H priced as grass"}, {"--weight 0.3", "H priced as road"}}},
     {{{0, "A move on the pale road costs 0.3 of one on the grass. H, a guess at the cost to the "
           "goal, has to assume one price or the other."},
       {24, "Priced as grass, H makes the road look like a detour. A* expands (turns blue) 23 "
            "cells, never tries the road, and pays 230."},
       {200, "Priced as road, H is never too high, but it is far too low on grass. So the second "
             "search spreads widely, and it has found the road."},
       {506, "By the road the trip costs 169.6. To be sure of the cheapest path, price H by the "
             "cheapest ground. Here that took 505 expansions."}}},
     {{{{0, "Try it: drag the goal close to S. Is the road still worth it?"},
        {59, "On a short trip both searches stay on the grass and pay 60. The careful H still "
             "costs work: 58 expansions against 6."}}},
      Cell{12, 19}}},
    {"landmarks",
     "Landmarks in a maze",
     maze,
     {{{""}, {"--landmarks 6"}}},
     {{{0, "H is a guess at the cost to the goal. Octile, the usual guess, knows no walls, so in a "
           "maze it says little."},
       {30, "A landmark (diamond) is a cell whose true cost from every other is stored. If one is "
            "500 from here and 200 from the goal, at least 300 remain."},
       {91, "The best such bound of 6 landmarks is the second H. With it, A* expands (turns blue) "
            "90 cells, all on its path."},
       {257, "Octile leads into dead ends, and needs 256 expansions for the same path. Landmarks "
             "trade memory for that work."}}},
     {{{{0, "Try it: give the second search only 1 landmark."},
        {257, "With 1 landmark it needs 106 expansions, against 90 with 6 and 256 with none. The "
              "first landmark did the most."}}},
      {},
      1,
      {"--landmarks 1"}}},
    {"jps",
     "Jump point search",
     courtyard,
     {{{""}, {"--algorithm jps"}}},
     {{{0, "A* expands (turns blue) a cell by opening each of its neighbors. Jump point search "
           "instead scans on in straight lines."},
       {4, "A scan stops at a jump point: a cell at the corner of a wall, or in line with one, "
           "where a path may have to turn. Thin lines are jumps."},
       {13, "Jump point search is done after 12 expansions, with a path that costs 344."},
       {243, "A* needs 242 expansions for a path as cheap. Jumping is safe only because all of the "
             "ground here costs the same."}}},
     {{{{0, "Try it: drag the goal straight below S, where no wall is in the way."},
        {16, "A* walks there cell by cell, in 15 expansions. Jump point search needs 2."}}},
      Cell{3, 24}}},
    {"hex-distance",
     "H on hexes",
     [] { return findBuiltInScene("hexes")->make(); },
     {{{"--heuristic zero"}, {"--heuristic hex"}}},
     {{{0, "A hex has 6 neighbors, all equally far. A move onto plain ground costs 10, and onto "
           "the brown ground 30 or 50."},
       {15, "H is a guess at the cost to the goal. The hex distance counts the moves as if there "
            "were no walls and no brown ground, so it is never too high."},
       {42, "With the hex distance, A* expands (turns blue) 41 cells, for a path that costs 150 "
            "and keeps off the brown ground."},
       {141, "An H of zero guesses nothing, and needs 140 expansions for a path as cheap."}}},
     {{{{0, "Try it: drag the goal into the brown ground above S."},
        {123, "The hex distance does not know what brown ground costs, so it helps less there: 80 "
              "expansions against 122."}}},
      Cell{3, 3}}},
    {"portal",
     "A portal that H overlooks",
     [] { return findBuiltInScene("portals")->make(); },
     {{{"--heuristic octile"}, {"--heuristic links"}}},
     {{{0, "A link, such as this portal, joins two cells that are far apart. It costs 20, and "
           "leads from behind S almost to the goal."},
       {3, "H is a guess at the cost to the goal. Octile, the usual guess, knows no links, and "
           "leads away from the portal. The second H knows it."},
       {7, "The second search goes through the portal, and pays 90."},
       {39, "Octile walks, and pays 148. Near the portal it overestimates: it guesses more than "
            "the true cost. So A* never tried that way."}}},
     {{{{0, "Try it: drag the goal to this side of the wall."},
        {5, "The portal is no shortcut to this goal, so both searches walk, and pay 40. Such a bug "
            "shows only on some trips."}}},
      Cell{8, 4}}},
    {"navmesh-detour",
     "A navmesh's detour",
     [] { return findBuiltInScene("navmesh")->make(); },
     {{{""}}},
     {{{0, "A navmesh covers the ground with faces: flat shapes that a unit can cross in a "
           "straight line. A* moves from center to center."},
       {1, "There are two ways around the hole. The large face's center lies far off, so the way "
           "through it seems to cost 45."},
       {5, "The small faces' centers lie close to where a unit would walk, so A* follows them, and "
           "leaves the large face waiting."},
       {10, "Its path costs 44. Pulled tight like a string, it is 35.3 long. But through the large "
            "face, a unit would walk only 32.5."}}},
     {{{{0, "Try it: set the heuristic to Zero, so that A* guesses nothing. Does that help?"},
        {11, "It tries the large face too, and still picks the path that costs 44. The fault is in "
             "the mesh: split large faces."}}},
      {},
      0,
      {"--heuristic zero"}}},
}};

} // namespace

std::span<const Lesson> lessons() { return kLessons; }

} // namespace pathscope::detail
