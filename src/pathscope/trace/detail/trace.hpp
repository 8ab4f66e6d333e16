#pragma once

#include "pathscope/base/detail/zeroed_array.hpp"
#include "pathscope/search/detail/events.hpp"
#include "pathscope/search/detail/open_lists/open_entry.hpp"
#include "pathscope/search/detail/spaces/space.hpp"
#include "pathscope/search/search.hpp"

namespace pathscope::detail {

/// A number of steps taken. Step 0 has only the start open; step n is the n-th cell taken.
using Step = std::uint32_t;
inline constexpr Step kNever = 0xFFFFFFFFU;

/// The position of an open event in its trace.
using OpenId = std::uint32_t;
inline constexpr OpenId kNoOpen = 0xFFFFFFFFU;

struct TraceHeader {
    int width = 1;
    int height = 1;
    /// The tie rule, which also holds the start and the goal.
    TieBreaker ties;
    /// The events' units in one unit of cost.
    double unitsPerCost = 1;
    /// The even steps, and the second open event, belong to a search from the goal.
    bool isTwoSided = false;
    /// A cell has an entry for each heading, and the log has the layer of every event.
    bool hasHeadings = false;
};

/// An open event, decoded.
struct Visit {
    Cell cell;
    double g = 0;
    double h = 0;
    double f = 0;
    std::optional<Cell> parent;
    Step step = 0;
};

/// A recording of one search that answers for any step of it. Each open event is linked to the
/// cell's one before and knows when it left the open list, so seeking replays nothing.
class Trace {
public:
    /// Returns false if the memory is not there.
    bool reset(const TraceHeader& header);
    /// Makes the generations that follow larger than this.
    void skipGenerations(std::uint64_t past) { generation_ = std::max(generation_, past); }
    /// Whoever appends here calls catchUp() after each whole number of steps.
    EventLog& log() { return log_; }
    const EventLog& log() const { return log_; }
    void catchUp();

    const TraceHeader& header() const { return header_; }
    /// A number that changes with every reset.
    std::uint64_t generation() const { return generation_; }
    Step steps() const { return steps_; }
    /// `step` is from 1 to steps().
    Cell takenAt(Step step) const { return unpack(log_.takes[step - 1].cell); }
    /// The open events up to and including this step are those below this id.
    OpenId opensThrough(Step step) const {
        return step < steps() ? log_.takes[step].firstOpen : static_cast<OpenId>(links_.size());
    }
    std::size_t openCount(Step step) const;
    std::size_t closedCount(Step step) const;

    /// The cell's last open event below `limit`, or kNoOpen. The cell is inside the map.
    OpenId latestOpen(Cell cell, OpenId limit) const {
        OpenId id = idOf(latest_[indexIn(pack(cell), static_cast<std::size_t>(header_.width))]);
        while (id != kNoOpen && id >= limit) id = links_[id].previous;
        return id;
    }
    OpenId previousOpen(OpenId id) const { return links_[id].previous; }
    /// The open event that speaks for a cell: its last one or, of its headings, the one of least G.
    OpenId shownOpen(Cell cell, OpenId limit) const {
        return header_.hasHeadings ? cheapestHeading(cell, limit) : latestOpen(cell, limit);
    }
    /// The cell's last open event below `limit` for each heading, and each half of the search.
    std::vector<OpenId> entriesAt(Cell cell, OpenId limit) const;
    /// The last one for this heading, in the forward half.
    OpenId entryAt(Cell cell, Heading heading, OpenId limit) const {
        return inLane(latestOpen(cell, limit), layerOf(heading));
    }
    /// These return nothing unless the header says that there are headings.
    Heading headingOf(OpenId id) const { return headingOfLayer(laneOf(id) % kBackwardLane); }
    Heading headingTakenAt(Step step) const {
        return headingOfLayer(laneOfStep(step) % kBackwardLane);
    }
    /// The entry that this one replaces: the cell's one before, with the same heading and in the
    /// same half of the search.
    OpenId replacedBy(OpenId id) const { return inLane(previousOpen(id), laneOf(id)); }
    bool isBackward(OpenId id) const { return header_.isTwoSided && backward_[id]; }
    bool isBackwardStep(Step step) const { return header_.isTwoSided && step % 2 == 0; }
    bool tookGoal(Step step) const {
        return !header_.isTwoSided && takenAt(step) == header_.ties.goal;
    }
    /// The step that took this entry or replaced it with a better one, or kNever.
    Step retiredAt(OpenId id) const { return links_[id].retiredAt; }
    bool wasTaken(OpenId id) const {
        return retiredAt(id) != kNever && retiredAt(id) > 0 &&
               log_.takes[retiredAt(id) - 1].cell == log_.opens[id].cell;
    }
    Cell cellOf(OpenId id) const { return unpack(log_.opens[id].cell); }
    double gOf(OpenId id) const { return log_.opens[id].g / header_.unitsPerCost; }
    double hOf(OpenId id) const { return log_.opens[id].h / header_.unitsPerCost; }
    double fOf(OpenId id) const { return fInUnits(id) / header_.unitsPerCost; }
    /// F in the search's own units, which are exact, so that ties stay ties.
    double fInUnits(OpenId id) const;
    Visit visit(OpenId id) const;
    /// The entry that this step took, or kNoOpen if the cell was never opened.
    OpenId takenEntry(Step step) const {
        return inLane(latestOpen(takenAt(step), opensThrough(step - 1)), laneOfStep(step));
    }
    /// The numbers by which that step chose its cell.
    CellInfo inspectTaken(Step step) const { return infoOf(takenEntry(step), step - 1); }
    double fTaken(Step step) const {
        const OpenId id = takenEntry(step);
        return id == kNoOpen ? 0 : fOf(id);
    }

