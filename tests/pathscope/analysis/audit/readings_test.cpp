#include "app/formats/traces/trace_reader.hpp"
#include "pathscope/analysis/detail/audit/audit_summary.hpp"
#include "pathscope/grid/detail/editing/generators.hpp"
#include "pathscope/grid/detail/editing/reshape.hpp"
#include "support/faulty_search.hpp"
#include "support/program.hpp"
#include "support/random_scene.hpp"
#include "support/recording.hpp"
#include <limits>

namespace pathscope::test {

TEST_SUITE_BEGIN("analysis");

namespace {

using Habit = std::function<void(RecordedSearch&)>;

std::vector<RecordedSearch> searchesOfTrace(const std::string& text) {
    std::vector<RecordedSearch> searches;
    for (const SharedRecording& search : valueOf(app::readTrace(text)).searches())
        searches.push_back(*search);
    return searches;
}

std::vector<RecordedSearch> searchesOfCase(std::string_view name) {
    return searchesOfTrace(
        valueOf(app::readFile(testData(concat("cases/searches/", name, ".jsonl")))));
}

/// The model, and then each error's cause or kind, and the advice `unknown-rules`.
std::string reportOn(std::vector<RecordedSearch> searches, const Habit& habit = {}) {
    Auditor auditor;
    for (RecordedSearch& search : searches) {
        if (habit) habit(search);
        auditor.learn(search);
    }
    AuditSummary summary;
    for (std::size_t number = 0; number < searches.size(); ++number)
        summary.add(std::make_shared<RecordedSearch>(searches[number]), number,
                    valueOf(auditor.audit(searches[number], number, Progress{})));
    std::string report = summary.model().describe() + " =>";
    for (const AuditSummary::Item* item : summary.items())
        if (const Finding& finding = item->finding;
            finding.severity == Severity::Error || finding.cause == Cause::UnknownRules)
            report += concat(' ', finding.cause ? nameOf(*finding.cause) : nameOf(finding.kind));
    return report;
}

Grid scatteredWalls() {
    Dice dice(7);
    return makeGrid(
        26, 19, [&](Cell /*cell*/) { return dice.below(100) < 9 ? Terrain::wall() : Terrain{}; });
}

/// A game's searches between free cells, under a header that declares nothing.
std::vector<RecordedSearch> playOn(const Grid& grid, std::optional<Cause> bug) {
    Dice dice(3);
    Scene scene;
    scene.grid = grid;
    std::string text;
    for (int count = 0; count < 12;) {
        scene.start = {dice.below(grid.width() / 3), dice.below(grid.height())};
        scene.goal = {grid.width() - 1 - dice.below(grid.width() / 3), dice.below(grid.height())};
        if (!grid.isFree(scene.start) || !grid.isFree(scene.goal)) continue;
        text += traceOfGameSearch(scene, bug, {.declaresNothing = true});
        ++count;
    }
    return searchesOfTrace(text);
}

void countFromOne(RecordedSearch& search) {
    const auto shift = [](Cell& cell) { cell = cell + Cell{1, 1}; };
    shift(search.start);
    shift(search.goal);
    std::ranges::for_each(search.path, shift);
    for (RecordedEvent& event : search.events) {
        shift(event.cell);
        if (event.parent) shift(*event.parent);
    }
}

void standOnBothEnds(RecordedSearch& search) {
    auto grid = std::make_shared<Grid>(*search.grid);
    for (const Cell end : {search.start, search.goal}) grid->set(end, Terrain::wall());
    search.grid = grid;
}

void keepOldG(RecordedSearch& search) {
    for (RecordedEvent& event : std::span(search.events).subspan(1)) event.g += 500;
}

void keepOldH(RecordedSearch& search) { search.events.front().h = 999; }

void tripleH(RecordedSearch& search) {
    for (RecordedEvent& event : search.events) event.h *= 3;
}

} // namespace

TEST_CASE("each innocent reading is taken, and a bug in the same program is still named") {
    const auto level = std::make_shared<Grid>(scatteredWalls());
    const std::initializer_list<std::tuple<const char*, Grid, Habit>> programs = {
        {"Cells count from 1", *level, countFromOne},
        {"The agent is 2x2", gridForAgent(*level, 2),
         [&](RecordedSearch& search) { search.grid = level; }},
        {"both ends", *level, standOnBothEnds},
        {"a G other than 0", *level, keepOldG},
        {"an old H", *level, keepOldH}};
    for (const auto& [reading, grid, habit] : programs) {
        const std::string correct = reportOn(playOn(grid, {}), habit);
        CHECK_CONTAINS(correct, reading);
        CHECK_MESSAGE(correct.ends_with("=>"), correct);
        for (const Cause bug :
             {Cause::HFormula, Cause::NeverImproves, Cause::OrderByH, Cause::MissingDirection}) {
            const std::string faulty = reportOn(playOn(grid, bug), habit);
            CHECK_CONTAINS(faulty, reading);
            CHECK_CONTAINS(faulty, concat("=> ", nameOf(bug)));
        }
    }
}

TEST_CASE(
    "an H that is too large is still found on a map that wraps, abstract edges and a navmesh") {
    for (const char* name : {"habits/map-wraps", "habits/navmesh-edge-midpoints"})
        CHECK_CONTAINS(reportOn(searchesOfCase(name), tripleH), "=> overestimate");
    const std::string abstract =
        R"({"pathscope_trace":3,"map":[".........","........."],"start":[0,0],"goal":[8,0]}
{"expand":[0,0]}
{"open":[4,0],"g":4,"h":4}
{"open":[4,1],"g":5,"h":5}
{"expand":[4,0]}
{"open":[8,0],"g":8,"h":0}
{"expand":[8,0]}
{"path":[[0,0],[4,0],[8,0]]})";
    CHECK(reportOn(searchesOfTrace(abstract)).ends_with("=>"));
    CHECK_CONTAINS(reportOn(searchesOfTrace(abstract), tripleH), "=> h-scale");
}

