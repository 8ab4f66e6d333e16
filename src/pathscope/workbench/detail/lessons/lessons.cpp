#include "pathscope/workbench/detail/lessons/lessons.hpp"

#include "pathscope/grid/detail/editing/generators.hpp"
#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/search.hpp"
#include "pathscope/workbench/detail/lessons/built_in_scenes.hpp"

namespace pathscope::detail {

namespace {

using Results = std::span<const SearchResult>;

/// Free ground with these rectangles of wall, each as left, top, right and bottom.
Grid walled(int width, int height, std::initializer_list<std::array<int, 4>> walls) {
    Grid grid = *Grid::filled(width, height);
    for (const auto [left, top, right, bottom] : walls)
        CellRect::spanning({left, top}, {right, bottom}).forEach([&](Cell cell) {
            grid.set(cell, Terrain::wall());
        });
    return grid;
}

Grid tinyYard() { return walled(7, 5, {{3, 1, 3, 3}}); }
Grid courtyard() {
    return walled(30, 26,
                  {{8, 4, 8, 15},
                   {4, 15, 8, 15},
                   {15, 9, 15, 22},
                   {15, 9, 21, 9},
                   {22, 14, 22, 20},
                   {22, 14, 27, 14}});
}
Grid cup() { return walled(36, 28, {{22, 5, 22, 22}, {11, 5, 22, 5}, {11, 22, 22, 22}}); }
Grid field() { return walled(36, 28, {}); }
Grid pillars() {
    return walled(30, 24, {{12, 4, 12, 19}, {12, 19, 16, 19}, {20, 0, 20, 9}, {6, 9, 6, 12}});
}

Grid rubble() {
    Grid grid = *generate(Generator::Noise, 34, 40, 7);
    grid.data().bounds().forEach([&](Cell cell) {
        if ((cell.x + cell.y) % 2 == 0) grid.set(cell, {});
    });
    return grid;
}

Grid maze() { return *generate(Generator::Maze, 41, 35, 4); }

Grid fieldWithRoad() {
    Grid grid = field();
    for (const CellRect road :
         {CellRect::spanning({5, 7}, {5, 17}), CellRect::spanning({5, 7}, {30, 7}),
          CellRect::spanning({30, 7}, {30, 17})})
        road.forEach([&](Cell cell) { grid.set(cell, *Terrain::withCost(0.3)); });
    return grid;
}

std::string cells(const SearchResult& result) { return formatCount(result.expanded); }
std::string extra(const SearchResult& longer, const SearchResult& shortest) {
    return formatNumber(100 * (longer.cost / shortest.cost - 1), 1) + '%';
}

constexpr std::array<Lesson, 13> kLessons = {{
    {"basics",
     "G, H and F",
     tinyYard,
     {{1, 2}, {5, 2}},
     {""},
     {{{0, "A* looks for the cheapest way from S to the goal. A straight step costs 10, and a "
           "diagonal one 14."},
       {1, "It opens the neighbors of S. G, at the bottom left of a cell, is what it costs to get "
           "there: 10 or 14."},
       {2, "H, at the bottom right, guesses the cost from there to the goal. It ignores the wall, "
           "so it is never too high."},
       {3, "F, at the top, is G + H. Each step takes the open cell of least F, and closes it: "
           "yellow turns blue."},
       {6, "The straight way is blocked, so the least F has risen. A* now tries cells that looked "
           "worse at first."},
       {10, "Each arrow points to the cell's parent: the neighbor that gave it its lowest G."}}},
     [](Results r) {
         return concat(
             "When it takes the goal, the parents lead back along the cheapest path. That costs ",
             r[0].cost, ", and took ", cells(r[0]), " expansions to find.");
     }},
    {"three-searches",
     "Dijkstra, A* and greedy",
     courtyard,
     {{3, 9}, {26, 19}},
     {"--algorithm dijkstra", "--algorithm astar", "--algorithm greedy"},
     {{{0, "Dijkstra takes the cell of least G, and greedy search that of least H. A* adds the "
           "two. Watch where each looks."}}},
     [](Results r) {
         return concat("Dijkstra expands ", cells(r[0]), " cells, and A* ", cells(r[1]),
                       " for a path as short. Greedy expands ", cells(r[2]), ", and its path is ",
                       extra(r[2], r[1]), " longer.");
     }},
    {"concave-trap",
     "The concave trap",
     cup,
     {{4, 13}, {31, 14}},
     {"", "--heuristic perfect"},
     {{{0, "The goal lies behind a cup. In the first pane H is the usual guess, and in the second "
           "it is the true cost."}}},
     [](Results r) {
         return concat("H knows no walls, so A* fills the cup before it goes around: ", cells(r[0]),
                       " cells. An H that knew the truth would need ", cells(r[1]), '.');
     }},
    {"ties",
     "Ties on open ground",
     field,
     {{2, 3}, {33, 20}},
     {"--ties oldest", "--ties high-g"},
     {{{0, "On open ground, many cells have the same F. These searches differ only in which of "
           "them they take first."}}},
     [](Results r) {
         return concat("Many paths cost ", r[0].cost,
                       " here. Taking the oldest of equal cells tries them all, in ", cells(r[0]),
                       " expansions; taking the one farthest along needs ", cells(r[1]), '.');
     }},
    {"manhattan",
     "Manhattan with diagonals",
     pillars,
     {{8, 14}, {24, 3}},
     {"--heuristic manhattan", "--heuristic octile"},
     {{{0, "Both searches may move diagonally. Octile counts on that, and Manhattan does not."}}},
     [](Results r) {
         return concat("Manhattan prices a diagonal at 20 when it costs 14, and shuns good routes. "
                       "Its path costs ",
                       r[0].cost, ", and octile's ", r[1].cost, '.');
     }},
    {"wrong-units",
     "H in the wrong units",
     courtyard,
     {{3, 9}, {26, 19}},
     {"--weight 0.1", "--weight 1", "--weight 32"},
     {{{0, "G and H are added, so they need the same units. Here H is in cells, in step costs and "
           "in pixels."}}},
     [](Results r) {
         return concat("A step costs 10. H in cells hardly steers: ", cells(r[0]),
                       " expansions against ", cells(r[1]),
                       ". H in pixels makes the search greedy, and the path ", extra(r[2], r[1]),
                       " longer.");
     }},
    {"weight",
     "What weight buys",
     rubble,
     {{1, 1}, {32, 38}},
     {"", "--weight 1.5", "--weight 3"},
     {{{0, "A weight multiplies H. The larger it is, the harder the search presses toward the "
           "goal."}}},
     [](Results r) {
         return concat("Weight 1.5 cuts ", cells(r[0]), " expansions to ", cells(r[1]),
                       ", for a path ", extra(r[1], r[0]), " longer. Weight 3 needs ", cells(r[2]),
                       ", for ", extra(r[2], r[0]), '.');
     }},
    {"roads",
     "Roads cheaper than 1",
     fieldWithRoad,
     {{6, 19}, {29, 19}},
     {"--heuristic octile", "--weight 0.3"},
     {{{0, "A step on the road costs 0.3 of one on the grass. Which search will find it?"}}},
     [](Results r) {
         return concat("H prices all ground at 1, so A* overlooks the road and pays ", r[0].cost,
                       ". Scaled to the road's cost, it pays ", r[1].cost, ", and expands ",
                       cells(r[1]), " cells instead of ", cells(r[0]), '.');
     }},
    {"landmarks",
     "Landmarks in a maze",
     maze,
     {{20, 0}, {20, 34}},
     {"", "--landmarks 6"},
     {{{0, "A landmark is a cell whose true cost from every other is known beforehand. In the "
           "second pane, H is worked out from six."}}},
     [](Results r) {
         return concat("In a maze the straight line says little, and A* expands ", cells(r[0]),
                       " cells. Landmarks know the walls: ", cells(r[1]),
                       " cells, for the same path.");
     }},
    {"jps",
     "Jump point search",
     courtyard,
     {{3, 9}, {26, 19}},
     {"", "--algorithm jps"},
     {{{0, "A* opens every neighbor. Jump point search runs on in a straight line until a wall "
           "gives it a reason to turn."}}},
     [](Results r) {
         return concat("A* expands ", cells(r[0]),
                       " cells. Jump point search scans past all but the ", cells(r[1]),
                       " where a path may turn, and its path is as short.");
     }},
    {"hex-distance",
     "H on hexes",
     nullptr,
     {},
     {"--heuristic zero", "--heuristic hex"},
     {{{0, "A hex has six neighbors, and every step costs the same. In the second pane, H counts "
           "the steps across open ground."}}},
     [](Results r) {
         return concat("Both paths cost ", r[1].cost, ". The hex distance needs ", cells(r[1]),
                       " expansions, and no H at all needs ", cells(r[0]), '.');
     },
     "hexes"},
    {"portal",
     "A portal that H overlooks",
     nullptr,
     {},
     {"--heuristic octile", "--heuristic links"},
     {{{0, "A portal behind the start leads almost to the goal. Octile, in the first pane, does "
           "not know of it."}}},
     [](Results r) {
         return concat("Octile overestimates near the portal, so A* walks and pays ", r[0].cost,
                       ". An H that knows the links pays ", r[1].cost, '.');
     },
     "portals"},
    {"navmesh-detour",
     "A navmesh's detour",
     nullptr,
     {},
     {""},
     {{{0, "A navmesh covers the ground with faces. A* goes from center to center, and the unit "
           "pulls that path tight."}}},
     [](Results r) {
         return concat("The cheapest way between centers costs ", formatNumber(r[0].cost, 1),
                       ". But the large face's center is far from where a unit walks, and the way "
                       "through it is shorter.");
     },
     "navmesh"},
}};

} // namespace

std::span<const Lesson> lessons() { return kLessons; }

const Slide& Lesson::slideAt(Step step) const {
    const Slide* last = slides.data();
    for (const Slide& slide : slides)
        if (slide.caption != nullptr && slide.step <= step) last = &slide;
    return *last;
}

Step Lesson::nextSlide(Step step) const {
    for (const Slide& slide : slides)
        if (slide.step > step) return slide.step;
    return kNever;
}

Scene Lesson::make() const {
    Scene scene;
    if (map == nullptr) {
        scene = findBuiltInScene(builtInScene)->make();
        scene.comparisons.clear();
    } else {
        scene.grid = map();
        scene.start = query.start;
        scene.goal = query.goal;
    }
    scene.name = title;
    scene.options = *withSettings(scene.options, *parseFlags(configurations[0]));
    for (const char* flags : std::span(configurations).subspan(1))
        if (flags != nullptr) scene.comparisons.push_back(*parseFlags(flags));
    scene.lesson = this;
    return scene;
}

} // namespace pathscope::detail
