#include "pathscope/trace/detail/recorder_log.hpp"
#include "pathscope/trace/recorder.hpp"
#include "recorders/pathscope_recorder.hpp"
#include "threads/threads.hpp"

#include <filesystem>
#include <fstream>
#include <mutex>
#include <random>
#include <string>

namespace pathscope::test {

namespace {

/// Counts the finished searches in a trace file, and then removes it.
std::size_t takeSearchCount(const std::string& path) {
    std::size_t count = 0;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);)
        count += line.starts_with("{\"path\"") ? 1U : 0U;
    file.close();
    std::filesystem::remove(path);
    return count;
}

} // namespace

TEST_CASE("threads record, change the map and save through one recorder") {
    constexpr std::size_t kSearchesEach = 100;
    constexpr std::size_t kKept = 8;
    const std::string stem = (std::filesystem::temp_directory_path() /
                              concat("pathscope-threads-", std::random_device{}()))
                                 .string();
    const Grid grid = sceneOf("...\n...").grid;
    RecorderSettings settings{kKept};
    SUBCASE("each writing its own searches") {}
    SUBCASE("with summaries") { settings.summary = true; }
    SUBCASE("with a thread that writes") { settings.backgroundThread = true; }
    {
        Recorder recorder(settings);
        recorder.setMap(grid);
        REQUIRE(recorder.streamTo(stem.c_str()));
        runOnThreads([&](std::size_t thread) {
            for (std::size_t i = 1; i <= kSearchesEach; ++i) {
                if (i % 7 == 0) recorder.setMap(grid);
                recorder.setFrame(static_cast<std::int64_t>(i));
                recorder.setCell({2, 1}, i % 2 == 0 ? Terrain::wall() : Terrain{});
                if (i % 30 == 0) {
                    detail::RecorderLog& log = *recorder.log();
                    const std::scoped_lock lock(log.mutex);
                    CHECK(log.searches.size() <= kKept);
                }
                SearchRecording search = recorder.begin({0, 0}, {1, 0}, "walk", "guard");
                search.open({0, 0}, {}, 0, 10);
                search.expand({0, 0});
                search.open({1, 0}, Cell{0, 0}, 10, 0);
                search.path(Path{{0, 0}, {1, 0}});
                if (i % 10 == 0) CHECK(recorder.save(concat(stem, '-', thread).c_str()));
            }
        });
        CHECK(recorder.flush());
        CHECK(recorder.log()->total == kThreadCount * kSearchesEach);
    }
    CHECK(takeSearchCount(stem) == kThreadCount * kSearchesEach);
    for (unsigned thread = 0; thread < kThreadCount; ++thread)
        CHECK(takeSearchCount(concat(stem, '-', thread)) == kKept);
}

TEST_CASE("threads wrap searches and report positions through both C++ recorders") {
    const std::string path = (std::filesystem::temp_directory_path() /
                              concat("pathscope-agents-", std::random_device{}()))
                                 .string();
    const auto play = [](auto& recorder) {
        const auto find = recorder.wrap([](Cell start, Cell goal) { return Path{start, goal}; });
        runOnThreads([&](std::size_t thread) {
            for (int step = 0; step < 100; ++step) {
                recorder.position(thread, Cell{step % 2, 0});
                find.forAgent(thread)(Cell{0, 0}, Cell{1, 0});
                recorder.idle(thread);
            }
        });
    };
    bool writesLater = false;
    SUBCASE("written at once") {}
    SUBCASE("written later") { writesLater = true; }
    {
        Recorder recorder({.backgroundThread = writesLater});
        recorder.setMap(sceneOf("...").grid);
        recorder.log();
        REQUIRE(recorder.streamTo(path.c_str()));
        play(recorder);
    }
    CHECK(takeSearchCount(path) == 100 * kThreadCount);
    {
        PathRecorder recorder(path, writesLater);
        play(recorder);
    }
    CHECK(takeSearchCount(path) == 100 * kThreadCount);
}

} // namespace pathscope::test