    /// One entry as it was after a step. The id may be kNoOpen.
    CellInfo infoOf(OpenId id, Step step) const;
    /// With a `limit`, only the step's open events below that id have happened.
    CellInfo inspect(Cell cell, Step step, OpenId limit = kNoOpen) const;
    /// The chain of parents from the start to `cell`, or its last `limit` cells.
    Path pathTo(Cell cell, Step step, std::size_t limit = SIZE_MAX) const;
    /// The same for one of a cell's entries, which may be kNoOpen.
    Path chainOf(OpenId id, Step step, std::size_t limit) const;

    std::size_t improvements() const { return improvements_; }
    /// The step of each reopening, in order.
    const std::vector<Step>& reopenings() const { return reopenings_; }
    std::size_t peakOpenCount() const { return peakOpenCount_; }
    std::size_t eventBytes() const;
    std::size_t bytes() const { return eventBytes() + latest_.bytes(); }

private:
    static constexpr Step kCountEvery = 16;

    struct Link {
        OpenId previous;
        Step retiredAt;
    };

    /// latest_ holds ids plus a base that rises with every reset, so that it is never cleared.
    OpenId idOf(std::uint32_t stored) const { return stored >= base_ ? stored - base_ : kNoOpen; }

    /// A lane tells a cell's entries apart: it is the layer of the heading, plus kBackwardLane in
    /// the half that starts from the goal.
    static constexpr unsigned kBackwardLane = 16;
    unsigned laneOf(OpenId id) const {
        return (isBackward(id) ? kBackwardLane : 0) +
               (header_.hasHeadings ? log_.openLayers[id] : 0U);
    }
    unsigned laneOfStep(Step step) const {
        return (isBackwardStep(step) ? kBackwardLane : 0) +
               (header_.hasHeadings ? log_.takeLayers[step - 1] : 0U);
    }
    OpenId inLane(OpenId id, unsigned lane) const {
        while (id != kNoOpen && laneOf(id) != lane) id = previousOpen(id);
        return id;
    }
    OpenId cheapestHeading(Cell cell, OpenId limit) const;

    void linkOpens(OpenId end, Step step);
    const OpenRemark* remarkOn(OpenId id) const;

    TraceHeader header_;
    std::uint64_t generation_ = 0;
    EventLog log_;
    BlockArray<Link> links_;
    Step steps_ = 0;
    /// The size of the open list after every kCountEvery steps, from step 0. The steps between are
    /// counted when they are asked for.
    BlockArray<std::uint32_t> openCounts_;
    ZeroedArray<std::uint32_t> latest_;
    std::uint32_t base_ = 1;
    std::uint32_t openCount_ = 0;
    std::size_t peakOpenCount_ = 0;
    std::size_t improvements_ = 0;
    std::vector<Step> reopenings_;
    /// The steps whose cell was not open, which only a faulty search has.
    std::vector<Step> idleSteps_;
    std::vector<bool> backward_;
};

/// The header for a search about to start.
TraceHeader traceHeader(const PreparedMap& map, Cell start, Cell goal);

} // namespace pathscope::detail
