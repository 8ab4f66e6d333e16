// This program is built twice, with and without PATHSCOPE_RECORDER_OFF. It writes its trace to the
// file that its argument names.

#include "expect.hpp"

#include <pathscope/trace/recorder.hpp>

#include <filesystem>
#include <optional>
#include <utility>

namespace {

using namespace pathscope;

#ifdef PATHSCOPE_RECORDER_OFF
constexpr bool kRecords = false;
#else
constexpr bool kRecords = true;
#endif

void recordSearches(Recorder& recorder) {
    const Grid grid =
        *Grid::fromTerrain(3, 2, {{}, *Terrain::withCost(2.5), Terrain::wall(), {}, {}, {}});
    recorder.setMap(grid);
    SearchRecording begun = recorder.begin({0, 0}, {1, 1}, "guard \"one\"");
    // NOLINTNEXTLINE(performance-move-const-arg): the move is needed unless the recorder is off
    SearchRecording found(std::move(begun));
    found.open({0, 0}, {}, 0, 14);
    found.expand({0, 0});
    found.open({1, 0}, Cell{0, 0}, 25, 10);
    found.open({0, 1}, Cell{0, 0}, 10, 10);
    found.open({1, 1}, Cell{0, 0}, 14, 0);
    found.path(Path{{0, 0}, {1, 1}});

    SearchOptions rules;
    rules.movement = {Moves::Four, CornerCutting::OneWall, 1, 1.5};
    rules.origin = Origin::BottomLeft;
    rules.offset = {-4, 7};
    rules.algorithm = Algorithm::Greedy;
    rules.agentSize = 2;
    rules.weight = 1.5;
    rules.stop = StopRule::Opened;
    recorder.setMap(grid, rules);
    SearchRecording gaveUp = recorder.begin({-4, 8}, {-3, 8});
    gaveUp.open({-4, 8}, std::nullopt, 0, 1.5, 7);
    gaveUp.path({}, "budget-spent");

    SearchRecording cutOff = recorder.begin({-4, 8}, {-3, 8}, "cut off");
    cutOff.open({-4, 8}, std::nullopt, 0, 1.5);
}

} // namespace

int main(int argc, char** argv) {
    EXPECT(argc == 2);
    const char* path = argv[1];
    const auto takeFile = [path] {
        const bool hasContent = std::filesystem::exists(path) && !std::filesystem::is_empty(path);
        std::filesystem::remove(path);
        return hasContent;
    };
    takeFile();
    {
        Recorder streaming(1);
        EXPECT(streaming.streamTo(path) == kRecords);
        recordSearches(streaming);
    }
    EXPECT(takeFile() == kRecords);

    Recorder recorder;
    recordSearches(recorder);
    EXPECT(std::as_const(recorder).save(path) == kRecords);
    EXPECT(std::filesystem::exists(path) == kRecords);
}
