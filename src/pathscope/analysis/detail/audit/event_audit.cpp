#include "pathscope/analysis/detail/audit/event_audit.hpp"

#include "pathscope/analysis/detail/findings/obstacle_text.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"

#include <cmath>
#include <queue>
#include <unordered_map>

namespace pathscope::detail {

namespace {

class EventAudit {
public:
    EventAudit(const RecordedSearch& search, const AuditRules& rules, QueryTruth* truth,
               FaultLog& log)
        : search_(search), rules_(rules), truth_(truth), log_(log),
          weight_(std::max(1.0, search.options.weight)) {
        cells_.reserve(search.events.size() / 2);
        // Many searches never report their start.
        cells_[keyOf(search.start)].isOpen = true;
    }

    void open(const RecordedEvent& event) {
        checkArrival(event);
        lastOpened_ = event.cell;
        const auto [place, isNew] = cells_.try_emplace(keyOf(event.cell));
        Known& known = place->second;
        if (!isNew && (step_ > 0 || event.cell != search_.start) && clearlyAbove(event.g, known.g))
            error(FindingKind::WorseUpdate, [&] {
                return Sighting{
                    step_, event.cell,
                    concat("The G of ", event.cell, " rose from ", known.g, " to ", event.g, '.'),
                    known.g, event.g};
            });
        if (known.h && (clearlyAbove(event.h, known.givenH) || clearlyAbove(known.givenH, event.h)))
            error(FindingKind::HChanged, [&] {
                return Sighting{step_, event.cell,
                                concat("The H of ", event.cell, " was ", known.givenH,
                                       ", and is now ", event.h, '.'),
                                known.givenH, event.h};
            });

        known.g = event.g;
        known.givenH = event.h;
        known.f = event.f.value_or(
            search_.options.algorithm == Algorithm::Greedy ? event.h : event.g + event.h);
        // A weight may show only in F. The start is taken first whatever its H, so 0 there says
        // nothing.
        known.h = clearlyAbove(known.f, event.g + event.h) ? known.f - event.g : event.h;
        known.roughness = known.h == event.h ? 0 : known.f;
        if (event.cell == search_.start && event.h == 0) known.h.reset();
        known.isOpen = true;
        byF_.push({known.f, keyOf(event.cell)});
        checkEstimate(event.cell, known);
    }

    void expand(Cell cell) {
        // A search may stop on opening the goal, and still report taking it.
        if (expanding_ && !(cell == search_.goal && lastOpened_ == cell))
            checkNeighbors(*expanding_);
        lastOpened_.reset();
        ++step_;
        expanding_ = cell;
        const auto place = cells_.find(keyOf(cell));
        if (place == cells_.end()) {
            error(FindingKind::WrongOrder, [&] {
                return Sighting{step_, cell,
                                concat(cell, " was expanded without ever being opened.")};
            });
            expanding_.reset();
            return;
        }
        Known& known = place->second;
        if (known.expandedWith && !mayBeBetter(known))
            error(FindingKind::ExpandedTwice, [&] {
                return Sighting{step_, cell,
                                concat(cell, " was expanded with G ", *known.expandedWith,
                                       ", and again with G ", known.g, '.'),
                                known.expandedWith, known.g};
            });
        if (const auto best = bestOpen();
            known.isOpen && best && clearlyAbove(known.f, best->first))
            error(FindingKind::WrongOrder, [&] {
                return Sighting{step_, cell,
                                concat(cell, " was expanded with F ", known.f, " while ",
                                       cellOf(best->second), " was open with F ", best->first, '.'),
                                best->first, known.f};
            });
        known.isOpen = false;
        known.expandedWith = known.g;
    }

