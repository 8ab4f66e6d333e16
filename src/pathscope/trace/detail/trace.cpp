#include "pathscope/trace/detail/trace.hpp"

#include "pathscope/search/detail/prepared.hpp"

#include <algorithm>

namespace pathscope::detail {

namespace {

/// The first index below `count` that fails a test which the earlier ones all pass.
template <class Test> std::size_t firstFailing(std::size_t count, const Test& passes) {
    std::size_t low = 0;
    while (count > 0) {
        const std::size_t half = count / 2;
        const bool passed = passes(low + half);
        low += passed ? half + 1 : 0;
        count = passed ? count - half - 1 : half;
    }
    return low;
}

std::size_t countThrough(const std::vector<Step>& steps, Step last) {
    return static_cast<std::size_t>(std::ranges::upper_bound(steps, last) - steps.begin());
}

} // namespace

bool Trace::reset(const TraceHeader& header) {
    header_ = header;
    ++generation_;
    base_ += static_cast<std::uint32_t>(links_.size());
    log_.clear();
    links_.clear();
    openCounts_.clear();
    steps_ = 0;
    reopenings_.clear();
    idleSteps_.clear();
    backward_.clear();
    openCount_ = 0;
    peakOpenCount_ = 0;
    improvements_ = 0;

    const std::size_t cells = cellCount(header.width, header.height);
    if (cells == latest_.size() && base_ < 1U << 31U) return true;
    base_ = 1;
    return latest_.assign(cells);
}

inline void Trace::linkOpens(OpenId end, Step step) {
    const auto width = static_cast<std::size_t>(header_.width);
    for (auto id = static_cast<OpenId>(links_.size()); id < end; ++id) {
        std::uint32_t& latest = latest_[indexIn(log_.opens[id].cell, width)];
        OpenId previous = idOf(std::exchange(latest, id + base_));
        links_.push({previous, kNever});
        if (header_.isTwoSided || header_.hasHeadings) [[unlikely]] {
            backward_.push_back(step == 0 ? id > 0 : isBackwardStep(step));
            previous = replacedBy(id);
        }
        if (previous == kNoOpen) {
            ++openCount_;
        } else if (links_[previous].retiredAt == kNever) {
            links_[previous].retiredAt = step;
            ++improvements_;
        } else {
            reopenings_.push_back(step);
            ++openCount_;
        }
    }
    peakOpenCount_ = std::max<std::size_t>(peakOpenCount_, openCount_);
}

void Trace::catchUp() {
    const auto takes = static_cast<Step>(log_.takes.size());
    const auto endOf = [&](Step step) {
        return step < takes ? log_.takes[step].firstOpen : static_cast<OpenId>(log_.opens.size());
    };
    linkOpens(endOf(steps()), steps());
    if (steps_ == 0) {
        openCounts_.clear();
        openCounts_.push(openCount_);
    }
    for (Step step = steps() + 1; step <= takes; ++step) {
        const OpenId taken = inLane(idOf(latest_[indexIn(log_.takes[step - 1].cell,
                                                         static_cast<std::size_t>(header_.width))]),
                                    laneOfStep(step));
        if (taken != kNoOpen && links_[taken].retiredAt == kNever) {
            links_[taken].retiredAt = step;
            --openCount_;
        } else {
            idleSteps_.push_back(step);
        }
        linkOpens(endOf(step), step);
        if (step % kCountEvery == 0) openCounts_.push(openCount_);
    }
    steps_ = takes;
}

std::size_t Trace::openCount(Step step) const {
    if (openCounts_.empty()) return 0;
    step = std::min(step, steps_);
    const Step counted = step / kCountEvery * kCountEvery;
    std::size_t count = openCounts_[step / kCountEvery];
    for (OpenId id = opensThrough(counted); id < opensThrough(step); ++id)
        count += replacedBy(id) == kNoOpen || wasTaken(replacedBy(id)) ? 1U : 0U;
    return count + countThrough(idleSteps_, step) - countThrough(idleSteps_, counted) -
           (step - counted);
}

std::size_t Trace::closedCount(Step step) const {
    return std::min(step, steps()) - countThrough(reopenings_, step) -
           countThrough(idleSteps_, step);
}

const OpenRemark* Trace::remarkOn(OpenId id) const {
    const auto& remarks = log_.remarks;
    const std::size_t found =
        firstFailing(remarks.size(), [&](std::size_t i) { return remarks[i].open < id; });
    return found < remarks.size() && remarks[found].open == id ? &remarks[found] : nullptr;
}

double Trace::fInUnits(OpenId id) const {
    const OpenRemark* remark = remarkOn(id);
    return remark != nullptr ? remark->f : log_.opens[id].g + log_.opens[id].h;
}

Visit Trace::visit(OpenId id) const {
    const auto step = static_cast<Step>(
        firstFailing(steps(), [&](std::size_t i) { return log_.takes[i].firstOpen <= id; }));
    PackedCell parent = step > 0 ? log_.takes[step - 1].cell : kNoCell;
    if (const OpenRemark* remark = remarkOn(id)) parent = remark->parent;
    return {cellOf(id),
            gOf(id),
            hOf(id),
            fOf(id),
            parent == kNoCell ? std::nullopt : std::optional(unpack(parent)),
            step};
}

std::vector<OpenId> Trace::entriesAt(Cell cell, OpenId limit) const {
    std::vector<OpenId> entries;
    std::uint32_t lanes = 0;
    for (OpenId id = latestOpen(cell, limit); id != kNoOpen; id = previousOpen(id))
        if (const std::uint32_t bit = 1U << laneOf(id);
            (std::exchange(lanes, lanes | bit) & bit) == 0)
            entries.push_back(id);
    std::ranges::sort(entries, {}, [this](OpenId id) { return laneOf(id); });
    return entries;
}

OpenId Trace::cheapestHeading(Cell cell, OpenId limit) const {
    // Of two with the same G, the one that left the open list first says that the cell is closed.
    const auto rank = [this](OpenId id) {
        return std::pair<double, Step>(log_.opens[id].g, retiredAt(id));
    };
    OpenId best = latestOpen(cell, limit);
    for (OpenId id = best; id != kNoOpen; id = previousOpen(id))
        if (isBackward(id) == isBackward(best) && rank(id) < rank(best)) best = id;
    return best;
}

CellInfo Trace::inspect(Cell cell, Step step, OpenId limit) const {
    if (latest_.size() == 0 || !CellRect{{0, 0}, {header_.width, header_.height}}.contains(cell))
        return {};
    return infoOf(shownOpen(cell, std::min(limit, opensThrough(step))), step);
}

CellInfo Trace::infoOf(OpenId id, Step step) const {
    if (id == kNoOpen) return {};
    const Visit last = visit(id);
    return {retiredAt(id) <= std::min(step, steps()) && wasTaken(id) ? CellState::Closed
                                                                     : CellState::Open,
            last.g, last.h, last.f, last.parent};
}

Path Trace::pathTo(Cell cell, Step step, std::size_t limit) const {
    if (inspect(cell, step).state == CellState::Unseen) return {};
    return chainOf(shownOpen(cell, opensThrough(step)), step, limit);
}

Path Trace::chainOf(OpenId id, Step step, std::size_t limit) const {
    // A faulty search may have left a loop of parents.
    limit = std::min<std::size_t>(limit, opensThrough(step));
    Path path;
    while (id != kNoOpen && path.size() < limit) {
        path.push_back(cellOf(id));
        const Visit last = visit(id);
        // The parent has the heading with which it was being expanded.
        const unsigned lane =
            header_.hasHeadings && last.step > 0 ? laneOfStep(last.step) : laneOf(id);
        id = last.parent ? inLane(latestOpen(*last.parent, opensThrough(step)), lane) : kNoOpen;
    }
    std::ranges::reverse(path);
    return path;
}

std::size_t Trace::eventBytes() const {
    return log_.takes.bytesUsed() + log_.opens.bytesUsed() + log_.remarks.bytesUsed() +
           log_.takeLayers.bytesUsed() + log_.openLayers.bytesUsed() + links_.bytesUsed() +
           openCounts_.bytesUsed() + reopenings_.size() * sizeof(Step);
}

TraceHeader traceHeader(const PreparedMap& map, Cell start, Cell goal) {
    const Prepared& data = *map.data();
    return {data.grid->width(),
            data.grid->height(),
            tieBreakerFor(data.options, *data.grid, start, goal),
            data.scale.unitsPerCost(),
            data.options.algorithm == Algorithm::Bidirectional,
            data.hasHeadings()};
}

} // namespace pathscope::detail
