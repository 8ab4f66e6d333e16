#pragma once

#include "pathscope/grid/grid.hpp"
#include "pathscope/search/options.hpp"
#include "pathscope/search/status.hpp"

#include <limits>
#include <memory>
#include <optional>
#include <vector>

namespace pathscope {

namespace detail {
struct EventLog;
struct Prepared;
struct SearchState;
} // namespace detail

/// A grid with the options to search it by. Cheap to copy, and safe to share between threads.
class PreparedMap {
public:
    /// Refuses options that are out of range, could overflow on this grid or do not suit the
    /// algorithm. Landmarks take a search of the whole map each.
    static Result<PreparedMap> prepare(const Grid& grid, const SearchOptions& options = {});

    const SearchOptions& options() const;
    /// False once the grid has been edited.
    bool isCurrent() const;
    /// Prepares the grid again after edits, with the same options. Landmarks are kept unless a cell
    /// is now cheaper than when they were made, so doors that were open then cost no rebuild. After
    /// an error the map is as it was, and a search of it ends with Status::MapChanged.
    Result<void> update(const Grid& grid);

    /// For the library's own use.
    explicit PreparedMap(std::shared_ptr<const detail::Prepared> data) : data_(std::move(data)) {}
    const std::shared_ptr<const detail::Prepared>& data() const { return data_; }

private:
    std::shared_ptr<const detail::Prepared> data_;
};

enum class CellState : std::uint8_t { Unseen, Open, Closed };

/// The numbers hold only for a cell that has been seen. H includes the weight.
struct CellInfo {
    CellState state = CellState::Unseen;
    double g = 0;
    double h = 0;
    double f = 0;
    std::optional<Cell> parent;
};

struct SearchResult {
    Status status = Status::NotStarted;
    /// Every cell from start to goal, but only the corners for Theta*. Without one, it is empty
    /// or, if asked for, partial.
    Path path;
    double cost = 0;
    /// The cells whose neighbors were examined, so not the goal.
    std::uint64_t expanded = 0;

    bool found() const { return status == Status::Found; }
};

/// A resumable search. Cells are counted from the top left. Starting again reuses the memory.
class Search {
public:
    static constexpr std::uint64_t kUnlimited = UINT64_MAX;

    Search();
    Search(Search&& other) noexcept;
    Search& operator=(Search&& other) noexcept;
    ~Search();

    /// Opens the start, and takes no step yet.
    Status start(const PreparedMap& map, Cell from, Cell to);
    /// Takes the best open cell, then either finishes or examines its neighbors.
    Status step() { return resume(1); }
    /// Takes up to `budget` steps. How a search is sliced never changes what it does.
    Status resume(std::uint64_t budget);
    Status finish() { return resume(kUnlimited); }

    Status status() const;
    std::uint64_t steps() const;
    std::uint64_t expanded() const;
    /// The cell that the last step took.
    std::optional<Cell> current() const;
    CellInfo inspect(Cell cell) const;
    /// In reading order. This visits every cell of the map.
    std::vector<Cell> cellsIn(CellState state) const;
    /// The best way known from the start. Empty for an unseen cell.
    Path pathTo(Cell cell) const;
    SearchResult result() const;
    /// With Status::BadEstimate, the cell and the value at fault.
    std::string problem() const;
    std::size_t memoryBytes() const;

    /// For the library's own use. The log, if any, must outlive the steps taken.
    Status start(const PreparedMap& map, Cell from, Cell to, detail::EventLog* log);
    detail::SearchState& state() { return *state_; }
    const detail::SearchState& state() const { return *state_; }

private:
    std::unique_ptr<detail::SearchState> state_;
};

} // namespace pathscope
