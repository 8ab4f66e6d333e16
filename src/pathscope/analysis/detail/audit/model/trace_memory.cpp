#include "pathscope/analysis/detail/audit/model/trace_memory.hpp"

#include <algorithm>

namespace pathscope::detail {

std::uint64_t TraceMemory::learn(const RecordedSearch& search, SearchHistory& history) {
    const std::uint64_t number = count_++;
    const GridData& grid = search.grid->data();
    const Coordinates coordinates = search.coordinates();
    if (firstReachedBy_.size() == grid.size() || firstReachedBy_.assign(grid.size()))
        for (const RecordedEvent& event : search.events)
            if (const Cell cell = coordinates.toGrid(event.cell);
                grid.contains(cell) && firstReachedBy_[grid.indexOf(cell)] == 0)
                firstReachedBy_[grid.indexOf(cell)] = static_cast<std::uint32_t>(count_);
    if (!wantsMore() || !history.read(search)) return number;

    // A search without events counts too, so that a trace of them is not held back for long.
    eventsRead_ += search.events.size() + 200;
    evidence_.add(search, history, *search.grid);
    known_.clear();
    sawImprovement_ = sawImprovement_ || history.improvements > 0;
    addEstimateSamples(estimates_, search, history,
                       std::min<std::size_t>(estimates_.size() + 24, 200));
    constexpr std::uint64_t kSearchesForTies = 20;
    if (number < kSearchesForTies) tieRules_ &= tieRulesThatFit(search, history);
    return number;
}

const std::vector<RuleFit>& TraceMemory::fitsFor(const RecordedSearch& search, bool isBackward) {
    const MovementRules& given = search.options.movement;
    const DeclaredRules declared =
        search.grid->graph() != nullptr ? DeclaredRules::all() : search.stated();
    for (const KnownFits& known : known_)
        if (known.given == given && known.declared == declared && known.isBackward == isBackward)
            return known.fits;
    constexpr std::size_t kMostKept = 16;
    if (known_.size() == kMostKept) known_.pop_front();
    known_.push_back(
        {given, declared, isBackward, fitRules(evidence_, given, declared, isBackward)});
    return known_.back().fits;
}

bool TraceMemory::wasReachedBefore(const RecordedSearch& search, std::uint64_t number,
                                   Cell cell) const {
    const GridData& grid = search.grid->data();
    const Cell onGrid = search.coordinates().toGrid(cell);
    if (firstReachedBy_.size() != grid.size() || !grid.contains(onGrid)) return false;
    const std::uint32_t first = firstReachedBy_[grid.indexOf(onGrid)];
    return first != 0 && first <= number;
}

} // namespace pathscope::detail
