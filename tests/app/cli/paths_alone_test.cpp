#include "pathscope/grid/detail/editing/generators.hpp"
#include "pathscope/grid/detail/text/text_writer.hpp"
#include "pathscope/search/smoothing.hpp"
#include "support/program.hpp"

#include <functional>
#include <random>

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

namespace {

/// A game that records only its queries and paths. It searches its own copy of the map.
struct PathsGame {
    Grid recorded;
    Scene own;
    /// More members for each header, each with a comma before it.
    std::string header = {};
    /// What the game does to a path before it is written.
    std::function<void(Path&)> alter = {};
    std::function<std::string(Cell)> placeText = [](Cell cell) { return concat('[', cell, ']'); };
    std::string trace = {};
    int frame = 0;
    std::mt19937 random{1};
    /// How many answers were worse than the best on the recorded map, as far as steps show.
    int detours = 0;
    int misses = 0;

    explicit PathsGame(const Grid& map, std::string_view flags = "") : recorded(map) {
        own.grid = map;
        own.options = optionsOf(flags);
    }

    Cell freeCell() {
        for (;;) {
            const Cell cell{static_cast<int>(random() % static_cast<unsigned>(recorded.width())),
                            static_cast<int>(random() % static_cast<unsigned>(recorded.height()))};
            if (recorded.isFree(cell) && own.grid.isFree(cell)) return cell;
        }
    }

    void ask(Cell start, Cell goal) {
        own.start = start;
        own.goal = goal;
        SearchResult result = solve(own);
        Scene truth = own;
        truth.grid = recorded;
        const SearchResult best = solve(truth);
        if (alter && result.found()) alter(result.path);
        misses += best.found() && result.path.empty() ? 1 : 0;
        detours += !result.path.empty() && result.cost > best.cost + 1e-6 ? 1 : 0;

        std::vector<std::string> rows;
        for (int y = 0; trace.empty() && y < recorded.height(); ++y)
            rows.push_back(concat('"', separatedRow(recorded, y), '"'));
        std::vector<std::string> places;
        for (const Cell cell : result.path) places.push_back(placeText(cell));
        trace += concat(R"({"pathscope_trace":3,"frame":)", frame += 10, R"(,"start":)",
                        placeText(start), R"(,"goal":)", placeText(goal), header,
                        rows.empty() ? "" : concat(R"(,"map":[)", join(rows, ","), ']'),
                        "}\n{\"path\":[", join(places, ","), "]}\n");
    }

    void play(int searches) {
        for (int count = 0; count < searches; ++count) {
            const Cell start = freeCell();
            ask(start, freeCell());
        }
    }

    void edit(Cell cell, Terrain terrain, bool tellsPathfinder) {
        recorded.set(cell, terrain);
        if (tellsPathfinder) own.grid.set(cell, terrain);
        trace +=
            concat(R"({"frame":)", frame + 5, R"(,"edits":[[)", cell, ',', terrain.cost(), "]]}\n");
    }

    Json run(const char* command = "audit") const {
        const ScratchFolder folder;
        return runProgram({command, folder.write("game.jsonl", trace), "--json"}).json();
    }

    Json errors() const {
        Json causes = run()["causes"];
        Json errors = Json::array();
        for (const Json& cause : causes)
            if (cause["severity"] == "error") errors.push_back(cause);
        return errors;
    }
};

/// A river down column 15, with bridges in rows 3 and 17.
Grid riverMap() {
    Grid map = valueOf(Grid::filled(30, 20));
    for (int y = 0; y < map.height(); ++y)
        if (y != 3 && y != 17) map.set({15, y}, Terrain::wall());
    return map;
}

std::string messageOf(const Json& cause) { return cause["message"].get<std::string>(); }

void keepCorners(Path& path) {
    Path corners;
    for (std::size_t i = 0; i < path.size(); ++i)
        if (i == 0 || i + 1 == path.size() || path[i] - path[i - 1] != path[i + 1] - path[i])
            corners.push_back(path[i]);
    path = corners;
}

} // namespace

