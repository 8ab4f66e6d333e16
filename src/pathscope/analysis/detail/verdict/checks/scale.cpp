#include "pathscope/analysis/detail/verdict/checks/checks.hpp"
#include "pathscope/analysis/detail/verdict/fixes.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include <algorithm>
#include <span>
#include <utility>
#include <vector>

namespace pathscope::detail {

namespace {

/// H this many times above or below the cost of a step is in other units, not merely weighted.
constexpr double kOtherUnits = 5;

/// One step, with what it costs and what H counts for it before the weight.
struct Yardstick {
    double cost = 0;
    double estimate = 0;
};

/// A straight step on the cheapest ground. A formula's own scale shows one step from the goal.
Yardstick gridYardstick(const Inquiry& inquiry) {
    const Prepared& map = inquiry.map;
    const double cost = map.scale.toCost(map.cheapestStep(Direction::E));
    if (inquiry.options.chosenHeuristic() != Heuristic::Custom)
        return {cost, inquiry.options.movement.straight};
    const Cell goal = inquiry.diagnosis.query.goal;
    for (const Direction direction : std::span(kDirections).first(4))
        if (const Cell beside = goal + offsetOf(direction); map.grid->isFree(beside))
            return {cost, std::max(0.0, inquiry.unweightedAt(beside) - inquiry.unweightedAt(goal))};
    return {};
}

/// The edge whose cost for its length is the median of a sample.
Yardstick graphYardstick(const Inquiry& inquiry) {
    constexpr std::size_t kSample = 1000;
    const Graph& graph = *inquiry.names.graph();
    const GraphData& data = graph.data();
    std::vector<Yardstick> sample;
    for (std::size_t index = 0; index < data.edges.size();
         index += data.edges.size() / kSample + 1) {
        const GraphEdge& edge = data.edges[index];
        if (const double length = lengthOf(data.points[edge.to] - data.points[edge.from]);
            length > 0)
            sample.push_back({data.costOf(edge), length});
    }
    if (sample.empty()) return {};
    const auto middle = sample.begin() + std::ssize(sample) / 2;
    std::ranges::nth_element(sample, middle, {},
                             [](Yardstick edge) { return edge.cost / edge.estimate; });
    if (inquiry.options.chosenHeuristic() != Heuristic::Custom) return *middle;

    const auto [start, goal] = inquiry.diagnosis.query;
    const double distance = lengthOf(graph.nodeAt(start).at - graph.nodeAt(goal).at);
    return {middle->cost,
            distance > 0 ? middle->estimate * inquiry.unweightedAt(start) / distance : 0};
}

} // namespace

Suspicion suspectScale(const Inquiry& inquiry) {
    const SearchOptions& options = inquiry.options;
    const Heuristic heuristic = options.chosenHeuristic();
    if (heuristic == Heuristic::Zero || options.weight == 0 || knowsTheMap(heuristic))
        return std::nullopt;
    const Yardstick step = inquiry.isGraph() ? graphYardstick(inquiry) : gridYardstick(inquiry);
    if (step.cost == 0 || step.estimate == 0) return std::nullopt;

    // Cheap ground alone does not put H in other units, and nor does a weight that is low of need.
    const double plainCost =
        inquiry.isGraph() ? step.cost : std::max(step.cost, options.movement.straight);
    const double safeWeight = shortestPathOptions(options, *inquiry.map.grid).weight;
    const auto isHighAt = [&](double weight) {
        return weight * step.estimate >= kOtherUnits * plainCost;
    };
    const auto isLowAt = [&](double weight) {
        return kOtherUnits * weight * step.estimate <= step.cost &&
               (kOtherUnits * weight <= safeWeight || heuristic == Heuristic::Custom);
    };
    const bool isHigh = isHighAt(options.weight);
    if (!isHigh && !isLowAt(options.weight)) return std::nullopt;

    std::vector<Fix> fixes = heuristicFixes(inquiry.diagnosis);
    if (const double weight = inquiry.optionsAfter(fixes.back()).weight;
        fixes.size() > 1 && (isHighAt(weight) || isLowAt(weight)))
        fixes.pop_back();

    const double counted = options.weight * step.estimate;
    const std::string factor = formatNumber(isHigh ? counted / step.cost : step.cost / counted);
    return Finding{
        FindingKind::WrongScale,
        Severity::Advice,
        "H is in other units than G",
        concat(isHigh ? "H is on " : "G is on ", factor == "10" ? "ten" : factor,
               " times the scale of ", isHigh ? "G" : "H", ": H counts ", counted,
               inquiry.isGraph() ? " for a typical edge that costs " : " for a step that costs ",
               step.cost,
               isHigh ? ", so the search is greedy. One click makes it safe."
                      : ", so it hardly steers the search."),
        {},
        std::move(fixes)};
}

} // namespace pathscope::detail
