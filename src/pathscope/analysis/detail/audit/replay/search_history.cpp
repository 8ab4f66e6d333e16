#include "pathscope/analysis/detail/audit/replay/search_history.hpp"

#include "pathscope/base/detail/text.hpp"
#include <cmath>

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
        return !std::isfinite(value) || std::abs(value) > 1e12 ||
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
    const double leastStep = !search.world().hasGrid()
                                 ? 1
                                 : search.options.movement.straight *
                                       std::min(1.0, search.grid->data().summary().cheapest);
    return {slack < leastStep / 20 ? slack : 0, g.decimals() == 0, h.decimals() == 0};
}

} // namespace

CellId SearchHistory::findOffMap(Cell cell) const {
    const auto found = offMap_.find({cell.x, cell.y});
    return found == offMap_.end() ? kNoId : found->second;
}

void SearchHistory::setIdOfPlace(Cell cell, CellId id) {
    if (const Cell onGrid = coordinates_.toGrid(cell); grid_->contains(onGrid))
        ids_[grid_->indexOf(onGrid)] = base_ + id;
    else
        offMap_[{cell.x, cell.y}] = id;
}

CellId SearchHistory::idOf(Cell cell, std::uint32_t state) {
    const CellId atPlace = find(cell);
    const auto fresh = static_cast<CellId>(cells.size());
    CellId id = atPlace == kNoId ? fresh : atPlace;
    if (state != 0) id = stateIds_.try_emplace({cell.x, cell.y, state}, fresh).first->second;
    if (id == fresh) cells.emplace_back();
    if (atPlace == kNoId) setIdOfPlace(cell, id);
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
    const bool beginsAtGoal =
        !events.empty() && events[0].cell != search.start &&
        (events[0].kind == RecordedEvent::Kind::Open ? events[0].parent.value_or(events[0].cell)
                                                     : events[0].cell) == search.goal;
    isBackward = hasTwoEnds && !isTwoSided && beginsAtGoal;
    source = isBackward ? search.goal : search.start;
    target = isBackward ? search.start : search.goal;
}

void SearchHistory::rankAmongEarlier(Entry& entry, CellRecord& record) {
    const EntryId bestId = entries[record.latest].bestEntry;
    Entry& best = entries[bestId];
    const bool isBetter = entry.g < best.g;
    const bool isWorse = precision.isAbove(entry.g, best.g);
    worseOpens += isWorse ? 1 : 0;
    equalOpens += isWorse || isBetter ? 0 : 1;
    (record.expansions == 0 ? improvements : reopenings) += isBetter ? 1 : 0;
    entry.isImprovement = isBetter && record.expansions == 0;
    // A G that is better by a rounding error prints as the same number.
    record.cameBack = record.cameBack ||
                      (record.expansions > 0 && (isWorse || (!isBetter && precision.gIsWhole)));
    // An open cell that is logged again with the same G takes the new H.
    const bool changesF = !isWorse && record.expansions == 0 && !precision.isEqual(entry.f, best.f);
    if (isBetter || changesF || updateRule == UpdateRule::KeepsLatest)
        best.retiredAt = std::min(best.retiredAt, lastStep());
    else
        entry.bestEntry = bestId;
}

void SearchHistory::open(const RecordedEvent& event, Algorithm algorithm) {
    const auto id = static_cast<EntryId>(entries.size());
    const bool hasH = std::isfinite(event.h);
    if (!hasH && !badH && id > 0) badH = {lastStep(), event.cell, event.h};
    const double givenH = hasH ? event.h : 0;
    const double sum = algorithm == Algorithm::Greedy ? givenH : event.g + givenH;
    const double f = event.f && std::isfinite(*event.f) ? *event.f : sum;
    const double h = precision.isAbove(f, event.g + givenH) ? f - event.g : givenH;
    // The source may keep the parent that an earlier search gave it.
    const bool isRoot =
        id == 0 || !event.parent || (event.parent == event.cell && event.state == 0);
    const Entry* parent = isRoot ? nullptr : finalEntry(*event.parent);
    const EntryId parentEntry =
        parent != nullptr ? static_cast<EntryId>(parent - entries.data()) : kNoId;
    const CellId cellId = idOf(event.cell, event.state);
    CellRecord& record = cells[cellId];
    Entry entry{event.cell, isRoot ? std::nullopt : event.parent,
                event.g,    h,
                givenH,     f,
                cellId,     record.latest,
                id,         lastStep()};
    entry.parentEntry = parentEntry;
    entry.hasH = id > 0 && hasH;
    waitsOrRestarts = waitsOrRestarts ||
                      (isRoot && id > (isTwoSided ? 1U : 0U) && (event.parent || event.g == 0));
    if (record.latest != kNoId) rankAmongEarlier(entry, record);
    if (const Entry* shown = event.state != 0 ? finalEntry(event.cell) : nullptr;
        shown != nullptr && !wasExpanded(event.cell) && f < shown->f)
        setIdOfPlace(event.cell, cellId);
    // A search may skip an entry of a closed cell, as it does one that is not the best.
    if (entry.bestEntry != id || record.expansions > 0) entry.retiredAt = lastStep();
    record.latest = id;
    ++record.entries;
    entries.push_back(entry);
    if (!expansions.empty()) expansions.back().endEntry = id + 1;
}

void SearchHistory::expand(const RecordedEvent& event) {
    const CellId cellId = idOf(event.cell, event.state);
    if (event.state != 0) setIdOfPlace(event.cell, cellId);
    CellRecord& record = cells[cellId];
    const EntryId best = record.latest == kNoId ? kNoId : entries[record.latest].bestEntry;
    const auto first = static_cast<EntryId>(entries.size());
    expansions.push_back({event.cell, cellId, best, first, first, record.expansions,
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
    stateIds_.clear();
    badG = badH = std::nullopt;
    waitsOrRestarts = false;
    improvements = reopenings = worseOpens = equalOpens = 0;
    precision = precisionOf(search);
    updateRule = rule;
    findDirection(search);

    const std::span events(search.events);
    const bool logsSource =
        !events.empty() && events[0].kind == RecordedEvent::Kind::Open && events[0].cell == source;
    RecordedEvent root = logsSource ? events[0] : RecordedEvent{RecordedEvent::Kind::Open, source};
    if (!std::isfinite(root.g)) root.g = 0;
    if (!events.empty() && root.state == 0)
        root.state = events[std::min<std::size_t>(logsSource ? 1 : 0, events.size() - 1)].state;
    open(root, search.options.algorithm);
    std::map<std::pair<int, int>, BadNumber> withoutG;
    for (const RecordedEvent& event : events.subspan(logsSource ? 1 : 0)) {
        const std::pair place(event.cell.x, event.cell.y);
        if (event.kind == RecordedEvent::Kind::Expand) {
            expand(event);
            if (!badG && expansions.back().entry == kNoId && withoutG.contains(place))
                badG = withoutG.at(place);
        } else if (std::isfinite(event.g)) {
            open(event, search.options.algorithm);
        } else {
            withoutG.try_emplace(place, BadNumber{lastStep(), event.cell, event.g});
            if (!badG && std::isnan(event.g)) badG = withoutG.at(place);
        }
    }
    baseG = entries.front().g;
    return true;
}

} // namespace pathscope::detail
