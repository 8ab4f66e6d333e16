#include "app/formats/levels/movingai_map.hpp"
#include "support/testing.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("formats");

TEST_CASE("a Moving AI map has no endpoints, and water is a wall") {
    CHECK(valueOf(
              app::readMovingAiMap("Type octile\r\nWIDTH 4\r\nheight 2\r\nmap\r\n.GS@\r\n\r\nOTW."))
              .grid == sceneOf("...#\n###.").grid);
}

TEST_CASE("a bad Moving AI map names its line") {
    CHECK(errorOf(app::readMovingAiMap("height 2\nwidth 2\nmap\n..\n")) ==
          "line 4: the map ends after 1 of its 2 rows");
    CHECK_CONTAINS(errorOf(app::readMovingAiMap("height 1\nwidth 2\nmap\n...")),
                   "line 4: the row has 3 cells");
    CHECK_CONTAINS(errorOf(app::readMovingAiMap("height 99999\nwidth 2\nmap\n")), "limit of 8192");
}

TEST_SUITE_END();

} // namespace pathscope::test