TEST_CASE("detours that avoid one bridge name it, and a search that gives up keeps its own count") {
    for (const char* flags :
         {"--moves 4", "--costs 1,sqrt2", "--costs 1,1 --corner-cutting always"}) {
        CAPTURE(flags);
        PathsGame game(riverMap(), flags);
        game.header = concat(R"(,"costs":[)", game.own.options.movement.straight, ',',
                             formatExact(game.own.options.movement.diagonal), ']');
        game.own.grid.set({15, 3}, Terrain::wall());
        game.alter = [](Path& path) {
            if (std::abs(path.front().x - path.back().x) > 19) path.clear();
        };
        game.play(200);
        const Json errors = game.errors();
        REQUIRE_MESSAGE(errors.size() == 2, errors.dump());
        CHECK(errors[0]["cause"] == "map-differs");
        CHECK(errors[0]["searches"] == game.detours);
        CHECK_CONTAINS(messageOf(errors[0]), concat("All ", game.detours, " avoid 15,3, so"));
        CHECK_CONTAINS(messageOf(errors[0]), "on average and at most");
        CHECK(errors[1]["kind"] == "false-no-path");
        CHECK(errors[1]["searches"] == game.misses);
        CHECK(game.run("profile")["errors"][0]["searches"] == game.detours);
    }
}

TEST_CASE(
    "a wide gate and the only bridge are found too, and one stray path does not refute them") {
    Grid map = riverMap();
    for (const int y : {4, 5}) map.set({15, y}, Terrain{});
    PathsGame gate(map);
    for (const int y : {3, 4, 5}) gate.own.grid.set({15, y}, Terrain::wall());
    gate.play(150);
    CHECK_CONTAINS(messageOf(gate.errors().at(0)), " avoid 15,3 and 15,4 and 15,5,");

    map = riverMap();
    map.set({15, 17}, Terrain::wall());
    PathsGame island(map, "--moves 4");
    island.play(1);
    island.ask({14, 3}, {16, 3});
    island.own.grid.set({15, 3}, Terrain::wall());
    island.play(500);
    const Json errors = island.errors();
    REQUIRE_MESSAGE(errors.size() == 1, errors.dump());
    CHECK_CONTAINS(messageOf(errors[0]), concat("All ", island.misses, " avoid 15,3,"));
}

TEST_CASE(
    "detours that miss cheap roads are said to, and a hidden wall beside roads is still named") {
    Grid map = riverMap();
    for (int x = 0; x < map.width(); ++x)
        if (map.isFree({x, 8})) map.set({x, 8}, *Terrain::withCost(0.4));
    PathsGame greedy(map, "--heuristic octile");
    greedy.play(80);
    REQUIRE(greedy.errors().size() == 1);
    CHECK_CONTAINS(messageOf(greedy.errors()[0]), "miss a way over ground that costs less than 1");

    PathsGame wall(map);
    wall.own.grid.set({15, 3}, Terrain::wall());
    wall.play(120);
    CHECK_CONTAINS(messageOf(wall.errors().at(0)), "avoid 15,3,");
}

TEST_CASE("paths through one wall, over ignored terrain or without a direction name their cause") {
    PathsGame hole(riverMap());
    hole.own.grid.set({15, 10}, Terrain{});
    hole.play(80);
    CHECK_CONTAINS(messageOf(hole.errors().at(0)), "go through the wall at 15,10,");

    PathsGame flat(valueOf(generate(Generator::Hills, 24, 24, 2)));
    flat.own.grid.data().bounds().forEach([&](Cell cell) {
        if (flat.own.grid.isFree(cell)) flat.own.grid.set(cell, Terrain{});
    });
    flat.play(60);
    REQUIRE(flat.errors().size() == 1);
    CHECK(flat.errors()[0]["cause"] == "terrain-ignored");

    PathsGame four(riverMap(), "--moves 4");
    four.header = R"(,"moves":8,"costs":[10,14])";
    four.play(40);
    CHECK_CONTAINS(messageOf(four.errors().at(0)), "right with 4 directions");

    PathsGame lame(valueOf(Grid::filled(12, 12)));
    lame.header = R"(,"costs":[10,14])";
    lame.alter = [](Path& path) {
        for (std::size_t i = 1; i < path.size(); ++i)
            if (path[i] - path[i - 1] == Cell{1, 1})
                path.insert(path.begin() + static_cast<std::ptrdiff_t>(i),
                            path[i - 1] + Cell{1, 0});
    };
    lame.play(60);
    CHECK_CONTAINS(messageOf(lame.errors().at(0)), "without the step 1,1,");
}

TEST_CASE("wrong answers that begin after an edit name it and its frame") {
    for (const bool opens : {true, false}) {
        PathsGame game(riverMap());
        game.play(30);
        game.edit({3, 3}, Terrain::wall(), true);
        game.play(10);
        game.edit(opens ? Cell{15, 10} : Cell{15, 3}, opens ? Terrain{} : Terrain::wall(), false);
        game.play(20);
        game.edit({25, 12}, Terrain::wall(), true);
        game.play(40);
        const Json errors = game.errors();
        REQUIRE_MESSAGE(errors.size() == 1, errors.dump());
        CHECK(errors[0]["cause"] == "map-differs");
        CHECK_CONTAINS(messageOf(errors[0]), opens
                                                 ? "the edit in frame 405, which made 15,10 free"
                                                 : "the edit in frame 405, which made 15,3 a wall");
    }
}

