#include "app/formats/document.hpp"
#include "app/formats/pictures/picture.hpp"
#include "app/formats/scene_file.hpp"
#include "pathscope/workbench/detail/scene/reorient.hpp"
#include "pathscope/workbench/detail/scene/retile.hpp"
#include "support/program.hpp"

#include <random>

namespace pathscope::test {

TEST_SUITE_BEGIN("formats");

namespace {

/// The map as text with "/" between its rows, or else the error.
std::string rowsOf(const std::string& file, std::string_view flags = "") {
    Outcome outcome = runProgram({"convert", file, "-"}, flags);
    if (outcome.status != 0) return outcome.errors;
    outcome.out.pop_back();
    std::ranges::replace(outcome.out, '\n', '/');
    return outcome.out;
}

std::string rowsOfCase(std::string_view name, std::string_view flags = "") {
    return rowsOf(testData(concat("cases/levels/", name)), flags);
}

std::string rowsOfText(std::string_view text, std::string_view flags = "") {
    const ScratchFolder folder;
    return rowsOf(folder.write("level", text), flags);
}

/// A Tiled map of 4x3 tiles of 10 pixels.
std::string tmxOf(std::string_view content, std::string_view attributes = "") {
    return concat("<map width='4' height='3' tilewidth='10' tileheight='10' ", attributes, '>',
                  content, "</map>");
}

std::string tmxWithWalls(std::string_view objects, std::string_view attributes = "") {
    return tmxOf(concat("<objectgroup name='Collision'>", objects, "</objectgroup>"), attributes);
}

} // namespace

TEST_CASE("the ways in which Tiled maps mark their walls are all read") {
    for (const char* name :
         {"tile-shapes.tmx", "object-layer.tmx", "object-layer-sparse.tmx", "property-solid.tmx",
          "tile-class.tmx", "class-property.tmx", "old-tileproperties.json", "layer-property.tmx",
          "layer-offset.tmx", "oblique.tmx", "camel-layer.tmx", "collision-group.tmx",
          "bridge.tmx"}) {
        INFO(std::string(name));
        CHECK(rowsOfCase(name) == "..#./....");
    }
    CHECK(rowsOfCase("two-wall-layers.tmx") == "3.#./..#.");
    CHECK(rowsOfCase("two-wall-layers.tmx", "--layer Walls") == "3.#./....");
    CHECK(rowsOfCase("two-wall-layers.tmx", "--layer walls --layer Obstacles") == "3.#./..#.");
    CHECK(rowsOfCase("two-wall-layers.tmx", "--tile OBSTACLES=5") == "3.#./..5.");
    CHECK(rowsOfCase("property-hides-collision-layer.tmx") == "#.#./..#.");
    CHECK(rowsOfCase("layer-drops-cost.tmx", "--layer Rocks") == "3.#./....");
    CHECK(rowsOfCase("tile-class.tmx", "--tile wall=2") == "..2./....");
    CHECK_CONTAINS(rowsOfCase("same-names.tmx"),
                   R"(--layer from "Layer #1" (8) and "Layer #2" (1))");
    CHECK(
        runProgram({"convert", testData("cases/levels/same-names.tmx"), "-", "--layer", "Layer #2"})
            .out == "..#.\n....\n");
    CHECK(rowsOfCase("same-names.tmx", "--tile 2=wall") == "..#./....");
    CHECK_CONTAINS(runProgram({"convert", testData("cases/levels/camel-layer.tmx"), "-"}).errors,
                   R"(Walls: the layer "TileCollision")");
}

TEST_CASE("a cell is a wall when its center is inside a shape") {
    CHECK(rowsOfText(tmxWithWalls("<object x='4' y='4' width='10' height='12'/>")) ==
          "#.../#.../....");
    CHECK(rowsOfText(
              tmxWithWalls("<object x='0' y='0' width='40' height='30'><ellipse/></object>")) ==
          ".##./####/.##.");
    CHECK(rowsOfText(
              tmxWithWalls("<object x='0' y='0'><polygon points='0,0 32,0 0,32'/></object>")) ==
          "###./##../#...");
    CHECK(rowsOfText(tmxWithWalls("<object x='20' y='0' width='30' height='10' rotation='90'/>")) ==
          ".#../.#../.#..");
    // On an isometric map, objects count a tile's height along both axes.
    CHECK(rowsOfText(
              "<map orientation='isometric' width='3' height='2' tilewidth='64' tileheight='32'>"
              "<objectgroup name='Walls'><object x='32' y='32' width='64' "
              "height='32'/></objectgroup></map>") == ".../.##");
    const ScratchFolder folder;
    CHECK_CONTAINS(
        runProgram(
            {"convert",
             folder.write("a.tmx", tmxWithWalls("<object><polyline points='0,0 9,9'/></object>")),
             "-"})
            .errors,
        "no inside: 1");
}

TEST_CASE("the shape of a large tile follows the tile's flips") {
    const auto rowsWith = [](std::string_view id) {
        return rowsOfText(tmxOf(
            concat("<tileset firstgid='1' tilewidth='30' tileheight='20'><tile id='0'><objectgroup>"
                   "<object x='20' y='0' width='10' height='10'/></objectgroup></tile></tileset>"
                   "<layer name='Trees'><data encoding='csv'>0,0,0,0,0,0,0,0,",
                   id, ",0,0,0</data></layer>")));
    };
    CHECK(rowsWith("1") == "..../..#./#...");
    CHECK(rowsWith("2147483649") == "..../#.../#...");
    CHECK(rowsWith("1073741825") == "..../..../#.#.");
}

TEST_CASE("templates and the classes of a project give objects their meaning") {
    const ScratchFolder folder;
    folder.write(
        "game.tiled-project",
        R"({"propertyTypes": [{"name": "Rock", "members": [{"name": "solid", "value": true}]}]})");
    folder.write("rock.tx", "<template><object type='Rock' width='10' height='10'/></template>");
    CHECK(rowsOf(folder.write(
              "a.tmx", tmxOf("<objectgroup name='Things'><object template='rock.tx' x='10' y='10'/>"
                             "<object template='rock.tx' x='30' y='0'><properties><property "
                             "name='solid' value='false'/></properties></object>"
                             "</objectgroup>"))) == "..../.#../....");
}

TEST_CASE("a picture of walls under a collision layer makes no walls") {
    CHECK(rowsOfText(tmxOf(
              "<layer name='Walls'><data encoding='csv'>1,1,1,1,1,1,1,1,1,1,1,1</data></layer>"
              "<layer name='Collision'><data "
              "encoding='csv'>1,1,1,1,1,0,0,1,1,1,1,1</data></layer>")) == "####/#..#/####");
}

TEST_CASE("a staggered map's diamonds keep their neighbors") {
    CHECK(rowsOfText("<map orientation='staggered' width='2' height='3'><layer name='Collision'>"
                     "<data encoding='csv'>0,0,1,0,0,0</data></layer></map>") == "#../.#./#.#");
}

TEST_CASE("objects and entities that are named like a start or a goal become queries") {
    const ScratchFolder folder;
    const std::string tiled = folder.write(
        "a.tmx",
        tmxWithWalls(
            "<object name='PlayerStart' x='5' y='25'><point/></object><object type='exit' x='30' "
            "y='0' width='10' height='10'/>"
            "<object name='goal 2' x='15' y='5'/><object name='Enemy spawn' x='25' y='25'/>"));
    CHECK(runProgram({"solve", tiled}, "--json").json()["path"].back() == Json::array({3, 0}));
    CHECK(valueOf(app::loadDocument(tiled, {})).scene.queries.size() == 2);
    CHECK(runProgram({"bench", tiled}, "--json").json()["queries"] == 2);
    CHECK(runProgram({"bench", tiled}, "--json --queries 7").json()["queries"] == 7);
    CHECK(rowsOfText(R"({"layerInstances": [{"entityInstances": [
        {"__identifier": "Player", "px": [4, 8], "__pivot": [0.5, 1], "width": 8, "height": 20},
        {"__identifier": "Exit", "px": [16, 8], "__pivot": [0, 0], "width": 8, "height": 8}]},
        {"__type": "IntGrid", "__cWid": 3, "__cHei": 2, "__gridSize": 8, "intGridCsv": [0,1,0,0,0,0]}]})") ==
          "S#./..G");
}

