#include "support/headless_ui.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("overlay");

TEST_CASE("every option has a control") {
    HeadlessUi ui(sceneOf("S..\n..G"));
    ui.choose("Heuristic", "Chebyshev");
    ui.choose("Ties", "Lowest G");
    ui.choose("Corners", "Always cut");
    ui.type("Weight value", "1.25");
    ui.type("Straight", "2");
    ui.type("Diagonal", "sqrt2");
    ui.choose("Directions", "4");
    ui.click("More rules");
    ui.type("Neighbors", "w,s,e,n");
    ui.choose("Stop when", "Goal is opened");
    ui.choose("Origin", "Bottom left");
    ui.click("Reopen closed cells");
    CHECK(formatFlags(differences({}, ui.bench().scene().options)) ==
          "--moves 4 --costs 2,sqrt2 --corner-cutting always --heuristic chebyshev --weight 1.25 "
          "--ties low-g "
          "--neighbors W,S,E,N,NE,SE,SW,NW --stop opened --reopen --origin bottom-left");
}

TEST_CASE("a value that is out of range is explained and not applied") {
    HeadlessUi ui(sceneOf("SG"));
    ui.type("Straight", "0");
    CHECK_CONTAINS(ui.shown().text, "between 0.001 and 10000");
    CHECK(ui.bench().scene().options.movement.straight == 10);
}

TEST_SUITE_END();

} // namespace pathscope::test
