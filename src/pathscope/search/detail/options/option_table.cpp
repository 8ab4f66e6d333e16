#include "pathscope/search/detail/options/option_table.hpp"

#include "pathscope/grid/detail/neighbors.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/grid/grid.hpp"

#include "pathscope/search/detail/options/choice_option.hpp"
#include "pathscope/search/detail/options/tile_options.hpp"
#include "pathscope/search/detail/options/world_options.hpp"
#include <algorithm>
#include <iterator>
#include <numbers>

namespace pathscope::detail {

namespace {

OptionSpec switchOption(std::string_view name, const char* label, const char* help,
                        bool SearchOptions::* member) {
    OptionSpec spec = choiceOption(name, label, help,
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
        {"links", "Knows the links",
         "The cost on open ground, directly or through links, whichever is less. Safe with "
         "portals."}};
    const auto get = [=](const SearchOptions& options) {
        return std::string(choices[static_cast<std::size_t>(options.namedHeuristic())].name);
    };
    const auto set = [=](SearchOptions& options, std::string_view text) -> Result<void> {
        const auto index = findChoice(choices, text);
        if (!index) return index.error();
        if (static_cast<Heuristic>(*index) == Heuristic::Custom && !options.customHeuristic)
            return Error{"give the formula with --formula"};
        options.heuristic = static_cast<Heuristic>(*index);
        return {};
    };
    return {"heuristic",
            "Heuristic",
            "How the cost from a cell to the goal is estimated (H).",
            OptionKind::Choice,
            {},
            choices,
            get,
            set};
}

OptionSpec algorithmOption() {
    return choiceOption(
        "algorithm", "Algorithm", "The kind of search.",
        [](auto& o) -> auto& { return o.algorithm; },
        {{"astar", "A*", "Takes the cell of least G + H."},
         {"dijkstra", "Dijkstra", "Takes the cell of least G, and needs no heuristic."},
         {"greedy", "Greedy best-first",
          "Takes the cell of least H. Quick, but the path may be long."},
         {"bfs", "Breadth-first", "Finds the fewest moves, whatever they cost."},
         {"bidirectional", "Bidirectional A*", "Two searches take turns, one from each end."},
         {"jps", "Jump point search",
          "Skips across open ground, and opens only the cells where a path may turn."},
         {"theta", "Theta*", "Finds paths at any angle."}});
}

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

/// An option that chooses a heuristic when it is set, and reads as empty under any other.
template <class Get>
OptionSpec partOf(Heuristic heuristic, std::string_view name, const char* label, const char* help,
                  std::string_view placeholder, Get get, decltype(OptionSpec::set) set) {
    const auto getIfChosen = [=](const SearchOptions& options) {
        return options.namedHeuristic() == heuristic ? get(options) : std::string();
    };
    return {name, label, help, OptionKind::Text, placeholder, {}, getIfChosen, std::move(set)};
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

std::vector<OptionSpec> makeOptionTable() {
    // The world comes first, because it decides the default heuristic.
    std::vector<OptionSpec> table = worldOptions();
    std::ranges::move(tileOptions(), std::back_inserter(table));
    table.insert(
        table.end(),
        {
            choiceOption(
                "moves", "Directions", "Whether diagonal steps are allowed.",
                [](auto& o) -> auto& { return o.movement.moves; },
                {{"8", "8", "Straight and diagonal steps."}, {"4", "4", "Straight steps only."}}),
            {"costs",
             "Costs",
             "The cost of a straight and of a diagonal step, each from 0.001 to 10000, or sqrt2.",
             OptionKind::Text,
             "STRAIGHT,DIAGONAL",
             {},
             getCosts,
             setCosts},
            choiceOption(
                "corner-cutting", "Corners", "Whether a diagonal step may pass beside walls.",
                [](auto& o) -> auto& { return o.movement.cornerCutting; },
                {{"never", "Never cut", "Both cells beside the step must be free."},
                 {"one-wall", "Past one wall", "One of the cells beside the step must be free."},
                 {"always", "Always cut", "A step may even squeeze between two walls."}}),
            algorithmOption(),
            // These come before the heuristic, so that naming another one wins over them.
            partOf(
                Heuristic::Custom, "formula", "Formula",
                "A heuristic over dx, dy, x, y, start_x, start_y, goal_x, goal_y, straight and "
                "diagonal; dz, z, start_z and goal_z on a graph; hex_odd_r(x, y, goal_x, goal_y) "
                "and "
                "its like on hexes.",
                "TEXT", [](const SearchOptions& o) { return o.formula; }, setFormula),
            partOf(
                Heuristic::Landmarks, "landmarks", "Landmarks",
                "Use this many landmarks in each region, from 1 to 64.", "N",
                [](const SearchOptions& o) { return std::to_string(o.landmarks); }, setLandmarks),
            partOf(
                Heuristic::Landmarks, "landmark-cells", "Places",
                "Where the first landmarks stand, or auto.", "\"X,Y X,Y ...\"",
                [](const SearchOptions& o) {
                    return o.landmarkCells.empty() ? "auto" : join(o.landmarkCells, " ");
                },
                setLandmarkCells),
            heuristicOption(),
            {"weight",
             "Weight",
             "Multiplies H. Above 1 the search is usually faster, and the path may be longer.",
             OptionKind::Text,
             "0..1000",
             {},
             [](const SearchOptions& o) { return formatExact(o.weight); },
             setWeight},
            choiceOption(
                "ties", "Ties", "Which cell is taken when several have the least F.",
                [](auto& o) -> auto& { return o.ties; },
                {{"newest", "Newest first", "The cell added last."},
                 {"oldest", "Oldest first", "The cell added first."},
                 {"high-g", "Highest G", "The cell farthest along its path."},
                 {"low-g", "Lowest G", "The cell nearest the start."},
                 {"straight", "Straightest", "The cell nearest the line from start to goal."}}),
            {"neighbors",
             "Neighbors",
             "The order in which a cell's neighbors are examined.",
             OptionKind::Text,
             "N,E,S,W,...",
             {},
             getNeighbors,
             setNeighbors},
            choiceOption(
                "stop", "Stop when", "When the search ends.",
                [](auto& o) -> auto& { return o.stop; },
                {{"expanded", "Goal is taken", "The goal leaves the open list."},
                 {"opened", "Goal is opened",
                  "The goal enters the open list. Sooner, but a cheaper way may be missed."}}),
            switchOption("reopen", "Reopen closed cells",
                         "Open a closed cell again when it is reached more cheaply.",
                         &SearchOptions::reopen),
            {"agent-size",
             "Agent size",
             "The side of a square agent, whose top left cell on the screen is its position.",
             OptionKind::Text,
             "N",
             {},
             [](const SearchOptions& o) { return std::to_string(o.agentSize); },
             setAgentSize},
            {"max-expansions",
             "Give up at",
             "Give up after expanding this many cells.",
             OptionKind::Text,
             "N",
             {},
             [](const SearchOptions& o) {
                 return o.maxExpansions ? std::to_string(*o.maxExpansions) : "none";
             },
             setMaxExpansions},
            switchOption("partial", "Partial path on failure",
                         "Without a path to the goal, give the one to the nearest cell expanded.",
                         &SearchOptions::partial),
            choiceOption("origin", "Origin",
                         "The corner from which rows are numbered. The picture never flips.",
                         [](auto& o) -> auto& { return o.origin; },
                         {{"top-left", "Top left", "y grows downward."},
                          {"bottom-left", "Bottom left", "y grows upward, as in Unity."}}),
        });
    table.push_back(saveUnitOption());
    return table;
}

} // namespace

std::span<const OptionSpec> optionTable() {
    static const std::vector<OptionSpec> kTable = makeOptionTable();
    return kTable;
}

const OptionSpec* findOption(std::string_view name) {
    const auto table = optionTable();
    const auto found = std::ranges::find(table, name, &OptionSpec::name);
    return found == table.end() ? nullptr : &*found;
}

Result<std::size_t> findChoice(std::span<const Choice> choices, std::string_view name) {
    std::string wanted = lowercase(trim(name));
    std::ranges::replace(wanted, '_', '-');
    std::vector<std::string_view> names;
    for (const Choice& choice : choices) {
        if (choice.name == wanted) return names.size();
        names.push_back(choice.name);
    }
    return Error{concat(inQuotes(name), " is not one of ", join(names, ", "))};
}

std::string optionValue(const SearchOptions& options, std::string_view name) {
    return findOption(name)->get(options);
}

std::string valueLabel(const SearchOptions& options, std::string_view name) {
    const OptionSpec& spec = *findOption(name);
    const std::string value = spec.get(options);
    const auto index = findChoice(spec.choices, value);
    return index ? spec.choices[*index].label : value;
}

std::string formatCost(double cost) {
    return cost == std::numbers::sqrt2 ? "sqrt2" : formatExact(cost);
}

Result<double> parseCost(std::string_view text) {
    if (const std::string word = lowercase(trim(text)); word == "sqrt2" || word == "sqrt(2)")
        return std::numbers::sqrt2;
    const auto cost = parseNumber(text);
    if (!cost || *cost < kMinCost || *cost > kMaxCost)
        return Error{inQuotes(text) + " is not sqrt2 or a cost between 0.001 and 10000"};
    return *cost;
}

} // namespace pathscope::detail