TEST_CASE("an LDtk value is a wall unless the table or its name says otherwise") {
    CHECK(rowsOfCase("ladder.ldtk") == ".../#.#/...");
    CHECK(rowsOfCase("ladder.ldtk", "--tile Ladder=3 --tile 1=2") == ".../232/...");
    CHECK(rowsOfCase("ladder.ldtk", "--tile other=wall") == ".../###/...");
}

TEST_CASE("no row and no cell of a text map is dropped in silence") {
    CHECK_CONTAINS(rowsOfCase("row-dropped.txt"),
                   R"(line 3: "T" (1 cell) has no cost; give one with --tile T=wall)");
    CHECK(rowsOfCase("row-dropped.txt", "--tile T=wall") == "#####/#S..#/#####/#..G#/#####");
    CHECK(rowsOfCase("top-row-dropped.txt", "--tile T=wall") == "##..##/S.##../.....G");
    CHECK_CONTAINS(rowsOfCase("top-row-dropped.txt", "--tile t=wall"), R"(no type is named "t")");
    CHECK_CONTAINS(rowsOfCase("tiled-export.csv"), "--tile=-1=1 --tile other=wall");
    CHECK(rowsOfCase("tiled-export.csv", "--tile=-1=1 --tile other=wall") == "..#./..#./..#.");
    CHECK_CONTAINS(rowsOfCase("numpy-print.txt"), R"("..." stands for cells)");
    CHECK_CONTAINS(rowsOfCase("python-repeat.py"), R"("*" repeats)");
    CHECK(rowsOfCase("space-floor.txt") == "#######/#S....#/#.###.#/#....G#/#######");
    CHECK_CONTAINS(rowsOfCase("true-false.py"), "which is the wall");
    CHECK(rowsOfCase("true-false.py", "--tile false=wall") == "..#/.#.");
    CHECK(rowsOfCase("true-false.py", "--tile TRUE=wall") == "##./#.#");
    CHECK_CONTAINS(rowsOfText("[12:00:01] grid: [[1,0],[1,1]]"), "from a log");
    CHECK_CONTAINS(rowsOfText("[0] 1 1 0\n[1] 1 1 1"), "as in a line of a log");
}

