#pragma once

#include "pathscope/trace/detail/trace_writer.hpp"

#include <cstddef>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

namespace pathscope::detail {

/// A map and the edits made to it since, so that a count of edits stands for the map as it was
/// then. One thread at a time may edit, while any others read.
class MapJournal {
public:
    MapJournal(std::shared_ptr<const Grid> base, const SearchOptions& numbering);

    const std::shared_ptr<const Grid>& base() const { return base_; }
    /// Returns whether that changed a cell.
    bool add(MapEdit edit);
    /// Whether the edits have outgrown a copy of the map.
    bool isLong() const;
    /// The edits that lead from one count to another, which may be lower.
    std::vector<MapEdit> editsBetween(std::size_t from, std::size_t to) const;
    /// The cell of an edit, from the top left.
    Cell toGrid(Cell cell) const { return coordinates_.toGrid(cell); }
    /// Turns the map at the count `from` into the one at `to`.
    void move(Grid& grid, std::size_t from, std::size_t to) const;

private:
    struct Change {
        MapEdit edit;
        Terrain before;
    };

    std::shared_ptr<const Grid> base_;
    Coordinates coordinates_;
    /// The terrain of every edited cell, by its index.
    std::unordered_map<std::size_t, Terrain> edited_;
    mutable std::mutex mutex_;
    std::vector<Change> changes_;
};

} // namespace pathscope::detail
