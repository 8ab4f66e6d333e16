// The part of RecorderCore that reports agents and changes of the map.

// The library always has the real recorder, whatever the game that builds it defines.
#undef PATHSCOPE_RECORDER_OFF
#include "pathscope/trace/detail/recorder_core.hpp"

#include <cmath>
#include <utility>
#include <variant>

namespace pathscope::detail {

std::optional<GraphPoint> RecorderCore::pointInTrace(const SearchPlace& place) const {
    const Graph* graph = map_.journal ? map_.journal->base()->graph() : nullptr;
    if (const Cell* cell = std::get_if<Cell>(&place.value)) {
        if (graph == nullptr) return GraphPoint{cell->x + 0.5, cell->y + 0.5};
        return graph->contains(*cell) ? std::optional(graph->nodeAt(*cell).at) : std::nullopt;
    }
    if (const NodeName* name = std::get_if<NodeName>(&place.value)) {
        const auto node = graph != nullptr ? graph->find(name->id()) : std::nullopt;
        return node ? std::optional(graph->nodeAt(*node).at) : std::nullopt;
    }
    const GraphPoint point = *std::get_if<GraphPoint>(&place.value);
    if (!std::isfinite(point.x + point.y + point.z)) return std::nullopt;
    if (graph != nullptr || !map_.journal) return point;
    // A hundredth of a cell is fine enough, and rounding down never leaves the cell.
    const auto inCells = [](double cells) { return std::floor(100 * cells + 1e-4) / 100; };
    const CellSize size = cellSize_.value_or(CellSize{settings_.tileSize, settings_.tileSize});
    return GraphPoint{inCells((point.x - size.origin.x) / size.width),
                      inCells((point.y - size.origin.y) / size.height)};
}

void RecorderCore::position(const std::string& agent, const SearchPlace& place) {
    Lock lock(mutex_);
    const std::optional<GraphPoint> at = pointInTrace(place);
    if (!at || (settings_.backgroundThread && queuedBytes_ > settings_.queueBytes)) return;
    frame_ = frame_.value_or(0);
    if (countsFrames_ && positions_.hasReportIn(agent, *frame_)) ++*frame_;
    if (!std::exchange(hasPositions_, true)) reportMap();

    const bool isGrid = map_.journal && map_.journal->base()->graph() == nullptr;
    const auto write = [&](const path_recording::PositionFilter::Report& chosen) {
        report({AgentPosition{agent, {chosen.at.x, chosen.at.y, chosen.at.z}}, chosen.frame});
    };
    positions_.add(agent, {*frame_, {at->x, at->y, at->z}}, isGrid ? 0.2 : settings_.graphStep,
                   write);
    writeReportsIfDue(lock);
}

void RecorderCore::idle(const std::string& agent) {
    Lock lock(mutex_);
    setIdle(agent, true);
    writeReportsIfDue(lock);
}

void RecorderCore::setIdle(const std::string& agent, bool isIdle) {
    if (positions_.setIdle(agent, isIdle) && isIdle && !agent.empty())
        report({AgentIdle{agent}, frame_.value_or(0)});
}

void RecorderCore::reportMap() {
    if (!hasPositions_ || !map_.journal) return;
    GameEvent change{
        MapChange{map_.journal->base(), map_, rules_->options.origin, rules_->options.offset},
        frame_.value_or(0)};
    // The cells of one door make one change.
    if (!queue_.empty() && !queue_.back().reports.empty()) {
        GameEvent& last = queue_.back().reports.back();
        if (std::holds_alternative<MapChange>(last.what) && last.frame == change.frame) {
            last = std::move(change);
            return;
        }
    }
    report(std::move(change));
}

void RecorderCore::report(GameEvent event) {
    // Growing a long list would take its time out of one frame.
    constexpr std::size_t kMostInPiece = 256;
    if (queue_.empty() || queue_.back().recording != nullptr ||
        queue_.back().reports.size() == kMostInPiece)
        enqueue({});
    queue_.back().reports.push_back(std::move(event));
    queue_.back().bytes += sizeof event;
    queuedBytes_ += sizeof event;
}

void RecorderCore::writeReportsIfDue(Lock& lock) {
    constexpr std::size_t kBatchBytes = 32'768;
    if (!settings_.backgroundThread && queuedBytes_ > kBatchBytes) drain(lock);
}

void RecorderCore::writeReports(std::vector<GameEvent>& reports) {
    for (GameEvent& event : reports) {
        reportedFrame_ = event.frame;
        if (const auto* change = std::get_if<MapChange>(&event.what)) reportedMap_ = *change;
        if (file_.isOpen()) file_.writeReport(event, reportedMap_);
        if (isWatched_) log_->add(std::move(event));
    }
}

} // namespace pathscope::detail