TEST_CASE("any character, word or number can be a tile type") {
    CHECK(rowsOfText("WWWW\nWggW\nWg~W", "--tile W=wall --tile g=1 --tile ~=4") ==
          "####/#..#/#.4#");
    CHECK(rowsOfText("The swamp\nTTTT\nS..G", "--tile other=wall") == "####/S..G");
    CHECK(rowsOfText("█·█\n··≈", "--tile █=wall --tile ·=1 --tile ≈=2") == "#.#/..2");
    CHECK(rowsOfText("+--+\n|  |\n+- +", "--tile other=wall") == "####/#..#/##.#");
    CHECK(rowsOfText("### #\n  # #\n#\n#####") == "###.#/..#.#/#..../#####");
    CHECK(rowsOfText("grass;Water\nrock;water", "--tile grass=1 --tile WATER=3 --tile rock=wall") ==
          ".3/#3");
    CHECK(rowsOfText("m = [[Tile.Wall, Tile.Floor, Tile.Wall]]",
                     "--tile tile.wall=wall --tile other=1") == "#.#");
    CHECK_CONTAINS(rowsOfText("#..#\n,,,,\n#..#"), "line 2");
    CHECK(rowsOfText("m = ['T=', '..']", "--tile T=wall --tile ==2") == "#2/..");
    CHECK(rowsOfText("1,2.0,0\n2,1,3", "--tile 2=wall --tile 0.0=4") == ".#4/#.3");
    CHECK(rowsOfText("type octile\nheight 1\nwidth 3\nmap\n.WT", "--tile W=5") == ".5#");
    CHECK_CONTAINS(rowsOfText("S.G", "--tile x=-2"), "is not wall or a cost");
    CHECK(rowsOfText(valueOf(app::encodePng({3, 1, {0, 0, 255, 255, 255, 255, 0, 0, 0}})),
                     "--tile #0000FF=4") == "4.#");
    CHECK(
        rowsOfText(
            R"({"pathscope_trace":2,"map":["T~."],"tiles":{"T":"wall","~":3},"start":[1,0],"goal":[2,0]})") ==
        "#3G");
}

