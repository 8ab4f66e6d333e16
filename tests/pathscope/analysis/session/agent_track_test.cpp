#include "pathscope/analysis/detail/session/agent_track.hpp"
#include "support/random_scene.hpp"
#include <doctest/doctest.h>

namespace pathscope::test {

TEST_SUITE_BEGIN("analysis");

TEST_CASE("a track gives back where the agent was in any frame, to within half a cell") {
    forEachSeed(20, [](Dice& dice) {
        const double cell = dice.below(2) == 0 ? 1 : 40;
        AgentTrack track;
        std::vector<FlatPoint> truth{{-3 * cell, 1e4 * cell}};
        FlatPoint speed;
        for (std::int64_t frame = 0; frame < 3000; ++frame) {
            REQUIRE(track.add({frame, truth.back()}, cell));
            const auto part = [&] { return cell * (dice.below(201) - 100) / 400; };
            if (dice.below(50) == 0)
                speed = dice.below(3) == 0 ? FlatPoint{} : FlatPoint{part(), part()};
            truth.push_back(truth.back() + speed * (dice.below(500) == 0 ? 900 : 1));
        }
        CHECK_FALSE(track.add({5, {}}, cell));
        for (std::int64_t frame = 0; frame < 3000; frame += 7) {
            const std::vector<TrackPoint> near = track.around(frame, frame);
            REQUIRE(near.size() <= 2);
            REQUIRE((near.front().frame <= frame && frame <= near.back().frame));
            REQUIRE((near.front().at - truth[static_cast<std::size_t>(frame)]).length() <=
                    cell / 2);
        }
        for (const TrackPoint& point : track.around(0, 3000))
            REQUIRE((point.at - truth[static_cast<std::size_t>(point.frame)]).length() <=
                    cell / 64);
    });
}

TEST_SUITE_END();

} // namespace pathscope::test
