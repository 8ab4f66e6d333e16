#include "pathscope/trace/detail/recorded_search.hpp"

#include "pathscope/base/detail/text.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace pathscope::detail {

std::string_view shortSource(std::string_view source) {
    constexpr std::size_t kMostBytes = 100;
    if (source.size() > kMostBytes) source.remove_prefix(source.size() - kMostBytes);
    source.remove_prefix(source.find_last_of("/\\") + 1);
    // The cut may have fallen inside a character of UTF-8.
    while (!source.empty() && (static_cast<unsigned char>(source.front()) & 0xC0U) == 0x80U)
        source.remove_prefix(1);
    return source;
}

void RecordedSearch::end(Path cells, std::string_view word) {
    using enum Ending;
    constexpr std::array<std::pair<std::string_view, Ending>, 13> kStatuses = {
        {{"no-path", NoPath},
         {"start-blocked", StartBlocked},
         {"goal-blocked", GoalBlocked},
         {"budget-spent", GaveUp},
         {"partial", GaveUp},
         {"timeout", GaveUp},
         {"time-out", GaveUp},
         {"timed-out", GaveUp},
         {"gave-up", GaveUp},
         {"canceled", GaveUp},
         {"cancelled", GaveUp},
         {"bad-estimate", GaveUp},
         {"out-of-memory", GaveUp}}};
    path = std::move(cells);
    status = word;
    std::string plain = lowercase(word);
    std::ranges::replace_if(plain, [](char c) { return c == '_' || c == ' '; }, '-');
    ending = path.empty() ? NoPath : Found;
    for (const auto& [known, meaning] : kStatuses)
        if (known == plain) ending = meaning;
}

DeclaredRules RecordedSearch::stated() const {
    const MovementRules& rules = options.movement;
    const MovementRules usual;
    return {declared.moves || rules.moves != usual.moves,
            declared.cornerCutting || rules.cornerCutting != usual.cornerCutting,
            declared.costs || rules.straight != usual.straight || rules.diagonal != usual.diagonal,
            declared.terrainRule || rules.terrainRule != usual.terrainRule,
            declared.hex || rules.hex != usual.hex,
            declared.turnCost || rules.turnCost > 0};
}

Cell RecordedSearch::onGrid(Cell user) const {
    return grid->data().nearestTo(coordinates().toGrid(user));
}

RecordedSearch recordingOf(const Trace& trace, const Grid& grid, const SearchOptions& options,
                           const SearchResult& result) {
    RecordedSearch search;
    search.grid = std::make_shared<Grid>(grid);
    search.options = options;
    const Coordinates coordinates = search.coordinates();
    search.start = coordinates.toUser(trace.header().ties.start);
    search.goal = coordinates.toUser(trace.header().ties.goal);
    const bool addsUp =
        options.algorithm != Algorithm::Greedy && options.algorithm != Algorithm::BreadthFirst;
    OpenId id = 0;
    for (Step step = 0; step <= trace.steps(); ++step) {
        if (step > 0)
            search.add({RecordedEvent::Kind::Expand,
                        coordinates.toUser(trace.takenAt(step)),
                        {},
                        0,
                        0,
                        {},
                        trace.headingTakenAt(step)});
        for (; id < trace.opensThrough(step); ++id) {
            const Visit visit = trace.visit(id);
            search.add(
                {RecordedEvent::Kind::Open, coordinates.toUser(visit.cell),
                 visit.parent ? std::optional(coordinates.toUser(*visit.parent)) : std::nullopt,
                 visit.g, visit.h, addsUp ? std::nullopt : std::optional(visit.f),
                 trace.headingOf(id)});
        }
    }
    Path path = result.found() ? result.path : Path{};
    for (Cell& cell : path) cell = coordinates.toUser(cell);
    search.end(std::move(path), statusName(result.status));
    return search;
}

bool replay(const RecordedSearch& search, Trace& trace) {
    const Grid& grid = *search.grid;
    const auto& events = search.events;
    const bool isTwoSided = search.options.algorithm == Algorithm::Bidirectional &&
                            events.size() > 1 && events[1].kind == RecordedEvent::Kind::Open &&
                            events[1].cell == search.goal;
    if (!trace.reset({grid.width(), grid.height(),
                      tieBreakerFor(search.options, grid.data(), search.onGrid(search.start),
                                    search.onGrid(search.goal)),
                      1, isTwoSided, search.hasHeadings}))
        return false;
    // The trace sorts and colors by these numbers, which it cannot do with an infinity or NaN.
    const auto finite = [](double value) {
        return std::isfinite(value) ? value : double{std::numeric_limits<float>::max()};
    };
    for (const RecordedEvent& event : events) {
        const PackedCell cell = pack(search.onGrid(event.cell));
        const bool isTake = event.kind == RecordedEvent::Kind::Expand;
        if (isTake)
            trace.log().take(cell);
        else if (grid.contains(search.coordinates().toGrid(event.cell)))
            trace.log().open(cell, finite(event.g), finite(event.h),
                             event.parent ? pack(search.onGrid(*event.parent)) : kNoCell,
                             finite(event.f.value_or(event.g + event.h)));
        else
            continue;
        if (search.hasHeadings)
            (isTake ? trace.log().takeLayers : trace.log().openLayers).push(layerOf(event.heading));
    }
    trace.catchUp();
    return true;
}

} // namespace pathscope::detail
