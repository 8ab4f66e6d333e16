#include "pathscope/workbench/detail/session/replay_index.hpp"

#include "pathscope/analysis/detail/session/replay.hpp"
#include "pathscope/workbench/detail/session/search_list.hpp"
#include "pathscope/workbench/detail/session/shortest_route.hpp"
#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace pathscope::detail {

namespace {

/// A route stays on show for this many frames where nothing says how long it was walked.
std::int64_t lingeringOf(const SessionProfile& session) { return session.hasFrames ? 120 : 0; }

std::string_view nameOfAgent(const SessionProfile& session, std::uint32_t agent) {
    return session.texts[session.agents[agent].name];
}

SpanIndex::Span lifeOf(const SessionProfile& session, std::uint32_t number) {
    const Agent& agent = session.agents[number];
    SpanIndex::Span life{INT64_MAX, INT64_MIN, number};
    const auto reach = [&](std::int64_t frame) {
        life.first = std::min(life.first, frame);
        life.last = std::max(life.last, frame + lingeringOf(session));
    };
    if (!agent.track.empty()) {
        reach(agent.track.firstFrame());
        reach(agent.track.lastFrame());
    }
    if (!agent.searches.empty()) {
        reach(session.rows[agent.searches.front()].frame);
        reach(session.rows[agent.searches.back()].frame);
    }
    return life;
}

} // namespace

ReplayIndex::ReplayIndex(const SessionProfile& session)
    : agentsByName_(session.agents.size()), agentIncidents_(session.agents.size()),
      searchIncidents_(session.rows.size()) {
    std::vector<SpanIndex::Span> lives;
    for (std::uint32_t number = 0; number < session.agents.size(); ++number) {
        lives.push_back(lifeOf(session, number));
        hasPositions_ = hasPositions_ || !session.agents[number].track.empty();
    }
    std::iota(agentsByName_.begin(), agentsByName_.end(), 0U);
    std::ranges::sort(agentsByName_, {},
                      [&](std::uint32_t agent) { return nameOfAgent(session, agent); });

    std::vector<SpanIndex::Span> spans;
    for (std::uint32_t number = 0; number < session.incidents.size(); ++number) {
        const Incident& incident = session.incidents[number];
        if (incident.search && !searchIncidents_[*incident.search])
            searchIncidents_[*incident.search] = number;
        if (!incident.agent) continue;
        agentIncidents_[*incident.agent].push_back(number);
        spans.push_back(
            {incident.frame, std::min(incident.lastFrame, lives[*incident.agent].last), number});
    }
    agents_ = SpanIndex(std::move(lives));
    incidents_ = SpanIndex(std::move(spans));
    if (!session.rows.empty()) findBounds(session);
}

void ReplayIndex::findBounds(const SessionProfile& session) {
    const auto reach = [&](std::uint32_t level, GraphPoint point) {
        if (level >= bounds_.size()) bounds_.resize(std::size_t{level} + 1);
        const auto [low, high] = bounds_[level].value_or(ReplayBounds{point, point});
        bounds_[level] = {
            {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)},
            {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)}};
    };
    for (std::uint32_t search = 0; search < session.rows.size(); ++search) {
        const SearchRow& row = session.rows[search];
        for (const GraphPoint corner : routeOf(session, search)) reach(row.level, corner);
        for (const Cell end : {row.query.start, row.query.goal})
            if (const auto point = pointOfEnd(session, row, end)) reach(row.level, *point);
    }
    for (std::uint32_t level = 0; level < session.walkedAreas.size(); ++level)
        if (const std::optional<WalkedArea>& area = session.walkedAreas[level])
            for (const FlatPoint corner : {area->low, area->high})
                reach(level, pointOnMap(session, {session.levelFrames[level], corner}));
}

std::optional<std::uint32_t> ReplayIndex::findAgent(const SessionProfile& session,
                                                    std::string_view name) const {
    const auto nameOfNumber = [&](std::uint32_t agent) { return nameOfAgent(session, agent); };
    const auto found = std::ranges::lower_bound(agentsByName_, name, {}, nameOfNumber);
    if (found == agentsByName_.end() || nameOfNumber(*found) != name) return std::nullopt;
    return *found;
}

void ReplayIndex::addUnnamedSearches(const SessionProfile& session, std::int64_t frame,
                                     std::vector<UnitAtFrame>& units) const {
    const auto frames = framesIn(session, {frame - lingeringOf(session), frame});
    if (frames.empty()) return;
    constexpr std::uint32_t kMostLookedAt = 1000;
    const std::uint32_t end = frames.back().first + frames.back().searches;
    for (std::uint32_t place = std::max(frames.front().first, end - std::min(end, kMostLookedAt));
         place < end; ++place)
        if (const std::uint32_t search = session.byFrame[place]; session.rows[search].agent == 0)
            units.push_back({{}, {}, search, searchIncidents_[search]});
}

std::vector<UnitAtFrame> ReplayIndex::unitsAt(const SessionProfile& session,
                                              std::int64_t frame) const {
    // Of a unit's incidents, the one that began last is kept.
    std::unordered_map<std::uint32_t, std::uint32_t> troubles;
    for (const std::uint32_t incident : incidents_.at(frame))
        troubles[*session.incidents[incident].agent] = incident;

    std::vector<UnitAtFrame> units;
    for (const std::uint32_t number : agents_.at(frame)) {
        const Agent& agent = session.agents[number];
        UnitAtFrame unit{number, positionAt(session, agent, frame), {}, {}};
        if (const auto latest = latestSearchAt(session, agent, frame);
            latest && frame <= shownEndOfSearch(session, agent, *latest))
            unit.search = agent.searches[*latest];
        if (const auto trouble = troubles.find(number); trouble != troubles.end())
            unit.incident = trouble->second;
        else if (unit.search && session.rows[*unit.search].hasErrors)
            unit.incident = searchIncidents_[*unit.search];
        if (unit.position || unit.search) units.push_back(unit);
    }
    addUnnamedSearches(session, frame, units);
    return units;
}

std::int64_t shownEndOfSearch(const SessionProfile& session, const Agent& agent,
                              std::size_t position) {
    const std::int64_t end = endOfSearch(session, agent, position);
    if (!agent.track.empty() || position + 1 < agent.searches.size()) return end;
    return std::min(end, session.rows[agent.searches[position]].frame + lingeringOf(session));
}

std::uint32_t slowestSearchIn(const SessionProfile& session, const FrameRow& frame) {
    return std::ranges::max(session.searchesIn(frame), {}, [&](std::uint32_t search) {
        return session.rows[search].milliseconds;
    });
}

} // namespace pathscope::detail
