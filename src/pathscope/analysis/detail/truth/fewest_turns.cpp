#include "pathscope/analysis/detail/truth/fewest_turns.hpp"

#include "pathscope/search/detail/prepared.hpp"
#include <algorithm>
#include <unordered_set>
#include <vector>

namespace pathscope::detail {

namespace {

/// A node, the heading with which a route reaches it, and where that route came from.
struct Arrival {
    NodeId node;
    Heading heading;
    Fixed g;
    std::size_t parent;
};

/// Searches the steps that a shortest path can take, in rounds of one more turn each.
Path straightestOfShortest(const Space& space, const TrueCosts& truth, Query query,
                           Fixed shortest) {
    // An aimed search leaves a node of a shortest path unsettled only where its F ties, and the way
    // from the start to such a node costs exactly the lower bound.
    const auto mayBeShortest = [&](NodeId node, Fixed g) {
        if (const auto remaining = truth.from(node)) return g + *remaining == shortest;
        const Cell cell = space.cellOf(node);
        return g <= space.lowerBound(query.start, cell) &&
               g + space.lowerBound(cell, query.goal) <= shortest;
    };

    std::vector<Arrival> taken;
    std::unordered_set<std::size_t> seen;
    std::vector<Arrival> thisRound{{space.nodeAt(query.start), {}, 0, 0}};
    std::vector<Arrival> nextRound;
    ArcBuffer buffer;
    while (!thisRound.empty() || !nextRound.empty()) {
        if (thisRound.empty()) thisRound.swap(nextRound);
        const Arrival here = thisRound.back();
        thisRound.pop_back();
        if (!seen.insert(indexOf(here.node) * kHeadingLayers + layerOf(here.heading)).second)
            continue;
        taken.push_back(here);
        if (space.cellOf(here.node) == query.goal) break;
        for (const Arc& arc : space.edgesFrom(here.node, buffer)) {
            if (!mayBeShortest(arc.node, here.g + arc.cost)) continue;
            const bool turns = here.heading && arc.heading && here.heading != arc.heading;
            (turns ? nextRound : thisRound)
                .push_back({arc.node, arc.heading, here.g + arc.cost, taken.size() - 1});
        }
    }
    if (space.cellOf(taken.back().node) != query.goal)
        return truth.pathFrom(space.nodeAt(query.start));

    Path path;
    for (std::size_t index = taken.size() - 1; index > 0; index = taken[index].parent)
        path.push_back(space.cellOf(taken[index].node));
    path.push_back(query.start);
    std::ranges::reverse(path);
    return path;
}

} // namespace

Path fewestTurnsPath(const Prepared& map, const TrueCosts& truth, Query query) {
    if (const auto shortest = truth.from(query.start))
        return straightestOfShortest(*map.space, truth, query, *shortest);
    TrueCosts own;
    const auto shortest = own.aim(map.space, query) ? own.settle(query.start) : std::nullopt;
    return shortest ? straightestOfShortest(*map.space, own, query, *shortest) : Path{};
}

} // namespace pathscope::detail
