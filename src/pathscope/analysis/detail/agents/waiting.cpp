#include "pathscope/analysis/detail/agents/agent_checks.hpp"
#include "pathscope/analysis/detail/session/replay.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <set>
#include <utility>

namespace pathscope::detail {
namespace {

/// Agents this many cells apart may be touching.
constexpr double kTouching = 1.6;
/// Everybody's place is looked up at multiples of this, so that many episodes share the work.
constexpr std::int64_t kLookEvery = 16;

/// Where all the agents are at one frame, in cells.
class Crowd {
public:
    explicit Crowd(const SessionProfile& session) : session_(session) {}

    void lookAt(std::int64_t frame) {
        if (std::exchange(frame_, frame) == frame) return;
        places_.clear();
        for (const Agent& agent : session_.agents)
            places_.push_back(cellPositionAt(session_, agent, frame));
    }

    /// The nearest other agent that touches this one and, if it has a heading, is in its way.
    std::optional<std::uint32_t> neighborOf(const Episode& episode) const {
        const FlatPoint at = places_[episode.agent].value_or(episode.at);
        std::optional<std::uint32_t> nearest;
        double least = kTouching;
        for (std::uint32_t other = 0; other < places_.size(); ++other) {
            if (other == episode.agent || !places_[other]) continue;
            const FlatPoint offset = *places_[other] - at;
            const bool isAside =
                episode.cause == Cause::Stuck && episode.heading.dot(offset) <= 0.15;
            if (isAside || offset.length() > least) continue;
            least = offset.length();
            nearest = other;
        }
        return nearest;
    }

private:
    const SessionProfile& session_;
    std::int64_t frame_ = kNoEnd;
    std::vector<std::optional<FlatPoint>> places_;
};

/// Looks at three moments of each episode, and gives it a blocker if it has one at two of them.
void findBlockers(const SessionProfile& session, std::vector<Episode>& episodes) {
    std::vector<std::pair<std::int64_t, std::size_t>> looks;
    for (std::size_t index = 0; index < episodes.size(); ++index) {
        const Episode& episode = episodes[index];
        if (!episode.mayBeCrowd) continue;
        const std::int64_t quarter = (episode.to - episode.from) / 4;
        for (const std::int64_t frame :
             {episode.from + quarter, episode.from + 2 * quarter, episode.to - quarter})
            looks.emplace_back(frame - frame % kLookEvery, index);
    }
    std::ranges::sort(looks);
    Crowd crowd(session);
    std::vector<int> sightings(episodes.size());
    for (const auto& [frame, index] : looks) {
        crowd.lookAt(frame);
        if (const auto neighbor = crowd.neighborOf(episodes[index]);
            neighbor && ++sightings[index] >= 2)
            episodes[index].blocker = neighbor;
    }
}

bool standsThrough(const Agent& agent, std::int64_t from, std::int64_t to, double within) {
    std::vector<TrackPoint> points = agent.track.around(from, to);
    std::erase_if(points,
                  [&](const TrackPoint& point) { return point.frame < from || point.frame > to; });
    return std::ranges::all_of(points, [&](const TrackPoint& point) {
        return (point.at - points.front().at).length() <= within;
    });
}

/// Whether an agent that waits behind another to the end would have waited forever: they face each
/// other, or the other has parked far from where this one's group is gathering.
bool isDeadlocked(const SessionProfile& session, const Episode& waiting,
                  const std::map<std::uint32_t, Episode>& lastStandstills) {
    if (!waiting.isOpen || waiting.to - waiting.from < 2 * session.stuckFrames ||
        !standsThrough(session.agents[*waiting.blocker], waiting.to - session.stuckFrames,
                       waiting.to, mapAt(session, waiting.to).cell))
        return false;
    if (const auto other = lastStandstills.find(*waiting.blocker); other != lastStandstills.end())
        return other->second.heading.dot(waiting.heading) < -0.5 &&
               (other->second.goal - waiting.goal).length() > 2 * kLeeway;
    return (waiting.goal - waiting.at).length() >
           kLeeway + std::sqrt(static_cast<double>(session.agents.size()));
}

/// Drops the standstills of a paused game: several agents stop together, and nobody moves until
/// they go on.
void excusePauses(SessionProfile& session, std::vector<Episode>& episodes) {
    // Without seeing them go on, it takes more of them to tell a pause from a bug.
    constexpr std::ptrdiff_t kLeastGoingOn = 2;
    constexpr std::ptrdiff_t kLeastAtEnd = 5;
    const auto isStandstill = [](const Episode& episode) { return episode.cause == Cause::Stuck; };
    std::vector<std::pair<std::int64_t, std::int64_t>> pauses;
    std::vector<Episode> standstills;
    std::ranges::copy_if(episodes, std::back_inserter(standstills), isStandstill);
    std::ranges::sort(standstills, {}, &Episode::from);
    for (auto first = standstills.begin(); first != standstills.end();) {
        const std::span together(first, std::ranges::upper_bound(first, standstills.end(),
                                                                 first->from + kReactionFrames, {},
                                                                 &Episode::from));
        first += std::ssize(together);
        const std::int64_t from = together.back().from;
        const std::int64_t to = std::ranges::min(together, {}, &Episode::to).to;
        const bool hadMoved = std::ranges::any_of(together, [&](const Episode& episode) {
            return session.rows[*episode.search].frame < episode.from;
        });
        const bool areEnough =
            std::ranges::count(together, false, &Episode::isOpen) >= kLeastGoingOn ||
            (hadMoved && std::ssize(together) >= kLeastAtEnd);
        if (areEnough && std::ranges::all_of(session.agents, [&](const Agent& agent) {
                return standsThrough(agent, from + kReactionFrames, to - kReactionFrames,
                                     0.1 * mapAt(session, from).cell);
            })) {
            pauses.emplace_back(from, to);
            if (std::ranges::all_of(together, &Episode::isOpen))
                session.noteGap(concat("Every agent stands still from frame ", from,
                                       " on, which was taken as a pause. If the game went on, ",
                                       together.size(), " are stuck with a path."));
        }
    }
    std::erase_if(episodes, [&](const Episode& episode) {
        if (!isStandstill(episode)) return false;
        std::int64_t frames = episode.to - episode.from;
        for (const auto& [from, to] : pauses)
            frames -=
                std::max<std::int64_t>(0, std::min(to, episode.to) - std::max(from, episode.from));
        return frames < session.stuckFrames;
    });
}

/// Where most agents stand for a while and then walk on, they take turns or have work to do. Then
/// only a far longer stand is stuck.
void excuseTurns(SessionProfile& session, std::vector<Episode>& episodes) {
    constexpr std::size_t kLeastAgents = 3;
    std::set<std::uint32_t> waiters;
    std::vector<double> waits;
    for (const Episode& episode : episodes) {
        if (episode.cause != Cause::Stuck || !episode.wentOn) continue;
        waiters.insert(episode.agent);
        waits.push_back(episode.size);
    }
    if (waiters.size() < kLeastAgents || 2 * waiters.size() <= session.watchedAgents) return;
    const double limit = 3 * medianOf(std::move(waits));
    std::erase_if(episodes, [&](const Episode& episode) {
        return episode.cause == Cause::Stuck && (episode.wentOn || episode.size <= limit);
    });
    session.notes.push_back(concat(
        "Most agents stand with a path for over ", session.stuckFrames,
        " frames and then walk on, as if taking turns. So only one that does not walk on within ",
        formatNumber(limit, 0), " frames counts as stuck."));
}

} // namespace

void excuseWaiting(SessionProfile& session, std::vector<Episode>& episodes) {
    excusePauses(session, episodes);
    findBlockers(session, episodes);
    std::map<std::uint32_t, Episode> lastStandstills;
    for (const Episode& episode : episodes)
        if (episode.cause == Cause::Stuck && episode.isOpen)
            lastStandstills.emplace(episode.agent, episode);
    std::erase_if(episodes, [&](const Episode& episode) {
        return episode.blocker &&
               (episode.cause != Cause::Stuck || !isDeadlocked(session, episode, lastStandstills));
    });
    excuseTurns(session, episodes);
}

} // namespace pathscope::detail
