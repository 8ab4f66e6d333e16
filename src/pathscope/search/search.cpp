#include "pathscope/search/search.hpp"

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

std::optional<Node> seenNode(const SearchState& state, Cell cell) {
    if (!state.hasNodes || !state.map->grid->contains(cell)) return std::nullopt;
    const Node node = state.nodes.view().at(pack(cell));
    return node.isSeen() ? std::optional(node) : std::nullopt;
}

CellState stateOf(std::optional<Node> node) {
    if (!node) return CellState::Unseen;
    return node->isClosed() ? CellState::Closed : CellState::Open;
}

Cell parentOf(const SearchState& state, Cell cell) {
    return cell - offsetOf(state.nodes.view().at(pack(cell)).arrival());
}

/// With reopening, a cell's ancestors can improve after it was reached, which leaves its G above
/// what the chain of parents costs.
Fixed costAlong(const SearchState& state, const Path& path) {
    const NodeView& nodes = state.nodes.view();
    if (!state.map->options.reopen || !state.map->isCurrent())
        return nodes.at(pack(path.back())).g();
    Fixed cost = 0;
    for (std::size_t i = 1; i < path.size(); ++i)
        cost += state.map->stepCost(path[i - 1], nodes.at(pack(path[i])).arrival());
    return cost;
}

} // namespace

} // namespace detail

Result<PreparedMap> PreparedMap::prepare(const Grid& grid, const SearchOptions& options) {
    auto data = detail::prepare(grid, options);
    if (!data) return data.error();
    return PreparedMap(*std::move(data));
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
    const detail::GridData& grid = *map.data()->grid;
    const bool hasMemory = state.nodes.reset(grid.width(), grid.height(), state.largestG());
    if (state.map != map.data()) state.map = map.data();
    state.start = from;
    state.goal = to;
    state.steps = 0;
    state.expanded = 0;
    state.current = detail::kNoCell;
    state.log = log;

    state.status = hasMemory ? detail::checkQuery(*state.map, from, to) : Status::OutOfMemory;
    state.hasNodes = state.status == Status::Running;
    if (state.hasNodes) state.status = detail::beginSearch(state);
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
                                              : std::optional(detail::unpack(state_->current));
}

CellInfo Search::inspect(Cell cell) const {
    const auto node = detail::seenNode(*state_, cell);
    if (!node) return {};
    const detail::CostScale& scale = state_->map->scale;
    const detail::Fixed h = state_->estimator(cell);
    CellInfo info{detail::stateOf(node),
                  scale.toCost(node->g()),
                  scale.toCost(h),
                  scale.toCost(node->g() + h),
                  {}};
    if (cell != state_->start) info.parent = detail::parentOf(*state_, cell);
    return info;
}

std::vector<Cell> Search::cellsIn(CellState state) const {
    std::vector<Cell> cells;
    if (!state_->map) return cells;
    state_->map->grid->bounds().forEach([&](Cell cell) {
        if (detail::stateOf(detail::seenNode(*state_, cell)) == state) cells.push_back(cell);
    });
    return cells;
}

Path Search::pathTo(Cell cell) const {
    if (!detail::seenNode(*state_, cell)) return {};
    Path path{cell};
    while (path.back() != state_->start) path.push_back(detail::parentOf(*state_, path.back()));
    std::ranges::reverse(path);
    return path;
}

SearchResult Search::result() const {
    SearchResult result{status(), {}, 0, expanded()};
    if (result.found()) result.path = pathTo(state_->goal);
    const bool failed = result.status == Status::NoPath || result.status == Status::GoalBlocked ||
                        result.status == Status::BudgetSpent;
    if (failed && state_->map->options.partial) result.path = pathTo(state_->nearest.cell);
    if (!result.path.empty())
        result.cost = state_->map->scale.toCost(detail::costAlong(*state_, result.path));
    return result;
}

std::size_t Search::memoryBytes() const {
    return state_->nodes.bytes() + state_->open.bytes() + state_->levels.bytes();
}

} // namespace pathscope