TEST_CASE(
    "costs that the map does not show are unknown rules, said once, unless they are declared") {
    const auto level = scatteredWalls();
    Dice dice(5);
    const Grid hills = makeGrid(level.width(), level.height(), [&](Cell cell) {
        return level.isFree(cell) ? *Terrain::withCost(1 + dice.below(4)) : Terrain::wall();
    });
    const Habit hideHills = [&](RecordedSearch& search) {
        search.grid = std::make_shared<Grid>(level);
    };
    CHECK(reportOn(playOn(hills, {}), hideHills).ends_with("=> unknown-rules"));
    CHECK_CONTAINS(reportOn(playOn(hills, Cause::OrderInverted), hideHills), "=> order-inverted");
    CHECK_CONTAINS(reportOn(playOn(hills, {}),
                            [&](RecordedSearch& search) {
                                hideHills(search);
                                search.declared.costs = true;
                            }),
                   "=> wrong-g");
}

TEST_CASE("a few paths that fit a swapped map by chance do not outvote the rest") {
    const Habit goStraight = [](RecordedSearch& search) {
        search.events.clear();
        search.end({search.start, search.goal}, "");
    };
    CHECK(reportOn(playOn(scatteredWalls(), {}), goStraight).ends_with("=> illegal-move"));
}

TEST_CASE("pathscope's own algorithms draw no error under a header that declares nothing") {
    for (const char* flags : {"--algorithm bidirectional --costs 1,1",
                              "--algorithm theta --heuristic euclidean --costs 1,sqrt2",
                              "--algorithm jps --costs 1,sqrt2"}) {
        std::vector<RecordedSearch> searches = playOn(scatteredWalls(), {});
        for (RecordedSearch& search : searches) {
            Scene scene = sceneOf("SG", flags);
            scene.grid = *search.grid;
            scene.start = search.start;
            scene.goal = search.goal;
            Recording own(scene);
            own.resume();
            search = recordingOf(own.trace, scene.grid, {}, own.search.result());
            search.declared = {};
        }
        const std::string report = reportOn(searches);
        CHECK_MESSAGE(report.ends_with("=>"), std::string(flags), ": ", report);
    }
}

TEST_CASE("a jump over a wall is taken as it is logged, and no route by walking is missed") {
    const std::string header =
        R"({"pathscope_trace":3,"map":[".#..",".#..","...."],"start":[0,0],)";
    CHECK(reportOn(searchesOfTrace(header + R"("goal":[2,0]}
{"expand":[0,0]}
{"open":[2,0],"g":2}
{"expand":[2,0]}
{"path":[[0,0],[2,0]]}
)" + header + R"("goal":[3,1]}
{"expand":[0,0]}
{"open":[2,0],"g":2}
{"expand":[2,0]}
{"path":null})"))
              .ends_with("=>"));
}

TEST_CASE("a search that goes on after taking the goal gets advice") {
    std::string text =
        R"({"pathscope_trace":3,"map":["..............."],"start":[0,0],"goal":[1,0]})";
    for (int x = 0; x < 14; ++x)
        text += concat("\n{\"expand\":[", x, ",0]}\n{\"open\":[", x + 1, ",0],\"g\":", x + 1,
                       ",\"h\":", x, '}');
    const Audit audit = valueOf(
        Auditor().audit(searchesOfTrace(text + "\n{\"path\":[[0,0],[1,0]]}").front(), Progress{}));
    CHECK(audit.findings.at(0).cause == Cause::PastTheGoal);
}

