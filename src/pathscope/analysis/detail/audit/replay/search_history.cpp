#include "pathscope/analysis/detail/audit/replay/search_history.hpp"

#include "pathscope/base/detail/text.hpp"

namespace pathscope::detail {

namespace {

/// The number of decimals that these values were all printed with, or `kMany`.
class DecimalCounter {
public:
    static constexpr std::uint32_t kMany = 6;

    void add(double value) {
        while (decimals_ < kMany && !isWhole(value * powerOfTen(decimals_))) ++decimals_;
    }
    std::uint32_t decimals() const { return decimals_; }
    /// One decimal is taken for exact, as costs of 1 and 1.4 are.
    double slack() const {
        return decimals_ >= 2 && decimals_ < kMany ? 1.05 / powerOfTen(decimals_) : 0;
    }

private:
    static bool isWhole(double value) {
        return std::abs(value) > 1e12 ||
               std::abs(value - static_cast<double>(static_cast<std::int64_t>(
                                    value + (value < 0 ? -0.5 : 0.5)))) < 1e-7;
    }

    std::uint32_t decimals_ = 0;
};

Precision precisionOf(const RecordedSearch& search) {
    DecimalCounter g;
    DecimalCounter h;
    for (const RecordedEvent& event : search.events) {
        g.add(event.g);
        h.add(event.h);
    }
    // A program prints all its numbers one way, so the finest tells how.
    const double slack = g.decimals() > h.decimals() ? g.slack() : h.slack();
    // A step that small could not be printed that coarsely.
    const double leastStep = search.grid->graph() != nullptr
                                 ? 1
                                 : search.options.movement.straight *
                                       std::min(1.0, search.grid->data().summary().cheapest);
    return {slack < leastStep / 20 ? slack : 0, g.decimals() == 0};
}

} // namespace

CellId SearchHistory::findOffMap(Cell cell) const {
    const auto found = offMap_.find({cell.x, cell.y});
    return found == offMap_.end() ? kNoId : found->second;
}

CellId SearchHistory::idOf(Cell cell) {
    if (const CellId known = find(cell); known != kNoId) return known;
    const auto id = static_cast<CellId>(cells.size());
    cells.emplace_back();
    if (const Cell onGrid = coordinates_.toGrid(cell); grid_->contains(onGrid))
        ids_[grid_->indexOf(onGrid)] = base_ + id;
    else
        offMap_[{cell.x, cell.y}] = id;
    return id;
}

const Entry* SearchHistory::finalEntry(Cell cell) const {
    const CellId id = find(cell);
    return id == kNoId || cells[id].latest == kNoId ? nullptr
                                                    : &entries[entries[cells[id].latest].bestEntry];
}

void SearchHistory::findDirection(const RecordedSearch& search) {
    const auto& events = search.events;
    const auto opensRoot = [&](std::size_t index, Cell cell) {
        return index < events.size() && events[index].kind == RecordedEvent::Kind::Open &&
               events[index].cell == cell && events[index].parent.value_or(cell) == cell;
    };
    const bool hasTwoEnds = search.start != search.goal;
    isTwoSided = hasTwoEnds && ((opensRoot(0, search.start) && opensRoot(1, search.goal)) ||
                                (opensRoot(0, search.goal) && opensRoot(1, search.start)));
    const bool beginsAtGoal = !events.empty() && (events[0].kind == RecordedEvent::Kind::Open
                                                      ? events[0].parent.value_or(events[0].cell)
                                                      : events[0].cell) == search.goal;
    isBackward = hasTwoEnds && !isTwoSided && beginsAtGoal;
    source = isBackward ? search.goal : search.start;
    target = isBackward ? search.start : search.goal;
}

void SearchHistory::open(const RecordedEvent& event, Algorithm algorithm, UpdateRule rule) {
    const auto id = static_cast<EntryId>(entries.size());
    const CellId cellId = idOf(event.cell);
    CellRecord& record = cells[cellId];
    const double f = event.f.value_or(algorithm == Algorithm::Greedy ? event.h : event.g + event.h);
    const double h = event.f && precision.isAbove(f, event.g + event.h) ? f - event.g : event.h;
    Entry entry{event.cell, event.parent == event.cell ? std::nullopt : event.parent,
                event.g,    h,
                event.h,    f,
                cellId,     record.latest,
                id,         lastStep()};
    entry.hasH = id > 0 || event.h != 0;
    if (record.latest != kNoId) {
        const EntryId bestId = entries[record.latest].bestEntry;
        Entry& best = entries[bestId];
        const bool isBetter = event.g < best.g;
        const bool isWorse = precision.isAbove(event.g, best.g);
        worseOpens += isWorse ? 1 : 0;
        equalOpens += isWorse || isBetter ? 0 : 1;
        (record.expansions == 0 ? improvements : reopenings) += isBetter ? 1 : 0;
        entry.isImprovement = isBetter && record.expansions == 0;
        // A G that is better by a rounding error prints as the same number.
        record.cameBack = record.cameBack ||
                          (record.expansions > 0 && (isWorse || (!isBetter && precision.gIsWhole)));
        if (isBetter || rule == UpdateRule::KeepsLatest)
            best.retiredAt = std::min(best.retiredAt, lastStep());
        else
            entry.bestEntry = bestId;
    }
    // A search may skip an entry of a closed cell, as it does one that is not the best.
    if (entry.bestEntry != id || record.expansions > 0) entry.retiredAt = lastStep();
    record.latest = id;
    ++record.entries;
    entries.push_back(entry);
    if (!expansions.empty()) expansions.back().endEntry = id + 1;
}

void SearchHistory::expand(Cell cell) {
    const CellId cellId = idOf(cell);
    CellRecord& record = cells[cellId];
    const EntryId best = record.latest == kNoId ? kNoId : entries[record.latest].bestEntry;
    const auto first = static_cast<EntryId>(entries.size());
    expansions.push_back({cell, cellId, best, first, first, record.expansions,
                          best != record.expandedWith, record.expansions >= record.entries,
                          record.cameBack});
    ++record.expansions;
    record.expandedWith = best;
    if (best != kNoId) entries[best].retiredAt = std::min(entries[best].retiredAt, lastStep());
}

bool SearchHistory::read(const RecordedSearch& search, UpdateRule rule) {
    grid_ = &search.grid->data();
    coordinates_ = search.coordinates();
    base_ += static_cast<std::uint32_t>(cells.size());
    cells.clear();
    if (ids_.size() != grid_->size() || base_ > 1U << 31U) {
        base_ = 1;
        if (!ids_.assign(grid_->size())) return false;
    }
    entries.clear();
    expansions.clear();
    offMap_.clear();
    improvements = reopenings = worseOpens = equalOpens = 0;
    precision = precisionOf(search);
    updateRule = rule;
    findDirection(search);

    const std::span events(search.events);
    const bool logsSource =
        !events.empty() && events[0].kind == RecordedEvent::Kind::Open && events[0].cell == source;
    if (!logsSource) open({RecordedEvent::Kind::Open, source}, search.options.algorithm, rule);
    for (const RecordedEvent& event : events) {
        if (event.kind == RecordedEvent::Kind::Open)
            open(event, search.options.algorithm, rule);
        else
            expand(event.cell);
    }
    baseG = entries.front().g;
    return true;
}

} // namespace pathscope::detail
