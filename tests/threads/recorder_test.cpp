#include "pathscope/trace/recorder.hpp"
#include "threads/threads.hpp"

#include <filesystem>
#include <fstream>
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
    {
        Recorder recorder(kKept);
        recorder.setMap(grid);
        REQUIRE(recorder.streamTo(stem.c_str()));
        runOnThreads([&](std::size_t thread) {
            for (std::size_t i = 1; i <= kSearchesEach; ++i) {
                if (i % 7 == 0) recorder.setMap(grid);
                SearchRecording search = recorder.begin({0, 0}, {1, 0});
                search.open({0, 0}, {}, 0, 10);
                search.expand({0, 0});
                search.open({1, 0}, Cell{0, 0}, 10, 0);
                search.path(Path{{0, 0}, {1, 0}});
                if (i % 10 == 0) CHECK(recorder.save(concat(stem, '-', thread).c_str()));
            }
        });
    }
    CHECK(takeSearchCount(stem) == kThreadCount * kSearchesEach);
    for (unsigned thread = 0; thread < kThreadCount; ++thread)
        CHECK(takeSearchCount(concat(stem, '-', thread)) == kKept);
}

} // namespace pathscope::test
