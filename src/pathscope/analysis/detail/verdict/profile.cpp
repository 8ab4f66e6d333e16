#include "pathscope/analysis/detail/verdict/profile.hpp"

#include "pathscope/analysis/detail/stopwatch.hpp"
#include "pathscope/search/detail/search_state.hpp"

#include <cmath>

namespace pathscope::detail {

namespace {

constexpr std::uint64_t kStepsBetweenChecks = 4096;

/// Leaves out the checks for a cancel, during which a browser draws its frames.
double timeOnce(Search& search, const PreparedMap& map, Query query, Progress& progress) {
    double began = steadySeconds();
    double seconds = 0;
    search.start(map, query.start, query.goal);
    while (search.resume(kStepsBetweenChecks) == Status::Running) {
        seconds += steadySeconds() - began;
        if (progress.isCanceled()) return seconds;
        began = steadySeconds();
    }
    static_cast<void>(search.result());
    return seconds + (steadySeconds() - began);
}

double bestTime(Search& search, const PreparedMap& map, Query query, Progress& progress) {
    const Stopwatch stopwatch;
    double best = std::numeric_limits<double>::infinity();
    // A short search is timed several times, since one interruption would swamp it. On a coarse
    // clock, one time is the mean of many searches already.
    const int attempts = stopwatch.isCoarse() ? 1 : 5;
    double spent = 0;
    for (int attempt = 0; attempt < attempts && spent < 0.002; ++attempt) {
        const double seconds =
            stopwatch.mean([&] { return timeOnce(search, map, query, progress); }, progress);
        best = std::min(best, seconds);
        spent += seconds;
    }
    return best;
}

} // namespace

std::uint64_t Profile::framesAt(double millisecondsEach) const {
    return static_cast<std::uint64_t>(std::max(1.0, std::ceil(1000 * seconds / millisecondsEach)));
}

Profile profileOf(const Trace& trace, std::optional<double> seconds) {
    Profile profile;
    profile.pushes = trace.opensThrough(trace.steps());
    profile.improvements = trace.improvements();
    profile.reopenings = trace.reopenings().size();
    profile.peakOpen = trace.peakOpenCount();
    profile.seconds = seconds.value_or(0);
    return profile;
}

SearchResult solveQuery(Search& search, const PreparedMap& map, Query query,
                        const Progress& progress) {
    search.start(map, query.start, query.goal);
    while (search.resume(kStepsBetweenChecks) == Status::Running && !progress.isCanceled()) {
    }
    return search.result();
}

Profile profileQuery(Search& search, const PreparedMap& map, Query query,
                     std::optional<double> shortest, Progress& progress) {
    const GridData& grid = *map.data()->grid;
    Profile profile;
    // The events are counted and dropped step by step, so that a long search needs no recording.
    const bool isTwoSided = map.options().algorithm == Algorithm::Bidirectional;
    const Prepared& data = *map.data();
    const std::size_t nodeCount = data.hasHeadings() ? data.space->nodeCount() : grid.size();
    std::vector<CellState> states(nodeCount * (isTwoSided ? 2 : 1));
    const auto stateOf = [&](NodeId node, bool isBackward) -> CellState& {
        return states[indexOf(node) + (isBackward ? nodeCount : 0)];
    };
    const auto nodeOfEvent = [&](PackedCell cell, const BlockArray<std::uint8_t>& layers,
                                 std::size_t event) {
        return data.space->nodeAt(unpack(cell), layers.empty() ? 0 : layers[event]);
    };
    const auto costThrough = [&](NodeId node, bool isBackward) {
        const SearchState& half = isBackward ? *search.state().backward : search.state();
        const PackedCell key = data.isPlain ? pack(data.space->cellOf(node)) : keyOf(node);
        return data.scale.toCost(half.nodes.view().at(key).g() + half.estimateAt(key));
    };
    const auto lastWasBackward = [&] { return isTwoSided && search.steps() % 2 == 0; };
    EventLog log;
    std::uint64_t openCount = 0;
    const auto countOpens = [&] {
        for (std::size_t i = 0; i < log.opens.size(); ++i, ++profile.pushes) {
            const CellState was =
                std::exchange(stateOf(nodeOfEvent(log.opens[i].cell, log.openLayers, i),
                                      lastWasBackward() && profile.pushes > 0),
                              CellState::Open);
            ++(was == CellState::Open ? profile.improvements : openCount);
            profile.reopenings += was == CellState::Closed ? 1 : 0;
        }
        profile.peakOpen = std::max(profile.peakOpen, openCount);
        log.clear();
    };

    search.start(map, query.start, query.goal, &log);
    for (countOpens(); search.status() == Status::Running && !progress.isCanceled(); countOpens()) {
        const std::uint64_t expanded = search.expanded();
        search.step();
        if (log.takes.empty()) break;
        const NodeId node = nodeOfEvent(log.takes[0].cell, log.takeLayers, 0);
        stateOf(node, lastWasBackward()) = CellState::Closed;
        --openCount;
        if (search.expanded() > expanded)
            ++profile.expansions[static_cast<std::size_t>(
                classifyWork(costThrough(node, lastWasBackward()), shortest))];
    }
    for (std::size_t index = 0; index < nodeCount && !progress.isCanceled(); ++index) {
        const NodeId node = nodeNumbered(index);
        if (states[index] != CellState::Open || data.space->cellOf(node) == query.goal) continue;
        if (const double f = costThrough(node, false);
            !profile.bestOpenCell || f < profile.bestOpenF) {
            profile.bestOpenCell = data.space->cellOf(node);
            profile.bestOpenF = f;
        }
    }
    profile.memoryBytes = search.memoryBytes();
    profile.seconds = bestTime(search, map, query, progress);
    return profile;
}

} // namespace pathscope::detail
