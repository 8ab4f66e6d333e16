#include "pathscope/analysis/detail/session/repeated_work.hpp"

#include "pathscope/analysis/detail/agents/route_line.hpp"
#include "pathscope/analysis/detail/session/replay.hpp"
#include <algorithm>
#include <tuple>
#include <unordered_map>

namespace pathscope::detail {
namespace {

constexpr std::size_t kLeastSharers = 8;
constexpr std::int64_t kSharingFrames = 30;

bool startsOnOpenPath(const SessionProfile& session, std::uint32_t search, std::uint32_t earlier) {
    const SearchRow& row = session.rows[search];
    const RouteLine old(session, earlier);
    const RouteLine route(session, search);
    if (old.empty() || route.empty() || route.length() == 0 ||
        (old.end() - route.end()).length() > 0.5)
        return false;
    const RouteLine::Foot foot = old.nearest(route.start());
    if (foot.distance > 0.5) return false;
    if (session.maps.fingerprintOf(row.map) ==
        session.maps.fingerprintOf(session.rows[earlier].map))
        return true;
    return session.namesFor(row).hasGrid() &&
           std::ranges::none_of(editedCellsOn(session, earlier, old), [&](const RouteCell& edited) {
               return edited.along >= foot.along && session.maps.isWall(row.map, edited.cell);
           });
}

/// About how many cells a flood from the goal expands before it has reached every start.
double fieldSize(const SessionProfile& profile, std::span<const std::uint32_t> group) {
    const SearchRow& first = profile.rows[group.front()];
    const Grid& grid = profile.maps.baseOf(first.map);
    const auto freeCells = static_cast<double>(grid.data().summary().freeCells);
    if (grid.graph() != nullptr) return freeCells;
    int reach = 0;
    for (const std::uint32_t number : group) {
        const Cell offset = profile.rows[number].query.start - first.query.goal;
        reach = std::max({reach, std::abs(offset.x), std::abs(offset.y)});
    }
    const Cell goal = profile.namesFor(first).coordinates().toGrid(first.query.goal);
    const CellRect area = CellRect::spanning(goal - Cell{reach, reach}, goal + Cell{reach, reach})
                              .clipped(grid.data().bounds());
    return freeCells * std::max(0, area.width()) * std::max(0, area.height()) /
           static_cast<double>(grid.data().size());
}

/// What one search outward from their goal would save of these searches' time.
double flowFieldSaving(const SessionProfile& profile, std::span<const std::uint32_t> group) {
    double milliseconds = 0;
    double expansions = 0;
    double longest = 0;
    for (const std::uint32_t number : group) {
        const SearchRow& row = profile.rows[number];
        milliseconds += row.milliseconds;
        expansions += row.expansions;
        longest = std::max(longest, row.milliseconds);
    }
    // No field is quicker than the slowest search that it replaces, and that is all there is to go
    // by without counts.
    const double field = expansions > 0 ? fieldSize(profile, group) * milliseconds / expansions : 0;
    return std::max(0.0, milliseconds - std::max(field, longest));
}

/// Of the searches to one goal, in order of their frames, returns those that have enough company
/// and no earlier waste.
std::vector<std::uint32_t> sharersAmong(const SessionProfile& session,
                                        std::span<const std::uint32_t> numbers) {
    const auto rowAt = [&](std::size_t position) -> const SearchRow& {
        return session.rows[numbers[position]];
    };
    const auto startAt = [&](std::size_t position) { return bitsOf(rowAt(position).query.start); };
    std::vector<std::uint32_t> sharers;
    // The starts of the searches from `first` to `last`, with how often each comes.
    std::unordered_map<std::uint64_t, int> starts;
    std::size_t first = 0;
    std::size_t taken = 0;
    for (std::size_t last = 0; last < numbers.size(); ++last) {
        ++starts[startAt(last)];
        for (; rowAt(last).frame - rowAt(first).frame > kSharingFrames; ++first)
            if (--starts[startAt(first)] == 0) starts.erase(startAt(first));
        if (starts.size() < kLeastSharers) continue;
        for (taken = std::max(taken, first); taken <= last; ++taken)
            if (!rowAt(taken).waste) sharers.push_back(numbers[taken]);
    }
    return sharers;
}

/// Cuts the sharers into groups that one field could serve, and marks those where it would pay.
double markGroups(SessionProfile& session, std::span<const std::uint32_t> sharers) {
    const auto frameOf = [&](std::uint32_t number) { return session.rows[number].frame; };
    double total = 0;
    while (!sharers.empty()) {
        auto end = std::ranges::upper_bound(sharers, frameOf(sharers.front()) + kSharingFrames, {},
                                            frameOf);
        const bool hasFewLeft = static_cast<std::size_t>(sharers.end() - end) < kLeastSharers;
        if (hasFewLeft && frameOf(sharers.back()) - frameOf(sharers.front()) <= 2 * kSharingFrames)
            end = sharers.end();
        const std::span group(sharers.begin(), end);
        sharers = sharers.subspan(group.size());
        const double saving = flowFieldSaving(session, group);
        if (session.hasTimes && saving <= 0) continue;
        for (const std::uint32_t number : group) session.rows[number].waste = Cause::SharedGoal;
        total += saving;
    }
    return total;
}

} // namespace

void markRepaths(SessionProfile& session) {
    // An agent may ask about a few other goals in the same frame.
    constexpr std::size_t kMostBetween = 8;
    for (const Agent& agent : session.agents)
        for (std::size_t position = 1; position < agent.searches.size(); ++position) {
            SearchRow& row = session.rows[agent.searches[position]];
            std::int64_t earlierFrame = row.frame;
            for (std::size_t back = 1; back <= std::min(position, kMostBetween) && !row.waste;
                 ++back) {
                const std::uint32_t earlier = agent.searches[position - back];
                const SearchRow& other = session.rows[earlier];
                if (earlierFrame == row.frame) earlierFrame = other.frame;
                if (other.frame != earlierFrame || releaseOf(session, agent, earlier) <= row.frame)
                    break;
                if (other.query.goal == row.query.goal && other.ending == Ending::Found &&
                    startsOnOpenPath(session, agent.searches[position], earlier))
                    row.waste = Cause::Repaths;
            }
        }
}

double markSharedGoals(SessionProfile& session) {
    if (!session.hasFrames) return 0;
    std::vector<std::uint32_t> numbers = session.byFrame;
    std::erase_if(numbers, [&](std::uint32_t number) {
        const SearchRow& row = session.rows[number];
        return row.missesRoute || row.isWorldFromEvents || row.waste == Cause::Repaths;
    });
    const auto goalOf = [&](std::uint32_t number) {
        const SearchRow& row = session.rows[number];
        return std::tuple(row.level, row.query.goal.x, row.query.goal.y);
    };
    std::ranges::stable_sort(numbers, {}, goalOf);
    double saving = 0;
    for (auto first = numbers.begin(); first != numbers.end();) {
        const std::span toOneGoal(
            first, std::ranges::upper_bound(first, numbers.end(), goalOf(*first), {}, goalOf));
        first += std::ssize(toOneGoal);
        if (toOneGoal.size() >= kLeastSharers)
            saving += markGroups(session, sharersAmong(session, toOneGoal));
    }
    return saving;
}

} // namespace pathscope::detail