    void end(std::optional<double> pathCost, bool isLonger) {
        // The last expansion may be cut short: by the goal, by a budget, or by the end of the file.
        const bool ranOut = search_.ending == Ending::NoPath;
        const bool passedGoal = search_.claimsPath() && expanding_ &&
                                !cells_.contains(keyOf(search_.goal)) &&
                                !rules_.judge(*expanding_, search_.goal);
        if (expanding_ && (ranOut || passedGoal)) checkNeighbors(*expanding_);
        if (!pathCost) return;

        if (const auto goal = cells_.find(keyOf(search_.goal)); goal != cells_.end()) {
            goal->second.isOpen = false;
            pathCost = std::min(*pathCost, goal->second.g);
        }
        const auto best = bestOpen();
        if (!best || !clearlyAbove(*pathCost, best->first,
                                   cells_.contains(keyOf(search_.goal))
                                       ? 0
                                       : *pathCost * static_cast<double>(search_.path.size()) / 30))
            return;
        const bool isHarmless = search_.options.stop == StopRule::Opened && !isLonger;
        log_.report(FindingKind::EarlyStop, isHarmless ? Severity::Advice : Severity::Error, [&] {
            return Sighting{step_, cellOf(best->second),
                            concat("The search ended at cost ", *pathCost, " while ",
                                   cellOf(best->second), " was open with F ", best->first, '.'),
                            pathCost, best->first};
        });
    }

private:
    struct Known {
        double g = 0;
        double f = 0;
        double givenH = 0;
        /// As F counts it, and the size of the numbers that it was worked out from.
        std::optional<double> h;
        double roughness = 0;
        std::optional<double> expandedWith;
        bool isOpen = false;
    };
    using Entry = std::pair<double, std::uint64_t>;

    static std::uint64_t keyOf(Cell cell) { return std::bit_cast<std::uint64_t>(cell); }
    static Cell cellOf(std::uint64_t key) { return std::bit_cast<Cell>(key); }
    template <class Describe> void error(FindingKind fault, const Describe& describe) {
        log_.report(fault, Severity::Error, describe);
    }

    /// A G that is better by a rounding error prints as the same number.
    bool mayBeBetter(const Known& known) const {
        if (!known.isOpen || clearlyAbove(known.g, *known.expandedWith)) return false;
        return known.g < *known.expandedWith ||
               (!rules_.addsExactly() &&
                (known.g != std::floor(known.g) || rules_.map().terrain.decimals > 0 ||
                 rules_.map().options.movement.straight < 1));
    }

    std::optional<Entry> bestOpen() {
        for (; !byF_.empty(); byF_.pop())
            if (const Known& known = cells_[byF_.top().second];
                known.isOpen && known.f == byF_.top().first)
                return byF_.top();
        return std::nullopt;
    }

    void checkArrival(const RecordedEvent& event) {
        const Cell cell = event.cell;
        if (!event.parent || (cell == search_.start && event.parent == cell)) {
            if (cell == search_.start && event.g != 0 && step_ == 0)
                error(FindingKind::WrongG, [&] {
                    return Sighting{step_, cell, concat("The start has G ", event.g, ", not 0."), 0,
                                    event.g};
                });
            if (cell != search_.start)
                error(FindingKind::WrongG, [&] {
                    return Sighting{step_,
                                    cell,
                                    concat(cell, " has no parent, and is not the start."),
                                    {},
                                    event.g};
                });
            return;
        }
        const Judgment leg = rules_.judge(*event.parent, cell);
        if (!leg) {
            if (search_.otherAlgorithm.empty())
                error(FindingKind::IllegalMove, [&] {
                    return Sighting{step_, cell,
                                    concat("The step from ", *event.parent, " to ", cell, ' ',
                                           describeObstacle(*leg.obstacle), '.')};
                });
            return;
        }
        const auto parent = cells_.find(keyOf(*event.parent));
        if (parent == cells_.end())
            return error(FindingKind::WrongG, [&] {
                return Sighting{
                    step_,
                    cell,
                    concat("The parent of ", cell, ", ", *event.parent, ", never got a G."),
                    {},
                    event.g};
            });
        const double cost = rules_.costOf(leg);
        if (const double expected = parent->second.g + cost;
            clearlyAbove(event.g, expected) || clearlyAbove(expected, event.g))
            error(FindingKind::WrongG, [&] {
                return Sighting{step_, cell,
                                concat(cell, " got G ", formatDigits(event.g, 7),
                                       ", but its parent's ", formatDigits(parent->second.g, 7),
                                       " and a step of ", formatDigits(cost, 7), " make ",
                                       formatDigits(expected, 7), '.'),
                                expected, event.g};
            });
    }

