#include "app/formats/traces/trace_reader.hpp"
#include "pathscope/trace/recorder.hpp"
#include "support/program.hpp"

#include <thread>

namespace pathscope::test {

TEST_SUITE_BEGIN("trace");

TEST_CASE("a recorder keeps the last searches of many threads whole, and streams them all") {
    const ScratchFolder folder;
    Recorder recorder(5);
    recorder.setMap(sceneOf("...\n...").grid);
    REQUIRE(recorder.streamTo(folder.path("all.jsonl").c_str()));
    const auto work = [&] {
        for (int i = 0; i < 50; ++i) {
            SearchRecording search = recorder.begin({0, 0}, {1, 0}, "a \"name\"\n");
            search.open({0, 0}, {}, 0, std::numeric_limits<double>::infinity());
            search.expand({0, 0});
            if (i > 0) search.path(std::array<Cell, 2>{{{0, 0}, {1, 0}}});
        }
    };
    std::array threads = {std::thread(work), std::thread(work), std::thread(work)};
    for (std::thread& thread : threads) thread.join();
    REQUIRE(recorder.save(folder.path("last.jsonl").c_str()));

    CHECK(valueOf(app::readTrace(folder.read("last.jsonl"))).searches().size() == 5);
    const auto all = valueOf(app::readTrace(folder.read("all.jsonl"))).searches();
    CHECK(std::ranges::count_if(all, &RecordedSearch::hasEnded) == 147);
    CHECK(std::ranges::count_if(all, [](const auto& search) {
              return search->events.size() == 2 && search->name == "a \"name\"\n";
          }) == 150);
    CHECK(!recorder.save(folder.path("no/such/folder").c_str()));
}

TEST_CASE("a recorder that is switched off compiles to nothing") {
    const ScratchFolder folder;
    const std::string include = "#include <pathscope/trace/recorder.hpp>\n";
    folder.write("with.cpp", include + R"(int find(int x) {
        pathscope::Recorder recorder;
        auto search = recorder.begin({x, 0}, {1, 1}, "name");
        search.open({x, 0}, {}, 0, 1.5);
        search.expand({x, 0});
        search.path({});
        return x + 1; })");
    folder.write("without.cpp", include + "int find(int x) { return x + 1; }");
    const auto assembly = [&](const char* file) {
        return folder
            .run(concat("c++ -std=c++20 -O2 -S -o - -DPATHSCOPE_RECORDER_OFF -I ",
                        shellWord(sourceFile("src")), " -x c++ - <", file, " | grep -v '^\\.L'"))
            .out;
    };
    CHECK_CONTAINS(assembly("without.cpp"), "find");
    CHECK(assembly("with.cpp") == assembly("without.cpp"));
}

TEST_SUITE_END();

} // namespace pathscope::test
