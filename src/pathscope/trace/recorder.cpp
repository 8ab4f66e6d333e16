// The library always has the real one, whatever the game that builds it defines.
#undef PATHSCOPE_RECORDER_OFF
#include "pathscope/trace/recorder.hpp"

#include "pathscope/grid/graph.hpp"
#include "pathscope/trace/detail/recorder_core.hpp"

#include <chrono>
#include <string>
#include <utility>
#include <variant>

namespace pathscope {

namespace {

/// Reuses the memory of the text.
void noteCallSite(std::string& text, detail::CallSite site) {
    text.clear();
    if (site.line != 0)
        ((text += detail::shortSource(site.file)) += ':') += std::to_string(site.line);
}

} // namespace

SearchRecording::SearchRecording(std::shared_ptr<detail::RecorderCore> core,
                                 std::unique_ptr<detail::RecordingInProgress> data)
    : core_(std::move(core)), data_(std::move(data)) {
    data_->next = &next_;
}

SearchRecording::SearchRecording(SearchRecording&& other) noexcept
    : next_(std::exchange(other.next_, nullptr)), end_(std::exchange(other.end_, nullptr)),
      expansions_(other.expansions_), openSite_(other.openSite_), expandSite_(other.expandSite_),
      core_(std::move(other.core_)), data_(std::move(other.data_)) {
    if (data_) data_->next = &next_;
}

SearchRecording::~SearchRecording() {
    if (!data_) return;
    stopClock();
    submit();
}

bool SearchRecording::takeBlock() {
    if (!data_) return false;
    detail::EventBlock& block = core_->addBlock(*data_);
    next_ = block.data();
    end_ = next_ + block.size();
    return true;
}

void SearchRecording::open(SearchPlace place, std::optional<SearchPlace> parent, double g, double h,
                           std::optional<double> f, detail::CallSite site) {
    open(cellOf(place), parent ? std::optional(cellOf(*parent)) : std::nullopt, g, h, f, {}, site);
}

void SearchRecording::expand(SearchPlace place, detail::CallSite site) {
    expand(cellOf(place), {}, site);
}

void SearchRecording::setState(NodeName state) {
    if (next_ == end_ && !takeBlock()) return;
    next_->parts = detail::BufferedEvent::kSetsState;
    next_->cell.x = static_cast<int>(data_->names.addState(state.id()));
    ++next_;
}

void SearchRecording::setPoint(GraphPoint point) {
    if (next_ == end_ && !takeBlock()) return;
    *next_++ = {detail::BufferedEvent::kSetsPoint, {}, {}, point.x, point.y, point.z};
}

Cell SearchRecording::cellOf(const SearchPlace& place) const {
    // A place that the world lacks is kept as a cell off the map, which is reported.
    constexpr Cell kOffTheMap{-1, -1};
    if (const Cell* cell = std::get_if<Cell>(&place.value)) return *cell;
    if (!data_) return kOffTheMap;
    const detail::RecordedSearch& search = data_->search;
    const Graph* graph = search.grid ? search.grid->graph() : nullptr;
    if (const NodeName* name = std::get_if<NodeName>(&place.value)) {
        if (!search.grid) return data_->names.addId(name->id(), true);
        return graph != nullptr ? graph->find(name->id()).value_or(kOffTheMap) : kOffTheMap;
    }
    const GraphPoint point = *std::get_if<GraphPoint>(&place.value);
    if (!search.grid) return data_->names.addPoint(point, true);
    if (graph != nullptr) return kOffTheMap;
    return search.cellSize.value_or(detail::CellSize{}).cellAt(point).value_or(kOffTheMap);
}

void SearchRecording::path(std::span<const Cell> cells, std::string_view status,
                           detail::CallSite site) {
    if (!data_) return;
    stopClock();
    data_->search.path.assign(cells.begin(), cells.end());
    endPath(status, site);
}

void SearchRecording::addToPath(const SearchPlace& place) {
    // Several points of a path may lie in one cell.
    Path& cells = data_->search.path;
    const Cell cell = cellOf(place);
    const bool isPoint = std::holds_alternative<GraphPoint>(place.value);
    if (!isPoint || cells.empty() || cells.back() != cell) cells.push_back(cell);
}

void SearchRecording::acceptNoSteps() {
    detail::RecordedSearch& search = data_->search;
    if (search.path.empty() && search.start == search.goal) search.path.push_back(search.start);
}

void SearchRecording::endPath(std::string_view status, detail::CallSite site) {
    data_->search.end(std::exchange(data_->search.path, {}), status);
    noteCallSite(data_->search.source.path, site);
    submit();
}

void SearchRecording::stopClock() {
    data_->search.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - data_->began).count();
}