    void checkEstimate(Cell cell, const Known& known) {
        const Cell onGrid = rules_.toGrid(cell);
        if (truth_ == nullptr || !known.h || !log_.checks(FindingKind::Overestimate) ||
            !rules_.map().grid->isFree(onGrid) ||
            !clearlyAbove(*known.h, truth_->lowerBound(onGrid), known.roughness))
            return;
        const auto remaining = truth_->from(onGrid);
        if (!remaining || !clearlyAbove(*known.h, *remaining, known.roughness)) return;
        const bool isExplained = !clearlyAbove(*known.h, weight_ * *remaining, known.roughness);
        log_.report(FindingKind::Overestimate, isExplained ? Severity::Advice : Severity::Error,
                    [&] {
                        return Sighting{step_, cell,
                                        concat("The H of ", cell, " is ", *known.h,
                                               ", and the true remaining cost is ", *remaining, '.',
                                               explanation(isExplained)),
                                        remaining, known.h};
                    });
    }

    void checkNeighbors(Cell cell) {
        if (cell == search_.goal) return;
        const Known here = cells_[keyOf(cell)];
        rules_.forEachNeighbor(cell, [&](Cell neighbor, double cost) {
            const auto place = cells_.find(keyOf(neighbor));
            const double offered = here.g + cost;
            if (place == cells_.end())
                return error(FindingKind::MissedNeighbor, [&] {
                    return Sighting{step_, neighbor,
                                    concat("Expanding ", cell, " did not open ", neighbor,
                                           ", which is one legal step away."),
                                    offered};
                });
            const Known& there = place->second;
            if (there.isOpen && clearlyAbove(there.g, offered))
                error(FindingKind::MissedImprovement, [&] {
                    return Sighting{step_, neighbor,
                                    concat(neighbor, " kept G ", there.g,
                                           ", though the way through ", cell, " costs ", offered,
                                           '.'),
                                    offered, there.g};
                });
            const double size = std::max(here.roughness, there.roughness);
            if (!here.h || !there.h || !clearlyAbove(*here.h, *there.h + cost, size)) return;
            const bool isExplained = !clearlyAbove(*here.h, *there.h + weight_ * cost, size);
            log_.report(FindingKind::Inconsistent, isExplained ? Severity::Advice : Severity::Error,
                        [&] {
                            return Sighting{step_, cell,
                                            concat("H falls by ", *here.h - *there.h, " from ",
                                                   cell, " to ", neighbor, ", a step that costs ",
                                                   cost, '.', explanation(isExplained)),
                                            cost, *here.h - *there.h};
                        });
        });
    }

    std::string explanation(bool isExplained) const {
        return isExplained ? concat(" The weight of ", weight_, " explains that.") : "";
    }

    const RecordedSearch& search_;
    const AuditRules& rules_;
    QueryTruth* truth_;
    FaultLog& log_;
    double weight_;
    std::unordered_map<std::uint64_t, Known> cells_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> byF_;
    Step step_ = 0;
    std::optional<Cell> expanding_;
    std::optional<Cell> lastOpened_;
};

} // namespace

void auditEvents(const RecordedSearch& search, const AuditRules& rules, QueryTruth* truth,
                 std::optional<double> pathCost, FaultLog& log, const Progress& progress) {
    EventAudit audit(search, rules, truth, log);
    for (const RecordedEvent& event : search.events) {
        if (progress.cancelled) return;
        if (event.kind == RecordedEvent::Kind::Open)
            audit.open(event);
        else
            audit.expand(event.cell);
    }
    audit.end(pathCost, log.has(FindingKind::LongerPath));
}

} // namespace pathscope::detail
