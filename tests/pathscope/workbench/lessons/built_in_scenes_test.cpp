#include "pathscope/workbench/detail/lessons/built_in_scenes.hpp"
#include "support/random_world.hpp"
#include "support/testing.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("workbench");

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
