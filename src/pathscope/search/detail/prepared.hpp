#pragma once

#include "pathscope/grid/detail/regions.hpp"
#include "pathscope/search/detail/cost_scale.hpp"
#include "pathscope/search/detail/open_lists/level_plan.hpp"
#include "pathscope/search/detail/open_lists/open_list.hpp"
#include "pathscope/search/detail/spaces/true_costs.hpp"
#include "pathscope/search/options.hpp"

#include "pathscope/grid/detail/worlds/world.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/search/detail/spaces/placed_edges.hpp"
#include <memory>
#include <vector>

namespace pathscope::detail {

/// A set of directions in the order in which they are examined, four bits each, first in the
/// lowest. The high bit of each four is set, so the list ends when it is zero.
using DirectionList = std::uint32_t;

constexpr Direction firstOf(DirectionList list) { return static_cast<Direction>(list & 7U); }
constexpr DirectionList restOf(DirectionList list) { return list >> 4U; }

class JumpTable;
class Landmarks;
class WallCounts;

/// Which of a SearchState's open lists a search uses.
enum class OpenListKind : std::uint8_t { General, Levels, RankedLevels, Ring };

/// What all the queries on one map under one set of options share. Never changes once made.
struct Prepared {
    /// Where the agent can stand: `source` itself, for an agent of one cell.
    std::shared_ptr<const GridData> grid;
    std::shared_ptr<const GridData> source;
    std::uint64_t revision = 0;
    SearchOptions options;
    TerrainSummary terrain;
    CostScale scale;
    /// Everything but the tuned expanders learns about steps from here.
    std::shared_ptr<const Space> space;
    /// The same world without its turn cost, and so with one node a cell.
    std::shared_ptr<const Space> ground;
    /// The squares, hexes or graph alone, without the edges of the options.
    std::shared_ptr<const Space> lattice;
    std::vector<PlacedEdge> edges;
    /// Whether the search uses the tuned expanders for squares. Otherwise it walks `space`.
    bool isPlain = true;
    MoveTable moves{};
    std::array<DirectionList, 256> inOrder{};
    OpenListKind openList = OpenListKind::General;
    /// The plan for the level queue, where that quickest open list applies.
    std::optional<LevelPlan> levels;
    BucketPlan buckets;
    /// These are null unless the options use them.
    std::shared_ptr<const Landmarks> landmarks;
    std::shared_ptr<const JumpTable> jumps;
    std::shared_ptr<const WallCounts> walls;
    /// The perfect heuristic of `expectedQuery`, for each SearchSide.
    std::array<std::shared_ptr<const TrueCosts>, 2> exact;
    Query expectedQuery;

    Coordinates coordinates() const { return grid->coordinates(options.origin, options.offset); }
    World world() const { return worldOn(*grid, options); }
    /// Whether every step is between neighboring squares, so that a straight line means something.
    bool hasOnlySquareSteps() const { return world().hasSquares() && edges.empty(); }
    /// Whether each step can be taken back, so that what reaches a place is reached from it.
    bool isReversible() const { return world().hasGrid() && edges.empty(); }
    /// Whether a cell has a G for each heading.
    bool hasHeadings() const {
        return space->layers() > 1 && options.turnState == TurnState::Heading;
    }
    /// Whether jump point search opens only corners, as it does with landmarks.
    bool jumpsToCorners() const { return jumps && landmarks; }
    /// Whether the direction in a node's word cannot say which its parent is.
    bool keepsParents() const {
        return !isPlain || options.algorithm == Algorithm::ThetaStar || jumpsToCorners();
    }
    /// What a step in this direction costs on the cheapest ground, rounded down.
    Fixed cheapestStep(Direction direction) const;
    /// The size of its jump table and its landmarks, and the time that they took to make.
    std::uint64_t tableBytes() const;
    double tableSeconds() const;
    bool isCurrent() const { return source->revision() == revision; }
    DirectionSet movesFrom(Cell cell) const { return moves[grid->freeNeighbors(cell)]; }
    /// Calls visit(direction, neighbor) for each legal step, in the order of the options.
    template <class Visit> void forEachMove(Cell from, const Visit& visit) const {
        for (DirectionList list = inOrder[movesFrom(from)]; list != 0; list = restOf(list))
            visit(firstOf(list), from + offsetOf(firstOf(list)));
    }
    Fixed stepCost(Cell from, Direction direction) const {
        return scale.step(direction, grid->at(from + offsetOf(direction)));
    }
};

/// Plain makes the open list a heap and nothing else. Tests compare the tuned open lists with it.
enum class Tuning : std::uint8_t { Tuned, Plain };

struct PrepareHints {
    Tuning tuning = Tuning::Tuned;
    /// A map prepared before, whose tables are shared where they still hold.
    const Prepared* earlier = nullptr;
    /// Whether `earlier`, which has the same options, may be of this map before some edits. Its
    /// landmarks are then kept if they still hold, though new ones would stand elsewhere.
    bool followsEdits = false;
    /// The query that will be run, so that starting it takes no time.
    std::optional<Query> query = {};
    KeepGoing keepGoing = {};
    /// Tables to use in place of new ones. The caller answers for their being right on this map.
    std::shared_ptr<const JumpTable> jumps = {};
    std::shared_ptr<const Landmarks> landmarks = {};
};

Result<std::shared_ptr<const Prepared>> prepare(const Grid& grid, const SearchOptions& options,
                                                const PrepareHints& hints = {});
/// The options that say what the world is, with Dijkstra's algorithm to search it.
SearchOptions worldOf(const SearchOptions& options);
/// Whether the two options allow the same steps at the same costs.
bool isSameWorld(const SearchOptions& a, const SearchOptions& b);

/// How many states a search of this map has, which its memory grows with.
std::uint64_t stateCount(const Grid& grid, const SearchOptions& options);

/// About how many passes over the map preparing takes. With 0 it is done at once.
std::uint64_t passesToPrepare(const SearchOptions& options, const TerrainSummary& terrain);

} // namespace pathscope::detail
