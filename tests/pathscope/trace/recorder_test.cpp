#include "app/formats/traces/trace_reader.hpp"
#include "pathscope/trace/detail/recorder_log.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"
#include "pathscope/trace/recorder.hpp"
#include "support/program.hpp"

#include "pathscope/trace/detail/edited_maps.hpp"
#include <cmath>
#include <deque>
#include <random>
#include <sstream>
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

TEST_CASE("each search has the map as it was when it began, which is written once") {
    const ScratchFolder folder;
    RecorderSettings settings{200};
    SUBCASE("written by the game") {}
    SUBCASE("written in the background") { settings.backgroundThread = true; }
    Recorder recorder(settings);
    Grid grid = sceneOf("....\n.#..\n....").grid;
    const Coordinates numbering{Origin::BottomLeft, 3, {-5, 7}};
    recorder.setMapWithoutRules(grid, numbering.origin, numbering.offset);
    REQUIRE(recorder.streamTo(folder.path("all.jsonl").c_str()));

    std::mt19937 random(1);
    const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
    std::deque<Grid> maps;
    const auto editAndBegin = [&] {
        for (int edits = below(4); edits > 0; --edits) {
            const Cell cell{below(5), below(3)};
            const Terrain terrain = *Terrain::withCost(0.5 * below(4));
            grid.set(cell, terrain);
            recorder.setCell(numbering.toUser(cell), terrain);
        }
        recorder.setFrame(std::ssize(maps));
        maps.push_back(grid);
        return recorder.begin({-5, 7}, {-4, 7}, "walk", concat("unit ", maps.size() - 1));
    };
    for (int pair = 0; pair < 50; ++pair) {
        // The later search ends first, so what is kept has to take edits back.
        SearchRecording earlier = editAndBegin();
        editAndBegin().path({});
        earlier.path({});
        if (pair == 20) recorder.log();
    }
    REQUIRE(recorder.flush());
    REQUIRE(recorder.save(folder.path("kept.jsonl").c_str()));
    const std::string text = folder.read("all.jsonl");
    CHECK(text.find("\"map\"") == text.rfind("\"map\""));

    const auto checkAll = [&](const auto& searches) {
        REQUIRE(searches.size() == maps.size());
        for (const auto& search : searches) {
            CHECK(*EditedMaps().apply(search)->grid ==
                  maps.at(static_cast<std::size_t>(search->frame.value())));
            CHECK(search->agent == concat("unit ", *search->frame));
        }
    };
    checkAll(valueOf(app::readTrace(text)).searches());
    checkAll(valueOf(app::readTrace(folder.read("kept.jsonl"))).searches());
    checkAll(recorder.log()->searches);
}

TEST_CASE("a search notes the file and line of its first call of each kind") {
    const ScratchFolder folder;
    Recorder recorder(1);
    REQUIRE(recorder.streamTo(folder.path("game.jsonl").c_str()));
    const int line = __LINE__;
    SearchRecording onIds = recorder.begin("a", "b");
    onIds.open("a", {}, 0, 0);
    onIds.expand("a");
    onIds.open("b", "a", 1, 0);
    onIds.expand("b");
    onIds.path(std::array{"a", "b"});
    recorder.setMap(sceneOf("...").grid);
    SearchRecording onCells = recorder.begin({0, 0}, {1, 0});
    onCells.expand({0, 0});
    onCells.open({1, 0}, Cell{0, 0}, 10, 0);
    onCells.open({2, 0}, Cell{1, 0}, 20, 0);
    SearchRecording(std::move(onCells)).path({});
    recorder.begin({0, 0}, {1, 0}).addExpansions(1);

    const auto linesOf = [](const RecordedSearch& search) {
        const SourceLines& source = search.source;
        return std::vector{source.begin, source.open, source.expand, source.path};
    };
    const auto at = [&](int below) { return concat("recorder_test.cpp:", line + below); };
    const auto searches = valueOf(app::readTrace(folder.read("game.jsonl"))).searches();
    REQUIRE(searches.size() == 3);
    CHECK(linesOf(*searches[0]) == std::vector{at(1), at(4), at(3), at(6)});
    CHECK(linesOf(*searches[1]) == std::vector{at(8), at(10), at(9), at(12)});
    CHECK(linesOf(*searches[2]) == std::vector<std::string>{at(13), "", "", ""});
    CHECK(folder.read("game.jsonl").find('/') == std::string::npos);
    const auto again = valueOf(app::readTrace(traceText(*searches[1]))).searches();
    CHECK(linesOf(*again.at(0)) == linesOf(*searches[1]));
}

