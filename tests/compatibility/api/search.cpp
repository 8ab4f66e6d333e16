#include "expect.hpp"

#include <pathscope/search/options.hpp>
#include <pathscope/search/pathfinder.hpp>
#include <pathscope/search/search.hpp>
#include <pathscope/search/smoothing.hpp>
#include <pathscope/search/status.hpp>

#include <array>
#include <string>
#include <type_traits>
#include <utility>

namespace {

using namespace pathscope;

static_assert(kMaxWeight >= 1000 && kMaxLandmarks >= 64);
static_assert(std::is_same_v<NeighborOrder, std::array<Direction, 8>>);

constexpr std::array kCorridor = {1, 1, 1, 1};

void useStatuses() {
    const auto statuses = {Status::NotStarted,  Status::Running,      Status::Found,
                           Status::NoPath,      Status::StartBlocked, Status::GoalBlocked,
                           Status::OutsideMap,  Status::MapChanged,   Status::OutOfMemory,
                           Status::BudgetSpent, Status::BadEstimate};
    std::string names;
    for (const Status status : statuses) names.append(statusName(status)).append(" ");
    EXPECT(names == "not-started running found no-path start-blocked goal-blocked outside-map "
                    "map-changed out-of-memory budget-spent bad-estimate ");
}

double columnsToGoal(const HeuristicInput& input) { return input.goal.x - input.cell.x; }
Result<HeuristicFunction> readAnyFormula(std::string_view /*text*/) {
    return HeuristicFunction(columnsToGoal);
}

void initializeOptionsInOrder() {
    const NeighborOrder order = {Direction::NW, Direction::SW, Direction::SE, Direction::NE,
                                 Direction::W,  Direction::S,  Direction::E,  Direction::N};
    const FormulaReader reader = readAnyFormula;
    const SearchOptions options{{Moves::Four},
                                Heuristic::Zero,
                                1.5,
                                TieRule::LowG,
                                order,
                                StopRule::Opened,
                                true,
                                2,
                                99U,
                                false,
                                Origin::BottomLeft,
                                Algorithm::Greedy,
                                3,
                                {Cell{1, 2}},
                                columnsToGoal,
                                "dx",
                                reader,
                                {5, 6}};
    EXPECT(options.movement.moves == Moves::Four && options.heuristic == Heuristic::Zero);
    EXPECT(options.weight == 1.5 && options.ties == TieRule::LowG && options.neighbors == order);
    EXPECT(options.stop == StopRule::Opened && options.reopen && options.agentSize == 2);
    EXPECT(options.maxExpansions == 99U && !options.partial);
    EXPECT(options.origin == Origin::BottomLeft && options.algorithm == Algorithm::Greedy);
    EXPECT(options.landmarks == 3 && options.landmarkCells == Path{Cell{1, 2}});
    EXPECT(options.formula == "dx" && options.formulaReader == reader);
    EXPECT(options.offset == Cell{5, 6});

    const HeuristicInput input{{1, 2}, {3, 4}, {8, 6}, 10, 14};
    EXPECT(input.start == Cell{3, 4} && input.straight == 10 && input.diagonal == 14);
    EXPECT(options.customHeuristic(input) == 7);
}

void initializeResultsInOrder() {
    const CellInfo info{CellState::Open, 1, 2, 3, Cell{4, 5}};
    EXPECT(info.state == CellState::Open && info.g == 1 && info.h == 2 && info.f == 3);
    EXPECT(info.parent == Cell{4, 5});
    const SearchResult result{Status::Found, {Cell{1, 2}}, 3, 4};
    EXPECT(result.found() && result.path.size() == 1 && result.cost == 3 && result.expanded == 4);
}

void setOptions() {
    SearchOptions options;
    EXPECT(options.usesHeuristic() && options.chosenHeuristic() == Heuristic::Octile);
    EXPECT(setOption(options, "ties", "high-g") && options.ties == TieRule::HighG);
    EXPECT(!setOption(options, "ties", "unknown") && options.ties == TieRule::HighG);
    EXPECT(setOption(options, "preset", "tutorial-4way") && options.movement.moves == Moves::Four);
    options.formulaReader = readAnyFormula;
    EXPECT(setOption(options, "formula", "dx") && setOption(options, "algorithm", "dijkstra"));
    EXPECT(options.namedHeuristic() == Heuristic::Custom);
    EXPECT(!options.usesHeuristic() && options.chosenHeuristic() == Heuristic::Zero);
}

void stepThroughSearch() {
    Grid grid = *Grid::fromNumbers(4, 1, kCorridor);
    const PreparedMap map = *PreparedMap::prepare(grid);
    EXPECT(map.isCurrent() && map.options().weight == 1);

    Search first;
    EXPECT(first.status() == Status::NotStarted);
    EXPECT(first.start(map, {0, 0}, {3, 0}) == Status::Running && first.step() == Status::Running);
    Search second(std::move(first));
    Search search;
    search = std::move(second);
    EXPECT(search.resume(1) == Status::Running && search.steps() == 2 && search.expanded() == 2);
    EXPECT(search.current() == Cell{1, 0} && search.cellsIn(CellState::Open) == Path{Cell{2, 0}});
    const CellInfo info = search.inspect({2, 0});
    EXPECT(info.g == 20 && info.h == 10 && info.f == 30 && info.parent == Cell{1, 0});
    EXPECT(search.pathTo({1, 0}) == Path{{0, 0}, {1, 0}});
    EXPECT(search.finish() == Status::Found && search.resume(Search::kUnlimited) == Status::Found);
    EXPECT(search.result().cost == 30 && search.result().expanded == 3 && search.memoryBytes() > 0);
    EXPECT(smoothPath(map, search.result().path) == Path{{0, 0}, {3, 0}});

    SearchOptions options;
    options.customHeuristic = [](const HeuristicInput& /*input*/) { return -1.0; };
    search.start(*PreparedMap::prepare(grid, options), {0, 0}, {3, 0});
    EXPECT(search.finish() == Status::BadEstimate && !search.problem().empty());

    grid.set({1, 0}, Terrain::wall());
    EXPECT(!map.isCurrent() && search.start(map, {0, 0}, {3, 0}) == Status::MapChanged);
}

void usePathfinders() {
    const auto costOf = [](Result<Pathfinder> finder) {
        return finder->findPath({0, 0}, {3, 0}).cost;
    };
    SearchOptions options;
    options.movement.straight = 11;
    EXPECT(costOf(Pathfinder::fromText("....")) == 30);
    EXPECT(costOf(Pathfinder::fromText("....", options)) == 33);
    EXPECT(costOf(Pathfinder::fromNumbers(4, 1, kCorridor)) == 30);
    EXPECT(costOf(Pathfinder::fromNumbers(4, 1, kCorridor, options)) == 33);
    EXPECT(costOf(Pathfinder::fromGrid(*Grid::filled(4, 1))) == 30);
    EXPECT(costOf(Pathfinder::fromGrid(*Grid::filled(4, 1), options)) == 33);
}

} // namespace

int main() {
    useStatuses();
    initializeOptionsInOrder();
    initializeResultsInOrder();
    setOptions();
    stepThroughSearch();
    usePathfinders();
}
