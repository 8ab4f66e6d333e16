#include "support/testing.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("grid");

TEST_CASE("symbols, terrain and endpoints are read") {
    const TextMap map = valueOf(readTextMap("S.#\n.7G\n"));
    CHECK(map.start == Cell{0, 0});
    CHECK(map.goal == Cell{2, 1});
    CHECK(map.grid.at({2, 0}).isWall());
    CHECK(map.grid.at({1, 1}).cost() == 7);
}

TEST_CASE("a map reads the same however it was saved") {
    const Grid clean = valueOf(readTextMap("#..\n.2#")).grid;
    for (const char* text :
         {"011\n120", "011\r\n120\r\n", "011\r120", "0,1,1\n1,2,0", "0, 1, 1,\n1, 2, 0,",
          "0;1;1\n;;\n1;2,0;0", "0\t1\t1\n1\t2\t0", " 0  1  1\n 1  2  0", "Level 1\n\n011\n\n120",
          "a,b,c\n0,1,1\n1,2,0", "\"0\",\"1\",\"1\"\n\"1\",\"2\",\"0\"", ",0,1,1\n,1,2,0",
          "# saved by numpy\n0.0e+00 1.0e+00 1.0e+00\n1.0e+00 2.0e+00 0.0e+00", "# . .\n. 2 #",
          "#s.\ng2#"}) {
        INFO(std::string(text));
        CHECK(valueOf(readTextMap(text)).grid == clean);
    }
    CHECK(valueOf(readTextMap("100\n021", {.wall = 1})).grid == clean);
    CHECK(valueOf(readTextMap("011120", {.width = 3})).grid == clean);
}

TEST_CASE("literals from source code read as the map they hold") {
    const Grid clean = valueOf(readTextMap("#..\n.2#")).grid;
    for (const char* text :
         {"[[0,1,1],[1,2,0]]",
          "[\n [\n 0,\n 1,\n 1\n ],\n [1,\n2,0]\n]",
          "[[0 1 1]\n [1 2 0]]",
          "[0, 1, 1]\n[1, 2, 0]",
          "int[,] map = new int[2, 3] {\n { 0, 1, 1 }, // top, 5\n { 1, 2, 0 }\n};",
          "var m = new int[][] { new int[] {0,1,1}, new [] {1,2,0} };",
          "const int kW = 3;\nstatic float map[2][kW] = {{0.f, 1.0f, 1}, /* 7 */ {1, 2u, 0},};",
          "std::vector<std::vector<int>> m{{0,1,1},{1,2,0}};",
          "int m[] = {\n0, 1, 1,\n1, 2, 0\n};",
          "m = np.array([[0, 1, 1], # it's 9\n [1, 2, 0]], dtype=np.uint8)",
          "m = ((0,1,1),(1,2,0))",
          "string map = \"011\" +\n \"120\";",
          "string map =\n \"0,1,1,\" +\n \"1,2,0\";",
          "const map = ['#..', '.2#'];",
          "let m = `\n #..\n .2#\n`;",
          "m = \"\"\"\n#..\n.2#\n\"\"\"",
          "auto m = R\"(\n#..\n.2#)\";",
          "const char* m = \"#..\\n.2#\\n\";",
          "\"011\",\n\"120\"",
          "char m[2][3] = {{'#','.','.'},{'.','2','#'}};",
          "class A { int[,] m = {{0,1,1},{1,2,0}}; }",
          "```\n011\n120\n```"}) {
        INFO(std::string(text));
        CHECK(valueOf(readTextMap(text)).grid == clean);
    }
    CHECK(valueOf(readTextMap("[[12],[3]]")).grid.at({0, 0}).cost() == 12);
    CHECK(valueOf(readTextMap("s = \"011120\";", {.width = 3})).grid == clean);
    CHECK_CONTAINS(errorOf(readTextMap("m = [[1,1],\n[1]]")), "line 2: the row has 1 cell");
    CHECK_CONTAINS(errorOf(readTextMap("m = [[1,W],[W,1]]")), "\"W\" is a name");
    CHECK_CONTAINS(errorOf(readTextMap("a = [[1]];\nb = [[0]];")), "second array");
    // Refused before the end, where the missing quote would be found.
    CHECK_CONTAINS(errorOf(readTextMap("s = \"" + std::string(600'000, '1') + "'")),
                   "limit of 8192");
    CHECK_CONTAINS(errorOf(readTextMap(std::string(100, '[') + "1]")), "limit of 64");
}

TEST_CASE("decimals are read only between separators") {
    CHECK(valueOf(readTextMap("1.5")).grid.width() == 3);
    CHECK(valueOf(readTextMap("1.5,0.1")).grid.at({1, 0}).cost() == 0.1);
}

TEST_CASE("a bad map names its line and the cause") {
    CHECK(errorOf(readTextMap("...\n\n..")) == "line 3: the row has 2 cells, but line 1 has 3");
    CHECK_CONTAINS(errorOf(readTextMap("..x.\n....")), "line 1, cell 3: \"x\" is not a cell");
    CHECK_CONTAINS(errorOf(readTextMap("1,1,1\n1,,1")), "line 2, cell 2: the cell is empty");
    CHECK_CONTAINS(errorOf(readTextMap("1,-1")), "--wall -1");
    CHECK_CONTAINS(errorOf(readTextMap("S.S")), "second start");
    CHECK_CONTAINS(errorOf(readTextMap("\n")), "no map");
    CHECK_CONTAINS(errorOf(readTextMap(std::string(8193, '.'))), "limit of 8192");
    CHECK_CONTAINS(errorOf(readTextMap("11111", {.width = 2})), "do not fold");
}

TEST_SUITE_END();

} // namespace pathscope::test