TEST_CASE("a map is still right after more edits than the recorder keeps") {
    Recorder recorder;
    recorder.setMap(sceneOf("...").grid);
    recorder.setCell({2, 0}, Terrain::wall());
    for (int i = 0; i <= 70'000; ++i)
        recorder.setCell({0, 0}, i % 2 == 0 ? Terrain::wall() : Terrain{});
    recorder.begin({1, 0}, {0, 0}).path({});
    CHECK(*EditedMaps().apply(recorder.log()->searches.at(0))->grid == sceneOf("#.#").grid);
}

TEST_CASE("a summary keeps the events of searches that are slow, fail or are sampled") {
    const ScratchFolder folder;
    const auto eventsKept = [&](double slowMilliseconds) {
        Recorder recorder(
            {.summary = true, .slowMilliseconds = slowMilliseconds, .sampleEvery = 4});
        recorder.setMap(sceneOf("...").grid);
        REQUIRE(recorder.streamTo(folder.path("game.jsonl").c_str()));
        for (int i = 0; i < 7; ++i) {
            SearchRecording search = recorder.begin({0, 0}, {1, 0});
            for (int expansion = 0; expansion < 600; ++expansion) search.expand({0, 0});
            search.path(i == 2 ? Path{} : Path{{0, 0}, {1, 0}});
            search.expand({0, 0});
        }
        std::string kept;
        const auto searches = valueOf(app::readTrace(folder.read("game.jsonl"))).searches();
        for (const auto& search : searches) {
            CHECK(search->expansions == 600);
            CHECK(search->seconds.has_value());
            kept += search->events.empty() ? '-' : 'E';
        }
        return kept;
    };
    CHECK(eventsKept(1e9) == "E-E-E--");
    CHECK(std::ranges::count(folder.read("game.jsonl"), '\n') == 7 * 2 + 3 * 600);
    CHECK(eventsKept(0) == "EEEEEEE");
}

TEST_CASE("a full queue drops events and then searches, and the trace accounts for all of them") {
    const ScratchFolder folder;
    {
        Recorder recorder({.backgroundThread = true, .queueBytes = 4000});
        recorder.setMap(sceneOf("...").grid);
        REQUIRE(recorder.streamTo(folder.path("game.jsonl").c_str()));
        for (int i = 0; i < 5000; ++i) {
            recorder.setCell({2, 0}, *Terrain::withCost(i));
            recorder.setFrame(i);
            SearchRecording search = recorder.begin({0, 0}, {1, 0});
            search.expand({0, 0});
            search.path({});
        }
    }
    const std::string text = folder.read("game.jsonl");
    std::istringstream lines(text);
    int total = 0;
    for (std::string header, path; std::getline(lines, header) && std::getline(lines, path);) {
        total += 1 + Json::parse(header).value("dropped_searches", 0);
        CHECK_CONTAINS(path, R"("expanded":1,"dropped":true)");
    }
    CHECK(total == 5000);
    const auto searches = valueOf(app::readTrace(text)).searches();
    for (const auto& search : searches)
        CHECK(search->grid->at({2, 0}).cost() == static_cast<double>(search->frame.value()));
}

TEST_CASE("a search is in the file before it runs, and its events are however it stops") {
    const ScratchFolder folder;
    Recorder recorder({.summary = true});
    recorder.setMap(sceneOf("...").grid);
    REQUIRE(recorder.streamTo(folder.path("game.jsonl").c_str()));
    const auto written = [&] {
        return valueOf(app::readTrace(folder.read("game.jsonl"))).searches().at(0);
    };
    {
        SearchRecording search = recorder.begin({0, 0}, {2, 0});
        CHECK(written()->goal == Cell{2, 0});
        search.expand({0, 0});
        recorder.flushRunningSearches();
        CHECK(written()->events.size() == 1);
        search.expand({1, 0});
    }
    CHECK(written()->events.size() == 2);
    CHECK(!written()->hasEnded());
}

TEST_CASE("a search that runs for a second has its events written, and each only once") {
    const ScratchFolder folder;
    Recorder recorder({.summary = true, .slowMilliseconds = 1e9, .backgroundThread = true});
    recorder.setMap(sceneOf("...").grid);
    REQUIRE(recorder.streamTo(folder.path("game.jsonl").c_str()));
    const auto eventsWritten = [&] {
        recorder.flush();
        return valueOf(app::readTrace(folder.read("game.jsonl"))).searches().back()->events.size();
    };
    recorder.begin({0, 0}, {0, 0}).path(Path{{0, 0}});
    SearchRecording search = recorder.begin({0, 0}, {0, 0});
    std::this_thread::sleep_for(std::chrono::milliseconds(1010));
    for (int i = 0; i < 300; ++i) search.expand({0, 0});
    CHECK(eventsWritten() == 256);
    search.path(Path{{0, 0}});
    CHECK(eventsWritten() == 300);
}

TEST_CASE("a recorder takes points, states and several goals, with a map or without") {
    Recorder recorder;
    const GraphPoint start{8, 8, 0};
    const GraphPoint goal{24, 8, 1.5};
    const auto record = [&] {
        SearchRecording search =
            recorder.begin({start, {GraphPoint{40, 8}, goal}, 8, "half \xF0\x9F"});
        search.setState(0);
        search.open(start, {}, 0, std::numeric_limits<double>::quiet_NaN());
        search.expand(start);
        search.setState("late");
        search.setPoint({1, 2, 3});
        search.open(goal, start, 16, 0);
        search.path(std::array{start, goal});
    };
    record();
    recorder.setMap(sceneOf("..#").grid, optionsOf("--edge '2,0 0,0 5'"));
    recorder.setCellSize(16, 16);
    record();

    const auto checkBoth = [](const auto& searches) {
        REQUIRE(searches.size() == 2);
        for (const SharedRecording& search : searches) {
            CHECK(std::isnan(search->events.at(0).h));
            CHECK(search->states.at(search->events.at(2).state - 1) == "late");
            CHECK(search->pointOf(2) == GraphPoint{1, 2, 3});
            CHECK(search->goals.size() == 2);
            CHECK(search->goal == search->path.back());
        }
        CHECK(searches[0]->isWorldFromEvents);
        CHECK(searches[0]->grid->graph()->nodeAt(searches[0]->goal).id == "24,8,1.5@late");
        CHECK(searches[1]->path == Path{{0, 0}, {1, 0}});
        CHECK(searches[1]->goalRadius == 0.5);
    };
    const ScratchFolder folder;
    REQUIRE(recorder.save(folder.path("game.jsonl").c_str()));
    checkBoth(valueOf(app::readTrace(folder.read("game.jsonl"))).searches());
    checkBoth(recorder.log()->searches);
}

TEST_CASE("a recorder that is switched off compiles to nothing") {
    const ScratchFolder folder;
    const std::string include = "#include <pathscope/trace/recorder.hpp>\n";
    folder.write("with.cpp", include + R"(int find(int x) {
        pathscope::Recorder recorder({.summary = true, .backgroundThread = true});
        recorder.setFrame(x);
        recorder.setCell({x, 0}, pathscope::Terrain::wall());
        recorder.flush();
        auto search = recorder.begin({x, 0}, {1, 1}, "name", "agent");
        search.addExpansions(2);
        search.setState(x);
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
