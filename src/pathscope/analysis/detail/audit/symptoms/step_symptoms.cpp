#include "pathscope/analysis/detail/audit/symptoms/examination.hpp"
#include "pathscope/analysis/detail/findings/obstacle_text.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>

namespace pathscope::detail {

namespace {

/// A search that has lost its closed set gives one cell any number of entries.
constexpr int kMostEntriesTried = 32;

class StepCheck {
public:
    explicit StepCheck(Examination& exam)
        : exam_(exam), latest_(history_.cells.size(), kNoId), expansions_(history_.cells.size()) {}

    void run(std::uint64_t mostRuleFaults) {
        const auto firstExpanded = static_cast<EntryId>(
            history_.expansions.empty() ? history_.entries.size()
                                        : history_.expansions.front().firstEntry);
        for (EntryId id = 0; id < firstExpanded; ++id) open(id, nullptr);
        for (const Expansion& expansion : history_.expansions) {
            ++step_;
            ++expansions_[expansion.cellId];
            neighbors_.clear();
            rules_.forEachNeighbor(expansion.cell, [this](Cell cell, double cost) {
                neighbors_.emplace_back(cell, cost);
            });
            for (EntryId id = expansion.firstEntry; id < expansion.endEntry; ++id)
                open(id, &expansion);
            if (expansion.isFresh && expansion.cell != history_.target) checkNeighbors(expansion);
            if (mostRuleFaults != UINT64_MAX && exam_.ruleFaults() > mostRuleFaults) return;
        }
    }

private:
    const Entry* bestEntryAt(CellId id) const {
        return id == kNoId || latest_[id] == kNoId
                   ? nullptr
                   : &history_.entries[history_.entries[latest_[id]].bestEntry];
    }

    void open(EntryId id, const Expansion* expansion) {
        const Entry& entry = history_.entries[id];
        if (id > 0 && !isUsualArrival(entry, expansion)) checkArrival(id, expansion);
        latest_[entry.cellId] = id;
    }

    /// The quick test that nearly every event of a correct search passes.
    bool isUsualArrival(const Entry& entry, const Expansion* expansion) const {
        if (expansion == nullptr || expansion->entry == kNoId || entry.parent != expansion->cell ||
            turnCost_ > 0)
            return false;
        for (const auto& [cell, cost] : neighbors_)
            if (cell == entry.cell)
                return precision_.isEqual(entry.g, history_.entries[expansion->entry].g + cost);
        return false;
    }

    /// Whether some entry that the search may have been expanding gives this G.
    bool followsFrom(const Entry& entry, Cell parent) const {
        const CellId id = history_.find(parent);
        const Entry* best = bestEntryAt(id);
        int tried = 0;
        for (EntryId other = best == nullptr ? kNoId : latest_[id];
             other != kNoId && tried < kMostEntriesTried;
             other = history_.entries[other].previous, ++tried) {
            const Entry& from = history_.entries[other];
            // Where each heading is a state, a trace may show only the expansions that lead
            // somewhere.
            if (expansions_[id] < 2 && turnCost_ == 0 && !precision_.isEqual(from.g, best->g))
                continue;
            if (const Judgment leg = rules_.judge(parent, entry.cell, from.parent);
                leg && precision_.isEqual(entry.g, from.g + rules_.costOf(leg)))
                return true;
        }
        return false;
    }

    void checkArrival(EntryId id, const Expansion* expansion) {
        const Entry& entry = history_.entries[id];
        const auto name = [&] { return exam_.name(entry.cell); };
        if (!entry.parent) {
            if (entry.cell != history_.source)
                log_.error(FindingKind::WrongG, [&] {
                    return Sighting{step_,
                                    entry.cell,
                                    name() + " has no parent, and is not the start.",
                                    {},
                                    entry.g};
                });
            return;
        }
        const Cell parent = *entry.parent;
        const Entry* from = bestEntryAt(history_.find(parent));
        const Judgment leg =
            rules_.judge(parent, entry.cell, from != nullptr ? from->parent : std::nullopt);
        if (!leg) return reportIllegal(parent, entry.cell, *leg.obstacle);
        if (from == nullptr) {
            log_.error(FindingKind::WrongG, [&] {
                return Sighting{
                    step_,
                    entry.cell,
                    concat("The parent of ", name(), ", ", exam_.name(parent), ", never got a G."),
                    {},
                    entry.g};
            });
            return;
        }
        if (!log_.checks(FindingKind::WrongG) || followsFrom(entry, parent)) return;
        const double cost = rules_.costOf(leg);
        keepDetail(exam_.wrongSteps, {id, from->g, cost});
        if (!exam_.staleParent && expansion != nullptr && parent != expansion->cell &&
            followsFrom(entry, expansion->cell))
            exam_.staleParent = id;
        log_.error(FindingKind::WrongG, [&] {
            return Sighting{step_, entry.cell,
                            concat(name(), " got G ", formatDigits(entry.g, 7),
                                   ", but its parent's ", formatDigits(from->g, 7),
                                   " and a step of ", formatDigits(cost, 7), " make ",
                                   formatDigits(from->g + cost, 7), '.'),
                            from->g + cost, entry.g};
        });
    }

