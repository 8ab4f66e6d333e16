#include "pathscope/analysis/detail/agents/position_reading.hpp"

#include "pathscope/analysis/detail/agents/episode.hpp"
#include "pathscope/analysis/detail/agents/route_line.hpp"
#include "pathscope/analysis/detail/session/replay.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <cmath>

namespace pathscope::detail {
namespace {

/// An agent at one of its first searches on a grid, and a little later.
struct WalkSample {
    std::uint32_t search;
    FlatPoint atStart;
    std::vector<FlatPoint> underway;
};

std::vector<WalkSample> walkSamplesIn(const SessionProfile& session) {
    constexpr std::size_t kMostForAgent = 8;
    constexpr std::size_t kMost = 1000;
    std::vector<WalkSample> samples;
    for (const Agent& agent : session.agents)
        for (std::size_t position = 0;
             position < std::min(agent.searches.size(), kMostForAgent) && samples.size() < kMost;
             ++position) {
            const SearchRow& row = session.rows[agent.searches[position]];
            const auto at = cellPositionAt(session, agent, row.frame);
            if (!at || !session.namesFor(row).hasGrid()) continue;
            WalkSample& sample =
                samples.emplace_back(WalkSample{agent.searches[position], *at, {}});
            const std::int64_t end =
                std::min(endOfSearch(session, agent, position), row.frame + 10 * kReactionFrames);
            for (const TrackPoint& report : agent.track.around(row.frame, end))
                if (report.frame < end && (report.at - *at).length() > kLeeway)
                    sample.underway.push_back(report.at);
        }
    return samples;
}

FlatPoint cornerOf(Cell cell) { return middleOf(cell) - FlatPoint{0.5, 0.5}; }

/// Whether the game has a cell's middle at whole numbers, as when it moves units between the cells'
/// own numbers. That shows in where agents stand in the cells that they search from.
bool centersOnWholeNumbers(const SessionProfile& session, std::span<const WalkSample> samples) {
    std::vector<double> offsets;
    const auto add = [&](FlatPoint offset) {
        if (offset.length() < kLeeway) offsets.insert(offsets.end(), {offset.x, offset.y});
    };
    for (const WalkSample& sample : samples)
        add(sample.atStart - cornerOf(session.rows[sample.search].query.start));
    for (const Agent& agent : session.agents) {
        if (agent.track.empty() ||
            session.maps.baseOf(mapAt(session, agent.track.firstFrame()).map).graph() != nullptr)
            continue;
        const FlatPoint first = *cellPositionAt(session, agent, agent.track.firstFrame());
        add(first - cornerOf(cellHolding(first + FlatPoint{0.01, 0.01})));
    }
    const auto shareBetween = [&](double low, double high) {
        const auto count = std::ranges::count_if(
            offsets, [&](double offset) { return offset > low && offset < high; });
        return static_cast<double>(count) / static_cast<double>(offsets.size());
    };
    return !offsets.empty() && (shareBetween(-0.02, 0.02) >= 0.5 ||
                                (offsets.size() >= 16 && shareBetween(-0.52, 0.02) >= 0.3 &&
                                 shareBetween(0.52, kLeeway) <= 0.15));
}

/// The shift that puts most agents far nearer to their own paths, as in a game that counts cells
/// from 1 and pixels from 0.
double fitShift(const SessionProfile& session, std::span<const WalkSample> samples, double usual) {
    constexpr std::size_t kLeastWalks = 3;
    const auto distanceWith = [&](double shift) {
        std::vector<double> means;
        for (const WalkSample& sample : samples) {
            const RouteLine route(session, sample.search);
            if (route.empty() || sample.underway.empty()) continue;
            double sum = 0;
            for (const FlatPoint at : sample.underway)
                sum += route.nearest(at + FlatPoint{shift, shift}).distance;
            means.push_back(sum / static_cast<double>(sample.underway.size()));
        }
        return means.size() < kLeastWalks ? 0 : medianOf(std::move(means));
    };
    const double usualDistance = distanceWith(usual);
    if (usualDistance < 0.35) return usual;
    const double best = std::ranges::min({-1.0, -0.5, 0.0, 0.5, 1.0, 1.5}, {}, distanceWith);
    return 3 * distanceWith(best) < usualDistance ? best : usual;
}

/// Positions that are mostly far off the map were recorded in other units than its cells.
bool areOffMap(SessionProfile& session, std::span<const WalkSample> samples) {
    std::vector<double> ratios;
    for (const WalkSample& sample : samples) {
        const SearchRow& row = session.rows[sample.search];
        const World world = session.namesFor(row);
        const FlatPoint start = middleOf(row.query.start);
        if (!world.contains(world.coordinates().toGrid(cellHolding(sample.atStart))) &&
            sample.atStart.length() > 3 * start.length())
            ratios.push_back(sample.atStart.length() / start.length());
    }
    if (2 * ratios.size() <= samples.size()) return false;
    session.noteGap(concat(
        "The positions lie off the map, and are not judged. They seem to be in other units, about ",
        formatDigits(medianOf(std::move(ratios)), 2),
        " to a cell: give the recorder the size of a tile."));
    return true;
}

/// Says so if nearly every search begins in the same neighbor of its agent's cell.
void noteShiftedStarts(SessionProfile& session, std::span<const WalkSample> samples) {
    constexpr std::size_t kLeastSearches = 6;
    const FlatPoint shift{session.positionShift, session.positionShift};
    for (const Cell offset :
         {Cell{1, 1}, Cell{-1, -1}, Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}) {
        const auto count =
            static_cast<std::size_t>(std::ranges::count_if(samples, [&](const WalkSample& sample) {
                return session.rows[sample.search].query.start -
                           cellHolding(sample.atStart + shift) ==
                       offset;
            }));
        if (count >= kLeastSearches && 4 * count >= 3 * samples.size())
            session.notes.push_back(
                concat("Most searches begin ", offset.x, ',', offset.y,
                       " from the cell that their agent stands in. Check how the game turns a "
                       "position into a cell: it may round where it should floor."));
    }
}

} // namespace

bool readPositions(SessionProfile& session) {
    const auto hasTrack = [](const Agent& agent) { return !agent.track.empty(); };
    if (std::ranges::none_of(session.agents, hasTrack)) return false;
    if (session.lateReports > 0)
        session.notes.push_back(
            concat("Positions that come after a later one of the same agent were left out: ",
                   formatCount(session.lateReports), '.'));
    const auto shared = std::ranges::find_if(
        session.agents, [](const Agent& agent) { return agent.track.isInTwoPlaces(); });
    if (shared != session.agents.end())
        session.noteGap(
            concat("The agent ", inQuotes(session.texts[shared->name]),
                   " is in two places in one frame. Its movement is not judged, nor that of any "
                   "other such agent: give each unit a name of its own."));
    if (std::ranges::none_of(session.agents, [&](const Agent& agent) {
            return hasTrack(agent) && !agent.searches.empty();
        }))
        session.noteGap(
            "No agent has both positions and searches, so nobody is held against a path. Give each "
            "search the \"agent\" that its positions have.");
    if (std::ranges::all_of(session.rows, &SearchRow::isWorldFromEvents)) {
        session.noteGap("The trace has no map, so the positions are not judged. Give "
                        "the recorder the map, or name the level with --map.");
        return false;
    }

    const std::vector<WalkSample> samples = walkSamplesIn(session);
    if (areOffMap(session, samples)) return false;
    session.positionShift =
        fitShift(session, samples, centersOnWholeNumbers(session, samples) ? 0.5 : 0);
    if (session.positionShift != 0)
        session.notes.push_back(concat("In the positions, the middle of cell 3 is at ",
                                       3.5 - session.positionShift, '.'));
    noteShiftedStarts(session, samples);
    return true;
}

} // namespace pathscope::detail
