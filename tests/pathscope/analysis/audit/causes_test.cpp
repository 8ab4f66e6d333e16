#include "app/formats/formula.hpp"
#include "app/formats/traces/trace_reader.hpp"
#include "pathscope/analysis/detail/audit/audit.hpp"
#include "pathscope/grid/detail/editing/reshape.hpp"
#include "support/faulty_search.hpp"
#include "support/random_world.hpp"
#include "support/testing.hpp"
#include <array>

namespace pathscope::test {

TEST_SUITE_BEGIN("analysis");

namespace {

enum class WorldKind : std::uint8_t { Squares, Hexes, Graph };

Grid waypointGraph(Dice& dice, bool hasShortcuts) {
    constexpr std::uint32_t kSide = 7;
    std::vector<GraphNode> nodes;
    std::vector<GraphEdge> edges;
    for (std::uint32_t node = 0; node < kSide * kSide; ++node) {
        const std::uint32_t row = node / kSide;
        nodes.push_back(
            {concat('n', node),
             {10.0 * (node % kSide) + dice.below(70) / 10.0, 10.0 * row + dice.below(70) / 10.0}});
        for (const std::uint32_t back : {1U, kSide, kSide + 1}) {
            if (node < back || (back != kSide && node % kSide == 0) || dice.below(5) == 0) continue;
            const std::optional<double> cost =
                dice.below(4) == 0 ? std::optional(30.0) : std::nullopt;
            edges.insert(edges.end(), {{node, node - back, cost}, {node - back, node, cost}});
        }
    }
    if (hasShortcuts) edges.insert(edges.end(), {{3, 45, 1}, {21, 27, 1}, {45, 3, 1}, {27, 21, 1}});
    return Grid::fromGraph(valueOf(Graph::make(std::move(nodes), std::move(edges))));
}

/// A level on which the bug can show, with a heuristic that is right for it otherwise.
Scene gameLevel(Dice& dice, WorldKind world, std::optional<Cause> bug) {
    Scene scene;
    const bool needsTerrain =
        bug == Cause::TerrainIgnored || bug == Cause::TerrainOnWholeG || bug == Cause::CheapTerrain;
    const bool hasTerrain = needsTerrain || dice.below(3) == 0;
    const int wallPercent = dice.pick({10, 20, 28});
    const int width = 9 + dice.below(12);
    scene.grid =
        world == WorldKind::Graph
            ? waypointGraph(dice, bug == Cause::LinkShortcut)
            : makeGrid(width, dice.pick({width, 12}), [&](Cell /*cell*/) {
                  const double cost =
                      hasTerrain
                          ? dice.pick({1.0, 1.0, 1.0, 3.0, bug == Cause::CheapTerrain ? 0.25 : 2.0})
                          : 1;
                  return Terrain::withCost(dice.below(100) < wallPercent ? 0 : cost)
                      .value_or(Terrain{});
              });
    const auto freeCell = [&] {
        for (;;)
            if (const Cell cell{dice.below(scene.grid.width()), dice.below(scene.grid.height())};
                scene.grid.isFree(cell))
                return cell;
    };
    scene.start = freeCell();
    for (scene.goal = freeCell();
         std::abs(scene.goal.x - scene.start.x) + std::abs(scene.goal.y - scene.start.y) < 6;)
        scene.goal = freeCell();
    if (world == WorldKind::Graph) return scene;

    const char* costs = bug == Cause::HRounded ? "1,sqrt2" : dice.pick({"10,14", "1,sqrt2", "2,3"});
    const char* corners = dice.pick({"never", "one-wall", "always"});
    scene.options = optionsOf(concat("--moves ", dice.pick({8, 8, 4}), " --costs ", costs,
                                     " --corner-cutting ", corners));
    MovementRules& rules = scene.options.movement;
    rules.hex = static_cast<HexLayout>(world == WorldKind::Hexes ? 1 + dice.below(5) : 0);
    rules.terrainRule = static_cast<TerrainRule>(needsTerrain ? 0 : dice.pick({0, 0, 1, 2, 3}));
    scene.options.origin = dice.pick({Origin::TopLeft, Origin::TopLeft, Origin::BottomLeft});
    if (bug == Cause::LinkShortcut)
        scene.options.edges = {
            {scene.world().placeOf(freeCell()), scene.world().placeOf(scene.goal), 1}};
    if (bug == Cause::LinkShortcut && scene.options.edges[0].from == scene.options.edges[0].to)
        scene.options.edges.clear();
    if (bug == Cause::StartBlocked) scene.grid.set(scene.start, Terrain::wall());
    if (bug == Cause::StartBlocked) rules.terrainRule = TerrainRule::Entered;
    return scene;
}

Audit auditOfLast(const std::string& text) {
    Auditor auditor;
    Audit audit;
    for (const SharedRecording& search : valueOf(app::readTrace(text)).searches())
        audit = valueOf(auditor.audit(*search, Progress{}));
    return audit;
}

bool appliesTo(Cause cause, WorldKind world) {
    using enum Cause;
    constexpr std::array kSquaresOnly = {CutsCorners, DiagonalAsStraight, HNoAbs, HRounded};
    constexpr std::array kGridsOnly = {
        SwappedAxes,    FlippedY,         StartBlocked, TerrainIgnored, TerrainOnWholeG,
        BoundsOffByOne, MissingDirection, HSwappedAxes, CheapTerrain,   GoalTestOneAxis};
    return (world == WorldKind::Squares || std::ranges::count(kSquaresOnly, cause) == 0) &&
           (world != WorldKind::Graph || std::ranges::count(kGridsOnly, cause) == 0);
}

/// Whether the bug did anything that a correct search could not have done.
bool mattered(const Scene& scene, Cause bug, const SearchHabits& habits, const std::string& text,
              const Audit& audit) {
    using enum Cause;
    // These are in the map or in the end of the trace, and not in the loop.
    if (bug == NeverEnded) return true;
    const bool hasPath = !contains(text, "\"path\":null");
    // Where the start lies off the misread map, a real program would have crashed.
    if (bug == SwappedAxes && scene.start.x >= scene.grid.height()) return false;
    if (bug == SwappedAxes && scene.start.y >= scene.grid.width()) return false;
    if (bug == StartBlocked) return hasPath;
    if (bug != CheapTerrain && bug != LinkShortcut && text == traceOfGameSearch(scene, {}, habits))
        return false;
    // These can also make only choices that a correct search might make, so they count if the path
    // is longer or anything is reported.
    constexpr std::array kMayBeHarmless = {OrderByH,         HeapNotUpdated,  StopsOnSight,
                                           AlwaysOverwrites, HFormula,        HRounded,
                                           CheapTerrain,     LinkShortcut,    StaleState,
                                           GoalTestOneAxis,  ClosedSetBroken, HAccumulates};
    const bool isLonger =
        audit.cost && *audit.cost > worldShortestCost(scene, scene.start, scene.goal) * 1.0001;
    return std::ranges::count(kMayBeHarmless, bug) == 0 || audit.hasErrors() || isLonger;
}

} // namespace

TEST_CASE("each bug is named first, in at least 95% of the traces that it changed") {
    for (std::size_t index = 0; index <= static_cast<std::size_t>(Cause::NeverEnded); ++index) {
        const auto bug = static_cast<Cause>(index);
        int changed = 0;
        int named = 0;
        std::string missed;
        for (unsigned seed = 1; seed <= 120; ++seed) {
            Dice dice(seed + 1000 * static_cast<unsigned>(index));
            const WorldKind world = dice.pick(
                {WorldKind::Squares, WorldKind::Squares, WorldKind::Hexes, WorldKind::Graph});
            if (!appliesTo(bug, world)) continue;
            const Scene scene = gameLevel(dice, world, bug);
            const SearchHabits habits{.logsGoal = dice.below(2) == 0 || bug == Cause::NeverEnded,
                                      .digits = dice.pick({6, 7, 15}),
                                      .ties = seed};
            const std::string text = traceOfGameSearch(scene, bug, habits);
            const Audit audit = auditOfLast(text);
            if (!mattered(scene, bug, habits, text, audit)) continue;
            ++changed;
            const Finding first = audit.findings.empty() ? Finding{} : audit.findings.front();
            const bool fitsBoth = first.cause == Cause::SwappedAxes && audit.findings.size() > 1 &&
                                  audit.findings[1].cause == bug;
            if (first.cause == bug || fitsBoth)
                ++named;
            else
                missed += concat("\nseed ", seed, " world ", static_cast<int>(world), ": ",
                                 first.cause ? nameOf(*first.cause) : "no cause", ": ",
                                 first.message.substr(0, 200));
        }
        INFO(nameOf(bug), ": ", named, " of ", changed, missed);
        CHECK(changed >= 10);
        CHECK(100 * named >= 95 * changed);
    }
}

TEST_CASE("a correct search draws no error, whatever its habits and rules") {
    forEachSeed(2500, [](Dice& dice) {
        const WorldKind world =
            dice.pick({WorldKind::Squares, WorldKind::Squares, WorldKind::Hexes, WorldKind::Graph});
        Scene scene = gameLevel(dice, world, {});
        SearchHabits habits{static_cast<SearchHabits::OpenList>(dice.below(5)),
                            static_cast<SearchHabits::PathForm>(dice.below(6)),
                            dice.below(5) == 0,
                            dice.below(4) > 0,
                            dice.below(2) == 0,
                            dice.below(2) == 0,
                            world != WorldKind::Graph && dice.below(2) == 0,
                            dice.pick({1.0, 1.0, 1.001}),
                            dice.pick({6, 7, 15}),
                            static_cast<unsigned>(dice.below(100))};
        if (world != WorldKind::Graph && !habits.fromGoal && dice.below(5) == 0)
            scene.options.movement.turnCost = dice.pick({0.5, 15.0});
        const std::string text = traceOfGameSearch(scene, {}, habits);
        const Audit audit = auditOfLast(text);
        CHECK_MESSAGE(!audit.hasErrors(), audit.findings.front().message, '\n',
                      audit.model.describe(), '\n', formatFlags(differences({}, scene.options)),
                      " list ", static_cast<int>(habits.openList), " path ",
                      static_cast<int>(habits.pathForm), " back ", habits.fromGoal, " headings ",
                      habits.statesHaveHeadings, " bare ", habits.declaresNothing);
    });
}

TEST_CASE("from a header that declares nothing, the model's flags find the same cost") {
    int reproduced = 0;
    forEachSeed(300, [&](Dice& dice) {
        Scene scene = gameLevel(dice, dice.pick({WorldKind::Squares, WorldKind::Hexes}), {});
        if (dice.below(4) == 0) scene.options.movement.turnCost = 4;
        const Audit audit = auditOfLast(
            traceOfGameSearch(scene, {}, {.statesHaveHeadings = true, .declaresNothing = true}));
        const SearchResult real = solve(scene);
        if (!real.found()) return;
        REQUIRE(audit.model.settings());
        CAPTURE(formatFlags(differences({}, scene.options)));
        SearchOptions reading;
        reading.formulaReader = app::readFormula;
        scene.options = valueOf(withSettings(reading, *audit.model.settings()));
        CHECK_MESSAGE(solve(scene).cost == Approx(real.cost).epsilon(1e-4),
                      formatFlags(*audit.model.settings()));
        ++reproduced;
    });
    if (!kRunsEverySeed) return;
    CHECK(reproduced > 200);
}

TEST_SUITE_END();

} // namespace pathscope::test
