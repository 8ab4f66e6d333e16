#include "pathscope/analysis/detail/agents/agent_errors.hpp"

#include "pathscope/analysis/detail/agents/agent_checks.hpp"
#include "pathscope/analysis/detail/agents/position_reading.hpp"
#include "pathscope/analysis/detail/session/replay.hpp"
#include <algorithm>
#include <tuple>

namespace pathscope::detail {
namespace {

WatchedAgent watch(const SessionProfile& session, const Agent& agent, bool usesPositions) {
    WatchedAgent watched{session, agent, {}};
    if (!usesPositions || agent.track.empty() || agent.track.isInTwoPlaces()) return watched;
    watched.track = agent.track.around(agent.track.firstFrame(), agent.track.lastFrame());
    for (TrackPoint& report : watched.track) report.at = inCells(session, report);
    return watched;
}

/// An agent that turns up elsewhere, and stands there until it searches again, has been respawned
/// or teleported. In a game that does so, one that still stands there at the end has been too.
void excuseRespawns(std::vector<Episode>& episodes) {
    const bool gameRespawns = std::ranges::any_of(
        episodes, [](const Episode& episode) { return episode.isJump && !episode.isOpen; });
    std::erase_if(episodes, [&](const Episode& episode) { return episode.isJump && gameRespawns; });
}

/// Whether it began while the earlier one held or, on the same path, right after it or at the same
/// place. An agent that is off its path is so until its next search.
bool followsFrom(const Episode& episode, const Episode& earlier) {
    if (episode.agent != earlier.agent) return false;
    if (episode.from <= earlier.to) return true;
    return episode.search && episode.search == earlier.search &&
           (earlier.cause == Cause::LeftPath || earlier.cause == Cause::StartMismatch ||
            episode.from <= earlier.to + kReactionFrames ||
            (episode.at - earlier.at).length() <= kLeeway);
}

void dropEffects(const SessionProfile& session, std::vector<Episode>& episodes) {
    // An agent has been standing for a while before it is stuck.
    std::ranges::stable_sort(episodes, {}, [&](const Episode& episode) {
        return std::tuple(episode.agent,
                          episode.from + (episode.cause == Cause::Stuck ? session.stuckFrames : 0),
                          episode.cause);
    });
    std::vector<Episode> causes;
    for (const Episode& episode : episodes) {
        if (causes.empty() || !followsFrom(episode, causes.back())) causes.push_back(episode);
    }
    episodes = std::move(causes);
}

} // namespace

std::vector<Episode> findAgentErrors(SessionProfile& session) {
    std::vector<Episode> episodes;
    if (session.rows.empty()) return episodes;
    const bool usesPositions = readPositions(session);
    if (!session.hasFrames) return episodes;
    std::size_t checkedStarts = 0;
    for (std::uint32_t index = 0; index < session.agents.size(); ++index) {
        const WatchedAgent watched = watch(session, session.agents[index], usesPositions);
        const std::size_t first = episodes.size();
        if (!watched.agent.track.isInTwoPlaces()) checkOscillation(watched, episodes);
        if (!watched.track.empty()) {
            ++session.watchedAgents;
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
    if (session.unitsAreWalls && session.watchedAgents > 0)
        session.notes.emplace_back("The cells that units stand on are marked as walls, so no unit "
                                   "is held against the walls.");
    excuseRespawns(episodes);
    excuseWaiting(session, episodes);

    dropEffects(session, episodes);
    return episodes;
}

} // namespace pathscope::detail
