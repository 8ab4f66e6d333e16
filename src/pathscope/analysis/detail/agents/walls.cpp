#include "pathscope/analysis/detail/agents/agent_checks.hpp"
#include "pathscope/analysis/detail/agents/route_line.hpp"
#include "pathscope/analysis/detail/session/replay.hpp"
#include <algorithm>

namespace pathscope::detail {
namespace {

/// The map of one period, as the trace numbers its cells.
class PeriodMap {
public:
    PeriodMap(const SessionProfile& session, const MapPeriod& period)
        : maps_(&session.maps), map_(period.map),
          hasGrid_(session.maps.baseOf(period.map).graph() == nullptr),
          coordinates_(session.maps.baseOf(period.map)
                           .data()
                           .coordinates(session.rules[period.rules].origin,
                                        session.rules[period.rules].offset)) {}

    bool isWall(Cell own) const {
        return hasGrid_ && maps_->isWall(map_, coordinates_.toGrid(own));
    }

    /// A point at the very edge of a wall is not in it: a diagonal step touches corners.
    bool isDeepInWall(FlatPoint point) const {
        constexpr double kDepth = 0.2;
        for (const double x : {-kDepth, kDepth})
            for (const double y : {-kDepth, kDepth})
                if (!isWall(cellHolding(point + FlatPoint{x, y}))) return false;
        return true;
    }

private:
    const MapHistory* maps_;
    MapVersion map_;
    bool hasGrid_;
    Coordinates coordinates_;
};

std::optional<std::uint32_t> searchAt(const WatchedAgent& watched, std::int64_t frame) {
    const auto position = latestSearchAt(watched.session, watched.agent, frame);
    return position ? std::optional(watched.agent.searches[*position]) : std::nullopt;
}

/// A game may have a map for each kind of unit, so an agent is held only against its own level.
bool isInWall(const WatchedAgent& watched, const TrackPoint& report) {
    const SessionProfile& session = watched.session;
    const MapPeriod& period = mapAt(session, report.frame);
    if (!PeriodMap(session, period).isDeepInWall(report.at)) return false;
    if (const auto search = searchAt(watched, report.frame))
        return session.rows[*search].level == period.level;
    return session.mapPeriods.front().level == session.mapPeriods.back().level;
}

/// Whether the cell was free when the agent began the step into it, so that it could not stop.
bool hasClosedOnAgent(const WatchedAgent& watched, const TrackPoint& inside) {
    constexpr double kOneStep = 1.5;
    const Cell cell = cellHolding(inside.at);
    const TrackPoint* before = &inside;
    const TrackPoint* earliest =
        &inside - std::min<std::ptrdiff_t>(&inside - watched.track.data(), 32);
    while (before > earliest && (before->at - middleOf(cell)).length() < kOneStep) --before;
    return !PeriodMap(watched.session, mapAt(watched.session, before->frame)).isWall(cell);
}

/// Says whose fault it is that the agent was in a wall for these reports, if it is anybody's.
std::optional<Cause> causeOfStay(const WatchedAgent& watched, std::span<const TrackPoint> stay,
                                 bool hasClosed) {
    const SessionProfile& session = watched.session;
    const std::int64_t frames = stay.back().frame - stay.front().frame;
    const bool isOpen = &stay.back() == &watched.track.back();
    if (hasClosed) {
        if (frames >= (isOpen ? kReactionFrames : session.stuckFrames)) return Cause::InsideWall;
        return std::nullopt;
    }
    const auto search = searchAt(watched, stay.front().frame);
    if (!search) return Cause::InsideWall;
    const SearchRow& row = session.rows[*search];
    const RouteLine route(session, *search);
    const Cell cell = cellHolding(stay.front().at);
    if (route.empty() || route.nearest(middleOf(cell)).distance > 0.6) return Cause::InsideWall;
    if (!session.maps.isWall(row.map, session.namesFor(row).coordinates().toGrid(cell)))
        return Cause::PathBlocked;
    // Its own path leads there, which is for the audit to judge.
    if (row.hasBadPath || cell == row.query.goal || frames < session.stuckFrames)
        return std::nullopt;
    return Cause::InsideWall;
}

} // namespace

bool checkWalls(const WatchedAgent& watched, std::vector<Episode>& episodes) {
    const std::vector<TrackPoint>& track = watched.track;
    std::size_t closings = 0;
    double walked = 0;
    for (std::size_t end = 0; end < track.size(); ++end) {
        const std::size_t first = end;
        for (; end < track.size() && isInWall(watched, track[end]); ++end)
            if (end > 0) walked += std::min(1.0, (track[end].at - track[end - 1].at).length());
        if (end == first) continue;
        const std::span stay = std::span(track).subspan(first, end - first);
        const bool hasClosed = hasClosedOnAgent(watched, stay.front());
        closings += hasClosed ? stay.size() : 0;
        if (const auto cause = causeOfStay(watched, stay, hasClosed))
            episodes.push_back(
                {.cause = *cause,
                 .from = stay.front().frame,
                 .to = stay.back().frame,
                 .at = stay.front().at,
                 .size = cause == Cause::InsideWall
                             ? static_cast<double>(stay.back().frame - stay.front().frame)
                             : 0,
                 .search = searchAt(watched, stay.front().frame),
                 .isOpen = &stay.back() == &track.back()});
    }
    // An agent that takes its wall along is in one for most of a long walk.
    return walked < 3 || 4 * closings < track.size();
}

std::optional<Episode> findOutlivedPath(const SessionProfile& session, const Agent& agent) {
    // No unit is taken to be slower than this.
    constexpr double kFramesForCell = 60;
    const std::uint32_t search = agent.searches.back();
    const SearchRow& row = session.rows[search];
    const RouteLine route(session, search);
    if (route.empty()) return std::nullopt;
    const std::int64_t end = releaseOf(session, agent, search);
    for (const RouteCell& edited : editedCellsOn(session, search, route))
        for (auto period =
                 std::ranges::lower_bound(session.mapPeriods, row.frame, {}, &MapPeriod::frame);
             period != session.mapPeriods.end() && period->frame < end &&
             static_cast<double>(period->frame - row.frame) <= kFramesForCell * edited.along;
             ++period)
            if (period->map > row.map && session.maps.isWall(period->map, edited.cell))
                return Episode{.cause = Cause::PathBlocked,
                               .from = period->frame,
                               .to = period->frame,
                               .at = edited.middle,
                               .search = search};
    return std::nullopt;
}

} // namespace pathscope::detail
