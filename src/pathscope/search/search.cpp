#include "pathscope/search/search.hpp"

#include "pathscope/search/detail/search_reading.hpp"
#include "pathscope/search/detail/search_state.hpp"

#include <algorithm>

namespace pathscope {

namespace detail {

namespace {

Status checkQuery(const Prepared& map, Cell from, Cell to) {
    if (!map.isCurrent()) return Status::MapChanged;
    if (!map.grid->contains(from) || !map.grid->contains(to)) return Status::OutsideMap;
    if (!map.grid->isFree(from)) return Status::StartBlocked;
    return map.grid->isFree(to) || map.options.partial ? Status::Running : Status::GoalBlocked;
}

} // namespace

} // namespace detail

Result<PreparedMap> PreparedMap::prepare(const Grid& grid, const SearchOptions& options) {
    auto data = detail::prepare(grid, options);
    if (!data) return data.error();
    return PreparedMap(*std::move(data));
}

Result<void> PreparedMap::update(const Grid& grid) {
    auto data =
        detail::prepare(grid, data_->options, {.earlier = data_.get(), .followsEdits = true});
    if (!data) return data.error();
    data_ = *std::move(data);
    return {};
}

const SearchOptions& PreparedMap::options() const { return data_->options; }
bool PreparedMap::isCurrent() const { return data_->isCurrent(); }

Search::Search() : state_(std::make_unique<detail::SearchState>()) {}
Search::Search(Search&& other) noexcept = default;
Search& Search::operator=(Search&& other) noexcept = default;
Search::~Search() = default;

Status Search::start(const PreparedMap& map, Cell from, Cell to) {
    return start(map, from, to, nullptr);
}

Status Search::start(const PreparedMap& map, Cell from, Cell to, detail::EventLog* log) {
    detail::SearchState& state = *state_;
    state.status = detail::resetSearch(state, map.data(), {from, to}, log)
                       ? detail::checkQuery(*state.map, from, to)
                       : Status::OutOfMemory;
    if (state.status == Status::Running) state.status = detail::beginSearch(state);
    return state.status;
}

Status Search::resume(std::uint64_t budget) {
    state_->status = status();
    if (state_->status == Status::Running) state_->status = detail::resumeSearch(*state_, budget);
    return state_->status;
}

Status Search::status() const {
    return state_->status == Status::Running && !state_->map->isCurrent() ? Status::MapChanged
                                                                          : state_->status;
}

std::uint64_t Search::steps() const { return state_->steps; }
std::uint64_t Search::expanded() const { return state_->expanded; }

std::optional<Cell> Search::current() const {
    return state_->current == detail::kNoCell ? std::nullopt
                                              : std::optional(state_->cellOf(state_->current));
}

CellInfo Search::inspect(Cell cell) const { return detail::inspectCell(*state_, cell); }

std::vector<Cell> Search::cellsIn(CellState state) const {
    std::vector<Cell> cells;
    if (!state_->map) return cells;
    state_->map->grid->bounds().forEach([&](Cell cell) {
        if (detail::stateOf(*state_, cell) == state) cells.push_back(cell);
    });
    return cells;
}

Path Search::pathTo(Cell cell) const { return detail::pathTo(*state_, cell); }

SearchResult Search::result() const {
    SearchResult result{status(), {}, 0, expanded()};
    if (result.found()) result.path = detail::foundPath(*state_);
    const bool failed = result.status == Status::NoPath || result.status == Status::GoalBlocked ||
                        result.status == Status::BudgetSpent;
    if (failed && state_->map->options.partial) result.path = detail::partialPath(*state_);
    if (!result.path.empty())
        result.cost = state_->map->scale.toCost(detail::costAlong(*state_, result.path));
    return result;
}

std::string Search::problem() const {
    if (status() != Status::BadEstimate) return {};
    const std::string& forward = state_->estimator.problem();
    return forward.empty() ? state_->backward->estimator.problem() : forward;
}

std::size_t Search::memoryBytes() const {
    std::size_t bytes = 0;
    for (const detail::SearchState* half = state_.get(); half != nullptr;
         half = half->backward.get())
        bytes += half->nodes.bytes() + half->open.bytes() + half->levels.bytes() +
                 half->rankedLevels.bytes() + half->ring.bytes() + half->parents.bytes();
    return bytes;
}

} // namespace pathscope
