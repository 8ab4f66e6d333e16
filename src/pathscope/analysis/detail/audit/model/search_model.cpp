#include "pathscope/analysis/detail/audit/model/search_model.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include "pathscope/search/detail/open_lists/open_entry.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include <algorithm>
#include <array>
#include <numbers>

namespace pathscope::detail {

namespace {

std::string bugInWords(HeuristicBug bug) {
    constexpr std::array kWords = {"",
                                   ", cut to an integer",
                                   ", added up over visits",
                                   " without absolute values",
                                   " to the start",
                                   " from the parent",
                                   " with x and y swapped",
                                   " without an absolute value",
                                   " without an absolute value"};
    return kWords[static_cast<std::size_t>(bug)];
}

/// The text of a formula that no built-in heuristic has under these rules.
std::optional<std::string> typedFormula(const HeuristicFit& fit, const SearchModel& model) {
    const MovementRules& rules = model.options.movement;
    const double builtIn = model.isGraph ? std::numbers::sqrt2 : rules.diagonal / rules.straight;
    if (fit.formula.kind != Heuristic::Octile ||
        (rules.hex == HexLayout::None && std::abs(fit.formula.diagonal - builtIn) < 1e-9))
        return std::nullopt;
    return concat(formatExact(fit.scale), " * (max(dx, dy) + ",
                  formatDigits(fit.formula.diagonal - 1, 15), " * min(dx, dy))");
}

} // namespace

std::string describeRules(const MovementRules& rules, bool hasTerrain) {
    SearchOptions options;
    options.movement = rules;
    const std::string straight = formatDigits(rules.straight, 7);
    std::string text = concat(rules.hex == HexLayout::None ? "4 directions"
                                                           : optionValue(options, "hex") + " hexes",
                              ", ", straight, " a step");
    if (rules.hex == HexLayout::None && rules.moves == Moves::Eight) {
        constexpr std::array kCorners = {"never cuts corners", "cuts corners past one wall",
                                         "always cuts corners"};
        text = concat("8 directions, ", straight, '/', formatDigits(rules.diagonal, 5), ", ",
                      kCorners[static_cast<std::size_t>(rules.cornerCutting)]);
    }
    constexpr std::array kTerrain = {", times the terrain entered", ", times the terrain left",
                                     ", times the mean of the two terrains",
                                     ", plus the terrain entered minus 1"};
    if (hasTerrain) text += kTerrain[static_cast<std::size_t>(rules.terrainRule)];
    return rules.turnCost > 0 ? concat(text, ", ", rules.turnCost, " a turn") : text;
}

std::string SearchModel::describe() const {
    std::string text = readings.empty() ? "" : join(readings, ". ") + ". ";
    if (steps == StepRules::Events)
        text += "The world is what the events show";
    else if (steps == StepRules::Unknown)
        text += "Its rules are unknown";
    else if (isGraph)
        text += steps == StepRules::Map ? "A graph, at the costs of its edges"
                                        : "A graph, at the logged costs";
    else if (steps != StepRules::Map && !pricesPath)
        text += "A grid, at the logged costs";
    else
        text += (steps == StepRules::Map ? "" : "Paths are held to ") +
                describeRules(options.movement, hasTerrain);
    if (!options.edges.empty()) text += ", " + countOf(options.edges.size(), "edge");
    if (isBackward) text += "; it searches from the goal";
    if (!hasEvents) return text;
    text += heuristic ? concat("; H is ", heuristic->describe(), bugInWords(heuristic->bug))
                      : "; H is no formula that pathscope knows";
    constexpr std::array kTies = {"the newest", "the oldest", "the highest G", "the lowest G",
                                  "the straightest"};
    return knowsTies ? concat(text, "; ties go to ", kTies[static_cast<std::size_t>(options.ties)])
                     : text;
}

Settings SearchModel::ruleSettings() const {
    const MovementRules& rules = options.movement;
    const SearchOptions usual;
    const bool isSquare = !isGraph && rules.hex == HexLayout::None;
    Settings settings;
    const auto add = [&](const char* name, bool always) {
        if (always || optionValue(options, name) != optionValue(usual, name))
            settings.push_back({name, optionValue(options, name)});
    };
    if (isSquare) add("moves", true);
    if (!isGraph) add("costs", true);
    if (isSquare && rules.moves == Moves::Eight) add("corner-cutting", true);
    for (const char* name : {"hex", "terrain-rule", "turn-cost", "turn-state", "edges", "origin",
                             "agent-size", "algorithm", "stop", "reopen", "ties", "neighbors"})
        add(name, false);
    return settings;
}

std::optional<Settings> SearchModel::heuristicSettings() const {
    if (!heuristic || heuristic->bug != HeuristicBug::None || heuristic->scale > unit * kMaxWeight)
        return std::nullopt;
    if (heuristic->formula.kind == Heuristic::Hex && heuristic->formula.hex != options.movement.hex)
        return std::nullopt;
    if (const auto formula = typedFormula(*heuristic, *this))
        return Settings{{"formula", *formula}, {"weight", "1"}};
    SearchOptions named;
    named.heuristic = heuristic->formula.kind;
    const double weight =
        heuristic->formula.kind == Heuristic::Zero ? 1 : heuristic->scale / (isGraph ? 1 : unit);
    return Settings{{"heuristic", optionValue(named, "heuristic")},
                    {"weight", formatDigits(weight, 9)}};
}

std::optional<Settings> SearchModel::settings() const {
    const auto estimate = hasEvents && options.usesHeuristic() ? heuristicSettings() : Settings{};
    if (!rulesFit || !estimate) return std::nullopt;
    Settings all = ruleSettings();
    all.insert(all.end(), estimate->begin(), estimate->end());
    return all;
}

double unitCostOf(const Grid& grid, const MovementRules& rules) {
    if (grid.graph() == nullptr) return rules.straight;
    const GraphData& graph = grid.graph()->data();
    std::vector<double> ratios;
    for (std::size_t index = 0; index < graph.edges.size(); index += 1 + graph.edges.size() / 500)
        if (const GraphEdge& edge = graph.edges[index];
            graph.points[edge.to] != graph.points[edge.from])
            ratios.push_back(graph.costOf(edge) /
                             lengthOf(graph.points[edge.to] - graph.points[edge.from]));
    const auto isOne = [](double ratio) { return std::abs(ratio - 1) <= 0.01; };
    if (2 * std::ranges::count_if(ratios, isOne) >= std::ssize(ratios)) return 1;
    // Rough ground makes many edges dearer than the unit, and only a few links make them cheaper.
    const auto low = ratios.begin() + std::ssize(ratios) / 4;
    std::ranges::nth_element(ratios, low);
    return *low > 0 && !isOne(*low) ? *low : 1;
}

unsigned tieRulesThatFit(const RecordedSearch& search, const SearchHistory& history) {
    constexpr Step kMostSteps = 200;
    const Coordinates coordinates = search.coordinates();
    unsigned rules = kEveryTieRule;
    for (Step step = 1; step <= std::min(history.lastStep(), kMostSteps) && rules != 0; ++step) {
        const Expansion& expansion = history.expansions[step - 1];
        if (!expansion.isFresh) continue;
        const Entry& taken = history.entries[expansion.entry];
        for (EntryId id = 0; id < expansion.firstEntry; ++id) {
            const Entry& other = history.entries[id];
            // Sums that differ by a rounding error are no tie to the program.
            if (other.retiredAt <= step - 1 || id == expansion.entry || other.f != taken.f ||
                !history.precision.gIsWhole)
                continue;
            for (unsigned index = 0; index < 5; ++index) {
                const TieBreaker ties{static_cast<TieRule>(index),
                                      coordinates.toGrid(history.source),
                                      coordinates.toGrid(history.target)};
                const auto key = [&](const Entry& entry, EntryId age) {
                    return std::pair(ties.rank(coordinates.toGrid(entry.cell), entry.g),
                                     ties.age(age));
                };
                if (key(other, id) < key(taken, expansion.entry)) rules &= ~(1U << index);
            }
        }
    }
    return rules;
}

NeighborOrder neighborOrderOf(std::span<const Cell> offsets, const SearchOptions& options) {
    // On hexes an offset means another direction in each row, so the usual order stays.
    NeighborOrder order = SearchOptions().neighbors;
    for (std::size_t index = 0; index < order.size() && options.movement.hex == HexLayout::None;
         ++index)
        order[index] =
            directionOf({offsets[index].x,
                         options.origin == Origin::TopLeft ? offsets[index].y : -offsets[index].y})
                .value_or(Direction::N);
    if (options.movement.moves == Moves::Four)
        std::ranges::stable_sort(order, {}, [](Direction direction) {
            return isDiagonal(direction) ? indexOf(direction) : 0;
        });
    return order;
}

} // namespace pathscope::detail
