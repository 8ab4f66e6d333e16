#include "pathscope/analysis/detail/verdict/checks/checks.hpp"
#include "pathscope/analysis/detail/verdict/fixes.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/worlds/distance.hpp"
#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include "pathscope/search/detail/spaces/space_regions.hpp"
#include <algorithm>
#include <utility>
#include <vector>

namespace pathscope::detail {

namespace {

Fix moveGoalFix(const Inquiry& inquiry, const std::vector<bool>& reachable) {
    const GridData& grid = *inquiry.map.grid;
    const Query query = inquiry.diagnosis.query;
    const auto distance = [&](Cell cell) -> double {
        if (const Graph* graph = grid.graph())
            return lengthOf(graph->nodeAt(cell).at - graph->nodeAt(query.goal).at);
        if (inquiry.isHex())
            return HexGeometry{inquiry.options.movement.hex, inquiry.map.coordinates()}.distance(
                cell, query.goal);
        const Cell offset = cell - query.goal;
        return offset.x * offset.x + offset.y * offset.y;
    };
    Cell nearest = query.start;
    grid.bounds().forEach([&](Cell cell) {
        if (reachable[grid.indexOf(cell)] && distance(cell) < distance(nearest)) nearest = cell;
    });

    Fix fix = fixWith(inquiry.diagnosis, "Move the goal", inquiry.options);
    fix.goal = nearest;
    fix.help = concat("Moves it to ", inquiry.names(nearest), ", the nearest ",
                      inquiry.names.noun(), " that can be reached. ", fix.help);
    return fix;
}

/// Finds a step from the start's side to the goal's that is missing only because an edge blocks it,
/// or that exists only in the other direction. The second kind is preferred.
std::optional<Finding> findClosedCrossing(const Inquiry& inquiry,
                                          const std::vector<bool>& reachable) {
    const Prepared& map = inquiry.map;
    if (map.edges.empty() && !inquiry.isGraph()) return std::nullopt;
    const auto leadsToGoal = [&](const Arc& arc) {
        return inquiry.diagnosis.truth.from(map.ground->cellOf(arc.node)).has_value();
    };
    std::optional<Finding> wall;
    ArcBuffer buffer;
    for (std::size_t index = 0; index < reachable.size(); ++index) {
        if (!reachable[index]) continue;
        const NodeId node = nodeNumbered(index);
        const Cell here = map.ground->cellOf(node);
        for (const Arc& arc : map.ground->edgesInto(node, buffer))
            if (leadsToGoal(arc))
                return Finding{
                    FindingKind::OneWay, Severity::Error, "Only one-way steps join the goal",
                    concat("A step leads from ", inquiry.names(map.ground->cellOf(arc.node)),
                           " on the goal's side to ", inquiry.names(here),
                           " on the start's, and none leads back."),
                    here};
        for (const Arc& arc : map.lattice->edgesFrom(node, buffer))
            if (!wall && leadsToGoal(arc))
                wall = Finding{
                    FindingKind::OtherRegion, Severity::Error, "The goal is in another region",
                    concat(
                        "Only blocked edges divide the start from the goal, such as the one from ",
                        inquiry.names(here), " to ", inquiry.names(map.ground->cellOf(arc.node)),
                        '.'),
                    here};
    }
    return wall;
}

bool reachesGoalWith(const Inquiry& inquiry, const SearchOptions& looser) {
    const auto map = inquiry.prepareWith(worldOf(looser));
    const Query query = inquiry.diagnosis.query;
    return map && findReachable(*map, query.start)[map->grid->indexOf(query.goal)];
}

/// The largest agent that reaches the goal under these rules, given that one of size 1 does.
int largestAgentThatPasses(const Inquiry& inquiry, SearchOptions rules) {
    int passes = 1;
    for (int fails = inquiry.options.agentSize; fails - passes > 1;) {
        rules.agentSize = (passes + fails) / 2;
        (reachesGoalWith(inquiry, rules) ? passes : fails) = rules.agentSize;
    }
    return passes;
}

/// Says so, with a fix, if a smaller agent or a looser corner rule would reach the goal.
void explainByRules(const Inquiry& inquiry, Finding& finding) {
    const SearchOptions& options = inquiry.options;
    const bool hasCornerRule = options.movement.moves == Moves::Eight &&
                               options.movement.cornerCutting != CornerCutting::Always;
    for (const auto& [cuts, shrinks] : {std::pair(true, false), {false, true}, {true, true}}) {
        if ((cuts && !hasCornerRule) || (shrinks && options.agentSize == 1)) continue;
        SearchOptions looser = options;
        if (cuts) looser.movement.cornerCutting = CornerCutting::Always;
        if (shrinks) looser.agentSize = 1;
        if (!reachesGoalWith(inquiry, looser)) continue;
        if (shrinks) looser.agentSize = largestAgentThatPasses(inquiry, looser);

        const std::string agent = concat("an agent of size ", looser.agentSize);
        if (!shrinks)
            finding.message = "Only the corner rule divides the start from the goal: a diagonal "
                              "step past walls would join them.";
        else if (!cuts)
            finding.message =
                concat("Only the agent's size divides the start from the goal: ", agent,
                       " would get through.");
        else
            finding.message = concat(
                "Only the corner rule and the agent's size divide the start from the goal: ", agent,
                " that cuts corners would get through.");
        finding.fixes = {fixWith(inquiry.diagnosis,
                                 shrinks ? concat("Agent size ", looser.agentSize) : "Cut corners",
                                 looser)};
        return;
    }
}

} // namespace

Suspicion suspectUnreachableGoal(const Inquiry& inquiry) {
    if (inquiry.diagnosis.shortestCost) return std::nullopt;
    const Query query = inquiry.diagnosis.query;
    const std::vector<bool> reachable = findReachable(inquiry.map, query.start);

    Finding finding = findClosedCrossing(inquiry, reachable)
                          .value_or(Finding{FindingKind::OtherRegion, Severity::Error,
                                            "The goal is in another region",
                                            "No route joins the start to the goal.", query.goal});
    if (inquiry.hasSquares() && finding.cell == query.goal) explainByRules(inquiry, finding);

    const bool mayBeOneWay = inquiry.isGraph() || !inquiry.map.edges.empty();
    finding.message += concat(
        " The search floods the ",
        inquiry.countPlaces(
            static_cast<std::uint64_t>(std::count(reachable.begin(), reachable.end(), true))),
        " that the start reaches before it fails. ",
        mayBeOneWay ? "Work out once which regions lead to which, and ask that before searching."
                    : "Label the regions once, and compare the labels before searching.");
    finding.fixes.push_back(moveGoalFix(inquiry, reachable));
    return finding;
}

} // namespace pathscope::detail
