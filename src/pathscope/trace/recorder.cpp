// The library always has the real one, whatever the game that builds it defines.
#undef PATHSCOPE_RECORDER_OFF
#include "pathscope/trace/recorder.hpp"

#include "pathscope/grid/graph.hpp"
#include "pathscope/trace/detail/recorder_core.hpp"

#include <chrono>
#include <utility>

namespace pathscope {

SearchRecording::SearchRecording(std::shared_ptr<detail::RecorderCore> core,
                                 std::unique_ptr<detail::RecordingInProgress> data)
    : core_(std::move(core)), data_(std::move(data)) {
    data_->began = std::chrono::steady_clock::now();
}

SearchRecording::SearchRecording(SearchRecording&& other) noexcept
    : next_(std::exchange(other.next_, nullptr)), end_(std::exchange(other.end_, nullptr)),
      expansions_(other.expansions_), core_(std::move(other.core_)), data_(std::move(other.data_)) {
}

SearchRecording::~SearchRecording() {
    if (!data_) return;
    stopClock();
    submit();
}

bool SearchRecording::takeBlock() {
    if (!data_) return false;
    detail::EventBlock& block = *data_->blocks.emplace_back(core_->takeBlock());
    next_ = block.data();
    end_ = next_ + block.size();
    return true;
}

void SearchRecording::open(NodeName node, std::optional<NodeName> parent, double g, double h,
                           std::optional<double> f) {
    open(cellOf(node), parent ? std::optional(cellOf(*parent)) : std::nullopt, g, h, f);
}

void SearchRecording::expand(NodeName node) { expand(cellOf(node)); }

Cell SearchRecording::cellOf(NodeName node) const {
    // An id that the graph lacks is kept as a cell off the map, which the audit reports.
    constexpr Cell kOffTheMap{-1, -1};
    const Graph* graph = data_ ? data_->search.grid->graph() : nullptr;
    return graph != nullptr ? graph->find(node.id()).value_or(kOffTheMap) : kOffTheMap;
}

void SearchRecording::path(std::span<const Cell> cells, std::string_view status) {
    if (!data_) return;
    stopClock();
    Path reused = std::move(data_->search.path);
    reused.assign(cells.begin(), cells.end());
    data_->search.end(std::move(reused), status);
    submit();
}

void SearchRecording::stopClock() {
    data_->search.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - data_->began).count();
}

void SearchRecording::submit() {
    data_->search.expansions = expansions_;
    data_->unused = static_cast<std::size_t>(end_ - next_);
    next_ = end_ = nullptr;
    std::exchange(core_, nullptr)->submit(std::move(data_));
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

SearchRecording Recorder::begin(NodeName start, NodeName goal, std::string_view name,
                                std::string_view agent) {
    SearchRecording recording = begin(Cell{}, Cell{}, name, agent);
    recording.data_->search.start = recording.cellOf(start);
    recording.data_->search.goal = recording.cellOf(goal);
    return recording;
}

SearchRecording Recorder::begin(Cell start, Cell goal, std::string_view name,
                                std::string_view agent) {
    auto data = core_->begin();
    data->search.name = name;
    data->search.agent = agent;
    data->search.start = start;
    data->search.goal = goal;
    return {core_, std::move(data)};
}

bool Recorder::save(const char* path) const { return core_->save(path); }
bool Recorder::streamTo(const char* path) { return core_->streamTo(path); }
bool Recorder::flush() { return core_->flush(); }
const std::shared_ptr<detail::RecorderLog>& Recorder::log() const { return core_->watch(); }

} // namespace pathscope
