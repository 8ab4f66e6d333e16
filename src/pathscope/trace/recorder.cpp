// The library always has the real one, whatever the game that builds it defines.
#undef PATHSCOPE_RECORDER_OFF
#include "pathscope/trace/recorder.hpp"

#include "pathscope/trace/detail/recorder_log.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"

#include "pathscope/grid/graph.hpp"
#include <cmath>

namespace pathscope {

namespace {

/// JSON has no infinity or NaN. The largest float stands for them, and the audit then reports it.
double finite(double value) {
    return std::isfinite(value) ? value : std::numeric_limits<float>::max();
}

void replaceMap(detail::RecorderLog& log, const Grid& grid, const SearchOptions& rules,
                detail::DeclaredRules declared) {
    auto copy = std::make_shared<const Grid>(grid);
    const std::scoped_lock lock(log.mutex);
    // A graph that is set again unchanged is not written again.
    if (grid.graph() == nullptr || log.grid->graph() == nullptr ||
        *grid.graph() != *log.grid->graph())
        log.grid = std::move(copy);
    log.rules = rules;
    log.declared = declared;
}

bool appendSearch(std::ofstream& file, const detail::RecordedSearch& search,
                  detail::TraceWriter& writer) {
    std::string text;
    writer.append(text, search);
    return file.write(text.data(), static_cast<std::streamsize>(text.size())).flush().good();
}

} // namespace

SearchRecording::SearchRecording(std::unique_ptr<detail::RecordingInProgress> data)
    : data_(std::move(data)) {}
SearchRecording::SearchRecording(SearchRecording&& other) noexcept = default;
SearchRecording::~SearchRecording() { submit(); }

void SearchRecording::open(Cell cell, std::optional<Cell> parent, double g, double h,
                           std::optional<double> f, std::optional<Direction> heading) {
    if (data_)
        data_->search.add({detail::RecordedEvent::Kind::Open, cell, parent, finite(g), finite(h),
                           f ? std::optional(finite(*f)) : std::nullopt, heading});
}

void SearchRecording::expand(Cell cell, std::optional<Direction> heading) {
    if (data_)
        data_->search.add({detail::RecordedEvent::Kind::Expand, cell, {}, 0, 0, {}, heading});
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
    data_->search.end({cells.begin(), cells.end()}, status);
    submit();
}

void SearchRecording::submit() {
    const auto data = std::move(data_);
    if (!data) return;
    data->search.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - data->began).count();
    detail::RecorderLog& log = *data->log;
    const std::scoped_lock lock(log.mutex);
    if (log.file.is_open()) appendSearch(log.file, data->search, log.writer);
    log.searches.push_back(std::make_shared<detail::RecordedSearch>(std::move(data->search)));
    if (log.searches.size() > log.keep) log.searches.pop_front();
    ++log.total;
}

Recorder::Recorder(std::size_t searchesToKeep) : log_(std::make_shared<detail::RecorderLog>()) {
    log_->keep = searchesToKeep;
}

void Recorder::setMap(const Grid& grid, const SearchOptions& rules) {
    replaceMap(*log_, grid, rules, detail::DeclaredRules::usual(rules.movement));
}

void Recorder::setMapWithoutRules(const Grid& grid, Origin origin, Cell offset) {
    SearchOptions numbering;
    numbering.origin = origin;
    numbering.offset = offset;
    replaceMap(*log_, grid, numbering, {});
}

void Recorder::setEdges(const std::vector<Edge>& edges) {
    const std::scoped_lock lock(log_->mutex);
    log_->rules.edges = edges;
}

SearchRecording Recorder::begin(NodeName start, NodeName goal, std::string_view name) {
    SearchRecording recording = begin(Cell{}, Cell{}, name);
    recording.data_->search.start = recording.cellOf(start);
    recording.data_->search.goal = recording.cellOf(goal);
    return recording;
}

SearchRecording Recorder::begin(Cell start, Cell goal, std::string_view name) {
    auto data = std::make_unique<detail::RecordingInProgress>();
    data->log = log_;
    data->search.name = name;
    data->search.start = start;
    data->search.goal = goal;
    const std::scoped_lock lock(log_->mutex);
    data->search.grid = log_->grid;
    data->search.options = log_->rules;
    data->search.declared = log_->declared;
    data->began = std::chrono::steady_clock::now();
    return SearchRecording(std::move(data));
}

bool Recorder::save(const char* path) const {
    std::unique_lock lock(log_->mutex);
    const auto searches = log_->searches;
    lock.unlock();
    std::ofstream file(path, std::ios::binary);
    detail::TraceWriter writer;
    for (const auto& search : searches) appendSearch(file, *search, writer);
    return file.good();
}

bool Recorder::streamTo(const char* path) {
    const std::scoped_lock lock(log_->mutex);
    log_->file = std::ofstream(path, std::ios::binary);
    log_->writer = {};
    return log_->file.good();
}

} // namespace pathscope
