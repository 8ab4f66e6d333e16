#include "app/check/check.hpp"
#include "app/check/check_report.hpp"
#include "app/check/process/answer_reader.hpp"
#include "app/check/questions/question_maker.hpp"
#include "support/faulty_search.hpp"
#include "support/testing.hpp"

#include <cstdlib>
#include <set>

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

namespace {

using app::CheckOptions;
using app::CheckResult;
using app::Question;

/// The tests' own A*, which answers through the same reader as a program does.
class GamePathfinder final : public app::Pathfinder {
public:
    GamePathfinder(std::string_view flags, bool logs, std::optional<Cause> bug = {},
                   SearchHabits habits = {})
        : rules_(optionsOf(flags)), logs_(logs), bug_(bug), habits_(habits) {}

    Result<app::Answer> answer(const Question& question, app::Wait /*wait*/) override {
        Scene scene;
        scene.grid = *question.grid;
        scene.start = question.start;
        scene.goal = question.goal;
        scene.options = rules_;
        if (bug_ == Cause::StaleState) blockLastPath(scene);
        // A real program would read past the end of its array.
        if (bug_ == Cause::SwappedAxes && !scene.grid.contains({scene.start.y, scene.start.x}))
            return app::Answer{{}, app::Mishap::Crashed, "It crashed."};
        // A correct program may break its ties in another way each time.
        if (!bug_) ++habits_.ties;
        std::string text =
            traceOfGameSearch(scene, bug_ == Cause::StaleState ? std::nullopt : bug_, habits_);
        if (!logs_) text.erase(0, text.rfind("{\"path\""));
        app::AnswerReader reader(question);
        const auto read = reader.read(text);
        if (!read) return app::Answer{reader.unfinished(), app::Mishap::Hung, "It hung."};
        last_ = question;
        lastPath_ = read->search.path;
        return *read;
    }
    void restart() override { last_ = {}; }

    CheckResult check(const CheckOptions& options) {
        Progress progress;
        return valueOf(app::checkPathfinder(*this, options, progress));
    }

private:
    /// Its nodes are made anew only for a new map, and those of the last path stay closed.
    void blockLastPath(Scene& scene) const {
        if (!last_.grid || !(*last_.grid == scene.grid)) return;
        for (const Cell cell : lastPath_)
            if (cell != scene.start) scene.grid.set(cell, Terrain::wall());
    }

    SearchOptions rules_;
    bool logs_;
    std::optional<Cause> bug_;
    SearchHabits habits_;
    Question last_;
    Path lastPath_;
};

/// CHECK_QUERIES=10000 makes the tests of correct programs thorough.
CheckOptions quickCheck(bool hasTerrain = false) {
    const char* queries = std::getenv("CHECK_QUERIES");
    CheckOptions options;
    options.queries = static_cast<std::uint64_t>(parseInteger(queries ? queries : "").value_or(60));
    options.hasTerrain = hasTerrain;
    return options;
}

/// Returns the first finding's name, after checking that its map is small.
std::string catchBug(Cause bug, bool logs) {
    using enum Cause;
    CheckOptions options;
    options.queries = bug == HeapNotUpdated || bug == StopsOnSight || !logs ? 300 : 100;
    options.hasTerrain = bug == TerrainIgnored || bug == TerrainOnWholeG || bug == StopsOnSight ||
                         bug == HeapNotUpdated;
    options.declared.cornerCutting = bug == CutsCorners;
    options.declared.costs = bug == DiagonalAsStraight;
    const CheckResult result =
        GamePathfinder(bug == HRounded ? "--costs 1,1.4142135623730951" : "", logs, bug)
            .check(options);
    if (result.failures.empty()) return "nothing";
    const app::Failure& failure = result.failures.front();
    CHECK_MESSAGE(failure.smallest.back().cells() <= 48, textOf(result));
    CHECK(!failure.isFlaky);
    CHECK(failure.smallest.size() == (bug == StaleState ? 2 : 1));
    return std::string(causeOrKindOf(failure.findings.front()));
}

} // namespace

TEST_CASE("check names each bug from events, on a small map") {
    using enum Cause;
    for (const Cause bug :
         {SwappedAxes,      FlippedY,           ClosedSetBroken, CutsCorners,     AlwaysOverwrites,
          ParentNotUpdated, DiagonalAsStraight, TerrainIgnored,  TerrainOnWholeG, BoundsOffByOne,
          MissingDirection, NeverImproves,      StaleState,      OrderInverted,   OrderByH,
          OrderByG,         HeapNotUpdated,     HNoAbs,          HToStart,        HOfParent,
          HSwappedAxes,     HAccumulates,       HScale,          HFormula,        HRounded,
          GoalTestOneAxis,  StopsOnSight})
        CHECK(catchBug(bug, true) == std::string(nameOf(bug)));
}

TEST_CASE("check names bugs by experiment, from paths alone") {
    using enum Cause;
    for (const Cause bug : {SwappedAxes, FlippedY, CutsCorners, TerrainIgnored, BoundsOffByOne,
                            MissingDirection, StaleState, GoalTestOneAxis})
        CHECK(catchBug(bug, false) == std::string(nameOf(bug)));
}

