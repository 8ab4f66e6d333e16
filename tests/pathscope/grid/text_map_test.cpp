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
