#include "pathscope/analysis/detail/audit/symptoms/order_symptoms.hpp"
#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <array>
#include <cmath>

namespace pathscope::detail {

namespace {

/// Whether a scan of the open list takes the other entry in place of the best so far.
using Comparison = bool (*)(const Entry& other, const Entry& best);

/// Replays a list that is scanned from its oldest cell to its newest. Returns whether that takes
/// the cells that the search took, up to and past its first fault.
bool scanTakesSameCells(const SearchHistory& history, Comparison isBetter, Step firstFault) {
    constexpr std::size_t kMostComparisons = 20'000'000;
    std::vector<EntryId> list;
    std::size_t comparisons = 0;
    EntryId next = 0;
    Step step = 0;
    for (const Expansion& expansion : history.expansions) {
        ++step;
        for (; next < expansion.firstEntry; ++next) {
            const Entry& entry = history.entries[next];
            if (entry.bestEntry != next) continue;
            const auto known =
                entry.previous == kNoId
                    ? list.end()
                    : std::ranges::find(list, history.entries[entry.previous].bestEntry);
            if (known != list.end())
                *known = next;
            else
                list.push_back(next);
        }
        auto best = list.begin();
        for (auto other = list.begin(); other != list.end(); ++other)
            if (isBetter(history.entries[*other], history.entries[*best])) best = other;
        if (best == list.end() || *best != expansion.entry) return false;
        list.erase(best);
        if (comparisons += list.size(); comparisons > kMostComparisons) return step >= firstFault;
    }
    return true;
}

std::optional<std::string> wrongComparison(const SearchHistory& history,
                                           const std::vector<PassedOver>& passed) {
    constexpr std::array<std::pair<Comparison, std::string_view>, 3> kComparisons = {
        {{[](const Entry& other, const Entry& best) {
              return other.f <= best.f && other.h < best.h;
          },
          "its F is no larger and its H is smaller"},
         {[](const Entry& other, const Entry& best) {
              return other.f < best.f && other.h < best.h;
          },
          "both its F and its H are smaller"},
         {[](const Entry& other, const Entry& best) {
              return other.f < best.f || other.h < best.h;
          },
          "its F or its H is smaller"}}};
    for (const auto& [isBetter, words] : kComparisons)
        if (scanTakesSameCells(history, isBetter, passed.front().step))
            return concat(
                "At each of its ", countOf(history.lastStep(), "step"),
                " the search took what a scan of the open list takes if a cell wins when ", words,
                '.');
    constexpr std::size_t kEnoughFaults = 8;
    if (passed.size() >= kEnoughFaults &&
        findPassedOver(
            history, [](const Entry& entry) { return std::floor(entry.f + 1e-9); }, 1)
            .empty())
        return concat("All ", countOf(passed.size(), "step"),
                      " out of order are right if F is cut to an integer.");
    return std::nullopt;
}

void explainByWeight(Examination& exam) {
    for (const double weight : {1.1, 1.2, 1.25, 1.3, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 10.0}) {
        if (!findPassedOver(
                 exam.history, [weight](const Entry& entry) { return entry.g + weight * entry.h; },
                 1)
                 .empty())
            continue;
        if (Finding* finding =
                explain(exam, Cause::HScale, {FindingKind::WrongOrder},
                        {FindingKind::EarlyStop, FindingKind::LongerPath},
                        concat("At each of its ", countOf(exam.history.lastStep(), "step"),
                               " the search took the cell of the least G + ", weight, " x H.")))
            finding->codeFix = concat("Where a cell is pushed, give it the priority g + h. If the "
                                      "weight is meant, write \"weight\": ",
                                      weight, " in the header.");
        return;
    }
}

} // namespace

void checkOrder(Examination& exam) {
    using enum FindingKind;
    const SearchHistory& history = exam.history;
    const auto passed = hasUnexplained(exam, WrongOrder)
                            ? findPassedOver(history, &Entry::f, SIZE_MAX)
                            : std::vector<PassedOver>();
    if (passed.empty()) return;
    const FindingKinds effects = {EarlyStop, LongerPath, WrongG};
    // A search that stops on seeing the goal may still report taking it.
    const Entry& firstTaken = history.entries[passed.front().taken];
    const bool rushesToGoal = firstTaken.cell == history.target && firstTaken.previous == kNoId &&
                              firstTaken.step + 1 == passed.front().step && firstTaken.step > 0;
    const auto fits = [&](const Priority& priority) {
        return findPassedOver(history, priority, 1).empty();
    };
    const std::string steps = concat("At each of its ", countOf(history.lastStep(), "step"),
                                     " the search took the cell of ");

    std::vector<Suspect> suspects;
    if (rushesToGoal)
        suspects.push_back({Cause::StopsOnSight, "It took the goal as soon as it had opened it."});
    if (fits([](const Entry& entry) { return -entry.f; }))
        suspects.push_back({Cause::OrderInverted, steps + "the largest F."});
    if (fits(&Entry::h)) suspects.push_back({Cause::OrderByH, steps + "the least H."});
    if (fits(&Entry::g)) suspects.push_back({Cause::OrderByG, steps + "the least G."});
    if (const auto evidence = wrongComparison(history, passed))
        suspects.push_back({Cause::OrderComparison, *evidence});

    // A heap that is not told of a lower G buries that cell, and at times others with it.
    const auto improved = findPassedOver(history, &Entry::f, SIZE_MAX, true);
    if (!improved.empty() && improved.front().step == passed.front().step &&
        2 * improved.size() >= passed.size()) {
        const Entry& waiting = history.entries[improved.front().waiting];
        suspects.push_back(
            {Cause::HeapNotUpdated,
             concat(improved.size() < passed.size()
                        ? concat("At ", formatCount(improved.size()), " of the ",
                                 countOf(passed.size(), "step"))
                        : "At each step",
                    " out of order, it passed over a cell whose G had improved, first ",
                    exam.name(waiting.cell), " (from ", history.entries[waiting.previous].g, " to ",
                    waiting.g, ").")});
    }
    const auto cameEarlier = [&](const Entry& entry) {
        return entry.isImprovement && entry.step < passed.front().step;
    };
    const bool hadImproved = std::ranges::any_of(history.entries, cameEarlier);
    if (suspects.empty() && hadImproved &&
        exam.context.trace.proven[static_cast<std::size_t>(Cause::HeapNotUpdated)] > 0)
        suspects.push_back({Cause::HeapNotUpdated,
                            "Its order broke after a G had improved, as in the other searches."});
    // Each of these fits a short search by chance more easily than the one before, so a later one
    // is named only if other searches prove it.
    exam.isAmbiguous = exam.isAmbiguous || suspects.size() > 1;
    const std::optional<Cause> first =
        suspects.empty() ? std::nullopt : std::optional(suspects.front().cause);
    std::erase_if(suspects, [&](const Suspect& suspect) {
        return suspect.cause != first &&
               exam.context.trace.proven[static_cast<std::size_t>(suspect.cause)] == 0;
    });
    explainEither(exam, std::move(suspects), {WrongOrder}, effects);
    if (passed.size() >= 3) explainByWeight(exam);
    if (hasUnexplained(exam, WrongOrder) && improved.empty())
        exam.log.find(WrongOrder)->message += " No G of a waiting cell had improved, so the fault "
                                              "is in the open list itself or in its comparison.";
}

} // namespace pathscope::detail
