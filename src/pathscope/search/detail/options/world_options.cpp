#include "pathscope/search/detail/options/world_options.hpp"

#include "pathscope/base/detail/flag_advice.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/grid/detail/worlds/world.hpp"
#include "pathscope/search/detail/options/option_entries.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/search/detail/options/settings.hpp"
#include <algorithm>
#include <functional>

namespace pathscope::detail {

namespace {

/// Cuts a text at each separator that is outside quotes, and drops the empty pieces.
std::vector<std::string_view> splitOutsideQuotes(std::string_view text,
                                                 std::string_view separators) {
    std::vector<std::string_view> pieces;
    char quote = '\0';
    std::size_t first = 0;
    for (std::size_t i = 0; i <= text.size(); ++i) {
        if (i == text.size() ||
            (quote == '\0' && separators.find(text[i]) != std::string_view::npos)) {
            if (const std::string_view piece = trim(text.substr(first, i - first)); !piece.empty())
                pieces.push_back(piece);
            first = i + 1;
        } else if (text[i] == '"' || text[i] == '\'') {
            if (quote == '\0')
                quote = text[i];
            else if (quote == text[i])
                quote = '\0';
        }
    }
    return pieces;
}

/// The words of an edge, with "3, 1" as one word and without an arrow between the places.
std::vector<std::string> edgeWords(std::string_view text) {
    // An id may hold an apostrophe that quotes nothing.
    auto quoted = splitWords(text);
    const auto plain = split(text, kBlanks);
    const bool isPlain = !quoted || (quoted->size() != 3 && plain.size() == 3);
    std::vector<std::string> words;
    for (std::string& word :
         isPlain ? std::vector<std::string>(plain.begin(), plain.end()) : *std::move(quoted)) {
        if (!words.empty() && words.back().ends_with(',') && parseCell(words.back() + word))
            words.back() += word;
        else if (word != "->")
            words.push_back(std::move(word));
    }
    return words;
}

EdgeEnd placeNamed(const std::string& word) {
    EdgeEnd place(word);
    if (const auto cell = parseCell(word)) {
        place.cell = *cell;
        place.id = concat(*cell) == word ? "" : word;
    }
    return place;
}

Result<void> addEdge(SearchOptions& options, std::string_view text) {
    auto edge = parseEdge(text);
    if (!edge) return edge.error();
    std::erase_if(options.edges,
                  [&](const Edge& old) { return old.from == edge->from && old.to == edge->to; });
    options.edges.push_back(*std::move(edge));
    return {};
}

Result<void> setEdges(SearchOptions& options, std::string_view text) {
    std::vector<Edge> edges;
    for (const std::string_view part :
         splitOutsideQuotes(lowercase(text) == "none" ? "" : text, ";\n")) {
        auto edge = parseEdge(part);
        if (!edge) return Error{concat("edge ", edges.size() + 1, ": ", edge.error().message)};
        edges.push_back(*std::move(edge));
    }
    options.edges = std::move(edges);
    return {};
}

Result<void> setTurnCost(SearchOptions& options, std::string_view text) {
    const auto cost = parseNumber(text);
    if (!cost || *cost < 0 || *cost > kMaxTurnCost)
        return Error{concat(inQuotes(text), cost.value_or(0) < 0 ? " is negative, and" : "",
                            " is not a cost between 0 and 1000000")};
    options.movement.turnCost = *cost;
    return {};
}

std::optional<WhyNot> hexRule(const OptionContext& context) {
    if (context.world.hasGrid()) return std::nullopt;
    return onlyDefault(context.options.movement.hex == HexLayout::None,
                       "a graph has its own edges, and cannot be hexes", "--hex");
}

std::optional<WhyNot> turnCostRule(const OptionContext& context) {
    if (context.world.hasGrid()) return std::nullopt;
    return onlyDefault(context.options.movement.turnCost == 0,
                       "the edges of a graph have no directions, so it cannot have a turn cost",
                       "--turn-cost");
}

std::optional<WhyNot> terrainChargeRule(const OptionContext& context) {
    if (auto why = needsGridSteps(context)) return why;
    const MovementRules& rules = context.options.movement;
    const bool hasDiagonals = context.hasSquares() && rules.moves == Moves::Eight;
    const double step = hasDiagonals ? std::min(rules.straight, rules.diagonal) : rules.straight;
    if (rules.terrainRule == TerrainRule::Added && step + context.terrain.cheapest < 1)
        return refused(concat(flagAdvice("with --terrain-rule added", "with terrain added"),
                              ", a step of ", step, " onto terrain of ", context.terrain.cheapest,
                              " has a negative cost"));
    return irrelevantIf(context.terrain.isUniform() && !context.canChangeTerrain,
                        "every free cell of the map costs 1");
}

} // namespace

Result<Edge> parseEdge(std::string_view text) {
    const std::vector<std::string> words = edgeWords(text);
    if (words.size() != 3)
        return Error{inQuotes(text) + " is not an edge; write two places and a cost, such as \"1,1 "
                                      "9,0 5\" or \"3,1 4,1 blocked\""};
    Edge edge{placeNamed(words[0]), placeNamed(words[1]), parseNumber(words[2])};
    if (edge.cost ? *edge.cost >= 0 && *edge.cost <= kMaxEdgeCost
                  : lowercase(words[2]) == "blocked")
        return edge;
    return Error{concat("in ", inQuotes(text), ", the cost ", inQuotes(words[2]),
                        edge.cost.value_or(0) < 0 ? " is negative" : " is not valid",
                        "; write a number from 0 to 1e12, or blocked")};
}

std::string formatEdge(const Edge& edge) {
    return concat(listWord(textOf(edge.from)), ' ', listWord(textOf(edge.to)), ' ',
                  edge.cost ? formatExact(*edge.cost) : "blocked");
}

std::string formatEdges(std::span<const Edge> edges) {
    std::string text;
    for (const Edge& edge : edges) text += (text.empty() ? "" : "; ") + formatEdge(edge);
    return text.empty() ? "none" : text;
}

std::size_t hashOfEdges(std::span<const Edge> edges) {
    std::size_t hash = 0;
    const auto mix = [&hash](std::size_t part) { hash = hash * 1'000'003 + part + 1; };
    for (const Edge& edge : edges) {
        for (const EdgeEnd* end : {&edge.from, &edge.to}) {
            mix(std::hash<std::string>{}(end->id));
            mix(static_cast<std::size_t>(end->cell.value_or(Cell{}).x));
            mix(static_cast<std::size_t>(end->cell.value_or(Cell{}).y));
        }
        mix(std::hash<double>{}(edge.cost.value_or(-1)));
    }
    return hash;
}

SearchOptions withFirstEdgeOnly(const SearchOptions& options) {
    // The binding stops compiling when SearchOptions gains a field.
    const auto& [movement, heuristic, weight, ties, neighbors, stop, reopen, agentSize,
                 maxExpansions, partial, origin, algorithm, landmarks, landmarkCells,
                 customHeuristic, formula, formulaReader, offset, edges, turnState, tiles,
                 mapDefault] = options;
    const std::vector<Edge> first(edges.begin(), edges.begin() + (edges.empty() ? 0 : 1));
    return {movement,  heuristic,     weight,          ties,      neighbors,     stop,
            reopen,    agentSize,     maxExpansions,   partial,   origin,        algorithm,
            landmarks, landmarkCells, customHeuristic, formula,   formulaReader, offset,
            first,     turnState,     tiles,           mapDefault};
}

std::vector<OptionSpec> worldOptions() {
    using Group = OptionGroup;
    return {
        choiceOption(
            Group::Layout, "hex", "Cells",
            "Makes the cells hexagons, with six neighbors at the straight cost.",
            [](auto& o) -> auto& { return o.movement.hex; },
            {{"none", "Squares", "Square cells."},
             {"odd-r", "Hexes, odd rows", "Odd rows are shifted toward larger x."},
             {"even-r", "Hexes, even rows", "Even rows are shifted toward larger x."},
             {"odd-q", "Hexes, odd columns", "Odd columns are shifted toward larger y."},
             {"even-q", "Hexes, even columns", "Even columns are shifted toward larger y."},
             {"axial", "Hexes, axial",
              "Neighbors differ by (1,0), (0,1), (1,-1) or their opposites."}})
            .limitedBy(hexRule)
            .titled([](const SearchOptions& o) { return valueLabel(o, "hex"); }),
        choiceOption(
            Group::Layout, "terrain-rule", "Terrain rule", "How terrain enters the cost of a step.",
            [](auto& o) -> auto& { return o.movement.terrainRule; },
            {{"entered", "Cell entered", "The step times the terrain of the cell entered."},
             {"left", "Cell left", "The step times the terrain of the cell left."},
             {"mean", "Mean of both", "The step times the mean of the two terrains."},
             {"added", "Added to the step",
              "The step, plus the terrain of the cell entered, minus 1."}})
            .limitedBy(terrainChargeRule),
        textOption(
            Group::Layout, "turn-cost", "Turn cost", "Added at each change of direction.", "COST",
            [](const SearchOptions& o) { return formatExact(o.movement.turnCost); }, setTurnCost)
            .limitedBy(turnCostRule),
        choiceOption(Group::Layout, "turn-state", "One G for",
                     "What a search with a turn cost keeps a G for.",
                     [](auto& o) -> auto& { return o.turnState; },
                     {{"heading", "Each heading",
                       "A state is a cell and a heading, so the path is the cheapest."},
                      {"cell", "Each cell",
                       "One state a cell, as many games have it. The best route can be missed."}})
            .limitedBy([](const OptionContext& c) {
                return irrelevantIf(c.options.movement.turnCost == 0, "there is no turn cost");
            })
            .titled([](const SearchOptions& o) {
                return "G for " + lowercase(valueLabel(o, "turn-state"));
            }),
        textOption(
            Group::Edges, "edges", "Edges", "Replaces all the edges with this list, or with none.",
            "\"EDGE; EDGE; ...\"", [](const SearchOptions& o) { return formatEdges(o.edges); },
            setEdges),
        textOption(
            Group::Edges, "edge", "Edge",
            "Adds a one-way edge. Between neighbors it replaces that step, and between other "
            "cells it is a link. COST may be blocked. Repeatable.",
            "\"X,Y X,Y COST\"", noText, addEdge)
            .repeatable()};
}

} // namespace pathscope::detail