TEST_CASE("a search may wait, with states or without") {
    const std::string header = R"({"pathscope_trace":3,"map":["..."],"start":[0,0],"goal":[2,0]})";
    const std::string events = R"(
{"open":[0,0],"parent":null,"g":0,"h":2,"state":0}
{"expand":[0,0],"state":0}
{"open":[0,0],"parent":[0,0],"g":1,"h":2,"state":1}
{"expand":[0,0],"state":1}
{"open":[1,0],"parent":[0,0],"g":2,"h":1,"state":2}
{"open":[0,0],"parent":[0,0],"g":2,"h":2,"state":2}
{"expand":[1,0],"state":2}
{"open":[2,0],"parent":[1,0],"g":3,"h":0,"state":3}
{"expand":[2,0],"state":3}
{"path":[[0,0],[0,0],[1,0],[2,0]]})";
    CHECK(reportOn(searchesOfTrace(header + events)).ends_with("=>"));
    CHECK_CONTAINS(reportOn(searchesOfTrace(header + events), tripleH), "=> h-scale");
    const std::string stateless =
        reportOn(searchesOfTrace(header + events), [](RecordedSearch& search) {
            search.states.clear();
            for (RecordedEvent& event : search.events) event.state = 0;
        });
    CHECK_CONTAINS(stateless, "It waits on a cell");
    CHECK(stateless.ends_with("=>"));
    const std::string worldless = R"({"pathscope_trace":3,"start":[0,0],"goal":[2,0]})" + events;
    CHECK(reportOn(searchesOfTrace(worldless)).ends_with("=>"));
    CHECK_CONTAINS(reportOn(searchesOfTrace(worldless), tripleH), "=> h-scale");
}

TEST_CASE("a search may end at any of its goals, or within the radius") {
    const auto reportOnPath = [](std::string_view goal, std::string_view path) {
        const std::string report = reportOn(
            searchesOfTrace(concat(R"({"pathscope_trace":3,"map":["......."],"start":[2,0],)", goal,
                                   "}\n{\"path\":", path, "}")));
        return report.substr(report.find("=>"));
    };
    CHECK(reportOnPath(R"("goals":[[6,0],[0,0]])", "[[2,0],[1,0],[0,0]]") == "=>");
    CHECK(reportOnPath(R"("goals":[[6,0],[0,0]])", "[[2,0],[6,0]]") == "=> longer-path");
    CHECK(reportOnPath(R"("goal":[6,0],"goal_radius":3)", "[[2,0],[3,0]]") == "=>");
    CHECK(reportOnPath(R"("goal":[6,0],"goal_radius":2)", "[[2,0],[3,0]]") != "=>");
}

TEST_CASE("a flat index, an H that is no number and a G that takes in H are named") {
    CHECK_CONTAINS(reportOn(searchesOfTrace(
                       R"({"pathscope_trace":3,"map":[".###.",".###."],"start":[4,0],"goal":[0,0]}
{"expand":[4,0]}
{"open":[4,1],"g":1}
{"open":[0,1],"g":1}
{"expand":[4,1]}
{"expand":[0,1]}
{"open":[0,0],"g":2}
{"expand":[0,0]}
{"path":[[4,0],[0,1],[0,0]]})")),
                   "=> row-wrap");
    const auto searches = playOn(scatteredWalls(), {});
    CHECK(reportOn(searches, [](RecordedSearch& search) {
              search.events[3].h = std::numeric_limits<double>::quiet_NaN();
          }).ends_with("=> h-not-a-number"));
    CHECK_CONTAINS(
        reportOn(searchesOfTrace(
            R"({"pathscope_trace":3,"map":["........","#######."],"start":[0,0],"goal":[7,1]}
{"expand":[0,0]}
{"open":[1,0],"g":1,"h":7}
{"expand":[1,0]}
{"open":[2,0],"g":9,"h":6}
{"expand":[2,0]}
{"open":[3,0],"g":16,"h":5}
{"expand":[3,0]}
{"open":[4,0],"g":22,"h":4}
{"expand":[4,0]}
{"open":[5,0],"g":27,"h":3}
{"expand":[5,0]}
{"open":[6,0],"g":31,"h":2}
{"expand":[6,0]}
{"open":[7,0],"g":34,"h":1}
{"expand":[7,0]}
{"open":[7,1],"g":36,"h":0}
{"expand":[7,1]}
{"path":[[0,0],[7,0],[7,1]]})")),
        "=> g-includes-h");
}

TEST_SUITE_END();

} // namespace pathscope::test
