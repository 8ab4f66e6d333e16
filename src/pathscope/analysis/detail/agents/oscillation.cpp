#include "pathscope/analysis/detail/agents/agent_checks.hpp"
#include "pathscope/analysis/detail/agents/route_line.hpp"
#include "pathscope/analysis/detail/session/replay.hpp"
#include <algorithm>

namespace pathscope::detail {
namespace {

/// One search, as a part of going back and forth.
struct Turn {
    std::uint32_t search;
    std::int64_t frame;
    RouteLine route;

    double distanceTo(const Turn& other) const {
        return (route.start() - other.route.start()).length();
    }
    bool leadsThrough(const Turn& other) const {
        return route.nearest(other.route.start()).distance <= 0.5;
    }
};

/// Whether the agent went from one search to the next for the same far goal, and no nearer to it.
bool isVainStep(const WatchedAgent& watched, const Turn& from, const Turn& to) {
    if (from.route.empty() || to.route.empty() || from.frame == to.frame ||
        releaseOf(watched.session, watched.agent, from.search) <= to.frame)
        return false;
    const FlatPoint goal = from.route.end();
    const double nearer =
        std::min((from.route.start() - goal).length(), (to.route.start() - goal).length());
    const double apart = from.distanceTo(to);
    // A goal that moves by a cell or two is still the same one.
    if (apart < 0.5 || nearer <= kLeeway || (to.route.end() - goal).length() > kLeeway)
        return false;
    // It is right to turn back from a path that a new wall has cut.
    const SessionProfile& session = watched.session;
    if (std::ranges::any_of(
            editedCellsOn(session, from.search, from.route), [&](const RouteCell& edited) {
                return session.maps.isWall(session.rows[to.search].map, edited.cell);
            }))
        return false;
    if (from.leadsThrough(to) && to.leadsThrough(from)) return true;
    // Otherwise it could have got there, and come back by other means.
    const std::span<const TrackPoint> reports = watched.reportsIn(from.frame, to.frame);
    if (reports.empty())
        return apart <= 2 * kLeeway && to.frame - from.frame <= 2 * kReactionFrames;
    return std::ranges::all_of(reports, [&](const TrackPoint& report) {
        return (report.at - goal).length() > nearer - 1;
    });
}

} // namespace

void checkOscillation(const WatchedAgent& watched, std::vector<Episode>& episodes) {
    constexpr std::size_t kLeastSearches = 4;
    std::vector<Turn> turns;
    const auto close = [&] {
        if (turns.size() < kLeastSearches) return;
        episodes.push_back(
            {.cause = Cause::Oscillates,
             .from = turns.front().frame,
             .to = turns.back().frame,
             .at = turns.front().route.start(),
             .size = static_cast<double>(turns.size()),
             .search = turns.front().search,
             .mayBeCrowd = !turns[0].leadsThrough(turns[1]) || !turns[1].leadsThrough(turns[0])});
    };
    for (const std::uint32_t search : watched.agent.searches) {
        Turn turn{search, watched.session.rows[search].frame, RouteLine(watched.session, search)};
        // An agent that searches in every frame does so several times from each place.
        const bool hasNotMoved =
            !turns.empty() && !turn.route.empty() && !turns.back().route.empty() &&
            turn.distanceTo(turns.back()) < 0.5 && turn.route.end() == turns.back().route.end();
        if (hasNotMoved) continue;
        if (turns.empty() || !isVainStep(watched, turns.back(), turn)) {
            close();
            turns.clear();
        } else if (turns.size() > 1 &&
                   4 * turn.distanceTo(turns[turns.size() - 2]) > turn.distanceTo(turns.back())) {
            close();
            turns.erase(turns.begin(), turns.end() - 1);
        }
        turns.push_back(std::move(turn));
    }
    close();
}

} // namespace pathscope::detail
