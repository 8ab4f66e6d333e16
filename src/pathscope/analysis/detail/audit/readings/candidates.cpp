#include "pathscope/analysis/detail/audit/readings/candidates.hpp"

#include "pathscope/analysis/detail/audit/replay/search_history.hpp"
#include "pathscope/grid/detail/navmesh/mesh_face.hpp"
#include "pathscope/grid/detail/worlds/distance.hpp"
#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include <algorithm>
#include <cmath>

namespace pathscope::detail {
namespace {

using Searches = std::span<const RecordedSearch* const>;

/// Whether the agent has room on a cell under a reading.
bool hasRoom(const RecordedSearch& search, const Reading& reading, Cell cell) {
    const Cell shift = reading.anchor + (reading.countsFromOne ? Cell{1, 1} : Cell{});
    const Cell corner = search.coordinates().toGrid(cell - shift);
    for (int y = 0; y < reading.agentSize; ++y)
        for (int x = 0; x < reading.agentSize; ++x)
            if (!search.grid->isFree(corner + Cell{x, y})) return false;
    return true;
}

bool keepsOffWalls(Searches searches, const Reading& reading) {
    return std::ranges::all_of(searches, [&](const RecordedSearch* search) {
        const auto isFree = [&](Cell cell) {
            return cell == search->start || cell == search->goal || hasRoom(*search, reading, cell);
        };
        return std::ranges::all_of(search->events, isFree, &RecordedEvent::cell) &&
               (!search->events.empty() || std::ranges::all_of(search->path, isFree));
    });
}

/// Whether most of the paths that have an end in a wall have both there.
bool hasUnitsOnBothEnds(Searches searches, const Reading& reading) {
    int both = 0;
    int one = 0;
    for (const RecordedSearch* search : searches) {
        const bool startIsBlocked = !hasRoom(*search, reading, search->start);
        const bool goalIsBlocked = !hasRoom(*search, reading, search->goal);
        if (search->claimsPath() && (startIsBlocked || goalIsBlocked))
            ++(startIsBlocked && goalIsBlocked ? both : one);
    }
    return both > 0 && 4 * both >= one;
}

/// Calls visit(from, to) for each logged step and each leg of a path.
template <class Visit> void forEachStep(const RecordedSearch& search, const Visit& visit) {
    for (const RecordedEvent& event : search.events)
        if (event.parent) visit(*event.parent, event.cell);
    for (std::size_t index = 1; index < search.path.size(); ++index)
        visit(search.path[index - 1], search.path[index]);
}

/// A large agent's position may be its top left cell, its cell of least x and y, or its middle.
std::vector<Cell> anchorsOf(int size, Origin origin) {
    const int down = origin == Origin::TopLeft ? 1 : -1;
    std::vector<Cell> anchors{{}};
    if (size > 1 && origin != Origin::TopLeft) anchors.push_back({0, down * (size - 1)});
    if (size > 1 && size % 2 == 1) anchors.push_back({size / 2, down * (size / 2)});
    return anchors;
}

/// Tallies the logged steps that lead past a cell's neighbors.
struct LongSteps {
    std::size_t expansions = 0;
    std::size_t count = 0;
    /// The expansions that took one for less than walking would cost, as through a portal.
    std::size_t withShortcut = 0;
    /// One has a parent that is neither the cell being expanded nor that cell's own, or goes
    /// against a one-way edge.
    bool hasStray = false;

    void add(const RecordedSearch& search, const SearchHistory& history);
    /// A mistyped offset makes a cheap long step at every cell, and portals are few.
    bool areAbstractEdges() const {
        return count > 0 && !hasStray && 4 * withShortcut <= expansions + 3;
    }
};

void LongSteps::add(const RecordedSearch& search, const SearchHistory& history) {
    const World world = search.world();
    const Graph* graph = world.graph();
    const auto reachOf = [](Cell step) { return std::max(std::abs(step.x), std::abs(step.y)); };
    double leastStep = 0;
    for (const Entry& entry : history.entries)
        if (entry.parentEntry != kNoId && reachOf(entry.cell - *entry.parent) == 1 &&
            (leastStep == 0 || history.stepCostOf(entry) < leastStep))
            leastStep = history.stepCostOf(entry);
    for (const Expansion& expansion : history.expansions) {
        bool hasShortcut = false;
        for (const Entry& entry :
             std::span(history.entries).first(expansion.endEntry).subspan(expansion.firstEntry)) {
            if (entry.parentEntry == kNoId || expansion.entry == kNoId) continue;
            const int reach = reachOf(entry.cell - *entry.parent);
            if (graph != nullptr ? world.areNeighbors(*entry.parent, entry.cell) : reach <= 1)
                continue;
            ++count;
            hasShortcut = hasShortcut ||
                          (graph == nullptr && history.stepCostOf(entry) < 0.9 * leastStep * reach);
            hasStray = hasStray ||
                       (entry.parent != expansion.cell &&
                        entry.parent != history.entries[expansion.entry].parent) ||
                       (graph != nullptr && world.areNeighbors(entry.cell, *entry.parent));
        }
        ++expansions;
        withShortcut += hasShortcut ? 1U : 0U;
    }
}

/// Tallies how the steps on a navmesh agree with the distances between the middles of the edges by
/// which their faces were entered.
struct EdgeMiddles {
    std::size_t steps = 0;
    /// For a node that stays where it was first reached, as in Detour, and for one that moves with
    /// its parent.
    std::size_t fitStaying = 0;
    std::size_t fitMoving = 0;
    /// No two faces have their middles at one point, so a step that costs nothing fits neither.
    std::size_t free = 0;
    bool isMesh = false;

