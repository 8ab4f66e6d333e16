#pragma once

#include "pathscope/base/detail/progress.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/search/search.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

namespace pathscope::detail {

/// An edit of one cell, which is counted from the top left.
struct CellChange {
    Cell cell;
    Terrain before;
    Terrain after;
};

/// Finds shortest routes on its own copy of a grid, which may be edited between the queries.
///
/// It begins with plain A*, and makes a table once that has done about as much work as the table
/// takes. On plain ground that is a jump table, which is mended around each edit. Elsewhere it is
/// landmarks, measured with each cell as cheap as it has ever been, so that they stay a lower bound
/// while doors shut and open again.
class RouteFinder {
public:
    /// A larger map is not worth a copy.
    static bool suits(const Grid& grid) {
        return grid.graph() == nullptr && grid.data().size() <= std::size_t{1} << 24U;
    }

    RouteFinder() = default;
    explicit RouteFinder(Grid grid) : grid_(std::move(grid)) {}
    const Grid& grid() const { return grid_; }

    /// How a search's map differs from the copy. Returns nothing if it is another level altogether.
    /// Undo any set() first.
    std::optional<std::vector<CellChange>> changesTo(const RecordedSearch& search) const;
    /// Makes the copy equal to that map, given what changesTo() returned.
    void moveTo(const RecordedSearch& search,
                const std::optional<std::vector<CellChange>>& changes);
    void set(Cell cell, Terrain terrain);

    /// The copy under these rules, for plain A*. It is valid until the next edit, and null if the
    /// rules cannot be run.
    std::shared_ptr<const Prepared> mapUnder(const SearchOptions& rules);
    SearchResult find(const SearchOptions& rules, Query query, const Progress& progress);
    /// Whether there is a jump table, with which even a goal out of reach takes little time.
    bool isQuick(const SearchOptions& rules) { return tablesFor(rules).jumps != nullptr; }

private:
    /// What is kept for one set of rules.
    struct Tables {
        SearchOptions rules;
        /// These two are for the copy as it is now.
        std::shared_ptr<const Prepared> plain = {};
        std::shared_ptr<const Prepared> fastest = {};
        /// What has been expanded since a table was last dropped.
        std::uint64_t expansions = 0;
        std::shared_ptr<JumpTable> jumps = {};
        /// The cells that `jumps` does not know to have changed.
        std::vector<Cell> edited = {};
        /// The map of the cheapest cells, prepared with its landmarks.
        std::shared_ptr<const Prepared> landmarks = {};
    };

    Tables& tablesFor(const SearchOptions& rules);
    std::shared_ptr<const Prepared> withJumps(Tables& tables, const KeepGoing& keepGoing);
    std::shared_ptr<const Prepared> withLandmarks(Tables& tables, const KeepGoing& keepGoing);

    Grid grid_;
    /// Each cell at its cheapest since landmarks were first made.
    std::optional<Grid> cheapest_;
    /// The map that was last followed.
    std::weak_ptr<const GridData> followed_;
    std::uint64_t followedRevision_ = 0;
    MapMoment followedEdits_;
    std::deque<Tables> tables_;
    Search search_;
};

} // namespace pathscope::detail
