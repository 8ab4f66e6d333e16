// The library always has the real one, whatever the game that builds it defines.
#undef PATHSCOPE_RECORDER_OFF
#include "pathscope/trace/recorder.hpp"

#include "pathscope/trace/detail/recorder_log.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"

#include <cmath>

namespace pathscope {

namespace {

/// JSON has no infinity or NaN. The largest float stands for them, and the audit then reports it.
double finite(double value) {
    return std::isfinite(value) ? value : std::numeric_limits<float>::max();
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
                           std::optional<double> f) {
    if (data_)
        data_->search.add({detail::RecordedEvent::Kind::Open, cell, parent, finite(g), finite(h),
                           f ? std::optional(finite(*f)) : std::nullopt});
}

void SearchRecording::expand(Cell cell) {
    if (data_) data_->search.add({detail::RecordedEvent::Kind::Expand, cell});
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
    auto copy = std::make_shared<const Grid>(grid);
    const std::scoped_lock lock(log_->mutex);
    log_->grid = std::move(copy);
    log_->rules = rules;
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
