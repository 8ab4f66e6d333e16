#include "pathscope/analysis/detail/audit/symptoms/order_symptoms.hpp"

#include "pathscope/analysis/detail/audit/symptoms/examination.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <limits>
#include <queue>

namespace pathscope::detail {

namespace {

void checkRepeats(Examination& exam) {
    const SearchHistory& history = exam.history;
    // With a turn cost, a correct search may expand a cell once for each heading.
    const std::uint32_t allowed =
        exam.rules.movement().turnCost > 0 || exam.search.hasHeadings ? 2 * kHeadingLayers : 0;
    Step step = 0;
    for (const Expansion& expansion : history.expansions) {
        ++step;
        if (expansion.entry == kNoId) {
            exam.log.error(FindingKind::WrongOrder, [&] {
                return Sighting{step, expansion.cell,
                                exam.name(expansion.cell) +
                                    " was expanded without ever being opened."};
            });
            continue;
        }
        // Taking a duplicate entry is harmless, unless it is one that the closed set should have
        // kept out and it breeds more.
        const bool breeds = expansion.cameBack && expansion.firstEntry != expansion.endEntry &&
                            expansion.repeat > allowed;
        if (expansion.repeat == 0 || !(breeds || expansion.isSpent)) continue;
        const double g = history.entries[expansion.entry].g;
        exam.log.error(FindingKind::ExpandedTwice, [&] {
            return Sighting{step, expansion.cell,
                            concat(exam.name(expansion.cell), " was expanded again at step ", step,
                                   ", with no better G than before."),
                            g, g};
        });
    }
}

} // namespace

std::vector<PassedOver> findPassedOver(const SearchHistory& history, const Priority& priority,
                                       std::size_t most, bool onlyImproved) {
    // An entry can have been passed over only if some step up to its last took a worse one. In a
    // correct A* none has, so the heap below stays empty.
    std::vector<double> worstSoFar{-std::numeric_limits<double>::infinity()};
    worstSoFar.reserve(history.expansions.size() + 1);
    for (const Expansion& expansion : history.expansions)
        worstSoFar.push_back(
            expansion.isFresh
                ? std::max(worstSoFar.back(), priority(history.entries[expansion.entry]))
                : worstSoFar.back());

    using Waiting = std::pair<double, EntryId>;
    std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> waiting;
    std::vector<PassedOver> found;
    EntryId next = 0;
    for (Step step = 1; step <= history.lastStep() && found.size() < most; ++step) {
        const Expansion& expansion = history.expansions[step - 1];
        for (; next < expansion.firstEntry; ++next) {
            const Entry& entry = history.entries[next];
            if (entry.retiredAt == entry.step || (onlyImproved && !entry.isImprovement)) continue;
            if (const double key = priority(entry); history.precision.isAbove(
                    worstSoFar[std::min(entry.retiredAt, history.lastStep())], key))
                waiting.emplace(key, next);
        }
        while (!waiting.empty() && history.entries[waiting.top().second].retiredAt < step)
            waiting.pop();
        if (expansion.isFresh && !waiting.empty() &&
            history.precision.isAbove(priority(history.entries[expansion.entry]),
                                      waiting.top().first))
            found.push_back({step, expansion.entry, waiting.top().second});
    }
    return found;
}

void findOrderSymptoms(Examination& exam) {
    checkRepeats(exam);
    if (!exam.log.checks(FindingKind::WrongOrder)) return;
    const SearchHistory& history = exam.history;
    const auto passed = findPassedOver(history, &Entry::f, SIZE_MAX);
    if (passed.empty()) return;
    const auto fits = [&](const Priority& priority) {
        return findPassedOver(history, priority, 1).empty();
    };
    // The trace's H may lack a weight that is declared, or that only breaks ties.
    for (const double weight : {exam.search.options.weight, 1.001, kTieBreakingWeight})
        if (fits([weight](const Entry& entry) { return entry.g + weight * entry.h; })) return;
    if (exam.search.options.algorithm == Algorithm::Dijkstra && fits(&Entry::g)) return;
    for (const PassedOver& fault : passed)
        exam.log.error(FindingKind::WrongOrder, [&] {
            const Entry& taken = history.entries[fault.taken];
            const Entry& other = history.entries[fault.waiting];
            return Sighting{fault.step, taken.cell,
                            concat(exam.name(taken.cell), " was expanded with F ", taken.f,
                                   " while ", exam.name(other.cell), " was open with F ", other.f,
                                   '.'),
                            other.f, taken.f};
        });
}

} // namespace pathscope::detail
