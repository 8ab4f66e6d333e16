#include "app/formats/formula.hpp"
#include "app/formats/levels/map_export.hpp"
#include "app/formats/scene_file.hpp"
#include "support/program.hpp"
#include "support/random_scene.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("formats");

namespace {

app::Document reread(std::string_view bytes) {
    app::Reading reading;
    return valueOf(app::readDocument(bytes, {}, {}, reading));
}

} // namespace

TEST_CASE("every format gives back the map, or refuses it and names .csv") {
    forEachSeed(400, [](Dice& dice) {
        const Scene scene = randomScene(dice, dice.pick({2, 9}));
        for (const char* extension : {".txt", ".csv", ".map", ".png"}) {
            INFO(std::string(extension));
            const auto bytes = app::exportMap(scene.grid, extension, scene.start, scene.goal);
            if (bytes)
                REQUIRE(reread(*bytes).scene.grid == scene.grid);
            else
                CHECK_CONTAINS(bytes.error().message, "; .csv can");
        }
    });
}

TEST_CASE("a scene gives back the same search and the same file") {
    forEachSeed(300, [](Dice& dice) {
        Scene scene = randomScene(dice);
        randomizeSearch(dice, scene.options);
        scene.options.origin = dice.pick({Origin::TopLeft, Origin::BottomLeft});
        scene.offset = {-dice.below(5), dice.below(5)};
        scene.breakpoints = {{BreakOn::Improved, scene.goal}};
        const std::string text =
            valueOf(app::writeSceneFile(scene, {7, Coloring::F, {{1.25, 2, 30}}}));
        const app::Document document = reread(text);
        CHECK(document.scene.grid == scene.grid);
        CHECK(solve(document.scene).path == solve(scene).path);
        CHECK(valueOf(app::writeSceneFile(document.scene,
                                          document.view.value_or(app::SavedView{}))) == text);
    });
}

TEST_CASE("a version 1 scene opens whole, in every command, and a newer one is refused") {
    const std::string file = testData("version-1.scene.json");
    const app::Document document = valueOf(app::loadDocument(file, {}));
    const Scene& scene = document.scene;
    CHECK(scene.start == Cell{0, 0});
    CHECK(scene.goal == Cell{3, 2});
    CHECK(scene.grid.at({2, 2}).cost() == 0.25);
    CHECK(formatFlags(differences({}, scene.options)) ==
          "--costs 1,sqrt2 --corner-cutting one-wall --heuristic euclidean --weight 1.5 --ties "
          "high-g "
          "--neighbors W,S,E,N,NE,SE,NW,SW --stop opened --reopen --max-expansions 500 --partial "
          "--origin bottom-left");
    CHECK(scene.comparisons == std::vector<Settings>{{{"weight", "1"}}});
    CHECK(scene.breakpoints == std::vector<Breakpoint>{{BreakOn::Improved, {2, 1}},
                                                       {BreakOn::AtStep, {}, 9},
                                                       {BreakOn::FallingF}});
    REQUIRE((document.view && document.view->camera));
    CHECK((document.view->step == 2 && document.view->coloring == Coloring::G &&
           document.view->camera->cellSize == 64 && !document.view->labels &&
           document.view->shortest));
    for (const char* command : {"solve", "diagnose", "bench"})
        CHECK(runProgram({command, file}).errors.empty());

    CHECK(reread(R"({"pathscope_scene": 1.0, "map": [".."], "start": [0.0, 0], "goal": ["1", 0]})")
              .scene.goal == Cell{1, 0});

    const ScratchFolder folder;
    CHECK_CONTAINS(
        runProgram({"solve", folder.write("new.json", R"({"pathscope_scene": 3})")}).errors,
        "version 3");
    CHECK_CONTAINS(
        runProgram({"solve", folder.write("odd.json", R"({"pathscope_scene": null})")}).errors,
        "a whole number from 1");
}

#ifndef _WIN32
TEST_CASE("a save that fails midway leaves the old file whole, and no other") {
    const ScratchFolder folder;
    const std::string target = folder.write("kept.json", "old");
    std::string rows;
    for (int row = 0; row < 200; ++row) rows += std::string(200, '.') + '\n';
    const std::string convert =
        concat(shellWord(PATHSCOPE_PROGRAM), " convert ", shellWord(folder.write("map.txt", rows)),
               ' ', shellWord(target), " 2>", shellWord(folder.path("errors")));
    // A limit on file size acts as a full disk, whether or not the shell ignores its signal.
    for (const char* signal : {"", "trap '' XFSZ; "}) {
        // NOLINTNEXTLINE(cert-env33-c): the limit must be on another process
        CHECK(std::system(concat("exec 2>/dev/null; ulimit -c 0; ulimit -f 8; ", signal, convert)
                              .c_str()) != 0);
        CHECK(folder.read("kept.json") == "old");
        CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 3);
    }
    CHECK_CONTAINS(folder.read("errors"), "kept.json: cannot write it");

    std::filesystem::permissions(target, std::filesystem::perms::owner_read);
    CHECK_CONTAINS(errorOf(app::writeFile(target, "new")), "read-only");
    CHECK_CONTAINS(errorOf(app::writeFile(folder.path("absent/scene.json"), "new")),
                   "cannot write it");
}
#endif

TEST_CASE("a scene keeps its algorithm, its formula, its landmarks and its queries") {
    Scene scene = sceneOf("S...\n...G");
    const Settings settings = valueOf(parseFlags("--algorithm greedy --formula 'dx + 2 * dy'"));
    scene.options = valueOf(withSettings(app::optionsWithFormulas(), settings));
    scene.comparisons = {valueOf(parseFlags("--landmarks 3 --landmark-cells '1,1 2,0'"))};
    scene.queries = {{{{1, 0}, {2, 1}}, 1.5}};
    const Scene reopened =
        valueOf(app::readSceneFile(
                    valueOf(app::parseWithGraph(valueOf(app::writeSceneFile(scene, {}))))))
            .scene;
    CHECK(differences({}, reopened.options) == settings);
    CHECK(reopened.comparisons == scene.comparisons);
    CHECK(reopened.queries.at(0).query == scene.queries[0].query);
}

TEST_SUITE_END();

} // namespace pathscope::test
