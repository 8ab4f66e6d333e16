#pragma once

#include "pathscope/analysis/detail/memory_budget.hpp"
#include "pathscope/base/detail/progress.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/search/search.hpp"
#include "pathscope/trace/detail/map_journal.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace pathscope::detail {

/// The shortest route of a single query, on any map. For many queries, use a RouteFinder.
SearchResult findShortestRoute(const Grid& grid, const SearchOptions& rules, Query query,
                               const Progress& progress = {});

/// An edit of one cell, which is counted from the top left.
struct CellChange {
    Cell cell;
    Terrain before;
    Terrain after;
};

/// A search's map as a base and its edits, whether or not the search has them applied.
struct MapState {
    std::shared_ptr<const Grid> base;
    /// It has no journal if there are no edits.
    MapMoment moment;

    static MapState of(const RecordedSearch& search);
    /// The edits that lead to another state of the same base, with cells from the top left.
    std::vector<MapEdit> editsTo(const MapState& other) const;
    friend bool operator==(const MapState&, const MapState&) = default;
};

struct RouteQuery {
    MapState map;
    Query query;
};

/// Finds shortest routes on its own copy of a grid, which may be edited between the queries.
///
/// It begins with plain A*, and makes a table once the queries, past and known to come, are worth
/// the work. On plain ground that is a jump table, which is mended around each edit. Elsewhere it
/// is landmarks, measured with each cell as cheap as it has been or is known to become, so that
/// they stay a lower bound while doors shut and open.
class RouteFinder {
public:
    /// How routes are to be found. A route depends only on this, the map and the query, so any
    /// finder gives the same one.
    struct Method {
        bool usesJumps = false;
        /// The map of the cheapest cells, prepared with its landmarks.
        std::shared_ptr<const Prepared> landmarks = {};

        friend bool operator==(const Method&, const Method&) = default;
    };

    /// A larger map is not worth a copy.
    static bool suits(const Grid& grid) {
        return grid.graph() == nullptr && grid.data().size() <= std::size_t{1} << 24U;
    }

    RouteFinder() = default;
    explicit RouteFinder(Grid grid) : grid_(std::move(grid)) {}
    explicit RouteFinder(MemoryBudget forLandmarks) : memory_(forLandmarks) {}
    const Grid& grid() const { return grid_; }

    /// How a map differs from the copy. Returns nothing if it is another level altogether. Undo any
    /// set() first.
    std::optional<std::vector<CellChange>> changesTo(const MapState& map) const;
    /// Makes the copy equal to a map. Undo any set() first.
    void moveTo(const MapState& map);
    void set(Cell cell, Terrain terrain);

    /// The copy under these rules, for plain A*. It is valid until the next edit, and null if the
    /// rules cannot be run.
    std::shared_ptr<const Prepared> mapUnder(const SearchOptions& rules);
    /// Chooses a method, finds the route and counts the work.
    SearchResult find(const SearchOptions& rules, Query query, const Progress& progress);
    /// Whether it uses a jump table, with which even a goal out of reach takes little time.
    bool isQuick(const SearchOptions& rules) { return tablesFor(rules).method.usesJumps; }

    // The three parts of find(), for queries that several finders share out.
    /// Chooses for the first `count` of the queries that are known to come. They have one base, and
    /// the copy is at the first one's map.
    Method chooseMethod(const SearchOptions& rules, std::span<const RouteQuery> coming,
                        std::size_t count, const Progress& progress);
    SearchResult findBy(const Method& method, const SearchOptions& rules, Query query,
                        const Progress& progress);
    void countWork(const Method& method, const SearchOptions& rules, const SearchResult& result);

    void dropTablesBut(const SearchOptions& rules);

private:
    /// What is kept for one set of rules.
    struct Tables {
        SearchOptions rules;
        /// The one that was last chosen.
        Method method = {};
        /// These two are for the copy as it is now.
        std::shared_ptr<const Prepared> plain = {};
        std::shared_ptr<const Prepared> fastest = {};
        Method methodOfFastest = {};
        /// What plain A* has done.
        std::uint64_t queries = 0;
        std::uint64_t expansions = 0;
        /// Each time that an edit spoils the landmarks, new ones take more work to earn.
        std::uint64_t expansionsWrittenOff = 0;
        std::uint64_t spoiledLandmarks = 0;
        std::shared_ptr<JumpTable> jumps = {};
        /// The cells that `jumps` does not know to have changed.
        std::vector<Cell> edited = {};

        std::uint64_t expansionsOf(std::size_t count) const {
            return queries == 0 ? 0 : expansions / queries * count;
        }
    };

    bool hasBaseOf(const MapState& map) const;
    std::vector<CellChange> differencesFrom(const MapState& map) const;
    void lowerCheapest(Cell cell, Terrain terrain);
    void lowerCheapest(std::span<const RouteQuery> coming);
    Tables& tablesFor(const SearchOptions& rules);
    bool areJumpsWorthIt(const Tables& tables, std::span<const RouteQuery> coming,
                         std::size_t count) const;
    std::shared_ptr<const Prepared> landmarksIfWorthIt(const Tables& tables,
                                                       std::span<const RouteQuery> coming,
                                                       const Progress& progress);
    std::shared_ptr<const Prepared> withJumps(Tables& tables, const Progress& progress);
    std::shared_ptr<const Prepared> withLandmarks(const Prepared& cheapest) const;

    Grid grid_;
    MemoryBudget memory_;
    /// Each cell at its cheapest since landmarks were first made.
    std::optional<Grid> cheapest_;
    /// The map that was last moved to.
    std::weak_ptr<const Grid> base_;
    MapMoment moment_;
    std::deque<Tables> tables_;
    Search search_;
};

} // namespace pathscope::detail
