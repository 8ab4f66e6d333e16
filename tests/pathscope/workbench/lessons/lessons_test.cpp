#include "pathscope/workbench/detail/lessons/built_in_scenes.hpp"
#include "pathscope/workbench/detail/lessons/lessons.hpp"
#include "support/random_world.hpp"
#include "support/reference.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("workbench");

namespace {

struct Taught {
    std::vector<SearchResult> runs;
    double shortest = 0;

    explicit Taught(std::string_view name) {
        const Scene scene = valueOf(makeBuiltIn(name));
        shortest = worldShortestCost(scene, scene.start, scene.goal);
        runs.push_back(solve(scene));
        for (const Settings& comparison : scene.comparisons) {
            Scene other = scene;
            other.options = valueOf(withSettings(scene.options, comparison));
            runs.push_back(solve(other));
        }
        CHECK(std::ranges::all_of(runs, &SearchResult::found));
        const std::string caption = scene.lesson->conclusion(runs);
        const std::size_t taught = std::min<std::size_t>(1, runs.size() - 1);
        CHECK((contains(caption, formatCount(runs[taught].expanded)) ||
               contains(caption, formatNumber(runs[taught].cost, 1))));
    }

    bool isShortest(std::size_t run) const { return runs[run].cost == Approx(shortest); }
    bool isLonger(std::size_t run) const { return runs[run].cost > 1.02 * shortest; }
    /// How many times the work of `other` it does.
    double work(std::size_t run, std::size_t other) const {
        return static_cast<double>(runs[run].expanded) / static_cast<double>(runs[other].expanded);
    }
};

} // namespace

TEST_CASE("each lesson shows what its caption claims") {
    CHECK(lessons().size() == 13);
    CHECK(valueOf(makeBuiltIn("1")).name == "Dijkstra, A* and greedy");
    const Taught basics("basics");
    CHECK((basics.isShortest(0) && basics.runs[0].expanded > lessons()[0].slides.back().step));
    const Taught hexes("hex-distance");
    CHECK((hexes.isShortest(0) && hexes.isShortest(1) && hexes.work(0, 1) > 1.5));
    const Taught portal("portal");
    CHECK((portal.isLonger(0) && portal.isShortest(1)));
    CHECK(Taught("navmesh-detour").isShortest(0));
    const Taught three("three-searches");
    CHECK((three.isShortest(0) && three.isShortest(1) && three.isLonger(2) &&
           three.work(0, 1) > 2 && three.work(1, 2) > 2));
    const Taught trap("concave-trap");
    CHECK((trap.isShortest(0) && trap.runs[1].expanded + 1 == trap.runs[1].path.size() &&
           trap.work(0, 1) > 5));
    const Taught ties("ties");
    CHECK((ties.isShortest(0) && ties.isShortest(1) && ties.work(0, 1) > 5));
    const Taught manhattan("manhattan");
    CHECK((manhattan.isLonger(0) && manhattan.isShortest(1)));
    const Taught units("wrong-units");
    CHECK((units.work(0, 1) > 2 && units.isShortest(1) && units.isLonger(2)));
    const Taught weight("weight");
    CHECK((weight.isShortest(0) && weight.work(0, 1) > 2 && weight.work(1, 2) > 1 &&
           !weight.isShortest(1) && weight.runs[2].cost > weight.runs[1].cost));
    const Taught roads("roads");
    CHECK((roads.isLonger(0) && roads.isShortest(1) && roads.work(1, 0) > 2));
    const Taught maze("landmarks");
    CHECK((maze.runs[0].path == maze.runs[1].path && maze.isShortest(1) && maze.work(0, 1) > 2));
    const Taught jumps("jps");
    CHECK((jumps.isShortest(1) && jumps.work(0, 1) > 10));
}

TEST_CASE("each world has a scene that shows what its help claims") {
    const auto costsOf = [](std::string_view name) {
        Scene scene = valueOf(makeBuiltIn(name));
        std::vector<double> costs{worldShortestCost(scene, scene.start, scene.goal),
                                  solve(scene).cost};
        for (const Settings& comparison : scene.comparisons) {
            scene.options = valueOf(withSettings(scene.options, comparison));
            costs.push_back(solve(scene).cost);
        }
        return costs;
    };
    for (const char* name : {"hexes", "ledges", "waypoints"})
        CHECK(costsOf(name)[1] == Approx(costsOf(name)[0]));
    CHECK(costsOf("turns") == std::vector<double>{280, 280, 310});
    const std::vector<double> portals = costsOf("portals");
    CHECK((portals[1] > portals[0] && portals[2] == portals[0]));
}

TEST_SUITE_END();

} // namespace pathscope::test
