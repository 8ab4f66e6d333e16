#include "pathscope/analysis/detail/audit/audit_summary.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

namespace pathscope::detail {

namespace {

bool isSameItem(const Finding& a, const Finding& b) {
    return a.cause || b.cause ? a.cause == b.cause : a.kind == b.kind && a.severity == b.severity;
}

} // namespace

void AuditSummary::add(const SharedRecording& search, std::uint64_t number, const Audit& audit) {
    hasMixedRules_ = hasMixedRules_ ||
                     (modelEvents_ > 0 && audit.model.hasEvents && !audit.hasErrors() &&
                      model_.rulesFit && audit.model.options.movement != model_.options.movement);
    if (searchCount_++ == 0 || search->events.size() > modelEvents_) {
        model_ = audit.model;
        modelEvents_ = search->events.size();
    }
    faultyCount_ += audit.hasErrors() ? 1U : 0U;
    if (!audit.skipped.empty()) ++skipped_[audit.skipped];

    for (const Finding& finding : audit.findings) {
        if (finding.effectOf) continue;
        auto item = std::ranges::find_if(
            items_, [&](const Item& known) { return isSameItem(known.finding, finding); });
        if (item == items_.end()) item = items_.emplace(item);
        item->occurrences += finding.evidence->count;
        // Leftover state shows only after the searches that left it, and the first to show it has
        // the fewest of those.
        const bool needsEarlier = finding.cause == Cause::StaleState;
        const auto size = [](const Finding& of, const RecordedSearch& in) {
            return std::pair(of.severity, in.events.size() + in.path.size());
        };
        if (item->searches++ > 0 &&
            (needsEarlier || size(finding, *search) >= size(item->finding, *item->smallest)))
            continue;
        item->finding = finding;
        item->smallest = search;
        item->smallestNumber = number;
        item->effects.clear();
        std::ranges::copy_if(audit.findings, std::back_inserter(item->effects),
                             [&](const Finding& other) {
                                 return other.effectOf && other.effectOf == finding.cause;
                             });
        if (needsEarlier) item->before.assign(recent_.begin(), recent_.end());
    }
    constexpr std::size_t kMostRecent = 4;
    recent_.push_back(search);
    if (recent_.size() > kMostRecent) recent_.pop_front();
}

std::vector<const AuditSummary::Item*> AuditSummary::items() const {
    std::vector<const Item*> sorted;
    sorted.reserve(items_.size());
    for (const Item& item : items_) sorted.push_back(&item);
    std::ranges::stable_sort(sorted, {}, [](const Item* item) {
        const Finding& finding = item->finding;
        return std::tuple(finding.severity, !finding.cause, finding.cause ? ~item->searches : 0,
                          rankOf(finding));
    });
    return sorted;
}

std::size_t AuditSummary::positionOf(std::span<const Item* const> items, const Finding& finding) {
    return static_cast<std::size_t>(
        std::ranges::find_if(items,
                             [&](const Item* item) {
                                 return finding.effectOf ? item->finding.cause == finding.effectOf
                                                         : isSameItem(item->finding, finding);
                             }) -
        items.begin());
}

} // namespace pathscope::detail