TEST_CASE("a search that is merely not optimal is given no cause") {
    for (const char* flags :
         {"--weight 1.5", "--weight 3", "--algorithm greedy", "--heuristic manhattan"})
        for (const Generator generator : {Generator::Noise, Generator::Rooms, Generator::Caves}) {
            PathsGame game(valueOf(generate(generator, 32, 32, 4)), flags);
            game.play(60);
            for (const Json& error : game.errors())
                CHECK_MESSAGE(error["cause"].is_null(), flags, error.dump());
        }
}

TEST_CASE("no way of writing a correct path is accused") {
    const auto dropStart = [](Path& path) { path.erase(path.begin()); };
    const auto dropGoal = [](Path& path) { path.resize(path.size() - (path.empty() ? 0 : 1)); };
    for (unsigned habits = 0; habits < 32; ++habits) {
        CAPTURE(habits);
        const auto has = [&](unsigned bit) { return (habits >> bit & 1U) != 0; };
        PathsGame game(valueOf(generate(Generator::Noise, 20, 20, habits)),
                       habits % 5 < 2 ? "--moves 4" : "--costs 1,sqrt2");
        game.alter = [&](Path& path) {
            if (has(0)) keepCorners(path);
            if (has(1)) path = smoothPath(prepared(game.own), path);
            if (has(2)) dropStart(path);
            if (has(3)) dropGoal(path);
            if (has(4)) std::ranges::reverse(path);
        };
        game.play(40);
        CHECK(game.errors() == Json::array());
    }
}

TEST_CASE("a declared weight explains longer paths, and a line may join any points of two cells") {
    PathsGame weighted(valueOf(generate(Generator::Noise, 32, 32, 1)), "--weight 2");
    weighted.header = R"(,"weight":2)";
    weighted.play(60);
    CHECK(weighted.errors().empty());

    const auto statusOf = [](std::string_view path) {
        const ScratchFolder folder;
        return runProgram(
                   {"audit",
                    folder.write(
                        "game.jsonl",
                        concat(
                            R"({"pathscope_trace":3,"cell_size":10,"map":["....",".#..","...."],)",
                            R"("start":[1,11],"goal":[39,1]})", "\n{\"path\":", path, '}'))})
            .status;
    };
    CHECK(statusOf("[[1,11],[39,1]]") == 0);
    CHECK(statusOf("[[1,19],[39,8]]") == 1);
}

TEST_CASE("a path around other units is advice where the trace has their positions") {
    PathsGame game(riverMap());
    game.header = R"(,"agent":1)";
    game.ask({0, 0}, {0, 1});
    game.own.grid.set({15, 3}, Terrain::wall());
    for (int count = 0; count < 30; ++count) {
        game.trace +=
            concat(R"({"frame":)", game.frame + 10, R"(,"agent":2,"at":[15.5,3.5]})", '\n');
        game.play(1);
    }
    REQUIRE(game.detours > 2);
    const Json causes = game.run()["causes"];
    REQUIRE(causes.size() == 1);
    CHECK(causes[0]["cause"] == "unit-blocks");
    CHECK(causes[0]["severity"] == "advice");
}

TEST_CASE("a trace without events is told of no loop, step or count of expansions") {
    PathsGame game(riverMap(), "--weight 3");
    game.play(30);
    game.trace += R"({"pathscope_trace":3,"start":[0,0],"goal":[5,5]}
{"path":null}
{"pathscope_trace":3,"start":[15,0],"goal":[14,0]}
{"path":[[15,0],[14,0]]}
{"pathscope_trace":3,"start":[0,0],"goal":[9,9]}
{"path":[[0,0],[1,1]]}
{"pathscope_trace":3,"start":[0,0],"goal":[9,9]}
)";
    const ScratchFolder folder;
    const std::string text = runProgram({"audit", folder.write("game.jsonl", game.trace)}).out;
    for (const char* word : {"loop", "expansion", "step 0", "parent", "open list"})
        CHECK_MESSAGE(!contains(text, word), text);
    CHECK(game.run()["searches"][0]["expansions"].is_null());
}

TEST_SUITE_END();

} // namespace pathscope::test