    void add(const RecordedSearch& search, const SearchHistory& history);
    /// Costly areas make steps dearer than their length, and a face that is not convex has no
    /// middle here.
    bool fit() const {
        return isMesh && 10 * free <= steps && 3 * std::max(fitStaying, fitMoving) >= steps;
    }
};

void EdgeMiddles::add(const RecordedSearch& search, const SearchHistory& history) {
    const Graph* graph = search.grid->graph();
    if (graph == nullptr || !graph->contains(search.start) ||
        graph->nodeAt(search.start).polygon.empty())
        return;
    isMesh = true;
    const auto faceAt = [&](Cell cell) {
        return graph->contains(cell) ? faceOf(graph->nodeAt(cell).polygon, graph->up())
                                     : MeshFace();
    };
    std::vector<std::optional<GraphPoint>> middles;
    std::vector<EntryId> firstEntries(history.cells.size(), kNoId);
    for (const Entry& entry : history.entries) {
        const auto id = static_cast<EntryId>(middles.size());
        const auto portal =
            entry.parent ? portalBetween(faceAt(*entry.parent), faceAt(entry.cell)) : std::nullopt;
        middles.push_back(
            portal ? std::optional(portal->left.toward(portal->right, 0.5).inSpace(graph->up()))
                   : std::nullopt);
        firstEntries[entry.cellId] = std::min(firstEntries[entry.cellId], id);
        // The legs from the start's point and to the goal's are not known.
        if (entry.parentEntry == kNoId || entry.parent == history.source ||
            entry.cell == history.target)
            continue;
        const auto fits = [&](EntryId from, EntryId to) {
            if (!middles[from] || !middles[to]) return false;
            const double length = lengthOf(*middles[to] - *middles[from]);
            return std::abs(history.stepCostOf(entry) - length) <=
                   0.01 * length + history.precision.slack;
        };
        ++steps;
        free += history.stepCostOf(entry) <= 0 ? 1U : 0U;
        fitStaying += fits(firstEntries[history.entries[entry.parentEntry].cellId],
                           firstEntries[entry.cellId])
                          ? 1U
                          : 0U;
        fitMoving += fits(entry.parentEntry, id) ? 1U : 0U;
    }
}

} // namespace

std::vector<Reading> plausibleWorlds(Searches searches, const MovementRules& rules) {
    constexpr int kLargestAgent = 5;
    const RecordedSearch& first = *searches.front();
    if (first.grid->graph() != nullptr) return {};
    Reading wrapping{.seamRules = rules};
    for (const RecordedSearch* search : searches)
        forEachStep(*search, [&](Cell from, Cell to) {
            const int across = std::abs(to.x - from.x);
            const int down = std::abs(to.y - from.y);
            wrapping.wrapsX =
                wrapping.wrapsX || (across > 1 && across == search->grid->width() - 1 && down <= 1);
            wrapping.wrapsY =
                wrapping.wrapsY || (down > 1 && down == search->grid->height() - 1 && across <= 1);
        });

    std::vector<Reading> readings;
    const auto consider = [&](Reading reading) {
        reading.freesEnds = hasUnitsOnBothEnds(searches, reading);
        if (reading.changesWorld() && keepsOffWalls(searches, reading))
            readings.push_back(std::move(reading));
    };
    for (const bool fromOne : {false, true}) {
        if (fromOne && first.options.offset != Cell{}) break;
        for (int size = 1; size <= (first.options.agentSize == 1 ? kLargestAgent : 1); ++size)
            for (const Cell anchor : anchorsOf(size, first.options.origin))
                consider({fromOne, size, anchor});
        wrapping.countsFromOne = fromOne;
        if (wrapping.wrapsX || wrapping.wrapsY) consider(wrapping);
    }
    return readings;
}

std::optional<StepRules> stepsShownBy(Searches searches) {
    SearchHistory history;
    LongSteps longSteps;
    EdgeMiddles middles;
    for (const RecordedSearch* search : searches) {
        if (!history.read(*search)) continue;
        if (history.waitsOrRestarts) return StepRules::PathOnly;
        longSteps.add(*search, history);
        middles.add(*search, history);
    }
    if (longSteps.areAbstractEdges()) return StepRules::Abstract;
    return middles.fit() ? std::optional(StepRules::MeshPoints) : std::nullopt;
}

} // namespace pathscope::detail
