#include "pathscope/analysis/detail/audit/symptoms/order_symptoms.hpp"
#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>

namespace pathscope::detail {

void checkOrder(Examination& exam) {
    using enum FindingKind;
    const SearchHistory& history = exam.history;
    const auto passed = exam.log.count(WrongOrder) > 0
                            ? findPassedOver(history, &Entry::f, SIZE_MAX)
                            : std::vector<PassedOver>();
    if (passed.empty()) return;
    const auto fits = [&](const Priority& priority) {
        return findPassedOver(history, priority, 1).empty();
    };
    const auto name = [&](Cause cause, const std::string& evidence) {
        return explain(exam, cause, {WrongOrder}, {EarlyStop, LongerPath, WrongG}, evidence);
    };
    const std::string steps = concat("At each of its ", countOf(history.lastStep(), "step"),
                                     " the search took the cell of ");

    // A heap that is not told of a lower G buries that cell, and at times others with it.
    const auto improved = findPassedOver(history, &Entry::f, SIZE_MAX, true);
    const bool buriesImproved = !improved.empty() && improved.front().step == passed.front().step &&
                                2 * improved.size() >= passed.size();
    // A search that stops on seeing the goal may still report taking it.
    const Entry& firstTaken = history.entries[passed.front().taken];
    if (firstTaken.cell == history.target && firstTaken.previous == kNoId &&
        firstTaken.step + 1 == passed.front().step && firstTaken.step > 0)
        name(Cause::StopsOnSight, "It took the goal as soon as it had opened it.");
    else if (fits([](const Entry& entry) { return -entry.f; }))
        name(Cause::OrderInverted, steps + "the largest F.");
    else if (fits(&Entry::h))
        name(Cause::OrderByH, steps + "the least H.");
    else if (fits(&Entry::g))
        name(Cause::OrderByG, steps + "the least G.");
    else if (buriesImproved) {
        const Entry& waiting = history.entries[improved.front().waiting];
        name(Cause::HeapNotUpdated,
             concat("At ", formatCount(improved.size()), " of the ", countOf(passed.size(), "step"),
                    " out of order, it passed over a cell whose G had improved, first ",
                    exam.name(waiting.cell), " (from ", history.entries[waiting.previous].g, " to ",
                    waiting.g, ")."));
    } else {
        for (const double weight : {1.1, 1.2, 1.25, 1.3, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 10.0})
            if (passed.size() >= 3 &&
                fits([weight](const Entry& entry) { return entry.g + weight * entry.h; })) {
                if (Finding* finding =
                        name(Cause::HScale, concat(steps, "the least G + ", weight, " x H.")))
                    finding->codeFix = concat("Where a cell is pushed, give it the priority g + h. "
                                              "If the weight is meant, write \"weight\": ",
                                              weight, " in the header.");
                return;
            }
        if (Finding* finding = exam.log.find(WrongOrder);
            !finding->effectOf &&
            (improved.empty() || improved.front().step > passed.front().step)) {
            finding->headline = "The heap is out of order";
            finding->message += " No G of a waiting cell had improved, so the fault is in the heap "
                                "itself or in its comparison.";
        }
    }
}

} // namespace pathscope::detail