void SearchRecording::submit() {
    data_->search.expansions = expansions_;
    noteCallSite(data_->search.source.open, openSite_);
    noteCallSite(data_->search.source.expand, expandSite_);
    data_->countEvents();
    next_ = end_ = nullptr;
    std::exchange(core_, nullptr)->end(std::move(data_));
}

Recorder::Recorder(std::size_t searchesToKeep) : Recorder(RecorderSettings{searchesToKeep}) {}

Recorder::Recorder(const RecorderSettings& settings)
    : core_(std::make_shared<detail::RecorderCore>(settings)) {}

void Recorder::setMap(const Grid& grid, const SearchOptions& rules) {
    core_->setMap(grid, {rules, detail::DeclaredRules::usual(rules.movement)});
}

void Recorder::setMapWithoutRules(const Grid& grid, Origin origin, Cell offset) {
    SearchOptions numbering;
    numbering.origin = origin;
    numbering.offset = offset;
    core_->setMap(grid, {numbering, {}});
}

void Recorder::setEdges(const std::vector<Edge>& edges) { core_->setEdges(edges); }
void Recorder::setCell(Cell cell, Terrain terrain) { core_->setCell({cell, terrain}); }
void Recorder::setFrame(std::int64_t frame) { core_->setFrame(frame); }
void Recorder::idle(NodeName agent) { core_->idle(agent.id()); }

void Recorder::reportPosition(NodeName agent, const SearchPlace& place) {
    core_->position(agent.id(), place);
}

void Recorder::setCellSize(double width, double height, GraphPoint worldOrigin) {
    core_->setCellSize({width, height, worldOrigin});
}

SearchRecording Recorder::begin(Cell start, Cell goal, std::string_view name,
                                std::string_view agent, detail::CallSite site) {
    return begin(SearchPlace(start), SearchPlace(goal), name, agent, site);
}

SearchRecording Recorder::begin(SearchPlace start, SearchPlace goal, std::string_view name,
                                std::string_view agent, detail::CallSite site) {
    return beginQuery(start, {&goal, 1}, 0, name, agent, site);
}

SearchRecording Recorder::begin(const SearchQuery& query, detail::CallSite site) {
    return beginQuery(query.start, query.goals, query.goalRadius, query.name, query.agent, site);
}

SearchRecording Recorder::beginQuery(const SearchPlace& start, std::span<const SearchPlace> goals,
                                     double goalRadius, std::string_view name,
                                     std::string_view agent, detail::CallSite site) {
    SearchRecording recording(core_, core_->takeRecording());
    detail::RecordingInProgress& data = *recording.data_;
    detail::RecordedSearch& search = data.search;
    search.name = name;
    search.agent = agent;
    noteCallSite(search.source.begin, site);
    search.start = recording.cellOf(start);
    search.goal = goals.empty() ? search.start : recording.cellOf(goals.front());
    if (goals.size() > 1)
        for (const SearchPlace& goal : goals) search.goals.push_back(recording.cellOf(goal));
    const bool hasCells = search.grid && search.grid->graph() == nullptr;
    search.goalRadius =
        hasCells && search.cellSize ? search.cellSize->inCells(goalRadius) : goalRadius;
    if (!search.grid) data.headerNames = data.names;
    core_->begin(data);
    data.began = std::chrono::steady_clock::now();
    return recording;
}

bool Recorder::save(const char* path) const { return core_->save(path); }
bool Recorder::streamTo(const char* path) { return core_->streamTo(path); }
bool Recorder::flush() { return core_->flush(); }
void Recorder::flushRunningSearches() { core_->flushRunningSearches(); }
const std::shared_ptr<detail::RecorderLog>& Recorder::log() const { return core_->watch(); }

} // namespace pathscope
