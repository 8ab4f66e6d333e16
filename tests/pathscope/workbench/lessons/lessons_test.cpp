// Every caption of every lesson, held against the searches at its step.

#include "pathscope/search/detail/heuristics/landmarks.hpp"
#include "played_lesson.hpp"

#include <map>

namespace pathscope::test {

TEST_SUITE_BEGIN("workbench");

namespace {

void checkBasics(PlayedLesson& l) {
    const Cell start = l.scene().start;
    const Cell behind{0, 2};
    l.says("A straight move costs", {l.straight(), l.diagonal()}, {});
    l.says("opens its neighbors", {l.cell(0, {2, 2}).g, l.cell(0, {2, 1}).g},
           {l.isClosed(0, start), l.trace(0).openCount(1) == 8});
    l.says("never too high", {}, {!l.overestimates(0), l.cell(0, start).h == 4 * l.straight()});
    l.says("least F", {}, {l.tookLeast(0, &CellInfo::f), l.holdsForClosed(0, [&](Cell at) {
                               return l.cell(0, at).f == l.cell(0, at).g + l.cell(0, at).h;
                           })});
    l.says("the cell behind S", {l.trace(0).fTaken(1), l.trace(0).fTaken(l.step())},
           {l.trace(0).takenAt(l.step()) == behind});
    l.says("its lowest G", {}, {l.holdsForClosed(0, [&](Cell at) {
               return l.cell(0, at).g ==
                          Approx(worldPathCost(l.scene(), l.trace(0).pathTo(at, l.step()))) &&
                      l.cell(0, at).g == Approx(worldShortestCost(l.scene(), start, at));
           })});
    const double cost = l.cost(0);
    const double work = l.work(0);
    l.says("the cheapest path", {cost, work}, {l.isCheapest(0)});
    l.says("to Zero", {}, {l.options(0).heuristic == Heuristic::Zero});
    l.says("for the same cost", {l.work(0), work},
           {l.cost(0) == cost, l.tookLeast(0, &CellInfo::g)});
}

/// Whether the goal lies straight below the start, in plain sight.
bool hasGoalBelow(const PlayedLesson& l) {
    const Scene& scene = l.scene();
    return scene.goal.x == scene.start.x && scene.goal.y > scene.start.y &&
           l.truth(0).shortestCost == (scene.goal.y - scene.start.y) * l.straight();
}

void checkThreeSearches(PlayedLesson& l) {
    l.says("Dijkstra picks the least G", {}, {l.options(0).algorithm == Algorithm::Dijkstra});
    l.says("in every direction", {},
           {l.tookLeast(0, &CellInfo::g), l.tookLeast(1, &CellInfo::f),
            l.tookLeast(2, &CellInfo::h),
            PlayedLesson::holdsIn(CellRect::spanning({1, 7}, {5, 11}),
                                  [&](Cell at) { return l.isClosed(0, at); })});
    l.says("Greedy search is done", {l.work(2), l.cost(2)}, {l.endsNow(2), !l.hasEnded(1)});
    l.says("It is not", {l.cost(1), l.work(1)},
           {l.endsNow(1), l.cost(1) < l.cost(2), !l.hasEnded(0)});
    l.says("as cheap as", {l.work(0), 100 * (l.cost(2) / l.cost(0) - 1)},
           {l.isCheapest(0), l.isCheapest(1), l.work(2) < l.work(1)});
    l.says("straight below S", {}, {hasGoalBelow(l)});
    l.says("both walk straight there", {l.work(1), l.work(0)},
           {l.guessesRight(1, l.scene().start), l.work(1) == l.work(2), l.expandsOnlyItsPath(1),
            l.isCheapest(2)});
}

void checkConcaveTrap(PlayedLesson& l) {
    const CellRect cup = CellRect::spanning({11, 6}, {21, 21});
    l.says("Perfect is the true cost", {},
           {l.guessesRight(1, l.scene().start), !l.guessesRight(0, l.scene().start)});
    l.says("all on its path", {l.work(1)},
           {l.endsNow(1), l.expandsOnlyItsPath(1), cup.contains(l.trace(0).takenAt(l.step()))});
    l.says("has tried them all", {},
           {PlayedLesson::holdsIn(
                cup, [&](Cell at) { return l.isClosed(0, at) && !l.guessesRight(0, at); }),
            l.holdsForClosed(0, [](Cell at) { return at.x <= 22; }), !l.overestimates(0)});
    l.says("is a trap", {l.work(0), l.work(1), l.cost(0)}, {l.cost(0) == l.cost(1)});
    l.says("into the cup", {}, {cup.contains(l.scene().goal)});
    l.says("octile is the true cost", {l.work(0)},
           {l.guessesRight(0, l.scene().start), l.work(0) == l.work(1)});
}

void checkTies(PlayedLesson& l) {
    l.says("A tie is when", {}, {});
    const double f = l.trace(0).fTaken(1);
    l.says("takes the oldest", {f},
           {optionValue(l.options(0), "ties") == "oldest",
            optionValue(l.options(1), "ties") == "high-g",
            l.holdsForClosed(0, [&](Cell at) { return l.cell(0, at).f == f; }),
            l.holdsForClosed(1, [&](Cell at) { return l.cell(1, at).f == f; })});
    l.says("follows one path", {l.work(1)}, {l.endsNow(1), l.expandsOnlyItsPath(1)});
    // A cell that lies on any cheapest path would be open with this F, or lead to one that is.
    l.says("tries them all", {l.cost(0), l.work(0)},
           {l.isCheapest(0), l.isCheapest(1), l.holdsEverywhere([&](Cell at) {
                return l.cell(0, at).state != CellState::Open || l.cell(0, at).f > f;
            })});
    l.says("the same row", {}, {l.scene().goal.y == l.scene().start.y});
    l.says("no tie to break", {l.work(0)}, {l.expandsOnlyItsPath(0), l.path(0) == l.path(1)});
}

void checkManhattan(PlayedLesson& l) {
    const Cell corner = l.scene().goal + Cell{1, 1};
    l.says("only straight moves", {l.straight(), l.truth(1).estimateAt(corner)}, {});
    l.says("it overestimates", {l.truth(0).estimateAt(corner)}, {l.overestimates(0)});
    l.says("done first", {l.cost(0)}, {l.endsNow(0), !l.hasEnded(1)});
    l.says("never overestimates", {l.cost(1)},
           {!l.overestimates(1), l.isCheapest(1), !l.isCheapest(0)});
    l.says("a diagonal move cost", {l.diagonal()}, {});
    l.says(
        "saves nothing", {l.cost(0)},
        {l.diagonal() == 2 * l.straight(), !l.overestimates(0), l.isCheapest(0), l.isCheapest(1)});
}

void checkWrongUnits(PlayedLesson& l) {
    const auto perCell = [&](std::size_t pane) {
        return l.truth(pane).estimateAt(l.scene().goal + Cell{1, 0});
    };
    l.says("the same units", {perCell(1), perCell(2)},
           {perCell(0) == Approx(1), perCell(1) == l.straight()});
    l.says("times too large", {perCell(2) / perCell(1), l.work(2), l.cost(2)},
           {l.endsNow(2), !l.isCheapest(2)});
    l.says("finds the cheapest", {l.cost(1), l.work(1)}, {l.endsNow(1), l.isCheapest(1)});
    const double work = l.work(0);
    l.says("times too small", {perCell(1) / perCell(0), work},
           {l.isCheapest(0), work > 2 * l.work(1)});
    l.says("by the cost of a move", {l.options(0).weight}, {perCell(0) == l.straight()});
    l.says("for the same cost", {l.work(0), work}, {l.isCheapest(0)});
}

void checkWeight(PlayedLesson& l) {
    const auto weight = [&](std::size_t pane) { return l.options(pane).weight; };
    l.says("multiplies it", {},
           {l.cell(2, l.scene().start).h == weight(2) * l.cell(0, l.scene().start).h});
    l.says("only", {weight(2), l.work(2), l.cost(2)}, {l.endsNow(2)});
    l.says("the weight times the cheapest", {weight(1), l.work(1), l.cost(1)},
           {l.endsNow(1), l.cost(1) <= weight(1) * *l.truth(1).shortestCost});
    l.says("of the work",
           {weight(0), l.work(0), l.cost(0), weight(1), 100 * (1 - l.work(1) / l.work(0)),
            100 * (l.cost(1) / l.cost(0) - 1)},
           {l.isCheapest(0)});
    l.says("the second search", {weight(1)}, {});
    l.says("still the cheapest", {weight(1), l.work(1), l.work(0)},
           {l.isCheapest(1), l.overestimates(1)});
}

void checkRoads(PlayedLesson& l) {
    const auto isGrass = [&](Cell at) { return l.isPlain(at); };
    const double road = worldPathCost(l.scene(), {{6, 7}, {7, 7}}) / l.straight();
    l.says("of one on the grass", {road},
           {l.options(0).weight == 1, l.options(1).weight == Approx(road)});
    l.says("never tries the road", {l.work(0), l.cost(0)},
           {l.endsNow(0), l.holdsForClosed(0, isGrass)});
    l.says("has found the road", {}, {!l.overestimates(1), !l.holdsForClosed(1, isGrass)});
    l.says("By the road", {l.cost(1), l.work(1)}, {l.isCheapest(1), !l.staysOnPlainGround(1)});
    l.says("close to S", {}, {*l.truth(0).shortestCost < 10 * l.straight()});
    l.says("stay on the grass", {l.cost(0), l.work(1), l.work(0)},
           {l.staysOnPlainGround(0), l.staysOnPlainGround(1), l.cost(0) == l.cost(1)});
}

void checkLandmarks(PlayedLesson& l) {
    const Cell start = l.scene().start;
    const auto count = [&] {
        return static_cast<double>(l.truth(1).map->landmarks->cellsAround(start).size());
    };
    l.says("it says little", {}, {l.cell(0, start).h < *l.truth(0).shortestCost / 2});
    l.says("If one is", {500, 200, 500 - 200}, {!l.overestimates(1)});
    const double withSix = l.work(1);
    const double six = count();
    l.says("all on its path", {six, withSix}, {l.endsNow(1), l.expandsOnlyItsPath(1)});
    l.says("the same path", {l.work(0)}, {l.path(0) == l.path(1), !l.expandsOnlyItsPath(0)});
    l.says("the second search", {count()}, {});
    l.says("did the most", {count(), l.work(1), withSix, six, l.work(0)},
           {l.work(0) - l.work(1) > l.work(1) - withSix});
}

void checkJumpPoints(PlayedLesson& l) {
    l.says("scans on", {}, {l.options(1).algorithm == Algorithm::JumpPoints});
    // A cell is also a jump point if a straight scan from it comes to such a corner.
    const auto isAtCorner = [&](Cell at) {
        const auto isWall = [&](Cell near) {
            return l.scene().grid.contains(near) && !l.scene().grid.isFree(near);
        };
        return std::ranges::count_if(std::array{at + Cell{1, 1}, at + Cell{1, -1}, at + Cell{-1, 1},
                                                at + Cell{-1, -1}},
                                     isWall) == 1;
    };
    l.says("the corner of a wall", {}, {l.holdsForClosed(1, [&](Cell at) {
               return at == l.scene().start || !l.holdsEverywhere([&](Cell other) {
                   return (other.x != at.x && other.y != at.y) || !isAtCorner(other);
               });
           })});
    l.says("is done", {l.work(1), l.cost(1)}, {l.endsNow(1)});
    l.says("costs the same", {l.work(0)}, {l.cost(0) == l.cost(1), l.holdsEverywhere([&](Cell at) {
                                               return l.isPlain(at) || !l.scene().grid.isFree(at);
                                           })});
    l.says("straight below S", {}, {hasGoalBelow(l)});
    l.says("cell by cell", {l.work(0), l.work(1)}, {l.expandsOnlyItsPath(0)});
}

void checkHexes(PlayedLesson& l) {
    const auto move = [&](Cell from) {
        return worldPathCost(l.scene(), {from, from + Cell{1, 0}});
    };
    double neighbors = 0;
    CellRect::spanning({0, 8}, {2, 10}).forEach([&](Cell at) {
        if (at != l.scene().start &&
            worldPathCost(l.scene(), {l.scene().start, at}) == l.straight())
            ++neighbors;
    });
    const std::array costs{move({0, 0}), move({0, 3}), move({1, 3})};
    l.says("the brown ground", {neighbors, costs[0], costs[1], costs[2]}, {});
    l.says("never too high", {}, {!l.overestimates(1)});
    l.says("keeps off the brown", {l.work(1), l.cost(1)}, {l.endsNow(1), l.staysOnPlainGround(1)});
    const double share = l.work(1) / l.work(0);
    l.says("as cheap", {l.work(0)},
           {l.cost(0) == l.cost(1), l.options(0).heuristic == Heuristic::Zero});
    l.says("the brown ground above S", {},
           {!l.isPlain(l.scene().goal), l.scene().goal.y < l.scene().start.y});
    l.says("helps less", {l.work(1), l.work(0)}, {l.work(1) / l.work(0) > share});
}

void checkPortal(PlayedLesson& l) {
    const Cell near{1, 7};
    const Cell far{18, 1};
    const Cell start = l.scene().start;
    const auto takesPortal = [&](std::size_t pane) {
        return std::ranges::count(l.path(pane), near) > 0;
    };
    l.says("from behind S", {worldPathCost(l.scene(), {near, far})}, {near.x < start.x});
    l.says("leads away", {},
           {l.trace(0).takenAt(l.step()).x > start.x, l.trace(1).takenAt(l.step()).x < start.x});
    l.says("through the portal", {l.cost(1)}, {l.endsNow(1), takesPortal(1)});
    l.says("never tried", {l.cost(0)},
           {!l.isClosed(0, near), l.truth(0).estimateAt(near) > *l.truth(0).remainingFrom(near)});
    l.says("this side of the wall", {}, {l.scene().goal.x < 9});
    l.says("both searches walk", {l.cost(0)},
           {!takesPortal(0), !takesPortal(1), l.isCheapest(0), l.isCheapest(1)});
}

void checkNavmesh(PlayedLesson& l) {
    const Cell large = Graph::cellOf(2);
    l.says("covers the ground", {}, {l.truth(0).mesh.has_value()});
    l.says("two ways", {l.cell(0, large).f}, {l.trace(0).openCount(1) == 2});
    l.says("leaves the large face waiting", {}, {l.cell(0, large).state == CellState::Open});
    const MeshPaths paths = *l.truth(0).mesh;
    const Path path = l.path(0);
    l.says("Pulled tight", {l.cost(0), paths.pulled.length, paths.shorter->length},
           {l.isCheapest(0), !l.isClosed(0, large)});
    l.says("to Zero", {}, {l.options(0).heuristic == Heuristic::Zero});
    l.says("tries the large face too", {l.cost(0)}, {l.isClosed(0, large), l.path(0) == path});
}

} // namespace

TEST_CASE("every caption is true at its step") {
    const std::map<std::string_view, void (*)(PlayedLesson&)> checks = {
        {"basics", checkBasics},
        {"three-searches", checkThreeSearches},
        {"concave-trap", checkConcaveTrap},
        {"ties", checkTies},
        {"manhattan", checkManhattan},
        {"wrong-units", checkWrongUnits},
        {"weight", checkWeight},
        {"roads", checkRoads},
        {"landmarks", checkLandmarks},
        {"jps", checkJumpPoints},
        {"hex-distance", checkHexes},
        {"portal", checkPortal},
        {"navmesh-detour", checkNavmesh}};
    for (const Lesson& lesson : lessons()) {
        INFO(std::string(lesson.name));
        REQUIRE_MESSAGE(checks.contains(lesson.name), "this lesson has no checks");
        PlayedLesson played(lesson);
        checks.at(lesson.name)(played);
        CHECK_MESSAGE(played.isOver(), "a caption has no check");
    }
}

TEST_CASE("a lesson explains each term in the caption that first uses it") {
    const std::vector<std::pair<std::string_view, std::vector<std::string_view>>> terms = {
        {"G", {"the cost so far"}},
        {"H", {"a guess at"}},
        {"F", {"G plus H", "plus a guess"}},
        {"expan", {"expands (turns blue)", "which opens its neighbors"}},
        {"overestimat", {"more than the true cost"}},
        {"Octile", {"the usual guess", "diagonal moves"}},
        {"landmark", {"is a cell whose"}},
        {"parent", {"the neighbor that"}}};
    for (const Lesson& lesson : lessons()) {
        const Scene scene = lesson.make();
        std::vector<std::string> texts;
        for (const Caption& caption : captionsOf(scene)) texts.emplace_back(caption.text);
        CHECK(texts.size() >= 4);
        for (const Caption& caption : lesson.experiment.captions) texts.emplace_back(caption.text);
        for (const auto& entry : terms) {
            const auto isTerm = [&](std::string_view word) {
                return entry.first.size() == 1 ? word == entry.first
                                               : word.starts_with(entry.first);
            };
            const auto first = std::ranges::find_if(texts, [&](const std::string& text) {
                return std::ranges::any_of(split(text, " ,.:"), isTerm);
            });
            if (first == texts.end()) continue;
            CHECK_MESSAGE(
                std::ranges::any_of(
                    entry.second, [&](std::string_view words) { return contains(*first, words); }),
                std::string(entry.first), " in: ", *first);
        }
    }
}

TEST_SUITE_END();

} // namespace pathscope::test