    void reportIllegal(Cell from, Cell to, Obstacle obstacle) {
        // Half of a bidirectional search takes its steps backward, and nothing is known of another
        // algorithm's.
        if (!exam_.search.otherAlgorithm.empty() || (history_.isTwoSided && rules_.judge(to, from)))
            return;
        keepDetail(exam_.illegalSteps, {from, to, obstacle});
        log_.error(FindingKind::IllegalMove, [&] {
            return Sighting{step_, to,
                            concat("The step from ", exam_.name(from), " to ", exam_.name(to), ' ',
                                   describeObstacle(obstacle), '.')};
        });
    }

    /// The goal, a limit or the end of the file may have stopped the search within this step.
    bool mayBeCutShort(const Expansion& expansion) const {
        if (step_ < history_.lastStep())
            return step_ + 1 == history_.lastStep() &&
                   history_.expansions.back().cell == history_.target &&
                   history_.entries[expansion.endEntry - 1].cell == history_.target;
        // A search that opened the goal earlier ended on taking it, after this step.
        const Path& path = exam_.search.path;
        const Entry* goal = history_.finalEntry(history_.target);
        if (exam_.search.claimsPath() && !path.empty() && goal != nullptr && goal->step < step_ &&
            (path.front() == history_.target || path.back() == history_.target))
            return false;
        return exam_.search.ending != Ending::NoPath || expansion.firstEntry == expansion.endEntry;
    }

    void checkNeighbors(const Expansion& expansion) {
        const Entry& here = history_.entries[expansion.entry];
        const Entry* goal = bestEntryAt(history_.find(history_.target));
        const bool isCutShort = mayBeCutShort(expansion);
        // Of several entries with one G, it is not known which heading was expanded.
        const bool knowsHeading = turnCost_ > 0 && history_.cells[expansion.cellId].entries == 1;
        for (const auto& [cell, cost] : neighbors_) {
            const CellId id = history_.find(cell);
            const Entry* there = bestEntryAt(id);
            const double offered =
                here.g + (knowsHeading ? rules_.costOf(rules_.judge(here.cell, cell, here.parent))
                                       : cost + turnCost_);
            if (there != nullptr) checkFall(exam_, step_, here, *there, cost + turnCost_);
            if (there != nullptr && knowsHeading && cell != here.parent &&
                latest_[id] < expansion.firstEntry &&
                precision_.isAbove(there->g + turnCost_, offered))
                ++exam_.droppedHeadings;
            if (there != nullptr && !precision_.isAbove(there->g, offered)) continue;
            // No way that already costs as much as the goal's can help.
            if (goal != nullptr && !precision_.isAbove(goal->g, offered)) continue;
            const Miss miss{here.cell, cell, step_, offered,
                            there != nullptr ? std::optional(there->g) : std::nullopt};
            if (there != nullptr && expansions_[id] > 0)
                ++exam_.closedButCheaper;
            else if (!isCutShort)
                reportMiss(miss);
            else if (exam_.search.ending == Ending::NoPath)
                exam_.lastMisses.push_back(miss);
        }
    }

    void reportMiss(const Miss& miss) {
        const bool counts = log_.error(
            miss.kept ? FindingKind::MissedImprovement : FindingKind::MissedNeighbor, [&] {
                const std::string from = exam_.name(miss.from);
                const std::string to = exam_.name(miss.to);
                return Sighting{step_, miss.to,
                                miss.kept ? concat(to, " kept G ", *miss.kept,
                                                   ", though the way through ", from, " costs ",
                                                   miss.offered, '.')
                                          : concat("Expanding ", from, " did not open ", to,
                                                   ", which is one legal step away."),
                                miss.offered, miss.kept};
            });
        if (counts) keepDetail(exam_.misses, miss);
    }

    Examination& exam_;
    const SearchHistory& history_ = exam_.history;
    const Precision& precision_ = exam_.precision;
    const AuditRules& rules_ = exam_.rules;
    FaultLog& log_ = exam_.log;
    double turnCost_ = rules_.movement().turnCost;
    Step step_ = 0;
    /// Each cell's latest entry, and how often it has been expanded, as of this step.
    std::vector<EntryId> latest_;
    std::vector<std::uint32_t> expansions_;
    /// The legal steps from the cell that is being expanded, with their costs.
    std::vector<std::pair<Cell, double>> neighbors_;
};

/// A search that opens nothing past some cost has a limit, and has missed no neighbor.
void forgiveCostLimit(Examination& exam) {
    if (exam.misses.empty() || !exam.search.deniesPath() ||
        exam.ruleFaults() != exam.log.count(FindingKind::MissedNeighbor))
        return;
    const double largestG = std::ranges::max(exam.history.entries, {}, &Entry::g).g;
    if (!std::ranges::all_of(exam.misses, [&](const Miss& miss) {
            return exam.precision.isAbove(miss.offered, largestG);
        }))
        return;
    exam.lastMisses.insert(exam.lastMisses.begin(), exam.misses.begin(), exam.misses.end());
    exam.misses.clear();
    std::erase_if(exam.log.findings, [](const Finding& finding) {
        return finding.kind == FindingKind::MissedNeighbor;
    });
}

} // namespace

void findStepSymptoms(Examination& exam, std::uint64_t mostRuleFaults) {
    if (!exam.takesMapSteps()) return findLoggedStepSymptoms(exam);
    StepCheck(exam).run(mostRuleFaults);
    if (mostRuleFaults == UINT64_MAX) forgiveCostLimit(exam);
}

} // namespace pathscope::detail
