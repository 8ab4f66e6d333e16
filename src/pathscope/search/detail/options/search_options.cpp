// The entries of the option table for movement and for the search itself.

#include "pathscope/base/detail/flag_advice.hpp"
#include "pathscope/grid/detail/neighbors.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/grid/grid.hpp"
#include "pathscope/search/detail/options/option_entries.hpp"
#include <algorithm>
#include <iterator>
#include <numbers>

namespace pathscope::detail {

namespace {

Result<void> setFormula(SearchOptions& options, std::string_view text) {
    if (options.formulaReader == nullptr)
        return Error{"this program reads no formulas; set SearchOptions::customHeuristic instead"};
    auto function = options.formulaReader(text);
    if (!function) return function.error();
    options.customHeuristic = *std::move(function);
    options.formula = text;
    options.heuristic = Heuristic::Custom;
    return {};
}

Result<void> setLandmarks(SearchOptions& options, std::string_view text) {
    const std::int64_t count = parseInteger(text).value_or(0);
    if (count < 1 || count > kMaxLandmarks)
        return Error{concat(inQuotes(text), " is not a whole number from 1 to ", kMaxLandmarks)};
    options.landmarks = static_cast<int>(count);
    options.landmarkCells.resize(
        std::min(options.landmarkCells.size(), static_cast<std::size_t>(count)));
    options.heuristic = Heuristic::Landmarks;
    return {};
}

Result<void> setLandmarkCells(SearchOptions& options, std::string_view text) {
    std::vector<Cell> cells;
    for (const std::string_view part : split(lowercase(text) == "auto" ? "" : text, " ;")) {
        const auto cell = parseCell(part);
        if (!cell) return cell.error();
        cells.push_back(*cell);
    }
    if (std::ssize(cells) > kMaxLandmarks)
        return Error{concat("there can be at most ", kMaxLandmarks, " landmarks")};
    options.landmarks = std::max(options.landmarks, static_cast<int>(cells.size()));
    options.landmarkCells = std::move(cells);
    options.heuristic = Heuristic::Landmarks;
    return {};
}

Result<void> setCosts(SearchOptions& options, std::string_view text) {
    const auto parts = split(text, ",/; ");
    if (parts.size() != 2)
        return Error{inQuotes(text) + " is not two costs; write straight,diagonal, such as 10,14"};
    const auto straight = parseCost(parts[0]);
    const auto diagonal = parseCost(parts[1]);
    if (!straight || !diagonal) return straight ? diagonal.error() : straight.error();
    options.movement.straight = *straight;
    options.movement.diagonal = *diagonal;
    return {};
}

std::string getCosts(const SearchOptions& options) {
    return concat(formatCost(options.movement.straight), ',',
                  formatCost(options.movement.diagonal));
}

Result<void> setWeight(SearchOptions& options, std::string_view text) {
    const auto weight = parseNumber(text);
    if (!weight || *weight < 0 || *weight > kMaxWeight)
        return Error{inQuotes(text) + " is not a number between 0 and 1000"};
    options.weight = *weight;
    return {};
}

Result<void> setAgentSize(SearchOptions& options, std::string_view text) {
    const std::int64_t size = parseInteger(text).value_or(0);
    if (size < 1 || size > kMaxGridSide)
        return Error{concat(inQuotes(text), " is not a whole number from 1 to ", kMaxGridSide)};
    options.agentSize = static_cast<int>(size);
    return {};
}

Result<void> setMaxExpansions(SearchOptions& options, std::string_view text) {
    const auto count = parseInteger(text);
    if (count.value_or(-1) < 0 && !text.empty() && lowercase(text) != "none")
        return Error{inQuotes(text) + " is not a whole number from 0, or none"};
    options.maxExpansions = count;
    return {};
}

Result<void> setNeighbors(SearchOptions& options, std::string_view text) {
    std::vector<Direction> order;
    for (const std::string_view part : split(text, ",; ")) {
        const auto* found = std::ranges::find_if(
            kDirections.data(), kDirections.data() + kDirectionCount, [&](Direction direction) {
                return lowercase(kDirectionNames[indexOf(direction)]) == lowercase(part);
            });
        if (found == kDirections.data() + kDirectionCount)
            return Error{concat(inQuotes(part), " is not one of ", join(kDirectionNames, ", "))};
        if (std::ranges::count(order, *found) > 0)
            return Error{inQuotes(part) + " is listed twice"};
        order.push_back(*found);
    }
    if (order.size() == 4 && std::ranges::none_of(order, isDiagonal))
        order.insert(order.end(), kDirections.begin() + 4, kDirections.end());
    if (order.size() != kDirectionCount)
        return Error{"list N, E, S and W, or all eight directions, each once"};
    std::ranges::copy(order, options.neighbors.begin());
    return {};
}

std::string getNeighbors(const SearchOptions& options) {
    std::vector<std::string_view> names;
    for (const Direction direction : options.neighbors)
        names.push_back(kDirectionNames[indexOf(direction)]);
    return join(names, ",");
}

// Where the options apply

constexpr std::string_view kUsesNoHeuristic =
    "Dijkstra's algorithm and breadth-first search use no heuristic";

std::optional<WhyNot> needsSquareSteps(const OptionContext& context) {
    if (auto why = needsGridSteps(context)) return why;
    return irrelevantIf(!context.hasSquares(), "a hex has six neighbors, and no diagonal steps");
}

std::optional<WhyNot> needsDiagonals(const OptionContext& context) {
    if (auto why = needsSquareSteps(context)) return why;
    return overriddenIf(context.options.movement.moves == Moves::Four,
                        "there are no diagonal steps with 4 moves");
}

template <Heuristic kHeuristic> std::optional<WhyNot> needsHeuristic(const OptionContext& context) {
    return irrelevantIf(context.options.chosenHeuristic() != kHeuristic,
                        context.options.usesHeuristic() ? "another heuristic is chosen"
                                                        : kUsesNoHeuristic);
}

std::optional<WhyNot> heuristicRule(const OptionContext& context) {
    const SearchOptions& options = context.options;
    if (options.chosenHeuristic() == Heuristic::Hex && options.movement.hex == HexLayout::None)
        return refused("the hex heuristic needs hexes" +
                       flagAdvice("; give their layout with --hex"));
    return overriddenIf(!options.usesHeuristic(), kUsesNoHeuristic);
}

std::optional<WhyNot> weightRule(const OptionContext& context) {
    return overriddenIf(context.options.chosenHeuristic() == Heuristic::Zero,
                        context.options.usesHeuristic() ? "the heuristic is zero"
                                                        : kUsesNoHeuristic);
}

std::optional<WhyNot> agentSizeRule(const OptionContext& context) {
    if (context.hasSquares()) return std::nullopt;
    return onlyDefault(context.options.agentSize <= 1,
                       "an agent larger than 1 is a square of cells, so it needs square cells",
                       "--agent-size");
}

/// What keeps the algorithm from running, as the rest of a sentence about it. Empty if nothing
/// does.
std::string_view limitOfAlgorithm(const OptionContext& context) {
    const SearchOptions& options = context.options;
    const MovementRules& rules = options.movement;
    const bool isJumpPoints = options.algorithm == Algorithm::JumpPoints;
    const bool isTheta = options.algorithm == Algorithm::ThetaStar;
    const bool isBidirectional = options.algorithm == Algorithm::Bidirectional;
    if (options.partial && (isJumpPoints || isBidirectional))
        return "cannot give a partial path, because it does not visit the cells near the goal";
    if (isBidirectional && rules.turnCost > 0 && options.turnState == TurnState::Cell)
        return "cannot price a turn where its halves meet, with one state a cell";
    if (!isJumpPoints && !isTheta) return {};
    if (!context.world.hasGrid()) return "needs square cells, and this map is a graph";
    if (!context.hasSquares()) return "needs square cells, and these are hexes";
    if (!options.edges.empty()) return "cannot honor edges, such as thin walls and links";
    if (rules.turnCost > 0) return "cannot honor a turn cost";
    if (!context.terrain.isUniform()) return "cannot honor terrain costs, which this map has";
    if (rules.moves == Moves::Four) return isTheta ? "cannot keep to 4 directions" : "";
    const double ratio = rules.diagonal / rules.straight;
    if (isJumpPoints && (ratio < 1 || ratio > 2))
        return "cannot honor a diagonal cost below one straight step or above two";
    if (isTheta && (ratio < 1.39 || ratio > 1.42))
        return "measures straight lines, and cannot honor a diagonal that does not cost about 1.4 "
               "straight steps";
    return {};
}

std::optional<WhyNot> algorithmRule(const OptionContext& context) {
    const std::string_view limit = limitOfAlgorithm(context);
    if (limit.empty()) return std::nullopt;
    return refused(concat(valueLabel(context.options, "algorithm"), ' ', limit, "; A* can",
                          flagAdvice(" (--algorithm astar)")));
}

// The entries

OptionEntry switchOption(OptionGroup group, std::string_view name, const char* label,
                         const char* help, bool SearchOptions::* member) {
    OptionEntry spec = choiceOption(group, name, label, help,
                                    [member](auto& options) -> auto& { return options.*member; },
                                    {{"false", "Off", ""}, {"true", "On", ""}});
    spec.kind = OptionKind::Switch;
    return spec;
}

OptionSpec heuristicOption() {
    const std::vector<Choice> choices = {
        {"octile", "Octile", "Exact on open ground with 8 directions."},
        {"manhattan", "Manhattan",
         "Exact on open ground with 4 directions; too high with diagonals."},
        {"chebyshev", "Chebyshev",
         "The longer of the two offsets; exact where a diagonal costs as much as a straight step."},
        {"euclidean", "Euclidean", "The straight line. Slightly too high against 10/14."},
        {"euclidean-squared", "Squared Euclidean",
         "The straight line without the square root. Far too high."},
        {"zero", "Zero", "No estimate: Dijkstra's algorithm."},
        {"landmarks", "Landmarks",
         "Knows the walls, from a table of the exact costs to a few cells."},
        {"perfect", "Perfect",
         "The true remaining cost: the floor to compare with. It takes a whole search for each "
         "goal."},
        {"formula", "Formula", "One that you type."},
        {"hex", "Hex distance", "Exact on open hexes."},
        {"links", "Roads and links",
         "The cost on the cheapest open ground, directly or through links, whichever is less. Safe "
         "with roads and portals."},
        {kAutomatic, "Automatic", "One that is safe on this map, whatever you paint on it."}};
    const auto set = [=](SearchOptions& options, std::string_view text) -> Result<void> {
        const auto index = findChoice(choices, text);
        if (!index) return index.error();
        if (*index == choices.size() - 1) {
            options.heuristic.reset();
            // A typed formula would become the default, as a game's own function does.
            if (!std::exchange(options.formula, {}).empty()) options.customHeuristic = {};
            return {};
        }
        if (static_cast<Heuristic>(*index) == Heuristic::Custom && !options.customHeuristic)
            return Error{"give the formula" + flagAdvice(" with --formula")};
        options.heuristic = static_cast<Heuristic>(*index);
        return {};
    };
    OptionEntry spec = textOption(
        OptionGroup::Heuristic, "heuristic", "Heuristic",
        "How the cost from a cell to the goal is estimated (H).", {},
        [=](const SearchOptions& o) {
            return std::string(choices[static_cast<std::size_t>(o.namedHeuristic())].name);
        },
        set);
    spec.kind = OptionKind::Choice;
    spec.choices = choices;
    spec.isAutomatic = [](const SearchOptions& o) { return !o.heuristic; };
    return spec.limitedBy(heuristicRule).titled([](const SearchOptions& o) {
        return o.namedHeuristic() == Heuristic::Landmarks ? "" : valueLabel(o, "heuristic");
    });
}

std::string getFormula(const SearchOptions& options) {
    return options.namedHeuristic() == Heuristic::Custom ? options.formula : "";
}

std::string getLandmarks(const SearchOptions& options) {
    return options.namedHeuristic() == Heuristic::Landmarks ? concat(options.landmarks) : "";
}

std::string getLandmarkCells(const SearchOptions& options) {
    if (options.namedHeuristic() != Heuristic::Landmarks) return {};
    return options.landmarkCells.empty() ? "auto" : join(options.landmarkCells, " ");
}

} // namespace

Result<void> checkAlgorithm(const SearchOptions& options, const GridData& grid,
                            const TerrainSummary& terrain) {
    const auto why = algorithmRule({options, worldOn(grid, options), terrain});
    return why ? Error{why->reason} : Result<void>();
}

std::vector<OptionSpec> searchOptions() {
    using Group = OptionGroup;
    using Context = const OptionContext&;
    return {
        choiceOption(
            Group::Movement, "moves", "Directions", "Whether diagonal steps are allowed.",
            [](auto& o) -> auto& { return o.movement.moves; },
            {{"8", "8", "Straight and diagonal steps."}, {"4", "4", "Straight steps only."}})
            .limitedBy(needsSquareSteps),
        textOption(
            Group::Movement, "costs", "Costs",
            "The cost of a straight and of a diagonal step, each from 0.001 to 10000, or sqrt2.",
            "STRAIGHT,DIAGONAL", getCosts, setCosts)
            .limitedBy(needsGridSteps),
        choiceOption(
            Group::Movement, "corner-cutting", "Corners",
            "Whether a diagonal step may pass beside walls.",
            [](auto& o) -> auto& { return o.movement.cornerCutting; },
            {{"never", "Never cut", "Both cells beside the step must be free."},
             {"one-wall", "Past one wall", "One of the cells beside the step must be free."},
             {"always", "Always cut", "A step may even squeeze between two walls."}})
            .limitedBy(needsDiagonals),
        choiceOption(
            Group::Algorithm, "algorithm", "Algorithm", "The kind of search.",
            [](auto& o) -> auto& { return o.algorithm; },
            {{"astar", "A*", "Takes the cell of least G + H."},
             {"dijkstra", "Dijkstra", "Takes the cell of least G, and needs no heuristic."},
             {"greedy", "Greedy best-first",
              "Takes the cell of least H. Quick, but the path may be long."},
             {"bfs", "Breadth-first", "Finds the fewest moves, whatever they cost."},
             {"bidirectional", "Bidirectional A*", "Two searches take turns, one from each end."},
             {"jps", "Jump point search",
              "Skips across open ground, and opens only the cells where a path may turn."},
             {"theta", "Theta*", "Finds paths at any angle."}})
            .limitedBy(algorithmRule)
            .titled([](const SearchOptions& o) { return valueLabel(o, "algorithm"); }),
        // These three choose their heuristic. They come before it, so that naming another one wins.
        textOption(
            Group::Heuristic, "formula", "Formula",
            "A heuristic over dx, dy, x, y, start_x, start_y, goal_x, goal_y, straight and "
            "diagonal; dz, z, start_z and goal_z on a graph; hex_odd_r(x, y, goal_x, goal_y) "
            "and its like on hexes.",
            "TEXT", getFormula, setFormula)
            .limitedBy(needsHeuristic<Heuristic::Custom>),
        textOption(Group::Heuristic, "landmarks", "Landmarks",
                   "Use this many landmarks in each region, from 1 to 64.", "N", getLandmarks,
                   setLandmarks)
            .limitedBy(needsHeuristic<Heuristic::Landmarks>)
            .titled([](const SearchOptions& o) {
                return countOf(static_cast<std::uint64_t>(o.landmarks), "landmark");
            }),
        textOption(Group::Heuristic, "landmark-cells", "Places",
                   "Where the first landmarks stand, or auto.", "\"X,Y X,Y ...\"", getLandmarkCells,
                   setLandmarkCells)
            .limitedBy(needsHeuristic<Heuristic::Landmarks>)
            .titled(noText),
        heuristicOption(),
        textOption(
            Group::Algorithm, "weight", "Weight",
            "Multiplies H. Above 1 the search is usually faster, and the path may be longer.",
            "0..1000", [](const SearchOptions& o) { return formatExact(o.weight); }, setWeight)
            .limitedBy(weightRule),
        choiceOption(Group::Order, "ties", "Ties",
                     "Which cell is taken when several have the least F.",
                     [](auto& o) -> auto& { return o.ties; },
                     {{"newest", "Newest first", "The cell added last."},
                      {"oldest", "Oldest first", "The cell added first."},
                      {"high-g", "Highest G", "The cell farthest along its path."},
                      {"low-g", "Lowest G", "The cell nearest the start."},
                      {"straight", "Straightest", "The cell nearest the line from start to goal."}})
            .limitedBy([](Context c) {
                return overriddenIf(c.options.algorithm == Algorithm::BreadthFirst,
                                    "breadth-first search always takes the oldest cell");
            }),
        textOption(Group::Order, "neighbors", "Neighbors",
                   "The order in which a cell's neighbors are examined.", "N,E,S,W,...",
                   getNeighbors, setNeighbors)
            .limitedBy(needsGridSteps),
        choiceOption(Group::Algorithm, "stop", "Stop when", "When the search ends.",
                     [](auto& o) -> auto& { return o.stop; },
                     {{"expanded", "Goal is taken", "The goal leaves the open list."},
                      {"opened", "Goal is opened",
                       "The goal enters the open list. Sooner, but a cheaper way may be missed."}}),
        switchOption(Group::Algorithm, "reopen", "Reopen closed cells",
                     "Open a closed cell again when it is reached more cheaply.",
                     &SearchOptions::reopen)
            .limitedBy([](Context c) {
                return overriddenIf(
                    c.options.algorithm == Algorithm::Dijkstra,
                    "Dijkstra's algorithm never finds a cheaper way to a closed cell");
            }),
        textOption(
            Group::Movement, "agent-size", "Agent size",
            "The side of a square agent, whose top left cell on the screen is its position.", "N",
            [](const SearchOptions& o) { return concat(o.agentSize); }, setAgentSize)
            .limitedBy(agentSizeRule)
            .titled([](const SearchOptions& o) {
                return isUnitAsSaved(o) ? "" : concat("Agent size ", o.agentSize);
            }),
        textOption(
            Group::Budget, "max-expansions", "Give up at",
            "Give up after expanding this many cells.", "N",
            [](const SearchOptions& o) {
                return o.maxExpansions ? concat(*o.maxExpansions) : "none";
            },
            setMaxExpansions),
        switchOption(Group::Budget, "partial", "Partial path on failure",
                     "Without a path to the goal, give the one to the nearest cell expanded.",
                     &SearchOptions::partial),
        choiceOption(Group::Origin, "origin", "Origin",
                     "The corner from which rows are numbered. The picture never flips.",
                     [](auto& o) -> auto& { return o.origin; },
                     {{"top-left", "Top left", "y grows downward."},
                      {"bottom-left", "Bottom left", "y grows upward, as in Unity."}})
            .limitedBy([](Context c) {
                return irrelevantIf(!c.world.hasGrid(), "the nodes of a graph go by their ids");
            })};
}

} // namespace pathscope::detail
