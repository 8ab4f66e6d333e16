#include "pathscope/analysis/detail/session/replay.hpp"

#include <algorithm>

namespace pathscope::detail {
namespace {

/// From the trace's own numbers.
GraphPoint onMap(const SessionProfile& session, MapVersion map, std::uint32_t rules,
                 FlatPoint point) {
    const Grid& grid = session.maps.baseOf(map);
    if (const Graph* graph = grid.graph()) return MeshPoint{point}.inSpace(graph->up());
    const SearchOptions& options = session.rules[rules];
    const double y = point.y - options.offset.y;
    return {point.x - options.offset.x,
            options.origin == Origin::BottomLeft ? grid.height() - y : y};
}

GraphPoint cellsOnMap(const SessionProfile& session, std::int64_t frame, FlatPoint cells) {
    const MapPeriod& period = mapAt(session, frame);
    return onMap(session, period.map, period.rules, cells * period.cell);
}

} // namespace

const MapPeriod& mapAt(const SessionProfile& session, std::int64_t frame) {
    const auto later = std::ranges::upper_bound(session.mapPeriods, frame, {}, &MapPeriod::frame);
    return later == session.mapPeriods.begin() ? *later : *(later - 1);
}

FlatPoint inCells(const SessionProfile& session, const TrackPoint& report) {
    return report.at * (1 / mapAt(session, report.frame).cell) +
           FlatPoint{session.positionShift, session.positionShift};
}

GraphPoint pointOnMap(const SessionProfile& session, const TrackPoint& report) {
    return cellsOnMap(session, report.frame, inCells(session, report));
}

std::optional<FlatPoint> cellPositionAt(const SessionProfile& session, const Agent& agent,
                                        std::int64_t frame) {
    if (agent.track.empty() || frame < agent.track.firstFrame() ||
        frame > agent.track.lastFrame() + kLongestSilence)
        return std::nullopt;
    const std::vector<TrackPoint> near = agent.track.around(frame, frame);
    const FlatPoint from = inCells(session, near.front());
    const FlatPoint way = inCells(session, near.back()) - from;
    const std::int64_t gap = near.back().frame - near.front().frame;
    if (gap == 0) return from;
    // After a long silence, an agent that turns up far away was gone meanwhile.
    if (gap > 5 * kLongestSilence && way.length() > 2)
        return frame > near.front().frame + kLongestSilence ? std::nullopt : std::optional(from);
    return from +
           way * (static_cast<double>(frame - near.front().frame) / static_cast<double>(gap));
}

std::optional<GraphPoint> positionAt(const SessionProfile& session, const Agent& agent,
                                     std::int64_t frame) {
    const auto cells = cellPositionAt(session, agent, frame);
    return cells ? std::optional(cellsOnMap(session, frame, *cells)) : std::nullopt;
}

std::vector<GraphPoint> walkBetween(const SessionProfile& session, const Agent& agent,
                                    std::int64_t from, std::int64_t to) {
    std::vector<GraphPoint> walk;
    if (const auto first = positionAt(session, agent, from)) walk.push_back(*first);
    for (const TrackPoint& report : agent.track.around(from, to))
        if (report.frame > from && report.frame < to) walk.push_back(pointOnMap(session, report));
    if (const auto last = positionAt(session, agent, to)) walk.push_back(*last);
    return walk;
}

std::vector<GraphPoint> routeOf(const SessionProfile& session, std::uint32_t search) {
    const SearchRow& row = session.rows[search];
    std::vector<GraphPoint> route;
    for (const FlatPoint corner : session.routes[search])
        route.push_back(onMap(session, row.map, row.rules, corner));
    return route;
}

std::optional<std::size_t> latestSearchAt(const SessionProfile& session, const Agent& agent,
                                          std::int64_t frame) {
    const auto later =
        std::ranges::upper_bound(agent.searches, frame, {},
                                 [&](std::uint32_t number) { return session.rows[number].frame; });
    if (later == agent.searches.begin()) return std::nullopt;
    return static_cast<std::size_t>(later - agent.searches.begin()) - 1;
}

std::int64_t releaseOf(const SessionProfile& session, const Agent& agent, std::uint32_t search) {
    const SearchRow& row = session.rows[search];
    const auto idle = std::ranges::lower_bound(agent.idleFrames, row.frame);
    const std::int64_t levelEnd =
        row.level + 1 < session.levelFrames.size() ? session.levelFrames[row.level + 1] : kNoEnd;
    return std::max(row.frame, std::min(levelEnd, idle == agent.idleFrames.end() ? kNoEnd : *idle));
}

std::int64_t endOfSearch(const SessionProfile& session, const Agent& agent, std::size_t position) {
    const std::uint32_t search = agent.searches[position];
    std::int64_t end = agent.track.empty() ? session.lastFrame : agent.track.lastFrame();
    if (position + 1 < agent.searches.size())
        end = session.rows[agent.searches[position + 1]].frame;
    return std::max(session.rows[search].frame, std::min(end, releaseOf(session, agent, search)));
}

} // namespace pathscope::detail
