#include "pathscope/trace/recorder.hpp"
#include "pathscope/workbench/detail/session/game_searches.hpp"
#include "recorders/pathscope_recorder.hpp"
#include "support/program.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <limits>
#include <memory>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <variant>
#include <vector>

namespace pathscope::test {

TEST_SUITE_BEGIN("trace");

namespace {

struct Pixel {
    float x = 0;
    float y = 0;
};
using Pixels = std::vector<Pixel>;

/// The two C++ recorders, each on a map of 4x2 cells of 10 pixels.
struct WithLibrary {
    explicit WithLibrary(const std::string& file) {
        recorder.setMap(sceneOf("....\n....").grid);
        recorder.setCellSize(10, 10);
        REQUIRE(recorder.streamTo(file.c_str()));
    }
    void shut(int x, int y) { recorder.setCell({x, y}, Terrain::wall()); }
    static constexpr double kPixelsInUnit = 10;
    Recorder recorder;
};
struct WithHeader {
    explicit WithHeader(const std::string& file) : recorder(file) {
        recorder.setMap(4, 2, [](int, int) { return 1; }, 10);
    }
    void shut(int x, int y) { recorder.edit(x, y, 0); }
    static constexpr double kPixelsInUnit = 1;
    PathRecorder recorder;
};

std::vector<Json> linesWithKey(const ScratchFolder& folder, const char* key) {
    std::vector<Json> lines;
    std::istringstream text(folder.read("game.jsonl"));
    for (std::string line; std::getline(text, line);)
        if (const Json object = Json::parse(line); object.contains(key)) lines.push_back(object);
    return lines;
}

} // namespace

TEST_CASE_TEMPLATE("a wrapped function keeps its result and its exceptions", Game, WithLibrary,
                   WithHeader) {
    const ScratchFolder folder;
    Game game(folder.path("game.jsonl"));
    const Pixel start{5, 5};
    const Pixel goal{15, 15};
    auto byValue = game.recorder.wrap([](Pixel from, Pixel to) { return Pixels{from, to}; });
    CHECK(byValue.forAgent("a \"b\"")(start, goal).size() == 2);
    Pixels kept{start, goal};
    auto byReference = game.recorder.wrap([&](Pixel, Pixel) -> Pixels& { return kept; });
    CHECK(&byReference.forAgent(7)(start, goal) == &kept);
    auto byPointer =
        game.recorder.wrap([&](Pixel, Pixel) { return std::make_unique<Pixels>(kept); });
    CHECK(byPointer(start, goal)->size() == 2);
    auto byArgument = game.recorder.wrap([&](Pixel, Pixel, bool finds, Pixels& path) {
        path = kept;
        return finds;
    });
    Pixels filled;
    CHECK(byArgument(start, goal, true, filled));
    CHECK(!byArgument(start, goal, false, filled));
    auto failing = game.recorder.wrap([](auto, auto) { return std::optional<Pixels>(); });
    CHECK(!failing(std::pair(5, 5), std::array{15, 15}));
    auto throwing = game.recorder.wrap([](Pixel, Pixel) -> Pixels { throw std::range_error("x"); });
    CHECK_THROWS_AS(throwing(start, goal), std::range_error);
    REQUIRE(game.recorder.flush());

    const auto headers = linesWithKey(folder, "start");
    REQUIRE(headers.size() == 7);
    CHECK(headers[0]["agent"] == "a \"b\"");
    CHECK(headers[1]["agent"] == "7");
    CHECK(!headers[2].contains("agent"));
    CHECK(headers[5]["goal"] == headers[0]["goal"]);
    std::vector<std::size_t> lengths;
    for (const Json& line : linesWithKey(folder, "seconds")) lengths.push_back(line["path"].size());
    CHECK(lengths == std::vector<std::size_t>{2, 2, 2, 2, 0, 0});
    CHECK(linesWithKey(folder, "expanded").empty());
}

TEST_CASE_TEMPLATE("positions are written for a move, the end of a pause, and once in 60 frames",
                   Game, WithLibrary, WithHeader) {
    const ScratchFolder folder;
    Game game(folder.path("game.jsonl"));
    for (int frame = 0; frame < 106; ++frame) {
        // The frames are counted from the positions.
        game.recorder.position("cart",
                               Pixel{5 + 0.8F * static_cast<float>(std::max(0, frame - 99)), 5});
        game.recorder.position("lost", Pixel{std::numeric_limits<float>::quiet_NaN(), 5});
        if (frame >= 70) game.shut(3, 1);
        if (frame >= 104) game.recorder.idle("cart");
    }
    REQUIRE(game.recorder.flush());

    std::vector<int> frames;
    const auto positions = linesWithKey(folder, "at");
    frames.reserve(positions.size());
    for (const Json& line : positions) frames.push_back(line["frame"].get<int>());
    REQUIRE(frames == std::vector{0, 60, 99, 102, 105});
    CHECK(positions[3]["at"][0].get<double>() * Game::kPixelsInUnit == doctest::Approx(7.4));
    CHECK(linesWithKey(folder, "map").size() == 1);
    CHECK(Json(linesWithKey(folder, "edits")).dump() == R"([{"frame":70,"edits":[[3,1,0]]}])");
    CHECK(linesWithKey(folder, "idle").size() == 1);
}

TEST_CASE("a wrapped function may return no steps from a cell to itself") {
    Recorder recorder;
    recorder.setMap(sceneOf("..").grid);
    const auto find = recorder.wrap([](Cell, Cell) { return Path(); });
    find(Cell{0, 0}, Cell{0, 0});
    find(Cell{0, 0}, Cell{1, 0});
    CHECK(recorder.log()->searches.at(0)->claimsPath());
    CHECK(recorder.log()->searches.at(1)->deniesPath());
}

TEST_CASE("the position filter forgets agents that are gone") {
    path_recording::PositionFilter filter;
    int towerLines = 0;
    for (int frame = 0; frame < 6000; ++frame) {
        filter.add("tower", {frame, {}}, 0.2, [&](const auto&) { ++towerLines; });
        filter.add(std::to_string(frame), {frame, {}}, 0.2, [](const auto&) {});
    }
    CHECK(towerLines == 100);
    CHECK(filter.agentCount() < 200);
}

TEST_CASE("the overlay gets reports in order with the searches, and only so many") {
    Recorder recorder;
    recorder.setMap(sceneOf("....\n....").grid);
    GameSearches source(recorder.log());
    Progress progress;
    recorder.position("cart", Cell{0, 0});
    recorder.begin({0, 0}, {1, 0}, {}, "cart").path(Path{{0, 0}, {1, 0}});
    recorder.idle("cart");
    recorder.setCell({3, 1}, Terrain::wall());
    recorder.flush();
    REQUIRE(source.hasNews());
    SearchBatch batch = source.read(progress);
    CHECK(!source.hasNews());
    REQUIRE(batch.events.size() == 4);
    CHECK(std::get<AgentPosition>(batch.events[1].what).at == GraphPoint{0.5, 0.5});
    CHECK(batch.events[1].searchesBefore == 0);
    CHECK(batch.events[2].searchesBefore == 1);
    CHECK(std::get<MapChange>(batch.events[3].what).pendingEdits.edits == 1);

    for (std::size_t step = 0; step < RecorderLog::kMostEvents; ++step)
        recorder.position("runner", Cell{static_cast<int>(step % 2), 0});
    recorder.flush();
    batch = source.read(progress);
    CHECK(batch.restartsAt == 0);
    CHECK(batch.ended.size() == 1);
    CHECK(batch.events.size() < RecorderLog::kMostEvents);
    // Without these the cart would look stuck, on the wrong map.
    CHECK(std::holds_alternative<AgentIdle>(batch.events[0].what));
    CHECK(std::get<MapChange>(batch.events[1].what).pendingEdits.edits == 1);
}

TEST_CASE("answerCheck hands over each map and query") {
    const ScratchFolder folder;
    const std::string questions = folder.write(
        "in", R"({"pathscope_trace": 3, "map": [".2#", "..."], "start": [0, 1], "goal": [12, 0]})"
              "\nnoise\n");
    std::FILE* in = std::fopen(questions.c_str(), "r");
    std::FILE* out = std::fopen(folder.path("out").c_str(), "w");
    answerCheck(
        [](const CheckMap& map, PathCell start, PathCell goal) {
            CHECK(map == CheckMap{{1, 2, 0}, {1, 1, 1}});
            return std::vector{start, goal};
        },
        in, out);
    CHECK(folder.read("out") == "\n{\"path\":[[0,1],[12,0]]}\n");
    CHECK(std::fclose(in) + std::fclose(out) == 0);
}

TEST_SUITE_END();

} // namespace pathscope::test
