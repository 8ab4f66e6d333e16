#include "pathscope/analysis/detail/truth/heuristic_check.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"

#include <bit>
#include <utility>

namespace pathscope::detail {
namespace {

/// Lowers `limit` to allowed / claimed if that is less, without dividing where it is not.
bool tighten(std::optional<double>& limit, double allowed, double claimed) {
    if (claimed <= 0 || (limit && allowed >= *limit * claimed)) return false;
    limit = allowed / claimed;
    return true;
}

/// Remembers H for the last few rows of nodes, so that nearly every node's is worked out once.
class RecentEstimates {
public:
    RecentEstimates(const Space& space, const Estimator& estimator)
        : estimator_(estimator),
          entries_(std::bit_ceil(4 * static_cast<std::size_t>(space.grid().width())), {kNone, 0}) {}

    double at(NodeId node) {
        auto& [known, h] = entries_[indexOf(node) & (entries_.size() - 1)];
        if (std::exchange(known, node) != node) h = estimator_.unweighted(node);
        return h;
    }

private:
    static constexpr NodeId kNone{0xFFFFFFFFU};

    const Estimator& estimator_;
    std::vector<std::pair<NodeId, double>> entries_;
};

} // namespace

HeuristicCheck checkHeuristic(const Prepared& map, const Estimator& estimator,
                              const TrueCosts& truth, Progress& progress) {
    const Space& space = *map.space;
    const double weight = map.options.weight;
    RecentEstimates estimates(space, estimator);
    ArcBuffer arcs;
    HeuristicCheck check;
    const auto examine = [&](Cell cell) {
        const NodeId node = space.nodeAt(cell);
        const double h = estimates.at(node);
        if (const auto remaining = truth.from(node)) {
            check.overestimatedCells +=
                weight * h > static_cast<double>(*remaining) * (1 + kTolerance) ? 1U : 0U;
            if (tighten(check.largestSafeWeight, static_cast<double>(*remaining), h))
                check.mostOverestimated = cell;
        }
        for (const Arc& arc : space.edgesFrom(node, arcs)) {
            const auto cost = static_cast<double>(arc.cost);
            const double next = estimates.at(arc.node);
            check.inconsistentEdges +=
                weight * h > (cost + weight * next) * (1 + kTolerance) ? 1U : 0U;
            if (tighten(check.largestConsistentWeight, cost, h - next))
                check.mostInconsistent = cell;
        }
    };
    const GridData& grid = space.grid();
    for (int y = 0; y < grid.height() && progress.advance(static_cast<std::uint64_t>(grid.width()));
         ++y)
        for (int x = 0; x < grid.width(); ++x)
            if (grid.isFree({x, y})) examine({x, y});
    return check;
}

} // namespace pathscope::detail
