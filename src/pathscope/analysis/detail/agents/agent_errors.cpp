#include "pathscope/analysis/detail/agents/agent_errors.hpp"

#include "pathscope/analysis/detail/agents/agent_checks.hpp"
#include "pathscope/analysis/detail/agents/route_line.hpp"
#include "pathscope/analysis/detail/session/replay.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <cmath>
#include <tuple>

namespace pathscope::detail {
namespace {

/// Whether the game has a cell's middle at whole numbers, as when it moves units between the cells'
/// own numbers. That shows in where agents stand in the cells that they search from.
bool centersOnWholeNumbers(const SessionProfile& session) {
    constexpr std::size_t kMostForAgent = 8;
    std::vector<double> offsets;
    const auto add = [&](FlatPoint at, Cell cell) {
        const FlatPoint offset = at - FlatPoint{1.0 * cell.x, 1.0 * cell.y};
        if (offset.length() < kLeeway) offsets.insert(offsets.end(), {offset.x, offset.y});
    };
    for (const Agent& agent : session.agents) {
        if (agent.track.empty() ||
            session.maps.baseOf(mapAt(session, agent.track.firstFrame()).map).graph() != nullptr)
            continue;
        const FlatPoint first =
            agent.track.around(agent.track.firstFrame(), agent.track.firstFrame()).front().at;
        add(first, cellHolding(first + FlatPoint{0.01, 0.01}));
        for (const std::uint32_t search :
             std::span(agent.searches).first(std::min(agent.searches.size(), kMostForAgent)))
            if (const auto at = cellPositionAt(session, agent, session.rows[search].frame))
                add(*at, session.rows[search].query.start);
    }
    const auto shareBetween = [&](double low, double high) {
        return static_cast<double>(std::ranges::count_if(
                   offsets, [&](double offset) { return offset > low && offset < high; })) /
               static_cast<double>(offsets.size());
    };
    return !offsets.empty() && (shareBetween(-0.02, 0.02) >= 0.5 ||
                                (offsets.size() >= 16 && shareBetween(-0.52, 0.02) >= 0.3 &&
                                 shareBetween(0.52, kLeeway) <= 0.15));
}

WatchedAgent watch(const SessionProfile& session, const Agent& agent) {
    WatchedAgent watched{session, agent, {}};
    if (agent.track.empty() || agent.track.isInTwoPlaces()) return watched;
    watched.track = agent.track.around(agent.track.firstFrame(), agent.track.lastFrame());
    for (TrackPoint& report : watched.track) report.at = inCells(session, report);
    return watched;
}

/// Keeps the first thing that went wrong with each path, and nothing that began while another held.
void dropEffects(const SessionProfile& session, std::vector<Episode>& episodes) {
    // An agent has been standing for a while before it is stuck.
    std::ranges::stable_sort(episodes, {}, [&](const Episode& episode) {
        return std::tuple(episode.agent,
                          episode.from + (episode.cause == Cause::Stuck ? session.stuckFrames : 0),
                          episode.cause);
    });
    std::vector<Episode> causes;
    for (const Episode& episode : episodes) {
        const bool follows = !causes.empty() && causes.back().agent == episode.agent &&
                             (episode.from <= causes.back().to ||
                              (episode.search && episode.search == causes.back().search));
        if (!follows) causes.push_back(episode);
    }
    episodes = std::move(causes);
}

void noteUnwatched(SessionProfile& session) {
    if (session.lateReports > 0)
        session.notes.push_back(
            concat("Positions that come after a later one of the same agent were left out: ",
                   formatCount(session.lateReports), '.'));
    const auto shared = std::ranges::find_if(
        session.agents, [](const Agent& agent) { return agent.track.isInTwoPlaces(); });
    if (shared != session.agents.end())
        session.notes.push_back(
            concat("The agent ", inQuotes(session.texts[shared->name]),
                   " is in two places in one frame. Its movement is not judged, nor that of any "
                   "other such agent: give each unit a name of its own."));
    const bool hasTracks = std::ranges::any_of(
        session.agents, [](const Agent& agent) { return !agent.track.empty(); });
    const bool hasBoth = std::ranges::any_of(session.agents, [](const Agent& agent) {
        return !agent.track.empty() && !agent.searches.empty();
    });
    if (hasTracks && !hasBoth)
        session.notes.emplace_back(
            "No agent has both positions and searches, so nobody is held against a path. Give each "
            "search the \"agent\" that its positions have.");
}

} // namespace

std::vector<Episode> findAgentErrors(SessionProfile& session) {
    std::vector<Episode> episodes;
    if (session.rows.empty()) return episodes;
    noteUnwatched(session);
    if (!session.hasFrames) {
        if (std::ranges::any_of(session.agents,
                                [](const Agent& agent) { return !agent.track.empty(); }))
            session.notes.emplace_back(
                "No header has a \"frame\", so the positions cannot be held against the searches.");
        return episodes;
    }
    if (centersOnWholeNumbers(session)) {
        session.positionShift = 0.5;
        session.notes.emplace_back("Positions have the middle of a cell at whole numbers.");
    }
    std::size_t checkedStarts = 0;
    for (std::uint32_t index = 0; index < session.agents.size(); ++index) {
        const WatchedAgent watched = watch(session, session.agents[index]);
        const std::size_t first = episodes.size();
        if (!watched.agent.track.isInTwoPlaces()) checkOscillation(watched, episodes);
        if (!watched.track.empty()) {
            checkedStarts += checkFollowing(watched, episodes);
            session.unitsAreWalls = session.unitsAreWalls || !checkWalls(watched, episodes);
        }
        for (Episode& episode : std::span(episodes).subspan(first)) episode.agent = index;
    }
    // Where the game's positions are converted wrongly, nothing else can be read from them.
    const auto mismatches = static_cast<std::size_t>(
        std::ranges::count(episodes, Cause::StartMismatch, &Episode::cause));
    const bool arePositionsWrong = 2 * mismatches > checkedStarts;
    std::erase_if(episodes, [&](const Episode& episode) {
        const bool isAboutWalls =
            episode.cause == Cause::InsideWall || episode.cause == Cause::PathBlocked;
        return (session.unitsAreWalls && isAboutWalls) ||
               (arePositionsWrong && episode.cause != Cause::StartMismatch);
    });
    if (session.unitsAreWalls && std::ranges::any_of(session.agents, [](const Agent& agent) {
            return !agent.track.empty();
        }))
        session.notes.emplace_back("The cells that units stand on are marked as walls, so no unit "
                                   "is held against the walls.");
    excuseWaiting(session, episodes);

    dropEffects(session, episodes);
    return episodes;
}

} // namespace pathscope::detail
