#include "pathscope/analysis/detail/audit/model/trace_memory.hpp"

#include <algorithm>
#include <utility>

namespace pathscope::detail {

namespace {

/// There is room for a cell on each side of the map, so that the slots hold however its cells are
/// counted.
std::size_t slotCount(const Grid& grid) { return cellCount(grid.width() + 2, grid.height() + 2); }

std::size_t slotOf(const Grid& grid, Cell cell) {
    const auto folded = [](int value, int size) { return (value % size + size) % size; };
    return cellCount(grid.width() + 2, folded(cell.y, grid.height() + 2)) +
           static_cast<std::size_t>(folded(cell.x, grid.width() + 2));
}

} // namespace

void TraceMemory::noteReached(const RecordedSearch& search, std::uint64_t number) {
    const Grid& grid = *search.grid;
    if (std::exchange(run_, search.run) != search.run) runStart_ = number;
    if (search.events.empty() ||
        (firstReachedBy_.size() != slotCount(grid) && !firstReachedBy_.assign(slotCount(grid))))
        return;
    for (const RecordedEvent& event : search.events)
        if (std::uint32_t& first = firstReachedBy_[slotOf(grid, event.cell)]; first <= runStart_)
            first = static_cast<std::uint32_t>(number + 1);
}

void TraceMemory::learnRules(const RecordedSearch& search, bool takesMapSteps,
                             SearchHistory& history) {
    if (!wantsMore() || !history.read(search)) return;
    // A search without events counts too, so that a trace of them is not held back for long.
    eventsRead_ += search.events.size() + 200;
    evidence_.add(search, history, *search.grid,
                  takesMapSteps ? RuleEvidence::Trust::NotOddSource
                                : RuleEvidence::Trust::PathAlone);
    habits_.add(search);
    known_.clear();
    sawImprovement_ = sawImprovement_ || history.improvements > 0;
    addEstimateSamples(estimates_, search, history,
                       std::min<std::size_t>(estimates_.size() + 24, 200));
    constexpr std::uint64_t kSearchesForTies = 20;
    if (searchesRead_++ < kSearchesForTies) tieRules_ &= tieRulesThatFit(search, history);
}

void TraceMemory::forgetRules() {
    TraceMemory fresh;
    fresh.firstReachedBy_ = std::move(firstReachedBy_);
    fresh.run_ = run_;
    fresh.runStart_ = runStart_;
    *this = std::move(fresh);
}

const std::vector<RuleFit>& TraceMemory::fitsFor(const RecordedSearch& search, bool isBackward) {
    const MovementRules& given = search.options.movement;
    const DeclaredRules declared =
        !search.world().hasGrid() ? DeclaredRules::all() : search.stated();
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
    if (firstReachedBy_.size() != slotCount(*search.grid)) return false;
    const std::uint32_t first = firstReachedBy_[slotOf(*search.grid, cell)];
    return first > (search.run == run_ ? runStart_ : 0) && first <= number;
}

} // namespace pathscope::detail