TEST_CASE("check claims no cause that paths alone do not show") {
    using enum Cause;
    for (const Cause bug : {AlwaysOverwrites, ParentNotUpdated, DiagonalAsStraight, NeverImproves,
                            OrderInverted, OrderByH, HScale, HFormula}) {
        CAPTURE(nameOf(bug));
        CHECK(catchBug(bug, false) == "longer-path");
    }
}

TEST_CASE("check finds a correct program's rules, and no failure") {
    const std::vector<std::pair<const char*, const char*>> programs = {
        {"--moves 4", "4 directions"},
        {"", "never cuts corners"},
        {"--corner-cutting one-wall --costs 1,1.4142135623730951", "past one wall"},
        {"--corner-cutting always --costs 1,1", "always cuts corners"},
        {"--costs 2,3", "never cuts corners"},
        {"--costs 10,12 --terrain-rule mean", "never cuts corners"},
        {"--costs 1,2 --terrain-rule left", "never cuts corners"},
        {"--terrain-rule added", "never cuts corners"}};
    for (const auto& [flags, words] : programs)
        for (const bool logs : {false, true}) {
            const CheckResult result =
                GamePathfinder(flags, logs).check(quickCheck(logs || contains(flags, "terrain")));
            CHECK_MESSAGE(result.failedQueries == 0, std::string(flags), "\n", textOf(result));
            CHECK_CONTAINS(result.rules, words);
            CHECK(result.advice.size() == (contains(flags, "always") ? 1 : 0));
        }
}

TEST_CASE("check accepts each way of writing a path and of keeping an open list") {
    for (int form = 0; form < 6; ++form)
        for (const char* flags : {"--moves 4", "--corner-cutting one-wall"})
            for (const bool logs : {false, true}) {
                const SearchHabits habits{static_cast<SearchHabits::OpenList>(form % 5),
                                          static_cast<SearchHabits::PathForm>(form), form == 0};
                const CheckResult result =
                    GamePathfinder(flags, logs, {}, habits).check(quickCheck());
                CHECK_MESSAGE(result.failedQueries == 0, form, std::string(flags), "\n",
                              textOf(result));
                const bool isSmoothed = habits.pathForm == SearchHabits::PathForm::Smoothed;
                CHECK(contains(textOf(result), "was not checked") == (isSmoothed && !logs));
            }
}

TEST_CASE("check measures a path that leaves out the goal") {
    const SearchHabits habits{.pathForm = SearchHabits::PathForm::BesideGoal};
    CheckOptions options;
    options.queries = 200;
    const CheckResult result = GamePathfinder("", false, Cause::OrderByH, habits).check(options);
    CHECK_CONTAINS(textOf(result), "measured to its last cell");
}

TEST_CASE("check holds a program to the rules that are given") {
    CheckOptions options = quickCheck();
    options.declared.moves = true;
    const CheckResult lacking = GamePathfinder("--moves 4", false).check(options);
    REQUIRE(!lacking.failures.empty());
    CHECK(lacking.failures[0].findings[0].cause == Cause::MissingDirection);

    options.rules.movement.moves = Moves::Four;
    const CheckResult diagonal = GamePathfinder("", false).check(options);
    REQUIRE(!diagonal.failures.empty());
    CHECK(diagonal.failures[0].findings[0].kind == FindingKind::IllegalMove);
    CHECK(diagonal.failures[0].smallest[0].cells() == 4);
}

TEST_CASE("check accepts paths within --max-excess") {
    CheckOptions options;
    options.queries = 200;
    options.maxExcess = 42;
    CHECK(GamePathfinder("", false, Cause::HFormula).check(options).failedQueries == 0);
    options.maxExcess = 1;
    options.declared.costs = true;
    CHECK(GamePathfinder("", false, Cause::HFormula).check(options).failedQueries > 0);
}

TEST_CASE("an empty list is a path only where the start is the goal") {
    const auto pathRead = [](Cell goal) {
        std::string text = "{\"path\": []}\n";
        return app::AnswerReader({*Grid::filled(5, 5), {3, 2}, goal}).read(text)->search.path;
    };
    CHECK(pathRead({3, 2}) == Path{{3, 2}});
    CHECK(pathRead({0, 0}).empty());
}

TEST_CASE("check's questions repeat by seed, and have the cases that catch mistakes") {
    app::QuestionMaker maker(7, false);
    app::QuestionMaker twin(7, false);
    std::set<std::string> seen;
    Question last;
    for (int count = 0; count < 500; ++count) {
        const Question question = maker.next();
        const Grid& grid = *question.grid;
        REQUIRE(question.header() == twin.next().header());
        REQUIRE(std::max(grid.width(), grid.height()) <= 32);
        REQUIRE((grid.isFree(question.start) && grid.isFree(question.goal)));
        if (question.start == question.goal) seen.insert("stands still");
        if (question.grid == last.grid) seen.insert("same map");
        if (grid.width() == 1) seen.insert("one column");
        if (grid.width() > 20 && grid.height() < 10) seen.insert("wide");
        last = question;
    }
    CHECK(seen.size() == 4);
}

TEST_SUITE_END();

} // namespace pathscope::test