TEST_CASE("an answer says where the library of its preset would differ") {
    const auto answerTo = [](std::string_view name, std::string_view flags) {
        return runProgram({"solve", testData(concat("cases/levels/", name))}, flags).out;
    };
    CHECK_CONTAINS(answerTo("pfjs-matrix.json", "--preset pathfinding-js --start 0,0 --goal 2,0"),
                   "--wall 1");
    CHECK(!contains(
        answerTo("pfjs-matrix.json", "--preset pathfinding-js --start 0,0 --goal 2,0 --wall 1"),
        "differs"));
    CHECK_CONTAINS(
        answerTo("python-min-weight.csv", "--preset python-pathfinding --start 0,0 --goal 4,0"),
        "--weight 0.1");
    CHECK_CONTAINS(answerTo("python-min-weight.csv",
                            "--preset python-pathfinding --start 0,0 --goal 4,0 --weight 0.1"),
                   "Cost 1.5");
    CHECK_CONTAINS(answerTo("blocked-start.txt", "--preset libtcod --start 0,0 --goal 2,0"),
                   "libtcod differs");
    CHECK_CONTAINS(answerTo("godot-partial.txt", "--preset godot --partial"), "Godot differs");
}

TEST_CASE("a scene keeps its table and its units, and a unit is chosen by name") {
    const ScratchFolder folder;
    const std::string scene = folder.path("units.json");
    const std::string second = folder.path("more.json");
    REQUIRE(runProgram({"convert", folder.write("a.txt", "S~G\n...\n..."), scene},
                       "--tile ~=wall --save-unit Infantry")
                .status == 0);
    REQUIRE(runProgram({"convert", scene, second}, "--tile ~=1 --save-unit boat").status == 0);
    const auto costWith = [&](std::string_view flags) {
        return runProgram({"solve", second, "--json"}, flags).json()["cost"];
    };
    CHECK(costWith("") == 20);
    CHECK(costWith("--unit infantry") == 40);
    CHECK(costWith("--tile ~=2 --unit infantry") == 28);
    CHECK_CONTAINS(runProgram({"solve", second}, "--unit tank").errors,
                   R"(the scene has "Infantry", "boat")");
    CHECK_CONTAINS(runProgram({"solve", second}, "--tile lava=2").errors,
                   R"(no type on this map is named "lava")");
}

TEST_CASE(
    "whatever tables, turns and saves come between, a cell follows the last table or its paint") {
    std::mt19937 random(17);
    app::Reading reading;
    for (int round = 0; round < 30; ++round) {
        Scene scene = valueOf(app::readDocument("ab.c\n#cab\nba.2", {}, {}, reading)).scene;
        Scene plain = scene;
        const Terrain paint = Terrain::withCost(7.5).value_or(Terrain{});
        Cell painted{static_cast<int>(random() % 4), static_cast<int>(random() % 3)};
        scene.grid.set(painted, paint);
        TileTable table;
        for (int change = 0; change < 6; ++change) {
            const std::string rule = concat("abc.2"[random() % 5], '=', random() % 4);
            REQUIRE(addTileRule(table, valueOf(parseTileRule(rule))));
            setTileTable(scene, table);
            const Reorientation how = kReorientations[random() % 3];
            painted = reoriented(painted, how, scene.grid.height());
            reorient(scene, how);
            reorient(plain, how);
            scene =
                valueOf(app::readDocument(valueOf(app::writeSceneFile(scene, {})), {}, {}, reading))
                    .scene;
        }
        Grid expected = plain.tiles->gridWith(table);
        expected.set(painted, paint);
        CHECK(scene.grid == expected);
    }
}

TEST_SUITE_END();

} // namespace pathscope::test
